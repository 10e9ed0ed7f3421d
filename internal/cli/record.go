package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/safefile"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
)

func registerRecord(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVar(path, "record", "", "record the run to `FILE`, for stallbox replay")
}

// record starts recording a runner that is at tick 0 and steps by fixed ticks, unless path is
// empty. finish closes the file and reports whatever went wrong in writing it.
func (s setup) record(path string, runner *world.Runner) (finish func() error, err error) {
	if path == "" {
		return func() error { return nil }, nil
	}
	header, err := replay.Header(s.scene, replay.Settings{
		Engine: s.engine.name, Solver: s.engine.solver,
		Hz: s.options.Hz, KeepAwake: s.options.KeepAwake, Dedicated: s.options.NoPlayer,
	})
	if err != nil {
		return nil, fmt.Errorf("cannot record %s: %w", path, err)
	}
	file, err := safefile.Begin(path, header)
	if err != nil {
		return nil, err
	}
	recorder := replay.Record(runner, file)
	// A server or a window may run on for hours, so this is said at once as well as at the end.
	recorder.Stopped = func(kept int64, err error) {
		fmt.Fprintf(os.Stderr, "stallbox: %s; the recording keeps its first %s, and the run goes on without it\n",
			strings.Map(harmless, safefile.Explain(path, err).Error()), stalltest.Count(kept, "tick"))
	}
	return func() error { return safefile.Explain(path, cmp.Or(recorder.Finish(), file.Close())) }, nil
}
