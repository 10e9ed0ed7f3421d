// Check runs the kernels of lanes_test.go at every level and lane count, against plain Go.
package main

import (
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

const scale = 1.7

type record struct {
	before [8]float32
	cells
}

func main() {
	random := rand.New(rand.NewPCG(1, 2))
	for _, level := range simd.Available() {
		checkChoices(level)
		for lanes := 1; lanes <= 5*simd.Width; lanes++ {
			check(random, level, lanes)
		}
	}
}

func check(random *rand.Rand, level simd.Level, lanes int) {
	blocks, table := make([]block, 5), make([]record, 100)
	rows := random.Perm(len(table))
	for i := range table {
		for j := range table[i].N {
			table[i].N[j] = float32(random.NormFloat64())
		}
	}
	for i := range len(blocks) * simd.Width {
		b, lane, last := &blocks[i/simd.Width], i%simd.Width, lanes-1
		b.Row[lane] = uint32(rows[min(i, last)]) * uint32(unsafe.Sizeof(record{}))
		for j := range b.In {
			if b.In[j][lane] = float32(random.NormFloat64()); i > last {
				b.In[j][lane] = blocks[last/simd.Width].In[j][last%simd.Width]
			}
		}
	}
	wantBlocks, wantTable := slices.Clone(blocks), slices.Clone(table)
	args := simd.Args{Tables: [10]unsafe.Pointer{1: unsafe.Pointer(&table[0])}, Uniforms: [32]float32{1: scale}, Cold: lanes%2 == 0}
	busy[level](unsafe.Pointer(&blocks[0]), lanes, &args)
	args.ResetLeast()
	signs[level](unsafe.Pointer(&blocks[0]), lanes, &args)

	least := float32(math.MaxFloat32)
	for i := range lanes {
		got, want, lane := &blocks[i/simd.Width], &wantBlocks[i/simd.Width], i%simd.Width
		plain(want, lane, &wantTable[rows[i]].cells)
		for j := range got.In {
			if got.In[j][lane] != want.In[j][lane] || got.Out[j][lane] != want.Out[j][lane] || got.Sums[j/2][lane] != want.Sums[j/2][lane] {
				log.Fatalf("%s, %d lanes: field %d of lane %d is wrong", level, lanes, j, i)
			}
		}
		if (args.Signs[i/simd.Width]>>lane&1 == 1) != (got.In[7][lane] < 0) {
			log.Fatalf("%s: sign %d is wrong", level, i)
		}
		least = min(least, simd.Abs(got.In[8][lane]))
	}
	if args.Lowest() != least {
		log.Fatalf("%s, %d lanes: the least is %g, want %g", level, lanes, args.Lowest(), least)
	}
	if !slices.EqualFunc(table, wantTable, func(a, b record) bool { return a.before == b.before && a.N == b.N }) {
		log.Fatalf("%s, %d lanes: the table is wrong", level, lanes)
	}
}

func checkChoices(level simd.Level) {
	const negative, infinity, nan, one, tiny = 1 << 31, 0x7f800000, 0x7fc00000, 0x3f800000, 1
	var edges simd.Vector
	for i, bits := range []uint32{0, tiny, one, infinity, nan} {
		edges[2*i], edges[2*i+1] = math.Float32frombits(bits), math.Float32frombits(bits|negative)
	}
	for _, y := range edges {
		var b block
		var args simd.Args
		b.In[0], b.In[1] = edges, simd.Vector(slices.Repeat([]float32{y}, simd.Width))
		choices[level](unsafe.Pointer(&b), simd.Width, &args)
		for lane, x := range edges {
			for i, want := range []float32{simd.Min(x, y), simd.Max(x, y), simd.IfLess(x, y, 1, 2), simd.Abs(x)} {
				if got := b.Out[i][lane]; math.Float32bits(got) != math.Float32bits(want) {
					log.Fatalf("%s: choice %d between %g and %g is %g, want %g", level, i, x, y, got, want)
				}
			}
			if uint32(args.Signs[0]>>lane&1) != math.Float32bits(x)>>31 {
				log.Fatalf("%s: the sign of %g is wrong", level, x)
			}
		}
	}
}

func plain(b *block, lane int, r *cells) {
	var held [40]float32
	for i := range held {
		held[i] = simd.MulAdd(b.In[i][lane], scale, r.N[i%11])
	}
	for i, x := range held {
		y := held[39-i]
		picked := x / (y + x)
		if x < y {
			picked = float32(math.Sqrt(math.Abs(float64(x))))
		}
		b.Out[i][lane] = min(picked, 2) - max(-y, x)
	}
	for i, x := range held[:len(b.Sums)] {
		y, z := held[20+i], b.In[i][lane]
		b.Sums[i][lane] = []float32{
			simd.MulAdd(x, y, z), simd.MulAdd(x, y, -z), simd.MulAdd(-x, y, z), simd.MulAdd(x, scale, simd.MulAdd(-z, z, x*y)),
		}[i%4]
	}
	b.In[0][lane], b.In[1][lane], b.In[2][lane] = b.In[1][lane], b.In[0][lane], 0
	r.N[3], r.N[9] = held[5], r.N[3]
}
