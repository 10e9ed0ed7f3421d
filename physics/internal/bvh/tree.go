package bvh

import (
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

const (
	fanOut = simd.Width
	// maxWear is how many new boxes per leaf a tree takes before its order is worth renewing.
	maxWear = 4
	// insertWear is the wear of a new leaf, which goes at the end wherever its item is.
	insertWear = 16
)

// None is no item, or no leaf.
const None = -1

// Box lies along the axes.
type Box struct{ Low, High [3]float32 }

// Nowhere overlaps nothing, and adds nothing to a union.
var Nowhere = Box{
	Low:  [3]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32},
	High: [3]float32{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32},
}

// Tree holds an item in each leaf. Leaves keep their places as their boxes change, until the tree is built again.
type Tree struct {
	levels [][]node // the first holds the leaves' boxes; the last is the root alone
	items  []int32  // by leaf, or None
	dirty  []uint64 // a bit for each node of the first level whose boxes changed
	wear   int
}

func (n *node) set(child uint, b *Box) {
	child %= fanOut
	n.Low[0][child], n.Low[1][child], n.Low[2][child] = b.Low[0], b.Low[1], b.Low[2]
	n.High[0][child], n.High[1][child], n.High[2][child] = b.High[0], b.High[1], b.High[2]
}

func (n *node) get(child uint, b *Box) {
	child %= fanOut
	b.Low[0], b.Low[1], b.Low[2] = n.Low[0][child], n.Low[1][child], n.Low[2][child]
	b.High[0], b.High[1], b.High[2] = n.High[0][child], n.High[1][child], n.High[2][child]
}

// Clone returns a tree that shares no memory with this one.
func (t *Tree) Clone() Tree {
	c := Tree{items: slices.Clone(t.items), dirty: slices.Clone(t.dirty), wear: t.wear}
	for _, level := range t.levels {
		c.levels = append(c.levels, slices.Clone(level))
	}
	return c
}

// Bytes returns about how much memory the tree holds.
func (t *Tree) Bytes() int {
	total := len(t.items) * int(unsafe.Sizeof(t.items[0]))
	for _, level := range t.levels {
		total += len(level) * int(unsafe.Sizeof(node{}))
	}
	return total
}

// Items lists each leaf's item, or None. Neighbours in space are mostly close together.
func (t *Tree) Items() []int32 { return t.items }

// Bounds returns a box that holds every item of a tree that has been built.
func (t *Tree) Bounds() Box {
	all, root := Nowhere, &t.levels[len(t.levels)-1][0]
	for axis := range 3 {
		all.Low[axis], all.High[axis] = slices.Min(root.Low[axis][:]), slices.Max(root.High[axis][:])
	}
	return all
}

func (t *Tree) capacity() int {
	if len(t.levels) == 0 {
		return 0
	}
	return fanOut * len(t.levels[0])
}

// Put sets the box of a leaf, or of a new one if that is None, and returns the leaf. Before the next search the tree
// has to be refreshed or, if it is worn, built again.
func (t *Tree) Put(leaf, item int32, b *Box) int32 {
	if t.wear++; leaf == None {
		leaf, t.items = int32(len(t.items)), append(t.items, item)
		t.wear += insertWear
	}
	if parent := uint(leaf) / fanOut; int(leaf) < t.capacity() {
		t.levels[0][parent].set(uint(leaf), b)
		t.dirty[parent/64] |= 1 << (parent % 64)
	}
	return leaf
}

// Remove empties a leaf.
func (t *Tree) Remove(leaf int32) {
	t.Put(leaf, None, &Nowhere)
	t.items[leaf] = None
}

// Worn reports whether the tree has outgrown its nodes, or its items have moved so much that searches are slow.
func (t *Tree) Worn() bool { return len(t.items) > t.capacity() || t.wear > maxWear*len(t.items) }
