package collide

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Records returns each body's shape and present state in single precision, by id, for kernels to gather.
func (w *World) Records() []BodyRecord { return w.records }

// Restate brings a body's record up to date with a change in [World.Principal] that is not the solver's.
func (w *World) Restate(id physics.BodyID) {
	w.records[id].setState(&w.states[id])
	w.placeSolid(id)
}

// newRecord returns the part of a body's record that never changes.
func newRecord(b *body) BodyRecord {
	r := BodyRecord{
		Radius: float32(b.radius), Thickness: float32(b.thickness), Size: float32(b.size), Near: float32(b.near),
		Core: Narrow(vec.Of(b.core)), Lever: float32(b.lever()), Cornered: 1,
	}
	if b.compound != nil {
		r.Middle = Narrow(b.compound.middle)
	}
	if b.round() {
		r.Cornered = 0
	}
	return r
}

// round reports whether a turn about the solid's own Y axis changes nothing.
func (s *solid) round() bool { return !s.angular() || s.kind == shape.CylinderKind }

// lever returns how far a radian of any other turn moves the solid's surface off itself, at most.
func (s *solid) lever() float64 {
	if s.angular() {
		return s.size
	}
	return s.core[1]
}

// setState takes a state in, as that of a body whose solid lies in its principal frame. Arrays are not passed by value
// here, since Go would copy each through the stack.
func (r *BodyRecord) setState(s *physics.State) {
	x, y, z := float32(s.Position[0]), float32(s.Position[1]), float32(s.Position[2])
	r.Coarse[0], r.Coarse[1], r.Coarse[2] = x, y, z
	r.Fine[0], r.Fine[1], r.Fine[2] = float32(s.Position[0]-float64(x)), float32(s.Position[1]-float64(y)), float32(s.Position[2]-float64(z))
	x, y, z, w := float32(s.Rotation.V[0]), float32(s.Rotation.V[1]), float32(s.Rotation.V[2]), float32(s.Rotation.W)
	r.Principal[0], r.Principal[1], r.Principal[2], r.Principal[3] = x, y, z, w
	r.Rotation[0], r.Rotation[1], r.Rotation[2], r.Rotation[3] = x, y, z, w
	r.Velocity[0], r.Velocity[1], r.Velocity[2] = float32(s.Velocity[0]), float32(s.Velocity[1]), float32(s.Velocity[2])
	r.Spin[0], r.Spin[1], r.Spin[2] = float32(s.Spin[0]), float32(s.Spin[1]), float32(s.Spin[2])
}

// placeSolid follows setState for any body: it turns the record's solid, and places the body's own unless it is dynamic.
func (w *World) placeSolid(id physics.BodyID) {
	b, s := &w.bodies[id], &w.states[id]
	q, to := b.rotation(&s.Pose), &w.records[id].Rotation
	if to[0], to[1], to[2], to[3] = float32(q.V.X), float32(q.V.Y), float32(q.V.Z), float32(q.W); !w.Dynamic(id) {
		b.place(vec.Of(s.Position), q)
	}
}

// posed returns a body with its solid in its present place. Most dynamic bodies need only their records in most steps,
// so theirs are placed on demand, in a copy.
func (w *World) posed(id physics.BodyID, spare *body) *body {
	b := &w.bodies[id]
	if !w.Dynamic(id) {
		return b
	}
	*spare = *b
	spare.place(vec.Of(w.states[id].Position), b.rotation(&w.states[id].Pose))
	return spare
}

func (r *BodyRecord) centre() vec.V {
	return vec.V{X: float64(r.Coarse[0]) + float64(r.Fine[0]), Y: float64(r.Coarse[1]) + float64(r.Fine[1]), Z: float64(r.Coarse[2]) + float64(r.Fine[2])}
}

func (r *BodyRecord) rotation() vec.Q {
	return vec.Q{V: Wide([3]float32(r.Rotation[:3])), W: float64(r.Rotation[3])}
}

// shiftTo returns the way from the centre to a point. With [vec.At] it would be too large for Go to inline.
func (r *BodyRecord) shiftTo(to *mgl64.Vec3) vec.V {
	return vec.V{X: to[0], Y: to[1], Z: to[2]}.Sub(r.centre())
}
