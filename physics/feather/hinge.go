package feather

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// hinge is all of a hinge joint but its pin (Müller's angular constraint, in three directions at once). The
// turn that it allows takes back the swing, and goes by some angle t about the axis n:
//
//	turn ← t·n − swing    Δλ = K⁻¹·Δturn    K = Σ I⁻¹
//
// The t that needs no torque about n is nᵀ·K⁻¹·(turn + swing)/m, where m = nᵀ·K⁻¹·n. Friction and the limit
// then work on t alone. Taken one at a time, each direction would mostly spin a thin limb about its length,
// and undo the others.
type hinge struct {
	pair
	axis, swing vec.V     // at the start of the substep
	mass        symmetric // K⁻¹
	along       vec.V     // K⁻¹·n/m
	friction    axialFriction
	slip        *float64
	maxFriction float64 // as an angle
	clearance   float64 // the angle that is left to the nearer limit
	inwards     float64 // ±1: the way from that limit
	stopped     float64 // the angle that the limit has taken back
	impulse     vec.V
}

func (c *hinge) set(bodies pair, cache *jointCache, axis, swing vec.V, h float64) {
	c.pair, c.axis, c.swing, c.slip = bodies, axis, swing, &cache.slip.Z
	c.mass.setSum(&c.a.inverseInertia, &c.b.inverseInertia)
	c.mass.setInverse(&c.mass)
	momentum := c.mass.times(axis)
	inverse := reciprocal(momentum.Dot(axis))
	c.along, c.maxFriction = momentum.Scale(inverse), cache.friction*h*h*inverse
	c.friction, c.stopped, c.impulse = axialFriction{}, 0, vec.V{}
}

func (c *hinge) SolvePosition(float64) {
	turn := c.turn().Add(c.swing)
	t := c.along.Dot(turn)
	t -= c.friction.resist(*c.slip+t, c.maxFriction)
	c.turnBy(c.axis.Scale(t + c.limit(c.clearance, t)).Sub(turn))
}

// SolveVelocity keeps the joint from bouncing off its limit.
func (c *hinge) SolveVelocity(float64) {
	*c.slip = c.friction.remaining(*c.slip + c.turned().Dot(c.axis))
	if c.stopped > 0 {
		c.turnBy(c.axis.Scale(c.limit(0, c.turn().Dot(c.axis))))
	}
}

// limit returns what must be added to the angle t to keep it within a clearance.
func (c *hinge) limit(clearance, t float64) float64 {
	before := c.stopped
	c.stopped = vec.Clamp(before-clearance-c.inwards*t, 0, math.MaxFloat64)
	return c.inwards * (c.stopped - before)
}

func (c *hinge) turnBy(change vec.V) {
	step := c.mass.times(change)
	c.impulse = c.impulse.Add(step)
	c.twist(step)
}
