package cli

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

const defaultRunLength = 10 * time.Second

type runFlags struct {
	world          worldFlags
	frames         frameFlags
	foreign        foreignFlags
	policy, record string
	length, limp   time.Duration
	json, bodies   bool
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run SCENE",
		Short: "Run a scene without a window, on a virtual clock",
		Long: `Runs a scene without a window, as fast as it will go, and reports what each stall did.

The clock is virtual: the same flags give the same result however busy the machine is. SCENE is a
built-in name (see stallbox scenes) a scene file or a model.

With --binding the scene runs in that engine, under its own loop unless --policy says otherwise.`,
		Example: `  stallbox run stairs --fps 144 --json
  stallbox run ragdoll --no-sleep --stall 3s@5s
  stallbox run ragdoll --no-sleep --stall 3s@5s --policy raw`,
		Args: wantArgs(1, 1),
		RunE: f.run,
	}
	f.world.register(cmd)
	f.frames.register(cmd)
	f.foreign.register(cmd)
	registerPolicy(cmd, &f.policy)
	registerRecord(cmd, &f.record)
	flags := cmd.Flags()
	flags.DurationVar(&f.length, "for", 0, "wall time to run for, stalls included (default: 10s, or what the trace or the stalls need)")
	flags.DurationVar(&f.limp, "limp", 0, "make the player's character run ahead and go limp at this time, such as that of a stall")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	flags.BoolVar(&f.bodies, "bodies", false, "also print every body's last state")
	return cmd
}

func (f *runFlags) schedule(cmd *cobra.Command) (stalltest.Schedule, error) {
	schedule, err := f.frames.schedule()
	switch {
	case cmd.Flags().Changed("for"):
		schedule.For = f.length
	case schedule.Trace == nil:
		schedule.For = max(schedule.For, defaultRunLength)
	}
	return schedule, cmp.Or(checkFor(f.length), err)
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	if len(f.foreign.lines) > 0 && !cmd.Flags().Changed("policy") {
		f.policy = stalltest.Own.Name
	}
	policy, policyErr := f.foreign.policyFor(f.policy)
	schedule, scheduleErr := f.schedule(cmd)
	if err := cmp.Or(policyErr, scheduleErr, f.checkBinding(), checkRecordable(f.record, policy)); err != nil {
		return err
	}
	s, err := f.world.setup(args)
	if err != nil {
		return err
	}
	play := f.playWorld
	if len(f.foreign.lines) > 0 {
		play = f.playBinding
	}
	result, err := play(cmd, s, policy, schedule)
	if err != nil {
		return err
	}
	if missed := len(schedule.Stalls) - result.run.Stalled; missed > 0 {
		cmd.PrintErrf("stallbox: --for %v ends the run before %s\n", schedule.For, stalltest.Count(missed, "stall"))
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), result)
	}
	return result.print(cmd.OutOrStdout(), policy)
}

func (f *runFlags) checkBinding() error {
	switch lines := f.foreign.lines; {
	case len(lines) > 1 || len(lines) == 1 && f.world.engineName != "":
		return errors.New("run takes one engine: give one --binding, or --engine")
	case len(lines) == 1 && f.limp != 0:
		return errors.New("--limp cannot go with --binding: a binding has no character")
	case len(lines) == 1 && f.record != "":
		return errors.New("cannot record a binding: a recording is played back on our own engines")
	}
	return nil
}

func (f *runFlags) playWorld(_ *cobra.Command, s setup, policy stalltest.Policy, schedule stalltest.Schedule) (*runResult, error) {
	w := s.newWorld()
	runner := world.NewRunner(w, policy.New(s.options.Hz))
	if f.limp != 0 {
		if f.limp < 0 || s.scene.Player == nil {
			return nil, errors.New("--limp needs a time after the start, and a scene with a [player]")
		}
		stalltest.GoLimpAt(runner, f.limp)
	}
	finish, err := s.record(f.record, runner)
	if err != nil {
		return nil, err
	}
	var total, slowest time.Duration
	runner.Groups.EveryTick.Add(func(float64) {
		cost := runner.LastTick().Cost
		total, slowest = total+cost, max(slowest, cost)
	})
	result := resultOf(stalltest.Play(runner, policy, schedule), s.engine.name, policy)
	if result.Ticks > 0 {
		result.TickCost.Mean, result.TickCost.Max = stalltest.Figure(total.Seconds()*1000/float64(result.Ticks)), stalltest.Figure(slowest.Seconds()*1000)
	}
	if f.bodies {
		result.Bodies = sceneBodies(len(s.scene.Bodies), w.SceneState)
	}
	return result, cmp.Or(finish(), w.Err())
}

func (f *runFlags) playBinding(cmd *cobra.Command, s setup, policy stalltest.Policy, schedule stalltest.Schedule) (result *runResult, err error) {
	err = f.foreign.with(cmd, func(bindings []runningBinding) error {
		b, hz := bindings[0], s.options.Hz
		if isOwn(policy) {
			hz = 0
		} else if !b.CanStep() {
			return errCannotStep(b)
		}
		subject := b.subject(s.scene, hz)
		subject.Options.KeepAwake = s.options.KeepAwake
		run, err := stalltest.PlayBinding(subject, policy, schedule)
		if why, declined := errors.AsType[stalltest.Declined](err); declined {
			cmd.PrintErrf("stallbox: nothing was run: %s declines: %s\n", b.name, why)
			return errNothingJudged
		}
		if err != nil {
			return err
		}
		if result = resultOf(run, b.name, policy); f.bodies {
			result.Bodies = sceneBodies(len(s.scene.Bodies), func(i int) (physics.State, bool) { return run.End.States[i], true })
		}
		return nil
	})
	return result, err
}
