package bvh

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// Searcher is one thread's memory for searching trees.
type Searcher struct {
	Level simd.Level

	args        simd.Args
	hits, spare []Hit
	masks       []uint16 // by hit: the children that its box overlaps
}

// Hit is an item that one of some boxes overlaps. While a search goes on, it is a node.
type Hit struct{ Box, Item int32 }

// Search lists what overlaps each of some boxes, in the order of the boxes. The list lasts until the next search.
//
// It goes down a level at a time with all the boxes, so that no test has to wait for the result of the last.
func (s *Searcher) Search(t *Tree, boxes ...Box) []Hit {
	s.hits = s.hits[:0]
	s.args.ResetLeast()
	for i := range boxes {
		if b := &boxes[i]; len(t.levels) > 0 && b.Low[0] <= b.High[0] && b.Low[1] <= b.High[1] && b.Low[2] <= b.High[2] {
			s.hits = append(s.hits, Hit{Box: int32(i)})
		}
	}
	for _, level := range slices.Backward(t.levels) {
		s.descend(s.test(level, boxes))
	}
	for i := range s.hits {
		s.hits[i].Item = t.items[s.hits[i].Item]
	}
	return s.hits
}

// test finds the children that each hit's box overlaps, and returns how many there are.
func (s *Searcher) test(level []node, boxes []Box) (children int) {
	masks, kernel := slices.Grow(s.masks[:0], len(s.hits))[:len(s.hits)], overlap[s.Level]
	for i, hit := range s.hits {
		*(*Box)(unsafe.Pointer(&s.args.Uniforms)) = boxes[hit.Box]
		kernel(unsafe.Pointer(&level[hit.Item]), fanOut, &s.args)
		masks[i] = ^s.args.Signs[0]
		children += bits.OnesCount16(masks[i])
	}
	s.masks = masks
	return children
}

// descend replaces the hits with their children.
func (s *Searcher) descend(children int) {
	// Children are written this many at a time, and the surplus is overwritten. That spares most unpredictable branches.
	const burst = 4
	below, next := slices.Grow(s.spare[:0], children+burst)[:children+burst], 0
	for i, hit := range s.hits {
		mask, first := uint32(s.masks[i]), hit.Item*fanOut
		end := next + bits.OnesCount32(mask)
		for more := true; more; next, more = next+burst, mask != 0 {
			to := (*[burst]Hit)(below[next:])
			to[0], mask = Hit{hit.Box, first + int32(bits.TrailingZeros32(mask))}, mask&(mask-1)
			to[1], mask = Hit{hit.Box, first + int32(bits.TrailingZeros32(mask))}, mask&(mask-1)
			to[2], mask = Hit{hit.Box, first + int32(bits.TrailingZeros32(mask))}, mask&(mask-1)
			to[3], mask = Hit{hit.Box, first + int32(bits.TrailingZeros32(mask))}, mask&(mask-1)
		}
		next = end
	}
	s.hits, s.spare = below[:children], s.hits
}

// Clearance returns a distance that every item which the last search left out is at least from its boxes.
func (s *Searcher) Clearance() float32 { return s.args.Lowest() }

// Walk visits the items whose boxes overlap one box and pass a test. A node that fails the test is passed over whole.
// A visit may shrink the box.
func (t *Tree) Walk(within *Box, test func(Box) bool, visit func(item int32)) {
	t.walk(len(t.levels)-1, 0, within, test, visit)
}

func (t *Tree) walk(level int, index uint, within *Box, test func(Box) bool, visit func(item int32)) {
	n := &t.levels[level][index]
	for child := range uint(fanOut) {
		apart := func(axis int) uint32 {
			return math.Float32bits(within.High[axis]-n.Low[axis][child]) | math.Float32bits(n.High[axis][child]-within.Low[axis])
		}
		if int32(apart(0)|apart(1)|apart(2)) < 0 {
			continue
		}
		var box Box
		switch n.get(child, &box); {
		case box.Low[0] > box.High[0] || !test(box):
		case level == 0:
			visit(t.items[index*fanOut+child])
		default:
			t.walk(level-1, index*fanOut+child, within, test, visit)
		}
	}
}
