// Kernels generates the vector code of package bvh.
package main

import (
	"log"
	"math"

	"github.com/stallbox/stallbox/physics/internal/lanes"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

type box struct{ Low, High lanes.V }

// overlap tests one box against a node's sixteen. A set sign bit is a miss.
func overlap(k *lanes.Kernel) {
	children, b := lanes.Block[box](k), lanes.Uniforms[box]()
	depth := b.High.Sub(children.Low).Min(children.High.Sub(b.Low)).Least()
	k.Signs(depth)
	k.Least(depth.Less(lanes.F{}).Pick(depth.Abs(), lanes.Const(math.MaxFloat32)))
}

type union struct {
	Node  lanes.Index
	Union box
}

// unite finds the box around a node's sixteen.
func unite(k *lanes.Kernel) {
	u := lanes.Block[union](k)
	n := lanes.Row[struct{ Low, High [3][simd.Width]lanes.F }](k, 0, u.Node, 0)
	fold := func(sides *[3][simd.Width]lanes.F, choose func(a, b lanes.F) lanes.F) lanes.V {
		var folded [3]lanes.F
		for axis, side := range sides {
			folded[axis] = side[0]
			for _, child := range side[1:] {
				folded[axis] = choose(child, folded[axis])
			}
		}
		return lanes.V{X: folded[0], Y: folded[1], Z: folded[2]}
	}
	u.Union = box{fold(&n.Low, lanes.F.Min), fold(&n.High, lanes.F.Max)}
}

func kernels() *lanes.Package {
	p := &lanes.Package{Name: "bvh"}
	lanes.BlockType[box](p, "node")
	lanes.BlockType[union](p, "unionBlock")
	p.Kernel("overlap", overlap)
	p.Kernel("unite", unite)
	return p
}

func main() {
	if err := kernels().Write("."); err != nil {
		log.Fatal(err)
	}
}
