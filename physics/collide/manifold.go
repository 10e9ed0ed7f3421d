package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// tiny is a length in metres, or a sine, too small to give a direction.
const tiny = 1e-9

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

// thin fades the shallower of two points as they come within a distance of each other: the thinner solid's thickness. A point that splits
// in two then does not suddenly push twice as hard.
func (m *manifold) thin(within float64) {
	if m.count < 2 || m.gap >= 0 {
		return
	}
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
