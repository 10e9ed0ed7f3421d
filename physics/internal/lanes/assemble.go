package lanes

import (
	"fmt"
	"slices"
	"strings"
)

// architecture is a GOARCH, with the instruction sets that get kernels there.
type architecture struct {
	name    string
	targets []target
}

var architectures = []architecture{
	{"amd64", []target{avx2Target, avx512Target}},
	{"arm64", []target{neonTarget}},
}

// target is an instruction set.
type target struct {
	name      string // of its [simd.Level]
	lanes     int
	registers int
	prefix    string // of a register's name
	*dialect
	newBackEnd func(*lowering) backEnd
}

// dialect is how an architecture's assembly language reaches memory.
type dialect struct {
	alias          string // the prefix of a register's other name
	memoryOperands bool   // arithmetic can take its first operand from memory
	constantLanes  int    // how many lanes of a constant are kept

	field, argument, spill, constant string // formats of addresses, given an offset
	load, broadcast, store           string // formats of instructions, given an address
	move                             string
}

// backEnd chooses the instructions of one instruction set, for one kernel.
type backEnd interface {
	operate(o op, in []*instruction) *instruction
	// gather returns a vector for each cell of the lanes' rows.
	gather(r *row) []*instruction
	scatter(r *row, cells []*instruction)
	// signs adds the lanes' sign bits to those of the block, and stores them in the array at an offset in the arguments.
	signs(of *instruction, offset int)
	// function returns the kernel's whole code, and the size of its stack frame.
	function(p *program) (lines []string, frame int)
}

// constants is a file's read-only vectors, end to end.
type constants struct{ vectors [][]uint32 }

func (c *constants) offset(vector []uint32) int {
	at := slices.IndexFunc(c.vectors, func(known []uint32) bool { return slices.Equal(known, vector) })
	if at < 0 {
		at, c.vectors = len(c.vectors), append(c.vectors, vector)
	}
	return at * len(vector) * cellBytes
}

func (c *constants) print(out *strings.Builder) {
	cells := slices.Concat(c.vectors...)
	for i := 0; i < len(cells); i += 2 {
		fmt.Fprintf(out, "DATA constants<>+%d(SB)/8, $0x%08x%08x\n", i*cellBytes, cells[i+1], cells[i])
	}
	if len(cells) > 0 {
		fmt.Fprintf(out, "GLOBL constants<>(SB), RODATA|NOPTR, $%d\n", len(cells)*cellBytes)
	}
}

// assemble prints a kernel in Go's assembly language.
func (p *program) assemble(out *strings.Builder, t target, c *constants) {
	l := &lowering{target: t, constants: c}
	l.backEnd = t.newBackEnd(l)
	lines, frame := l.backEnd.function(p)
	fmt.Fprintf(out, "TEXT ·%s%s(SB), $%d-24\n\t%s\n\n", p.name, t.name, frame, strings.Join(lines, "\n\t"))
}
