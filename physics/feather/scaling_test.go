package feather

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

// arm returns a post, a thin upper arm along X and a heavy forearm along Z, with two hinges about an axis.
// The forearm's weight twists the upper arm about its length with 12 N·m. Beads on the elbow bring
// it up to a figure's number of parts.
func arm(axis mgl64.Vec3, beads int) (*Engine, []physics.Joint) {
	e := New(earth)
	e.AllowSleep(false)
	bodies := []physics.Body{
		solid(physics.Sphere(0.01), mgl64.Vec3{-0.15, 0, 0}, 0),
		solid(physics.Box(0.13, 0.04, 0.04), mgl64.Vec3{}, 2),
		solid(physics.Box(0.08, 0.08, 0.15), mgl64.Vec3{0.15, 0, 0.15}, 8),
	}
	var joints []physics.Joint
	for i, body := range bodies {
		id := physics.BodyID(i)
		if must(e.AddBody(id, body)); i > 0 {
			a, b := physics.JointFrames(bodies[i-1].Pose, body.Pose, mgl64.Vec3{0.3*float64(i) - 0.45, 0, 0}, axis, axis)
			joints = append(joints, physics.HingeJoint(-math.Pi, math.Pi).Between(id-1, a, id, b))
			_, err := e.AddJoint(joints[i-1])
			must(err)
		}
	}
	for i := range physics.BodyID(beads) {
		bead := solid(physics.Sphere(0.05), mgl64.Vec3{0.15, 0, 0}, 0.5)
		bead.Ghost = true
		must(e.AddBody(3+i, bead))
		_, err := e.AddJoint(physics.Joint{A: 1, B: 3 + i, FrameA: bead.Pose})
		must(err)
	}
	return e, joints
}

func TestAThinLimbBearsATwistingLoad(t *testing.T) {
	e, joints := arm(mgl64.Vec3{0, 1, 0}, 7)
	advance(e, 30)
	require(t, len(e.joints) > 0, "the exact solver took the arm")
	for i, j := range joints {
		bent := mgl64.RadToDeg(j.PastLimit(&e.States()[j.A].Pose, &e.States()[j.B].Pose))
		require(t, bent < 0.25, "hinge %d is %v° off its axis", i, bent)
	}
}

func TestALimbKeepsItsInertiaAboutAFreeAxis(t *testing.T) {
	e, _ := arm(mgl64.Vec3{1, 0, 0}, 7)
	advance(e, 3)
	upper := e.bodies[1]
	own := upper.rigid.InertiaLocal.Diag()
	require(t, upper.moments.Z > own.Z(), "bending did not raise its inertia: %v", upper.moments)
	require(t, upper.moments.X == own.X(), "its moment about the hinges went from %v to %v", own.X(), upper.moments.X)
}

func TestASmallMechanismKeepsItsTrueInertia(t *testing.T) {
	e, _ := arm(mgl64.Vec3{0, 1, 0}, 0)
	advance(e, 30)
	upper := e.bodies[1]
	require(t, upper.moments.Mgl() == upper.rigid.InertiaLocal.Diag(), "its moments became %v", upper.moments)
}
