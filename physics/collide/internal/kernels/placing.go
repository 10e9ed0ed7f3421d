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

// placedBodies is such a pair with its records.
type placedBodies struct {
	*bodies
	a, b          *bodyRecord
	frame, axes   lanes.Matrix // the first's in the world's, and the second's in those
	delta, centre vec          // from the first's centre to the second's, in the same two

	manifold *manifold
}

// placeBodies lays out the start of the block of every kernel for bodies.
func placeBodies(k *lanes.Kernel) *placedBodies {
	p := &placedBodies{bodies: lanes.Block[bodies](k), manifold: lanes.Block[manifold](k)}
	p.a, p.b = lanes.Row[bodyRecord](k, records, p.First, 0), lanes.Row[bodyRecord](k, records, p.Second, 0)
	p.frame, p.delta = p.a.Rotation.Matrix(), p.b.Coarse.Sub(p.a.Coarse).Add(p.b.Fine.Sub(p.a.Fine))
	p.centre, p.axes = p.frame.Project(p.delta), p.a.Rotation.Inverse().Mul(p.b.Rotation).Matrix()
	return p
}

func (p *placedBodies) thickness() num { return p.a.Thickness.Min(p.b.Thickness) }

// ofBodies is the kernel for bodies, which it places from their records.
func (meet routine) ofBodies(k *lanes.Kernel) {
	p := placeBodies(k)
	p.report(k, meet(&placing{
		Low: p.a.Core.Add(p.centre).Neg(), High: p.a.Core.Sub(p.centre), Axes: p.axes,
		Core: p.b.Core, Size: p.b.Size, Radii: [2]num{p.a.Radius, p.b.Radius},
		Thickness: p.thickness(), Near: p.Near, Margin: p.Margin,
	}))
}

// reportBodies follows a kernel that leaves its manifold in the first body's axes.
func reportBodies(k *lanes.Kernel) {
	p := placeBodies(k)
	f := found{normal: p.manifold.Normal, gap: p.manifold.Gap, doubt: p.manifold.Doubt}
	for i, offset := range p.manifold.Offsets {
		f.points = append(f.points, point{offset, p.manifold.Separations[i]})
	}
	p.report(k, f)
}

// report writes the results, given a manifold in the first's axes.
func (p *placedBodies) report(k *lanes.Kernel, f found) {
	f.turn(p.frame)
	f.doubt = f.doubt.Max(f.normal.Abs().Add(lanes.Const(1.0 / farSideways).Splat()).Dot(p.delta.Abs()).Sub(lanes.Const(faraway)))

	travel := lanes.Row[motion](k, motions, p.SecondMotion, 0).Ahead.Shift.Sub(lanes.Row[motion](k, motions, p.FirstMotion, 0).Ahead.Shift)
	p.Closing = f.gap.Sub(p.Near.Times(tuning.Graze)).Min(f.normal.Dot(travel).Times(-tuning.Horizon).Sub(f.gap))

	for i, at := range f.points {
		f.points[i].offset = p.Order.Positive().PickV(at.offset, at.offset.Add(p.delta).Sub(f.normal.Scale(at.separation)))
	}
	f.normal, p.Delta = f.normal.Scale(p.Order), p.delta.Scale(p.Order)
	p.manifold.write(f, p.Margin)
}
