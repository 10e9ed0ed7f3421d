package lanes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

const (
	neonLanes = 4
	neonBytes = neonLanes * cellBytes
)

// The general registers of a kernel: R0 is the block, R1 the lanes to do, R2 the arguments, R3 the lanes done,
// R4 the constants, R5 the spill area, R6 the signs, R7 scratch, and these the tables and each lane's row.
var (
	neonTables = []string{"R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"}
	neonRows   = [neonLanes]string{"R19", "R20", "R21", "R22"}
)

var neonTarget = target{"NEON", neonLanes, 32, "V", &dialect{
	alias: "F", constantLanes: neonLanes,
	field: "%d(R0)", argument: "%d(R2)", spill: "%d(R5)", constant: "%d(R4)",
	load: "FMOVQ %s, {h}", broadcast: "FMOVS %s, {h}\nVDUP {r}.S[0], {r}.S4", store: "FMOVQ {h0}, %s", move: "VMOV {0}.B16, {r}.B16",
}, func(l *lowering) backEnd { return &neon{lowering: l} }}

var neonMnemonics = map[op]string{
	opAdd: "VFADD", opSub: "VFSUB", opMul: "VFMUL", opDiv: "VFDIV", opSqrt: "VFSQRT", opAbs: "VFABS",
	opMulAdd: "VFMLA", opMulSubFrom: "VFMLS",
}

// neon takes the four quarters of a block in turn.
type neon struct {
	*lowering
	aimed *row // neonRows point into this one's table, by its index
}

// binary emits a ∘ b on elements of a shape. Go's assembler lists operands backwards.
func (n *neon) binary(mnemonic, shape string, a, b *instruction) *instruction {
	return n.emit(fmt.Sprintf("%s {1}.%s, {0}.%[2]s, {r}.%[2]s", mnemonic, shape), a, b)
}

func (n *neon) operate(o op, in []*instruction) *instruction {
	switch o {
	case opMin: // ARM's own minimum and maximum differ from x86's on NaN and on zeros of opposite sign
		return n.ifLess(in[0], in[1], in[0], in[1])
	case opMax:
		return n.ifLess(in[1], in[0], in[0], in[1])
	case opIfLess:
		return n.ifLess(in...)
	case opMulSub:
		return n.operate(opMulAdd, []*instruction{in[0], in[1], n.emit("VFNEG {0}.S4, {r}.S4", in[2])})
	case opMulAdd, opMulSubFrom:
		result := n.emit("", in...)
		result.inPlace = []form{{neonMnemonics[o] + " {1}.S4, {0}.S4, {r}.S4", [3]int{0, 1, 2}}}
		return result
	case opSqrt, opAbs:
		return n.emit(neonMnemonics[o]+" {0}.S4, {r}.S4", in[0])
	}
	return n.binary(neonMnemonics[o], "S4", in[0], in[1])
}

// ifLess picks its third operand where the first is less than the second, and elsewhere its fourth.
func (n *neon) ifLess(in ...*instruction) *instruction {
	result := n.emit("VFCMGT {0}.S4, {1}.S4, {r}.S4\nVBSL {3}.B16, {2}.B16, {r}.B16", in...)
	result.early = true
	return result
}

func (n *neon) transpose(v []*instruction) []*instruction {
	low01, high01 := n.binary("VZIP1", "S4", v[0], v[1]), n.binary("VZIP2", "S4", v[0], v[1])
	low23, high23 := n.binary("VZIP1", "S4", v[2], v[3]), n.binary("VZIP2", "S4", v[2], v[3])
	return []*instruction{
		n.binary("VZIP1", "D2", low01, low23), n.binary("VZIP2", "D2", low01, low23),
		n.binary("VZIP1", "D2", high01, high23), n.binary("VZIP2", "D2", high01, high23),
	}
}

// addresses returns where each lane has four cells of a row, from the given one on.
func (n *neon) addresses(r *row, cell int) (addresses []string) {
	for lane, register := range neonRows {
		if n.aimed == nil || n.aimed.table != r.table || n.aimed.index != r.index {
			n.emit(fmt.Sprintf("MOVWU %s, %s\nADD %s, %[2]s", n.index(r, lane), register, neonTables[n.table(r)])).effect = true
		}
		addresses = append(addresses, fmt.Sprintf("%d(%s)", r.offset+cell*cellBytes, register))
	}
	n.aimed = r
	return addresses
}

