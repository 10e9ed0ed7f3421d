package main

import (
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// manifold is how a second solid meets a first.
type manifold struct {
	Normal      vec // from the first to the second
	Gap         num // the solids are at least this far apart
	Doubt       num // positive if the kernel cannot tell, and the rest is to be ignored
	Offsets     [4]vec
	Separations [4]num // tuning.Unreachable where there is no point
}

// point is on the second solid's surface, and measured from its centre.
type point struct {
	offset     vec
	separation num
}

// found is a manifold as a routine works it out.
type found struct {
	normal     vec
	gap, doubt num
	points     []point
}

// unless leaves the point out where a number is negative.
func (p point) unless(negative num) point {
	return point{p.offset, negative.Less(zero).Pick(lanes.Const(tuning.Unreachable), p.separation)}
}

// fading returns the share of an overlap that is taken from a further point which is so nearly alongside. It reaches
// one where the point is left out, because a point that appeared already deep would jolt the bodies.
func fading(cos num) num { return one.Sub(cos).Times(1 / (1 - tuning.Alongside)) }

func (f *found) faded(p point, share num) point {
	return point{p.offset, p.separation.Sub(share.Mul(f.gap.Min(zero)))}
}

// turn takes the manifold out of some axes.
func (f *found) turn(axes lanes.Matrix) {
	f.normal = axes.Mul(f.normal)
	for i := range f.points {
		f.points[i].offset = axes.Mul(f.points[i].offset)
	}
}

// write leaves out the points that are beyond a margin.
func (m *manifold) write(f found, margin num) {
	m.Normal, m.Gap, m.Doubt = f.normal, f.gap, f.doubt
	for i, p := range f.points {
		m.Offsets[i], m.Separations[i] = p.offset, p.unless(margin.Sub(p.separation.Max(f.gap))).separation
	}
}

func slackOf(thickness num) num {
	return thickness.Times(tuning.Favour).Min(lanes.Const(tuning.MaxFavour))
}
