package base

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// One pole must not take a whole heap to the exact solver. In a large island a loose slender body stays on the engine's
// own, which gives it enough inertia about its length to be slender no more.
// It rolls sluggishly there, and the crowd hides that.

const (
	// slender is the ratio of a body's greatest moment to its least above which its contacts must follow its every
	// turn. A pole 12 times as long as it is thick has 100; a forearm has 20.
	slender = 100
	// flywheelDamping, in 1/s, slows the spin of what is added.
	flywheelDamping = 3
)

// Moments returns the principal moments of inertia that the engine's own solver is to give a dynamic body.
func (s *Stepper) Moments(id physics.BodyID) vec.V {
	t := &s.engine.traits[id]
	if t.ratio <= slender {
		return t.moments
	}
	m := t.moments
	least := max(m.X, m.Y, m.Z) / slender
	return vec.V{X: max(m.X, least), Y: max(m.Y, least), Z: max(m.Z, least)}
}

// brakeSlender keeps the added inertia from acting as a flywheel. It starts with no spin, and soon loses what it gets.
func (s *Stepper) brakeSlender(seconds float64) {
	if len(s.slender) == 0 {
		return
	}
	kept := vec.Exp(-flywheelDamping * seconds)
	for _, id := range s.slender {
		switch {
		case s.Taken(id):
		case s.engine.traits[id].taken:
			s.brakeAddedInertia(id, 0)
		default:
			s.brakeAddedInertia(id, kept)
		}
	}
}

// brakeAddedInertia lets only a share of the added inertia keep its spin.
func (s *Stepper) brakeAddedInertia(id physics.BodyID, share float64) {
	state, own, given := &s.Principal()[id], s.engine.traits[id].moments, s.Moments(id)
	axes, kept := vec.OfQuat(state.Rotation), own.Lerp(given, share)
	spin := axes.Inverse().Rotate(vec.At(&state.Spin)).Times(vec.V{X: kept.X / given.X, Y: kept.Y / given.Y, Z: kept.Z / given.Z})
	axes.Rotate(spin).Store(&state.Spin)
	s.Restate(id)
}
