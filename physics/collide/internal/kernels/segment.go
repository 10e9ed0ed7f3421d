package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/internal/lanes"
)

type (
	num = lanes.F
	vec = lanes.V
)

var zero num

// segment is the core of a capsule, and the core of a box or another capsule that it meets. A sphere is a capsule of no
// length. It is all in the other solid's axes and measured from the segment's middle, so that single precision is
// enough however large that solid is.
type segment struct {
	Low, High vec // the corners of the other core
	Axis      vec
	Half      num

	// The results.
	Along, Distance num // of the segment's nearest point
	Normal          vec
	// Ends are those of the stretch of the segment that lies along the other core, or the nearest point again if none does.
	Ends      [2]num
	EndApart  [2]num // their distances
	EndFacing [2]num // the cosines between their normals and that one
}

func clamp(x, low, high num) num { return x.Max(low).Min(high) }

// outside returns the way from the other core to a point of the segment.
func (s *segment) outside(along num) vec {
	p := s.Axis.Scale(along)
	return p.Sub(vec{X: clamp(p.X, s.Low.X, s.High.X), Y: clamp(p.Y, s.Low.Y, s.High.Y), Z: clamp(p.Z, s.Low.Z, s.High.Z)})
}

// crossings returns where the segment's line crosses the two planes that bound the other core along an axis.
func (s *segment) crossings(axis vec) [2]num {
	rate := s.Axis.Dot(axis)
	return [2]num{s.Low.Dot(axis).Div(rate), s.High.Dot(axis).Div(rate)}
}

// nearest returns the segment's nearest point. The slope of the squared distance rises along the segment, and bends only
// where it crosses the plane of a face, so its zero is exact.
func (s *segment) nearest(axes []vec) num {
	slope := func(along num) num { return s.outside(along).Dot(s.Axis) }
	low, high := s.Half.Neg(), s.Half
	slopeLow, slopeHigh := slope(low), slope(high)
	for _, axis := range axes {
		for _, along := range s.crossings(axis) {
			along = clamp(along, s.Half.Neg(), s.Half)
			there := slope(along)
			falling := there.Less(zero)
			// The slope never falls, so the closest on either side are also those with the least slope.
			low, slopeLow = falling.Pick(low.Max(along), low), falling.Pick(slopeLow.Max(there), slopeLow)
			high, slopeHigh = falling.Pick(high, high.Min(along)), falling.Pick(slopeHigh, slopeHigh.Min(there))
		}
	}
	share := slopeLow.Less(zero).Pick(slopeLow.Div(slopeLow.Sub(slopeHigh.Max(zero))), zero)
	return low.Add(high.Sub(low).Mul(share))
}

// over returns the stretch of the segment that lies over the face, edge or side that is nearest.
func (s *segment) over(axes []vec) [2]num {
	const (
		sideways = 0.25 // a sine: the normal is so nearly square to an axis that the surface runs along it
		parallel = 1e-9
	)
	low, high, endless := s.Half.Neg(), s.Half, lanes.Const(math.MaxFloat32)
	for _, axis := range axes {
		planes := s.crossings(axis)
		bounds := lanes.Const(sideways).Sub(s.Normal.Dot(axis).Abs()).Min(s.Axis.Dot(axis).Abs().Sub(lanes.Const(parallel))).Positive()
		low, high = low.Max(bounds.Pick(planes[0].Min(planes[1]), endless.Neg())), high.Min(bounds.Pick(planes[0].Max(planes[1]), endless))
	}
	some := low.Less(high)
	return [2]num{some.Pick(low, s.Along), some.Pick(high, s.Along)}
}

// meet works out the results, against a box or else a capsule, for a segment that has a length or is a point.
func (s *segment) meet(box, long bool) {
	all := lanes.Axes()
	axes := all[1:2]
	if box {
		axes = all[:]
	}
	if s.Along = zero; long {
		s.Along = s.nearest(axes)
	}
	apart := s.outside(s.Along)
	s.Distance = apart.Len()
	s.Normal = apart.Map(func(x num) num { return x.Div(s.Distance) })
	if !long {
		return
	}
	s.Ends = s.over(axes)
	for i, end := range s.Ends {
		apart := s.outside(end)
		s.EndApart[i] = apart.Len()
		s.EndFacing[i] = apart.Dot(s.Normal).Div(s.EndApart[i])
	}
}
