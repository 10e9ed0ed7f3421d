package feather

import (
	"math"

	"github.com/akmonengine/feather/actor"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// newShape returns a shape for one body alone, since a feather shape holds its body's bounding box.
func newShape(def *physics.Body, moments vec.V) actor.ShapeInterface {
	if shape := def.Shape; len(def.Colliders) == 0 && def.InertiaTensor == nil {
		switch shape.Kind {
		case physics.SphereKind:
			return &actor.Sphere{Radius: shape.Radius}
		case physics.CapsuleKind:
			return &capsule{shape: shape}
		case physics.BoxKind:
			return &actor.Box{HalfExtents: shape.Core}
		}
	}
	return massOnly{moments: moments}
}

// massOnly is any other body. feather only asks for its mass and inertia, since package collide finds its contacts.
type massOnly struct {
	actor.ShapeInterface
	moments vec.V
}

func (massOnly) ComputeMass(density float64) float64 { return density }

func (m massOnly) ComputeInertia(float64) mgl64.Mat3 { return mgl64.Diag3(m.moments.Mgl()) }

// unbounded is a shape that keeps no bounding box. Integrate refreshes the box in every substep,
// which for a Box costs more than the integration, and package collide keeps bounds of its own.
type unbounded struct{ actor.ShapeInterface }

func (unbounded) ComputeAABB(actor.Transform) {}

// capsule is the shape that feather lacks: one of its spheres, swept along Y.
type capsule struct {
	shape  physics.Shape
	bounds actor.AABB
}

func (c *capsule) ComputeMass(density float64) float64 { return density * c.shape.Volume() }

func (c *capsule) ComputeInertia(mass float64) mgl64.Mat3 { return mgl64.Diag3(c.shape.Inertia(mass)) }

func (c *capsule) GetAABB() actor.AABB { return c.bounds }

func (c *capsule) ComputeAABB(at actor.Transform) {
	reach := at.Rotation.Rotate(c.shape.Core)
	for axis := range reach {
		reach[axis] = math.Abs(reach[axis]) + c.shape.Radius
	}
	c.bounds = actor.AABB{Min: at.Position.Sub(reach), Max: at.Position.Add(reach)}
}

func (c *capsule) Support(direction mgl64.Vec3) mgl64.Vec3 {
	end := c.shape.Core.Mul(math.Copysign(1, direction.Y()))
	return end.Add(direction.Normalize().Mul(c.shape.Radius))
}

func (c *capsule) GetContactFeature(direction mgl64.Vec3, points *[8]mgl64.Vec3, count *int) {
	out := direction.Normalize().Mul(c.shape.Radius)
	points[0], points[1], *count = out.Add(c.shape.Core), out.Sub(c.shape.Core), 2
}

func (c *capsule) CollideWithPlane(normal mgl64.Vec3, distance float64, at actor.Transform) (bool, actor.PlaneContact) {
	var points actor.PlaneContact
	ball, end := actor.Sphere{Radius: c.shape.Radius}, at.Rotation.Rotate(c.shape.Core)
	for _, centre := range []mgl64.Vec3{at.Position.Add(end), at.Position.Sub(end)} {
		_, touching := ball.CollideWithPlane(normal, distance, actor.Transform{Position: centre})
		points = append(points, touching...)
	}
	return len(points) > 0, points
}
