package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

const (
	// parallel is the squared sine under which two edges span no plane.
	parallel = 1e-4
	// surroundings is how many metres of a large box count, around a small one. Further corners would cost precision.
	surroundings = 16
)

// edgeSearch keeps the best of the axes that are square to an edge of each of two solids.
type edgeSearch struct {
	gap           num // to beat
	first, second num // the numbers of the edges, counted from one
}

// try takes an axis of any length, its gap in that length, and the least square of the length that counts.
func (s *edgeSearch) try(first, second int, axis vec, gap, least num) {
	squared := axis.Dot(axis)
	gap = least.Less(squared).Pick(gap.Div(squared.Sqrt()), never)
	better := s.gap.Less(gap)
	s.first, s.second = better.Pick(lanes.Const(float32(first+1)), s.first), better.Pick(lanes.Const(float32(second+1)), s.second)
	s.gap = gap.Max(s.gap)
}

// numbered returns one of three vectors, counted from one.
func numbered(n num, of [3]vec) vec {
	return n.Less(lanes.Const(1.5)).PickV(of[0], n.Less(lanes.Const(2.5)).PickV(of[1], of[2]))
}

// within returns the part of the first box that lies within a distance of the second's centre along each axis, or
// else its nearest side.
func (p *placing) within(distance num) box {
	return box{p.Low.Max(distance.Neg().Splat()).Min(p.High), p.High.Min(distance.Splat()).Max(p.Low)}
}

// boxes meets two boxes along the axis that separates them most: a face's normal, or the common normal of two edges.
func boxes(p *placing) (f found) {
	own, slack := lanes.Axes(), slackOf(p.Thickness)
	faceA, gapA := largest(p.Low.Max(p.High.Neg()).Sub(p.Axes.Map(vec.Abs).Mul(p.Core)))
	near := p.within(p.Size.Add(lanes.Const(surroundings)).Sub(gapA.Min(zero)))
	centre, half := near.Low.Add(near.High).Scale(lanes.Const(0.5)), near.High.Sub(near.Low).Scale(lanes.Const(0.5))
	faceB, gapB := largest(p.Axes.Project(centre).Abs().Sub(p.Axes.Map(vec.Abs).Project(half)).Sub(p.Core))
	onB := gapA.Add(slack).Less(gapB)
	f.normal, f.gap = onB.PickV(p.Axes.Mul(faceB), faceA), onB.Pick(gapB, gapA)

	search := edgeSearch{gap: f.gap.Add(slack)}
	for i, edgeA := range own {
		for j, edgeB := range p.Axes {
			axis, inB := edgeA.Cross(edgeB), p.Axes.Project(edgeA).Cross(own[j])
			search.try(i, j, axis, centre.Dot(axis).Abs().Sub(half.Dot(axis.Abs())).Sub(p.Core.Dot(inB.Abs())), lanes.Const(parallel))
		}
	}
	e, edgeA := edges{win: search.first.Positive(), axis: numbered(search.second, own)}, numbered(search.first, own)
	f.normal, f.gap = e.win.PickV(edgeA.Cross(p.Axes.Mul(e.axis)).Unit(), f.normal), e.win.Pick(search.gap, f.gap)
	f.normal = f.normal.Scale(f.normal.Dot(centre).Neg().Sign())

	// The rest is in the second's axes.
	furthest := vec{
		X: f.normal.X.Positive().Pick(p.High.X, p.Low.X), Y: f.normal.Y.Positive().Pick(p.High.Y, p.Low.Y), Z: f.normal.Z.Positive().Pick(p.High.Z, p.Low.Z),
	}
	e.start, e.way = p.Axes.Project(furthest.Sub(furthest.Times(edgeA))), p.Axes.Project(edgeA)
	normal := p.Axes.Project(f.normal)
	leading, _, _ := e.crossing(p.Core, normal)

	// The outline of whichever face gave the normal is drawn in by the slack.
	opposed := newFace(p.Core, normal)
	axisA, cosA := largest(f.normal.Abs())
	insetB := e.win.Pick(cosA.Less(opposed.normal.Z).Pick(slack, zero), onB.Pick(slack, zero))
	opposed.overlap(p.outline(axisA, furthest, slack.Sub(insetB)), insetB, p.Margin, slack)
	first, some := opposed.deepest()
	// Boxes that are apart and have no faces over each other still need a point, for the plane between them.
	first = e.win.Pick(never, some).Less(zero).PickV(opposed.spotOf(leading, f.gap), first)
	opposed.complete(&f, first, e.win.Pick(one, some.Max(f.gap.Sub(p.Near))), slack, e.win, cosA.Max(opposed.normal.Z))
	for i := range f.points {
		f.points[i].offset = p.Axes.Mul(f.points[i].offset)
	}
	return f
}

// outline returns the corners, in the second box's axes, of the first's face that is square to an axis and has the
// given corner. It leaves out what is too far from the second to touch it.
func (p *placing) outline(axis, corner vec, inset num) (corners []vec) {
	inner := *p
	inner.Low, inner.High = p.Low.Add(inset.Splat()), p.High.Sub(inset.Splat())
	near, u, v := inner.within(p.Size.Times(3).Add(p.Margin)), nextAxis(axis), nextAxis(nextAxis(axis))
	middle, alongU, alongV := p.Axes.Project(corner.Times(axis)), p.Axes.Project(u), p.Axes.Project(v)
	for _, ends := range [][2]vec{{near.Low, near.Low}, {near.High, near.Low}, {near.High, near.High}, {near.Low, near.High}} {
		corners = append(corners, middle.Add(alongU.Scale(ends[0].Dot(u))).Add(alongV.Scale(ends[1].Dot(v))))
	}
	return corners
}