func (n *neon) gather(r *row) (cells []*instruction) {
	for cell := 0; cell < rowCells; cell += neonLanes {
		var quads []*instruction
		for _, address := range n.addresses(r, cell) {
			quads = append(quads, n.emit(fmt.Sprintf(n.load, address)))
		}
		cells = append(cells, n.transpose(quads)...)
	}
	return cells
}

func (n *neon) scatter(r *row, cells []*instruction) {
	for cell := 0; cell < len(r.cells); cell += neonLanes {
		quads := n.transpose(cells[cell:])
		for lane, address := range n.addresses(r, cell) {
			n.emit(fmt.Sprintf(n.store, address), quads[lane]).effect = true
		}
	}
}

// signs gives each lane a bit of its own and sums them, since no one instruction collects signs.
func (n *neon) signs(of *instruction, offset int) {
	negative := n.binary("VCMTST", "S4", of, n.repeated(1<<31))
	bits := n.binary("VAND", "B16", negative, n.vector([]uint32{1 << 12, 1 << 13, 1 << 14, 1 << 15}))
	n.emit(fmt.Sprintf("VMOV {0}.S[0], R7\nORR R6>>4, R7, R6\nLSR $4, R3, R7\nADD R7<<1, R2, R7\nMOVH R6, %d(R7)", offset), n.emit("VADDV {0}.S4, {r}", bits)).effect = true
}

func (n *neon) function(p *program) (lines []string, frame int) {
	loop, spilled := n.allocate(n.lower(p, 0))
	lines = []string{"MOVD blocks+0(FP), R0", "MOVD lanes+8(FP), R1", "MOVD args+16(FP), R2", "MOVD ZR, R3"}
	if len(n.constants.vectors) > 0 {
		lines = append(lines, "MOVD $constants<>(SB), R4")
	}
	if spilled > 0 { // the link register is saved at the bottom of the frame
		frame, lines = spilled+neonBytes, append(lines, fmt.Sprintf("ADD $%d, RSP, R5", neonBytes))
	}
	if p.signs.node != nil { // they fall into place only at the end of a block
		lines = append(lines, "MOVD ZR, R6", fmt.Sprintf("ADD $%d, R1", simd.Width-1), fmt.Sprintf("AND $-%d, R1", simd.Width))
	}
	for i, table := range n.tables {
		lines = append(lines, fmt.Sprintf("MOVD %d(R2), %s", table*8, neonTables[i]))
	}
	lines = append(lines, "next:")
	for _, line := range loop {
		lines = append(lines, neonEncode(line))
	}
	return append(lines,
		fmt.Sprintf("ADD $%d, R0", neonBytes), fmt.Sprintf("ADD $%d, R3", neonLanes),
		fmt.Sprintf("TST $%d, R3", simd.Width-1), "BNE within", fmt.Sprintf("ADD $%d, R0", (p.fields-1)*vectorBytes),
		"within:", "CMP R1, R3", "BLT next", "RET"), frame
}

// neonOpcodes are the instructions that Go's assembler lacks, on four single-precision lanes and register 0.
var neonOpcodes = map[string]uint32{
	"VFADD": 0x4e20d400, "VFSUB": 0x4ea0d400, "VFMUL": 0x6e20dc00, "VFDIV": 0x6e20fc00,
	"VFCMGT": 0x6ea0e400, "VFSQRT": 0x6ea1f800, "VFABS": 0x4ea0f800, "VFNEG": 0x6ea0f800,
}

var neonRegister = regexp.MustCompile(`V(\d+)\.`)

// neonEncode returns a line as Go's assembler takes it.
func neonEncode(line string) string {
	mnemonic, operands, _ := strings.Cut(line, " ")
	word, lacking := neonOpcodes[mnemonic]
	if !lacking {
		return line
	}
	registers := neonRegister.FindAllStringSubmatch(operands, -1)
	slices.Reverse(registers)
	for i, shift := range []int{0, 5, 16}[:len(registers)] { // the result, the left operand and the right
		number, _ := strconv.Atoi(registers[i][1]) // the pattern admits only digits
		word |= uint32(number) << shift
	}
	return fmt.Sprintf("WORD $%#08x // %s", word, line)
}
