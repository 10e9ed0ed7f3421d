package main

import (
	"slices"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
	"github.com/stallbox/stallbox/physics/shape"
)

const (
	// faceCorners is the most corners of a face that fit in a lane.
	faceCorners = len(shape.FaceBuffer{})
	// aslant is the cosine under which a face is seen too nearly edge on to lie under anything.
	aslant = 0.05
	// square is the square of the sine under which a normal is already a face's own.
	square = 1e-9
)

// polygon is the [shape.Face] that a solid turns to the plane that the search found.
type polygon struct {
	Corners [faceCorners]vec
	Normal  vec
	Curve   num
	Count   num // of its corners, which may be more than fit
}

// meeting is two polygons in the axes of the search.
type meeting struct {
	corners             [2][]vec
	normals             [2]vec
	radii, margin, near num
	slack               num
	found
}

// meetFaces ends a search. It finds the points at which the faces, of up to so many corners, lie against each other.
// It is in doubt about larger faces and deep overlaps.
func meetFaces(k *lanes.Kernel, corners int) {
	out, s, given := lanes.Block[manifold](k), lanes.Block[search](k), lanes.Block[[2]polygon](k)
	m := meeting{radii: s.Radii[0].Add(s.Radii[1]), near: s.Near, slack: s.Slack}
	for side := range given {
		own := given[side].Corners[0]
		for i, next := range given[side].Corners[:corners] {
			own = lanes.Const(float32(i)).Less(given[side].Count).PickV(next, own) // the last is repeated
			m.corners[side] = append(m.corners[side], s.Cores.place(side, own))
		}
	}
	m.normals = [2]vec{given[0].Normal, s.Cores.Axes.Mul(given[1].Normal)}
	m.normal, m.gap = s.Best.Normal, s.Best.Gap.Sub(m.radii)
	apart := s.Enough.Less(s.Best.Gap) // and so the caller gave no faces
	m.margin = apart.Pick(never, s.Margin)

	nearest := point{s.Best.OnB, m.gap}
	// Two faces that are equally square to the normal go to the first, which is the larger.
	cosA, cosB := m.normals[0].Dot(m.normal), m.normals[1].Dot(m.normal).Neg()
	onA, flat := cosB.Sub(lanes.Const(rounding)).Less(cosA), lanes.Const(tuning.Alongside).Less(cosA.Max(cosB))
	segments := is(given[0].Count.Min(given[1].Count), 2)
	beside := m.alongEdges(nearest, segments, given[0].Curve.Add(given[1].Curve))
	over := m.overFace(m.stack(onA), nearest, s.Cores.Discs[0].Add(s.Cores.Discs[1]))
	for i := range over {
		offset := flat.PickV(over[i].offset, beside[i].offset).Sub(m.normal.Scale(s.Radii[1]))
		m.points = append(m.points, point{offset, flat.Pick(over[i].separation, beside[i].separation)})
	}
	tooMany := given[0].Count.Max(given[1].Count).Sub(lanes.Const(float32(corners)))
	m.doubt = apart.Pick(zero, m.doubt.Max(tooMany).Max(s.Deepest.Sub(s.Best.Gap))).Max(s.Doubt)
	out.write(m.found, m.margin)
}

// stack is the two polygons as a base, which is the one more square to the plane, and a top.
type stack struct {
	base, top             []vec
	baseNormal, topNormal vec
	floor                 num // of the base, along its normal
	onFirst               lanes.Condition
	sign                  num // takes the manifold's normal to the way up from the base
}

func (m *meeting) stack(onFirst lanes.Condition) *stack {
	s := &stack{onFirst: onFirst}
	for i, a := range m.corners[0] {
		s.base, s.top = append(s.base, onFirst.PickV(a, m.corners[1][i])), append(s.top, onFirst.PickV(m.corners[1][i], a))
	}
	s.baseNormal, s.topNormal, s.sign = onFirst.PickV(m.normals[0], m.normals[1]), onFirst.PickV(m.normals[1], m.normals[0]), onFirst.Pick(one, one.Neg())
	s.floor = s.baseNormal.Dot(s.base[0])
	return s
}

