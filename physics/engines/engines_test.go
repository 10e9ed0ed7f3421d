package engines_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/engines"
)

const tick = 1.0 / 60

var gravity = mgl64.Vec3{0, -9.81, 0}

func box(half float64, position mgl64.Vec3, mass float64) physics.Body {
	return physics.Body{Shape: physics.Box(half, half, half), State: physics.State{Pose: physics.At(position)}, Mass: mass, Friction: 0.6}
}

func accept(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func onEachEngine(t *testing.T, bodies []physics.Body, test func(*testing.T, physics.FullEngine)) {
	for _, entry := range engines.All() {
		t.Run(entry.Name, func(t *testing.T) {
			create, err := entry.For(engines.Machine{Threads: 1})
			accept(t, err)
			e := create(gravity)
			for i, body := range bodies {
				accept(t, e.AddBody(physics.BodyID(i), body))
			}
			test(t, e)
		})
	}
}

func TestWhatAMovingPlatformCarriesNeverSleeps(t *testing.T) {
	deck := box(2, mgl64.Vec3{0, -2, 0}, 0)
	deck.Kinematic, deck.Velocity = true, mgl64.Vec3{0, 1e-4, 0}
	onEachEngine(t, []physics.Body{deck, box(0.25, mgl64.Vec3{0, 0.25, 0}, 10)}, func(t *testing.T, e physics.FullEngine) {
		for step := range 240 {
			if accept(t, e.Step(tick)); e.States()[1].Asleep {
				t.Fatalf("it fell asleep in step %d", step)
			}
		}
	})
}

func TestAnImpulseDoesNotTurnAnUprightBody(t *testing.T) {
	body := box(0.5, mgl64.Vec3{}, 2)
	body.Upright = true
	onEachEngine(t, []physics.Body{body}, func(t *testing.T, e physics.FullEngine) {
		accept(t, e.ApplyImpulse(0, mgl64.Vec3{4, 0, 0}, mgl64.Vec3{0, 0.5, 0}))
		if s := e.States()[0]; s.Spin != (mgl64.Vec3{}) || s.Velocity != (mgl64.Vec3{2, 0, 0}) {
			t.Errorf("%+v", s)
		}
	})
}

// The impulse that stops a body in a very short step is a huge force, which the next step must not start from.
func TestATickAfterAVeryShortStepThrowsNothing(t *testing.T) {
	bodies := []physics.Body{box(5, mgl64.Vec3{0, -5, 0}, 0)}
	for i := range 3 {
		falling := box(0.25, mgl64.Vec3{0, 0.25 + 0.5*float64(i), 0}, 10)
		falling.Velocity[1] = -1
		bodies = append(bodies, falling)
	}
	onEachEngine(t, bodies, func(t *testing.T, e physics.FullEngine) {
		for _, seconds := range []float64{1e-5, tick, tick} {
			accept(t, e.Step(seconds))
			for id, s := range e.States() {
				if speed := s.Velocity.Len(); !(speed < 1+math.Abs(gravity.Y())*tick) {
					t.Errorf("body %d has %.3g m/s after a step of %g s", id, speed, seconds)
				}
			}
		}
	})
}
