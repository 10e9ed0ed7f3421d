package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/vec"
)

// contact is a stop for each point, with friction at their centre of pressure. Its normal is fixed for the step.
type contact struct {
	pair
	found            *collide.Contact
	torque           *[3]float32
	normal           vec.V
	radiusA, radiusB float64
	all              [collide.MaxPoints]point
	count            int

	slide, twist, roll friction
	rolling            float64 // the resistance to rolling, as a lever in metres
	listed             bool    // it has rows in the present solve
}

// point is fixed to each body's core, a radius beneath the surface, so that it stays underneath a ball that rolls.
type point struct {
	stop
	coreA, coreB vec.V // in each body's own axes
	armA, armB   vec.V
	lever        float64 // from the centre of pressure
}

func (c *contact) points() []point { return c.all[:c.count] }

func (c *contact) bouncy() bool { return c.found.Restitution > 0 }

// distant reports whether no point would close in a time, even at twice its present speed.
func (c *contact) distant(seconds float64) bool {
	for i := range c.points() {
		armA, armB, gap := c.locate(&c.all[i], &c.a.pose, &c.b.pose)
		if gap+mul(2*seconds, c.b.velocityAt(armB).Sub(c.a.velocityAt(armA)).Dot(c.normal)) < 5*slop {
			return false
		}
	}
	return true
}

// locate returns a point's arms, and its gap, for bodies at two poses.
func (c *contact) locate(p *point, a, b *pose) (armA, armB vec.V, gap float64) {
	armA = a.rotation.Rotate(p.coreA).Add(c.normal.Scale(c.radiusA))
	armB = b.rotation.Rotate(p.coreB).Sub(c.normal.Scale(c.radiusB))
	return armA, armB, b.position.Sub(a.position).Add(armB.Sub(armA)).Dot(c.normal)
}

func (c *contact) lookAhead() {
	for i := range c.points() {
		p := &c.all[i]
		_, _, p.ahead = c.locate(p, &c.a.ahead, &c.b.ahead)
	}
}

// linearize makes the contact linear about the present poses.
func (c *contact) linearize() {
	for i := range c.points() {
		p := &c.all[i]
		p.armA, p.armB, p.gap = c.locate(p, &c.a.pose, &c.b.pose)
		p.along(c.normal, p.armA, p.armB)
	}
	c.aimFriction()
}

// aimFriction puts friction at the centre of the last impulses, or else of the points that are nearest to touching.
func (c *contact) aimFriction() {
	const nearly = 1e-3 // metres
	load, nearest := 0.0, math.Inf(1)
	for i := range c.points() {
		load, nearest = load+max(0, c.all[i].impulse), min(nearest, c.all[i].gap)
	}
	var armA, armB vec.V
	total := 0.0
	for i := range c.points() {
		p := &c.all[i]
		weight := max(0, p.impulse)
		if load == 0 && !(p.gap > nearest+nearly) {
			weight = 1
		}
		armA, armB, total = armA.Add(p.armA.Scale(weight)), armB.Add(p.armB.Scale(weight)), total+weight
	}
	armA, armB = armA.Scale(1/total), armB.Scale(1/total)
	for i := range c.points() {
		c.all[i].lever = c.all[i].armB.Sub(armB).Len()
	}
	if c.slide.count > 0 {
		c.slide.slideAt(armA, armB, vec.V{}, c.normal)
	}
	if c.twist.count > 0 {
		c.twist.turnAbout(c.normal)
	}
	if c.roll.count > 0 {
		c.roll.turnAbout(c.normal)
	}
}

// appendRows lists the points that are chosen, and friction if there are any.
func (c *contact) appendRows(rows []*row, chosen func(*stop) bool) []*row {
	c.listed = false
	for i := range c.points() {
		if p := &c.all[i]; chosen(&p.stop) {
			rows, c.listed = append(rows, &p.row), true
		} else {
			p.rest()
		}
	}
	for _, f := range [...]*friction{&c.slide, &c.twist, &c.roll} {
		if c.listed {
			rows = f.appendRows(rows)
		} else {
			f.rest()
		}
	}
	return rows
}

// boundFriction applies Coulomb's law to the points' present impulses.
func (c *contact) boundFriction() {
	load, leverage := 0.0, 0.0
	for i := range c.points() {
		if p := &c.all[i]; p.impulse > 0 {
			load, leverage = load+p.impulse, leverage+mul(p.impulse, p.lever)
		}
	}
	c.slide.bound(mul(float64(c.found.Friction), load))
	c.twist.bound(mul(float64(c.found.Friction), leverage))
	c.roll.bound(mul(c.rolling, load))
}
