package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

const (
	// clearly is how many metres deeper a corner must be to outrank another. A resting box has to get the same
	// corners every time, or it is jolted.
	clearly = 0.002
	// level stands in for a side's slope where it has none.
	level = 1e-20
)

var never = lanes.Const(-math.MaxFloat32)

// largest returns the unit vector along which a vector is largest, and its component there. Lanes cannot index, so
// such vectors stand for axes.
func largest(v vec) (axis vec, value num) {
	axes := lanes.Axes()
	axis, value = v.X.Less(v.Y).PickV(axes[1], axes[0]), v.Y.Max(v.X)
	return value.Less(v.Z).PickV(axes[2], axis), v.Z.Max(value)
}

// nextAxis returns Y for X, Z for Y and X for Z.
func nextAxis(axis vec) vec { return vec{X: axis.Z, Y: axis.X, Z: axis.Y} }

// sideOf returns the way from a corner of a polygon to the next.
func sideOf(polygon []vec, i int) vec { return polygon[(i+1)%len(polygon)].Sub(polygon[i]) }

// lapOf returns how far a point may be outside a side and count as inside, times about the side's length.
func lapOf(side vec, slack num) num { return side.X.Abs().Add(side.Y.Abs()).Mul(slack.Times(1.0 / 16)) }

// face is the side that a box, in its own axes, turns against a normal. A spot on it has its place in X and Y, and in
// Z how far back along the normal the other solid is.
type face struct {
	axes   lanes.Matrix // the third leads into the box
	half   vec          // of the box, along those
	normal vec          // in those
	spots
}

func newFace(core, normal vec) *face {
	axis, _ := largest(normal.Abs())
	axes := lanes.Matrix{nextAxis(axis), nextAxis(nextAxis(axis)), axis}
	half := axes.Project(core)
	axes[2] = axis.Scale(normal.Dot(axis).Sign())
	return &face{axes: axes, half: half, normal: axes.Project(normal)}
}

// cast returns the spot that a point reaches along the normal.
func (f *face) cast(point vec) vec {
	p := f.axes.Project(point)
	way := f.half.Z.Add(p.Z).Neg().Mul(one.Div(f.normal.Z))
	return vec{X: p.X.Add(f.normal.X.Mul(way)), Y: p.Y.Add(f.normal.Y.Mul(way)), Z: way}
}

func (f *face) pointAt(at vec, unlessNegative num) point {
	return point{f.axes.Mul(vec{X: at.X, Y: at.Y, Z: f.half.Z.Neg()}), at.Z}.unless(unlessNegative)
}

// overlap finds the corners of the overlap between a convex polygon and the face, less an inset, that are within a
// margin. They are the ends of each side's stretch across the face, and the face's own corners inside the polygon.
func (f *face) overlap(polygon []vec, inset, margin, slack num) {
	half, corners := vec{X: f.half.X.Sub(inset), Y: f.half.Y.Sub(inset)}, make([]vec, len(polygon))
	for i, corner := range polygon {
		corners[i] = f.cast(corner)
	}
	side := func(i int) vec { return sideOf(corners, i) }
	for i, start := range corners {
		way, enter, leave := side(i), zero, one
		for _, axis := range []vec{{X: one}, {Y: one}} {
			rate := way.Dot(axis)
			per := one.Div(rate.Abs().Less(lanes.Const(level)).Pick(lanes.Const(level), rate))
			low, high := half.Dot(axis).Neg().Sub(start.Dot(axis)).Mul(per), half.Dot(axis).Sub(start.Dot(axis)).Mul(per)
			enter, leave = enter.Max(low.Min(high)), leave.Min(low.Max(high))
		}
		for _, share := range []num{enter.Min(one), leave.Max(zero)} {
			at := start.Add(way.Scale(share))
			f.note(at, leave.Sub(enter).Min(margin.Sub(at.Z)))
		}
	}
	area := side(0).Cross(side(1))
	slope, winding := area.Scale(area.Z.Abs().Inverse().Mul(area.Z.Sign())), area.Z.Sign()
	for _, at := range []vec{half, {X: half.X.Neg(), Y: half.Y}, half.Neg(), {X: half.X, Y: half.Y.Neg()}} {
		at.Z = corners[0].Z.Sub(slope.X.Mul(at.X.Sub(corners[0].X))).Sub(slope.Y.Mul(at.Y.Sub(corners[0].Y)))
		inside := margin.Sub(at.Z).Min(area.Z.Abs().Sub(slack.Mul(slack)))
		for i, start := range corners {
			// A corner that a side only touches would otherwise be lost to rounding, both here and above.
			lap := lapOf(side(i), slack)
			inside = inside.Min(side(i).Cross(at.Sub(start)).Z.Mul(winding).Add(lap))
		}
		f.note(at, inside)
	}
}

// deepest returns a deepest spot, and a number that is negative if there is none.
func (f *face) deepest() (at vec, some num) {
	bias := vec{X: lanes.Const(0.43 * clearly).Div(f.half.X), Y: lanes.Const(0.24 * clearly).Div(f.half.Y), Z: lanes.Const(-1)}
	return f.furthest(bias)
}

// edges is the best pair of edges of two solids, of which the second is a box in its own axes.
type edges struct {
	win        lanes.Condition // over every face
	start, way vec             // the first solid's, from a point on it
	axis       vec             // the box's
}

// crossing returns the point of a box that is furthest against a normal: where the edges cross if they win, and otherwise
// a corner. It also returns how far along each edge's line they cross.
func (e *edges) crossing(core, normal vec) (onBox vec, alongFirst, alongBox num) {
	corner := normal.Map(num.Sign).Times(core).Neg()
	middle := corner.Sub(corner.Times(e.axis))
	across, apart := e.way.Cross(e.axis), middle.Sub(e.start)
	per := across.Dot(across).Inverse()
	alongFirst, alongBox = apart.Cross(e.axis).Dot(across).Mul(per), apart.Cross(e.way).Dot(across).Mul(per)
	half := core.Dot(e.axis)
	return e.win.PickV(middle.Add(e.axis.Scale(alongBox.Clamp(half.Neg(), half))), corner), alongFirst, alongBox
}

// complete makes the points of a manifold, given a first spot. Edges that cross almost flat would rock on one point,
// so they borrow more from a face that is at the given cosine to the normal.
func (f *face) complete(m *found, first vec, some, slack num, crossed lanes.Condition, cos num) {
	m.points = []point{f.pointAt(first, some)}
	fade := crossed.Pick(fading(cos), zero)
	for _, s := range f.span(first, slack) {
		p := f.pointAt(s.at, s.worth)
		p.separation = crossed.Pick(p.separation.Max(m.gap), p.separation)
		m.points = append(m.points, m.faded(p, fade).unless(one.Sub(fade).Min(lanes.Const(tuning.Unreachable/2).Sub(p.separation))))
	}
}

// spotOf returns the spot of a point of the face.
func (f *face) spotOf(onBox vec, separation num) vec {
	at := f.axes.Project(onBox)
	return vec{X: at.X, Y: at.Y, Z: separation}
}
