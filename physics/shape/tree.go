package shape

import (
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/stallbox/stallbox/physics/vec"
)

// Tree finds the items near a place, among many that never move: a bounding-volume hierarchy, split along
// a Morton curve as in Lauterbach and others, "Fast BVH Construction on GPUs" (2009).
type Tree struct{ nodes []node }

// node is a box. Its first child comes next in the list, so that a search needs no stack.
type node struct {
	low, high [3]float32
	after     int32 // the first node that is not below this one
	item      int32 // of a leaf, or −1
}

// An item's key is its place on the curve, followed by its index.
const (
	itemBits  = 22
	curveBits = 14 // for each axis
)

// NewTree returns the tree of so many items, given each one's bounds.
func NewTree(items int, bounds func(item int) (low, high vec.V)) Tree {
	keys := make([]uint64, items)
	for i := range keys {
		keys[i] = uint64(i)
	}
	b := builder{bounds, make([]node, 0, 2*items-1)}
	b.order(keys)
	b.build(keys)
	return Tree{b.nodes}
}

type builder struct {
	bounds func(item int) (low, high vec.V)
	nodes  []node
}

func itemOf(key uint64) int { return int(key & (1<<itemBits - 1)) }

// order sorts items along a curve that fills the cube around their centres.
func (b *builder) order(keys []uint64) {
	centre := func(key uint64) vec.V {
		low, high := b.bounds(itemOf(key))
		return low.Add(high)
	}
	low := centre(keys[0])
	high := low
	for _, key := range keys {
		c := centre(key)
		low, high = lowest(low, c), highest(high, c)
	}
	size := high.Sub(low)
	scale := (1<<curveBits - 1) / max(size.X, size.Y, size.Z, 1e-30)
	for i, key := range keys {
		c := centre(key).Sub(low).Scale(scale)
		keys[i] = (interleave(c.X)<<2|interleave(c.Y)<<1|interleave(c.Z))<<itemBits | uint64(itemOf(key))
	}
	slices.Sort(keys)
}

// interleave puts two zeros before each bit of a number's whole part.
func interleave(number float64) uint64 {
	x := uint64(number)
	x = (x | x<<16) & 0x0000ff0000ff
	x = (x | x<<8) & 0x00f00f00f00f
	x = (x | x<<4) & 0x0c30c30c30c3
	return (x | x<<2) & 0x249249249249
}

func (b *builder) build(keys []uint64) {
	at, last := len(b.nodes), len(keys)-1
	if last == 0 {
		low, high := b.bounds(itemOf(keys[0]))
		b.nodes = append(b.nodes, node{outward(low, -1), outward(high, 1), int32(at + 1), int32(itemOf(keys[0]))})
		return
	}
	// Many items in one cell of the curve, like a detailed prop in a wide landscape, get a curve of their own.
	const many = 8
	if last >= many && (keys[0]^keys[last])>>itemBits == 0 {
		b.order(keys)
	}
	split := len(keys) / 2
	if differing := keys[0] ^ keys[last]; differing>>itemBits != 0 {
		bit := bits.Len64(differing) - 1
		split = sort.Search(last, func(i int) bool { return keys[i]>>bit&1 == 1 })
	}
	b.nodes = append(b.nodes, node{})
	b.build(keys[:split])
	b.build(keys[split:])
	first := &b.nodes[at+1]
	second, n := &b.nodes[first.after], &b.nodes[at]
	for axis := range 3 {
		n.low[axis], n.high[axis] = min(first.low[axis], second.low[axis]), max(first.high[axis], second.high[axis])
	}
	n.after, n.item = int32(len(b.nodes)), -1
}

// outward rounds a corner to single precision, away from the box's inside.
func outward(corner vec.V, side float64) (rounded [3]float32) {
	const rounding, least = 1.0 / (1 << 22), 1e-9
	for axis, x := range corner.Mgl() {
		rounded[axis] = float32(x + vec.Mul(side, vec.Mul(math.Abs(x), rounding)+least))
	}
	return rounded
}

func wide(v [3]float32) vec.V { return vec.V{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

func lowest(a, b vec.V) vec.V  { return vec.V{X: min(a.X, b.X), Y: min(a.Y, b.Y), Z: min(a.Z, b.Z)} }
func highest(a, b vec.V) vec.V { return vec.V{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)} }

// Bounds returns the corners of a box that holds every item.
func (t *Tree) Bounds() (low, high vec.V) { return wide(t.nodes[0].low), wide(t.nodes[0].high) }

// AppendOverlapping appends the items whose bounds overlap a box.
func (t *Tree) AppendOverlapping(items []int32, low, high vec.V) []int32 {
	items, _ = t.Search(items, low, high)
	return items
}

// Search is AppendOverlapping, and also returns a distance that all other items are at least from the box.
func (t *Tree) Search(items []int32, lowCorner, highCorner vec.V) (found []int32, clearance float64) {
	if size := highCorner.Sub(lowCorner); math.IsNaN(size.X + size.Y + size.Z) {
		return items, 0
	}
	low, high := outward(lowCorner, -1), outward(highCorner, 1)
	// Positive numbers sort as their bits do, and integers need no branches to compare.
	apart := func(from, to float32) int32 { return int32(math.Float32bits(to - from)) }
	nearest := int32(math.Float32bits(math.MaxFloat32))
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		gap := max(
			apart(high[0], n.low[0]), apart(n.high[0], low[0]),
			apart(high[1], n.low[1]), apart(n.high[1], low[1]),
			apart(high[2], n.low[2]), apart(n.high[2], low[2]),
		)
		if gap > 0 {
			i, nearest = int(n.after), min(nearest, gap)
		} else if i++; n.item >= 0 {
			items = append(items, n.item)
		}
	}
	return items, float64(math.Float32frombits(uint32(nearest)))
}

// along visits the items whose bounds a ray crosses. Each visit returns how long the ray is from then on.
func (t *Tree) along(origin, direction vec.V, length float64, visit func(item int32) float64) {
	const steepest = 1e30 // keeps a ray along a box's side from giving NaN
	inverse := vec.V{X: 1 / direction.X, Y: 1 / direction.Y, Z: 1 / direction.Z}
	inverse = lowest(highest(inverse, vec.V{X: -steepest, Y: -steepest, Z: -steepest}), vec.V{X: steepest, Y: steepest, Z: steepest})
	for i := 0; i < len(t.nodes); {
		n := &t.nodes[i]
		a, b := wide(n.low).Sub(origin).Times(inverse), wide(n.high).Sub(origin).Times(inverse)
		enter, leave := lowest(a, b), highest(a, b)
		if !(max(enter.X, enter.Y, enter.Z, 0) <= min(leave.X, leave.Y, leave.Z, length)) {
			i = int(n.after)
			continue
		}
		if i++; n.item >= 0 {
			length = visit(n.item)
		}
	}
}
