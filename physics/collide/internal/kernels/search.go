package main

import (
	"github.com/stallbox/stallbox/physics/internal/lanes"
	"github.com/stallbox/stallbox/physics/shape"
)

// These kernels look for the plane between two convex cores, a pair to a lane. They take the rounds of package collide's
// own search with no branches: the simplex is always a triangle, whose corners may coincide. The corners of hulls are
// looked up between rounds. A pair that needs more than single precision is in doubt.
//
// A search is between two bodies in each lane, or between one part and a triangle in each. Its block has those, and then
// a manifold, the search and two polygons.

const (
	// rounding is the share of the cores' sizes within which a gap is as near as single precision can tell.
	rounding = 1e-6
	// coarsest is the most that this may be of the contact's slack.
	coarsest = 1.0 / 16
	// standOff is how many times that the target keeps outside, so that the way from it has a direction.
	standOff = 128
	// cornerNumbers is the base in which two corners' numbers are given as one.
	cornerNumbers = 2 * shape.MaxHullCorners
)

// search is in the first solid's axes, and measured from the second's centre.
type search struct {
	Centres [2]vec    // each solid's, in the other's own axes
	Toward  [2]vec    // where each solid's furthest corner is wanted, in its own axes. In the end, the normal.
	Corners [2]corner // the caller's answer for a hull
	Nearest [3]num    // the numbers of the simplex's corners
	Best    plane
	Doubt   num // positive if that cannot be trusted

	Cores   cores
	Simplex [3]vertex
	Going   num // negative while the search goes on

	Radii          [2]num
	Near, Slack    num
	Margin, Enough num // between the solids, and between their cores
	Deepest        num // the gap between the cores under which there may be a better way out
	Tolerance      num
}

// corner is in its solid's own axes.
type corner struct {
	At     vec
	Number num
}

// vertex is a point of the Minkowski difference, with the point of the second core that gave it.
type vertex struct{ At, OnB vec }

// plane lies between the cores.
type plane struct {
	Normal  vec
	Gap     num
	Corners num // the numbers of the two that touch it
	OnB     vec // where the second core is nearest to the first
}

// cores has each of two as a hull, or else as the sum of a box and a disc across its Y axis. Either may have no size.
type cores struct {
	Centre vec          // the second's, from the first's
	Axes   lanes.Matrix // the second's
	Boxes  [2]vec
	Discs  [2]num
	Hulls  [2]num // one or zero
	Reach  num    // how much of a large first box counts, around the second's centre
}

// set makes a core that of a kind of solid.
func (c *cores) set(side int, kind num, core vec) {
	cylinder := is(kind, shape.CylinderKind)
	c.Boxes[side], c.Discs[side], c.Hulls[side] = cylinder.PickV(vec{Y: core.Y}, core), cylinder.Pick(core.X, zero), is(kind, shape.HullKind).Pick(one, zero)
}

// is holds where a whole number, such as a kind or a count, has a value.
func is[T shape.Kind | int](number num, value T) lanes.Condition {
	return number.Sub(lanes.Const(float32(value))).Abs().Less(lanes.Const(0.5))
}

// place takes a point from one solid's own axes.
func (c *cores) place(side int, own vec) vec {
	if side == 1 {
		return c.Axes.Mul(own)
	}
	return own.Sub(c.Centre).Min(c.Reach.Splat()).Max(c.Reach.Neg().Splat())
}

// extreme returns the vertex of each core's furthest point in a direction, and their corners' numbers as one.
func (c *cores) extreme(toward [2]vec, ofHulls [2]corner) (v vertex, number num) {
	var on [2]vec
	for side, d := range toward {
		signs, hull := d.Map(num.Sign), c.Hulls[side].Positive()
		on[side] = c.place(side, hull.PickV(ofHulls[side].At, signs.Times(c.Boxes[side]).Add(vec{X: d.X, Z: d.Z}.Unit().Scale(c.Discs[side]))))
		ofBox := lanes.Const(3.5).Sub(signs.Dot(vec{X: lanes.Const(0.5), Y: one, Z: lanes.Const(2)}))
		number = number.Times(cornerNumbers).Add(hull.Pick(ofHulls[side].Number, ofBox))
	}
	return vertex{on[1].Sub(on[0]), on[1]}, number
}

func pickVertex(c lanes.Condition, then, otherwise vertex) vertex {
	return vertex{c.PickV(then.At, otherwise.At), c.PickV(then.OnB, otherwise.OnB)}
}

// begin follows the setting of the cores and radii. Size is the sum of theirs, and the rest the lesser of each.
func (s *search) begin(size, thickness, near, margin num) {
	s.Near, s.Slack, s.Margin, s.Enough = near, slackOf(thickness), margin, margin.Add(s.Radii[0].Add(s.Radii[1]))
	s.Tolerance, s.Deepest = size.Times(rounding), near.Min(thickness).Neg()
	s.Best, s.Going = plane{Gap: never}, lanes.Const(-1)
}

