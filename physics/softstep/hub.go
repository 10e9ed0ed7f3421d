package softstep

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

const (
	// hubLinks is the number of links to other dynamic bodies that makes a body a hub.
	hubLinks = 32
	// mostShares is enough to fill two blocks, so that one need not wait for the other's results.
	mostShares = 2 * simd.Width
	// leastShare is the mass of the lightest share, in those of the hub's typical neighbour. A contact is a spring in
	// proportion to its bodies' masses, so one on a lighter share would sink visibly further.
	leastShare = 4
)

// hub is a body with so many links that, because no two lanes may share a body, they would be solved one at a time.
//
// For each pass over those links, it is split into equal shares of its mass, which divide the links between them.
// Afterwards it takes their mean velocity, which conserves momentum. The method is from Tonge, Benevolenski and
// Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation" (2012).
type hub struct {
	row, firstShare uint32 // as offsets in bytes
	shares          uint32

	links, dealt uint32  // in this part, and of those, how many have a share so far
	lightness    float32 // the sum of the inverse masses at their other ends
}

// linkCounts has, by body id, the links to other dynamic bodies, up to hubLinks.
type linkCounts struct{ now, joints []uint8 }

func (p *plan) countLink(id physics.BodyID) {
	if count := &p.links.now[id]; *count < hubLinks {
		if *count++; *count == hubLinks {
			p.parts[p.seats[id].part].addHub(p.seats[id].row)
		}
	}
}

// addHub sets rows aside for a body's shares, in its own part and in the seams that have the rest of its links.
func (p *part) addHub(row uint32) {
	p.hubs = append(p.hubs, hub{row: row, firstShare: p.rows.next()})
	*p.rows += mostShares - 1
	if p.seam != nil {
		p.seam.addHub(row)
	}
}

func (w *worker) inverseMass(row uint32) float32 { return w.tables[inertiaTable][row/simd.RowBytes][0] }

// spoke returns the hub at one end of a constraint, that end, and the inverse mass at the other. There is no hub
// unless just one end is, and the other is dynamic.
func (w *worker) spoke(c *constraint) (h *hub, end *uint32, inverseMass float32) {
	a, b := w.hubAt[c.a/simd.RowBytes], w.hubAt[c.b/simd.RowBytes]
	switch {
	case a != nil && b == nil:
		h, end, inverseMass = a, &c.a, w.inverseMass(c.b)
	case a == nil && b != nil:
		h, end, inverseMass = b, &c.b, w.inverseMass(c.a)
	}
	if inverseMass == 0 {
		return nil, nil, 0
	}
	return h, end, inverseMass
}

// sizeHubs gives each hub as many shares as its mass and its number of links allow.
func (w *worker) sizeHubs() {
	p := w.part
	w.hubAt = grow.To(w.hubAt, int(*p.rows)+1)
	clear(w.hubAt)
	for i := range p.hubs {
		w.hubAt[p.hubs[i].row/simd.RowBytes] = &p.hubs[i]
	}
	for _, constraints := range [...][]constraint{p.constraints[contactKind], p.constraints[jointKind]} {
		for i := range constraints {
			if h, _, inverseMass := w.spoke(&constraints[i]); h != nil {
				h.links, h.lightness = h.links+1, h.lightness+inverseMass
			}
		}
	}
	for i := range p.hubs {
		h := &p.hubs[i]
		// The comparison fails for a mass that is out of single precision's range, and for no links.
		if most := h.lightness / float32(leastShare*h.links) / w.inverseMass(h.row); most >= 1 {
			h.shares = min(uint32(min(most, mostShares)), h.links/2)
		}
	}
}

// colourSpokes packs the constraints that can act on a share of a hub, and returns the others. A body that
// outweighs a share would find it too easy to push, so it meets the whole hub.
func (w *worker) colourSpokes(kind kind, constraints []constraint) (others []constraint) {
	others, w.spokes = constraints[:0], w.spokes[:0]
	for i := range constraints {
		c := &constraints[i]
		h, end, inverseMass := w.spoke(c)
		if h == nil || h.shares < 2 || inverseMass < float32(h.shares)*w.inverseMass(h.row) {
			others = append(others, *c)
			continue
		}
		*end = h.share(h.dealt % h.shares)
		h.dealt++
		w.spokes = append(w.spokes, *c)
	}
	if first := len(w.blocks.list); len(w.spokes) > 0 {
		w.pack(kind, w.spokes, &w.part.spokeColourings[kind])
		w.blocks.list[first].splits, w.blocks.list[len(w.blocks.list)-1].merges = true, true
	}
	return others
}

func (h *hub) share(i uint32) uint32 { return h.firstShare + i*simd.RowBytes }

// splitHubs makes each share a lighter copy of its hub.
func (w *worker) splitHubs() {
	for i := range w.part.hubs {
		h := &w.part.hubs[i]
		for table, rows := range w.tables {
			whole := rows[h.row/simd.RowBytes]
			if table == inertiaTable {
				for k := range whole {
					whole[k] *= float32(h.shares)
				}
			}
			shares := rows[h.firstShare/simd.RowBytes:][:h.shares]
			for k := range shares {
				shares[k] = whole
			}
		}
	}
}

// mergeHubs adds to each hub's velocity the mean of the changes in its shares'.
func (w *worker) mergeHubs() {
	velocities := w.tables[velocityTable]
	for i := range w.part.hubs {
		h := &w.part.hubs[i]
		if h.dealt == 0 {
			continue
		}
		whole, change := rowOf[velocityRow](velocities, h.row), velocityRow{}
		for k := range h.shares {
			share := rowOf[velocityRow](velocities, h.share(k))
			for axis := range 3 {
				change.Linear[axis] += share.Linear[axis] - whole.Linear[axis]
				change.Angular[axis] += share.Angular[axis] - whole.Angular[axis]
			}
		}
		for axis := range 3 {
			whole.Linear[axis] += change.Linear[axis] / float32(h.shares)
			whole.Angular[axis] += change.Angular[axis] / float32(h.shares)
		}
	}
}
