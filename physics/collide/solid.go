package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// nearby is the distance in metres within which even bodies at rest get contact points.
	nearby = 0.012
	// nearShare of a body's bounding radius replaces that if it is less, so that beads have no more
	// neighbours than crates.
	nearShare = 0.25
)

// solid is a shape in its place. A sphere is a capsule of no length.
type solid struct {
	centre    vec.V // the shape's centre of mass
	axes      [3]vec.V
	core      [3]float64
	radius    float64
	near      float64 // the distance within which it gets contact points even at rest
	thickness float64 // the radius of the largest ball inside it
	size      float64 // the radius of a ball about its centre that holds it
	shape     *shape.Shape
	kind      shape.Kind
}

func newSolid(of *shape.Shape, pose *physics.Pose) solid {
	s := solid{core: of.Core, radius: of.Radius, thickness: of.Thickness(), shape: of, kind: of.Kind}
	s.place(vec.Of(pose.Position), vec.OfQuat(pose.Rotation))
	if s.size = of.BoundingRadius(); of.Hull != nil {
		s.centre, s.size, s.core = s.centre.Add(s.world(of.Hull.Center())), 0, [3]float64{}
		for _, point := range of.Hull.Points() {
			out := vec.Of(point).Sub(of.Hull.Center())
			s.size, s.core = max(s.size, out.Len()), [3]float64{max(s.core[0], math.Abs(out.X)), max(s.core[1], math.Abs(out.Y)), max(s.core[2], math.Abs(out.Z))}
		}
	}
	s.near = min(nearby, nearShare*s.size)
	return s
}

// angular reports whether the solid's core is more than a point or a segment.
func (s *solid) angular() bool { return s.kind > shape.CapsuleKind }

func (s *solid) place(centre vec.V, q vec.Q) {
	twice := q.V.Add(q.V)
	squares, w := q.V.Times(twice), twice.Scale(q.W)
	xy, xz, yz := vec.Mul(q.V.X, twice.Y), vec.Mul(q.V.X, twice.Z), vec.Mul(q.V.Y, twice.Z)
	s.centre = centre
	s.axes[0] = vec.V{X: 1 - squares.Y - squares.Z, Y: xy + w.Z, Z: xz - w.Y}
	s.axes[1] = vec.V{X: xy - w.Z, Y: 1 - squares.X - squares.Z, Z: yz + w.X}
	s.axes[2] = vec.V{X: xz + w.Y, Y: yz - w.X, Z: 1 - squares.X - squares.Y}
}

// local takes a direction from world axes to the solid's own.
func (s *solid) local(v vec.V) vec.V {
	return vec.V{X: v.Dot(s.axes[0]), Y: v.Dot(s.axes[1]), Z: v.Dot(s.axes[2])}
}

// world takes a direction from the solid's own axes to the world's.
func (s *solid) world(v vec.V) vec.V {
	return s.axes[0].Scale(v.X).Add(s.axes[1].Scale(v.Y)).Add(s.axes[2].Scale(v.Z))
}

// extents returns the half extents of the solid's bounding box.
func (s *solid) extents() vec.V {
	if s.angular() { // a turned box around it has corners that the ball around it does not
		e := s.spread(vec.Of(s.core))
		return vec.V{X: least(e.X, s.size), Y: least(e.Y, s.size), Z: least(e.Z, s.size)}
	}
	return abs(s.axes[1]).Scale(s.core[1]).Add(splat(s.radius))
}

// spread returns the half extents along the world's axes of a box along the solid's own.
func (s *solid) spread(half vec.V) vec.V {
	return abs(s.axes[1]).Scale(half.Y).Add(abs(s.axes[0]).Scale(half.X)).Add(abs(s.axes[2]).Scale(half.Z))
}

// gathered is the reverse of spread.
func (s *solid) gathered(half vec.V) vec.V {
	return vec.V{X: abs(s.axes[0]).Dot(half), Y: abs(s.axes[1]).Dot(half), Z: abs(s.axes[2]).Dot(half)}
}

// support returns the way from the solid's centre to the furthest point of its core in a direction. If the core has
// corners, it also says which.
func (s *solid) support(direction vec.V) (offset vec.V, corner uint8) {
	switch local := s.local(direction); s.kind {
	case shape.MeshKind:
		i, _ := largest(local)
		return s.axes[i], uint8(i)
	case shape.HullKind:
		corner = s.shape.Hull.Furthest(local)
	case shape.SphereKind, shape.CapsuleKind, shape.BoxKind:
		corner = uint8(math.Float64bits(local.X)>>63 | math.Float64bits(local.Y)>>63<<1 | math.Float64bits(local.Z)>>63<<2)
	default:
		return s.world(s.shape.Support(local)), 0
	}
	return s.world(s.corner(corner)), corner
}

// cornered reports whether the solid's core has corners that keep their numbers.
func (s *solid) cornered() bool { return s.kind <= shape.BoxKind || s.kind == shape.HullKind }

// corner returns the way from a cornered solid's centre to a corner of its core, in its own axes.
func (s *solid) corner(corner uint8) vec.V {
	if s.kind == shape.HullKind {
		return s.shape.Hull.Corner(corner).Sub(s.shape.Hull.Center())
	}
	signs := [2]float64{1, -1}
	return vec.Of(s.core).Times(vec.V{X: signs[corner&1], Y: signs[corner>>1&1], Z: signs[corner>>2&1]})
}

// reach returns how far the solid extends from its centre along a unit direction.
func (s *solid) reach(direction vec.V) float64 {
	if s.kind == shape.MeshKind {
		return max(direction.Dot(s.axes[0]), direction.Dot(s.axes[1]), direction.Dot(s.axes[2]))
	}
	offset, _ := s.support(direction)
	return direction.Dot(offset) + s.radius
}

// sweep returns the furthest that a turn, given as axis times angle, moves any of the solid's surface
// off itself. Turning a sphere, or a capsule or cylinder about its own axis, changes nothing.
func (s *solid) sweep(turn vec.V) float64 {
	if s.round() {
		turn = turn.Cross(s.axes[1])
	}
	return vec.Mul(turn.Len(), s.lever())
}

var next = [...]int{1, 2, 0, 1}

func largest(v vec.V) (axis int, value float64) {
	if value = v.X; v.Y > value {
		axis, value = 1, v.Y
	}
	if v.Z > value {
		return 2, v.Z
	}
	return axis, value
}

func abs(v vec.V) vec.V     { return vec.V{X: math.Abs(v.X), Y: math.Abs(v.Y), Z: math.Abs(v.Z)} }
func splat(x float64) vec.V { return vec.V{X: x, Y: x, Z: x} }

// least and most are quicker than min and max, as [vec.Clamp] is.
func least(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func most(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

// Wide converts one of a contact's vectors.
func Wide(v [3]float32) vec.V { return vec.V{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// narrow is [Narrow] in place. Go builds an array on the stack and then copies it, which stalls the processor.
func narrow(to *[3]float32, v vec.V) { to[0], to[1], to[2] = float32(v.X), float32(v.Y), float32(v.Z) }

// Narrow is the opposite of [Wide].
func Narrow(v vec.V) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }
