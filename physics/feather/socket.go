package feather

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// socket is all of a ball joint but its pin: friction, and a stop each for twist and swing. They take turns on
// the relative turn, with K = Σ I⁻¹ standing in for the bodies, which then get the sum of their impulses.
//
//	|λ friction| ≤ torque·h²
type socket struct {
	pair
	k, mass     symmetric // K and K⁻¹
	friction    friction
	slip        *vec.V
	maxFriction float64
	resisted    vec.V // friction's impulse
	stops       [2]stop
}

func (c *socket) set(bodies pair, cache *jointCache, h float64) {
	c.pair, c.slip, c.maxFriction = bodies, &cache.slip, cache.friction*h*h
	c.k.setSum(&c.a.inverseInertia, &c.b.inverseInertia)
	c.mass.setInverse(&c.k)
	c.friction.held, c.resisted = vec.V{}, vec.V{}
}

func (c *socket) SolvePosition(float64) {
	turn := c.turn()
	wanted := c.friction.held.Add(c.slip.Add(turn))
	impulse := c.mass.times(wanted)
	share := shareWithin(impulse, c.maxFriction)
	turn = turn.Sub(c.friction.hold(wanted, share))
	impulse = impulse.Scale(-share)
	total := impulse.Sub(c.resisted)
	c.resisted = impulse
	for i := range c.stops {
		s := &c.stops[i]
		if left := s.clearance + turn.Dot(s.axis); left < 0 || s.impulse > 0 {
			step, response := s.solve(left, &c.k)
			turn, total = turn.Add(response), total.Add(step)
		}
	}
	c.twist(total)
}

// SolveVelocity keeps the joint from bouncing off its limits.
func (c *socket) SolveVelocity(float64) {
	*c.slip = c.friction.remaining(c.slip.Add(c.turned()))
	for i := range c.stops {
		if s := &c.stops[i]; s.impulse > 0 {
			step, _ := s.solve(c.turn().Dot(s.axis), &c.k)
			c.twist(step)
		}
	}
}

// stopped returns the impulse of the limits.
func (c *socket) stopped() (impulse vec.V) {
	for i := range c.stops {
		impulse = impulse.Add(c.stops[i].axis.Scale(c.stops[i].impulse))
	}
	return impulse
}

// stop is a limit about the axis n, which can only push.
//
//	C = clearance + n·turn ≥ 0    λ ≥ 0    Δλ = −C/(nᵀ·K·n)
type stop struct {
	axis      vec.V
	clearance float64 // the angle that is left at the start of the substep
	impulse   float64
}

func (s *stop) set(axis vec.V, clearance float64) {
	s.axis, s.clearance, s.impulse = axis, clearance, 0
}

// solve takes C, and returns Δλ·n and the turn that it makes.
func (s *stop) solve(c float64, k *symmetric) (impulse, turn vec.V) {
	response := k.times(s.axis)
	step := vec.Clamp(-c*reciprocal(response.Dot(s.axis)), -s.impulse, math.MaxFloat64)
	s.impulse += step
	return s.axis.Scale(step), response.Scale(step)
}
