package collide

import (
	"math"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/prefetch"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// examine measures those pairs in a chunk of the blocks that need it, route by route.
func (w *World) examine(task, worker int) {
	c, k := &w.chunks[task], &w.workers[worker]
	w.showTables(k)
	for i := range k.routed {
		k.routed[i] = k.routed[i][:0]
	}
	due := w.cull(c.start, c.end, k)
	for i, slot := range due {
		prefetchPairs(w.pairs, w.proxies, due[i:])
		p := &w.pairs[slot]
		route := p.route
		if p.turning = w.turnsFar(p); w.needsMidphase(p, w.culledMargin(slot)) {
			route = byMidphase
		}
		k.routed[route] = append(k.routed[route], slot)
	}
	for route := range byMidphase {
		for rest := k.routed[route]; len(rest) > 0; {
			slots := rest[:min(len(rest), simd.Width)]
			rest = rest[len(slots):]
			w.prefetchRecords(rest)
			if w.gather(slots, &k.gathered); route.primitive() {
				w.measurePrimitives(route, slots, c, k)
			} else {
				w.measureConvex(slots, c, k)
			}
		}
	}
	k.shared = false
	for i, slot := range k.routed[byMidphase] {
		w.prefetchSolids(k.routed[byMidphase][i+1:])
		w.measureAny(slot, c, k)
	}
}

// gatheredBlock is what the kernels for bodies work on. Primitives need nothing after the manifold.
type gatheredBlock struct {
	bodiesBlock
	convexBlock
	hulls [2]uint16 // by side, a bit for each lane that has one
}

// gather puts some pairs in the lanes of a block.
func (w *World) gather(slots []int32, b *gatheredBlock) {
	const recordBytes = uint32(unsafe.Sizeof(BodyRecord{}))
	for i, slot := range slots {
		p, lane := &w.pairs[slot], uint(i)%simd.Width
		if p.points > 0 {
			prefetch.Whole(&w.contacts[p.slot])
		}
		first, sign := uint32(p.a), uint32(0) // integers, so that this needs no branch
		if p.swapped {
			first, sign = uint32(p.b), 1<<31
		}
		second := uint32(p.a^p.b) ^ first
		b.First[lane], b.Second[lane], b.FirstMotion[lane], b.SecondMotion[lane] = first*recordBytes, second*recordBytes, first*simd.RowBytes, second*simd.RowBytes
		block, own := laneOf(slot)
		b.Order[lane], b.Near[lane], b.Margin[lane] = math.Float32frombits(math.Float32bits(1)|sign), w.blocks[block].Near[own], w.blocks[block].Margin[own]
	}
}

// measurePrimitives is measureSimple for a gathered block of one route.
func (w *World) measurePrimitives(route route, slots []int32, c *chunk, k *worker) {
	b, routine := &k.gathered, &routines[route]
	routine.bodies[k.level](unsafe.Pointer(b), len(slots), &k.args)
	for i, slot := range slots {
		k.curves = [2]float64{}
		w.takeLane(slot, uint(i), routine.points, route == boxAndBox, c, k)
	}
}

// takeLane records the manifold that a kernel found for a pair, which has up to so many points. If the kernel is in
// doubt, or the pair may turn through that plane, it is measured on its own.
func (w *World) takeLane(slot int32, lane uint, points int, cornered bool, c *chunk, k *worker) {
	b, m, p := &k.gathered, &k.narrowphase, &w.pairs[slot]
	lane %= simd.Width
	m.unpack(&b.manifoldBlock, lane, points)
	switch sure := b.Doubt[lane] <= 0; {
	case p.turning && (!sure || !w.outOfReach(p, &m.manifold)):
		k.routed[byMidphase] = append(k.routed[byMidphase], slot)
		return
	case !sure:
		w.measureSimple(slot, float64(b.Margin[lane]), c, k)
		return
	}
	if m.slip = (vec.V{}); m.count > 1 {
		m.thin(float64(simd.Min(w.proxies[p.a].thickness, w.proxies[p.b].thickness)))
	}
	if b.Closing[lane] > 0 {
		travel := w.travel(p.a, p.b)
		if _, sure := m.foresee(travel, float64(b.Near[lane]), tuning.Horizon, cornered); !sure {
			one, other, delta := w.posedPair(p, k)
			m.advance(one, other, delta, travel, float64(b.Margin[lane]))
		}
	}
	w.record(slot, inLane(b.Delta[:], lane), c, &m.manifold)
}

// measureAlone measures a pair that no chunk has.
func (w *World) measureAlone(slot int32, margin float64) {
	w.unstepped.clear()
	w.workers[0].shared = false
	if p := &w.pairs[slot]; w.turnsFar(p) || w.needsMidphase(p, margin) {
		w.measureAny(slot, &w.unstepped, &w.workers[0])
	} else {
		w.measureSimple(slot, margin, &w.unstepped, &w.workers[0])
	}
	w.recordContacts(&w.unstepped)
}

// measureSimple works out the contact of two simple solids from their present poses.
func (w *World) measureSimple(slot int32, margin float64, c *chunk, k *worker) {
	p, m := &w.pairs[slot], &k.narrowphase
	a, b, delta := w.posedPair(p, k)
	if m.hint = (vec.V{}); !p.route.primitive() && p.points > 0 {
		m.hint = Wide(w.contacts[p.slot].Normal).Unit()
	}
	m.meet(a, b, delta, margin)
	w.advanceAndRecord(slot, a, b, delta, margin, c, m)
}

// posedPair returns a pair's solids in their present places, and the way from the first's centre to the second's.
func (w *World) posedPair(p *pair, k *worker) (a, b *solid, delta vec.V) {
	a, b = &w.posed(p.a, &k.pair[0]).solid, &w.posed(p.b, &k.pair[1]).solid
	return a, b, b.centre.Sub(a.centre)
}

// advanceAndRecord follows the meeting of a pair's solids.
func (w *World) advanceAndRecord(slot int32, a, b *solid, delta vec.V, margin float64, c *chunk, m *narrowphase) {
	p := &w.pairs[slot]
	if m.advance(a, b, delta, w.travel(p.a, p.b), margin); math.IsNaN(m.gap + margin) {
		m.count = 0
	}
	w.record(slot, delta, c, &m.manifold)
}

// travel returns how far body b is set to go against body a.
func (w *World) travel(a, b physics.BodyID) vec.V {
	return Wide(w.motions[b].ahead.shift).Sub(Wide(w.motions[a].ahead.shift))
}

// record takes in the manifold of two simple solids. The chunk is told of contacts that begin and end.
func (w *World) record(slot int32, delta vec.V, c *chunk, m *manifold) {
	p := &w.pairs[slot]
	p.gap = float32(m.gap)
	switch w.noteGap(slot, m.count > 0); {
	case m.count > 0 && p.points > 0:
		w.contacts[p.slot].renew(int(p.points), m, delta)
		if p.points = uint8(m.count); p.route == withCylinder { // it rolls on its side, and not on its rim
			w.patches[p.slot].radii = m.radii(&w.bodies[p.a].solid, &w.bodies[p.b].solid)
		}
	case m.count > 0:
		w.begin(slot, m, &patch{radii: m.radii(&w.bodies[p.a].solid, &w.bodies[p.b].solid), next: none, points: uint8(m.count)}, c)
	case p.points > 0:
		c.parted, p.points = append(c.parted, p.slot), 0
	}
}
