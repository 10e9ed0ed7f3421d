package main

import (
	"log"

	"github.com/stallbox/stallbox/physics/internal/lanes"
)

type (
	num = lanes.F
	vec = lanes.V
)

var zero, one = num{}, lanes.Const(1)

// The tables that kernels gather from. Each has an entry for every body.
const (
	records = iota
	motions
	fatBounds
	rests
)

func kernels() *lanes.Package {
	p := &lanes.Package{Name: "collide"}
	for table, name := range []string{"record", "motion", "fatBounds", "rest"} {
		p.Constant(name+"Table", table)
	}
	lanes.RowType[bodyRecord](p, "BodyRecord")
	lanes.BlockType[fitting](p, "fitBlock")
	lanes.RowType[fitStep](p, "fitUniforms")
	p.Kernel("fitChanged", func(k *lanes.Kernel) { fit(k, false) })
	p.Kernel("fitMoved", func(k *lanes.Kernel) { fit(k, true) })
	lanes.RowType[rest](p, "rest")
	p.Kernel("timeRests", timeRest)

	lanes.BlockType[pair](p, "pairBlock")
	lanes.RowType[cullStep](p, "cullUniforms")
	p.Kernel("cull", cull)

	lanes.BlockType[manifold](p, "manifoldBlock")
	lanes.BlockType[placing](p, "placingBlock")
	lanes.BlockType[bodies](p, "bodiesBlock")
	for _, r := range []struct {
		name string
		meet routine
	}{
		{"capsuleAndSphere", segmentRoutine(false, false)}, {"capsuleAndCapsule", segmentRoutine(false, true)},
		{"boxAndSphere", segmentRoutine(true, false)}, {"boxAndCapsule", segmentRoutine(true, true)}, {"boxAndBox", boxes},
	} {
		p.Kernel(r.name+"Solids", r.meet.ofSolids)
		p.Kernel(r.name+"Bodies", r.meet.ofBodies)
	}

	lanes.BlockType[corner](p, "cornerBlock")
	lanes.BlockType[plane](p, "planeBlock")
	lanes.BlockType[search](p, "searchBlock")
	lanes.BlockType[polygon](p, "polygonBlock")
	lanes.BlockType[history](p, "historyBlock")
	p.Constant("faceCorners", faceCorners)
	p.Constant("cornerNumbers", cornerNumbers)
	p.Kernel("beginOnBodies", beginOnBodies)
	p.Kernel("refineOnBodies", refineOnBodies)
	p.Kernel("reportBodies", reportBodies)
	p.Kernel("meetFewCorners", func(k *lanes.Kernel) { meetFaces(k, faceCorners/2) })
	p.Kernel("meetManyCorners", func(k *lanes.Kernel) { meetFaces(k, faceCorners) })

	lanes.BlockType[triangle](p, "triangleBlock")
	lanes.RowType[part](p, "partUniforms")
	p.Kernel("triangleAndCapsule", triangleRoutine(triangleAndCapsule).kernel)
	p.Kernel("triangleAndBox", triangleRoutine(triangleAndBox).kernel)
	p.Kernel("triangleAndBounds", triangleRoutine(triangleAndBounds).kernel)
	p.Kernel("reachPlanes", reachPlanes)
	p.Kernel("beginOnTriangles", beginOnTriangles)
	lanes.RowType[someCorners](p, "cornerUniforms")
	p.Kernel("tryCorners", tryCorners)
	p.Kernel("refineOnTriangles", refineOnTriangles)
	return p
}

func main() {
	if err := kernels().Write("."); err != nil {
		log.Fatal(err)
	}
}
