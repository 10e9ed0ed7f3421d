package stalltest

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// forgetful throws away what is left in the accumulator after each frame that ticks.
type forgetful struct{ *loop.Clock }

func (f forgetful) Advance(delta time.Duration) {
	if f.Ledger().Simulated.Ticks > 0 {
		*f.Clock = *loop.NewClock(60)
	}
	f.Clock.Advance(delta)
}

// neverPauses goes on ticking.
type neverPauses struct{ game }

func (neverPauses) Pause() {}

// hoarder saves up the time of a pause.
type hoarder struct {
	game
	paused bool
	owed   time.Duration
}

func (h *hoarder) Pause()  { h.paused = true; h.game.Pause() }
func (h *hoarder) Resume() { h.paused = false; h.game.Resume(); h.game.Frame(0) }

func (h *hoarder) Frame(delta time.Duration) *world.Snapshot {
	if h.owed += delta; !h.paused {
		delta, h.owed = h.owed, 0
	}
	return h.game.Frame(delta)
}

// trembler lets alpha run on in a pause.
type trembler struct{ game }

func (t trembler) Frame(delta time.Duration) *world.Snapshot {
	s := *t.game.Frame(delta)
	if s.Frame.Paused {
		s.Frame.Alpha = delta.Seconds()
	}
	return &s
}

// eavesdropper stops the ticks in a pause, but not the input.
type eavesdropper struct {
	game
	runner *world.Runner
}

func (e eavesdropper) Pause() { e.runner.Halt = func() bool { return true } }

func (e eavesdropper) Resume() {
	e.runner.Halt = nil
	e.runner.Pause()
	e.runner.Resume()
}

// poller looks at which buttons are down once in each frame.
type poller struct {
	game
	down map[world.Button]bool
}

func (p poller) Press(button world.Button)   { p.down[button] = true }
func (p poller) Release(button world.Button) { p.down[button] = false }

func (p poller) Frame(delta time.Duration) *world.Snapshot {
	for button, down := range p.down {
		if down {
			p.game.Press(button)
		} else {
			p.game.Release(button)
		}
	}
	return p.game.Frame(delta)
}

// repeater takes each key repeat for a new press.
type repeater struct{ game }

func (r repeater) Press(button world.Button) {
	r.Release(button)
	r.game.Press(button)
}

func TestEachCheckFailsOnALoopThatIsBrokenInItsWay(t *testing.T) {
	t.Parallel()
	wrapped := func(wrap func(game, *world.Runner) game) func(*candidate) {
		return func(c *candidate) {
			c.wrap = func(r *world.Runner) game { return wrap(asGame(r), r) }
		}
	}
	for _, test := range []struct {
		check, evidence string
		spoil           func(*candidate)
	}{
		{"parity", "Tick 1 has one hash at 60 fps and another at 30 fps", func(c *candidate) { c.policy = Clamp }},
		{"parity", "runs fast with stalls", func(c *candidate) { c.policy = Uncapped }},
		{"parity", "runs slow", func(c *candidate) {
			c.policy.New = func(hz int) loop.Stepper { return forgetful{loop.NewClock(hz)} }
		}},
		{"replay", "Tick 1 is the first that differs", func(c *candidate) {
			var worlds atomic.Int64 // stands for anything that the recording does not hold
			c.Options.NewEngine = func(gravity mgl64.Vec3) physics.FullEngine {
				return newEngine(gravity.Mul(1 + 1e-4*float64(worlds.Add(1))))
			}
		}},
		{"pause", "A tick ran", wrapped(func(g game, _ *world.Runner) game { return neverPauses{g} })},
		{"pause", "burst", wrapped(func(g game, _ *world.Runner) game { return &hoarder{game: g} })},
		{"pause", "drawn pose changed", wrapped(func(g game, _ *world.Runner) game { return trembler{g} })},
		{"pause", "reached the world", wrapped(func(g game, r *world.Runner) game { return eavesdropper{g, r} })},
		{"input", "no tick became 0 commands", wrapped(func(g game, _ *world.Runner) game { return poller{g, map[world.Button]bool{}} })},
		{"input", "repeats became 10 commands", wrapped(func(g game, _ *world.Runner) game { return repeater{g} })},
		{"stall", "over the cap", func(c *candidate) { c.policy = Uncapped }},
		{"stall", " m", func(c *candidate) { c.policy = Raw }},
	} {
		t.Run(test.check+" "+test.evidence, func(t *testing.T) {
			t.Parallel()
			c := candidate{subjectOf(sceneOf(t, ground+","+dropped)), Fixed, asGame, &firstError{}}
			test.spoil(&c)
			i := slices.IndexFunc(loopChecks, func(l loopCheck) bool { return l.name == test.check })
			if check := loopChecks[i].run([]candidate{c}); check.Status != Fail || !strings.Contains(check.Evidence, test.evidence) || check.Fix == "" {
				t.Errorf("%+v", check)
			}
		})
	}
}

func TestTheRealLoopPassesEveryCheck(t *testing.T) {
	t.Parallel()
	subject := subjectOf(sceneOf(t, ground+","+dropped))
	subject.Options.Hz = 25
	checks, err := Verify([]Subject{subject}, Fixed)
	if err != nil || len(checks) != len(loopChecks) {
		t.Fatal(checks, err)
	}
	for _, check := range checks {
		if check.Status != Pass {
			t.Errorf("%+v", check)
		}
	}
}
