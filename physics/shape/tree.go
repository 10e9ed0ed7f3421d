package shape

import (
	"math"

	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// Tree finds the items near a place, among many that never move.
type Tree struct{ boxes bvh.Tree }

// NewTree returns the tree of so many items, given each one's bounds.
func NewTree(items int, bounds func(item int) (low, high vec.V)) (t Tree) {
	all := make([]int32, items)
	for i := range all {
		all[i] = int32(i)
	}
	var box bvh.Box
	builder := bvh.Builder{Level: simd.Best()}
	builder.Build(&t.boxes, all, 0, func(item int32) *bvh.Box {
		low, high := bounds(int(item))
		enclose(&box, low, high)
		return &box
	})
	return t
}

// enclose rounds two corners to single precision, away from the box's inside.
func enclose(box *bvh.Box, low, high vec.V) {
	const rounding, least = 1.0 / (1 << 22), 1e-9
	slack := func(x float64) float64 { return vec.Mul(math.Abs(x), rounding) + least }
	box.Low[0], box.Low[1], box.Low[2] = float32(low.X-slack(low.X)), float32(low.Y-slack(low.Y)), float32(low.Z-slack(low.Z))
	box.High[0], box.High[1], box.High[2] = float32(high.X+slack(high.X)), float32(high.Y+slack(high.Y)), float32(high.Z+slack(high.Z))
}

func wide(v [3]float32) vec.V { return vec.V{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

func lowest(a, b vec.V) vec.V  { return vec.V{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)} }
func highest(a, b vec.V) vec.V { return vec.V{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)} }

// Bounds returns the corners of a box that holds every item.
func (t *Tree) Bounds() (low, high vec.V) {
	all := t.boxes.Bounds()
	return wide(all.Low), wide(all.High)
}

// AppendOverlapping appends the items whose bounds overlap a box.
func (t *Tree) AppendOverlapping(items []int32, low, high vec.V) []int32 {
	var box bvh.Box
	enclose(&box, low, high)
	t.boxes.Walk(&box, func(bvh.Box) bool { return true }, func(item int32) { items = append(items, item) })
	return items
}

// Search is AppendOverlapping in vectors, for the engines.
func (t *Tree) Search(s *bvh.Searcher, items []int32, low, high vec.V) []int32 {
	var box [1]bvh.Box
	enclose(&box[0], low, high)
	for _, hit := range s.Search(&t.boxes, box[:]...) {
		items = append(items, hit.Item())
	}
	return items
}

// along visits the items whose bounds a ray crosses. Each visit returns how long the ray is from then on.
func (t *Tree) along(origin, direction vec.V, length float64, visit func(item int32) float64) {
	const steepest = 1e30 // keeps a ray along a box's side from giving NaN
	inverse := vec.V{X: 1 / direction.X, Y: 1 / direction.Y, Z: 1 / direction.Z}
	inverse = lowest(highest(inverse, vec.V{X: -steepest, Y: -steepest, Z: -steepest}), vec.V{X: steepest, Y: steepest, Z: steepest})
	var within bvh.Box
	shorten := func(to float64) {
		end := origin.Add(direction.Scale(min(to, steepest)))
		length = to
		enclose(&within, lowest(origin, end), highest(origin, end))
	}
	shorten(length)
	t.boxes.Walk(&within, func(box bvh.Box) bool {
		a, b := wide(box.Low).Sub(origin).Times(inverse), wide(box.High).Sub(origin).Times(inverse)
		enter, leave := lowest(a, b), highest(a, b)
		return max(enter.X, enter.Y, enter.Z, 0) <= min(leave.X, leave.Y, leave.Z, length)
	}, func(item int32) {
		if to := visit(item); to < length {
			shorten(to)
		}
	})
}
