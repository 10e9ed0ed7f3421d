package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// beginOnTriangles starts from each triangle's own normal. The triangle is a hull whose axes are the world's.
func beginOnTriangles(k *lanes.Kernel) {
	t, _, s, face := lanes.Block[triangle](k), lanes.Block[manifold](k), lanes.Block[search](k), lanes.Block[polygon](k)
	p := lanes.Uniforms[part]()
	s.Cores, s.Radii = cores{Axes: p.Axes, Hulls: [2]num{one}, Reach: lanes.Const(math.MaxFloat32)}, [2]num{zero, p.Radius}
	s.Cores.set(1, p.Kind, p.Core)
	s.begin(t.Corners[0].Len().Max(t.Corners[1].Len()).Max(t.Corners[2].Len()).Add(p.Size), p.Thickness, p.Near, p.Margin)
	s.Deepest = s.Deepest.Times(0.5).Max(p.Near.Times(-tuning.Flush)) // a side may then be the way out

	middle := t.Corners[0].Add(t.Corners[1]).Add(t.Corners[2]).Scale(lanes.Const(1.0 / 3))
	s.Centres[1] = p.Axes.Project(middle)
	copy(face.Corners[:], t.Corners[:])
	face.Normal, face.Curve, face.Count = t.Area.Unit(), zero, lanes.Const(3)
	s.aim(face.Normal.Scale(t.Volume.Sign()))
}

// refineOnTriangles is one round, which looks up each triangle's corner itself, and turns its face to the best plane. Its
// block starts at the search.
func refineOnTriangles(k *lanes.Kernel) {
	s, face := lanes.Block[search](k), lanes.Block[polygon](k)
	corners := lanes.Matrix(face.Corners[:3])
	furthest, _ := largest(corners.Project(s.Toward[0]))
	s.Corners[0] = corner{At: corners.Mul(furthest)}
	// The first simplex is the whole triangle, as the part's lowest point sees it.
	lowest, _ := s.Cores.extreme(s.Toward, s.Corners)
	for i, at := range corners {
		s.Simplex[i] = pickVertex(s.unstarted(), vertex{lowest.OnB.Sub(at), lowest.OnB}, s.Simplex[i])
	}
	s.refine(k)
	back := face.Normal.Dot(s.Best.Normal).Less(zero)
	face.Corners[1], face.Corners[2] = back.PickV(corners[2], corners[1]), back.PickV(corners[1], corners[2])
	face.Normal = back.PickV(face.Normal.Neg(), face.Normal)
}

// someCorners is a few corners of the part, if that is a hull.
type someCorners struct {
	First num // the number of the first
	At    [10]vec
}

// tryCorners finds the furthest of those, and of the corner found so far unless they are the first. Its block starts at the search.
func tryCorners(k *lanes.Kernel) {
	s, some := lanes.Block[search](k), lanes.Uniforms[someCorners]()
	best := &s.Corners[1]
	furthest := some.First.Positive().Pick(best.At.Dot(s.Toward[1]), never)
	for i, at := range some.At {
		along := at.Dot(s.Toward[1])
		further := furthest.Less(along)
		*best, furthest = corner{further.PickV(at, best.At), further.Pick(some.First.Add(lanes.Const(float32(i))), best.Number)}, along.Max(furthest)
	}
}
