package collide

import (
	"iter"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/grow"
)

// neighbour is a pair as one of its bodies sees it.
type neighbour struct {
	other    physics.BodyID
	slot     int32
	side     uint8 // the body is the pair's first, or its second
	jointed  bool
	excluded bool // by that joint, from colliding
}

// adjacency is a body's pairs, which lie side by side in the world's neighbours.
type adjacency struct {
	start, length, capacity int32
	walls                   int32 // how many are with a static or kinematic body, and not joints
	wall                    int32 // those pairs' slots, exclusive-ored: the slot itself if there is one
}

// neighboursOf returns a body's pairs. The list lasts until a pair begins. When one ends, the last takes its place.
func (w *World) neighboursOf(id physics.BodyID) []neighbour {
	l := &w.adjacencies[id]
	return w.neighbours[l.start:][:l.length]
}

// reserveNeighbours gives a list a new place, for so many neighbours. Its old place is unused until the pairs are sorted.
func (w *World) reserveNeighbours(l *adjacency, capacity int32) {
	l.start, l.capacity = int32(len(w.neighbours)), capacity
	w.neighbours = grow.To(w.neighbours, int(l.start+capacity))
}

// enlist tells a pair's bodies of it.
func (w *World) enlist(slot int32) {
	p := &w.pairs[slot]
	for side, id := range [...]physics.BodyID{p.a, p.b} {
		l := &w.adjacencies[id]
		if l.length == l.capacity {
			old := w.neighboursOf(id)
			w.reserveNeighbours(l, 2*l.length+4)
			copy(w.neighbours[l.start:], old)
		}
		n := &w.neighbours[l.start+l.length]
		n.other, n.slot, n.side, n.jointed, n.excluded = p.a^p.b^id, slot, uint8(side), p.jointed, p.jointed && !w.colliding[p.slot]
		p.places[side] = l.length
		l.length++
	}
	w.countWall(slot, 1)
}

// delist undoes enlist.
func (w *World) delist(slot int32) {
	p := &w.pairs[slot]
	for side, id := range [...]physics.BodyID{p.a, p.b} {
		list, place := w.neighboursOf(id), p.places[side]
		moved := &list[len(list)-1]
		list[place], w.pairs[moved.slot].places[moved.side&1] = *moved, place
		w.adjacencies[id].length--
	}
	w.countWall(slot, -1)
}

// countWall adds a pair to its second body's walls, or takes it away, if it is one.
func (w *World) countWall(slot, change int32) {
	if p := &w.pairs[slot]; !p.jointed && w.proxies[p.a].role != dynamic {
		w.adjacencies[p.b].walls += change
		w.adjacencies[p.b].wall ^= slot
	}
}

// walls visits the slots of the pairs that a dynamic body has with static and kinematic ones, other than joints.
func (w *World) walls(id physics.BodyID) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		switch l := &w.adjacencies[id]; l.walls {
		case 0:
		case 1:
			yield(l.wall)
		default:
			for _, n := range w.neighboursOf(id) {
				if !n.jointed && w.proxies[n.other].role != dynamic && !yield(n.slot) {
					return
				}
			}
		}
	}
}

// linkedTo visits the bodies that a body touches or holds.
func (w *World) linkedTo(id physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) {
		for _, n := range w.neighboursOf(id) {
			if w.pairs[n.slot].linked() && !yield(n.other) {
				return
			}
		}
	}
}
