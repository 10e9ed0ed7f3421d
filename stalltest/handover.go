package stalltest

import (
	"math"
	"time"

	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// HandOver is the phase in which the player's character, at a run, goes limp on the very frame of the stall: the
// frame in which its limbs pass from animation to physics.
const HandOver Phase = "handover"

const (
	handOverAt = 1.0  // s, by when a character that starts in the air has landed
	runUp      = 0.25 // s for which it has been running
)

var handOverRule = phaseRule{
	Phase: HandOver, finder: findHandOver, missed: "the player's character is never on its feet, or the engine has none",
	applies: func(s *scene.Scene) bool { return s.Player != nil },
}

func findHandOver() finder {
	return func(s *world.Snapshot) (float64, bool) {
		switch c := s.Player(world.LocalPlayer).Character; {
		case c.Entity == 0:
			return -1, true
		case s.Time < handOverAt || c.Phase != world.Walking || c.Outcome != world.Playing:
			return -1, c.Outcome != world.Playing
		}
		return s.Time, true
	}
}

// GoLimpAt makes the player's character run ahead, and go limp in the first tick that starts at or after a time.
func GoLimpAt(runner *world.Runner, at time.Duration) {
	goLimpIn(runner, int64(math.Ceil(at.Seconds()*float64(runner.Store.Get().Hz))))
}

// goLimpIn acts in the tick that follows so many others.
func goLimpIn(runner *world.Runner, after int64) {
	first := max(after-runUpTicks(runner.Store.Get().Hz), 0)
	runner.Source = func(_ int64, commands []world.Command) []world.Command {
		now := runner.World().Snapshot()
		if now.Tick == first {
			ahead := vec.Turn(vec.V{Y: 1}, now.Player(world.LocalPlayer).Character.Heading).Rotate(vec.V{Z: 1})
			commands = append(commands, world.Command{Action: world.Walk, Vector: ahead.Mgl()})
		}
		if now.Tick == after {
			commands = append(commands, world.Command{Action: world.GoLimp}, world.Command{Action: world.Walk})
		}
		return commands
	}
}

func runUpTicks(hz int) int64 { return int64(runUp * float64(hz)) }

// beginHandOver is [moment.begin] for a character that the next step hands over. The probe follows its limbs from
// where they were last posed.
func (m moment) beginHandOver() (simulation, *probe, error) {
	hz := int(math.Round(1 / m.fixture.frameLength(0).Seconds()))
	sim, err := m.fixture.open(m.frames - int(runUpTicks(hz)))
	if err != nil {
		return nil, nil, err
	}
	own := sim.(worldSimulation) // no other kind has a character
	goLimpIn(own.Runner, int64(m.frames))
	for own.now().Tick < int64(m.frames) {
		if err := own.toward(0); err != nil {
			return nil, nil, err
		}
	}
	s := sim.now()
	o, c := m.originIn(s), s.Player(world.LocalPlayer).Character
	for _, id := range s.Entity(c.Entity).Bodies {
		if s.Bodies[id].Inertia.Mass == 0 {
			o.bodies = append(o.bodies, tracked{name: nameIn(s, id), entity: c.Entity, start: vec.Of(s.States[id].Position)})
		}
	}
	return sim, newProbe(o, s), nil
}
