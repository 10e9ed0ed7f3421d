package collide

import (
	"iter"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
)

// pair is two bodies that share a joint, or whose boxes overlap. Joints are pairs so that one walk
// finds all that a body touches or holds, and so that jointed bodies are never paired again.
type pair struct {
	a, b     physics.BodyID
	gap      float32  // the distance between them when they were last measured
	slot     int32    // of its joint, or of its contact while that has points
	features features // nearest when they were last measured
	points   uint8
	chained  bool // it has several contacts, or one that only a survey can renew
	jointed  bool
	live     bool
	kinds    uint8 // of its bodies' shapes, as one number
}

// edge is one end of a pair in its body's doubly linked list. Edge 2·slot is a's, and the next is b's.
type edge struct{ previous, next int32 }

// list is a body's pairs.
type list struct {
	first, length int32
	walls         int32 // how many are with a static or kinematic body, and not joints
	wall          int32 // those pairs' slots, exclusive-ored: the slot itself if there is one
}

// countWall adds a pair to its second body's walls, or takes it away, if it is one.
func (w *World) countWall(slot, change int32) {
	if p := &w.pairs[slot]; !p.jointed && !w.Dynamic(p.a) {
		w.lists[p.b].walls += change
		w.lists[p.b].wall ^= slot
	}
}

// walls visits the slots of the pairs that a dynamic body has with static and kinematic ones, other than joints.
func (w *World) walls(id physics.BodyID) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		switch l := &w.lists[id]; l.walls {
		case 0:
		case 1:
			yield(l.wall)
		default:
			for e := l.first; e != none; e = w.edges[e].next {
				if p := &w.pairs[e>>1]; !p.jointed && !w.Dynamic(p.a) && !yield(e>>1) {
					return
				}
			}
		}
	}
}

func (p *pair) linked() bool { return p.points > 0 || p.jointed }

// neighbours visits a body's pairs, each with the body at its other end.
func (w *World) neighbours(id physics.BodyID) iter.Seq2[physics.BodyID, *pair] {
	return func(yield func(physics.BodyID, *pair) bool) {
		for e := w.lists[id].first; e != none; e = w.edges[e].next {
			if p := &w.pairs[e>>1]; !yield(p.a^p.b^id, p) {
				return
			}
		}
	}
}

func pop(free *[]int32) (slot int32, ok bool) {
	last := len(*free) - 1
	if last < 0 {
		return 0, false
	}
	slot, *free = (*free)[last], (*free)[:last]
	return slot, true
}

// link makes a pair, and returns its slot.
func (w *World) link(p pair) int32 {
	slot, reused := pop(&w.freePairs)
	if !reused {
		slot = int32(len(w.pairs))
		w.pairs, w.edges = append(w.pairs, pair{}), append(w.edges, edge{}, edge{})
	}
	p.live, p.kinds = true, uint8(w.bodies[p.a].kind)*uint8(shape.Kinds)+uint8(w.bodies[p.b].kind)
	w.pairs[slot] = p
	w.churn++
	w.enlist(slot, stale)
	return slot
}

// enlist puts a pair on the lists that it belongs to.
func (w *World) enlist(slot int32, drift float32) {
	p := &w.pairs[slot]
	w.fillLane(slot, drift)
	for side, id := range [...]physics.BodyID{p.a, p.b} {
		e, l := 2*slot+int32(side), &w.lists[id]
		if w.edges[e] = (edge{none, l.first}); l.first != none {
			w.edges[l.first].previous = e
		}
		l.first, l.length = e, l.length+1
	}
	w.countWall(slot, 1)
}

// unlink ends a pair.
func (w *World) unlink(slot int32) {
	p := &w.pairs[slot]
	for side, id := range [...]physics.BodyID{p.a, p.b} {
		e, l := w.edges[2*slot+int32(side)], &w.lists[id]
		if e.previous == none {
			l.first = e.next
		} else {
			w.edges[e.previous].next = e.next
		}
		if e.next != none {
			w.edges[e.next].previous = e.previous
		}
		l.length--
	}
	w.countWall(slot, -1)
	if p.jointed {
		w.freeJoints = append(w.freeJoints, p.slot)
	}
	for contact := range w.chain(p) {
		w.freeContacts = append(w.freeContacts, contact)
	}
	block, lane := laneOf(slot)
	setBit(&w.flags[block].active, lane, false)
	p.live, p.points, w.freePairs = false, 0, append(w.freePairs, slot)
}
