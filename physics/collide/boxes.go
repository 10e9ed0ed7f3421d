package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// favour is the share of the thinner box's thickness by which an axis must beat an earlier one, so
	// that rounding does not flip between them. An overlap this narrow is no contact either, which lets
	// a box slide over the seam between two others.
	favour = 0.004
	// maxFavour caps that length, in metres.
	maxFavour = 0.001
	// parallel is the squared sine under which two edges span no plane.
	parallel = 1e-4
)

var next = [...]int{1, 2, 0, 1}

func slackOf(a, b *solid) float64 {
	return least(vec.Mul(favour, least(a.thickness, b.thickness)), maxFavour)
}

// boxes meets two boxes along the axis that separates them most: a face's normal, or the common normal of two edges.
func (m *manifold) boxes(a, b *solid, delta vec.V, margin float64) {
	var cos, size [3][3]float64 // between a's axes and b's, and its magnitude
	for i := range 3 {
		row := b.local(a.axes[i])
		cos[i][0], cos[i][1], cos[i][2] = row.X, row.Y, row.Z
		size[i][0], size[i][1], size[i][2] = math.Abs(row.X), math.Abs(row.Y), math.Abs(row.Z)
	}
	inA, inB, coreA, coreB := a.local(delta), b.local(delta), vec.Of(a.core), vec.Of(b.core)
	rows := [3]vec.V{vec.Of(size[0]), vec.Of(size[1]), vec.Of(size[2])}
	reachB := vec.V{X: rows[0].Dot(coreB), Y: rows[1].Dot(coreB), Z: rows[2].Dot(coreB)}
	reachA := rows[0].Scale(coreA.X).Add(rows[1].Scale(coreA.Y)).Add(rows[2].Scale(coreA.Z))
	faceA, gapA := largest(abs(inA).Sub(coreA).Sub(reachB))
	faceB, gapB := largest(abs(inB).Sub(coreB).Sub(reachA))
	slack := slackOf(a, b)

	onB := gapB > gapA+slack
	if m.gap, m.normal = gapA, a.axes[faceA]; onB {
		m.gap, m.normal = gapB, b.axes[faceB]
	}
	edgeA, edgeB, best := -1, -1, m.gap+slack
	at := inA.Mgl()
	for i := 0; i < 3 && best <= margin+slack; i++ {
		i1, i2 := next[i], next[i+1]
		for j := range 3 {
			j1, j2 := next[j], next[j+1]
			gap := math.Abs(vec.Mul(at[i2], cos[i1][j])-vec.Mul(at[i1], cos[i2][j])) -
				vec.Mul(a.core[i1], size[i2][j]) - vec.Mul(a.core[i2], size[i1][j]) -
				vec.Mul(b.core[j1], size[i][j2]) - vec.Mul(b.core[j2], size[i][j1])
			// The gap is still scaled by the sine; signed squares compare it without a root.
			sinSquared := vec.Mul(cos[i1][j], cos[i1][j]) + vec.Mul(cos[i2][j], cos[i2][j])
			if gap*math.Abs(gap) > best*math.Abs(best)*sinSquared && sinSquared > parallel {
				edgeA, edgeB, best = i, j, gap/math.Sqrt(sinSquared)
			}
		}
	}
	if edgeA >= 0 {
		m.gap, m.normal = best, a.axes[edgeA].Cross(b.axes[edgeB]).Unit()
	}
	if m.normal.Dot(delta) < 0 {
		m.normal = m.normal.Scale(-1)
	}
	if !(m.gap <= margin) {
		return
	}
	if edgeA < 0 {
		if m.eitherFace(a, b, [2]int{faceA, faceB}, onB, delta, margin, slack); m.count == 0 && m.gap > min(a.near, b.near) {
			m.add(b.corner(m.normal.Scale(-1), -1), m.gap)
		}
		return
	}
	// Edges that cross almost flat would rock on one point, so they borrow more from the nearest face.
	normal, crossing := m.normal, m.crossing(a, b, edgeA, edgeB, delta)
	faceA, cosA := largest(abs(a.local(normal)))
	faceB, cosB := largest(abs(b.local(normal)))
	if cos := max(cosA, cosB); cos > alongside {
		m.eitherFace(a, b, [2]int{faceA, faceB}, cosB > cosA, delta, margin, slack)
		m.fade(fading(cos))
	}
	m.normal = normal
	m.replaceNearest(manifoldPoint{crossing, m.gap})
}

// eitherFace is face for whichever of two boxes is chosen.
func (m *manifold) eitherFace(a, b *solid, faces [2]int, onB bool, delta vec.V, margin, slack float64) {
	if onB {
		back := delta.Scale(-1)
		m.face(b, a, faces[1], back, margin, slack)
		m.flip(back)
	} else {
		m.face(a, b, faces[0], delta, margin, slack)
	}
}

func (m *manifold) fade(share float64) {
	for i := range m.count {
		m.points[i].separation = m.faded(max(m.points[i].separation, m.gap), share)
	}
}

func (m *manifold) replaceNearest(p manifoldPoint) {
	nearest, _ := m.nearest(p.offset)
	m.points[nearest], m.count = p, max(m.count, 1)
}

