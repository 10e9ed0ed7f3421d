package collide

import (
	"iter"

	"github.com/stallbox/stallbox/physics"
)

// Join joins two bodies, so that they sleep as one and, unless asked to, do not collide. It returns a
// slot under which the engine can keep the joint, until it or either body is removed.
func (w *World) Join(a, b physics.BodyID, collide bool) int32 {
	from, to := a, b
	if w.adjacencies[to].length < w.adjacencies[from].length {
		from, to = to, from
	}
	for _, n := range w.neighboursOf(from) {
		if n.other == to && !n.jointed && !collide {
			w.unlink(n.slot)
			break
		}
	}
	joint, reused := pop(&w.freeJoints)
	if !reused {
		joint, w.colliding = int32(len(w.colliding)), append(w.colliding, false)
	}
	w.colliding[joint] = collide
	w.link(a, b, joint)
	return joint
}

// Unjoin removes a joint, given one of its bodies, and wakes both. They may then collide.
func (w *World) Unjoin(id physics.BodyID, joint int32) {
	for _, n := range w.neighboursOf(id) {
		if p := w.pairs[n.slot]; p.jointed && p.slot == joint {
			w.Wake(p.a)
			w.Wake(p.b)
			w.unlink(n.slot)
			w.notePlaced(id)
			return
		}
	}
}

// Joints visits the slots of a body's joints.
func (w *World) Joints(id physics.BodyID) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, n := range w.neighboursOf(id) {
			if n.jointed && !yield(w.pairs[n.slot].slot) {
				return
			}
		}
	}
}

// Wake wakes a body's island, and starts the body's wait for sleep again.
func (w *World) Wake(id physics.BodyID) {
	if w.Dynamic(id) {
		w.disturb(id)
		w.rests[id].Rested = 0
	}
}

// Has reports whether an id names a body.
func (w *World) Has(id physics.BodyID) bool {
	return id >= 0 && int(id) < len(w.proxies) && w.proxies[id].role != absent
}
