package collide

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Records returns each body's shape and present state in single precision, by id, for kernels to gather.
func (w *World) Records() []BodyRecord { return w.records }

// Restate takes in a velocity or spin that was changed in [World.Principal] before the solver has read its record.
func (w *World) Restate(id physics.BodyID) { w.records[id].setMotion(&w.states[id]) }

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

// place brings a body's record up to date with its state. Its solid follows only if it is not dynamic.
func (w *World) place(id physics.BodyID) {
	s, r, p := &w.states[id], &w.records[id], &w.proxies[id]
	centre := vec.Of(s.Position)
	x, y, z := float32(centre.X), float32(centre.Y), float32(centre.Z)
	r.Coarse[0], r.Coarse[1], r.Coarse[2] = x, y, z
	narrow(&r.Fine, centre.Sub(vec.V{X: float64(x), Y: float64(y), Z: float64(z)}))
	q := &s.Rotation
	x, y, z, scalar := float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)
	r.Principal[0], r.Principal[1], r.Principal[2], r.Principal[3] = x, y, z, scalar
	if r.Rotation[0], r.Rotation[1], r.Rotation[2], r.Rotation[3] = x, y, z, scalar; p.framed {
		turned := w.bodies[id].rotation(&s.Pose)
		r.Rotation[0], r.Rotation[1], r.Rotation[2], r.Rotation[3] = float32(turned.V.X), float32(turned.V.Y), float32(turned.V.Z), float32(turned.W)
	}
	if r.setMotion(s); p.role != dynamic {
		b := &w.bodies[id]
		b.place(centre, b.rotation(&s.Pose))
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

func (r *BodyRecord) setMotion(s *physics.State) {
	r.Velocity[0], r.Velocity[1], r.Velocity[2] = float32(s.Velocity[0]), float32(s.Velocity[1]), float32(s.Velocity[2])
	r.Spin[0], r.Spin[1], r.Spin[2] = float32(s.Spin[0]), float32(s.Spin[1]), float32(s.Spin[2])
}
