package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

func TestATwistRangeMayReachPastAHalfTurn(t *testing.T) {
	hinge, a := physics.HingeJoint(mgl64.DegToRad(90), mgl64.DegToRad(250)), physics.At(mgl64.Vec3{})
	for degrees, past := range map[float64]float64{80: 10, 170: 0, 240: 0, 260: 10} {
		b := physics.Pose{Rotation: mgl64.QuatRotate(mgl64.DegToRad(degrees), mgl64.Vec3{0, 0, 1})}
		if got := mgl64.RadToDeg(hinge.PastLimit(&a, &b)); math.Abs(got-past) > 1e-6 {
			t.Errorf("at %g° it is %g° past its limit, want %g°", degrees, got, past)
		}
	}
}
