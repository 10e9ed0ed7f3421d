package softstep_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/physics/vec"
)

// Springs that are too stiff for the substep feed a chain's slowest sway, and nothing else damps these chains.
func TestLoadedChainComesToRest(t *testing.T) {
	x, y, z := mgl64.Vec3{1, 0, 0}, mgl64.Vec3{0, 1, 0}, mgl64.Vec3{0, 0, 1}
	limit, free := vec.Radians(2), vec.Radians(90)
	stiff := physics.HingeJoint(-free, free)
	stiff.Friction = 2 // or it would swing sideways, which is not the sway in question
	for _, c := range []struct {
		heldBy      string
		joint       physics.Joint
		along, axis mgl64.Vec3
		longest     int // any longer is the exact solver's
	}{
		{"hinges' limits", physics.HingeJoint(-limit, limit), x, z, 12},
		{"hinges' axles", stiff, x, y, 12},
		{"cones", physics.BallJoint(limit, -limit, limit), x, x, 12},
		{"pins", physics.BallJoint(free, -free, free), y.Mul(-1), y, 32},
	} {
		for links := 2; links <= c.longest; links++ {
			b, chains := newBuilder(softstep.Options{}), 1
			if links > 12 {
				chains = 10 // a few would go there too
			}
			shape := physics.Box(0.08+0.07*c.along.X(), 0.08-0.07*c.along.Y(), 0.08)
			var last physics.BodyID
			for chain := range chains {
				place := func(link float64) mgl64.Vec3 { return mgl64.Vec3{0, 15, float64(chain)}.Add(c.along.Mul(0.3 * link)) }
				last = b.add(shape, place(0), 0, nil)
				for i := range links {
					id := b.add(shape, place(float64(i+1)), 3, nil)
					frameA, frameB := physics.JointFrames(b.States()[last].Pose, b.States()[id].Pose, place(float64(i)+0.5), c.axis, c.axis)
					b.join(c.joint.Between(last, frameA, id, frameB))
					last = id
				}
			}
			if run(t, b, 1200); !b.States()[last].Asleep {
				t.Errorf("%d links held by %s: after 20 s the tip moves at %.3f m/s", links, c.heldBy, b.States()[last].Velocity.Len())
			}
		}
	}
}
