package feather

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// scaledTurn is the most radians that a joint's torque may turn a body in one substep.
	scaledTurn = 0.002
	// maxScaling caps a scaled moment, as a multiple of the body's greatest true one.
	maxScaling = 4.0
	// torqueBlend is the share of each step's torque in the running mean.
	torqueBlend = 0.2
)

// scaleInertia is selective mass scaling. A sweep passes a torque τ through a body by turning it τ·h²/I, and
// that turn is left over as error. A limb has very little inertia about its own length, so an elbow that bears
// a ragdoll's weight would rest several degrees off its axis. So, about each principal axis,
//
//	I ← max(I, |τ|·h²/scaledTurn)
//
// Only the torque of limits and hinge axes counts. That makes a strained limb a little slower to turn, and
// does not change where it can rest. The parts of a small mechanism keep their true inertia.
func (b *body) scaleInertia(torque vec.V, h float64) {
	if !b.limb || b.moments.X == 0 {
		return
	}
	own := &b.rigid.InertiaLocal
	ceiling := maxScaling * max(own[0], own[4], own[8])
	needed := b.axes.toLocal(torque).Scale(h * h / scaledTurn)
	b.setMoments(vec.V{
		X: vec.Clamp(math.Abs(needed.X), b.moments.X, ceiling),
		Y: vec.Clamp(math.Abs(needed.Y), b.moments.Y, ceiling),
		Z: vec.Clamp(math.Abs(needed.Z), b.moments.Z, ceiling),
	})
}
