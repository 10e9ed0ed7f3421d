package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// setTriangle makes the solid one triangle of a mesh, given in the mesh's own space. In place of axes it has its
// corners, measured from their middle. It sets no limit on what counts as thin.
func (s *solid) setTriangle(mesh *solid, a, b, c vec.V) {
	middle := a.Add(b).Add(c).Scale(1.0 / 3)
	s.centre = mesh.centre.Add(mesh.world(middle))
	s.axes[0], s.axes[1], s.axes[2] = mesh.world(a.Sub(middle)), mesh.world(b.Sub(middle)), mesh.world(c.Sub(middle))
	s.radius, s.near, s.thickness, s.shape, s.kind = 0, nearby, math.MaxFloat32, mesh.shape, shape.MeshKind
}

// area returns a triangle's normal, twice as long as its area.
func (s *solid) area() vec.V { return s.axes[1].Sub(s.axes[0]).Cross(s.axes[2].Sub(s.axes[0])) }

// facing returns a triangle's normal on the side that a direction leads to.
func (s *solid) facing(direction vec.V) vec.V {
	area := s.area()
	if area.Dot(direction) < 0 {
		return area.Scale(-1 / area.Len())
	}
	return area.Scale(1 / area.Len())
}

// triangleAndCapsule meets a triangle and a capsule or sphere.
func (m *manifold) triangleAndCapsule(a, b *solid, delta vec.V, margin float64) {
	area, axis, half := a.area(), b.axes[1], b.core[1]
	m.normal = area.Scale(1 / area.Len())
	height, slope := delta.Dot(m.normal), axis.Dot(m.normal)
	if height < 0 {
		m.normal, height, slope = m.normal.Scale(-1), -height, -slope
	}
	if m.gap = height - vec.Mul(math.Abs(slope), half) - b.radius; m.gap > margin {
		return
	}
	// The segment is over the triangle from low to high. Only the sides that it crosses can be nearest to it.
	low, high, crossed := -half, half, [3]bool{}
	for i := range 3 {
		out := a.axes[next[i]].Sub(a.axes[i]).Cross(area)
		over, rate := delta.Sub(a.axes[i]).Dot(out), axis.Dot(out)
		reach := vec.Mul(math.Abs(rate), half)
		switch crossed[i] = over+reach > 0; {
		case !crossed[i]:
		case over > reach:
			// All of the segment is beyond this side. Most such triangles are too far to need their edges measured.
			above, beside := most(m.gap+b.radius, 0), over-reach
			if squared, far := vec.Mul(above, above)+beside*beside/out.Dot(out), margin+b.radius; squared > far*far {
				m.gap = math.Sqrt(squared) - b.radius
				return
			}
			low = math.MaxFloat64
		case rate > 0:
			high = least(high, -over/rate)
		default:
			low = most(low, -over/rate)
		}
	}
	heightAt := func(t float64) float64 { return height + vec.Mul(slope, t) }
	ends, face := [2]float64{low, high}, m.normal
	if slope < 0 {
		ends = [2]float64{high, low}
	}
	// The face is nearest if the segment's lower end is over it. It is the way out if the segment pierces it.
	if low <= high && heightAt(ends[1]) >= 0 && (ends[0] == -math.Copysign(half, slope+0) || heightAt(ends[0]) <= 0) {
		for i, end := range ends {
			if separation := heightAt(end) - b.radius; i == 0 || separation <= margin && high-low > distinct*b.radius {
				m.add(axis.Scale(end).Sub(face.Scale(b.radius)), separation)
			}
		}
		return
	}
	t, apart, squared := 0.0, vec.V{}, math.MaxFloat64
	for i := range 3 {
		if crossed[i] {
			if along, way := fromEdge(a.axes[i], a.axes[next[i]], delta, axis, half); way.Dot(way) < squared {
				t, apart, squared = along, way, way.Dot(way)
			}
		}
	}
	// A segment that reaches round an edge may end nearer to the back of the face.
	if depth := heightAt(ends[1]); low <= high && depth < 0 && depth*depth < squared {
		t, apart, squared = ends[1], face.Scale(depth), depth*depth
	}
	distance := math.Sqrt(squared)
	if distance > tiny {
		m.normal = apart.Scale(1 / distance)
	}
	if m.gap = distance - b.radius; !(m.gap <= margin) {
		return
	}
	skin := m.normal.Scale(-b.radius)
	m.add(axis.Scale(t).Add(skin), m.gap)
	for _, end := range ends {
		if height := heightAt(end); low <= high && math.Abs(end-t) > distinct*b.radius {
			m.addEnd(axis.Scale(end).Add(skin), math.Abs(height)-b.radius, vec.Mul(math.Copysign(1, height), face.Dot(m.normal)), margin, 0)
		}
	}
}

// fromEdge returns how far along its axis a segment is nearest to an edge, and the way from the edge to there.
func fromEdge(from, to, centre, axis vec.V, half float64) (t float64, way vec.V) {
	edge, start := to.Sub(from), centre.Sub(from)
	squared, cos, alongEdge, alongAxis := edge.Dot(edge), edge.Dot(axis), start.Dot(edge), start.Dot(axis)
	share := 0.0
	if across := squared - vec.Mul(cos, cos); across > tiny*squared {
		share = vec.Clamp((alongEdge-vec.Mul(cos, alongAxis))/across, 0, 1)
	}
	t = vec.Clamp(vec.Mul(share, cos)-alongAxis, -half, half)
	share = vec.Clamp((alongEdge+vec.Mul(t, cos))/squared, 0, 1)
	return t, start.Add(axis.Scale(t)).Sub(edge.Scale(share))
}
