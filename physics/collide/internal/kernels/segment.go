package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// coincident is the share of a capsule's size under which the way between two cores is lost in rounding.
const coincident = 1e-5

// segment is the core of a capsule, and the core of a box or another capsule that it meets. A sphere is a capsule of no
// length.
type segment struct {
	*placing
	axis vec
	half num
	long []vec // the axes along which the other core has any length
}

// outside returns the way from the other core to a point of the segment.
func (s *segment) outside(along num) vec {
	p := s.axis.Scale(along)
	return p.Sub(p.Max(s.Low).Min(s.High))
}

// crossings returns where the segment's line crosses the two planes that bound the other core along an axis.
func (s *segment) crossings(axis vec) [2]num {
	rate := s.axis.Dot(axis)
	return [2]num{s.Low.Dot(axis).Div(rate), s.High.Dot(axis).Div(rate)}
}

// nearest returns the segment's nearest point. The slope of the squared distance rises along the segment, and bends only
// where it crosses the plane of a face, so its zero is exact.
func (s *segment) nearest() num {
	slope := func(along num) num { return s.outside(along).Dot(s.axis) }
	low, high := s.half.Neg(), s.half
	slopeLow, slopeHigh := slope(low), slope(high)
	for _, axis := range s.long {
		for _, along := range s.crossings(axis) {
			along = along.Clamp(s.half.Neg(), s.half)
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

// over returns the stretch of the segment that lies over the nearest face, edge or side, or else its nearest point.
func (s *segment) over(nearest num, normal vec) [2]num {
	const (
		sideways = 0.25 // a sine: the normal is so nearly square to an axis that the surface runs along it
		parallel = 1e-9
	)
	low, high, endless := s.half.Neg(), s.half, lanes.Const(math.MaxFloat32)
	for _, axis := range s.long {
		planes := s.crossings(axis)
		bounds := lanes.Const(sideways).Sub(normal.Dot(axis).Abs()).Min(s.axis.Dot(axis).Abs().Sub(lanes.Const(parallel))).Positive()
		low, high = low.Max(bounds.Pick(planes[0].Min(planes[1]), endless.Neg())), high.Min(bounds.Pick(planes[0].Max(planes[1]), endless))
	}
	some := low.Less(high)
	return [2]num{some.Pick(low, nearest), some.Pick(high, nearest)}
}

// segmentRoutine returns the routine for a box or else a capsule, and a segment that has a length or is a point. It
// is in doubt if the segment is inside the box.
func segmentRoutine(box, long bool) routine {
	return func(p *placing) (f found) {
		all := lanes.Axes()
		s, along, radii := segment{p, p.Axes[1], p.Core.Y, all[1:2]}, zero, p.Radii[0].Add(p.Radii[1])
		if box {
			s.long = all[:]
		}
		if long {
			along = s.nearest()
		}
		apart := s.outside(along)
		distance := apart.Len()
		f.normal, f.gap = apart.Map(func(x num) num { return x.Div(distance) }), distance.Sub(radii)
		if parted := p.Size.Times(coincident).Less(distance); box {
			f.doubt = parted.Pick(zero, one)
		} else {
			across := all[1].Cross(s.axis)
			f.normal = parted.PickV(f.normal, lanes.Const(coincident).Less(across.Len()).PickV(across.Unit(), all[0]))
		}
		skin := f.normal.Scale(p.Radii[1].Neg())
		if f.points = []point{{s.axis.Scale(along).Add(skin), f.gap}}; !long {
			return f
		}
		crossing := zero
		if !box {
			crossing = one.Sub(s.axis.Y.Abs()).Times(1 / (1 - tuning.Askew))
		}
		for _, end := range s.over(along, f.normal) {
			apart := s.outside(end)
			f.addEnd(point{s.axis.Scale(end).Add(skin), apart.Len().Sub(radii)}, end.Sub(along), p.Radii[1], crossing.Max(fading(apart.Unit().Dot(f.normal))))
		}
		return f
	}
}

// addEnd adds a further point of a capsule, unless it has faded away or is as good as the nearest point.
func (f *found) addEnd(p point, fromNearest, radius, fade num) {
	f.points = append(f.points, f.faded(p, fade).unless(one.Sub(fade).Min(fromNearest.Abs().Sub(radius.Times(tuning.Distinct)))))
}
