package collide

import (
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/prefetch"
)

const (
	// A world may have sparePairs, and crowded more with each body: several times what packed
	// bodies need. Past that, two dynamic bodies that each have so many are not paired, which keeps
	// memory linear when thousands overlap.
	sparePairs = 250_000
	crowded    = 32
	// walled is how many more than that a dynamic body keeps with static and kinematic ones.
	walled = 256
	// maxWalls is the most of those, however few pairs there are.
	maxWalls = 4096
)

// searchesPerBatch is how many bodies search the tree together.
const searchesPerBatch = 32

// notePlaced has some bodies look for new pairs.
func (w *World) notePlaced(ids ...physics.BodyID) {
	for _, id := range ids {
		if m := &w.proxies[id]; !m.placed {
			m.placed, w.placed = true, append(w.placed, id)
		}
	}
}

func (w *World) forgetPlaced() {
	for _, id := range w.placed {
		w.proxies[id].placed = false
	}
	w.placed = w.placed[:0]
}

// findPairs pairs each body that has a new box with those that it now overlaps.
func (w *World) findPairs() {
	w.unpaired = false
	w.updateTree()
	w.chooseSeekers()
	chunks := w.share(len(w.placed), searchesPerChunk, w.searchTask)
	for i := range chunks {
		for next, slot := range chunks[i].dropped {
			prefetchPairs(w.pairs, w.adjacencies, chunks[i].dropped[next:])
			w.prefetchNeighbours(chunks[i].dropped[next:])
			if w.pairs[slot].live { // both of its bodies may have dropped it
				w.unlink(slot)
			}
		}
	}
	for i := range chunks {
		for _, found := range chunks[i].found {
			w.pairUp(found.A, found.B)
		}
	}
}

// chooseSeekers has every dynamic body look for its own pairs, if many others have new boxes. Those would otherwise
// find each other, and thousands in one place would take quadratic time.
func (w *World) chooseSeekers() {
	const many = 64 // and more than one for each so many bodies
	scenery := 0
	for _, id := range w.placed {
		if w.proxies[id].role != dynamic {
			scenery++
		}
	}
	if w.sceneryWaits = scenery > many && scenery*many > len(w.bodies); w.sceneryWaits {
		for id := range physics.BodyID(len(w.bodies)) {
			if w.proxies[id].role == dynamic {
				w.notePlaced(id)
			}
		}
	}
	w.seekers = len(w.placed) - scenery
}

func (w *World) updateTree() {
	for _, id := range w.placed {
		if m := &w.proxies[id]; m.role != absent && !m.ghost {
			w.rearranged = w.rearranged || m.leaf == none
			m.leaf = w.tree.Put(m.leaf, int32(id), &w.fatBounds[id].Box)
		}
	}
	if !w.tree.Worn() {
		w.builder.Refresh(&w.tree)
		return
	}
	items := w.tree.Items()
	w.rearranged = true
	w.builder.Build(&w.tree, items, len(items)/8+1, func(id int32) *bvh.Box { return &w.fatBounds[id].Box })
	for leaf, id := range w.tree.Items() {
		w.proxies[id].leaf = int32(leaf)
	}
}

// search lists the pairs that begin and end for a chunk of the placed bodies.
func (w *World) search(task, worker int) {
	c, k := &w.chunks[task], &w.workers[worker]
	k.seen = append(k.seen, make([]uint64, len(w.bodies)-len(k.seen))...)
	quota := max(crowded, 2*w.pairsLeft()/max(w.seekers, 1))
	for placed := range slices.Chunk(w.placed[c.start:c.end], searchesPerBatch) {
		k.seekers, k.boxes = k.seekers[:0], k.boxes[:0]
		for _, id := range placed {
			if m := &w.proxies[id]; m.role != absent && !m.ghost && (!w.sceneryWaits || m.role == dynamic) {
				k.seekers, k.boxes = append(k.seekers, id), append(k.boxes, w.fatBounds[id].Box)
				if own := w.neighboursOf(id); len(own) > 0 {
					prefetch.Starts(&own[0], &own[len(own)/2], &own[len(own)-1])
				}
			}
		}
		hits := k.searcher.Search(&w.tree, k.boxes...)
		for i, id := range k.seekers {
			k.searches += 2
			own := 0
			for ; own < len(hits) && hits[own].Box() == i; own++ {
				k.seen[hits[own].Item()] = k.searches - 1
			}
			w.comparePairs(id, hits[:own], quota, c, k)
			hits = hits[own:]
		}
	}
}

// comparePairs lists the pairs that begin and end for a body, given what it is near. The worker has seen those.
func (w *World) comparePairs(id physics.BodyID, near []bvh.Hit, quota int, c *chunk, k *worker) {
	m, seen, paired := &w.proxies[id], k.seen, k.searches
	seen[id] = paired
	for _, n := range w.neighboursOf(id) {
		if seen[n.other] < paired-1 && !n.jointed {
			c.dropped = append(c.dropped, n.slot)
		}
		if n.excluded || !n.jointed {
			seen[n.other] = paired
		}
	}
	peers, walls := 0, min(quota+walled, maxWalls-int(w.adjacencies[id].walls))
	for _, hit := range near {
		other := physics.BodyID(hit.Item())
		if seen[other] == paired || w.layered && !w.definitions[id].CollidesWith(w.definitions[other]) {
			continue
		}
		// When both bodies search, the pair is left to the dynamic one, or else to the smaller.
		switch o := &w.proxies[other]; {
		case m.role != dynamic:
			if o.role == dynamic && !o.placed {
				c.found = append(c.found, Link{A: id, B: other})
			}
		case o.role != dynamic:
			if walls--; walls >= 0 {
				c.found = append(c.found, Link{A: other, B: id})
			}
		case w.larger(other, id):
			if peers++; peers <= quota {
				c.found = append(c.found, Link{A: other, B: id})
			}
		case !o.placed:
			if peers++; peers <= quota || 2*o.size < m.size {
				c.found = append(c.found, Link{A: id, B: other})
			}
		}
	}
}

func (w *World) larger(a, b physics.BodyID) bool {
	sizeA, sizeB := w.proxies[a].size, w.proxies[b].size
	return sizeA > sizeB || sizeA == sizeB && a < b
}

func (w *World) pairsLeft() int {
	return sparePairs + crowded*len(w.bodies) - len(w.pairs) + len(w.freePairs)
}

func (w *World) pairUp(a, b physics.BodyID) {
	if w.pairsLeft() <= 0 && (w.Dynamic(a) && min(w.adjacencies[a].length, w.adjacencies[b].length) >= crowded || !w.Dynamic(a) && w.adjacencies[b].walls >= walled) {
		return
	}
	if slot := w.link(a, b, none); !w.proxies[a].moving && !w.proxies[b].moving {
		// No step will measure it, and waking follows contacts.
		w.measureAlone(slot, nearby)
	}
}
