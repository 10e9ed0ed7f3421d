package collide

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// findLinks brings the active pairs up to date and lists those that constrain something. A link to a sleeper wakes its
// island, whose pairs then get the same treatment.
func (w *World) findLinks() {
	chunks := w.share(len(w.blocks), blocksPerChunk, w.examineTask)
	for i := range chunks {
		w.recordContacts(&chunks[i])
	}
	links := w.links[:0]
	for block, flags := range w.flags {
		for slot := range slots(block, flags.active&flags.linked) {
			if p := &w.pairs[slot]; p.chained {
				links = w.appendLinks(links, p)
			} else {
				links = append(links, Link{A: p.a, B: p.b, Slot: p.slot, Points: int32(p.points)})
			}
		}
	}
	w.links, w.woken = links, w.woken[:0]
	for next := 0; next < len(w.links) && len(w.awake) < w.dynamics; next++ {
		w.wakeEnd(w.links[next].A)
		w.wakeEnd(w.links[next].B)
	}
}

// wakeEnd wakes the island of a body at the end of a link, and lists its links.
func (w *World) wakeEnd(id physics.BodyID) {
	if p := &w.proxies[id]; p.moving || p.role != dynamic {
		return
	}
	w.wake(id)
	slices.Sort(w.woken)
	for _, slot := range w.woken {
		if p := &w.pairs[slot]; p.jointed {
			w.links = append(w.links, Link{A: p.a, B: p.b, Slot: p.slot})
		} else {
			w.measureAlone(slot, w.margin(p.a, p.b))
			w.links = w.appendLinks(w.links, p)
		}
	}
	w.woken = w.woken[:0]
}

// appendLinks appends the links of a pair's contacts.
func (w *World) appendLinks(links []Link, p *pair) []Link {
	for slot, points := range w.chain(p) {
		links = append(links, Link{A: p.a, B: p.b, Slot: slot, Points: int32(points)})
	}
	return links
}

// examine measures those pairs in a chunk of the blocks that need it. It takes them by their kinds of shape, so that
// the processor predicts their branches.
func (w *World) examine(task, worker int) {
	c, k := &w.chunks[task], &w.workers[worker]
	due := w.cull(c.start, c.end, k)
	var next [shape.Kinds*shape.Kinds + 1]int32
	for _, slot := range due {
		p := &w.pairs[slot]
		next[p.kinds+1]++
		k.fetched += w.fetch(p)
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	k.sorted, k.shared = slices.Grow(k.sorted[:0], len(due))[:len(due)], false
	for _, slot := range due {
		at := &next[w.pairs[slot].kinds]
		k.sorted[*at] = slot
		*at++
	}
	for _, slot := range k.sorted {
		block, lane := laneOf(slot)
		w.measure(slot, float64(w.blocks[block].Margin[lane]), c, k)
	}
}

// fetch reads from each cache line that measuring a pair will. In a short loop the processor waits for many at once.
func (w *World) fetch(p *pair) float64 {
	a, b := &w.bodies[p.a], &w.bodies[p.b]
	sum := a.centre.X + a.core[0] + a.size + b.centre.X + b.core[0] + b.size
	if p.points > 0 {
		sum += float64(w.contacts[p.slot].Normal[0] + w.contacts[p.slot].Points[0].Separation)
	}
	return sum
}

// measureAlone is measure for a pair that no chunk has.
func (w *World) measureAlone(slot int32, margin float64) {
	w.unstepped.clear()
	w.workers[0].shared = false
	w.measure(slot, margin, &w.unstepped, &w.workers[0])
	w.recordContacts(&w.unstepped)
}

// measure works out a pair's contacts from its bodies' present poses. The chunk is told of those that begin and end.
func (w *World) measure(slot int32, margin float64, c *chunk, k *worker) {
	p := &w.pairs[slot]
	if w.needsSurvey(p, margin) {
		w.measureAny(slot, c, k)
		return
	}
	travel := Wide(w.motions[p.b].ahead.shift).Sub(Wide(w.motions[p.a].ahead.shift))
	a, b, m := &w.bodies[p.a], &w.bodies[p.b], &k.gauge
	delta, general := b.centre.Sub(a.centre), shortcuts[a.kind][b.kind] == nil
	if general {
		if m.hint, m.features = (vec.V{}), p.features; p.points > 0 {
			m.hint = Wide(w.contacts[p.slot].Normal).Unit()
		}
	}
	if m.meetMoving(&a.solid, &b.solid, delta, travel, margin); math.IsNaN(m.gap + margin) {
		m.count = 0
	}
	if general {
		p.features = m.features
	}
	radii := [2]float32{float32(a.radius + m.curves[0]), float32(b.radius + m.curves[1])}
	p.gap = float32(m.gap)
	switch w.noteGap(slot, m.count > 0); {
	case m.count > 0 && p.points > 0:
		if general {
			w.patches[p.slot].radii = radii
		}
		w.contacts[p.slot].renew(int(p.points), &m.manifold, delta)
		p.points = uint8(m.count)
	case m.count > 0:
		w.begin(slot, &m.manifold, &patch{radii: radii, next: none, points: uint8(m.count)}, c)
	case p.points > 0:
		c.parted, p.points = append(c.parted, p.slot), 0
	}
}
