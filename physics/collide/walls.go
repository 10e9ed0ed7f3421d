package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Contacts keep the centres of a body's parts out of walls, unless it is surprised or crushed.

// surprised reports whether a body went where nobody expected: it was struck during the step, or outran its look-ahead.
func (b *body) surprised(m *motion, moved vec.V) bool {
	surprise := moved.Sub(Wide(m.ahead.shift))
	return surprise.Dot(surprise) > b.thickness*b.thickness
}

// crushed reports whether a move may have taken a centre through a mesh, which has no inside to push it back out of.
func (w *World) crushed(id physics.BodyID, moved vec.V) bool {
	b, m := &w.bodies[id], &w.motions[id]
	for wall := range w.walls(id) {
		if p := &w.pairs[wall]; w.bodies[p.a].hasMesh() {
			if gap := float64(p.gap-w.drift(wall)-m.ahead.swing-w.motions[p.a].ahead.swing) - Wide(w.motions[p.a].ahead.shift).Len() + vec.Mul(0.75, b.thickness); gap < 0 || moved.Dot(moved) > gap*gap {
				return true
			}
		}
	}
	return false
}

// stopAtWalls takes back as much of a body's move to a pose as carried the centre of any of its parts through a
// moving mesh, or into something that stands still. Kinematic bodies have moved already.
func (w *World) stopAtWalls(id physics.BodyID, pose *physics.Pose, k *worker) {
	// gentle is the turn in radians up to which a point's path past a turning wall is nearly straight.
	const gentle = 0.2
	b := &w.bodies[id]
	var from, to solid
	after := *b
	after.place(pose)
	stop := func(wall physics.BodyID, start vec.V, slide bool) (stopped bool) {
		path := to.centre.Sub(start)
		length, direction := path.Len(), path.Unit()
		if distance, normal, hit := w.bodies[wall].ray(start, direction, length, k); hit && w.stops(wall, id) {
			clearance := vec.Mul(0.5, from.thickness)
			back := direction.Scale(length - max(0, distance-clearance))
			if cos := normal.Dot(direction); slide {
				back = normal.Scale(vec.Mul(cos, length-distance) + math.Copysign(min(vec.Mul(math.Abs(cos), distance), clearance), cos))
			}
			after.centre, to.centre = after.centre.Sub(back), to.centre.Sub(back)
			return true
		}
		return false
	}
	crossed := func() []physics.BodyID {
		return w.tree.overlapping(span(from.centre, vec.V{}, to.centre.Sub(from.centre)), w.options.SIMD, k)
	}
	for i := range b.count() {
		b.placePart(i, &from)
		after.placePart(i, &to)
		for _, wall := range crossed() {
			if o, m := &w.bodies[wall], &w.proxies[wall]; m.role == kinematic && m.moving && o.hasMesh() {
				if turn := w.turn(wall); turn.Len() < gentle {
					stop(wall, o.centre.Add(rotation(turn, 1).Rotate(from.centre.Sub(o.centre).Add(Wide(w.motions[wall].moved.shift)))), false)
				}
			}
		}
		// It slides along the wall, or a limb would be nailed there while its body flies on. Where that
		// takes it into another, it stops.
		for _, slide := range [...]bool{true, false} {
			stopped := false
			for _, wall := range crossed() {
				if m := &w.proxies[wall]; m.role != dynamic && !m.moving {
					stopped = stop(wall, from.centre, slide) || stopped
				}
			}
			if !stopped {
				break
			}
		}
	}
	pose.Position = after.centre.Mgl()
}

// stops reports whether a wall collides with a body: their layers agree, and no joint says otherwise.
func (w *World) stops(wall, id physics.BodyID) bool {
	for _, n := range w.neighboursOf(id) {
		if n.other == wall && n.excluded {
			return false
		}
	}
	return w.definitions[wall].CollidesWith(w.definitions[id])
}

// ray returns how far along a unit direction a ray enters the body, and the normal there, if it does so within a length.
func (b *body) ray(origin, direction vec.V, length float64, k *worker) (distance float64, normal vec.V, hit bool) {
	near := onlyPart
	if !b.single() {
		path := b.local(direction).Scale(length / 2)
		middle := b.local(origin.Sub(b.centre)).Add(path)
		k.parts = b.compound.tree.AppendOverlapping(k.parts[:0], middle.Sub(abs(path)), middle.Add(abs(path)))
		near = k.parts
	}
	var part solid
	for _, i := range near {
		b.placePart(i, &part)
		from, along := part.local(origin.Sub(part.centre)).Add(vec.Of(part.shape.Center())), part.local(direction)
		var entered bool
		var n vec.V
		if part.kind == shape.MeshKind {
			distance, n, entered = part.shape.Mesh.Ray(from, along, length)
		} else {
			distance, n, entered = part.shape.Ray(from, along)
		}
		if entered && distance <= length {
			length, normal, hit = distance, part.world(n), true
		}
	}
	return length, normal, hit
}
