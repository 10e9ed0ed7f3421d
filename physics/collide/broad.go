package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// A step looks ahead along a body's whole path if it lasts up to foresight seconds, at speeds of up to topSpeed
	// m/s. A longer one looks as far as that, or maxReach metres if that is further. Without a limit a step of
	// seconds would pair every body with every other.
	foresight = 0.1
	topSpeed  = 2000
	maxReach  = 3.0
	// fatMargin is how far a body can stray in any direction before it needs a new box, as a multiple of
	// the distance at which it gets contact points.
	fatMargin = 2.5
	// headway is how many further steps of travel new fat bounds allow for.
	headway = 2
	// maxHeadway caps that distance, in the same unit as fatMargin.
	maxHeadway = 32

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

// bounds is a box along the world's axes.
type bounds struct{ low, high [3]float32 }

// nowhere overlaps nothing, and adds nothing to a union.
var nowhere = bounds{
	low:  [3]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	high: [3]float32{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

// span returns the bounds of a box that travels, or nowhere if they are past all sense.
func span(centre, extents, travel vec.V) bounds {
	const beyond = 1e18 // metres; its square still fits in single precision
	half := travel.Scale(0.5)
	centre, extents = centre.Add(half), extents.Add(abs(half))
	if far := abs(centre).Add(extents); !(far.X+far.Y+far.Z < beyond) {
		return nowhere
	}
	return bounds{Narrow(centre.Sub(extents)), Narrow(centre.Add(extents))}
}

// refit gives a body a new box, and says so, if its present one is too small for this step or far too large.
func (w *World) refit(id physics.BodyID, ahead vec.V, turning float64, anyway bool) bool {
	b := &w.bodies[id]
	if w.proxies[id].ghost {
		return false
	}
	centre, extents := b.centre, b.extents()
	if b.compound != nil {
		centre, extents = b.box()
	}
	extents, path := extents.Add(splat(turning+vec.Mul(0.5, b.near))), ahead.Add(w.fall)
	lead, margin := ahead.Scale(headway), vec.Mul(fatMargin, b.near)
	if most := maxHeadway * b.near; lead.Dot(lead) > most*most {
		lead = lead.Limit(most)
	}
	fat := &w.fatBounds[id]
	below, above := centre.Sub(extents).Sub(Wide(fat.low)), Wide(fat.high).Sub(centre.Add(extents))
	w.proxies[id].leeway = float32(least(smallest(below), smallest(above)) + turning)
	half := path.Scale(0.5)
	below, above = below.Add(half.Sub(abs(half))), above.Sub(half.Add(abs(half)))
	fits := below.X >= 0 && below.Y >= 0 && below.Z >= 0 && above.X >= 0 && above.Y >= 0 && above.Z >= 0
	if excess := below.Add(above).Sub(abs(lead)); fits && excess.X+excess.Y+excess.Z < 12*margin && !anyway {
		return false
	}
	*fat, w.proxies[id].leeway = span(centre, extents.Add(splat(margin)), path.Add(lead)), 0
	return true
}

func smallest(v vec.V) float64 { return least(v.X, least(v.Y, v.Z)) }

func (w *World) notePlaced(id physics.BodyID) {
	if m := &w.proxies[id]; !m.placed {
		m.placed, w.placed = true, append(w.placed, id)
	}
}

// worker is one thread's scratch space.
type worker struct {
	args simd.Args
	midphase
	due, sorted []int32 // pairs to measure
	batch       segmentBatch
	fetched     float64 // means nothing, but keeps the reads that make it
	old         []int32 // a pair's contacts before it was measured
	found       []physics.BodyID
	seen        []uint64 // by body id: the last search to find it paired already, less one if that only found it near
	searches    uint64   // counts in twos
	_           [64]byte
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
		for _, slot := range chunks[i].dropped {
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
			m.leaf = w.tree.put(m.leaf, id, &w.fatBounds[id])
		}
	}
	if w.tree.worn() {
		w.tree.rebuild(w.proxies, w.fatBounds)
	}
	w.tree.refresh()
}

// search lists the pairs that begin and end for a chunk of the placed bodies.
func (w *World) search(task, worker int) {
	c, k := &w.chunks[task], &w.workers[worker]
	k.seen = append(k.seen, make([]uint64, len(w.bodies)-len(k.seen))...)
	quota := max(crowded, 2*w.pairsLeft()/max(w.seekers, 1))
	for _, id := range w.placed[c.start:c.end] {
		m := &w.proxies[id]
		if m.role == absent || m.ghost || w.sceneryWaits && m.role != dynamic {
			continue
		}
		k.searches += 2
		found := w.tree.overlapping(w.fatBounds[id], w.options.SIMD, k)
		for _, other := range found {
			k.seen[other] = k.searches - 1
		}
		k.seen[id] = k.searches
		for _, n := range w.neighboursOf(id) {
			if k.seen[n.other] < k.searches-1 && !n.jointed {
				c.dropped = append(c.dropped, n.slot)
			}
			if n.excluded || !n.jointed {
				k.seen[n.other] = k.searches
			}
		}
		peers, walls := 0, min(quota+walled, maxWalls-int(w.adjacencies[id].walls))
		for _, other := range found {
			if k.seen[other] == k.searches || w.layered && !w.definitions[id].CollidesWith(w.definitions[other]) {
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
	slot := w.link(pair{a: a, b: b})
	if !w.proxies[a].moving && !w.proxies[b].moving {
		// No step will measure it, and waking follows contacts.
		w.measureAlone(slot, nearby)
	}
}
