package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// tiny is a length in metres, or a sine, too small to give a direction.
	tiny = 1e-9
	// alongside is the cosine (of 14°) above which two directions count as the same, so that one solid
	// lies along another and needs more than the nearest point.
	alongside = 0.97
)

// manifold is how a second solid meets a first.
type manifold struct {
	normal vec.V   // from the first to the second
	gap    float64 // the solids are at least this far apart
	count  int
	points [MaxPoints]manifoldPoint

	curves [2]float64 // the radii on which the solids' cores roll here
	// slip is how far the second solid will have moved across the first when the points touch.
	slip vec.V
	// ahead is the share of the step after which a turning kinematic body will be where the points have it.
	ahead float64
}

// manifoldPoint is a point on the second solid's surface, measured from its centre.
type manifoldPoint struct {
	offset     vec.V
	separation float64
}

func (m *manifold) add(offset vec.V, separation float64) {
	m.points[m.count] = manifoldPoint{offset, separation}
	m.count++
}

// radii returns those on which the solids roll here.
func (m *manifold) radii(a, b *solid) [2]float32 {
	return [2]float32{float32(a.radius + m.curves[0]), float32(b.radius + m.curves[1])}
}

// faded returns the separation of a further point, less a share of the overlap. The share reaches one
// where the point would be left out, because a point that appeared already deep would jolt the bodies.
func (m *manifold) faded(separation, share float64) float64 {
	return separation + vec.Mul(share, max(0, -m.gap))
}

// fading returns that share for a point that is so nearly alongside.
func fading(cos float64) float64 { return (1 - cos) / (1 - alongside) }

// nearest returns the point that is nearest to an offset, and the square of its distance.
func (m *manifold) nearest(offset vec.V) (index int, least float64) {
	least = math.MaxFloat64
	for i := range m.count {
		apart := m.points[i].offset.Sub(offset)
		if squared := apart.Dot(apart); squared < least {
			index, least = i, squared
		}
	}
	return index, least
}

// flip swaps the two solids; delta leads from the old first's centre to the old second's.
func (m *manifold) flip(delta vec.V) {
	for i := range m.count {
		p := &m.points[i]
		p.offset = p.offset.Add(delta).Sub(m.normal.Scale(p.separation))
	}
	m.normal = m.normal.Scale(-1)
}

// thin fades the shallower of two points as they come within the thinner solid's thickness of each other. A point that splits
// in two then does not suddenly push twice as hard.
func (m *manifold) thin(a, b *solid) {
	if m.count < 2 || m.gap >= 0 {
		return
	}
	within := least(a.thickness, b.thickness)
	for i := range m.count {
		for j := range i {
			shallow, deep := &m.points[i], &m.points[j]
			if shallow.separation < deep.separation {
				shallow, deep = deep, shallow
			}
			if apart := shallow.offset.Sub(deep.offset); shallow.separation < 0 && apart.Dot(apart) < within*within {
				shallow.separation = vec.Mul(shallow.separation, apart.Len()/within)
			}
		}
	}
}
