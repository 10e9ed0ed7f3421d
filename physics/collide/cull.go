package collide

import (
	"iter"
	"math"
	"math/bits"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// Most pairs need no geometry in most steps. Each remembers its gap, and adds up how far its bodies may have drifted
// against each other since. It is measured again when they may have closed that gap or, if they touch, when they have
// drifted past a tolerance. The cull kernel does those sums for a block of pairs at a time.
//
// Keeping a pair's contacts while it hardly moves is Box3D's contact recycling (Erin Catto, github.com/erincatto/box3d).

const (
	// recycleShare of a body's thickness is a drift too small to change its contacts.
	recycleShare = 0.03
	// maxRecycle caps that drift, in metres.
	maxRecycle = 0.004
	// stale is the drift of a pair that has to be measured afresh.
	stale = math.MaxFloat32
)

// pairFlags has a bit for each pair of a block.
type pairFlags struct {
	active  uint16 // one of its bodies moves
	linked  uint16 // it constrains a dynamic body
	jointed uint16
}

func (f pairFlags) colliding() uint16 { return f.active &^ f.jointed }

// laneOf returns a pair's block and its lane there.
func laneOf(slot int32) (block, lane uint) { return uint(slot) / simd.Width, uint(slot) % simd.Width }

func setBit(mask *uint16, lane uint, on bool) {
	if *mask &^= 1 << lane; on {
		*mask |= 1 << lane
	}
}

// slots visits the pairs of a block whose bits are set.
func slots(block int, mask uint16) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for mask != 0 && yield(int32(block*simd.Width+bits.TrailingZeros16(mask))) {
			mask &= mask - 1
		}
	}
}

// fillLane tells the cull kernel of a pair.
func (w *World) fillLane(slot int32, drift float32) {
	block, lane := laneOf(slot)
	if int(block) == len(w.blocks) {
		w.blocks, w.flags = grow.Append(w.blocks, pairBlock{}), append(w.flags, pairFlags{})
	}
	p, l, flags := &w.pairs[slot], &w.blocks[block], &w.flags[block]
	a, b := &w.proxies[p.a], &w.proxies[p.b]
	l.A[lane], l.B[lane] = uint32(p.a)*simd.RowBytes, uint32(p.b)*simd.RowBytes
	l.Tolerance[lane], l.Near[lane], l.Grounded[lane] = simd.Min(a.tolerance, b.tolerance), simd.Min(a.near, b.near), 1
	if a.role == dynamic {
		l.Grounded[lane] = 0
	}
	setBit(&flags.active, lane, a.moving || b.moving)
	setBit(&flags.jointed, lane, p.jointed)
	w.noteGap(slot, p.linked() && (a.role == dynamic || b.role == dynamic))
	l.Drift[lane] = drift
}

// noteGap tells the cull kernel that a pair has just been measured.
func (w *World) noteGap(slot int32, linked bool) {
	block, lane := laneOf(slot)
	l := &w.blocks[block]
	if l.Drift[lane], l.Clearance[lane] = 0, w.pairs[slot].gap; linked {
		l.Clearance[lane] = 0
	}
	setBit(&w.flags[block].linked, lane, linked)
}

// culledMargin returns the margin that the cull kernel found for a pair in this step.
func (w *World) culledMargin(slot int32) float64 {
	block, lane := laneOf(slot)
	return float64(w.blocks[block].Margin[lane])
}

func (w *World) drift(slot int32) float32 {
	block, lane := laneOf(slot)
	return w.blocks[block].Drift[lane]
}

// invalidate has a body's pairs measured afresh as soon as either of their bodies moves. It follows every change in
// whether the body does.
func (w *World) invalidate(id physics.BodyID) {
	for _, n := range w.neighboursOf(id) {
		block, lane := laneOf(n.slot)
		flags, active := &w.flags[block], w.proxies[id].moving || w.proxies[n.other].moving
		if active && flags.active>>lane&1 == 0 {
			w.woken = append(w.woken, n.slot)
		}
		setBit(&flags.active, lane, active)
		w.blocks[block].Drift[lane] = stale
	}
}

// cull lists the pairs in a range of blocks that have to be measured in this step.
func (w *World) cull(start, end int, k *worker) []int32 {
	uniforms := cullUniforms{Fall: float32(w.fall.Len())}
	if w.options.Reuse && uniforms.Fall < nearby {
		uniforms.Recycling = 1
	}
	*(*cullUniforms)(unsafe.Pointer(&k.args.Uniforms)) = uniforms
	k.args.Cold = true
	due, kernel := k.due[:0], cull[k.level]
	for block := start; block < end; {
		run := 0
		for block+run < end && run < simd.MaxSigned && w.flags[block+run].colliding() != 0 {
			run++
		}
		if run > 0 {
			kernel(unsafe.Pointer(&w.blocks[block]), run*simd.Width, &k.args)
		}
		for i, signs := range k.args.Signs[:run] {
			due = simd.AppendLanes(due, int32((block+i)*simd.Width), signs&w.flags[block+i].colliding())
		}
		block += max(run, 1)
	}
	k.due = due
	return due
}
