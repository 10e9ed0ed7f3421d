package main

import (
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// faraway is the distance in metres between two centres, along their normal, up to which single precision finds
// their gap to about a micrometre. Across the normal it may be farSideways times that.
const (
	faraway     = 8
	farSideways = 64
)

// placing is two spheres, capsules or boxes, the one with more corners first. It is in the first's axes and measured
// from the second's centre, so that single precision is enough however large the first is.
type placing struct {
	Frame     lanes.Matrix // the first's axes, in the world's
	Low, High vec          // the corners of its core
	Axes      lanes.Matrix // the second's
	Core      vec
	Size      num
	Radii     [2]num

	Thickness, Near num // the lesser of each
	Margin          num
}

// routine finds a manifold in the first solid's axes.
type routine func(*placing) found

// ofSolids is the kernel for solids that the caller has placed.
func (meet routine) ofSolids(k *lanes.Kernel) {
	m, p := lanes.Block[manifold](k), lanes.Block[placing](k)
	f := meet(p)
	f.turn(p.Frame)
	m.write(f, p.Margin)
}

// bodies is a pair of bodies, in the order of placing.
type bodies struct {
	First, Second             lanes.Index
	FirstMotion, SecondMotion lanes.Index
	Order                     num // negative if the pair, and so the manifold, has them the other way round
	Near, Margin              num

	// The results.
	Delta   vec // from the centre of the pair's first body to that of its second
	Closing num // positive if they are apart, and set to close their gap
}

// ofBodies is the kernel for bodies, which it places from their records.
func (meet routine) ofBodies(k *lanes.Kernel) {
	m, pair := lanes.Block[manifold](k), lanes.Block[bodies](k)
	a, b := lanes.Row[bodyRecord](k, records, pair.First, 0), lanes.Row[bodyRecord](k, records, pair.Second, 0)
	frame, delta := a.Rotation.Matrix(), b.Coarse.Sub(a.Coarse).Add(b.Fine.Sub(a.Fine))
	centre := frame.Project(delta)
	f := meet(&placing{
		Low: a.Core.Add(centre).Neg(), High: a.Core.Sub(centre), Axes: a.Rotation.Inverse().Mul(b.Rotation).Matrix(),
		Core: b.Core, Size: b.Size, Radii: [2]num{a.Radius, b.Radius},
		Thickness: a.Thickness.Min(b.Thickness), Near: pair.Near, Margin: pair.Margin,
	})
	f.turn(frame)
	f.doubt = f.doubt.Max(f.normal.Abs().Add(lanes.Const(1.0 / farSideways).Splat()).Dot(delta.Abs()).Sub(lanes.Const(faraway)))

	travel := lanes.Row[motion](k, motions, pair.SecondMotion, 0).Ahead.Shift.Sub(lanes.Row[motion](k, motions, pair.FirstMotion, 0).Ahead.Shift)
	pair.Closing = f.gap.Sub(pair.Near.Times(tuning.Graze)).Min(f.normal.Dot(travel).Times(-tuning.Horizon).Sub(f.gap))

	for i, p := range f.points {
		f.points[i].offset = pair.Order.Positive().PickV(p.offset, p.offset.Add(delta).Sub(f.normal.Scale(p.separation)))
	}
	f.normal, pair.Delta = f.normal.Scale(pair.Order), delta.Scale(pair.Order)
	m.write(f, pair.Margin)
}
