package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// Cylinder returns a round cylinder along Y. Its radius is Core[0], and its half height Core[1].
func Cylinder(radius, halfHeight float64) Shape {
	return Shape{Kind: CylinderKind, Core: mgl64.Vec3{radius, halfHeight, radius}}
}

type cylinder struct{}

func (cylinder) name() string { return "cylinder" }

func (cylinder) size(s Shape) (boundingRadius, thickness float64) {
	return vec.V{X: s.Core[0], Y: s.Core[1]}.Len(), min(s.Core[0], s.Core[1])
}

func (cylinder) volume(s Shape) float64 {
	return float64(2 * math.Pi * s.Core[0] * s.Core[0] * s.Core[1])
}

func (cylinder) inertia(s Shape, mass float64) mgl64.Mat3 {
	squares := vec.Of(s.Core).Times(vec.Of(s.Core))
	sideways := squares.Dot(vec.V{X: 1.0 / 4, Y: 1.0 / 3})
	return mgl64.Diag3(vec.V{X: sideways, Y: squares.X / 2, Z: sideways}.Scale(mass).Mgl())
}

func (cylinder) support(s Shape, direction vec.V) vec.V {
	rim := direction.Times(across).Unit().Scale(s.Core[0])
	rim.Y = math.Copysign(s.Core[1], direction.Y)
	return rim
}

// face returns a line along the side, or an octagon in a cap with a corner at the rim's furthest point.
func (cylinder) face(s Shape, direction, toward vec.V, buffer *FaceBuffer) Face {
	// Under this sine a cap lies flat, and its corners keep still so that it can come to rest.
	const level = 2e-3
	radius, half := s.Core[0], s.Core[1]
	out := direction.Times(across)
	sin := out.Len()
	switch aside := toward.Times(across); {
	case sin > level:
		out = out.Scale(radius / sin)
	case aside.Len() > radius/2:
		out = aside.Unit().Scale(radius)
	default:
		out = vec.V{X: radius}
	}
	if sin > math.Abs(direction.Y) {
		buffer[0], buffer[1] = out.Sub(vec.V{Y: half}), out.Add(vec.V{Y: half})
		return Face{Corners: buffer[:2], Curve: radius}
	}
	normal := vec.V{Y: math.Copysign(1, direction.Y)}
	for i := range buffer {
		buffer[i] = out.Add(normal.Scale(half))
		out = out.Add(normal.Cross(out)).Scale(math.Sqrt2 / 2)
	}
	return Face{Corners: buffer[:], Normal: normal}
}

func (cylinder) ray(s Shape, origin, direction vec.V) (distance float64, normal vec.V) {
	radius, half := s.Core[0], s.Core[1]
	distance = rayBall(radius, origin.Times(across), direction.Times(across))
	if point := origin.Add(direction.Scale(distance)); math.Abs(point.Y) <= half {
		return distance, point.Times(across).Unit()
	}
	normal.Y = -math.Copysign(1, direction.Y)
	distance = (vec.Mul(half, normal.Y) - origin.Y) / direction.Y
	if origin.Add(direction.Scale(distance)).Times(across).Len() <= radius {
		return distance, normal
	}
	return miss, normal
}

func (cylinder) triangles(s Shape, yield func(Triangle) bool) {
	r, h := s.Core[0], s.Core[1]
	down, out, up := vec.V{Y: -1}, vec.V{X: 1}, vec.V{Y: 1}
	lathe([]profilePoint{
		{vec.V{Y: -h}, down}, {vec.V{X: r, Y: -h}, down},
		{vec.V{X: r, Y: -h}, out}, {vec.V{X: r, Y: h}, out},
		{vec.V{X: r, Y: h}, up}, {vec.V{Y: h}, up},
	}, yield)
}
