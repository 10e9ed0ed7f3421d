package collide

import (
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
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
				links = append(links, p.firstLink())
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
			w.links = append(w.links, p.firstLink())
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
	kinds := func(p *pair) int { return int(w.bodies[p.a].kind)*int(shape.Kinds) + int(w.bodies[p.b].kind) }
	var next [shape.Kinds*shape.Kinds + 1]int32
	for _, slot := range due {
		p := &w.pairs[slot]
		next[kinds(p)+1]++
		k.fetched += w.fetch(p)
	}
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	k.sorted, k.shared = slices.Grow(k.sorted[:0], len(due))[:len(due)], false
	for _, slot := range due {
		at := &next[kinds(&w.pairs[slot])]
		k.sorted[*at] = slot
		*at++
	}
	for _, slot := range k.sorted {
		p := &w.pairs[slot]
		a, b := &w.bodies[p.a], &w.bodies[p.b]
		kernel, margin := segmentKernels[a.kind][b.kind], w.culledMargin(slot)
		switch {
		case w.needsMidphase(p, margin):
			w.measureAny(slot, c, k)
		case kernel == nil:
			w.measureSimple(slot, margin, c, k)
		default:
			if kernel != k.batch.kernel || k.batch.count == simd.Width {
				w.measureBatch(c, k)
			}
			k.batch.pack(k.batch.count, &a.solid, &b.solid, b.centre.Sub(a.centre))
			k.batch.slots[k.batch.count], k.batch.count, k.batch.kernel = slot, k.batch.count+1, kernel
		}
	}
	w.measureBatch(c, k)
}

// segmentBatch is pairs that wait for one kernel.
type segmentBatch struct {
	segmentBlock
	kernel *simd.Kernel
	slots  [simd.Width]int32
	count  uint
}

// measureBatch is measureSimple for the pairs in a worker's batch, which it empties.
func (w *World) measureBatch(c *chunk, k *worker) {
	batch, m := &k.batch, &k.narrowphase
	if batch.count == 0 {
		return
	}
	batch.kernel[k.level](unsafe.Pointer(&batch.segmentBlock), int(batch.count), nil)
	for lane, slot := range batch.slots[:batch.count] {
		p, margin := &w.pairs[slot], w.culledMargin(slot)
		a, b := &w.bodies[p.a].solid, &w.bodies[p.b].solid
		m.count, m.curves = 0, [2]float64{}
		m.unpack(&batch.segmentBlock, uint(lane), a, b, b.centre.Sub(a.centre), margin)
		m.thin(a, b)
		w.record(slot, margin, c, m)
	}
	batch.count = 0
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

// measureAlone measures a pair that no chunk has.
func (w *World) measureAlone(slot int32, margin float64) {
	w.unstepped.clear()
	w.workers[0].shared = false
	if w.needsMidphase(&w.pairs[slot], margin) {
		w.measureAny(slot, &w.unstepped, &w.workers[0])
	} else {
		w.measureSimple(slot, margin, &w.unstepped, &w.workers[0])
	}
	w.recordContacts(&w.unstepped)
}

// measureSimple works out the contact of two simple solids from their present poses.
func (w *World) measureSimple(slot int32, margin float64, c *chunk, k *worker) {
	p, m := &w.pairs[slot], &k.narrowphase
	a, b := &w.bodies[p.a].solid, &w.bodies[p.b].solid
	general := shortcuts[a.kind][b.kind] == nil
	if m.hint, m.features = (vec.V{}), p.features; general && p.points > 0 {
		m.hint = Wide(w.contacts[p.slot].Normal).Unit()
	}
	m.meet(a, b, b.centre.Sub(a.centre), margin)
	w.record(slot, margin, c, m)
	if p.features = m.features; general && p.points > 0 {
		w.patches[p.slot].radii = m.radii(a, b)
	}
}

// record takes in how two simple solids meet, and allows for their travel. The chunk is told of contacts that begin and end.
func (w *World) record(slot int32, margin float64, c *chunk, m *narrowphase) {
	p := &w.pairs[slot]
	a, b := &w.bodies[p.a].solid, &w.bodies[p.b].solid
	delta, travel := b.centre.Sub(a.centre), Wide(w.motions[p.b].ahead.shift).Sub(Wide(w.motions[p.a].ahead.shift))
	if m.advance(a, b, delta, travel, margin); math.IsNaN(m.gap + margin) {
		m.count = 0
	}
	p.gap = float32(m.gap)
	switch w.noteGap(slot, m.count > 0); {
	case m.count > 0 && p.points > 0:
		w.contacts[p.slot].renew(int(p.points), &m.manifold, delta)
		p.points = uint8(m.count)
	case m.count > 0:
		w.begin(slot, &m.manifold, &patch{radii: m.radii(a, b), next: none, points: uint8(m.count)}, c)
	case p.points > 0:
		c.parted, p.points = append(c.parted, p.slot), 0
	}
}
