package main

import (
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// farCorner is the distance in metres to a triangle's corners up to which single precision can find a box's place
// against its sides.
const farCorner = 64

// triangle is measured from the centre of the part that it meets.
type triangle struct {
	Corners [3]vec
	// These come from double precision, so that a face is exact however large.
	Area   vec // its normal, twice as long as its area
	Volume num // that, times the way from the triangle to the part's centre
}

// part is the solid that meets the triangles of all lanes.
type part struct {
	Axes              lanes.Matrix
	Core              vec
	Radius, Thickness num
	Margin            num
	Size, Near, Kind  num // only a search needs these
	Travel            vec
	Pad               num // how far it may stray from that
}

// facet is a triangle in a part's own axes.
type facet struct {
	corners [3]vec
	front   vec // its normal, by the order of its corners
	normal  vec // its normal on the side of the part's centre
	height  num // of that centre
}

func (t *facet) side(i int) vec { return sideOf(t.corners[:], i) }

// triangleRoutine finds a manifold in the part's axes.
type triangleRoutine func(*facet, *part) found

func (meet triangleRoutine) kernel(k *lanes.Kernel) {
	t, m, p := lanes.Block[triangle](k), lanes.Block[manifold](k), lanes.Uniforms[part]()
	per := one.Div(t.Area.Len())
	front := p.Axes.Project(t.Area).Scale(per)
	f := meet(&facet{lanes.Matrix(t.Corners).Map(p.Axes.Project), front, front.Scale(t.Volume.Sign()), t.Volume.Abs().Mul(per)}, &p)
	f.turn(p.Axes)
	m.write(f, p.Margin)
}

// reachPlanes follows any kernel for triangles. It sets the sign bit where the part can get to the manifold's plane in this step.
func reachPlanes(k *lanes.Kernel) {
	m, p := lanes.Block[manifold](k), lanes.Uniforms[part]()
	k.Signs(p.Pad.Add(p.Travel.Dot(m.Normal).Times(-tuning.Horizon).Max(zero)).Less(m.Gap).Pick(zero, one.Neg()))
}

// triangleAndCapsule also serves a sphere. The capsule's segment lies along Y.
func triangleAndCapsule(t *facet, p *part) (f found) {
	half, slope := p.Core.Y, t.normal.Y
	heightAt := func(along num) num { return t.height.Add(slope.Mul(along)) }
	// The segment is over the triangle from low to high.
	low, high := half.Neg(), half
	for i, corner := range t.corners {
		out := t.side(i).Cross(t.front)
		falling := out.Y.Less(lanes.Const(-level))
		crossing := corner.Dot(out).Div(falling.Pick(out.Y, out.Y.Max(lanes.Const(level))))
		low, high = falling.Pick(low.Max(crossing), low), falling.Pick(high, high.Min(crossing))
	}
	over := high.Sub(low)
	lower, upper := slope.Less(zero).Pick(high, low).Clamp(half.Neg(), half), slope.Less(zero).Pick(low, high).Clamp(half.Neg(), half)

	along, apart := t.nearestSide(half)
	// A segment that reaches round a side may end nearer to the back of the face.
	depth := heightAt(upper)
	behind := over.Less(zero).Pick(zero, depth.Neg().Min(apart.Dot(apart).Sub(depth.Mul(depth)))).Positive()
	along, apart = behind.Pick(upper, along), behind.PickV(t.normal.Scale(depth), apart)

	// The face is nearest if the segment's lower end is over it. It is the way out if the segment pierces it.
	beside := over.Min(depth).Min(lower.Mul(slope.Sign()).Add(half).Min(heightAt(lower)).Neg()).Less(zero)
	distance := apart.Len()
	f.normal = beside.Pick(distance.Sub(half.Add(p.Radius).Times(coincident)), zero).Positive().PickV(apart.Unit(), t.normal)
	along, f.gap = beside.Pick(along, lower), beside.Pick(distance, heightAt(lower)).Sub(p.Radius)

	skin, cos := f.normal.Scale(p.Radius.Neg()), f.normal.Dot(t.normal)
	f.points = []point{{vec{Y: along}.Add(skin), f.gap}}
	for _, end := range []num{lower, upper} {
		height := heightAt(end)
		fade := over.Less(zero).Pick(lanes.Const(2), beside.Pick(fading(cos.Mul(height.Sign())), zero))
		f.addEnd(point{vec{Y: end}.Add(skin), height.Abs().Sub(p.Radius)}, end.Sub(along), p.Radius, fade)
	}
	return f
}

// nearestSide returns how far along Y a segment is nearest to the triangle's sides, and the way from them to there.
func (t *facet) nearestSide(half num) (along num, apart vec) {
	var least num
	for i, corner := range t.corners {
		side := t.side(i)
		across := vec{X: side.X, Z: side.Z}
		share := corner.Dot(across).Neg().Div(across.Dot(across)).Clamp(zero, one)
		at := corner.Y.Add(side.Y.Mul(share)).Clamp(half.Neg(), half)
		from := vec{Y: at}.Sub(corner)
		way := from.Sub(side.Scale(from.Dot(side).Div(side.Dot(side)).Clamp(zero, one)))
		if squared := way.Dot(way); i == 0 {
			along, apart, least = at, way, squared
		} else {
			nearer := squared.Less(least)
			along, apart, least = nearer.Pick(at, along), nearer.PickV(way, apart), squared.Min(least)
		}
	}
	return along, apart
}

// separate finds the axis that parts the triangle most from a box. Its own normal has the first claim, and the result
// says where that held.
func (t *facet) separate(core vec, slack num) (f found, e edges, ownFace lanes.Condition) {
	own := lanes.Axes()
	ownGap := t.height.Sub(t.normal.Abs().Dot(core))
	low, high := t.corners[0].Min(t.corners[1]).Min(t.corners[2]), t.corners[0].Max(t.corners[1]).Max(t.corners[2])
	axis, gap := largest(low.Max(high.Neg()).Sub(core))
	onBox := ownGap.Add(slack).Less(gap)
	f.normal, f.gap = onBox.PickV(axis.Scale(low.Add(high).Dot(axis).Neg().Sign()), t.normal), onBox.Pick(gap, ownGap)

	// A side can be nearest only along a normal that leads away from the opposite corner.
	outward := func(side, axis vec) vec { return side.Cross(axis).Scale(t.front.Dot(axis).Sign()) }
	search := edgeSearch{gap: f.gap.Add(slack)}
	for i, corner := range t.corners {
		for j, axis := range own {
			out := outward(t.side(i), axis)
			search.try(i, j, t.side(i).Cross(axis), corner.Dot(out).Neg().Sub(core.Dot(t.side(i).Cross(axis).Abs())), t.side(i).Dot(t.side(i)).Times(parallel))
		}
	}
	e = edges{
		win: search.first.Positive(), axis: numbered(search.second, own),
		start: numbered(search.first, t.corners), way: numbered(search.first, [3]vec{t.side(0), t.side(1), t.side(2)}),
	}
	f.normal, f.gap = e.win.PickV(outward(e.way, e.axis).Unit(), f.normal), e.win.Pick(search.gap, f.gap)
	return f, e, f.gap.Less(ownGap.Add(slack.Times(0.5)))
}

// triangleAndBounds serves any solid, by the box around it. It finds a plane between them, and no points.
func triangleAndBounds(t *facet, p *part) found {
	f, _, _ := t.separate(p.Core, slackOf(p.Thickness))
	return f
}

// triangleAndBox is in doubt where a corner is nearest to a corner or an edge, since no axis that it tries joins those, and
// where the box has gone far through.
func triangleAndBox(t *facet, p *part) found {
	slack := slackOf(p.Thickness)
	f, e, ownFace := t.separate(p.Core, slack)
	leading, alongSide, alongBox := e.crossing(p.Core, f.normal)
	opposed := newFace(p.Core, f.normal)
	opposed.overlap(t.corners[:], zero, p.Margin, slack)
	first, some := opposed.deepest()
	first = e.win.PickV(opposed.spotOf(leading, f.gap), first)
	some = e.win.Pick(alongSide.Min(one.Sub(alongSide)).Min(p.Core.Dot(e.axis).Sub(alongBox.Abs())), some)
	opposed.complete(&f, first, some, slack, e.win, f.normal.Dot(t.normal).Abs().Max(opposed.normal.Z))

	lowest := lanes.Const(tuning.Unreachable)
	for i, at := range f.points {
		exact := ownFace.Pick(t.height.Add(t.normal.Dot(at.offset)), at.separation)
		f.points[i].separation = at.separation.Less(lanes.Const(tuning.Unreachable/2)).Pick(exact, at.separation)
		lowest = lowest.Min(f.points[i].separation)
	}
	furthest := t.corners[0].Abs().Max(t.corners[1].Abs()).Max(t.corners[2].Abs()).Most()
	doubt := lowest.Sub(f.gap.Add(slack)).Max(p.Thickness.Times(-0.5).Sub(f.gap)).Max(ownFace.Pick(zero, furthest.Sub(lanes.Const(farCorner))))
	f.doubt = p.Margin.Less(f.gap).Pick(zero, doubt)
	return f
}
