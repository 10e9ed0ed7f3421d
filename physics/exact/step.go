package exact

import "math"

const (
	// A step has usualSubsteps, and more while something turns by over mostTurn radians in one. An island gets
	// at most mostSubsteps, and no more than substepBudget for all its bodies together.
	usualSubsteps = 4
	mostSubsteps  = 128
	substepBudget = 2048
	mostTurn      = 0.25
	// Loose bodies that are all under restingSpeed, in m/s, and restingSpin, in rad/s, need only one substep.
	restingSpeed = 0.002
	restingSpin  = 0.01
	// usualStep, in seconds, is the longest step that earns more substeps by its length.
	usualStep = 1.0 / 60

	// corrections is the most times that a substep's move is tried, to bring its misses under missTolerance metres
	// or radians.
	corrections   = 4
	missTolerance = 2e-5
	// badMiss is one that calls for shorter substeps.
	badMiss = 2e-3
)

// Step advances an island, and returns the work that kinematic bodies, drives and constant forces did on it.
func (s *Solver) Step(island *Island, seconds float64) (work float64) {
	s.load(island, seconds)
	s.measureJoints()
	s.linearize()
	s.project(1, seconds)
	for ; s.left > 0; s.left-- {
		for s.tooFast(mostTurn) {
			if !s.refine() {
				break
			}
		}
		s.substep()
	}
	s.close()
	s.store(island)
	return s.work
}

func (s *Solver) resting() bool {
	for b := range s.everyBody {
		if b.velocity.linear().Len() > restingSpeed || b.velocity.angular().Len() > restingSpin {
			return false
		}
	}
	return true
}

// tooFast reports whether something turns by more than an angle in a substep.
func (s *Solver) tooFast(angle float64) bool {
	limit := angle * float64(s.substeps) / min(s.seconds, usualStep)
	for b := range s.everyBody {
		if b.levered && b.turningRate() > limit {
			return true
		}
	}
	return false
}

// refine halves the substeps that are left, unless there would be too many, and reports whether it did.
func (s *Solver) refine() bool {
	if 2*s.substeps > min(mostSubsteps, substepBudget/len(s.bodies)) {
		return false
	}
	s.substeps, s.left, s.h = 2*s.substeps, 2*s.left, s.h/2
	return true
}

func (s *Solver) substep() {
	allowed := s.kineticEnergy() - s.work
	s.findMove()
	for s.breakWorst(true) {
		s.tryMove()
	}
	s.bookWork(s.h / 2)
	// A move that failed must not fling anything, since height that was gained cannot be taken back.
	if fall := s.gravity.Scale(s.h); s.limitEnergy(mul(2, max(0, allowed+s.work)) + mul(s.mass, fall.Dot(fall))) {
		s.lookAhead()
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		allowed += mul(b.mass, s.gravity.Dot(b.travel(s.h)))
	}
	s.move()

	s.beginSolve()
	s.findVelocities()
	for s.breakWorst(true) {
		s.findVelocities()
	}
	s.bookWork(s.h / 2)
	s.limitEnergy(allowed + s.work)
}

func (s *Solver) beginSolve() {
	for i := range s.bodies {
		s.bodies[i].before = s.bodies[i].velocity
	}
}

// applyForces sets each body's momentum to what the forces of half a substep make it.
func (s *Solver) applyForces() {
	for i := range s.bodies {
		b := &s.bodies[i]
		b.keepMomentum()
		b.momentum.add(&b.force, s.h/2)
		b.momentum.set(b.momentum.linear().Add(s.gravity.Scale(b.mass*s.h/2)), b.momentum.angular())
	}
}

// list makes the rows of the next solve: the stops that are chosen, and with forces, all that has a finite force.
func (s *Solver) list(forces bool, ofJoints func(*stop) bool, ofContacts func(*contact, *stop) bool) {
	s.rows = s.rows[:0]
	for j := range s.unbrokenJoints {
		if s.rows = j.appendStops(s.rows, ofJoints); forces {
			s.rows = j.appendForces(s.rows, s.h)
		}
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		s.rows = c.appendRows(s.rows, func(p *stop) bool { return ofContacts(c, p) })
	}
}

