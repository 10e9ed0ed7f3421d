package collide

import (
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// leastSearched is the fewest triangles that a search is quicker to meet in lanes than one at a time.
const leastSearched = 3

// meetMesh meets the part at hand with the triangles near it, a block at a time.
func (s *midphase) meetMesh(ap *approach, placed *solid) {
	mesh, part, triangle, batch := placed.shape.Mesh, &s.part, &s.met[1], &s.batch
	if s.triangles = s.search(ap, placed, mesh.Tree(), s.triangles[:0]); len(s.triangles) == 0 {
		return
	}
	batch.aim(part, ap.margin)
	singly := ap.turnsThrough(placed, part)
	if !singly && batch.kernel == nil {
		s.sift(ap, placed)
		singly = len(s.triangles) < leastSearched || !inLanes(part.kind)
	}
	for triangles := range slices.Chunk(s.triangles, simd.Width) {
		if s.load(placed, triangles); !singly {
			batch.run(s.level, part, len(triangles))
			s.takeTriangles(ap, len(triangles))
			continue
		}
		for lane := range triangles {
			triangle.setTriangle(part.centre, &batch.corners[lane])
			s.meetPiece(ap, triangle)
		}
	}
}

// load puts some triangles of a mesh in the batch.
func (s *midphase) load(mesh *solid, triangles []int32) {
	origin := mesh.centre.Sub(s.part.centre)
	turned := mesh.axes[0].X != 1 || mesh.axes[1].Y != 1 || mesh.axes[0].Y != 0 || mesh.axes[0].Z != 0 || mesh.axes[1].Z != 0 // few levels are
	for lane, t := range triangles {
		a, b, c := mesh.shape.Mesh.Triangle(t)
		if turned {
			a, b, c = mesh.world(a), mesh.world(b), mesh.world(c)
		}
		s.batch.set(uint(lane), origin.Add(a), origin.Add(b), origin.Add(c))
	}
}

// sift drops the triangles that the box around the part at hand cannot reach, so that the search takes fewer blocks.
func (s *midphase) sift(ap *approach, mesh *solid) {
	kept := s.triangles[:0]
	for triangles := range slices.Chunk(s.triangles, simd.Width) {
		s.load(mesh, triangles)
		triangleAndBounds[s.level](unsafe.Pointer(&s.batch.block), len(triangles), &s.batch.args)
		for lane := range slots(0, s.reached(ap, len(triangles))) {
			kept = append(kept, triangles[lane])
		}
	}
	s.triangles = kept
}

// reached returns a bit for each of so many lanes of the batch whose plane the part at hand can get to. It notes the others' gaps.
func (s *midphase) reached(ap *approach, lanes int) uint16 {
	batch, all := &s.batch, uint16(1<<lanes-1)
	u := (*partUniforms)(unsafe.Pointer(&batch.args.Uniforms))
	narrow(&u.Travel, ap.travel)
	u.Pad = float32(ap.pad)
	reachPlanes[s.level](unsafe.Pointer(&batch.block.manifoldBlock), lanes, &batch.args)
	gap := float32(math.MaxFloat32)
	for lane := range slots(0, all&^batch.args.Signs[0]) {
		gap = min(gap, batch.block.Gap[lane%simd.Width])
	}
	s.gaps[ap.other] = least(s.gaps[ap.other], float64(gap))
	return all & batch.args.Signs[0]
}

// takeTriangles makes pieces of those in so many lanes that the part at hand can reach.
func (s *midphase) takeTriangles(ap *approach, lanes int) {
	part, triangle, batch := &s.part, &s.met[1], &s.batch
	for i := range slots(0, s.reached(ap, lanes)) {
		lane := uint(i) % simd.Width
		triangle.setTriangle(part.centre, &batch.corners[lane])
		s.count, s.curves, s.ahead = 0, [2]float64{}, 0
		s.take(batch, lane, triangle, part, part.centre.Sub(triangle.centre), ap.margin)
		s.thin(part.thickness)
		s.keepStraight(ap, triangle)
	}
}
