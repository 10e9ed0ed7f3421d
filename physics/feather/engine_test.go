package feather

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/enginetest"
	"github.com/stallbox/stallbox/ragdoll"
)

func TestMechanics(t *testing.T) { enginetest.Run(t, New, ragdoll.Humanoid()) }

func TestMechanicsWithHulls(t *testing.T) { enginetest.RunWithHulls(t, New, ragdoll.Humanoid()) }

const tick = 1.0 / 60

var earth = mgl64.Vec3{0, -9.81, 0}

func solid(shape physics.Shape, position mgl64.Vec3, mass float64) physics.Body {
	return physics.Body{Shape: shape, State: physics.State{Pose: physics.At(position)}, Mass: mass, Friction: 0.6}
}

// This is what the whole project is about. Nothing in the engine treats a long step differently.
func TestOneLongStepThrowsARestingRagdoll(t *testing.T) {
	e := New(earth)
	e.AllowSleep(false)
	must(e.AddBody(0, ground))
	must(ragdoll.Humanoid().AddTo(e, 1, physics.Pose{Position: mgl64.Vec3{0, 1, 0}, Rotation: mgl64.QuatRotate(1, mgl64.Vec3{0.8, 0, 0.6})}))
	advance(e, 360)
	resting := e.Save()

	displacement := func(step float64) (furthest float64) {
		stalled := resting.Restore()
		must(stalled.Step(step))
		for range 60 {
			must(stalled.Step(tick))
			for id, state := range stalled.States() {
				furthest = max(furthest, state.Position.Sub(e.States()[id].Position).Len())
			}
		}
		return furthest
	}
	require(t, displacement(tick) < 1e-3, "a fixed step moved it %v m", displacement(tick))
	for _, step := range []float64{0.5, 3} {
		require(t, displacement(step) > 0.1, "a step of %v s moved it only %v m", step, displacement(step))
	}
}

// must stops a test whose engine refuses a call.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
