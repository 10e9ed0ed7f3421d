package bvh

import (
	"math"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// Searcher is one thread's memory for searching trees.
type Searcher struct {
	Level simd.Level

	args        simd.Args
	hits, spare []Hit
	misses      []uint16 // by hit: the children that its box does not overlap
}

// Hit is an item that one of some boxes overlaps. While a search goes on, it is a node.
type Hit int64

func hitOf(box int, item int32) Hit { return Hit(box)<<32 | Hit(item) }

// Box returns the box's place among those that were searched for.
func (h Hit) Box() int { return int(h >> 32) }

// Item returns the item.
func (h Hit) Item() int32 { return int32(h) }

// Search lists what overlaps each of some boxes, in the order of the boxes. The list lasts until the next search.
//
// It goes down a level at a time with all the boxes, so that no test has to wait for the result of the last.
func (s *Searcher) Search(t *Tree, boxes ...Box) []Hit {
	hits, below, kernel := s.hits[:0], s.spare, overlap[s.Level]
	s.args.ResetLeast()
	for i := range boxes {
		if b := &boxes[i]; len(t.levels) > 0 && b.Low[0] <= b.High[0] && b.Low[1] <= b.High[1] && b.Low[2] <= b.High[2] {
			hits = append(hits, hitOf(i, 0))
		}
	}
	for depth := len(t.levels) - 1; depth >= 0; depth-- {
		s.misses = grow.To(s.misses, len(hits))
		for i, hit := range hits {
			*(*Box)(unsafe.Pointer(&s.args.Uniforms)) = boxes[hit.Box()]
			kernel(unsafe.Pointer(&t.levels[depth][hit.Item()]), fanOut, &s.args)
			s.misses[i] = s.args.Signs[0]
		}
		below = below[:0]
		for i, hit := range hits {
			below = simd.AppendLanes(below, hitOf(hit.Box(), hit.Item()*fanOut), ^s.misses[i])
		}
		hits, below = below, hits
	}
	for i, hit := range hits {
		hits[i] = hitOf(hit.Box(), t.items[hit.Item()])
	}
	s.hits, s.spare = hits, below
	return hits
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
