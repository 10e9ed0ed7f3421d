package collide

import (
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// Fitting a body works out how far it is set to go in a step, and gives it new fat bounds if that takes it out of its
// present ones. The kernel is in internal/kernels/body.go.

// fitLanes is the most bodies that are fitted at once: few enough for their records to stay in the nearest cache.
const fitLanes = 4 * simd.Width

// fatBox holds a body with a margin to move in. It is a row for the kernel.
type fatBox struct {
	bvh.Box
	_ [2]float32
}

// fitChanged fits the bodies that need it before a step. Most were fitted as they settled, while their data was at hand,
// so that leaves those which were changed since, or all for a step of another length.
func (w *World) fitChanged(seconds float64) {
	if seconds != w.seconds {
		w.seconds, w.fall = seconds, w.gravity.Scale(seconds*seconds).Limit(tuning.MaxReach)
		w.unfitted = append(append(w.unfitted[:0], w.awake...), w.driven...)
	}
	w.unfitted = slices.DeleteFunc(w.unfitted, func(id physics.BodyID) bool { return !w.proxies[id].moving })
	w.fitAlone(w.unfitted...)
	w.unfitted = w.unfitted[:0]
}

// fitAlone fits bodies that no chunk has.
func (w *World) fitAlone(ids ...physics.BodyID) {
	w.unstepped.clear()
	for ; len(ids) > 0; ids = ids[min(len(ids), fitLanes):] {
		w.fit(&fitChanged, ids[:min(len(ids), fitLanes)], &w.unstepped, &w.workers[0])
	}
	w.notePlaced(w.unstepped.bodies...)
}

// fit runs a kernel on up to fitLanes bodies, and lists in a chunk those that get new fat bounds.
func (w *World) fit(kernel *simd.Kernel, ids []physics.BodyID, c *chunk, k *worker) {
	const longest = 1e9 // seconds that still fit in single precision when they are multiplied
	for i := range uint(simd.Blocks(len(ids)) * simd.Width) {
		// Spare lanes repeat the last body, so they write just what it writes.
		last := min(i, uint(len(ids)-1))
		b, lane, id := &k.fits[i/simd.Width], i%simd.Width, uint32(ids[last])
		if b.Record[lane], b.Row[lane] = id*uint32(unsafe.Sizeof(BodyRecord{})), id*simd.RowBytes; i > last {
			b.IslandSize[lane] = b.IslandSize[last%simd.Width]
			for n := range b.Was {
				b.Was[n][lane] = b.Was[n][last%simd.Width]
			}
		}
	}
	uniforms := (*fitUniforms)(unsafe.Pointer(&k.args.Uniforms))
	uniforms.Seconds = float32(least(w.seconds, longest))
	narrow(&uniforms.Fall, w.fall)
	w.showTables(k)
	kernel[k.level](unsafe.Pointer(&k.fits), len(ids), &k.args)
	for block := range simd.Blocks(len(ids)) {
		for i := range slots(block, k.args.Signs[block]) {
			if int(i) < len(ids) && !w.proxies[ids[i]].ghost {
				c.bodies = append(c.bodies, ids[i])
			}
		}
	}
}

// showTables points a worker's kernels at the bodies, which move in memory as more are added.
func (w *World) showTables(k *worker) {
	k.args.Tables[recordTable] = unsafe.Pointer(unsafe.SliceData(w.records))
	k.args.Tables[restTable] = unsafe.Pointer(unsafe.SliceData(w.rests))
	k.args.Tables[motionTable] = unsafe.Pointer(unsafe.SliceData(w.motions))
	k.args.Tables[fatBoundsTable] = unsafe.Pointer(unsafe.SliceData(w.fatBounds))
}

// span returns the bounds of a point that travels.
func span(from, to vec.V) bvh.Box {
	half := abs(to.Sub(from)).Scale(0.5)
	middle := from.Lerp(to, 0.5)
	return bvh.Box{Low: Narrow(middle.Sub(half)), High: Narrow(middle.Add(half))}
}
