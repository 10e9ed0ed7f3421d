package lanes

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// instruction is a line or a few of assembly, and also the vector that they compute.
type instruction struct {
	// text has {0} to {3} for the operands' registers and {r} for the result's. {h0} and {h} are their other
	// names. On x86 the first operand may be in memory, unless the instruction has no result.
	text     string
	operands []*instruction
	commutes bool
	early    bool // the result is written before the operands are read
	effect   bool // there is no result
	// inPlace lists the forms of an instruction that overwrites an operand with its result, in place of text.
	inPlace []form

	home      string // memory that holds the vector, if any
	broadcast bool   // home holds one lane's worth
	stored    string // memory that holds the operand after this instruction
}

// form is one way to write an instruction whose result overwrites its last operand.
type form struct {
	text  string
	order [3]int // of the operands
}

// lowering turns a program into instructions on unlimited registers.
type lowering struct {
	target
	backEnd   backEnd
	constants *constants
	code      []*instruction
	values    map[*node]*instruction
	gathered  map[*row][]*instruction
	tables    []int
	block     int // the offset of the block from the current one
}

func (l *lowering) emit(text string, operands ...*instruction) *instruction {
	l.code = append(l.code, &instruction{text: text, operands: operands})
	return l.code[len(l.code)-1]
}

func (l *lowering) vector(lanes []uint32) *instruction {
	return &instruction{home: fmt.Sprintf(l.constant, l.constants.offset(lanes))}
}

func (l *lowering) repeated(bits uint32) *instruction {
	return l.vector(slices.Repeat([]uint32{bits}, l.constantLanes))
}

func (l *lowering) value(n *node) *instruction {
	if l.values[n] == nil {
		l.values[n] = l.compute(n)
	}
	return l.values[n]
}

func (l *lowering) compute(n *node) *instruction {
	var in []*instruction
	for _, arg := range n.operands() {
		in = append(in, l.value(arg))
	}
	switch n.op {
	case opConstant:
		return l.repeated(math.Float32bits(n.constant))
	case opUniform:
		return &instruction{home: fmt.Sprintf(l.argument, int(unsafe.Offsetof(simd.Args{}.Uniforms))+n.at*cellBytes), broadcast: true}
	case opField:
		return &instruction{home: fmt.Sprintf(l.field, l.block+n.at*vectorBytes)}
	case opCell:
		if l.gathered[n.row] == nil {
			l.gathered[n.row] = l.backEnd.gather(n.row)
		}
		return l.gathered[n.row][n.at]
	}
	return l.backEnd.operate(n.op, in)
}

// table returns the place of a row's table among those that the kernel uses.
func (l *lowering) table(r *row) int {
	if !slices.Contains(l.tables, r.table) {
		l.tables = append(l.tables, r.table)
	}
	return slices.Index(l.tables, r.table)
}

// index returns the address of the offset of one lane's row.
func (l *lowering) index(r *row, lane int) string {
	return fmt.Sprintf(l.field, l.block+r.index*vectorBytes+lane*cellBytes)
}

// lower returns the code for the block at an offset from the current one.
func (l *lowering) lower(p *program, block int) []*instruction {
	l.block, l.code, l.values, l.gathered = block, nil, map[*node]*instruction{}, map[*row][]*instruction{}
	for _, n := range p.steps {
		l.value(n)
	}
	for _, r := range p.scatters {
		cells := slices.Repeat([]*instruction{l.repeated(0)}, rowCells)
		for i, cell := range r.cells {
			cells[i] = l.value(p.same[cell.now.node])
		}
		l.backEnd.scatter(r, cells)
	}
	if p.signs.node != nil {
		l.backEnd.signs(l.value(p.same[p.signs.node]), int(unsafe.Offsetof(simd.Args{}.Signs)))
	}
	if p.least.node != nil {
		before := &instruction{home: fmt.Sprintf(l.argument, unsafe.Offsetof(simd.Args{}.Least))}
		l.emit(fmt.Sprintf(l.store, before.home), l.backEnd.operate(opMin, []*instruction{l.value(p.same[p.least.node]), before})).effect = true
	}
	var values []*instruction
	for _, store := range p.stores {
		value := l.value(p.same[store.now.node])
		if value.home != "" { // a copy, since its home may be overwritten first
			value = l.emit(l.move, value)
		}
		values = append(values, value)
	}
	for i, store := range p.stores {
		l.overwrite(l.value(p.same[store.was.node]), values[i])
	}
	l.prune()
	return l.code
}

// overwrite stores a field as soon as the new value is ready and the old one is not needed.
func (l *lowering) overwrite(old, value *instruction) {
	at := len(l.code)
	for l.code[at-1] != value && !slices.Contains(l.code[at-1].operands, old) {
		at--
	}
	l.code = slices.Insert(l.code, at, &instruction{text: fmt.Sprintf(l.store, old.home), operands: []*instruction{value}, effect: true, stored: old.home})
}

// prune drops the shuffles of cells that nothing reads.
func (l *lowering) prune() {
	needed := map[*instruction]bool{}
	for _, in := range slices.Backward(l.code) {
		if needed[in] = needed[in] || in.effect; needed[in] {
			for _, operand := range in.operands {
				needed[operand] = true
			}
		}
	}
	l.code = slices.DeleteFunc(l.code, func(in *instruction) bool { return !needed[in] })
}
