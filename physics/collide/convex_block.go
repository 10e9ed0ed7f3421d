package collide

import (
	"math/bits"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Bodies that are hulls and cylinders meet others a pair to a lane, by the kernels in internal/kernels/search.go and
// polygons.go. The code here looks up corners and faces for those, since lanes cannot index.

// cornerNumbers is the base in which the kernels give two corners' numbers as one.
const cornerNumbers = 256

// features is the corners of two solids that were last nearest, each plus one. The zero value is none.
type features [3][2]uint8

// convexPairs is the solids of a block, by side and lane. They are not in their places.
type convexPairs struct {
	solids [2][simd.Width]*solid
	hulls  [2]uint16 // a bit for each lane
	spare  spareFace
}

// measureConvex is measureSimple for a gathered block of pairs that each have a hull or a cylinder.
func (w *World) measureConvex(slots []int32, c *chunk, k *worker) {
	b, pairs := &k.gathered, &k.convexPairs
	pairs.hulls = [2]uint16{}
	for lane, slot := range slots {
		w.recall(&w.pairs[slot], uint(lane), k)
	}
	run := func(kernel *simd.Kernel) { kernel[k.level](unsafe.Pointer(b), len(slots), &k.args) }
	run(&beginSearch)
	going := uint16(1<<len(slots) - 1)
	for round := 0; going != 0 && round < maxRefinements; round++ {
		pairs.findCorners(&b.search, going)
		run(&refineSearch)
		going &= k.args.Signs[0]
	}
	if pairs.findFaces(b, len(slots)) <= faceCorners/2 {
		run(&meetFewCorners)
	} else {
		run(&meetManyCorners)
	}
	for i, slot := range slots {
		lane := uint(i) % simd.Width
		one, other := pairs.solids[0][lane], pairs.solids[1][lane]
		if one.cornered() && other.cornered() {
			for n := range b.search.Nearest {
				first, second := cornersOf(b.search.Nearest[n][lane])
				w.pairs[slot].features[n] = [2]uint8{first + 1, second + 1}
			}
		}
		if b.Doubt[lane] > 0 && b.search.Doubt[lane] <= 0 {
			w.touchAlone(slot, lane, c, k)
			continue
		}
		k.curves = [2]float64{float64(b.faces[0].Curve[lane]), float64(b.faces[1].Curve[lane])}
		w.takeLane(slot, lane, MaxPoints, one.angular() && other.angular(), c, k)
	}
}

// touchAlone takes the plane that a lane found, for a pair whose faces were too much for the kernel.
func (w *World) touchAlone(slot int32, lane uint, c *chunk, k *worker) {
	best, m, margin := &k.gathered.search.Best, &k.narrowphase, float64(k.gathered.Margin[lane])
	a, b, delta := w.posedPair(&w.pairs[slot], k)
	s := across(a, b, delta, a.world(inLane(best.Normal[:], lane)).Unit())
	s.onB, m.count = a.world(inLane(best.OnB[:], lane)), 0
	m.touch(a, b, delta, &s, margin)
	m.thin(least(a.thickness, b.thickness))
	w.advanceAndRecord(slot, a, b, margin, c, m)
}

func cornersOf(number float32) (first, second uint8) {
	return uint8(int32(number) / cornerNumbers), uint8(int32(number))
}

// recall tells a lane of a pair's solids, and of how they last met.
func (w *World) recall(p *pair, lane uint, k *worker) {
	s, hint, resumed := &k.gathered.search, vec.V{}, p.features[0][0] != 0
	if lane %= simd.Width; p.points > 0 {
		hint = Wide(w.contacts[p.slot].Normal)
	}
	setLane(s.Hint[:], lane, hint)
	if s.Resumed[lane] = 0; resumed {
		s.Resumed[lane] = 1
	}
	for side, own := range [...]*solid{&w.bodies[p.a].solid, &w.bodies[p.b].solid} {
		if k.solids[side][lane], s.Kinds[side][lane] = own, float32(own.kind); own.kind == shape.HullKind {
			k.hulls[side] |= 1 << lane
		}
		if !resumed {
			continue
		}
		for n := range p.features {
			s.Last[n][side].set(lane, own, p.features[n][side]-1)
		}
	}
}

func (c *cornerBlock) set(lane uint, of *solid, number uint8) {
	setLane(c.At[:], lane, of.corner(number))
	c.Number[lane%simd.Width] = float32(number)
}

// findCorners answers the search with the furthest corner of each hull, in some lanes.
func (p *convexPairs) findCorners(s *searchBlock, lanes uint16) {
	for side := range p.solids {
		for rest := lanes & p.hulls[side]; rest != 0; rest &= rest - 1 {
			lane := uint(bits.TrailingZeros16(rest)) % simd.Width
			hull := p.solids[side][lane]
			s.Corners[side].set(lane, hull, hull.shape.Hull.Furthest(inLane(s.Toward[3*side:], lane)))
		}
	}
}

// findFaces fills in the faces of the pairs that are within their margins, and returns the most corners of any that fits.
func (p *convexPairs) findFaces(b *gatheredBlock, lanes int) (most int) {
	s := &b.search
	for lane := range uint(min(lanes, simd.Width)) {
		if !(s.Best.Gap[lane] <= s.Enough[lane]) {
			continue
		}
		first, second := cornersOf(s.Best.Corners[lane])
		for side, corner := range [...]uint8{first, second} {
			face, centre := p.solids[side][lane].face(inLane(s.Toward[3*side:], lane), corner, inLane(s.Centres[3*side:], lane), &p.spare)
			to := &b.faces[side]
			for i, corner := range face.Corners[:min(len(face.Corners), faceCorners)] {
				setLane(to.Corners[3*i:], lane, corner.Sub(centre))
			}
			setLane(to.Normal[:], lane, face.Normal)
			if to.Curve[lane], to.Count[lane] = float32(face.Curve), float32(len(face.Corners)); len(face.Corners) <= faceCorners {
				most = max(most, len(face.Corners))
			}
		}
	}
	return most
}
