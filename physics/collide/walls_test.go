package collide

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

func TestABodyThrownIntoAWallSlidesAlongItAsFarAsTheNext(t *testing.T) {
	for _, c := range []struct{ thrown, reached float64 }{{1, 1}, {5, 1.95}} {
		w := New(mgl64.Vec3{}, Options{})
		for id, body := range []physics.Body{
			{Shape: physics.Box(1, 9, 9), State: physics.State{Pose: physics.At(mgl64.Vec3{3, 0, 0})}},
			{Shape: physics.Box(9, 1, 9), State: physics.State{Pose: physics.At(mgl64.Vec3{0, -1, 0})}},
			{Shape: physics.Sphere(0.1), State: physics.State{Pose: physics.At(mgl64.Vec3{0, 0.1, 0})}, Mass: 1},
		} {
			w.AddBody(physics.BodyID(id), body)
		}
		w.Begin(0.01)
		w.Principal()[2].Position = mgl64.Vec3{c.thrown, -0.5, 0}
		w.End()
		if at := w.States()[2].Position; math.Abs(at.X()-c.reached) > 0.01 || at.Y() < 0.04 {
			t.Errorf("thrown %v m, it ends at %v", c.thrown, at)
		}
	}
}

func TestACentreCannotCreepThroughAMesh(t *testing.T) {
	ground := ball(0, 0)
	ground.Shape, _ = physics.Mesh([]mgl64.Vec3{{-9, -0.5, -9}, {0, -0.5, 9}, {9, -0.5, -9}}, [][3]int32{{0, 1, 2}})
	w := New(mgl64.Vec3{}, Options{Reuse: true})
	w.AddBody(0, ground)
	w.AddBody(1, ball(0, 1))
	w.AllowSleep(false)
	for range 60 {
		w.Begin(tick)
		w.Principal()[1].Position[1] -= 0.021
		w.End()
	}
	if y := w.States()[1].Position.Y(); y < -0.5 {
		t.Errorf("the centre is at %g, under the mesh at -0.5", y)
	}
}
