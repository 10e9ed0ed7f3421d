package collide

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

const (
	// fanOut is the number of children of a node: one vector's worth, tested at once.
	fanOut = simd.Width
	// maxWear is how many new boxes per leaf the tree takes before its order is worth renewing.
	maxWear = 4
	// insertWear is the wear of a new leaf, which goes at the end wherever its body is.
	insertWear = 16
)

// tree is a bounding-volume hierarchy with no pointers: node i of a level holds the boxes of nodes
// 16i to 16i+15 of the level below. Leaves keep their places as they move, until the tree is rebuilt.
type tree struct {
	levels [][]node         // the first holds the leaves' boxes; the last is the root alone
	leaves []physics.BodyID // none where a body was removed
	dirty  []int32          // nodes of the first level whose boxes changed
	wear   int
	keys   []key // scratch
}

type node struct{ low, high [3][fanOut]float32 }

// key is a leaf while the tree is being built.
type key struct {
	centre [3]float32
	id     physics.BodyID
}

func (t *tree) clone() tree {
	c := tree{leaves: slices.Clone(t.leaves), dirty: slices.Clone(t.dirty), wear: t.wear}
	for _, level := range t.levels {
		c.levels = append(c.levels, slices.Clone(level))
	}
	return c
}

func (n *node) set(child int32, b *bounds) {
	for axis := range 3 {
		n.low[axis][child], n.high[axis][child] = b.low[axis], b.high[axis]
	}
}

func (n *node) union() (b bounds) {
	for axis := range 3 {
		low, high := n.low[axis][0], n.high[axis][0]
		for child := 1; child < fanOut; child++ {
			low, high = simd.Min(low, n.low[axis][child]), simd.Max(high, n.high[axis][child])
		}
		b.low[axis], b.high[axis] = low, high
	}
	return b
}

func (t *tree) capacity() int {
	if len(t.levels) == 0 {
		return 0
	}
	return fanOut * len(t.levels[0])
}

// put sets the box of a leaf, or of a new one if that is none, and returns the leaf.
func (t *tree) put(leaf int32, id physics.BodyID, b *bounds) int32 {
	if t.wear++; leaf == none {
		leaf, t.leaves = int32(len(t.leaves)), append(t.leaves, id)
		t.wear += insertWear
	}
	if int(leaf) < t.capacity() {
		t.levels[0][leaf/fanOut].set(leaf%fanOut, b)
		t.dirty = append(t.dirty, leaf/fanOut)
	}
	return leaf
}

func (t *tree) remove(leaf int32) {
	t.put(leaf, none, &nowhere)
	t.leaves[leaf] = none
}

func (t *tree) worn() bool { return len(t.leaves) > t.capacity() || t.wear > maxWear*len(t.leaves) }

// refresh brings the boxes above the changed leaves up to date.
func (t *tree) refresh() {
	slices.Sort(t.dirty)
	for level := 1; level < len(t.levels); level++ {
		t.dirty = slices.Compact(t.dirty)
		for i, child := range t.dirty {
			b := t.levels[level-1][child].union()
			t.levels[level][child/fanOut].set(child%fanOut, &b)
			t.dirty[i] = child / fanOut
		}
	}
	t.dirty = t.dirty[:0]
}

// rebuild sorts the leaves so that each node holds bodies that are near each other.
func (t *tree) rebuild(proxies []proxy, fatBounds []bounds) {
	t.keys = t.keys[:0]
	for _, id := range t.leaves {
		if id != none {
			fat := &fatBounds[id]
			t.keys = append(t.keys, key{Narrow(Wide(fat.low).Add(Wide(fat.high))), id})
		}
	}
	arrange(t.keys)
	t.resize(len(t.keys) + len(t.keys)/8 + 1)
	t.leaves, t.dirty = t.leaves[:0], t.dirty[:0]
	for _, k := range t.keys {
		proxies[k.id].leaf = t.put(none, k.id, &fatBounds[k.id])
	}
	t.wear = 0
}

// resize empties the tree and gives it room for so many leaves.
func (t *tree) resize(leaves int) {
	var empty node
	for child := range int32(fanOut) {
		empty.set(child, &nowhere)
	}
	t.levels = t.levels[:0]
	for count := leaves; len(t.levels) == 0 || count > 1; {
		count = (count + fanOut - 1) / fanOut
		t.levels = slices.Grow(t.levels, 1)[:len(t.levels)+1]
		level := &t.levels[len(t.levels)-1]
		for *level = (*level)[:0]; len(*level) < count; {
			*level = append(*level, empty)
		}
	}
}

// arrange halves the keys along their longest axis, again and again, always between whole subtrees.
func arrange(keys []key) {
	for len(keys) > fanOut {
		subtree := fanOut
		for subtree*fanOut < len(keys) {
			subtree *= fanOut
		}
		split := (len(keys) + subtree) / (2 * subtree) * subtree
		// A sample is enough to tell the longest axis.
		low, high := keys[0].centre, keys[0].centre
		for i := 1; i < len(keys); i += 1 + len(keys)/32 {
			for axis, x := range &keys[i].centre {
				low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
			}
		}
		axis, _ := largest(Wide(high).Sub(Wide(low)))
		partition(keys, split, axis)
		arrange(keys[:split])
		keys = keys[split:]
	}
}

// partition puts the lowest keys along an axis before the split, by Hoare's selection.
func partition(keys []key, split, axis int) {
	for first, last := 0, len(keys)-1; first < last; {
		pivot, i, j := keys[(first+last)/2].centre[axis], first, last
		for i <= j {
			for keys[i].centre[axis] < pivot {
				i++
			}
			for keys[j].centre[axis] > pivot {
				j--
			}
			if i <= j {
				keys[i], keys[j] = keys[j], keys[i]
				i, j = i+1, j-1
			}
		}
		if j < split {
			first = i
		}
		if split < i {
			last = j
		}
	}
}

// overlapping lists the bodies whose boxes overlap b. The list lasts until the worker's next search.
func (t *tree) overlapping(b bounds, level simd.Level, k *worker) []physics.BodyID {
	k.found = k.found[:0]
	if len(t.levels) > 0 && b != nowhere {
		copy(k.args.Uniforms[:3], b.low[:])
		copy(k.args.Uniforms[3:], b.high[:])
		t.descend(len(t.levels)-1, 0, overlap[level], k)
	}
	return k.found
}

func (t *tree) descend(depth, index int, test simd.Func, k *worker) {
	test(unsafe.Pointer(&t.levels[depth][index]), fanOut, &k.args)
	for hits := ^k.args.Signs; hits != 0; hits &= hits - 1 {
		if child := index*fanOut + bits.TrailingZeros16(hits); depth == 0 {
			k.found = append(k.found, t.leaves[child])
		} else {
			t.descend(depth-1, child, test, k)
		}
	}
}