// snap takes the base's own normal if that is nearly as good, as the search in double precision does. It returns the way
// up, and a number that is positive if that turned.
func (m *meeting) snap(s *stack) (up vec, turned num) {
	lowest := never.Neg()
	for _, corner := range s.top {
		lowest = lowest.Min(corner.Dot(s.baseNormal).Sub(s.floor))
	}
	up = m.normal.Scale(s.sign)
	tilt := up.Cross(s.baseNormal)
	tilted := tilt.Dot(tilt).Sub(lanes.Const(square))
	snaps := m.radii.Positive().Pick(zero, up.Dot(s.baseNormal).Sub(lanes.Const(tuning.Nearly)).Min(lowest.Sub(m.gap).Add(m.slack)).Min(m.margin.Sub(m.gap)))
	up, m.gap = snaps.Positive().PickV(s.baseNormal, up), snaps.Positive().Pick(lowest.Min(m.gap), m.gap)
	m.normal = up.Scale(s.sign)
	return up, snaps.Min(tilted)
}

// overFace returns the points at which the top lies over the base. If the normal turns, it is in doubt where the solids
// meet beside the base, and about a disc, whose face depends on the normal.
func (m *meeting) overFace(s *stack, nearest point, discs num) (points []point) {
	up, turned := m.snap(s)
	// The axes go by the base's first side, so that a resting pair gets the same points every time.
	across := up.Cross(s.base[1].Sub(s.base[0])).Unit()
	axes, per := lanes.Matrix{across.Cross(up), across, up}, one.Div(up.Dot(s.baseNormal))
	cast := func(corners []vec) (cast []vec) {
		for _, c := range corners {
			cast = append(cast, vec{X: c.Dot(axes[0]), Y: c.Dot(axes[1]), Z: c.Dot(s.baseNormal).Sub(s.floor).Mul(per).Sub(m.radii)})
		}
		return cast
	}
	all := m.overlap(cast(s.base), cast(s.top), func(corner int) (separation, cos num) {
		cos = s.topNormal.Dot(up).Neg()
		return s.base[corner].Sub(s.top[0]).Dot(s.topNormal).Div(cos).Sub(m.radii), cos
	})

	// Solids that meet beside the faces still need a point there.
	deepest := never.Neg()
	for _, spot := range all {
		deepest = deepest.Min(spot.at.Z.Sub(spot.handicap))
	}
	missed := deepest.Sub(m.gap).Sub(m.slack)
	m.doubt = turned.Min(missed.Max(discs))
	all.weigh(m.gap, m.near)

	// Of points that are level, the first is the furthest in a direction that no regular face is square to.
	size := s.top[0].Len().Add(s.top[1].Len()).Add(m.near)
	lean := m.near.Times(tuning.Level).Div(size)
	first, _ := all.furthest(vec{X: lean.Times(0.86), Y: lean.Times(0.48), Z: one.Neg()})
	first = missed.Positive().PickV(vec{X: nearest.offset.Dot(axes[0]), Y: nearest.offset.Dot(axes[1]), Z: m.gap}, first)
	for _, c := range append([]chosen{{first, zero}}, all.span(first, m.near.Times(tuning.Crowded))...) {
		flat := axes.Mul(vec{X: c.at.X, Y: c.at.Y})
		height := s.floor.Sub(flat.Dot(s.baseNormal)).Mul(per).Add(s.onFirst.Pick(c.at.Z.Add(m.radii), zero))
		points = append(points, point{flat.Add(up.Scale(height)), c.at.Z.Max(m.gap)}.unless(c.worth))
	}
	points[0].offset = missed.Positive().PickV(nearest.offset, points[0].offset)
	slices.Reverse(points) // the solver then takes the deepest last
	return points
}

