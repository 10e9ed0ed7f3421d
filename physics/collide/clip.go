package collide

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/vec"
)

// outdo is the factor by which a point must beat an earlier one, so that rounding does not swap them.
const outdo = 1.02

// overlap lists the points at which the two faces lie over each other, within a margin.
func (g *narrowphase) overlap(a, b *solid, margin, slack float64) {
	g.rawPoints = g.rawPoints[:0]
	faceA, faceB := &g.faces[0], &g.faces[1]
	cosA, cosB := faceA.Normal.Dot(g.normal), -faceB.Normal.Dot(g.normal)
	radii, skin := a.radius+b.radius, g.normal.Scale(-b.radius)
	switch {
	case cosA >= tuning.Alongside && cosA >= cosB:
		for _, p := range g.clip(faceB.Corners, faceA.Corners, g.normal, slack) {
			g.note(p.Add(skin), p.Sub(faceA.Corners[0]).Dot(faceA.Normal)/cosA-radii, margin)
		}
	case cosB >= tuning.Alongside:
		for _, p := range g.clip(faceA.Corners, faceB.Corners, g.normal.Scale(-1), slack) {
			height := p.Sub(faceB.Corners[0]).Dot(faceB.Normal) / cosB
			g.note(p.Add(g.normal.Scale(height)).Add(skin), height-radii, margin)
		}
	case len(faceA.Corners) > 1 && len(faceB.Corners) > 1 && (len(faceA.Corners) == 2 || len(faceB.Corners) == 2):
		g.edges(leadingEdge(faceA.Corners, g.normal), leadingEdge(faceB.Corners, g.normal.Scale(-1)), skin, radii, margin)
	}
}

func (g *narrowphase) note(offset vec.V, separation, margin float64) {
	if separation <= margin {
		g.rawPoints = append(g.rawPoints, manifoldPoint{offset, most(separation, g.gap)})
	}
}

// lowest returns the least separation of some points.
func lowest(rawPoints []manifoldPoint) float64 {
	separation := math.MaxFloat64
	for i := range rawPoints {
		separation = least(separation, rawPoints[i].separation)
	}
	return separation
}

// clip cuts a polygon, segment or point to an outline, as seen against the direction in which the outline faces.
// It is the method of Sutherland and Hodgman.
func (g *narrowphase) clip(corners, outline []vec.V, direction vec.V, slack float64) []vec.V {
	start := outline[len(outline)-1]
	for i, end := range outline {
		if len(corners) == 0 {
			break
		}
		out := end.Sub(start).Cross(direction)
		limit := out.Dot(start) + vec.Mul(slack/16, math.Abs(out.X)+math.Abs(out.Y)+math.Abs(out.Z))
		kept, from := g.clipped[i&1][:0], corners[len(corners)-1]
		fromOver := out.Dot(from) - limit
		for j, to := range corners {
			over := out.Dot(to) - limit
			if (fromOver <= 0) != (over <= 0) && (len(corners) > 2 || j == 1) {
				kept = append(kept, from.Lerp(to, fromOver/(fromOver-over)))
			}
			if over <= 0 {
				kept = append(kept, to)
			}
			from, fromOver = to, over
		}
		corners, g.clipped[i&1], start = kept, kept, end
	}
	return corners
}

// leadingEdge returns the side of a polygon that lies furthest in a direction.
func leadingEdge(corners []vec.V, direction vec.V) (edge [2]vec.V) {
	from, furthest := corners[len(corners)-1], -math.MaxFloat64
	for _, to := range corners {
		if along := from.Add(to).Dot(direction); along > furthest {
			edge, furthest = [2]vec.V{from, to}, along
		}
		from = to
	}
	return edge
}

// edges lists the ends of the stretch along which something round lies against an edge, or against its like.
func (g *narrowphase) edges(a, b [2]vec.V, skin vec.V, radii, margin float64) {
	span, other := a[1].Sub(a[0]), b[1].Sub(b[0])
	axis := span.Unit()
	rate := other.Dot(axis)
	if math.Abs(rate) < tuning.Askew*other.Len() {
		return
	}
	curves := g.curves[0] + g.curves[1]
	for _, end := range &a {
		p := b[0].Add(other.Scale(vec.Clamp(end.Sub(b[0]).Dot(axis)/rate, 0, 1)))
		nearest := a[0].Add(axis.Scale(vec.Clamp(p.Sub(a[0]).Dot(axis), 0, span.Len())))
		apart := p.Sub(nearest).Add(g.normal.Scale(curves))
		if distance := apart.Len(); apart.Dot(g.normal) >= tuning.Alongside*distance {
			g.note(p.Add(skin), distance-curves-radii, margin)
		}
	}
}

