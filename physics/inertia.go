package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// roundoff is the share of a size, or of the moments' sum, that is put down to rounding. A symmetric body
// then has its origin and its own axes as its principal frame.
const roundoff = 1e-12

// Inertia is a body's resistance to being moved and turned. It has no mass or moments unless the body is dynamic.
type Inertia struct {
	Mass    float64
	Moments mgl64.Vec3 // about the axes of Frame
	// Frame is the principal frame in the body's own space: at the centre of mass, and turned so that the
	// inertia tensor is diagonal.
	Frame Pose
}

// Eccentric reports whether the principal frame differs from the body's own.
func (i *Inertia) Eccentric() bool {
	return vec.Of(i.Frame.Position) != vec.V{} || vec.Of(i.Frame.Rotation.V) != vec.V{}
}

// Center returns the centre of mass in world space of a body at a pose.
func (i *Inertia) Center(pose *Pose) mgl64.Vec3 { return pose.point(&i.Frame.Position).Mgl() }

// VelocityAt returns the velocity of a body's material at a point in world space.
func (i *Inertia) VelocityAt(s *State, point mgl64.Vec3) mgl64.Vec3 {
	centred := *s
	centred.Position = i.Center(&s.Pose)
	return centred.VelocityAt(point)
}

// Inertia returns the body's mass, principal moments and principal frame.
func (b *Body) Inertia() Inertia {
	inertia := Inertia{Mass: b.Mass}
	if inertia.Frame.Rotation.W = 1; !b.Dynamic() {
		return inertia
	}
	if len(b.Colliders) == 0 && b.Shape.Hull == nil && b.CenterOfMass == nil && b.InertiaTensor == nil {
		inertia.Moments = b.Shape.Inertia(b.Mass) // it is symmetric about its own axes
		return inertia
	}
	centre, tensor := b.Shape.Center(), b.Shape.InertiaTensor(b.Mass)
	if len(b.Colliders) > 0 {
		density := b.Mass / b.Volume()
		centre, tensor = MassProperties(b.Colliders, func(i int) float64 { return vec.Mul(density, b.Colliders[i].Shape.Volume()) })
	}
	if b.CenterOfMass != nil {
		centre = *b.CenterOfMass
	}
	if b.InertiaTensor != nil {
		tensor = *b.InertiaTensor
	}
	if vec.Of(centre).Len() > roundoff*b.BoundingRadius() {
		inertia.Frame.Position = centre
	}
	moments, axes := diagonalize(tensor)
	inertia.Moments, inertia.Frame.Rotation = moments, axes.Mgl()
	return inertia
}

// MassProperties returns the centre of mass of colliders with the given masses, and their inertia tensor about it.
func MassProperties(colliders []Collider, mass func(collider int) float64) (center mgl64.Vec3, tensor mgl64.Mat3) {
	var moment vec.V
	total := 0.0
	for i, c := range colliders {
		total, moment = total+mass(i), moment.Add(vec.Of(c.Point(c.Shape.Center())).Scale(mass(i)))
	}
	middle := moment.Scale(1 / total)
	var spread shape.Spread
	for i, c := range colliders {
		spread.Add(vec.Of(c.Point(c.Shape.Center())).Sub(middle), mass(i))
		tensor = tensor.Add(RotateTensor(c.Shape.InertiaTensor(mass(i)), c.Rotation))
	}
	return middle.Mgl(), tensor.Add(spread.Inertia())
}

// RotateTensor returns the inertia tensor of a body after a rotation: R·tensor·Rᵀ.
func RotateTensor(tensor mgl64.Mat3, rotation mgl64.Quat) mgl64.Mat3 {
	q := vec.OfQuat(rotation)
	for range 2 {
		x, y, z := tensor.Cols()
		tensor = mgl64.Mat3FromRows(q.Rotate(vec.Of(x)).Mgl(), q.Rotate(vec.Of(y)).Mgl(), q.Rotate(vec.Of(z)).Mgl())
	}
	return tensor
}

// diagonalize returns a symmetric tensor's principal moments, and the rotation that takes x, y and z to their
// axes. It is Jacobi's method: each turn about one axis clears the product of the other two.
func diagonalize(tensor mgl64.Mat3) (moments mgl64.Vec3, axes vec.Q) {
	const maxSweeps = 16 // five are enough, unless the tensor is not symmetric
	axes = vec.Identity()
	for sweep, turned := 0, true; turned && sweep < maxSweeps; sweep++ {
		turned = false
		for axis, about := range [...]vec.V{{X: 1}, {Y: 1}, {Z: 1}} {
			i, j := (axis+1)%3, (axis+2)%3
			product, difference := tensor.At(i, j), tensor.At(i, i)-tensor.At(j, j)
			if math.Abs(product) > roundoff*math.Abs(tensor.Trace()) {
				twice := vec.Atan2((product+product)*math.Copysign(1, difference), math.Abs(difference))
				turn := vec.Turn(about, twice/2)
				tensor, axes, turned = RotateTensor(tensor, turn.Inverse().Mgl()), axes.Mul(turn).Unit(), true
			}
		}
	}
	return tensor.Diag(), axes
}
