package softstep

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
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
	a, b, slot uint32
	size       uint8 // which of its kind's recipes it needs
	bucket     uint16
}

// stage is one pass over a part's constraints.
type stage int

const (
	prepare stage = iota
	warm
	solve
	relax
	save
	meter
	// Contacts only.
	foresee
	bounce
	// Joints only.
	aim
	reaim
	follow
	lead
	stages
)

// kicks reports whether a stage changes velocities.
func (s stage) kicks() bool { return s == warm || s == solve || s == relax || s == bounce || s == lead }

// recipe is the kernels for one layout of block. A stage that does not apply has none.
type recipe struct {
	vectors int // in a block
	covers  int // how many of the recipes after it it can stand in for
	kernels [stages]*simd.Kernel
}

func contactRecipe(vectors, covers int, kernels ...*simd.Kernel) recipe {
	r := recipe{vectors: vectors, covers: covers}
	copy(r.kernels[:], kernels)
	return r
}

// The sizes of joints. Those of contacts are for up to four points, for two, and for one.
const (
	ballJoint = iota
	slackJoint
	hingeJoint
	yieldingBall
	yieldingHinge
	sizes
)

var (
	sizeOf  = [collide.MaxPoints + 1]uint8{0, 2, 1, 0, 0}
	recipes = [kinds][sizes]recipe{
		jointKind: {
			{jointVectors, 1, [stages]*simd.Kernel{prepare: &prepareBalls, warm: &warmBalls, solve: &solveBalls, relax: &relaxBalls, save: &saveBalls, meter: &meterBalls, aim: &aimBalls, reaim: &reaimBalls, follow: &followBalls, lead: &leadBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareSlackBalls, warm: &warmSlackBalls, solve: &leadSlackBalls, relax: &relaxSlackBalls, save: &saveSlackBalls, meter: &meterSlackBalls, aim: &aimSlackBalls, reaim: &reaimSlackBalls, follow: &followSlackBalls, lead: &leadSlackBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareHinges, warm: &warmHinges, solve: &solveHinges, relax: &relaxHinges, save: &saveHinges, meter: &meterHinges, aim: &aimHinges, reaim: &reaimHinges, follow: &followHinges, lead: &leadHinges}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareYieldingBalls, warm: &warmYieldingBalls, solve: &solveYieldingBalls, relax: &relaxYieldingBalls, save: &saveYieldingBalls, meter: &meterYieldingBalls, aim: &aimYieldingBalls, reaim: &reaimYieldingBalls, follow: &followYieldingBalls, lead: &leadYieldingBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareYieldingHinges, warm: &warmYieldingHinges, solve: &solveYieldingHinges, relax: &relaxYieldingHinges, save: &saveYieldingHinges, meter: &meterYieldingHinges, aim: &aimYieldingHinges, reaim: &reaimYieldingHinges, follow: &followYieldingHinges, lead: &leadYieldingHinges}},
		},
		contactKind: {
			contactRecipe(vectorsOfContacts4, 2, &prepareContacts4, &warmContacts4, &solveContacts4, &relaxContacts4, &saveContacts4, &meterContacts4, &foreseeContacts4, &bounceContacts4),
			contactRecipe(vectorsOfContacts2, 1, &prepareContacts2, &warmContacts2, &solveContacts2, &relaxContacts2, &saveContacts2, &meterContacts2, &foreseeContacts2, &bounceContacts2),
			contactRecipe(vectorsOfContacts1, 0, &prepareContacts1, &warmContacts1, &solveContacts1, &relaxContacts1, &saveContacts1, &meterContacts1, &foreseeContacts1, &bounceContacts1),
		},
		groundKind: {
			contactRecipe(vectorsOfGrounds4, 2, &prepareGrounds4, &warmGrounds4, &solveGrounds4, &relaxGrounds4, &saveGrounds4, &meterGrounds4, &foreseeGrounds4, &bounceGrounds4),
			contactRecipe(vectorsOfGrounds2, 1, &prepareGrounds2, &warmGrounds2, &solveGrounds2, &relaxGrounds2, &saveGrounds2, &meterGrounds2, &foreseeGrounds2, &bounceGrounds2),
			contactRecipe(vectorsOfGrounds1, 0, &prepareGrounds1, &warmGrounds1, &solveGrounds1, &relaxGrounds1, &saveGrounds1, &meterGrounds1, &foreseeGrounds1, &bounceGrounds1),
		},
	}
)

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