func largest(v vec.V) (axis int, value float64) {
	if value = v.X; v.Y > value {
		axis, value = 1, v.Y
	}
	if v.Z > value {
		return 2, v.Z
	}
	return axis, value
}

// corner returns the box's furthest corner in a direction, or the middle of its furthest edge along the given axis.
func (s *solid) corner(direction vec.V, edge int) (offset vec.V) {
	for i := range 3 {
		if i != edge {
			offset = offset.Add(s.axes[i].Scale(math.Copysign(s.core[i], s.axes[i].Dot(direction))))
		}
	}
	return offset
}

// crossing returns the point of b at which two edges cross.
func (m *manifold) crossing(a, b *solid, edgeA, edgeB int, delta vec.V) vec.V {
	onB := b.corner(m.normal.Scale(-1), edgeB)
	apart := delta.Add(onB).Sub(a.corner(m.normal, edgeA))
	u, v := a.axes[edgeA], b.axes[edgeB]
	cos := u.Dot(v)
	t := (vec.Mul(cos, apart.Dot(u)) - apart.Dot(v)) / (1 - vec.Mul(cos, cos))
	return onB.Add(v.Scale(vec.Clamp(t, -b.core[edgeB], b.core[edgeB])))
}

// polygon is part of one box's face over another's: X and Y lie in that face, and Z is the height above it.
type polygon struct {
	count   int
	corners [8]vec.V
}

// face adds the corners of b's most opposed face, cut to the outline of one of a's faces.
func (m *manifold) face(a, b *solid, face int, delta vec.V, margin, slack float64) {
	m.normal = a.axes[face].Scale(math.Copysign(1, a.axes[face].Dot(delta)))
	frame := solid{axes: [3]vec.V{a.axes[next[face]], a.axes[next[face+1]], m.normal}}
	opposed, _ := largest(abs(b.local(m.normal)))
	centre := frame.local(delta).Sub(vec.V{Z: a.core[face]})
	out := frame.local(b.axes[opposed])
	middle := centre.Sub(out.Scale(math.Copysign(b.core[opposed], out.Z)))
	u := frame.local(b.axes[next[opposed]]).Scale(b.core[next[opposed]])
	v := frame.local(b.axes[next[opposed+1]]).Scale(b.core[next[opposed+1]])

	var one, other polygon
	p, spare := &one, &other
	p.count = 4
	p.corners[0], p.corners[1] = middle.Add(u).Add(v), middle.Sub(u).Add(v)
	p.corners[2], p.corners[3] = middle.Sub(u).Sub(v), middle.Add(u).Sub(v)
	halfX, halfY, span := a.core[next[face]]-slack, a.core[next[face+1]]-slack, abs(u).Add(abs(v))
	for _, side := range [...]float64{1, -1} {
		if vec.Mul(side, middle.X)+span.X > halfX {
			p, spare = p.cut(spare, side, 0, halfX), p
		}
		if vec.Mul(side, middle.Y)+span.Y > halfY {
			p, spare = p.cut(spare, 0, side, halfY), p
		}
	}
	near := p.corners[:0]
	for _, corner := range p.corners[:p.count] {
		if corner.Z <= margin {
			near = append(near, corner)
		}
	}
	for _, corner := range widest(near) {
		m.add(frame.world(corner.Sub(centre)), corner.Z)
	}
}

// cut writes the part of p where x·X + y·Y ≤ limit into another polygon, and returns that.
func (p *polygon) cut(into *polygon, x, y, limit float64) *polygon {
	kept := into.corners[:0]
	if p.count > 0 {
		from := p.corners[p.count-1]
		fromOver := vec.Mul(x, from.X) + vec.Mul(y, from.Y) - limit
		for _, to := range p.corners[:p.count] {
			over := vec.Mul(x, to.X) + vec.Mul(y, to.Y) - limit
			if (fromOver <= 0) != (over <= 0) && len(kept) < cap(kept) {
				kept = append(kept, from.Lerp(to, fromOver/(fromOver-over)))
			}
			if over <= 0 && len(kept) < cap(kept) {
				kept = append(kept, to)
			}
			from, fromOver = to, over
		}
	}
	into.count = len(kept)
	return into
}

// widest drops corners until MaxPoints are left, each time the one that cuts off the least area. A
// resting box must get the same corners every time, or it is jolted. So near ties go to the earlier
// corner, and depth counts only when a corner is clearly deeper than all the others.
func widest(corners []vec.V) []vec.V {
	const (
		nearTie = 0.9   // a ratio of areas
		clearly = 0.002 // metres
	)
	for len(corners) > MaxPoints {
		deepest, second := math.Inf(1), math.Inf(1)
		for _, corner := range corners {
			deepest, second = min(deepest, corner.Z), min(second, max(deepest, corner.Z))
		}
		drop, least := 0, math.Inf(1)
		before, at := len(corners)-2, len(corners)-1
		for after := range corners {
			area := math.Abs(corners[before].Sub(corners[at]).Cross(corners[after].Sub(corners[at])).Z)
			if area < nearTie*least && corners[at].Z > second-clearly {
				drop, least = at, area
			}
			before, at = at, after
		}
		corners = append(corners[:drop], corners[drop+1:]...)
	}
	return corners
}
