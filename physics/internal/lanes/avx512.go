package lanes

const avx512Lanes = 16

var avx512Target = target{"AVX512", avx512Lanes, 32, "Z", x86Dialect, func(l *lowering) backEnd { return avx512{x86{l}} }}

// avx512 takes a whole block at a time, or two if the kernel is twinned.
type avx512 struct{ x86 }

func (x avx512) operate(o op, in []*instruction) *instruction {
	if o == opIfLess {
		return x.emit("VCMPPS $1, {0}, {1}, K1\nVBLENDMPS {2}, {3}, K1, {r}", in[1], in[0], in[2], in[3])
	}
	return x.arithmetic(o, in)
}

// gather loads each lane's row whole and transposes. Each half of the lanes becomes four vectors that alternate between
// quads of cell c and of cell c+4. The last shuffles pick the even and the odd quads of a pair of those.
func (x avx512) gather(r *row) (cells []*instruction) {
	var halves [2][]*instruction
	for half := range halves {
		for lane := 8 * half; lane < 8*half+4; lane++ {
			halves[half] = append(halves[half], x.emit(x.access(r, lane, "VMOVUPS ", ", {h}\n")+x.access(r, lane+4, "VINSERTF32X8 $1, ", ", {r}, {r}")))
		}
		halves[half] = x.transpose(halves[half])
	}
	for c := range rowCells {
		cells = append(cells, x.binary([]string{"VSHUFF32X4 $0x88,", "VSHUFF32X4 $0xdd,"}[c/4], halves[0][c%4], halves[1][c%4]))
	}
	return cells
}

// scatter undoes gather.
func (x avx512) scatter(r *row, cells []*instruction) {
	for half := range 2 {
		var quads []*instruction
		for c := range 4 {
			quads = append(quads, x.alternate(half, cells[c], cells[c+4]))
		}
		for i, rows := range x.transpose(quads) {
			lane := 8*half + i
			x.emit(x.access(r, lane, "VMOVUPS {h0}, ", "\n")+x.access(r, lane+4, "VEXTRACTF32X8 $1, {0}, ", ""), rows).effect = true
		}
	}
}

// alternate takes quads in turn from one half of a and of b.
func (x avx512) alternate(half int, a, b *instruction) *instruction {
	sources := make([]uint32, x.lanes)
	for i := range sources {
		sources[i] = uint32(i/4%2*x.lanes + half*8 + i/8*4 + i%4)
	}
	result := x.binary("VMOVUPS "+x.vector(sources).home+", {r}\nVPERMI2PS", a, b)
	result.early = true
	return result
}

func (x avx512) signs(of *instruction, offset int) {
	if x.block > 0 { // the second twin
		offset += 2
	}
	x.emit("VPMOVD2M {0}, K1\nKMOVW K1, R14\n"+storeSigns(offset), of).effect = true
}

func (x avx512) function(p *program) (lines []string, frame int) {
	stride := p.fields * vectorBytes
	loop, spilled := x.allocate(x.lower(p, 0))
	if !p.twinned {
		return x.enclose(p, nil, append(x.prefetching(p, loop, stride), x.advance(stride, 1)...), spilled)
	}
	twins, twinsSpilled := x.allocate(interleave(x.lower(p, 0), x.lower(p, stride), 1))
	return x.enclose(p, nil, x.inPairs(append(x.prefetching(p, twins, 2*stride), x.advance(2*stride, 2)...), loop), max(spilled, twinsSpilled))
}
