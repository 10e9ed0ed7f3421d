package feather

import (
	"github.com/akmonengine/feather/constraint"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// partingSpeed, in m/s, is how fast bodies that were found overlapping are eased apart.
	partingSpeed = 1.0
	// leastBounce is the speed in m/s under which nothing bounces, so that bouncing comes to an end.
	leastBounce = 0.5
	// pointReach is the speed in m/s that other constraints are expected to add in one substep. A
	// point that even this would not close is left to the next.
	pointReach = 2.0
)

// contactCache is what lasts of a contact from step to step, apart from what collide keeps for each point.
type contactCache struct {
	slid     vec.V   // its friction's slip
	spun     float64 // and that about the normal
	residual float64 // the depth that the solver itself left
}

// contact is a collide.Contact at work. Its normal is fixed for the step, and its points move with
// their bodies.
type contact struct {
	patch
	*contactCache
	friction         contactFriction
	found            []collide.Point
	all              [collide.MaxPoints]point // the patch holds those that are within reach
	radiusA, radiusB float64
	restitution      float64
	slop             float64 // a depth that is allowed for now
}

// begin takes up the contact that collide found for this step.
func (c *contact) begin(bodies pair, cache *contactCache, world *collide.World, link *collide.Link, h float64) {
	found := &world.Contacts()[link.Slot]
	c.radiusA, c.radiusB = world.Radii(link)
	c.pair, c.contactCache, c.found, c.normal = bodies, cache, found.Points[:link.Points], collide.Wide(found.Normal).Unit()
	c.friction.coefficient = constraint.ComputeStaticFriction(c.a.rigid.Material, c.b.rigid.Material)
	c.restitution = constraint.ComputeRestitution(c.a.rigid.Material, c.b.rigid.Material)

	depth, fresh := 0.0, true
	for i, f := range c.found {
		coreA, coreB := world.Cores(link, i)
		p := &c.all[i]
		p.coreA, p.coreB = c.a.axes.toLocal(coreA), c.b.axes.toLocal(coreB)
		p.impulse, p.damping = float64(f.Impulse[0])*h*h, float64(f.Impulse[1])*h*h
		depth, fresh = max(depth, -float64(f.Separation)), fresh && f.Was < 0
	}
	if fresh {
		*cache = contactCache{}
	}
	// Depth that is news to the solver comes from a spawn, a teleport or a contact found late.
	// Removing it in one substep would fire the bodies apart.
	c.slop = max(0, depth-c.residual)
}

// locate finds a point's arms from the bodies' present poses, and returns the distance between the
// two surfaces there.
func (c *contact) locate(p *point) float64 {
	p.arms.a = c.a.axes.toWorld(p.coreA).Add(c.normal.Scale(c.radiusA))
	p.arms.b = c.b.axes.toWorld(p.coreB).Sub(c.normal.Scale(c.radiusB))
	return c.b.position.Add(p.arms.b).Sub(c.a.position.Add(p.arms.a)).Dot(c.normal)
}

// appendParts lists the contact's constraints for this substep.
func (c *contact) appendParts(parts []constraint.Constraint, h float64) []constraint.Constraint {
	depth := 0.0
	for i := range c.found {
		p := &c.all[i]
		p.gap = c.locate(p)
		depth = max(depth, -p.gap)
	}
	// The slop shrinks only as the bodies really part, so that a tangle is not forced open.
	c.slop = max(0, min(c.slop, depth-partingSpeed*h))
	c.choosePoints(h)
	if c.count == 0 {
		c.slid, c.spun = vec.V{}, 0
		return parts
	}
	c.set()
	c.friction.set(&c.patch, c.contactCache)
	// Friction comes first, so that the backward sweeps reach it just after its load is known.
	return append(parts, &c.friction, &c.patch)
}

// choosePoints gives the patch the points that could touch in this substep.
func (c *contact) choosePoints(h float64) {
	first := &c.all[0].arms
	armA := first.a
	if c.a.kinematic { // nothing slows its turning, so its point goes along a chord, not a tangent
		armA = c.a.halfway(armA)
	}
	c.offset, c.count = armA.Sub(first.b).Cross(c.normal), 0
	lift, tilt := c.closing(&c.a.predicted, &c.b.predicted)
	for i := range c.found {
		p := &c.all[i]
		p.gap += vec.Clamp(-p.gap, 0, c.slop) // slop excuses the depth that a point has, and no more
		p.about = p.arms.b.Cross(c.normal)
		if p.gap-lift-p.about.Dot(tilt) > pointReach*h {
			p.impulse, p.damping = 0, 0
			continue
		}
		if p.rebound = 0; c.restitution > 0 {
			p.rebound = c.rebound(p, h)
		}
		c.points[c.count] = p
		c.count++
	}
}

// rebound applies restitution to the speed from before this substep's gravity. Counting that too
// would make a perfect ball bounce higher each time.
func (c *contact) rebound(p *point, h float64) float64 {
	lift, tilt := c.closing(&c.a.coasting, &c.b.coasting)
	if approach := lift + p.about.Dot(tilt); approach > leastBounce*h {
		return c.restitution * approach
	}
	return 0
}

// end tells collide how the step left the points. Impulses are kept as forces, since the next step may
// have another length.
func (c *contact) end(h float64) {
	depth := 0.0
	for i := range c.found {
		f, p := &c.found[i], &c.all[i]
		separation := c.locate(p)
		f.Separation, f.Impulse = float32(separation), [3]float32{float32(p.impulse / (h * h)), float32(p.damping / (h * h))}
		f.Was = int32(i) // in case collide reuses the contact
		depth = max(depth, -separation)
	}
	c.residual = max(0, depth-c.slop)
}
