package physics

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// BodyID names a body. Callers choose ids, and keep them small: they index slices.
type BodyID int32

// State is all about a body that a step changes.
type State struct {
	Pose                // of the body's origin
	Velocity mgl64.Vec3 // of its centre of mass
	Spin     mgl64.Vec3 // angular velocity in world space
	Asleep   bool       // only ever true of a dynamic body
}

// VelocityAt returns the velocity of the body's material at a point in world space, if its centre of mass is
// its origin, as that of every static and kinematic body is. [Inertia.VelocityAt] is for any body.
func (s *State) VelocityAt(point mgl64.Vec3) mgl64.Vec3 {
	return vec.Of(s.Spin).Cross(vec.Of(point).Sub(vec.Of(s.Position))).Add(vec.Of(s.Velocity)).Mgl()
}

// Finite reports whether no number in the state is infinite or NaN.
func (s *State) Finite() bool {
	sum := vec.Of(s.Position).Add(vec.Of(s.Velocity)).Add(vec.Of(s.Spin)).Add(vec.Of(s.Rotation.V))
	return sum.Finite() && !math.IsNaN(s.Rotation.W)
}

const (
	// MaxColliders is the most colliders on one body.
	MaxColliders = 10_000
	// Layers is the number of collision layers.
	Layers = 32
)

// Body defines a rigid body and the state that it starts in. What it points to is shared by its copies, and
// must not change once an engine has it.
type Body struct {
	Shape Shape // on the body's origin
	// Colliders, if there are any, are the body's shapes instead of Shape.
	Colliders []Collider
	State
	Mass        float64 // zero for a static or kinematic body
	Friction    float64 // two bodies meet at the geometric mean
	Restitution float64 // two bodies meet at the mean

	// CenterOfMass is in a dynamic body's own space. If nil, it is that of the colliders, all of one density.
	CenterOfMass *mgl64.Vec3
	// InertiaTensor is about the centre of mass, in the body's own axes. If nil, it is that of the colliders
	// about their own centre.
	InertiaTensor *mgl64.Mat3

	// LinearDamping and AngularDamping, in 1/s, make velocity and spin fall as e^(−damping·t).
	LinearDamping, AngularDamping float64
	// RollingFriction resists rolling with a torque of this share of the contact's load times the rolling radius.
	RollingFriction float64
	// Force, at the centre of mass, and Torque act all the time. They are in world space.
	Force, Torque mgl64.Vec3

	// Ignores has bit n set if the body passes through those on layer n.
	Ignores uint32
	// Layer is less than [Layers]. Two bodies collide unless either ignores the other's layer.
	Layer uint8

	// Kinematic makes a body of zero mass move at its velocity and spin, whatever is in the way.
	Kinematic bool
	// Upright stops contacts and joints from turning a dynamic body.
	Upright bool
	// Ghost makes a body collide with nothing.
	Ghost bool
}

// Dynamic reports whether gravity, contacts and joints move the body.
func (b *Body) Dynamic() bool { return b.Mass > 0 }

// CollidesWith reports whether two bodies' layers let them collide, and neither is a ghost.
func (b *Body) CollidesWith(o *Body) bool {
	return !b.Ghost && !o.Ghost && (b.Ignores>>o.Layer|o.Ignores>>b.Layer)&1 == 0
}

// AllColliders visits the body's colliders, whichever way they were given.
func (b *Body) AllColliders() iter.Seq[Collider] {
	return func(yield func(Collider) bool) {
		if len(b.Colliders) == 0 {
			yield(Collider{b.Shape, At(mgl64.Vec3{})})
		}
		for _, c := range b.Colliders {
			if !yield(c) {
				return
			}
		}
	}
}

// Volume returns the sum of the colliders' volumes.
func (b *Body) Volume() (volume float64) {
	for c := range b.AllColliders() {
		volume += c.Shape.Volume()
	}
	return volume
}

// BoundingRadius returns the radius of a ball about the body's origin that holds it.
func (b *Body) BoundingRadius() (radius float64) {
	if len(b.Colliders) == 0 {
		return b.Shape.BoundingRadius()
	}
	for c := range b.AllColliders() {
		radius = max(radius, vec.Of(c.Position).Len()+c.Shape.BoundingRadius())
	}
	return radius
}

// Reach returns how far the body, with the given rotation, extends from its origin along a unit direction.
func (b *Body) Reach(rotation mgl64.Quat, direction mgl64.Vec3) float64 {
	reach, local := math.Inf(-1), vec.OfQuat(rotation).Inverse().Rotate(vec.Of(direction))
	for c := range b.AllColliders() {
		reach = max(reach, local.Dot(vec.Of(c.Position))+c.Shape.Reach(c.Rotation, local.Mgl()))
	}
	return reach
}

// Ray is [Collider.Ray] for the nearest collider of the body at a pose, in world space.
func (b *Body) Ray(pose *Pose, origin, direction mgl64.Vec3) (distance float64, normal mgl64.Vec3, hit bool) {
	for c := range b.AllColliders() {
		c.Pose = pose.Mul(c.Pose)
		if d, n, ok := c.Ray(origin, direction); ok && (!hit || d < distance) {
			distance, normal, hit = d, n, true
		}
	}
	return distance, normal, hit
}

// Check returns what makes the body's colliders, layer or inertia unfit for an engine, if anything does.
func (b *Body) Check() error {
	_, err := b.CheckedInertia()
	return err
}

// CheckedInertia is [Body.Check] and [Body.Inertia] for the cost of one.
func (b *Body) CheckedInertia() (Inertia, error) {
	if err := b.checkColliders(); err != nil {
		return Inertia{}, err
	}
	inertia := b.Inertia()
	if m := vec.Of(inertia.Moments); b.Dynamic() && !(min(m.X, m.Y, m.Z) > 0 && m.Finite()) {
		return Inertia{}, fmt.Errorf("the principal moments of inertia are %.3g, and each must be more than 0", inertia.Moments)
	}
	return inertia, nil
}

func (b *Body) checkColliders() error {
	switch {
	case len(b.Colliders) > MaxColliders:
		return fmt.Errorf("the body has %d colliders, and the limit is %d", len(b.Colliders), MaxColliders)
	case b.Layer >= Layers:
		return fmt.Errorf("the layer is %d, and the last is %d", b.Layer, Layers-1)
	}
	for c := range b.AllColliders() {
		if q := vec.OfQuat(c.Rotation); !(math.Abs(q.Dot(q)-1) < 1e-3) {
			return errors.New("a collider's rotation must have unit length: physics.At gives a pose with none")
		}
		if b.Dynamic() && !c.Shape.Convex() {
			return errors.New("a mesh cannot be dynamic: make the body static or kinematic, or use hulls")
		}
	}
	return nil
}
