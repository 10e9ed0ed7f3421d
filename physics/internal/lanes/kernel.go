package lanes

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

const (
	cellBytes   = 4
	vectorBytes = simd.Width * cellBytes
	rowCells    = simd.RowBytes / cellBytes
)

// Kernel is the record of one kernel's inputs and outputs.
type Kernel struct {
	name     string
	fields   int // in a block
	places   []place
	signs    F
	least    F
	twinned  bool
	streamed bool
}

// Index is a field of a block that picks, for each lane, a row of a table. See [simd.Index].
type Index struct{ field int }

// row is eight cells of a table, which are gathered and scattered together.
type row struct {
	table, index, offset int
	cells                []place
}

// place is a number in memory, as it was read and as the kernel left it.
type place struct {
	was F
	now *F
}

func (p place) changed() bool { return p.was != *p.now }

// leaves visits the numbers and indices in a struct, in order.
func leaves(v reflect.Value, visit func(reflect.Value)) {
	switch {
	case v.Type() == reflect.TypeFor[F]() || v.Type() == reflect.TypeFor[Index]():
		visit(v)
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			leaves(v.Index(i), visit)
		}
	default:
		for i := range v.NumField() {
			leaves(v.Field(i), visit)
		}
	}
}

func bind(leaf reflect.Value, e expression) place {
	now := leaf.Addr().Interface().(*F)
	*now = record(e)
	return place{*now, now}
}

// Block returns the next part of the kernel's block: a vector for each F and [Index] in T.
func Block[T any](k *Kernel) *T {
	t := new(T)
	leaves(reflect.ValueOf(t).Elem(), func(leaf reflect.Value) {
		if index, ok := leaf.Addr().Interface().(*Index); ok {
			index.field = k.fields
		} else {
			k.places = append(k.places, bind(leaf, expression{op: opField, at: k.fields}))
		}
		k.fields++
	})
	return t
}

// Row returns the numbers that start so many bytes into each lane's row of a table. They are padded to a
// multiple of [simd.RowBytes], and writing may put anything in the padding. Two lanes may write one row only if
// they write the same.
func Row[T any](k *Kernel, table int, index Index, offset int) *T {
	t, r := new(T), &row{table: table, index: index.field, offset: offset}
	leaves(reflect.ValueOf(t).Elem(), func(leaf reflect.Value) {
		if len(r.cells) == rowCells {
			r = &row{table: table, index: index.field, offset: r.offset + simd.RowBytes}
		}
		cell := bind(leaf, expression{op: opCell, at: len(r.cells), row: r})
		r.cells, k.places = append(r.cells, cell), append(k.places, cell)
	})
	return t
}

// Uniforms returns the numbers in [simd.Args.Uniforms].
func Uniforms[T any]() T {
	var t T
	at := 0
	leaves(reflect.ValueOf(&t).Elem(), func(leaf reflect.Value) {
		bind(leaf, expression{op: opUniform, at: at})
		at++
	})
	return t
}

// Signs puts the sign bits of a number in [simd.Args.Signs].
func (k *Kernel) Signs(of F) { k.signs = of }

// Least lowers [simd.Args.Least] to a number. The kernel must not be twinned.
func (k *Kernel) Least(of F) { k.least = of }

// Twin has x86 run two vectors of lanes at once. That is for a kernel that is one long chain of operations, each
// waiting for the last.
func (k *Kernel) Twin() { k.twinned = true }

// Stream is for a kernel that may be the first in a while to visit its blocks. See [simd.Args.Cold].
func (k *Kernel) Stream() { k.streamed = true }

// Fields returns how many vectors the kernel's block has so far.
func (k *Kernel) Fields() int { return k.fields }

// program is a kernel without its repeated and unused operations.
type program struct {
	*Kernel
	same     map[*node]*node // from any recorded node to the one that is computed
	steps    []*node         // the arithmetic, in order
	stores   []place         // changed fields
	scatters []*row          // changed rows
}

func (k *Kernel) compile() *program {
	p, known := &program{Kernel: k, same: map[*node]*node{}}, map[expression]*node{}
	var need func(n *node) *node
	need = func(n *node) *node {
		if p.same[n] == nil {
			e := n.expression
			for i, arg := range n.operands() {
				e.args[i] = need(arg)
			}
			if known[e] == nil {
				known[e] = &node{e, n.serial}
			}
			known[e].serial = min(known[e].serial, n.serial)
			p.same[n] = known[e]
		}
		return p.same[n]
	}
	var results []*node
	for _, place := range k.places {
		if !place.changed() {
			continue
		}
		*place.now = F{place.now.recorded()}
		results = append(results, need(place.now.node))
		need(place.was.node)
		if r := place.was.row; r == nil {
			p.stores = append(p.stores, place)
		} else if !slices.Contains(p.scatters, r) {
			p.scatters = append(p.scatters, r)
			for _, cell := range r.cells {
				need(cell.was.node)
			}
		}
	}
	for _, result := range []F{k.signs, k.least} {
		if result.node != nil {
			results = append(results, need(result.node))
		}
	}
	p.steps = slices.DeleteFunc(slices.Collect(maps.Values(known)), func(n *node) bool { return n.op < opAdd })
	slices.SortFunc(p.steps, func(a, b *node) int { return cmp.Compare(a.serial, b.serial) })
	p.steps = fuse(p.steps, results)
	return p
}

func (e *expression) operands() []*node {
	if at := slices.Index(e.args[:], nil); at >= 0 {
		return e.args[:at]
	}
	return e.args[:]
}
