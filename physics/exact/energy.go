package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

func (s *Solver) kineticEnergy() (energy float64) {
	for i := range s.bodies {
		b := &s.bodies[i]
		energy += mul(b.mass, b.velocity.linear().Dot(b.velocity.linear()))
		if spin := b.toLocal(b.velocity.angular()); !b.def.Upright {
			energy += spin.Times(spin).Dot(b.moments)
		}
	}
	return energy / 2
}

// bookWork adds what kinematic bodies and drives did in the last solve, and constant forces in so many seconds.
// An impulse changes kinetic energy by exactly itself times the mean of the velocities before and after.
func (s *Solver) bookWork(seconds float64) {
	for _, r := range s.rows {
		if r.impulse == 0 {
			continue
		}
		if r.driven {
			s.work += mul(r.impulse/2, r.speed()+r.onA.dot(&r.a.before)+r.onB.dot(&r.b.before))
		}
		if !r.a.dynamic() {
			s.work, s.grounded = s.work-mul(r.impulse, r.onA.dot(&r.a.velocity)), true
		}
		if !r.b.dynamic() {
			s.work, s.grounded = s.work-mul(r.impulse, r.onB.dot(&r.b.velocity)), true
		}
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		s.work += mul(seconds/2, b.force.dot(&b.before)+b.force.dot(&b.velocity))
	}
}

// limitEnergy scales away whatever kinetic energy is above what gravity and work account for. The method errs
// either way by a little in each substep, and by more where a body turns faster than substeps can follow. An island
// that nothing outside it has touched keeps its momentum.
func (s *Solver) limitEnergy(allowed float64) (scaled bool) {
	energy := s.kineticEnergy()
	if energy <= max(0, allowed) {
		return false
	}
	var drift vec.V
	if !s.grounded {
		for i := range s.bodies {
			drift = drift.Add(s.bodies[i].velocity.linear().Scale(s.bodies[i].mass / s.mass))
		}
	}
	kept := mul(s.mass/2, drift.Dot(drift))
	if kept >= allowed {
		drift, kept = vec.V{}, 0
	}
	share := math.Sqrt(max(0, allowed-kept) / (energy - kept))
	for i := range s.bodies {
		b := &s.bodies[i]
		spin := b.velocity.angular()
		if !b.def.Upright {
			spin = spin.Scale(share)
		}
		b.velocity = spatialOf(drift.Lerp(b.velocity.linear(), share), spin)
	}
	return true
}
