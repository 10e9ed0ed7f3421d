package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// compound is the colliders of any body but the simplest: one convex collider, centred on its principal frame.
// It never changes, so clones of a world share it.
type compound struct {
	parts   []solid    // in the principal frame
	tree    shape.Tree // of the parts
	middle  vec.V      // of the box around them
	hasMesh bool
}

// newBody returns a body that is yet to be placed. A compound's own solid is the box around its parts.
func newBody(definition *physics.Body) body {
	b := body{friction: float32(definition.Friction), restitution: float32(definition.Restitution)}
	inertia := definition.Inertia()
	origin, first := inertia.Frame.Inverse(), physics.Collider{Pose: physics.At(mgl64.Vec3{})}
	own := &definition.Shape
	if len(definition.Colliders) > 0 {
		own, first = &definition.Colliders[0].Shape, definition.Colliders[0]
	}
	pose := origin.Mul(first.Pose)
	const rounding = 1e-9 // as a share of its size
	b.solid = newSolid(own, &pose)
	simple, turn := len(definition.Colliders) <= 1 && own.Convex() && b.centre.Len() < rounding*b.size, vec.Identity()
	if simple {
		turn = vec.OfQuat(pose.Rotation)
	}
	if inertia.Eccentric() || turn.V != (vec.V{}) {
		b.frames = &frames{principal: inertia.Frame, origin: origin, solid: turn}
	}
	if simple {
		return b
	}
	c := new(compound)
	b.compound, b.solid = c, solid{kind: shape.BoxKind, thickness: math.MaxFloat32, near: nearby}
	for collider := range definition.AllColliders() {
		pose := origin.Mul(collider.Pose)
		part := newSolid(&collider.Shape, &pose)
		c.parts, b.near = append(c.parts, part), min(b.near, part.near)
		if b.size = max(b.size, part.centre.Len()+part.size); collider.Shape.Convex() {
			b.thickness = min(b.thickness, part.thickness)
		} else {
			c.hasMesh = true
		}
	}
	c.tree = shape.NewTree(len(c.parts), func(i int) (low, high vec.V) { return c.parts[i].bounds() })
	low, high := c.tree.Bounds()
	c.middle, b.core = low.Lerp(high, 0.5), high.Sub(low).Scale(0.5).Mgl()
	return b
}

// count returns the number of the body's parts.
func (b *body) count() int32 {
	if b.compound == nil {
		return 1
	}
	return int32(len(b.compound.parts))
}

func (b *body) hasMesh() bool { return b.compound != nil && b.compound.hasMesh }

func (b *body) single() bool { return b.count() == 1 }

// placePart sets a solid to one of the body's parts, in world space.
func (b *body) placePart(i int32, s *solid) {
	if b.compound == nil {
		*s = b.solid
		return
	}
	*s = b.compound.parts[i]
	s.centre = b.centre.Add(b.world(s.centre))
	s.axes[0], s.axes[1], s.axes[2] = b.world(s.axes[0]), b.world(s.axes[1]), b.world(s.axes[2])
}

// bounds returns the corners of a box that holds the solid, along the axes of the space that it is in.
func (s *solid) bounds() (low, high vec.V) {
	if mesh := s.shape.Mesh; mesh != nil {
		low, high = mesh.Tree().Bounds()
		middle, half := s.centre.Add(s.world(low.Lerp(high, 0.5))), s.spread(high.Sub(low).Scale(0.5))
		return middle.Sub(half), middle.Add(half)
	}
	along := func(sign float64) vec.V {
		return vec.V{X: s.reach(vec.V{X: sign}), Y: s.reach(vec.V{Y: sign}), Z: s.reach(vec.V{Z: sign})}
	}
	return s.centre.Sub(along(-1)), s.centre.Add(along(1))
}

// box returns the middle and the half extents of the body's bounding box.
func (b *body) box() (middle, half vec.V) {
	if b.compound == nil {
		return b.centre, b.extents()
	}
	offset, half := b.world(b.compound.middle), b.spread(vec.Of(b.core))
	within := func(v vec.V) vec.V {
		return vec.V{X: vec.Clamp(v.X, -b.size, b.size), Y: vec.Clamp(v.Y, -b.size, b.size), Z: vec.Clamp(v.Z, -b.size, b.size)}
	}
	low, high := within(offset.Sub(half)), within(offset.Add(half))
	return b.centre.Add(low.Lerp(high, 0.5)), high.Sub(low).Scale(0.5)
}
