package shape

import (
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// Kind tells the shapes apart.
type Kind uint8

// The kinds of shape, and their number.
const (
	SphereKind Kind = iota
	CapsuleKind
	BoxKind
	CylinderKind
	HullKind
	MeshKind
	Kinds
)

var kinds = [Kinds]kind{
	SphereKind:   sphere{},
	CapsuleKind:  capsule{},
	BoxKind:      box{},
	CylinderKind: cylinder{},
	HullKind:     hull{},
	MeshKind:     mesh{},
}

// kind is what each kind of shape knows. The methods of [Shape] say what each must return.
type kind interface {
	name() string
	size(s Shape) (boundingRadius, thickness float64)
	volume(s Shape) float64
	inertia(s Shape, mass float64) mgl64.Mat3
	support(s Shape, direction vec.V) vec.V
	face(s Shape, direction, toward vec.V, buffer *FaceBuffer) Face
	// ray returns where a whole line enters the shape, which may be behind its origin, or infinity.
	ray(s Shape, origin, direction vec.V) (distance float64, normal vec.V)
	triangles(s Shape, yield func(Triangle) bool)
}

// String returns the kind's name in scene files.
func (k Kind) String() string { return kinds[k].name() }

// Shape is a uniform solid, or a mesh: a core, with a radius wrapped around it. The core of a sphere is a
// point and that of a capsule a segment. The other kinds are all core.
type Shape struct {
	Kind   Kind
	Core   mgl64.Vec3 // half extents of the least box about the origin that holds the core
	Radius float64    // zero but for a sphere or a capsule

	Hull *Polyhedron   // of a hull
	Mesh *TriangleMesh // of a mesh
}

// Convex reports whether the shape has an inside and no dents, as all but a mesh do.
func (s Shape) Convex() bool { return s.Mesh == nil }

// Bounds returns the corners of the least box along the shape's own axes that holds it.
func (s Shape) Bounds() (low, high mgl64.Vec3) {
	for axis := range 3 {
		var along mgl64.Vec3
		along[axis] = 1
		low[axis] = s.Support(vec.Of(along).Scale(-1)).Mgl()[axis] - s.Radius
		high[axis] = s.Support(vec.Of(along)).Mgl()[axis] + s.Radius
	}
	return low, high
}

// BoundingRadius returns how far the shape extends from its origin.
func (s Shape) BoundingRadius() float64 {
	radius, _ := kinds[s.Kind].size(s)
	return radius
}

// Thickness returns the radius of the largest ball about the shape's centre that it holds. A mesh holds none.
func (s Shape) Thickness() float64 {
	_, thickness := kinds[s.Kind].size(s)
	return thickness
}

// Reach returns how far the rotated shape extends from its origin along a unit direction.
func (s Shape) Reach(rotation mgl64.Quat, direction mgl64.Vec3) float64 {
	d := vec.OfQuat(rotation).Inverse().Rotate(vec.Of(direction))
	return d.Dot(s.Support(d)) + s.Radius
}

// Volume returns the shape's volume. A mesh has none.
func (s Shape) Volume() float64 { return kinds[s.Kind].volume(s) }

// Center returns the shape's centre of mass, which is its origin unless it is a hull.
func (s Shape) Center() mgl64.Vec3 {
	if s.Hull != nil {
		return s.Hull.centre.Mgl()
	}
	return mgl64.Vec3{}
}

// InertiaTensor returns the inertia tensor about the shape's centre, in its own axes.
func (s Shape) InertiaTensor(mass float64) mgl64.Mat3 { return kinds[s.Kind].inertia(s, mass) }

// Inertia returns the moments of inertia about the shape's own axes, through its centre.
func (s Shape) Inertia(mass float64) mgl64.Vec3 { return s.InertiaTensor(mass).Diag() }

// Support returns a point of the core that is furthest in a direction of any length.
func (s Shape) Support(direction vec.V) vec.V { return kinds[s.Kind].support(s, direction) }

// Face is a flat or straight part of a convex shape's core: a point, a segment, or a convex polygon.
type Face struct {
	Corners []vec.V // anticlockwise from outside; read-only
	Normal  vec.V   // of a polygon
	// Curve is the radius on which the core rolls at this face, or zero if it has to tip over an edge.
	Curve float64
}

// FaceBuffer holds the corners of a face that a shape works out when asked.
type FaceBuffer [8]vec.V

// Face returns the face that a convex shape would rest on, if pressed against a wall in a unit direction. A
// polygon that stands for a round face is truest towards the given point.
func (s Shape) Face(direction, toward vec.V, buffer *FaceBuffer) Face {
	return kinds[s.Kind].face(s, direction, toward, buffer)
}

// Ray returns how far along a unit direction a ray enters the shape, and the surface's normal there. A
// ray that starts inside a convex shape does not hit it. A mesh is hit from either side.
func (s Shape) Ray(origin, direction vec.V) (distance float64, normal vec.V, hit bool) {
	if distance, normal = kinds[s.Kind].ray(s, origin, direction); distance >= 0 && distance < miss {
		return distance, normal, true
	}
	return 0, vec.V{}, false
}

// miss is the distance at which a ray enters what it does not hit.
var miss = math.Inf(1)

// Triangles visits the triangles that draw the shape.
func (s Shape) Triangles() iter.Seq[Triangle] {
	return func(yield func(Triangle) bool) { kinds[s.Kind].triangles(s, yield) }
}
