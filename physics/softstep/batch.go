package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// kind sorts constraints, in the order in which they are solved. Joints have the last word.
type kind int

const (
	contactKind kind = iota
	groundKind       // a contact with a static body
	jointKind
	kinds
)

// constraint is a link between two rows.
type constraint struct {
	slot, a, b uint32
	variant    uint32 // which of its kind's recipes it needs
}

// batch is consecutive blocks of constraints that share no body.
type batch struct {
	*recipe
	start, lanes   int
	splits, merges bool // it is the first, or the last, of those that act on shares of hubs
}

// batches is a part's blocks.
type batches struct {
	bodies  []bodyBlock
	vectors []simd.Vector
	list    []batch
}

func (b *batches) header(batch *batch, block int) *header {
	return (*header)(unsafe.Pointer(&b.vectors[batch.start+block*batch.vectors]))
}

// add appends a batch. Spare lanes repeat the last constraint, so they write just what it writes.
func (b *batches) add(r *recipe, kind kind, constraints []constraint) {
	recordBytes := uint32(unsafe.Sizeof(collide.Contact{}))
	if kind == jointKind {
		recordBytes = uint32(unsafe.Sizeof(jointRecord{}))
	}
	b.list = append(b.list, batch{})
	added := &b.list[len(b.list)-1] // filled in place, since copying one in would wait for the last batch's stores
	added.recipe, added.start, added.lanes = r, len(b.vectors), len(constraints)
	b.vectors = grow.To(b.vectors, len(b.vectors)+simd.Blocks(added.lanes)*r.vectors)
	for block := range simd.Blocks(added.lanes) {
		h, rest := b.header(added, block), constraints[block*simd.Width:]
		for lane := range simd.Width {
			c := &rest[min(lane, len(rest)-1)]
			h.A[lane], h.B[lane], h.Record[lane] = c.a, c.b, c.slot*recordBytes
		}
	}
}
