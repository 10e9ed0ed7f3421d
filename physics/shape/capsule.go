package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// Capsule returns a capsule along Y whose caps are centred halfHeight from its middle.
func Capsule(radius, halfHeight float64) Shape {
	return Shape{Kind: CapsuleKind, Core: mgl64.Vec3{0, halfHeight, 0}, Radius: radius}
}

type capsule struct{}

// across keeps the part of a vector that is square to Y.
var across = vec.V{X: 1, Z: 1}

func (capsule) name() string { return "capsule" }

func (capsule) size(s Shape) (boundingRadius, thickness float64) {
	return s.Core[1] + s.Radius, s.Radius
}

func (c capsule) volume(s Shape) float64 {
	tube, caps := c.volumes(s)
	return tube + caps
}

func (capsule) volumes(s Shape) (tube, caps float64) {
	disc := vec.Mul(math.Pi*s.Radius, s.Radius)
	return float64(disc * 2 * s.Core[1]), float64(disc * s.Radius * (4.0 / 3))
}

func (c capsule) inertia(s Shape, mass float64) mgl64.Mat3 {
	tube, caps := c.volumes(s)
	r, h := s.Radius, s.Core[1]
	squares := vec.V{X: r * r, Y: h * h, Z: h * r}
	sideways := vec.Mul(tube, squares.Dot(vec.V{X: 1.0 / 4, Y: 1.0 / 3})) + vec.Mul(caps, squares.Dot(vec.V{X: 0.4, Y: 1, Z: 0.75}))
	along := squares.X * (vec.Mul(tube, 0.5) + vec.Mul(caps, 0.4))
	return mgl64.Diag3(vec.V{X: sideways, Y: along, Z: sideways}.Scale(mass / (tube + caps)).Mgl())
}

func (capsule) support(s Shape, direction vec.V) vec.V {
	return vec.V{Y: math.Copysign(s.Core[1], direction.Y)}
}

func (capsule) face(s Shape, _, _ vec.V, buffer *FaceBuffer) Face {
	buffer[0], buffer[1] = vec.V{Y: -s.Core[1]}, vec.V{Y: s.Core[1]}
	if s.Core[1] == 0 {
		return Face{Corners: buffer[:1]}
	}
	return Face{Corners: buffer[:2]}
}

// ray takes the capsule as a tube and two balls.
func (capsule) ray(s Shape, origin, direction vec.V) (distance float64, normal vec.V) {
	half := s.Core[1]
	distance = rayBall(s.Radius, origin.Times(across), direction.Times(across))
	if !(math.Abs(origin.Y+vec.Mul(distance, direction.Y)) <= half) {
		end := vec.V{Y: half}
		distance = min(rayBall(s.Radius, origin.Sub(end), direction), rayBall(s.Radius, origin.Add(end), direction))
	}
	point := origin.Add(direction.Scale(distance))
	point.Y -= min(max(point.Y, -half), half)
	return distance, point.Unit()
}

func (capsule) triangles(s Shape, yield func(Triangle) bool) {
	const rings = latheSides / 4 // in each cap
	var profile []profilePoint
	for upper, height := range [...]float64{-s.Core[1], s.Core[1]} {
		for ring := range rings + 1 {
			sin, cos := vec.SinCos(math.Pi / 2 * float64(upper*rings+ring) / rings)
			normal := vec.V{X: sin, Y: -cos}
			profile = append(profile, profilePoint{normal.Scale(s.Radius).Add(vec.V{Y: height}), normal})
		}
	}
	lathe(profile, yield)
}