// choose keeps up to MaxPoints of some points: a deepest one, and those that span the most area with it. Points
// count for less the further they are from touching.
func (m *manifold) choose(rawPoints []manifoldPoint, near float64) {
	m.count = 0
	apart, crowded := vec.Mul(tuning.Level, near), vec.Mul(tuning.Crowded, near)
	if len(rawPoints) <= MaxPoints && !crowds(rawPoints, crowded) {
		m.count = copy(m.points[:], rawPoints)
		return
	}
	deepest := lowest(rawPoints)
	// pick adds the point with the best score, if any has more than the least that is worth a point.
	pick := func(worth float64, score func(s *manifoldPoint) float64) bool {
		best, highest := none, 0.0
		for i := range rawPoints {
			s := &rawPoints[i]
			if points := score(s); points > worth {
				if points /= vec.Mul(0.25, near) + s.separation - deepest; points > outdo*highest {
					best, highest = i, points
				}
			}
		}
		if best != none {
			m.add(rawPoints[best].offset, rawPoints[best].separation)
		}
		return best != none
	}
	pick(0, func(s *manifoldPoint) float64 {
		if s.separation > deepest+apart {
			return 0
		}
		return s.offset.Dot(s.offset) + tiny
	})
	p := &m.points
	if m.count == 0 || !pick(crowded, func(s *manifoldPoint) float64 { return s.offset.Sub(p[0].offset).Cross(m.normal).Len() }) {
		return
	}
	side := p[1].offset.Sub(p[0].offset).Cross(m.normal)
	sliver := vec.Mul(apart, side.Len())
	if !pick(sliver, func(s *manifoldPoint) float64 { return math.Abs(s.offset.Sub(p[0].offset).Dot(side)) }) {
		// They lie in a line, with the deepest perhaps in the middle.
		back := p[0].offset.Sub(p[1].offset).Unit()
		pick(crowded, func(s *manifoldPoint) float64 { return s.offset.Sub(p[0].offset).Dot(back) })
		return
	}
	up := m.normal.Scale(-math.Copysign(1, p[2].offset.Sub(p[0].offset).Dot(side)))
	var outward [3]vec.V
	for i := range outward {
		outward[i] = p[next[i]].offset.Sub(p[i].offset).Cross(up)
	}
	pick(sliver, func(s *manifoldPoint) float64 {
		beyond := func(i int) float64 { return s.offset.Sub(p[i].offset).Dot(outward[i]) }
		return most(beyond(0), most(beyond(1), beyond(2)))
	})
}

// crowds reports whether any two points are within a distance of each other.
func crowds(rawPoints []manifoldPoint, distance float64) bool {
	for i := range rawPoints {
		for j := range i {
			if apart := rawPoints[i].offset.Sub(rawPoints[j].offset); apart.Dot(apart) < distance*distance {
				return true
			}
		}
	}
	return false
}

// unspanned returns those of some points that lie clearly deeper than the plane through the chosen points.
func (m *manifold) unspanned(rawPoints []manifoldPoint, near float64) []manifoldPoint {
	// Each point is taken to where it would be if the first solid were flat.
	place := func(s *manifoldPoint) vec.V {
		return s.offset.Add(m.normal.Scale(s.separation - m.normal.Dot(s.offset)))
	}
	if m.count < 3 {
		return nil
	}
	first := place(&m.points[0])
	plane := place(&m.points[1]).Sub(first).Cross(place(&m.points[2]).Sub(first))
	rise := plane.Dot(m.normal)
	if math.Abs(rise) < tuning.Alongside/2*plane.Len() {
		return nil
	}
	return slices.DeleteFunc(rawPoints, func(s manifoldPoint) bool {
		_, squared := m.nearest(s.offset)
		return s.separation > near || squared < near*near/16 || !(place(&s).Sub(first).Dot(plane)/rise < -tuning.Level*near)
	})
}