func (b *batches) header(batch batch, block int) *header {
	return (*header)(unsafe.Pointer(&b.vectors[batch.start+block*batch.vectors]))
}

// colours is the most colours in one round: the bits of a word.
const colours = 64

// colour packs constraints into batches by greedy graph colouring: each takes the first colour that
// neither of its bodies has yet. Those that find none left go round again.
func (w *worker) colour(kind kind, constraints []constraint) {
	taken, counts := w.taken, &w.counts
	// The ground is in every contact of its kind, and never takes a colour.
	shared := uint64(math.MaxUint64)
	if kind == groundKind {
		shared = 0
	}
	for len(constraints) > 0 {
		used := uint64(0)
		for i := range constraints {
			c := &constraints[i]
			a, b := &taken[c.a/simd.RowBytes], &taken[c.b/simd.RowBytes]
			theirs := *a | *b
			own := ^theirs & (theirs + 1)
			*a, *b, used = *a|own&shared, *b|own, used|own
			c.bucket = uint16(bits.TrailingZeros64(own)*sizes) + uint16(c.size)
			counts[c.bucket]++
		}
		buckets, next := counts[:bits.Len64(used)*sizes], int32(0)
		for bucket, count := range buckets {
			buckets[bucket], next = next, next+count
		}
		counts[colours*sizes] = next
		w.sorted = sized(w.sorted, len(constraints))
		for _, c := range constraints {
			at := &counts[min(c.bucket, colours*sizes)]
			w.sorted[*at], taken[c.a/simd.RowBytes], taken[c.b/simd.RowBytes] = c, 0, 0
			*at++
		}
		w.batch(kind, buckets)
		clear(buckets)
		clear(counts[colours*sizes:])
		constraints = append(constraints[:0], w.sorted[next:]...)
	}
}

// batch adds the batches of the sorted constraints, given where each bucket of them ends.
func (w *worker) batch(kind kind, ends []int32) {
	next := 0
	for bucket, end := range ends {
		// The last block of larger constraints is topped up with smaller ones of its colour.
		if lanes := int(end) - next; lanes > 0 {
			r := &recipes[kind][bucket%sizes]
			lanes = min(blocks(lanes)*simd.Width, int(ends[bucket+r.covers])-next)
			w.blocks.add(r, kind, w.sorted[next:next+lanes])
			next += lanes
		}
	}
}

func blocks(lanes int) int { return (lanes + simd.Width - 1) / simd.Width }

// add appends a batch. Spare lanes repeat the last constraint, so they write just what it writes.
func (b *batches) add(r *recipe, kind kind, constraints []constraint) {
	recordBytes := uint32(unsafe.Sizeof(collide.Contact{}))
	if kind == jointKind {
		recordBytes = uint32(unsafe.Sizeof(jointRecord{}))
	}
	added := batch{recipe: r, start: len(b.vectors), lanes: len(constraints)}
	b.list, b.vectors = append(b.list, added), sized(b.vectors, len(b.vectors)+blocks(added.lanes)*r.vectors)
	for block := range blocks(added.lanes) {
		h, rest := b.header(added, block), constraints[block*simd.Width:]
		for lane := range simd.Width {
			c := &rest[min(lane, len(rest)-1)]
			h.A[lane], h.B[lane], h.Record[lane] = c.a, c.b, c.slot*recordBytes
		}
	}
}
