package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// findSlack notes which ball joints end the step slack: without friction, and far from their limits. Only the
// pin of such a joint acts, as in most of a rope or a net, and that takes a fraction of the arithmetic.
func (w *worker) findSlack(b *batch) {
	for block := range simd.Blocks(b.lanes) {
		records := &w.blocks.header(b, block).Record
		for lane, leeway := range w.leeways(b, block)[:min(simd.Width, b.lanes-block*simd.Width)] {
			variant := uint8(ballJoint)
			if leeway >= 0 {
				variant = slackJoint
			}
			w.jointVariants[records[lane]/uint32(unsafe.Sizeof(jointRecord{}))] = variant
		}
	}
}

// noteSlack gives the part's joints the variants that the last step left them with.
func (w *worker) noteSlack() {
	joints, variants := w.part.constraints[jointKind], w.jointVariants
	for i := range joints {
		joints[i].variant = uint32(variants[joints[i].slot])
	}
}

func (w *worker) leeways(b *batch, block int) *simd.Vector {
	return &w.blocks.vectors[b.start+block*b.vectors+leewayVector]
}

// tighten follows the linearizing of slack joints. If one has come near a limit, its batch is solved whole for the rest
// of the step.
func (w *worker) tighten(b *batch) {
	for block := range simd.Blocks(b.lanes) {
		if anyNegative(w.leeways(b, block), b.lanes-block*simd.Width) {
			b.recipe = ballRecipe
			w.onBatch(b, ballRecipe.kernels[linearizeStage])
			return
		}
	}
}
