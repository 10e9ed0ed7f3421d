package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// partingSpeed, in m/s, and returnRate, in rad/s, are how fast overlaps and angles past a limit are mended.
	partingSpeed = 1.0
	returnRate   = 3.0
	// Projection is linear, so it goes no further than projectionTurn radians, or projectionLeverage times
	// its largest error.
	projectionTurn     = 0.3
	projectionLeverage = 10
	projectionTries    = 4
	// A joint is open if it is past the slop by this many times the slop, and is closed in at most closingRounds.
	open          = 20
	closingRounds = 8
)

// close mends at once the joints that a violent step has left open.
func (s *Solver) close() {
	for range closingRounds {
		if !s.project(open, 0) {
			return
		}
	}
}

// project mends errors by moving bodies, and gives them no speed by it. Such errors come from spawns, teleports and
// contacts that were found late, and slowly from rounding. It acts if one is past the slop by so many times the slop,
// and mends overlaps for so many seconds. It reports whether it moved anything.
func (s *Solver) project(slops, seconds float64) bool {
	largest := 0.0
	for p := range s.everyStop {
		if math.Abs(p.excess(p.gap)) > slops*p.slop() {
			largest = max(largest, math.Abs(p.correction(seconds)))
		}
	}
	if largest == 0 {
		return false
	}

	s.rows, s.saved = s.rows[:0], s.saved[:0]
	for p := range s.everyStop {
		s.rows, s.saved = append(s.rows, &p.row), append(s.saved, p.impulse)
		if p.target, p.impulse = p.correction(seconds), 0; p.target > 0 && !p.locked {
			p.side = within
		} else if p.gap > 0 && !p.locked {
			p.target = -p.gap
		}
	}
	for i := range s.contacts {
		s.contacts[i].listed = false
	}
	for b := range s.everyBody {
		b.before, b.velocity, b.momentum = b.velocity, spatial{}, spatial{}
	}
	s.resistTurning(largest)
	s.solve()

	share, furthest := 1.0, mul(projectionLeverage, max(largest, slop))
	for i := range s.bodies {
		move := &s.bodies[i].velocity
		share = min(share, furthest/move.linear().Len(), projectionTurn/move.angular().Len())
	}
	// Where a chain is nearly straight the linear answer can do more harm than good.
	improves, lifted := false, 0.0
	for try := 0; try < projectionTries && !improves && share > 0; try, share = try+1, share/3 {
		improves = s.tryProjection(share)
	}
	for b := range s.everyBody {
		if b.velocity, b.added = b.before, (diagonal{}); improves && b.dynamic() {
			spin := b.ahead.rotation.Mul(b.rotation.Inverse()).Rotate(b.before.angular())
			lifted -= mul(b.mass, s.gravity.Dot(b.ahead.position.Sub(b.position)))
			b.pose, b.velocity = b.ahead, spatialOf(b.before.linear(), spin)
		}
	}
	for i, r := range s.rows {
		r.impulse = s.saved[i]
	}
	s.measureJoints()
	s.linearize()
	if lifted > 0 { // motion pays for that, as far as there is any
		s.grounded = len(s.fixed) > 0
		s.limitEnergy(s.kineticEnergy() - lifted)
	}
	return improves
}

// resistTurning raises the inertias for a projection. By its true one, a thin body would rather turn many times than
// move a little, and a light link would rather turn than move its load. So each gets the geometric stiffness of
// pulling the whole island by the largest error, and of turning it back into a cone.
func (s *Solver) resistTurning(largest float64) {
	cone := 0.0
	for j := range s.unbrokenJoints {
		cone = max(cone, j.coneStiffness(func(p *stop) float64 { return p.target }))
	}
	cone = mul(cone, s.mass*s.extent())
	for i := range s.bodies {
		b := &s.bodies[i]
		moment := b.moments.X + b.moments.Y + b.moments.Z + mul(b.mass, b.reach) + mul(s.mass*largest, math.Sqrt(b.reach)) + cone
		b.added, s.stale = diagonal{angular: vec.V{X: moment, Y: moment, Z: moment}}, true
		b.updateInertia()
	}
}

// tryProjection looks ahead by a share of the move that was solved for, and reports whether the errors are less there.
func (s *Solver) tryProjection(share float64) bool {
	for b := range s.everyBody {
		b.ahead = pose{b.position.Add(b.velocity.linear().Scale(share)), turned(b.rotation, b.velocity.angular().Scale(share))}
	}
	s.measureAhead(0)
	change := 0.0
	for p := range s.everyStop {
		now, ahead := p.excess(p.gap), p.excess(p.ahead)
		change += mul(p.stiffness, mul(ahead, ahead)-mul(now, now))
	}
	return change < 0
}

// excess returns by how much a gap must grow to be within the slop.
func (p *stop) excess(gap float64) float64 {
	most := math.Inf(1)
	if p.locked {
		most = p.slop()
	}
	return vec.Clamp(gap, -p.slop(), most) - gap
}

// correction returns how much of that excess to mend: all of an open joint's, and a time's worth of any other.
func (p *stop) correction(seconds float64) float64 {
	excess, most := p.excess(p.gap), mul(partingSpeed, seconds)
	if p.firm {
		return excess
	}
	if p.angular {
		most = mul(returnRate, seconds)
	}
	return vec.Clamp(excess, -most, most)
}
