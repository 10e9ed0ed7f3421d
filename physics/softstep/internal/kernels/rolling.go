package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

// rollRecord is a contact's rolling friction. Few contacts have any, so it is kept out of their blocks.
type rollRecord struct {
	Impulse vec // angular, on B, in the substep
	Lever   num // the greatest of that for each unit of normal impulse
}

func (c *contactKernel) twist(a, b *velocity, impulse vec) {
	a.recoil(c.a.Inertia, vec{}, vec{}, impulse)
	b.kick(c.b.Inertia, vec{}, vec{}, impulse)
}

// warmRoll applies the last step's rolling friction again.
func (c *contactKernel) warmRoll() {
	a, b := c.bodies(velocities)
	c.twist(a, b, lanes.Row[rollRecord](c.k, rolls, c.Record, 0).Impulse)
}

// roll resists the bodies' spin against each other, as hard as the contact's load allows.
func (c *contactKernel) roll() {
	a, b := c.bodies(velocities)
	r, spin := lanes.Row[rollRecord](c.k, rolls, c.Record, 0), b.Angular.Sub(a.Angular)
	// One mass serves all axes, so that the impulse opposes the spin exactly. It is no more than the least of theirs.
	turning := lanes.Axes().Map(func(v vec) vec { return c.a.Inertia.Angular.Mul(v).Add(c.b.Inertia.Angular.Mul(v)).Abs() })
	mass := turning[0].Sum().Max(turning[1].Sum()).Max(turning[2].Sum()).Inverse()
	next := r.Impulse.Sub(spin.Scale(mass)).Limit(r.Lever.Mul(c.impulses().normal.X))
	if !c.ground { // this runs twice in a substep
		c.Work = c.Work.Add(c.a.Inertia.Linear.Positive().Pick(zero, next.Dot(a.Angular).Times(0.5)))
	}
	c.twist(a, b, next.Sub(r.Impulse))
	r.Impulse = next
}
