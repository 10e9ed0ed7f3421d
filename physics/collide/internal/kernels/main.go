package main

import (
	"log"

	"github.com/stallbox/stallbox/physics/internal/lanes"
)

type bounds struct{ Low, High lanes.V }

// overlap tests one box against a node's sixteen. A set sign bit is a miss.
func overlap(k *lanes.Kernel) {
	children, box := lanes.Block[bounds](k), lanes.Uniforms[bounds]()
	least := func(v lanes.V) lanes.F { return v.X.Min(v.Y).Min(v.Z) }
	k.Signs(least(box.High.Sub(children.Low)).Min(least(children.High.Sub(box.Low))))
}

func kernels() *lanes.Package {
	p := &lanes.Package{Name: "collide"}
	p.Kernel("overlap", overlap)
	lanes.BlockType[pair](p, "pairBlock")
	lanes.RowType[step](p, "cullUniforms")
	p.Kernel("cull", cull)
	lanes.BlockType[segment](p, "segmentBlock")
	for _, box := range []bool{false, true} {
		for _, capsule := range []bool{false, true} {
			name := map[bool]string{false: "capsuleAnd", true: "boxAnd"}[box] + map[bool]string{false: "Sphere", true: "Capsule"}[capsule]
			p.Kernel(name, func(k *lanes.Kernel) { lanes.Block[segment](k).meet(box, capsule) })
		}
	}
	return p
}

func main() {
	if err := kernels().Write("."); err != nil {
		log.Fatal(err)
	}
}