// unstarted holds until the search has found a plane.
func (s *search) unstarted() lanes.Condition { return s.Best.Gap.Less(never.Times(0.5)) }

// heightFor returns how far along a plane's normal the target lies. It is the origin unless the cores nearly overlap.
func (s *search) heightFor(gap num) num { return gap.Sub(s.Tolerance.Times(standOff)).Min(zero) }

func (s *search) aim(normal vec) { s.Toward = [2]vec{normal, s.Cores.Axes.Project(normal).Neg()} }

// refine is one round. It sets the sign bit of a pair that needs another.
func (s *search) refine(k *lanes.Kernel) {
	going, best := s.Going.Less(zero), &s.Best
	v, number := s.Cores.extreme(s.Toward, s.Corners)
	// A direction that was lost in rounding is no plane.
	gap := lanes.Const(0.5).Less(s.Toward[0].Dot(s.Toward[0])).Pick(s.Toward[0].Dot(v.At), never)
	better := best.Gap.Less(going.Pick(gap, never))
	best.Normal, best.Gap, best.Corners = better.PickV(s.Toward[0], best.Normal), better.Pick(gap, best.Gap), better.Pick(number, best.Corners)

	height := s.heightFor(best.Gap)
	f := s.footOf(v, s.Simplex[:], best.Normal.Scale(height))
	// The new vertex comes first, since a resumed search counts on that one.
	first, second := f.side.Less(lanes.Const(0.5)), f.side.Less(lanes.Const(1.5))
	was, numbered := s.Simplex, s.Nearest
	s.Simplex[0], s.Nearest[0] = v, going.Pick(number, numbered[0])
	for i := 1; i < 3; i++ {
		s.Simplex[i] = pickVertex(first, was[i-1], pickVertex(second, was[i], was[(i+1)%3]))
		s.Nearest[i] = going.Pick(first.Pick(numbered[i-1], second.Pick(numbered[i], numbered[(i+1)%3])), numbered[i])
	}
	onB := v.OnB.Add(s.Simplex[1].OnB.Sub(v.OnB).Scale(f.shares[0])).Add(s.Simplex[2].OnB.Sub(v.OnB).Scale(f.shares[1]))
	best.OnB = going.PickV(onB, best.OnB)

	distance := f.squared.Sqrt()
	done := best.Gap.Sub(s.Enough).Max(best.Gap.Sub(height).Add(s.Tolerance).Sub(distance)).Positive()
	s.Going = done.Pick(zero, s.Going)
	s.aim(s.Going.Less(zero).PickV(f.away.Scale(one.Div(distance)), best.Normal))
	s.Doubt = s.Going.Neg().Max(s.Tolerance.Sub(s.Slack.Times(coarsest))).Max(s.unstarted().Pick(one, zero))
	k.Signs(s.Going)
}

// foot is the point of some triangles that is nearest to a target.
type foot struct {
	away    vec // from the target
	squared num
	side    num    // of the rim, on which its triangle stands
	shares  [2]num // of the ways from the apex to the two ends of that side
}

// footOf searches the triangles between an apex and the sides of a rim, all but those sides themselves.
func (s *search) footOf(apex vertex, rim []vertex, target vec) (f foot) {
	from := apex.At.Sub(target)
	try := func(other foot) {
		nearer := other.squared.Less(f.squared)
		f.away, f.squared, f.side = nearer.PickV(other.away, f.away), other.squared.Min(f.squared), nearer.Pick(other.side, f.side)
		f.shares = [2]num{nearer.Pick(other.shares[0], f.shares[0]), nearer.Pick(other.shares[1], f.shares[1])}
	}
	for i, end := range rim {
		way := end.At.Sub(apex.At)
		share := from.Dot(way).Neg().Div(way.Dot(way)).Clamp(zero, one)
		away := from.Add(way.Scale(share))
		if spoke := (foot{away, away.Dot(away), lanes.Const(float32(i)), [2]num{share}}); i == 0 {
			f = spoke
		} else {
			try(spoke)
		}
	}
	for i := range max(2*len(rim)-3, 1) { // a rim of two has one side
		u, v := rim[i].At.Sub(apex.At), rim[(i+1)%len(rim)].At.Sub(apex.At)
		normal := u.Cross(v)
		area, swept := normal.Dot(normal), normal.Cross(from)
		per := one.Div(area)
		shares := [2]num{swept.Dot(v).Neg().Mul(per), swept.Dot(u).Mul(per)}
		width := area.Sub(u.Dot(u).Add(v.Dot(v)).Mul(s.Tolerance.Mul(s.Tolerance)))
		over := shares[0].Min(shares[1]).Min(one.Sub(shares[0]).Sub(shares[1])).Min(width).Positive()
		away := normal.Scale(normal.Dot(from).Mul(per))
		try(foot{away, over.Pick(away.Dot(away), never.Neg()), lanes.Const(float32(i)), shares})
	}
	return f
}
