package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// findSlack notes which ball joints end the step slack: without friction, and far from their limits. Only the
// pin of such a joint acts, as in most of a rope or a net, and that takes a fraction of the arithmetic.
func (w *worker) findSlack(b *batch) {
	for block := range blocks(b.lanes) {
		records := &w.blocks.header(*b, block).Record
		for lane, leeway := range w.leeways(b, block) {
			size := uint8(ballJoint)
			if leeway > 0 {
				size = slackJoint
			}
			w.jointSizes[records[lane]/uint32(unsafe.Sizeof(jointRecord{}))] = size
		}
	}
}

// leeways leaves out a block's spare lanes, which the portable kernels do not compute.
func (w *worker) leeways(b *batch, block int) []float32 {
	return w.blocks.vectors[b.start+block*b.vectors+leewayVector][:min(simd.Width, b.lanes-block*simd.Width)]
}

// tighten follows the aiming of slack joints. If one has come near a limit, its batch is solved whole for the rest
// of the step.
func (w *worker) tighten(b *batch) {
	for block := range blocks(b.lanes) {
		for _, leeway := range w.leeways(b, block) {
			if leeway <= 0 {
				b.recipe = &recipes[jointKind][ballJoint]
				w.onBatch(b, &aimBalls)
				return
			}
		}
	}
}
