package cli

import (
	"cmp"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/watch"
	"github.com/stallbox/stallbox/world"
)

type gameFlags struct {
	world  worldFlags
	policy string
	length time.Duration
}

func newGameCommand() *cobra.Command {
	var f gameFlags
	cmd := &cobra.Command{
		Use:   "game [SCENE]",
		Short: "Be a game for stallbox watch, under any policy",
		Long: `Runs a scene in real time without a window, and prints the line a frame that watch reads.
Use it to see what your own game should print, or, with a wrong policy, what a failure looks like.`,
		Example: `  stallbox game ragdoll --for 100ms
  stallbox watch -- stallbox game ragdoll --no-sleep --policy clamp`,
		Args: wantArgs(0, 1),
		RunE: f.run,
	}
	f.world.register(cmd)
	registerPolicy(cmd, &f.policy)
	cmd.Flags().DurationVar(&f.length, "for", 0, "stop after this long (default: at Ctrl-C)")
	return cmd
}

func (f *gameFlags) run(cmd *cobra.Command, args []string) error {
	policy, policyErr := policyNamed(f.policy)
	s, err := f.world.setup(args)
	if err = cmp.Or(policyErr, checkFor(f.length), err); err != nil {
		return err
	}
	ctx, stop := untilInterrupted(cmd)
	defer stop()
	runner, wall := world.NewRunner(s.newWorld(), policy.New(s.options.Hz)), time.Duration(0)
	(&liveFlags{length: f.length}).run(ctx, func(delta time.Duration) time.Duration {
		wall += delta
		if err = printFrame(cmd.OutOrStdout(), runner.Frame(delta), wall); err != nil {
			stop()
		}
		return time.Second / time.Duration(s.options.Hz)
	})
	return err
}

func printFrame(out io.Writer, s *world.Snapshot, wall time.Duration) error {
	line, err := frameOf(s, wall).Line()
	if err = cmp.Or(s.Err, err); err == nil {
		_, err = out.Write(line)
	}
	return err
}

func frameOf(s *world.Snapshot, wall time.Duration) watch.Frame {
	frame := watch.Frame{T: new(wall.Seconds()), Simulated: &s.Time, Bodies: []watch.Body{}}
	for i, body := range s.Bodies {
		if state := &s.States[i]; body.Inertia.Mass > 0 {
			frame.Bodies = append(frame.Bodies, watch.Body{
				ID: watch.ID(stalltest.NameOf(s, physics.BodyID(i))), Mass: body.Inertia.Mass,
				Position: new(watch.Vector(vec.Of(body.Inertia.Center(&state.Pose)))), Velocity: new(watch.Vector(vec.Of(state.Velocity))),
			})
		}
	}
	return frame
}
