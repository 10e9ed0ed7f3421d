package stalltest

import (
	"math"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/world"
)

// mostReplayedTwins is how many of a run's stalls get a twin in somebody else's engine. That cannot
// be copied in the midst of a run, so each twin costs the run up to its stall again.
const mostReplayedTwins = 10

// PlayBinding is [Play] for a subject that is somebody else's engine.
func PlayBinding(subject Subject, policy Policy, schedule Schedule) (Run, error) {
	p := &player{afterFrame: func() {}} // the reports wait for their twins
	err := subject.withFixture(0, !subject.Options.KeepAwake, func(fx fixture) error {
		run, err := startRun(fx, policy, p.afterStep)
		if err != nil {
			return err
		}
		p.watcher = WatchSource(run, run.now())
		p.watcher.policy, p.watcher.tickCap = policy, fx.criteria(policy).tickCap
		if err := p.play(schedule); err != nil {
			return err
		}
		p.Hash, p.End = run.hash(), new(*run.now()) // the twins reload the fixture, but leave these slices alone
		p.watcher.cutShort()
		for _, b := range p.watcher.judging[:min(len(p.watcher.judging), mostReplayedTwins)] {
			if err := replayTwin(fx, policy, schedule, b); err != nil {
				return err
			}
		}
		p.finish()
		return nil
	})
	return p.Run, err
}

func replayTwin(fx fixture, policy Policy, schedule Schedule, b *watch) error {
	twin, err := startRun(fx, policy, func(*world.Snapshot) {})
	left := b.framesBefore
	for delta := range schedule.Frames() {
		if left--; left < 0 || err != nil {
			break
		}
		_, err = twin.Frame(delta)
	}
	if err != nil {
		return err
	}
	return runTwin(twin, newProbe(b.origin, twin.now()), b.trial)
}

// policyRun takes a fixture's simulation through frames, under a policy.
type policyRun struct {
	simulation
	stepper   loop.Stepper
	afterStep func(*world.Snapshot)
	// slack is the time that a loop of the subject's own may keep in its accumulator. What it leaves
	// of a frame beyond that, it has dropped.
	slack, dropped float64
}

func startRun(fx fixture, policy Policy, afterStep func(*world.Snapshot)) (*policyRun, error) {
	sim, err := fx.open(0)
	run := &policyRun{simulation: sim, stepper: policy.New(fx.rate()), afterStep: afterStep, slack: math.Inf(1)}
	if policy.Name == Own.Name {
		run.slack = fx.frameLength(0).Seconds()
	}
	return run, err
}

func (r *policyRun) Frame(delta time.Duration) (*world.Snapshot, error) {
	s := r.now()
	tick, before := s.Tick, s.Time
	r.stepper.Advance(delta)
	for seconds, due := r.stepper.Next(0); due; seconds, due = r.stepper.Next(0) {
		if err := r.advance(seconds); err != nil {
			return nil, err
		}
		r.afterStep(s)
	}
	if left := delta.Seconds() - (s.Time - before); left > r.slack {
		r.dropped += left
	}
	s.Frame = world.Frame{Delta: delta, Ticks: int(s.Tick - tick), Dropped: r.dropped + r.stepper.Dropped()}
	return s, nil
}
