package main

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

const (
	// partingSpeed is the fastest that overlapping bodies are moved apart, in m/s.
	partingSpeed = 3
	// bounceSpeed is the slowest impact that rebounds, in m/s, so that bouncing comes to an end.
	bounceSpeed = 1
	// together is how many points have their friction solved at once, so that one need not wait for another's square
	// root. Each takes only a share of the mass, because both may answer the same sliding.
	together      = 2
	togetherShare = 0.75
)

// header starts the block of every joint and contact.
type header struct {
	A, B, Record lanes.Index
	Work         num // that kinematic bodies did through it
}

// contactRecord has the layout of the start of [collide.Contact], and pointRecord that of [collide.Point].
type (
	contactRecord struct {
		Normal      vec
		Friction    num
		Delta       vec
		Restitution num
	}
	pointRecord struct {
		Offset     vec
		Was        num
		Impulse    vec
		Separation num
	}
)

// contact is solved in its own axes, of which X is the normal, and about its first point. Its points lie in one plane,
// so their pushes move the bodies against each other in three ways, and their friction in three others. The points
// settle their impulses in those few numbers, and the bodies are kicked once, with the sum.
//
// All of it is kept for the whole step. A separation is linear in the bodies' travel, which is exact for anything
// that rolls.
type contact struct {
	Axes     lanes.Matrix
	Friction num
	Spring   softness
	B        side
}

// side is one body of a contact.
type side struct {
	Inertia inertia
	Arm     vec
}

// plane is what only a contact of several points needs.
type plane struct {
	Drag  lanes.Matrix    // how pushes change the sliding
	Slide lanes.Symmetric // how friction does
}

// planar is a velocity or an impulse in a contact's axes.
type planar struct {
	normal  vec // along X, about Y and about Z
	tangent vec // about X, along Y and along Z
}

func planarOf(linear, angular vec) planar {
	return planar{vec{X: linear.X, Y: angular.Y, Z: angular.Z}, vec{X: angular.X, Y: linear.Y, Z: linear.Z}}
}

func (p planar) linear() vec  { return vec{X: p.normal.X, Y: p.tangent.Y, Z: p.tangent.Z} }
func (p planar) angular() vec { return vec{X: p.tangent.X, Y: p.normal.Y, Z: p.normal.Z} }

type point struct {
	Start, Separation num
	Mass, SlidingMass num
	Impulse           vec // in the substep
	Rebound           num // the speed to part at if it is hit
	Hit               num // the greatest normal impulse in any substep
}

// laterPoint is what any point but the first has besides.
type laterPoint struct {
	Y, Z     num                        // from the first
	Coupling [collide.MaxPoints - 1]num // how each earlier point's push parts this one
}

// contactKernel lays out a block with only what its kind of contact uses. The rest is zero.
type contactKernel struct {
	*header
	*contact
	a, b   *side
	plane  *plane
	drag   *[2]num // stands in for the plane of one point
	points []*point
	later  []*laterPoint

	k      *lanes.Kernel
	step   step
	ground bool // A is static
}

func newContactKernel(k *lanes.Kernel, ground bool, points int) *contactKernel {
	c := &contactKernel{header: lanes.Block[header](k), contact: lanes.Block[contact](k), k: k, step: lanes.Uniforms[step](), ground: ground}
	if c.a, c.b = new(side), &c.contact.B; !ground {
		c.a = lanes.Block[side](k)
	}
	if points > 1 {
		c.plane = lanes.Block[plane](k)
	} else {
		c.drag = lanes.Block[[2]num](k)
		c.plane = &plane{Drag: lanes.Matrix{{Y: c.drag[0], Z: c.drag[1]}}}
	}
	c.points, c.later = []*point{lanes.Block[point](k)}, []*laterPoint{{}}
	for range points - 1 {
		c.points, c.later = append(c.points, lanes.Block[point](k)), append(c.later, lanes.Block[laterPoint](k))
	}
	return c
}

func (c *contactKernel) record(i int) *pointRecord {
	offset := unsafe.Offsetof(collide.Contact{}.Points) + uintptr(i)*unsafe.Sizeof(collide.Point{})
	return lanes.Row[pointRecord](c.k, contacts, c.Record, int(offset))
}

// offset returns the way from the first point to another.
func (c *contactKernel) offset(i int) vec { return vec{Y: c.later[i].Y, Z: c.later[i].Z} }

// acting returns what an impulse at a point amounts to.
func (c *contactKernel) acting(i int, impulse vec) planar {
	return planarOf(impulse, c.offset(i).Cross(impulse))
}

// at returns the velocity at a point.
func (c *contactKernel) at(i int, p planar) vec {
	return p.linear().Add(p.angular().Cross(c.offset(i)))
}

// total returns what an impulse at each point amounts to.
func (c *contactKernel) total(impulse func(i int) vec) (sum planar) {
	for i := range c.points {
		one := c.acting(i, impulse(i))
		sum = planar{sum.normal.Add(one.normal), sum.tangent.Add(one.tangent)}
	}
	return sum
}

func (c *contactKernel) impulses() planar {
	return c.total(func(i int) vec { return c.points[i].Impulse })
}

// bodies returns the two rows of a table of velocities or travels. The ground's is zero.
func (c *contactKernel) bodies(table int) (a, b *velocity) {
	if a = new(velocity); !c.ground {
		a = lanes.Row[velocity](c.k, table, c.A, 0)
	}
	return a, lanes.Row[velocity](c.k, table, c.header.B, 0)
}

