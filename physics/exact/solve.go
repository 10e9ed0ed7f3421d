package exact

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// rounds is the most Newton steps in a solve. Nearly always one is enough. A small island's are cheap, and it may
	// take roundBudget for all its bodies together, since sweeps are much the worse where a long step wedges it.
	rounds      = 60
	roundBudget = 2048
	// frictionRounds is the most times that friction's bounds are brought up to date with the loads.
	frictionRounds = 4
	// sweeps is how often the rows outside the matrix are relaxed in a solve.
	sweeps = 4
	// speedTolerance is an error, in m/s or rad/s, that is not worth another round.
	speedTolerance = 1e-6
	// frictionTolerance is the share by which friction may differ from what its load allows.
	frictionTolerance = 0.01
)

// solve finds the velocities and impulses with which the listed rows all hold, for the bodies' momenta.
//
// For given bounds, those velocities are the minimum of a convex function: the kinetic energy of the change, plus for
// each row a parabola that turns into a line where its impulse reaches a bound. Newton's method with an exact line
// search finds it, as in Todorov, "Convex and analytically-invertible dynamics with contacts and constraints" (2014).
// Friction's bounds come from the last minimum's loads.
//
// Should that take too many rounds, the rows with bounds are swept instead, for the rest of the step.
func (s *Solver) solve() {
	for _, r := range s.rows {
		r.warm, r.prepared = r.impulse, false
	}
	for !s.minimize() {
		s.anySwept, s.iterative = true, true
		for _, r := range s.rows {
			r.impulse = r.warm
		}
	}
	if s.diverged() {
		for _, r := range s.rows {
			r.impulse = 0
		}
		for i := range s.bodies {
			b := &s.bodies[i]
			b.respond(&b.velocity, &b.momentum)
		}
	}
}

// diverged reports whether rounding has run away, as it can where jointed masses differ by hundreds of millions of
// times. The solve is then given up, and projection closes what that opens.
func (s *Solver) diverged() bool {
	const absurd = 1e9 // m/s or rad/s
	for i := range s.bodies {
		if v := &s.bodies[i].velocity; !(v.dot(v) < absurd*absurd) {
			return true
		}
	}
	return false
}

// minimize reports whether it found the minimum in time.
func (s *Solver) minimize() bool {
	s.boundFriction()
	for _, r := range s.rows {
		if r.swept = r.outside || s.iterative && !(math.IsInf(r.low, -1) && math.IsInf(r.high, 1)); r.swept {
			r.impulse = vec.Clamp(r.impulse, r.low, r.high)
		}
	}
	left := max(rounds, roundBudget/len(s.bodies))
	for pass := 1; ; pass++ {
		onlySwept := pass > 1 && s.iterative && len(s.inMatrix) == 0
		if !onlySwept && !s.newton(&left) {
			return false
		}
		swept := s.anySwept && pass <= sweeps && s.sweep(s.rows, false) > speedTolerance
		s.sweeping = swept || s.sweeping && pass > 1
		if s.boundFriction(); !swept && (pass >= frictionRounds || s.frictionHolds()) {
			return true
		}
	}
}

// newton solves the rows that are not swept, and reports whether the rounds that are left were enough.
func (s *Solver) newton(left *int) bool {
	s.findDirection()
	for predictive := true; !s.iterative && !s.arrives(); *left-- {
		if *left == 0 {
			return false
		}
		predictive = s.descend(predictive)
		s.findDirection()
	}
	s.advance(1)
	return true
}

func (s *Solver) boundFriction() {
	for i := range s.contacts {
		if c := &s.contacts[i]; c.listed {
			c.boundFriction()
		}
	}
}

