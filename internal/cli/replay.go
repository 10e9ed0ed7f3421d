package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
)

// replaySetup is a recording with the world that it plays in.
type replaySetup struct {
	setup
	recording *replay.Recording
}

// caveat says why the hashes cannot be compared, or is empty if they can.
func (r replaySetup) caveat() string {
	if made := r.recording.Settings.Solver; made != r.engine.solver {
		return fmt.Sprintf("hashes cannot be compared: recorded with %s's %v, and this is %v", r.engine.name, made, r.engine.solver)
	}
	return ""
}

func newReplayCommand() *cobra.Command {
	var (
		machine machineFlags
		verify  bool
	)
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a recording, or check it against its hashes",
		Long: `Plays a recording made with --record, at any frame rate.

With --verify there is no window: every tick's hash is compared with the recorded one. The exit
status is 0 if all match, 1 if one differs, and 2 if the file is damaged. A recording from another
solver revision or build target still plays its commands, but its hashes cannot be compared: that
is status 3.`,
		Example: `  stallbox run stairs --for 5s --record stairs.rec
  stallbox replay stairs.rec --verify`,
		Args: wantArgs(1, 1),
	}
	machine.register(cmd)
	cmd.Flags().BoolVar(&verify, "verify", false, "compare each tick's hash, without a window")
	playInWindow := registerReplayWindow(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		recording, err := replay.Open(args[0])
		if err != nil {
			return err
		}
		e, err := machine.engine(recording.Settings.Engine)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		r := replaySetup{setup{recording.Scene, e, recording.Settings.Options()}, recording}
		r.options.NewEngine = e.create
		if recording.CutShort {
			cmd.PrintErrf("stallbox: %s was cut short after tick %d, as by a crash or a full disk; any later ticks are lost\n",
				strings.Map(harmless, args[0]), recording.Ticks())
		}
		if verify {
			return r.verify(cmd.OutOrStdout())
		}
		return playInWindow(r)
	}
	return cmd
}

func (r replaySetup) verify(out io.Writer) error {
	runner := world.NewRunner(r.newWorld(), nil)
	playback, caveat := r.recording.Play(runner), r.caveat()
	for !runner.Halt() && (playback.FirstDifference == 0 || caveat != "") {
		if err := runner.Frame(100 * time.Millisecond).Err; err != nil {
			return err
		}
	}
	ticks, hash := r.recording.Ticks(), formatHash(runner.World().Hash())
	switch {
	case caveat != "":
		fmt.Fprintf(out, "played %d ticks, ending on hash %s\n%s\n", ticks, hash, caveat)
		return errNothingJudged
	case ticks == 0:
		fmt.Fprintln(out, "nothing was compared: the recording holds no tick")
		return errNothingJudged
	case playback.FirstDifference != 0:
		fmt.Fprintf(out, "FAIL: tick %d of %d is the first that differs from the recording\n", playback.FirstDifference, ticks)
		return errCheckFailed
	case r.recording.CutShort:
		fmt.Fprintf(out, "PASS: all %d ticks match the recording, which was cut short, ending on hash %s\n", ticks, hash)
	default:
		fmt.Fprintf(out, "PASS: all %d ticks match the recording, ending on hash %s\n", ticks, hash)
	}
	return nil
}
