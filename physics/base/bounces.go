package base

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/vec"
)

// A bouncy body needs the exact solver only in the steps in which it hits something. The engines' own solvers can
// have it while it rests, rolls or flies.

// lively is the restitution from which a slow impact's rebound shows against gravity, or among joints. The engines' own
// solvers let only fast impacts rebound.
const lively = 0.3

// bounces reports whether a contact may have an impact in this step that only the exact solver gets right.
func (s *Stepper) bounces(link *collide.Link, down vec.V, seconds float64) bool {
	c := &s.Contacts()[link.Slot]
	if c.Restitution < lively && (s.engine.traits[link.B].jointed || float64(c.Restitution) <= lively*math.Abs(collide.Wide(c.Normal).Dot(down))) {
		return false
	}
	return exact.MayBounce(s.World, link, s.engine.gravity, seconds)
}

// flight is how a bouncy body began the step.
type flight struct {
	id                 physics.BodyID
	position, velocity vec.V
}

// beginFlights follows the damping.
func (s *Stepper) beginFlights() {
	for i := range s.flights {
		f := &s.flights[i]
		state := &s.Principal()[f.id]
		f.position, f.velocity = vec.At(&state.Position), vec.At(&state.Velocity)
	}
}

// endFlights puts each bouncy body that nothing pushed on its true parabola. The engines' own integrators fall a
// little too far, and an elastic ball would lose half its height in a minute.
func (s *Stepper) endFlights(seconds float64) {
	const (
		rounding = 1e-5 // as a share of a velocity in single precision, after some substeps
		// The integrators are off by the gain in speed times half a substep, and take at least four of those.
		mostError = 1.0 / 8
	)
	for i := range s.flights {
		f := &s.flights[i]
		state, gain := &s.Principal()[f.id], s.Acceleration(f.id).Scale(seconds)
		velocity := f.velocity.Add(gain)
		position := f.position.Add(f.velocity.Lerp(velocity, 0.5).Scale(seconds))
		// Being eased out of an overlap changes only the position.
		push, shift := vec.At(&state.Velocity).Sub(velocity), vec.At(&state.Position).Sub(position)
		noise := vec.Mul(rounding, velocity.Len()+gain.Len())
		if push.Len() <= noise && shift.Len() <= seconds*(vec.Mul(mostError, gain.Len())+noise) && !s.Taken(f.id) {
			position.Store(&state.Position)
			velocity.Store(&state.Velocity)
		}
	}
}