// relative returns the motion of B against A.
func (c *contactKernel) relative(a, b *velocity) planar {
	linear := b.Linear.Sub(a.Linear).Add(b.Angular.Cross(c.b.Arm)).Sub(a.Angular.Cross(c.a.Arm))
	return planarOf(c.Axes.Project(linear), c.Axes.Project(b.Angular.Sub(a.Angular)))
}

func (c *contactKernel) kick(a, b *velocity, impulse planar) {
	linear, angular := c.Axes.Mul(impulse.linear()), c.Axes.Mul(impulse.angular())
	a.recoil(c.a.Inertia, c.a.Arm, linear, angular)
	b.kick(c.b.Inertia, c.b.Arm, linear, angular)
}

// warm applies the last step's impulses again.
func (c *contactKernel) warm() {
	a, b := c.bodies(velocities)
	c.kick(a, b, c.impulses())
}

// solveNormals sets each point's normal impulse in turn, by a rule that is given the speed at which the point parts. It
// returns the changes.
func (c *contactKernel) solveNormals(motion planar, rule func(p *point, speed num) num) (changes []vec) {
	for i, p := range c.points {
		speed := c.at(i, motion).X
		for earlier, change := range changes {
			speed = speed.Add(c.later[i].Coupling[earlier].Mul(change.X))
		}
		next := rule(p, speed)
		changes, p.Impulse.X = append(changes, vec{X: next.Sub(p.Impulse.X)}), next
	}
	return changes
}

// solveFriction sets a point's friction, and returns what the change amounts to.
func (c *contactKernel) solveFriction(i int, motion planar) vec {
	p := c.points[i]
	sliding, friction := c.at(i, planar{tangent: motion.tangent}), vec{Y: p.Impulse.Y, Z: p.Impulse.Z}
	next := friction.Sub(sliding.Scale(p.SlidingMass)).Limit(c.Friction.Mul(p.Impulse.X))
	p.Impulse.Y, p.Impulse.Z = next.Y, next.Z
	return c.acting(i, next.Sub(friction)).tangent
}

func (c *contactKernel) iterate(soft softness) {
	c.k.Twin()
	c.k.Stream()
	a, b := c.bodies(velocities)
	motion := c.relative(a, b)
	pushes := c.solveNormals(motion, func(p *point, speed num) num {
		return soft.push(p.Separation, speed, p.Mass, p.Impulse.X, c.step.PerSubstep, partingSpeed)
	})
	sum := c.total(func(i int) vec { return pushes[i] })
	motion.tangent = motion.tangent.Add(c.plane.Drag.Mul(sum.normal))
	for first := 0; first < len(c.points); first += together {
		var change vec
		for i := first; i < min(first+together, len(c.points)); i++ {
			change = change.Add(c.solveFriction(i, motion))
		}
		motion.tangent, sum.tangent = motion.tangent.Add(c.plane.Slide.Mul(change)), sum.tangent.Add(change)
	}
	c.kick(a, b, sum)
}

// solve finds the velocities to move with, which also push overlaps apart.
func (c *contactKernel) solve() { c.iterate(c.Spring) }

// relax follows the move. It takes back the speed that only served to push overlaps apart.
func (c *contactKernel) relax() {
	moved := c.relative(c.bodies(travels))
	for i, p := range c.points {
		p.Separation = p.Start.Add(c.at(i, moved).X)
	}
	c.iterate(rigid)
}

// save keeps the impulses and separations for the next step.
func (c *contactKernel) save() {
	for i, p := range c.points {
		saved := c.record(i)
		saved.Impulse, saved.Separation = c.Axes.Mul(p.Impulse.Scale(c.step.Substeps)), p.Separation
	}
}

// book adds the work that A does with an impulse, if it is kinematic.
func (c *contactKernel) book(a *velocity, impulse planar) {
	if !c.ground {
		motion := c.relative(a, &velocity{})
		work := motion.normal.Dot(impulse.normal).Add(motion.tangent.Dot(impulse.tangent))
		c.Work = c.Work.Sub(c.a.Inertia.Linear.Positive().Pick(zero, work))
	}
}

// meter notes the substep's work, and which points were hit.
func (c *contactKernel) meter() {
	a, _ := c.bodies(velocities)
	c.book(a, c.impulses())
	for _, p := range c.points {
		p.Hit = p.Hit.Max(p.Impulse.X)
	}
}

// prepareBounce works out the speeds at which the points will rebound.
func (c *contactKernel) prepareBounce() {
	r, motion := lanes.Row[contactRecord](c.k, contacts, c.Record, 0), c.relative(c.bodies(travels))
	gravity := c.step.Gravity.Dot(r.Normal) // speeds it up until it lands, unless A falls too
	if !c.ground {
		gravity = c.a.Inertia.Linear.Positive().Pick(zero, gravity)
	}
	for i, p := range c.points {
		approach := c.at(i, motion).X.Neg()
		squared := approach.Mul(approach).Sub(gravity.Mul(p.Start.Max(zero)).Times(2)).Max(zero)
		p.Rebound, p.Hit = lanes.Const(bounceSpeed).Less(approach).Pick(squared.Sqrt().Mul(r.Restitution), zero), zero
	}
}

// bounce makes the points that were hit in this step part at their rebound speed.
func (c *contactKernel) bounce() {
	a, b := c.bodies(velocities)
	pushes := c.solveNormals(c.relative(a, b), func(p *point, speed num) num {
		next := p.Impulse.X.Add(p.Rebound.Sub(speed).Mul(p.Mass)).Max(zero)
		return p.Rebound.Min(p.Hit).Positive().Pick(next, p.Impulse.X)
	})
	sum := c.total(func(i int) vec { return pushes[i] })
	c.book(a, sum)
	c.kick(a, b, sum)
}
