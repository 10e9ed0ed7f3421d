package collide

import "github.com/stallbox/stallbox/physics/internal/grow"

// resortAfter is the number of pairs and bodies for each new pair or contact at which order is worth restoring.
const resortAfter = 2

// sorts is the number of values that sortOf has.
const sorts = 4

// sortOf tells apart the pairs that a step treats differently.
func (w *World) sortOf(p *pair) int {
	switch {
	case p.jointed:
		return 0
	case p.points == 0:
		return 1
	case w.Dynamic(p.a):
		return 2
	}
	return 3
}

// sortPairs sorts the pairs, once enough have come and gone. A step then meets pairs of one sort in a row, which
// the processor predicts, and reads their contacts and bodies in the order in which they lie in memory.
func (w *World) sortPairs() {
	if resortAfter*w.churn <= len(w.pairs)-len(w.freePairs)+len(w.bodies) {
		return
	}
	w.grouped = false
	key := func(p *pair) int { return w.sortOf(p)*len(w.bodies) + int(p.b) }
	w.ranks = append(w.ranks[:0], make([]int32, sorts*len(w.bodies))...)
	for i := range w.pairs {
		if p := &w.pairs[i]; p.live {
			w.ranks[key(p)]++
		}
	}
	total := int32(0)
	for i, count := range w.ranks {
		w.ranks[i], total = total, total+count
	}
	sorted := spareFor(w.pairs, w.sparePairs)[:total]
	w.spareDrifts = grow.To(w.spareDrifts, int(total))
	for i := range w.pairs {
		if p := &w.pairs[i]; p.live {
			rank := &w.ranks[key(p)]
			sorted[*rank], w.spareDrifts[*rank] = *p, w.drift(int32(i))
			*rank++
		}
	}
	w.pairs, w.sparePairs, w.freePairs, w.churn = sorted, w.pairs, w.freePairs[:0], 0
	w.share(len(afterSorting), 1, w.reorderTask)
}

// afterSorting brings everything else into the pairs' new order. None of these reads what another writes.
var afterSorting = [...]func(*World){(*World).enlistAll, (*World).fillLanes, (*World).repack}

func (w *World) reorder(task, _ int) {
	for _, follow := range afterSorting[w.chunks[task].start:w.chunks[task].end] {
		follow(w)
	}
}

func (w *World) enlistAll() {
	w.neighbours = w.neighbours[:0]
	for id, was := range w.adjacencies {
		w.adjacencies[id] = adjacency{}
		w.reserveNeighbours(&w.adjacencies[id], was.length+was.length/4+2)
	}
	for slot := range int32(len(w.pairs)) {
		w.enlist(slot)
	}
}

func (w *World) fillLanes() {
	w.blocks, w.flags = w.blocks[:0], w.flags[:0]
	for slot, drift := range w.spareDrifts {
		w.fillLane(int32(slot), drift)
	}
}

// spareFor returns an empty slice with as much room as one that it is to replace.
func spareFor[T any](used, spare []T) []T {
	if cap(spare) < cap(used) {
		return make([]T, 0, cap(used))
	}
	return spare[:0]
}

func (w *World) repack() {
	if !w.options.Repack {
		return
	}
	packed, patches := spareFor(w.contacts, w.spareContacts), spareFor(w.patches, w.sparePatches)
	for i := range w.pairs {
		p, first := &w.pairs[i], int32(len(packed))
		for slot := range w.chain(p) {
			packed, patches = append(packed, w.contacts[slot]), append(patches, w.patches[slot])
			if last := &patches[len(patches)-1]; last.next != none {
				last.next = int32(len(patches))
			}
		}
		if p.points > 0 {
			p.slot = first
		}
	}
	w.contacts, w.spareContacts, w.freeContacts = packed, w.contacts, w.freeContacts[:0]
	w.patches, w.sparePatches = patches, w.patches
}
