package collide

import (
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// setTriangle makes the solid one triangle of a mesh. In place of axes it has its corners, measured from their middle,
// and in place of a core its normal. It sets no limit on what counts as thin.
func (s *solid) setTriangle(mesh *solid, index int32) {
	a, b, c := mesh.shape.Mesh.Triangle(index)
	middle := a.Add(b).Add(c).Scale(1.0 / 3)
	s.centre = mesh.centre.Add(mesh.world(middle))
	s.axes[0], s.axes[1], s.axes[2] = mesh.world(a.Sub(middle)), mesh.world(b.Sub(middle)), mesh.world(c.Sub(middle))
	front := s.axes[1].Sub(s.axes[0]).Cross(s.axes[2].Sub(s.axes[0]))
	front = front.Scale(1 / front.Len())
	s.core[0], s.core[1], s.core[2] = front.X, front.Y, front.Z
	s.radius, s.near, s.thickness, s.shape, s.kind = 0, nearby, math.MaxFloat32, mesh.shape, shape.MeshKind
}

// front returns a triangle's normal, on the side from which its corners go anticlockwise.
func (s *solid) front() vec.V { return vec.V{X: s.core[0], Y: s.core[1], Z: s.core[2]} }

// facing returns a triangle's normal on the side that a direction leads to.
func (s *solid) facing(direction vec.V) vec.V {
	return s.front().Scale(math.Copysign(1, s.front().Dot(direction)))
}

// triangleBatch is some triangles of a mesh, for a kernel to meet with one part.
type triangleBatch struct {
	block struct {
		manifoldBlock
		triangleBlock
	}
	args   simd.Args
	kernel *simd.Kernel
	points int // at most
}

// aim sets the part, given the mesh's axes.
func (t *triangleBatch) aim(mesh, part *solid, margin float64) {
	u := (*partUniforms)(unsafe.Pointer(&t.args.Uniforms))
	for i := range part.axes {
		narrow((*[3]float32)(u.InMesh[3*i:]), mesh.local(part.axes[i]))
		narrow((*[3]float32)(u.InWorld[3*i:]), part.axes[i])
	}
	narrow(&u.Core, vec.Of(part.core))
	u.Radius, u.Thickness, u.Margin = float32(part.radius), float32(part.thickness), float32(margin)
	switch {
	case !part.angular():
		t.kernel, t.points = &triangleAndCapsule, 3
	case part.kind == shape.BoxKind:
		t.kernel, t.points = &triangleAndBox, MaxPoints
	default:
		t.kernel, t.points = &triangleAndBounds, 0
	}
}

// set puts a triangle in a lane. It is in the mesh's axes, and measured from the part's centre.
func (t *triangleBatch) set(lane uint, a, b, c vec.V) {
	block, area := &t.block, b.Sub(a).Cross(c.Sub(a))
	setLane(block.Corners[0:], lane, a)
	setLane(block.Corners[3:], lane, b)
	setLane(block.Corners[6:], lane, c)
	setLane(block.Area[:], lane, area)
	block.Volume[lane%simd.Width] = float32(-area.Dot(a))
}

func (t *triangleBatch) run(level simd.Level, lanes int) {
	t.kernel[level](unsafe.Pointer(&t.block), lanes, &t.args)
}

// take makes the manifold of a lane, whose triangle is given, as meet would.
func (g *narrowphase) take(t *triangleBatch, lane uint, a, b *solid, delta vec.V, margin float64) {
	if t.block.Doubt[lane%simd.Width] <= 0 {
		g.unpack(&t.block.manifoldBlock, lane, t.points)
	} else {
		g.convex(a, b, delta, margin)
	}
}

// unturned has the world's axes.
var unturned = solid{axes: [3]vec.V{{X: 1}, {Y: 1}, {Z: 1}}}

// triangle meets one triangle and any convex solid.
func (g *narrowphase) triangle(a, b *solid, delta vec.V, margin float64) {
	t := &g.lone
	t.aim(&unturned, b, margin)
	t.set(0, a.axes[0].Sub(delta), a.axes[1].Sub(delta), a.axes[2].Sub(delta))
	t.run(g.level, 1)
	g.take(t, 0, a, b, delta, margin)
}

// meetMesh meets the part at hand with the triangles near it, a block at a time.
func (s *midphase) meetMesh(ap *approach, placed *solid) {
	mesh, part, triangle, batch := placed.shape.Mesh, &s.part, &s.met[1], &s.batch
	if s.triangles = s.search(ap, placed, mesh.Tree(), s.triangles[:0]); len(s.triangles) == 0 {
		return
	}
	if ap.turnsThrough(placed, part) {
		for _, t := range s.triangles {
			triangle.setTriangle(placed, t)
			s.meetPiece(ap, triangle)
		}
		return
	}
	batch.aim(placed, part, ap.margin)
	centre, reach := placed.local(part.centre.Sub(placed.centre)), most(ap.margin, vec.Mul(tuning.Horizon, ap.travel.Len()))
	for triangles := range slices.Chunk(s.triangles, simd.Width) {
		for lane, t := range triangles {
			a, b, c := mesh.Triangle(t)
			batch.set(uint(lane), a.Sub(centre), b.Sub(centre), c.Sub(centre))
		}
		batch.run(s.level, len(triangles))
		for lane, t := range triangles {
			if gap := float64(batch.block.Gap[lane]); gap > reach {
				s.gaps[ap.other] = least(s.gaps[ap.other], gap)
				continue
			}
			triangle.setTriangle(placed, t)
			s.count, s.curves, s.ahead = 0, [2]float64{}, 0
			s.take(batch, uint(lane), triangle, part, part.centre.Sub(triangle.centre), ap.margin)
			s.thin(part.thickness)
			s.keepStraight(ap, triangle)
		}
	}
}
