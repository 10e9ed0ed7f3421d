package bvh

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

func randomBox(r *rand.Rand, size float32) (b Box) {
	for axis := range 3 {
		b.Low[axis] = 20 * r.Float32()
		b.High[axis] = b.Low[axis] + size*r.Float32()
	}
	return b
}

// gap is negative or zero for boxes that overlap.
func gap(a, b Box) float32 {
	widest := float32(-math.MaxFloat32)
	for axis := range 3 {
		widest = max(widest, a.Low[axis]-b.High[axis], b.Low[axis]-a.High[axis])
	}
	return widest
}

// The sizes give trees of one to four levels.
func TestSearchesFindExactlyWhatOverlapsAsItemsComeMoveAndGo(t *testing.T) {
	for _, level := range simd.Available() {
		for _, size := range []int{1, 15, 17, 300, 5000} {
			r, builder, searcher := rand.New(rand.NewPCG(uint64(size), 1)), Builder{Level: level}, Searcher{Level: level}
			var tree Tree
			var boxes []Box
			add := func() {
				boxes = append(boxes, randomBox(r, 2))
				tree.Put(None, int32(len(boxes)-1), &boxes[len(boxes)-1])
			}
			for range size {
				add()
			}
			for range 8 {
				if tree.Worn() {
					builder.Build(&tree, tree.Items(), 3, func(item int32) *Box { return &boxes[item] })
				}
				builder.Refresh(&tree)
				checkSearches(t, &searcher, new(tree.Clone()), boxes, []Box{randomBox(r, 1), Nowhere, randomBox(r, 15), randomBox(r, 4)})

				for leaf, item := range tree.Items() {
					switch chance := r.IntN(20); {
					case item == None:
					case chance == 0:
						boxes[item] = Nowhere
						tree.Remove(int32(leaf))
					case chance < 4:
						boxes[item] = randomBox(r, 2)
						tree.Put(int32(leaf), item, &boxes[item])
					}
				}
				add()
			}
		}
	}
}

func checkSearches(t *testing.T, s *Searcher, tree *Tree, boxes, queries []Box) {
	t.Helper()
	var want, walked []Hit
	nearest := float32(math.MaxFloat32)
	for i, query := range queries {
		for item, box := range boxes {
			if apart := gap(box, query); apart <= 0 {
				want = append(want, hitOf(i, int32(item)))
			} else {
				nearest = min(nearest, apart)
			}
		}
		tree.Walk(&query, func(Box) bool { return true }, func(item int32) { walked = append(walked, hitOf(i, item)) })
	}
	got := s.Search(tree, queries...)
	if !slices.Equal(got, walked) {
		t.Fatalf("%v: a search found %v, and a walk %v", s.Level, got, walked)
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Fatalf("%v: found %v, want %v", s.Level, got, want)
	}
	// With one level, every item is tested itself.
	if clearance := s.Clearance(); clearance <= 0 || clearance > nearest || len(tree.levels) == 1 && clearance != nearest {
		t.Fatalf("%v: the clearance is %g, and the nearest item left out is %g away", s.Level, clearance, nearest)
	}
}

func TestASmallBoxVisitsFewNodesOfAGrid(t *testing.T) {
	const side = 200
	items, box := make([]int32, side*side), Box{}
	for i := range items {
		items[i] = int32(i)
	}
	var tree Tree
	new(Builder).Build(&tree, items, 0, func(item int32) *Box {
		x, z := float32(item%side), float32(item/side)
		box = Box{[3]float32{x, 0, z}, [3]float32{x + 1, 0, z + 1}}
		return &box
	})
	for at := float32(0.5); at < side; at += 7 {
		entered, point := 0, [3]float32{at, 0, side - at}
		tree.Walk(&Box{point, point}, func(Box) bool { entered++; return true }, func(int32) {})
		if entered > 3*len(tree.levels) {
			t.Errorf("%v is in %d boxes of a tree of %d levels", point, entered, len(tree.levels))
		}
	}
}
