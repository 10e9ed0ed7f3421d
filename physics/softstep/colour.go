package softstep

import (
	"math"
	"math/bits"
	"slices"

	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// colours is the most colours in one round: the bits of a word.
const colours = 64

// colouring is some constraints sorted into runs that share no body. From one step to the next most are the same.
type colouring struct {
	given, sorted []constraint
	runs          []run
}

type run struct{ variant, lanes uint32 }

// palette is a worker's memory for colouring. Taken and counts are zero between uses.
type palette struct {
	taken   []uint64                         // by row: the colours of its constraints
	counts  [(colours + 1) * variants]uint32 // by bucket, which is a colour and a variant
	buckets []uint16                         // by constraint
	left    []constraint
}

// pack adds batches for some constraints, given how they were last coloured.
func (w *worker) pack(kind kind, constraints []constraint, c *colouring) {
	if !slices.Equal(constraints, c.given) {
		c.given, c.sorted, c.runs = append(c.given[:0], constraints...), grow.To(c.sorted, len(constraints)), c.runs[:0]
		for len(constraints) > 0 {
			constraints = w.colour(kind, constraints, c)
		}
	}
	rest := c.sorted
	for _, r := range c.runs {
		w.blocks.add(&recipes[kind][r.variant], kind, rest[:r.lanes])
		rest = rest[r.lanes:]
	}
}

// colour is one round of greedy graph colouring: each constraint takes the first colour that neither of its bodies has
// yet. It returns those that find none left.
func (p *palette) colour(kind kind, constraints []constraint, c *colouring) []constraint {
	p.buckets = grow.To(p.buckets, len(constraints))
	taken, buckets, counts, sorted := p.taken, p.buckets, &p.counts, c.sorted[len(c.sorted)-len(constraints):]
	used, firstTakes := uint64(0), uint64(math.MaxUint64)
	if kind == groundKind { // the ground is in every one
		firstTakes = 0
	}
	for i, c := range constraints {
		a, b := &taken[c.a/simd.RowBytes], &taken[c.b/simd.RowBytes]
		theirs := *a | *b
		own := ^theirs & (theirs + 1)
		*a, *b, used = *a|own&firstTakes, *b|own, used|own
		buckets[i] = uint16(bits.TrailingZeros64(own)*variants) + uint16(c.variant)
		counts[buckets[i]]++
	}
	ends, coloured := counts[:bits.Len64(used)*variants], uint32(0)
	for bucket, count := range ends {
		ends[bucket], coloured = coloured, coloured+count
	}
	counts[colours*variants] = coloured
	for i, c := range constraints {
		at := &counts[min(buckets[i], colours*variants)]
		sorted[*at], taken[c.a/simd.RowBytes], taken[c.b/simd.RowBytes] = c, 0, 0
		*at++
	}
	c.cut(kind, ends)
	clear(ends)
	clear(counts[colours*variants:])
	p.left = append(p.left[:0], sorted[coloured:]...)
	return p.left
}

// cut adds the runs of one round, given where each bucket ends.
func (c *colouring) cut(kind kind, ends []uint32) {
	next := uint32(0)
	for bucket, end := range ends {
		// The last block of larger constraints is topped up with smaller ones of its colour.
		if variant := bucket % variants; end > next {
			lanes := min(uint32(simd.Blocks(int(end-next)))*simd.Width, ends[bucket+recipes[kind][variant].covers]-next)
			c.runs, next = append(c.runs, run{uint32(variant), lanes}), next+lanes
		}
	}
}
