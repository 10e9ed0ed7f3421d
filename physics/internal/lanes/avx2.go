package lanes

import (
	"fmt"
)

// avx2Run is how many instructions a twinned kernel takes from one half before it turns to the other. That is few enough
// for the processor to overlap them, and enough for sixteen registers to serve both.
const avx2Run = 32

var avx2Target = target{"AVX2", 8, 16, "Y", x86Dialect, func(l *lowering) backEnd { return avx2{x86{l}, map[[2]*instruction]*instruction{}} }}

// avx2 takes the two halves of a block in turn, or both at once if the kernel is twinned.
type avx2 struct {
	x86
	masks map[[2]*instruction]*instruction // of the comparisons made so far
}

// avx2Halves join the low halves of two vectors, and the high halves.
var avx2Halves = [2]string{"VPERM2F128 $0x20,", "VPERM2F128 $0x31,"}

func (x avx2) operate(o op, in []*instruction) *instruction {
	if o == opIfLess {
		compared := [2]*instruction(in)
		if x.masks[compared] == nil {
			x.masks[compared] = x.binary("VCMPPS $1,", in[0], in[1])
		}
		return x.emit("VBLENDVPS {2}, {0}, {1}, {r}", in[2], in[3], x.masks[compared])
	}
	return x.arithmetic(o, in)
}

// gather loads each lane's row whole and transposes, which is several times as fast as x86's own gather.
func (x avx2) gather(r *row) []*instruction {
	var quads [2][]*instruction // of the first four cells and of the last, each for a lane and for the fourth after it
	for lane := range 4 {
		low, high := x.emit(x.access(r, lane, "VMOVUPS ", ", {r}")), x.emit(x.access(r, lane+4, "VMOVUPS ", ", {r}"))
		for i, join := range avx2Halves {
			quads[i] = append(quads[i], x.binary(join, low, high))
		}
	}
	return append(x.transpose(quads[0]), x.transpose(quads[1])...)
}

func (x avx2) scatter(r *row, cells []*instruction) {
	first, last := x.transpose(cells), x.transpose(cells[4:])
	if len(r.cells) <= 6 { // the padding can be anything, which saves half of those shuffles
		low, high := x.binary("VUNPCKLPS", cells[4], cells[5]), x.binary("VUNPCKHPS", cells[4], cells[5])
		last = []*instruction{low, x.binary("VUNPCKHPD", low, low), high, x.binary("VUNPCKHPD", high, high)}
	}
	for lane := range 4 {
		for i, join := range avx2Halves {
			x.emit(x.access(r, lane+4*i, "VMOVUPS {0}, ", ""), x.binary(join, first[lane], last[lane])).effect = true
		}
	}
}

func (x avx2) signs(of *instruction, offset int) {
	x.emit("VMOVMSKPS {0}, AX\nSHRL $8, R14\nSHLL $8, AX\nORL AX, R14\n"+storeSigns(offset), of).effect = true
}

func (x avx2) function(p *program) (lines []string, frame int) {
	const half = vectorBytes / 2
	stride := p.fields * vectorBytes
	loop, spilled := x.allocate(x.lower(p, 0))
	if !p.twinned {
		loop = append(x.prefetching(p, loop, stride/2), "ADDQ DX, DI", "NEGQ DX", fmt.Sprintf("ADDQ $%d, DX", stride), fmt.Sprintf("SUBQ $%d, CX", x.lanes), "JG next")
		return x.enclose(p, []string{fmt.Sprintf("MOVQ $%d, DX", half)}, loop, spilled)
	}
	twins, twinsSpilled := x.allocate(interleave(x.lower(p, 0), x.lower(p, half), avx2Run))
	return x.enclose(p, nil, x.inPairs(append(x.prefetching(p, twins, stride), x.advance(stride, 2)...), loop), max(spilled, twinsSpilled))
}
