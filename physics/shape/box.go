package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// Box returns a box with the given half extents.
func Box(x, y, z float64) Shape { return Shape{Kind: BoxKind, Core: mgl64.Vec3{x, y, z}} }

type box struct{}

func (box) name() string { return "box" }

func (box) size(s Shape) (boundingRadius, thickness float64) {
	return vec.Of(s.Core).Len(), min(s.Core[0], s.Core[1], s.Core[2])
}

func (box) volume(s Shape) float64 { return float64(8 * s.Core[0] * s.Core[1] * s.Core[2]) }

func (box) inertia(s Shape, mass float64) mgl64.Mat3 {
	e := vec.Of(s.Core).Times(vec.Of(s.Core))
	return mgl64.Diag3(vec.V{X: e.Y + e.Z, Y: e.X + e.Z, Z: e.X + e.Y}.Scale(mass / 3).Mgl())
}

func (box) support(s Shape, d vec.V) vec.V {
	return vec.V{X: math.Copysign(s.Core[0], d.X), Y: math.Copysign(s.Core[1], d.Y), Z: math.Copysign(s.Core[2], d.Z)}
}

func (box) face(s Shape, direction, _ vec.V, buffer *FaceBuffer) Face {
	d, axis := direction.Mgl(), mainAxis(direction)
	var normal, u, v mgl64.Vec3
	normal[axis] = math.Copysign(1, d[axis])
	u[(axis+1)%3], v[(axis+2)%3] = s.Core[(axis+1)%3], math.Copysign(s.Core[(axis+2)%3], d[axis])
	middle := vec.Of(normal).Scale(s.Core[axis])
	right, left := middle.Add(vec.Of(u)), middle.Sub(vec.Of(u))
	buffer[0], buffer[1], buffer[2], buffer[3] = right.Add(vec.Of(v)), left.Add(vec.Of(v)), left.Sub(vec.Of(v)), right.Sub(vec.Of(v))
	return Face{Corners: buffer[:4], Normal: vec.Of(normal)}
}

func (box) ray(s Shape, from, along vec.V) (distance float64, normal vec.V) {
	half, origin, direction := s.Core, from.Mgl(), along.Mgl()
	enter, leave, face := -miss, miss, 0
	for i := range 3 {
		if direction[i] == 0 {
			if math.Abs(origin[i]) > half[i] {
				return miss, normal
			}
			continue
		}
		far := math.Copysign(half[i], direction[i])
		if t := (-far - origin[i]) / direction[i]; t > enter {
			enter, face = t, i
		}
		leave = min(leave, (far-origin[i])/direction[i])
	}
	if !(enter <= leave) {
		return miss, normal
	}
	var unit [3]float64
	unit[face] = -math.Copysign(1, direction[face])
	return enter, vec.Of(unit)
}

func (b box) triangles(s Shape, yield func(Triangle) bool) {
	var buffer FaceBuffer
	for _, out := range [...]vec.V{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
		if !fan(b.face(s, out, out, &buffer), yield) {
			return
		}
	}
}
