package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// An impact bounces if it is faster than leastBounce, in m/s, plus the speed that gravity takes away along its
	// normal in bounceTime seconds. That ends a bouncing ball's hops, and leaves a slow level one its bounce.
	leastBounce = 0.002
	bounceTime  = 0.015
	// A substep allows spareImpacts, and impactsPerBody more. Past that, impacts are dull.
	spareImpacts   = 16
	impactsPerBody = 2
	// impactBudget bounds impacts times bodies, where each impact needs the matrix.
	impactBudget = 1024
	// impactSweeps is the most sweeps over the rows of one impact, where it does not.
	impactSweeps = 100
)

// bounce takes the substep's impacts in order of time. Points that hit at one moment are solved together, so a
// box that lands flat leaves flat. A neighbour that merely touches is not among them, and has its own impact next,
// so a blow travels down a row of balls. That is after Smith and others, "Reflections on Simultaneous Impact" (2012).
//
// The bodies stay where the substep began. An impact at time t changes a velocity for the whole substep, and notes
// t times that change as travel that never happened.
func (s *Solver) bounce() {
	if !s.anyBouncy {
		return
	}
	now, budget := 0.0, impactBudget
	for range spareImpacts + impactsPerBody*len(s.bodies) {
		next := math.Inf(1)
		for i := range s.contacts {
			for c, k := &s.contacts[i], 0; k < c.count && c.bouncy(); k++ {
				next = min(next, s.approach(c, &c.all[k].stop, now).impact())
			}
		}
		if now += next; !(now <= s.h) || budget < 0 {
			break
		}
		if s.collide(now) {
			budget -= len(s.bodies)
		}
	}
}

// approach is the course of a point's gap.
type approach struct {
	gap, speed, acceleration float64
	least                    float64 // the slowest impact that bounces
}

// newApproach takes gravity along the normal, whether both bodies fall, and the substep.
func newApproach(gravity float64, bothFall bool, h float64) approach {
	a := approach{least: leastBounce + mul(math.Abs(gravity), max(bounceTime, h))}
	if !bothFall {
		a.acceleration = gravity
	}
	return a
}

// MayBounce reports whether some point of a contact is on course to hit fast enough to bounce. It looks two steps ahead,
// since the bodies may speed up.
func MayBounce(world *collide.World, link *collide.Link, gravity vec.V, seconds float64) bool {
	c, a, b := &world.Contacts()[link.Slot], &world.Principal()[link.A], &world.Principal()[link.B]
	normal, spinA := collide.Wide(c.Normal), vec.At(&a.Spin)
	// The speed at a point is linear in its offset.
	speed := vec.At(&b.Velocity).Sub(vec.At(&a.Velocity)).Sub(spinA.Cross(collide.Wide(c.Delta))).Dot(normal)
	tilting := normal.Cross(vec.At(&b.Spin).Sub(spinA))
	course := newApproach(gravity.Dot(normal), world.Dynamic(link.A), seconds/usualSubsteps)
	for i := range link.Points {
		course.gap, course.speed = float64(c.Points[i].Separation), speed+tilting.Dot(collide.Wide(c.Points[i].Offset))
		if math.Abs(course.speed) > leastBounce && course.impact() <= 2*seconds {
			return true
		}
	}
	return false
}

// approach returns the course of a point from a moment in the substep on.
func (s *Solver) approach(c *contact, p *stop, now float64) approach {
	a := newApproach(s.gravity.Dot(c.normal), c.a.dynamic(), s.h)
	a.speed = p.speed()
	a.gap = p.gap - p.onA.dot(&c.a.late) - p.onB.dot(&c.b.late) + mul(now, a.speed+mul(now/2, a.acceleration))
	a.speed += mul(now, a.acceleration)
	return a
}

// impact returns the time until the gap closes fast enough to bounce, or infinity.
func (a approach) impact() float64 {
	gap := max(a.gap, 0)
	squared := mul(a.speed, a.speed) - mul(2*a.acceleration, gap)
	if closing := math.Sqrt(squared) - a.speed; squared > a.least*a.least && closing > a.least {
		return 2 * gap / closing
	}
	return math.Inf(1)
}

// collide solves the impacts at a moment, and reports whether that took the matrix.
func (s *Solver) collide(now float64) (coupled bool) {
	held := func(p *stop) bool {
		p.target = 0
		if p.locked {
			p.target = p.speed()
		}
		closed := p.closed()
		p.impulse, coupled = 0, coupled || closed
		return closed
	}
	hit := func(c *contact, p *stop) bool {
		if !c.bouncy() {
			return held(p)
		}
		a := s.approach(c, p, now)
		p.target, p.impulse, p.side = p.speed()-mul(1+float64(c.found.Restitution), a.speed), 0, within
		hits := a.gap <= slop && a.speed < -a.least/2
		coupled = coupled || hits && c.count > 1 && !s.iterative // or it would get too few sweeps to leave flat
		return hits
	}
	for i := range s.bodies {
		s.bodies[i].before = s.bodies[i].velocity
	}
	for {
		s.list(false, held, hit)
		s.aimImpactFriction()
		if !coupled {
			for _, r := range s.rows {
				r.prepare()
			}
			for range impactSweeps {
				if s.sweep(s.rows, true) < speedTolerance {
					break
				}
			}
			break
		}
		for i := range s.bodies {
			b := &s.bodies[i]
			b.momentumOf(&b.momentum, &b.before)
		}
		if s.solve(); !s.breakWorst(false) {
			break
		}
		for i := range s.bodies {
			s.bodies[i].velocity = s.bodies[i].before
		}
	}
	s.bookWork(0)
	for _, r := range s.rows {
		if r.impulse = 0; r.low == 0 {
			r.rest()
		}
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		b.late.add(&b.velocity, now)
		b.late.add(&b.before, -now)
	}
	for i := range s.joints {
		s.joints[i].latest = spatial{}
	}
	return coupled
}

// aimImpactFriction puts each listed contact's friction among the points that are hit, and against the present slip.
func (s *Solver) aimImpactFriction() {
	for i := range s.contacts {
		c := &s.contacts[i]
		if !c.listed {
			continue
		}
		for k := range c.points() {
			if p := &c.all[k]; p.side == within {
				p.impulse = 1
			}
		}
		c.aimFriction()
		for k := range c.points() {
			c.all[k].impulse = 0
		}
		c.slide.rest()
		c.twist.rest()
		c.roll.rest()
		c.boundFriction()
		s.stale = true
	}
}
