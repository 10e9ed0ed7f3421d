package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/internal/lanes"
	"github.com/stallbox/stallbox/physics/shape"
)

// history is what the caller knows of two bodies.
type history struct {
	Kinds   [2]num
	Normal  vec          // when they last touched, in the world's axes; or zero
	Resumed num          // positive if their nearest corners are known from when they were last measured
	Nearest [3][2]corner // those
}

// beginOnBodies starts from the corners that were last nearest, or else from the centres.
func beginOnBodies(k *lanes.Kernel) {
	p, s, _, h := placeBodies(k), lanes.Block[search](k), lanes.Block[[2]polygon](k), lanes.Block[history](k)
	c := &s.Cores
	c.Centre, c.Axes, s.Centres = p.centre, p.axes, [2]vec{p.centre, p.axes.Project(p.centre).Neg()}
	for side, body := range []*bodyRecord{p.a, p.b} {
		c.set(side, h.Kinds[side], body.Core)
		s.Radii[side] = body.Radius
	}
	c.Reach = is(h.Kinds[0], shape.BoxKind).Pick(p.b.Size.Times(2).Add(p.Margin), lanes.Const(math.MaxFloat32))
	s.begin(p.a.Size.Min(c.Reach).Add(p.b.Size), p.thickness(), p.Near, p.Margin)

	resumed, hint, gap := h.Resumed.Positive(), p.frame.Project(h.Normal), lanes.Const(math.MaxFloat32)
	within := is(h.Kinds[0], shape.HullKind).PickV(vec{}, c.Centre.Min(c.Boxes[0]).Max(c.Boxes[0].Neg()))
	inside := vertex{At: c.place(0, within).Neg()}
	for i, last := range h.Nearest {
		v, number := c.extreme([2]vec{last[0].At, last[1].At}, last)
		s.Simplex[i], s.Nearest[i], gap = pickVertex(resumed, v, inside), resumed.Pick(number, zero), gap.Min(hint.Dot(v.At))
	}
	f := s.footOf(s.Simplex[0], s.Simplex[1:], hint.Scale(s.heightFor(gap)))
	s.aim(resumed.PickV(f.away, hint.Dot(hint).Positive().PickV(hint, inside.At)).Unit())
}

// refineOnBodies is one round. Its block starts at the search.
func refineOnBodies(k *lanes.Kernel) { lanes.Block[search](k).refine(k) }
