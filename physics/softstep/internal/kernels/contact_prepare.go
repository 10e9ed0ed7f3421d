package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

// longestGap keeps the arms of points that are out of reach finite, in metres.
const longestGap = 10

// frame completes a unit normal to three axes without a branch, by the method of Duff and others.
func frame(n vec) lanes.Matrix {
	sign := n.Z.Less(zero).Pick(lanes.Const(-1), one)
	a := lanes.Const(-1).Div(sign.Add(n.Z))
	b := n.X.Mul(n.Y).Mul(a)
	return lanes.Matrix{
		n,
		{X: one.Add(sign.Mul(n.X).Mul(n.X).Mul(a)), Y: sign.Mul(b), Z: sign.Mul(n.X).Neg()},
		{X: b, Y: sign.Add(n.Y.Mul(n.Y).Mul(a)), Z: n.Y.Neg()},
	}
}

// prepare fills a contact's block from its record.
func (c *contactKernel) prepare() {
	c.k.Stream()
	r := lanes.Row[contactRecord](c.k, contacts, c.Record, 0)
	c.Axes, c.Friction, c.Work, c.Spring = frame(r.Normal), r.Friction, zero, c.step.Ground
	c.placePoints(r)
	if c.b.Inertia = *lanes.Row[inertia](c.k, inertias, c.header.B, 0); !c.ground {
		c.a.Inertia = *lanes.Row[inertia](c.k, inertias, c.A, 0)
		loose := c.a.Inertia.Linear.Positive()
		c.Spring = softness{loose.Pick(c.step.Contact.Rate, c.Spring.Rate), loose.Pick(c.step.Contact.Keep, c.Spring.Keep)}
	}
	c.findMasses()
}

// placePoints lays the plane of the points through the nearest of them. The others will be there when they touch.
func (c *contactKernel) placePoints(r *contactRecord) {
	var first vec
	var gap, height num
	for i, p := range c.points {
		saved := c.record(i)
		p.Start, p.Separation = saved.Separation, saved.Separation
		p.Impulse = c.Axes.Project(saved.Impulse.Scale(c.step.Carry))
		if i == 0 {
			first, gap = saved.Offset, p.Start
			continue
		}
		offset := c.Axes.Project(saved.Offset.Sub(first))
		c.later[i].Y, c.later[i].Z, height, gap = offset.Y, offset.Z, p.Start.Less(gap).Pick(offset.X, height), p.Start.Min(gap)
	}
	if c.b.Arm = first.Add(r.Normal.Scale(height)); !c.ground {
		c.a.Arm = c.b.Arm.Add(r.Delta).Sub(r.Normal.Scale(gap.Min(lanes.Const(longestGap))))
	}
}

// compliance returns how much an impulse changes the motion that another one acts along.
func (c *contactKernel) compliance(impulse, along planar) num {
	of := func(m inertia, arm vec) num {
		moment := func(p planar) vec { return arm.Cross(c.Axes.Mul(p.linear())).Add(c.Axes.Mul(p.angular())) }
		return m.Linear.Mul(impulse.linear().Dot(along.linear())).Add(m.Angular.Mul(moment(impulse)).Dot(moment(along)))
	}
	return of(c.a.Inertia, c.a.Arm).Add(of(c.b.Inertia, c.b.Arm))
}

// findMasses works out the masses that the points push and rub against.
func (c *contactKernel) findMasses() {
	pushing, rubbing := func(v vec) planar { return planar{normal: v} }, func(v vec) planar { return planar{tangent: v} }
	response := func(impulse planar, way func(vec) planar) vec {
		axes := lanes.Axes()
		return vec{X: c.compliance(impulse, way(axes[0])), Y: c.compliance(impulse, way(axes[1])), Z: c.compliance(impulse, way(axes[2]))}
	}
	press := lanes.SymmetricOf(func(v vec) vec { return response(pushing(v), pushing) })
	drag := lanes.Axes().Map(func(v vec) vec { return response(pushing(v), rubbing) })
	slide := lanes.SymmetricOf(func(v vec) vec { return response(rubbing(v), rubbing) })
	if *c.plane = (plane{drag, slide}); c.drag != nil {
		*c.drag = [2]num{drag[0].Y, drag[0].Z}
	}
	for i, p := range c.points {
		push := c.acting(i, vec{X: one}).normal
		parting := press.Mul(push)
		p.Mass = one.Div(parting.Dot(push))
		for later := i + 1; later < len(c.points); later++ {
			c.later[later].Coupling[i] = parting.Dot(c.acting(later, vec{X: one}).normal)
		}
		// Friction takes one mass for all directions, the least, so that it opposes sliding exactly.
		own := lanes.SymmetricOf(func(v vec) vec { return c.at(i, rubbing(slide.Mul(c.acting(i, v).tangent))) })
		spread := vec{X: own.YY.Sub(own.ZZ).Times(0.5), Y: own.YZ}.Len()
		share := float32(1)
		if len(c.points) > 1 {
			share = togetherShare
		}
		p.SlidingMass = lanes.Const(share).Div(own.YY.Add(own.ZZ).Times(0.5).Add(spread))
	}
}