// overlap finds the corners of the overlap between two polygons that are within the margin: the ends of each of the top's
// sides across the base, and the base's own corners under the top. Seen from above, the base goes anticlockwise and the top clockwise.
func (m *meeting) overlap(base, top []vec, under func(corner int) (separation, cos num)) (all spots) {
	outside := func(i int, p vec) num {
		// The lap keeps a side that runs along one of the base's from being lost to rounding.
		way := sideOf(base, i)
		lap := lapOf(way, m.slack)
		return p.X.Mul(way.Y).Sub(base[i].Cross(way).Z.Add(lap)).Sub(p.Y.Mul(way.X))
	}
	for i, start := range top {
		end, fromStart, fromEnd := top[(i+1)%len(top)], zero, zero // the shares that are cut off
		for j := range base {
			before, after := outside(j, start), outside(j, end)
			per := one.Div(before.Sub(after).Abs().Max(lanes.Const(level)))
			fromStart, fromEnd = fromStart.Max(before.Mul(per)), fromEnd.Max(after.Mul(per))
		}
		left := one.Sub(fromStart).Sub(fromEnd)
		for _, at := range []vec{start.Add(sideOf(top, i).Scale(fromStart.Min(one))), end.Sub(sideOf(top, i).Scale(fromEnd.Min(one)))} {
			all.note(at, left.Min(m.margin.Sub(at.Z)))
		}
	}
	for i, at := range base {
		separation, cos := under(i)
		inside := cos.Sub(lanes.Const(aslant))
		at.Z = inside.Positive().Pick(separation, zero)
		for j, start := range top {
			inside = inside.Min(at.Sub(start).Cross(sideOf(top, j)).Z)
		}
		all.note(at, inside.Min(m.margin.Sub(at.Z)))
	}
	return all
}

// alongEdges returns the points for faces that are both at an angle to the plane: the ends of the stretch along which
// something round lies against an edge or against its like, and the nearest point unless they are as near.
func (m *meeting) alongEdges(nearest point, segments lanes.Condition, curves num) []point {
	a, b := leadingEdge(m.corners[0], m.normal), leadingEdge(m.corners[1], m.normal.Neg())
	span, other := a[1].Sub(a[0]), b[1].Sub(b[0])
	axis := span.Unit()
	rate := other.Dot(axis)
	along, lowest := segments.Pick(rate.Abs().Sub(other.Len().Times(tuning.Askew)), one.Neg()), never.Neg()
	var points []point
	for _, end := range a {
		on := b[0].Add(other.Scale(end.Sub(b[0]).Dot(axis).Div(rate).Clamp(zero, one)))
		apart := on.Sub(a[0].Add(axis.Scale(on.Sub(a[0]).Dot(axis).Clamp(zero, span.Len())))).Add(m.normal.Scale(curves))
		p := point{on, apart.Len().Sub(curves).Sub(m.radii).Max(m.gap)}.unless(along.Min(apart.Dot(m.normal).Sub(apart.Len().Times(tuning.Alongside))))
		points, lowest = append(points, p), lowest.Min(p.separation)
	}
	// Two ends that are as good as one leave the nearest point to stand for them.
	distinct := points[0].offset.Sub(points[1].offset).Len().Sub(m.near.Times(tuning.Crowded))
	needed := lowest.Sub(m.gap).Sub(m.slack).Max(distinct.Neg())
	return []point{points[0].unless(distinct), points[1].unless(distinct), nearest.unless(needed), {separation: lanes.Const(tuning.Unreachable)}}
}

// leadingEdge returns the side of a polygon that lies furthest in a direction, of those that have a length.
func leadingEdge(corners []vec, direction vec) (edge [2]vec) {
	edge = [2]vec{corners[0], corners[1]}
	furthest := edge[0].Add(edge[1]).Dot(direction)
	for i := 1; i < len(corners); i++ {
		from, to := corners[i], corners[(i+1)%len(corners)]
		along := to.Sub(from).Abs().Sum().Positive().Pick(from.Add(to).Dot(direction), never)
		further := furthest.Less(along)
		edge, furthest = [2]vec{further.PickV(from, edge[0]), further.PickV(to, edge[1])}, along.Max(furthest)
	}
	return edge
}