// frictionHolds reports whether the impulses still suit their bounds.
func (s *Solver) frictionHolds() bool {
	for _, r := range s.rows {
		if r.swept || r.low != -r.high || math.IsInf(r.high, 1) {
			continue
		}
		excess := math.Abs(r.impulse) - r.high
		if r.side != within {
			excess = math.Abs(excess)
		} else if r.stiffness != r.factored {
			return false
		}
		if excess > mul(frictionTolerance, r.high) {
			return false
		}
	}
	return true
}

// findDirection solves for the change in velocity with which the rows that are within their bounds hold, and takes
// the others' impulses as given. It leaves in each row the impulse that it would then have.
func (s *Solver) findDirection() {
	columns := s.matrix.columns
	for i := range s.bodies {
		b := &s.bodies[i]
		linear, angular := b.velocity.linear().Scale(b.mass+b.added.linear), b.inertia.times(b.velocity.angular())
		columns[i].value.set(b.momentum.linear().Sub(linear), b.momentum.angular().Sub(angular))
	}
	inMatrix := 0
	for _, r := range s.rows {
		stiffness := 0.0
		if !r.swept {
			switch r.now = r.wanted(); r.side {
			case within:
				r.impulse, stiffness = r.now, r.stiffness
			case atLow:
				r.impulse = r.low
			default:
				r.impulse = r.high
			}
		}
		if stiffness != r.factored {
			r.factored, s.stale = stiffness, true
		}
		if stiffness != 0 {
			inMatrix++
		}
		if r.impulse == 0 {
			continue
		}
		if r.a.dynamic() {
			columns[r.a.index].value.add(&r.onA, r.impulse)
		}
		if r.b.dynamic() {
			columns[r.b.index].value.add(&r.onB, r.impulse)
		}
	}
	if s.stale || inMatrix != len(s.inMatrix) {
		s.factor()
	}
	s.findChanges()
	for _, r := range s.rows {
		if r.rate = r.onA.dot(&r.a.change) + r.onB.dot(&r.b.change); !r.swept && r.side == within {
			r.impulse = r.after(1)
		}
	}
}

// findChanges turns the momentum that each column lacks into its body's change in velocity.
func (s *Solver) findChanges() {
	columns := s.matrix.columns
	if len(s.inMatrix) == 0 { // as in flight, or in a heap
		for i := range s.bodies {
			s.bodies[i].respond(&s.bodies[i].change, &columns[i].value)
		}
		return
	}
	s.matrix.solve()
	for i := range s.bodies {
		s.bodies[i].change = columns[i].value
	}
}

// factor brings the matrix up to date with the rows.
func (s *Solver) factor() {
	for _, r := range s.inMatrix {
		r.factored = 0
	}
	s.inMatrix, s.stale = s.inMatrix[:0], false
	for _, r := range s.rows {
		if !r.swept && r.side == within && r.stiffness != 0 {
			r.factored, s.inMatrix = r.stiffness, append(s.inMatrix, r)
		}
	}
	if len(s.inMatrix) > 0 {
		s.matrix.assemble(s.bodies, s.inMatrix)
		s.matrix.factor()
	}
}

// arrives reports whether the whole change leaves every row on the side that was guessed for it.
func (s *Solver) arrives() bool {
	for _, r := range s.rows {
		if !r.swept && r.misplaced() {
			return false
		}
	}
	return true
}

func (s *Solver) advance(share float64) {
	for i := range s.bodies {
		s.bodies[i].velocity.add(&s.bodies[i].change, share)
	}
}

// sweep relaxes rows one by one, there and back: all of them, or those that are not in the matrix. It returns the
// greatest change in a speed.
func (s *Solver) sweep(rows []*row, all bool) (change float64) {
	relax := func(r *row) {
		if !all && !r.swept || r.impulse == 0 && r.high == 0 { // the last is friction with no load
			return
		}
		if added := math.Abs(r.relax()); added > change {
			change = added
		}
	}
	for _, r := range rows {
		relax(r)
	}
	s.boundFriction()
	for _, r := range slices.Backward(rows) {
		relax(r)
	}
	return change
}
