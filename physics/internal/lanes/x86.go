package lanes

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// The general registers of a kernel: AX is scratch, BX the spill area, CX the lanes left, DX the way to
// the next lanes, SI the arguments, DI the block, R14 the signs, R15 the place to prefetch from, and these the tables.
var x86Tables = []string{"R8", "R9", "R10", "R11", "R12", "R13"}

var x86Dialect = &dialect{
	alias: "Y", memoryOperands: true, constantLanes: avx512Lanes,
	field: "%d(DI)", argument: "%d(SI)", spill: "%d(BX)", constant: "constants<>+%d(SB)",
	load: "VMOVUPS %s, {r}", broadcast: "VBROADCASTSS %s, {r}", store: "VMOVUPS {0}, %s", move: "VMOVUPS {0}, {r}",
}

var x86Mnemonics = map[op]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS",
	opMulAdd: "VFMADD", opMulSub: "VFMSUB", opMulSubFrom: "VFNMADD",
}

// x86 is what the AVX2 and AVX-512 back ends share.
type x86 struct{ *lowering }

// binary emits a ∘ b. Go's assembler lists operands backwards.
func (x x86) binary(mnemonic string, a, b *instruction) *instruction {
	return x.emit(mnemonic+" {0}, {1}, {r}", b, a)
}

func (x x86) arithmetic(o op, in []*instruction) *instruction {
	switch o {
	case opSqrt:
		return x.emit("VSQRTPS {0}, {r}", in[0])
	case opMulAdd, opMulSub, opMulSubFrom:
		return x.fused(x86Mnemonics[o], in)
	case opAbs:
		return x.binary("VANDPS", in[0], x.repeated(math.MaxInt32))
	}
	result := x.binary(x86Mnemonics[o], in[0], in[1])
	result.commutes = o == opAdd || o == opMul
	return result
}

// fused emits a product and a sum. The digits in a mnemonic say which operands are the factors.
func (x x86) fused(mnemonic string, in []*instruction) *instruction {
	result := x.emit("", in...)
	for _, f := range []form{
		{"231", [3]int{0, 1, 2}}, {"231", [3]int{1, 0, 2}},
		{"213", [3]int{2, 0, 1}}, {"213", [3]int{2, 1, 0}},
		{"132", [3]int{0, 2, 1}}, {"132", [3]int{1, 2, 0}},
	} {
		result.inPlace = append(result.inPlace, form{mnemonic + f.text + "PS {0}, {1}, {r}", f.order})
	}
	return result
}

// access returns an instruction with the address of one lane's row in the middle.
func (x x86) access(r *row, lane int, before, after string) string {
	return fmt.Sprintf("MOVL %s, AX\n%s%d(%s)(AX*1)%s", x.index(r, lane), before, r.offset, x86Tables[x.table(r)], after)
}

// transpose transposes each 4×4 block of four vectors.
func (x x86) transpose(v []*instruction) []*instruction {
	low01, high01 := x.binary("VUNPCKLPS", v[0], v[1]), x.binary("VUNPCKHPS", v[0], v[1])
	low23, high23 := x.binary("VUNPCKLPS", v[2], v[3]), x.binary("VUNPCKHPS", v[2], v[3])
	return []*instruction{
		x.binary("VUNPCKLPD", low01, low23), x.binary("VUNPCKHPD", low01, low23),
		x.binary("VUNPCKLPD", high01, high23), x.binary("VUNPCKHPD", high01, high23),
	}
}

// storeSigns puts the signs in an array in the arguments, at the place of the current block.
func storeSigns(offset int) string {
	return fmt.Sprintf("MOVQ lanes+8(FP), AX\nSUBQ CX, AX\nSHRQ $4, AX\nMOVW R14, %d(SI)(AX*2)", offset)
}

// interleave takes so many instructions at a time from each of two copies of one code.
func interleave(first, second []*instruction, run int) (code []*instruction) {
	for start := 0; start < len(first); start += run {
		end := min(start+run, len(first))
		code = append(append(code, first[start:end]...), second[start:end]...)
	}
	return code
}

// advance ends a loop that has done so many bytes of blocks, and so many vectors' worth of lanes.
func (x x86) advance(bytes, vectors int) []string {
	return []string{fmt.Sprintf("ADDQ $%d, DI", bytes), fmt.Sprintf("SUBQ $%d, CX", vectors*x.lanes), "JG next"}
}

// inPairs runs one loop while more than a vector of lanes is left, and other code for the last.
func (x x86) inPairs(twins, last []string) []string {
	return slices.Concat([]string{fmt.Sprintf("CMPQ CX, $%d", x.lanes), "JLE last"}, twins, []string{"VZEROUPPER", "RET", "last:"}, last)
}

// prefetching spreads requests for later blocks through the code for so many bytes of them, to be made if
// [simd.Args.Cold] is set. A kernel reads its fields out of order, which the processor's own prefetcher follows badly.
func (x x86) prefetching(p *program, lines []string, bytes int) (mixed []string) {
	const (
		ahead = 16 << 10 // bytes: about what is worked through while main memory answers
		burst = 16       // requests
	)
	if !p.streamed {
		return lines
	}
	requests := bytes / vectorBytes
	bursts := (requests + burst - 1) / burst
	for i := range bursts {
		mixed = append(mixed, fmt.Sprintf("CMPB %d(SI), $0", unsafe.Offsetof(simd.Args{}.Cold)), fmt.Sprint("JEQ warm", i))
		for request := i * requests / bursts; request < (i+1)*requests/bursts; request++ {
			mixed = append(mixed, fmt.Sprintf("PREFETCHT1 %d(R15)", ahead+request*vectorBytes))
		}
		mixed = slices.Concat(mixed, []string{fmt.Sprint("warm", i, ":")}, lines[i*len(lines)/bursts:(i+1)*len(lines)/bursts])
	}
	return append(mixed, fmt.Sprintf("ADDQ $%d, R15", bytes))
}

// enclose puts a kernel's entry and exit around its loop.
func (x x86) enclose(p *program, setUp, loop []string, spilled int) (lines []string, frame int) {
	lines = append([]string{"MOVQ blocks+0(FP), DI", "MOVQ lanes+8(FP), CX", "MOVQ args+16(FP), SI"}, setUp...)
	if p.streamed {
		lines = append(lines, "MOVQ DI, R15")
	}
	if spilled > 0 {
		frame = spilled + vectorBytes
		lines = append(lines, fmt.Sprintf("LEAQ %d(SP), BX", vectorBytes-1), fmt.Sprintf("ANDQ $-%d, BX", vectorBytes))
	}
	for i, table := range x.tables {
		lines = append(lines, fmt.Sprintf("MOVQ %d(SI), %s", table*8, x86Tables[i]))
	}
	if p.signs.node != nil { // they fall into place only at the end of a block
		lines = append(lines, "XORL R14, R14", fmt.Sprintf("ADDQ $%d, CX", simd.Width-1), fmt.Sprintf("ANDQ $-%d, CX", simd.Width), "MOVQ CX, lanes+8(FP)")
	}
	return slices.Concat(lines, []string{"next:"}, loop, []string{"VZEROUPPER", "RET"}), frame
}
