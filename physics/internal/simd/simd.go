package simd

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// Width is the number of lanes in a block, whatever the instruction set.
const Width = 16

// Blocks returns how many blocks so many lanes need.
func Blocks(lanes int) int { return (lanes + Width - 1) / Width }

// Vector is one number for each lane.
type Vector = [Width]float32

// Index is, for each lane, the offset in bytes of a row in a table.
type Index = [Width]uint32

// RowBytes is the size of the rows that kernels gather from tables and scatter to them.
const RowBytes = 32

// MaxSigned is the most blocks in one call of a kernel that gives signs.
const MaxSigned = 32

// Args is all that a kernel gets besides its blocks.
type Args struct {
	Tables   [10]unsafe.Pointer
	Uniforms [32]float32       // numbers that are the same in every lane
	Least    Vector            // a result: the least of these is the least so far, in any lane
	Signs    [MaxSigned]uint16 // a result: one bit for each lane of each block
	Cold     bool              // the blocks are probably not in the cache, so they are worth prefetching
}

var highest = Vector(slices.Repeat([]float32{math.MaxFloat32}, Width))

// ResetLeast forgets the least so far.
func (a *Args) ResetLeast() { a.Least = highest }

// Lowest returns the least so far, which must not be negative.
func (a *Args) Lowest() float32 {
	// Such numbers sort as their bits do, and integers need no branches to compare.
	least := uint32(math.MaxUint32)
	for _, x := range &a.Least {
		least = min(least, math.Float32bits(x))
	}
	return math.Float32frombits(least)
}

// Func runs a kernel on so many lanes of consecutive blocks. It may also run the rest of the last block.
type Func func(blocks unsafe.Pointer, lanes int, args *Args)

// Kernel is one computation for each level of this architecture. They give the same bits.
type Kernel [NEON + 1]Func

// Level is an instruction set.
type Level int

// The levels. Those of one architecture come slowest first.
const (
	Off  Level = iota // portable Go
	AVX2              // with FMA, which came with it
	AVX512
	NEON
)

var names = []string{"off", "avx2", "avx512", "neon"}

var architectures = map[Level]string{AVX2: "amd64", AVX512: "amd64", NEON: "arm64"}

// String returns the name that [Parse] takes.
func (l Level) String() string { return names[l] }

// Best returns the highest level that this processor has.
func Best() Level {
	if runtime.GOARCH == architectures[NEON] { // every such processor has it
		return NEON
	}
	return best(cpu.X86.HasAVX2 && cpu.X86.HasFMA, cpu.X86.HasAVX512F, cpu.X86.HasAVX512DQ, cpu.X86.HasAVX512VL)
}

// Available returns the levels that this processor has, slowest first.
func Available() []Level {
	levels := []Level{Off}
	for level := range Best() + 1 {
		if architectures[level] == runtime.GOARCH {
			levels = append(levels, level)
		}
	}
	return levels
}

// best needs AVX512VL because the AVX-512 kernels gather their rows through 256-bit registers.
func best(avx2, avx512f, avx512dq, avx512vl bool) Level {
	switch {
	case avx512f && avx512dq && avx512vl:
		return AVX512
	case avx2:
		return AVX2
	}
	return Off
}

// Parse returns the named level, or the best for no name.
func Parse(name string) (Level, error) {
	if name == "" {
		return Best(), nil
	}
	level := Level(slices.Index(names, name))
	if level < 0 {
		return Off, fmt.Errorf("unknown instruction set %q: choose off, avx2, avx512 or neon", name)
	}
	if level != Off && architectures[level] != runtime.GOARCH {
		return Off, fmt.Errorf("%s is for %s, and this program is built for %s: the best it has here is %s",
			level, architectures[level], runtime.GOARCH, Best())
	}
	if level > Best() {
		return Off, fmt.Errorf("this processor lacks %s: the best it has is %s", level, Best())
	}
	return level, nil
}