// findMove finds the velocities to move with. A blow may make the substep too long to follow, and it is then tried
// again at half the length.
func (s *Solver) findMove() {
	work := s.work
	for i := range s.bodies {
		s.bodies[i].start = s.bodies[i].velocity
	}
	for {
		s.grounded = false
		s.bounce()
		s.addInertia(0)
		if s.beginSolve(); s.tryMove() || !s.refine() {
			return
		}
		s.work = work
		for i := range s.bodies {
			s.bodies[i].velocity, s.bodies[i].late = s.bodies[i].start, spatial{}
		}
		for j := range s.unbrokenJoints {
			j.latest = spatial{}
		}
	}
}

// tryMove solves for the move, corrects it for the curve of the bodies' paths, and reports whether that went well.
func (s *Solver) tryMove() bool {
	aimed := func(p *stop) bool {
		p.aimAhead(s.h)
		return true
	}
	s.lookAhead()
	miss, last := 0.0, math.Inf(1)
	for range corrections {
		s.list(true, aimed, func(_ *contact, p *stop) bool { return aimed(p) })
		s.applyForces()
		s.solve()
		if s.sumJoints(true); s.addInertia(1.5) {
			s.applyForces()
			s.solve()
		}
		if miss = s.lookAhead(); miss < missTolerance || miss > last/2 || s.sweeping {
			break
		}
		last = miss
	}
	return (miss < badMiss || s.sweeping) && !s.tooFast(2*mostTurn)
}

// findVelocities finds the velocities that the substep ends with. A point that may bounce is left to do so in
// the next one, unless it is bearing a load.
func (s *Solver) findVelocities() {
	closed := func(p *stop) bool {
		p.target = 0
		return p.closed()
	}
	s.list(true, closed, func(c *contact, p *stop) bool { return closed(p) && (p.impulse > 0 || !c.bouncy()) })
	s.applyForces()
	s.solve()
}

// lookAhead measures the gaps that the present velocities lead to, and returns the greatest miss.
func (s *Solver) lookAhead() (miss float64) {
	for b := range s.everyBody {
		b.integrate(s.h)
	}
	s.measureAhead(s.h)
	for p := range s.everyStop {
		if m := p.miss(); m > miss {
			miss = m
		}
	}
	return miss
}

// measureAhead measures the gaps at the poses that lie so many seconds ahead.
func (s *Solver) measureAhead(seconds float64) {
	for j := range s.unbrokenJoints {
		s.stale = j.lookAhead(seconds) || s.stale
	}
	for i := range s.contacts {
		s.contacts[i].lookAhead()
	}
}

// move takes the bodies to where they were last seen ahead.
func (s *Solver) move() {
	for b := range s.everyBody {
		b.pose, b.late = b.ahead, spatial{}
		b.velocity.set(b.velocity.linear(), b.spun)
	}
	for j := range s.unbrokenJoints {
		j.arrive()
	}
	s.linearize()
}

func (s *Solver) measureJoints() {
	for j := range s.unbrokenJoints {
		j.measure(&j.configuration, &j.a.pose, &j.b.pose, j.usualTwist())
	}
}

// linearize makes everything linear about the present poses, at which the joints have been measured.
func (s *Solver) linearize() {
	for i := range s.bodies {
		s.bodies[i].updateInertia()
	}
	for j := range s.unbrokenJoints {
		j.linearize(s.h)
	}
	for i := range s.contacts {
		s.contacts[i].linearize()
	}
	s.stale = true
}

func (s *Solver) sumJoints(forces bool) {
	for j := range s.unbrokenJoints {
		j.sum(forces)
	}
}

// breakWorst breaks the joint that the last solve overloaded most, if it overloaded any. The solve is then made
// again, so that the joint does not first absorb the whole of the blow that breaks it. Otherwise it adds that solve to
// what the joints have carried.
func (s *Solver) breakWorst(forces bool) bool {
	s.sumJoints(forces)
	var worst *joint
	most := 1.0
	for j := range s.unbrokenJoints {
		if strain := j.strain(s.seconds); strain > most {
			worst, most = j, strain
		}
	}
	if worst != nil {
		worst.kept.Broken, worst.kept.Load = true, worst.load(s.seconds)
		return true
	}
	for j := range s.unbrokenJoints {
		j.carried.add(&j.latest, 1)
	}
	return false
}
