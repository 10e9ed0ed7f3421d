package bvh

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// Builder is the memory for building and refreshing trees.
type Builder struct {
	Level simd.Level

	keys    []key
	changed []uint32 // nodes of one level
	unions  unionBlock
	args    simd.Args
}

// key is a leaf while a tree is being built.
type key struct {
	centre [3]float32 // doubled
	item   int32
}

// Build makes a tree of some items, which may be its own, with room for so many more. Each node gets items that are
// near each other. None is left out.
func (b *Builder) Build(t *Tree, items []int32, spare int, boxOf func(item int32) *Box) {
	b.keys = slices.Grow(b.keys[:0], len(items))
	for _, item := range items {
		if item != None {
			box := boxOf(item)
			b.keys = append(b.keys, key{item: item})
			centre := &b.keys[len(b.keys)-1].centre
			centre[0], centre[1], centre[2] = box.Low[0]+box.High[0], box.Low[1]+box.High[1], box.Low[2]+box.High[2]
		}
	}
	arrange(b.keys)
	t.resize(len(b.keys) + spare)
	for i := range b.keys {
		t.Put(None, b.keys[i].item, boxOf(b.keys[i].item))
	}
	t.wear = 0
	b.Refresh(t)
}

// resize empties the tree and gives it room for so many leaves.
func (t *Tree) resize(leaves int) {
	var empty node
	for child := range uint(fanOut) {
		empty.set(child, &Nowhere)
	}
	t.levels, t.items = t.levels[:0], slices.Grow(t.items[:0], leaves)
	for count := max(leaves, 1); len(t.levels) == 0 || count > 1; {
		count = (count + fanOut - 1) / fanOut
		t.levels = grow.To(t.levels, len(t.levels)+1)
		level := &t.levels[len(t.levels)-1]
		for *level = slices.Grow((*level)[:0], count); len(*level) < count; {
			*level = append(*level, empty)
		}
	}
	t.dirty = grow.To(t.dirty, len(t.levels[0])/64+1)
	clear(t.dirty)
}

// Refresh brings the boxes above the changed leaves up to date.
func (b *Builder) Refresh(t *Tree) {
	b.changed = b.changed[:0]
	for i, word := range t.dirty {
		for t.dirty[i] = 0; word != 0; word &= word - 1 {
			b.changed = append(b.changed, uint32(64*i+bits.TrailingZeros64(word)))
		}
	}
	for level := 1; level < len(t.levels); level++ {
		b.args.Tables[0] = unsafe.Pointer(&t.levels[level-1][0])
		for children := range slices.Chunk(b.changed, simd.Width) {
			for lane := range simd.Width {
				b.unions.Node[lane] = children[min(lane, len(children)-1)] * uint32(unsafe.Sizeof(node{}))
			}
			unite[b.Level](unsafe.Pointer(&b.unions), len(children), &b.args)
			for lane, child := range children {
				var box Box
				b.unions.Union.get(uint(lane), &box)
				t.levels[level][child/fanOut].set(uint(child), &box)
				children[lane] = child / fanOut
			}
		}
		b.changed = slices.Compact(b.changed)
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
		partition(keys, split, longestAxis(keys))
		arrange(keys[:split])
		keys = keys[split:]
	}
}

// longestAxis goes by a sample.
func longestAxis(keys []key) (longest int) {
	var lengths [3]float32
	for axis := range lengths {
		low, high := keys[0].centre[axis], keys[0].centre[axis]
		for i := 1; i < len(keys); i += (1 + len(keys)/32) | 1 {
			low, high = min(low, keys[i].centre[axis]), max(high, keys[i].centre[axis])
		}
		if lengths[axis] = high - low; lengths[axis] > lengths[longest] {
			longest = axis
		}
	}
	return longest
}

// partition puts the lowest keys along an axis before the split, by Hoare's selection.
func partition(keys []key, split, axis int) {
	for first, last := 0, len(keys)-1; first < last; {
		// The pivot is not from the middle, where a regular mesh has its extremes as often as not.
		pivot, i, j := keys[first+int(uint64(uint32(first+last)*0x9e3779b9)*uint64(last-first+1)>>32)].centre[axis], first, last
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
