package collide

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/prefetch"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// A loop over pairs finds their bodies all over memory. These functions take what is left of its list, and ask for
// what the coming pairs need.

// prefetchPairs asks for one pair, and for the entries that a nearer pair's bodies have in a table.
func prefetchPairs[T any](pairs []pair, table []T, slots []int32) {
	const ahead = 8
	if len(slots) > 2*ahead {
		soon := &pairs[slots[ahead]]
		prefetch.Starts(&pairs[slots[2*ahead]], &table[soon.a], &table[soon.b])
	}
}

// prefetchNeighbours follows prefetchPairs on the adjacencies. It asks for the ends of a still nearer pair's lists.
func (w *World) prefetchNeighbours(slots []int32) {
	const ahead = 4
	if len(slots) > ahead {
		p := &w.pairs[slots[ahead]]
		if a, b := w.neighboursOf(p.a), w.neighboursOf(p.b); len(a) > 0 && len(b) > 0 {
			prefetch.Starts(&a[len(a)-1], &b[len(b)-1], &p.live)
		}
	}
}

// prefetchRecords asks for what a kernel gathers for the next block of pairs.
func (w *World) prefetchRecords(slots []int32) {
	for _, slot := range slots[:min(len(slots), simd.Width)] {
		p := &w.pairs[slot]
		prefetch.Starts(&w.records[p.a], &w.records[p.b], p)
	}
}

// prefetchSolids asks for what it takes to measure the next pair outside the lanes.
func (w *World) prefetchSolids(slots []int32) {
	if len(slots) == 0 {
		return
	}
	p := &w.pairs[slots[0]]
	for _, id := range [...]physics.BodyID{p.a, p.b} {
		if w.Dynamic(id) {
			prefetch.Whole(&w.bodies[id])
			prefetch.Starts(&w.states[id], &w.states[id].Spin, &w.records[id])
		}
	}
	if p.points > 0 {
		prefetch.Whole(&w.contacts[p.slot])
		prefetch.Whole(&w.patches[p.slot])
	}
}
