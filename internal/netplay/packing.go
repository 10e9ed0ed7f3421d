package netplay

import (
	"math"
	"sync"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

// packing is all that packing a body's pose needs to know of the body and its joint. Reading it from
// them for each snapshot would take longer than the arithmetic.
type packing struct {
	grid
	allowed bool // false of what a client's character may ride or be predicted from, and of what is too large for a grid

	hangs          bool           // whether it has a joint to an earlier body
	holder         physics.BodyID // that body
	holderArm, arm vec.V          // to the joint, in the holder's space and in its own
	centre         vec.V          // of mass, in its own space
}

// packings returns the table by body id. It holds for as long as the bodies and joints stay the same.
type packings func() []packing

// packingsOf leaves making the table to whoever first needs it, which is never the thread that ticks.
func packingsOf(bodies []world.Body, joints []physics.Joint) packings {
	return sync.OnceValue(func() []packing {
		const largest = 100 // m of radius
		all := make([]packing, len(bodies))
		for id := range bodies {
			b := &bodies[id]
			allowed := b.Entity != 0 && b.Def.Dynamic() && !b.Def.Upright && b.Radius < largest
			all[id] = packing{grid: gridFor(b), allowed: allowed, centre: vec.Of(b.Inertia.Frame.Position)}
		}
		for i := range joints {
			if j, p := &joints[i], &all[joints[i].B]; j.A < j.B && !p.hangs {
				p.hangs, p.holder, p.holderArm, p.arm = true, j.A, vec.Of(j.FrameA.Position), vec.Of(j.FrameB.Position)
			}
		}
		return all
	})
}

// takes reports whether the body may travel packed in a state: one that is not too far away, or too
// broken to have travelled exactly.
func (p *packing) takes(s *physics.State) bool {
	const reach, fastest = 1e5, 1e18 // m from the origin; a speed that single precision still holds
	rotation, velocity, spin := vec.OfQuat(s.Rotation), vec.Of(s.Velocity), vec.Of(s.Spin)
	return p.allowed && vec.Of(s.Position).Len() < reach && math.Abs(rotation.Dot(rotation)-1) < unitTolerance/2 &&
		velocity.Dot(velocity)+spin.Dot(spin) < fastest*fastest
}

// hung returns the steps at which a body's joint puts it, given its holder's pose and its own rotation.
func (p *packing) hung(holderAt vec.V, holderRotation, rotation vec.Q) vec.V {
	return whole(holderRotation.Rotate(p.holderArm).Add(holderAt).Sub(rotation.Rotate(p.arm)).Scale(p.perMetre))
}

// motion returns the mean velocity and spin that take a body from a pose to another, so many times a second.
func (p *packing) motion(from *physics.Pose, at vec.V, rotation vec.Q, rate float64) (velocity, spin vec.V) {
	move, was := at.Sub(vec.Of(from.Position)), vec.OfQuat(from.Rotation)
	if p.centre != (vec.V{}) {
		move = move.Add(rotation.Rotate(p.centre)).Sub(was.Rotate(p.centre))
	}
	turn := rotation.Mul(was.Inverse())
	return move.Scale(rate), turn.V.Scale(vec.Mul(anglePerSine(turn), rate))
}

// anglePerSine returns what makes a rotation's x, y and z its axis times its angle, the short way round.
func anglePerSine(q vec.Q) float64 {
	const small = 0.01 // a squared tangent under which the series is as good as single precision
	if square := q.V.Dot(q.V); square >= vec.Mul(small, q.W*q.W) {
		sine := math.Sqrt(square)
		return math.Copysign(2*vec.Atan2(sine, math.Abs(q.W)), q.W) / sine
	}
	perW := 1 / q.W
	t := vec.Mul(q.V.Dot(q.V), perW*perW)
	return 2 * perW * (1 - vec.Mul(t, 1.0/3-vec.Mul(t, 1.0/5)))
}
