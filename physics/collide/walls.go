package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Contacts keep the centres of a body's parts out of walls, unless it is surprised or crushed.

// surprised reports whether a body went where nobody expected: it was struck during the step, or outran its look-ahead.
func (m *motion) surprised(moved vec.V, thickness float32) bool {
	x, y, z := float32(moved.X)-m.ahead.shift[0], float32(moved.Y)-m.ahead.shift[1], float32(moved.Z)-m.ahead.shift[2]
	return float32(x*x)+float32(y*y)+float32(z*z) > thickness*thickness
}

// A body is pressed while a mesh is moving near it, or is in it by over shallow of its thickness. Any other has to move
// by over safe of its thickness to be crushed.
const (
	shallow = 0.25
	safe    = 0.45
)

func (p *proxy) mayCross(m *motion, moved vec.V) bool {
	room := float64(float32(safe*p.thickness) - m.ahead.swing)
	return p.pressed || room < 0 || moved.Dot(moved) > room*room
}

// presses reports whether a pair makes its second body pressed.
func (w *World) presses(p *pair) bool {
	wall := &w.proxies[p.a]
	return wall.kind == compoundKind && (wall.role == kinematic || wall.role == static && p.gap < -shallow*w.proxies[p.b].thickness)
}

// crushed reports whether a move may have taken a centre through a mesh, which has no inside to push it back out of.
func (w *World) crushed(id physics.BodyID, moved vec.V) (crushed bool) {
	own, m := &w.proxies[id], &w.motions[id]
	own.pressed = false
	for wall := range w.walls(id) {
		if p := &w.pairs[wall]; w.bodies[p.a].hasMesh() {
			theirs := &w.motions[p.a].ahead
			gap := float64(p.gap-w.drift(wall)-m.ahead.swing-theirs.swing) - Wide(theirs.shift).Len() + vec.Mul(1-shallow, float64(own.thickness))
			crushed, own.pressed = crushed || gap < 0 || moved.Dot(moved) > gap*gap, own.pressed || w.presses(p)
		}
	}
	return crushed
}

// stopAtWalls takes back as much of a body's move to a state as carried the centre of any of its parts through a
// moving mesh, or into something that stands still. Kinematic bodies have moved already.
func (w *World) stopAtWalls(id physics.BodyID, state *physics.State, k *worker) {
	// gentle is the turn in radians up to which a point's path past a turning wall is nearly straight.
	const gentle = 0.2
	var from, to solid
	b, after := &k.pair[0], w.posed(id, &k.pair[1])
	*b = *after
	b.place(w.records[id].centre(), w.records[id].rotation())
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
		k.seekers = k.seekers[:0]
		for _, hit := range k.searcher.Search(&w.tree, span(from.centre, to.centre)) {
			k.seekers = append(k.seekers, physics.BodyID(hit.Item()))
		}
		return k.seekers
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
	state.Position = after.centre.Mgl()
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
		k.parts = b.compound.tree.Search(&k.searcher, k.parts[:0], middle.Sub(abs(path)), middle.Add(abs(path)))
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
