package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

func newDemoCommand() *cobra.Command {
	var window windowFlags
	names := strings.Join(tour.Names(), ", ")
	cmd := &cobra.Command{
		Use:   "demo [STEP]",
		Short: "Give a guided tour of fixed against variable stepping",
		Long: `Gives a guided tour of fixed against variable stepping. Space goes on, Backspace goes back, and each
step sets itself up.

Its frames are scripted, so it shows the same on every machine and display. Its stalls really block
the main thread, and its physics is never scripted.

STEP is where to start: ` + names + `.
--gif records the whole tour, or only the step that is named.`,
		Example: `  stallbox demo
  stallbox demo spiral
  stallbox demo bug --gif bug.gif --size 960x540`,
		Args:      wantArgs(0, 1),
		ValidArgs: tour.Names(),
	}
	window.register(cmd)
	cmd.Flags().Lookup("for").Usage = "wall time that --screenshot or --gif plays, stalls included (default: to the end)"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		steps := tour.Steps()
		if len(args) > 0 {
			index := tour.Index(args[0])
			if index < 0 {
				return fmt.Errorf("the tour has no step %q; its steps are %s", args[0], names)
			}
			steps = steps[index : index+1]
		}
		after, err := scene.Load(scene.Default)
		if err != nil {
			return err
		}
		config, err := setup{scene: after}.sandboxConfig(&machineFlags{})
		if err != nil {
			return err
		}
		config.Lineup, config.Tour = []sandbox.PaneSpec{{Policy: stalltest.Fixed}}, steps[0].Name
		for i, step := range steps {
			if i > 0 {
				window.ownCues = append(window.ownCues, sandbox.Cue{At: config.Script.For, Event: view.Event{Kind: view.Press, Key: ' '}})
			}
			config.Script.For += step.Frames.For
		}
		return window.show(cmd, config)
	}
	return cmd
}
