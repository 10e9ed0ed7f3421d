package collide

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// features is the corners of two solids that were last nearest, each plus one. The zero value is none.
type features [3][2]uint8

// measureConvex is measureSimple for a gathered block of pairs that each have a hull or a cylinder.
func (w *World) measureConvex(slots []int32, c *chunk, k *worker) {
	b := &k.gathered
	b.hulls = [2]uint16{}
	for lane, slot := range slots {
		w.recall(&w.pairs[slot], uint(lane), b)
	}
	beginOnBodies[k.level](unsafe.Pointer(b), len(slots), &k.args)
	b.meet(k.level, 0, len(slots), &k.args, func(going uint16) {
		b.findCorners(going)
		refineOnBodies[k.level](unsafe.Pointer(&b.search), len(slots), &k.args)
	})
	reportBodies[k.level](unsafe.Pointer(b), len(slots), &k.args)
	for i, slot := range slots {
		lane := uint(i) % simd.Width
		one, other := b.solids[0][lane], b.solids[1][lane]
		if one.cornered() && other.cornered() {
			for n := range b.search.Nearest {
				corners := cornersOf(b.search.Nearest[n][lane])
				w.pairs[slot].features[n] = [2]uint8{corners[0] + 1, corners[1] + 1}
			}
		}
		if b.Doubt[lane] > 0 && b.hasPlane(lane) && !w.pairs[slot].turning {
			w.touchAlone(slot, lane, c, k)
			continue
		}
		k.curves = b.curves(lane)
		w.takeLane(slot, lane, MaxPoints, one.angular() && other.angular(), c, k)
	}
}

// recall tells a lane of a pair's solids, and of how they last met.
func (w *World) recall(p *pair, lane uint, b *gatheredBlock) {
	h, normal, resumed := &b.history, vec.V{}, p.features[0][0] != 0
	if lane %= simd.Width; p.points > 0 {
		normal = Wide(w.contacts[p.slot].Normal)
	}
	setLane(h.Normal[:], lane, normal)
	if h.Resumed[lane] = 0; resumed {
		h.Resumed[lane] = 1
	}
	for side, own := range [...]*solid{&w.bodies[p.a].solid, &w.bodies[p.b].solid} {
		if b.solids[side][lane] = own; own.kind == shape.HullKind {
			b.hulls[side] |= 1 << lane
		}
		if h.Kinds[side][lane] = float32(own.kind); resumed {
			for n := range p.features {
				h.Nearest[n][side].set(lane, own, p.features[n][side]-1)
			}
		}
	}
}

// findCorners answers the search with the furthest corner of each hull, in some lanes.
func (b *gatheredBlock) findCorners(lanes uint16) {
	for side := range b.solids {
		for i := range slots(0, lanes&b.hulls[side]) {
			lane := uint(i) % simd.Width
			hull := b.solids[side][lane]
			b.search.Corners[side].set(lane, hull, hull.shape.Hull.Furthest(inLane(b.search.Toward[3*side:], lane)))
		}
	}
}

func (c *cornerBlock) set(lane uint, of *solid, number uint8) {
	setLane(c.At[:], lane, of.corner(number))
	c.Number[lane%simd.Width] = float32(number)
}

// touchAlone carries on from the plane that a lane found, for a pair whose points were too much for the kernel.
func (w *World) touchAlone(slot int32, lane uint, c *chunk, k *worker) {
	m, margin := &k.narrowphase, float64(k.gathered.Margin[lane])
	a, b, delta := w.posedPair(&w.pairs[slot], k)
	s := k.gathered.plane(lane, a, b, delta, a.world)
	m.count = 0
	m.touch(a, b, delta, &s, margin)
	m.thin(least(a.thickness, b.thickness))
	w.advanceAndRecord(slot, a, b, delta, margin, c, m)
}
