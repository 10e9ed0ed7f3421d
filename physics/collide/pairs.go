package collide

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/grow"
)

// pair is two bodies that share a joint, or whose boxes overlap. Joints are pairs so that one walk
// finds all that a body touches or holds, and so that jointed bodies are never paired again.
type pair struct {
	a, b     physics.BodyID
	places   [2]int32 // among the neighbours of a and of b
	gap      float32  // the distance between them when they were last measured
	slot     int32    // of its joint, or of its contact while that has points
	features features // nearest when they were last measured
	route    route
	swapped  bool // its kernel takes b first
	points   uint8
	chained  bool // it has several contacts, or one that only the midphase can renew
	turning  bool // it turns far in the step in which it is being measured
	jointed  bool
	live     bool
}

func (p *pair) linked() bool { return p.points > 0 || p.jointed }

// firstLink returns the link of the pair's joint, or of its first contact.
func (p *pair) firstLink() Link { return Link{A: p.a, B: p.b, Slot: p.slot, Points: int32(p.points)} }

func pop(free *[]int32) (slot int32, ok bool) {
	last := len(*free) - 1
	if last < 0 {
		return 0, false
	}
	slot, *free = (*free)[last], (*free)[:last]
	return slot, true
}

// link makes a pair, which has a joint or none, and returns its slot.
func (w *World) link(a, b physics.BodyID, joint int32) int32 {
	slot, reused := pop(&w.freePairs)
	if !reused {
		slot = int32(len(w.pairs))
		w.pairs = grow.To(w.pairs, len(w.pairs)+1)
	}
	// A pair that was built apart and then copied would make the processor wait for all earlier stores.
	p, one, other := &w.pairs[slot], w.proxies[a].kind, w.proxies[b].kind
	*p = pair{}
	p.a, p.b, p.slot, p.jointed, p.live, p.route = a, b, joint, joint != none, true, routeOf(one, other)
	p.swapped = p.route.primitive() && other > one
	w.churn, w.grouped = w.churn+1, w.grouped && !p.jointed
	w.enlist(slot)
	w.fillLane(slot, stale)
	return slot
}

// unlink ends a pair.
func (w *World) unlink(slot int32) {
	p := &w.pairs[slot]
	w.delist(slot)
	if p.jointed {
		w.freeJoints, w.grouped = append(w.freeJoints, p.slot), false
	}
	for contact := range w.chain(p) {
		w.freeContacts = append(w.freeContacts, contact)
	}
	block, lane := laneOf(slot)
	setBit(&w.flags[block].active, lane, false)
	p.live, p.points, w.freePairs = false, 0, append(w.freePairs, slot)
}
