package collide

import (
	"math"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// setTriangle makes the solid a triangle whose corners are given from an origin. In place of axes it has its corners,
// measured from their middle, and in place of a core its normal. It sets no limit on what counts as thin.
func (s *solid) setTriangle(origin vec.V, corners *[3]vec.V) {
	middle := corners[0].Add(corners[1]).Add(corners[2]).Scale(1.0 / 3)
	a, b, c := corners[0].Sub(middle), corners[1].Sub(middle), corners[2].Sub(middle)
	front := b.Sub(a).Cross(c.Sub(a))
	front = front.Scale(1 / front.Len())
	s.centre, s.axes[0], s.axes[1], s.axes[2] = origin.Add(middle), a, b, c
	s.core[0], s.core[1], s.core[2] = front.X, front.Y, front.Z
	s.radius, s.near, s.thickness, s.shape, s.kind = 0, nearby, math.MaxFloat32, nil, shape.MeshKind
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
		triangleBlock
		convexBlock
	}
	corners [simd.Width][3]vec.V // by lane
	args    simd.Args
	kernel  *simd.Kernel // or nil for a search
	hull    []simd.Args  // the corners of a part that is one
	points  int          // at most
}

// aim sets the part.
func (t *triangleBatch) aim(part *solid, margin float64) {
	u := (*partUniforms)(unsafe.Pointer(&t.args.Uniforms))
	for i := range part.axes {
		narrow((*[3]float32)(u.Axes[3*i:]), part.axes[i])
	}
	narrow(&u.Core, vec.Of(part.core))
	u.Radius, u.Thickness, u.Margin = float32(part.radius), float32(part.thickness), float32(margin)
	switch {
	case !part.angular():
		t.kernel, t.points = &triangleAndCapsule, 3
	case part.kind == shape.BoxKind:
		t.kernel, t.points = &triangleAndBox, MaxPoints
	default:
		u.Size, u.Near, u.Kind = float32(part.size), float32(part.near), float32(part.kind)
		t.kernel, t.points = nil, MaxPoints
	}
}

// listCorners gives the kernels a hull's corners, a few to a call. The last is repeated to fill them.
func (t *triangleBatch) listCorners(part *solid) {
	const each = len(cornerUniforms{}.At) / 3
	if t.hull = t.hull[:0]; part.kind != shape.HullKind {
		return
	}
	count := part.shape.Hull.Corners()
	t.hull = grow.To(t.hull, (count+each-1)/each)
	for i := range t.hull {
		u := (*cornerUniforms)(unsafe.Pointer(&t.hull[i].Uniforms))
		u.First = float32(i * each)
		for n := range each {
			narrow((*[3]float32)(u.At[3*n:]), part.corner(uint8(min(i*each+n, count-1))))
		}
	}
}

// set puts a triangle in a lane. It is measured from the part's centre.
func (t *triangleBatch) set(lane uint, a, b, c vec.V) {
	block, area := &t.block, b.Sub(a).Cross(c.Sub(a))
	own := &t.corners[lane%simd.Width]
	own[0], own[1], own[2] = a, b, c
	setLane(block.Corners[0:], lane, a)
	setLane(block.Corners[3:], lane, b)
	setLane(block.Corners[6:], lane, c)
	setLane(block.Area[:], lane, area)
	block.Volume[lane%simd.Width] = float32(-area.Dot(a))
}

func (t *triangleBatch) run(level simd.Level, part *solid, lanes int) {
	if t.kernel != nil {
		t.kernel[level](unsafe.Pointer(&t.block), lanes, &t.args)
		return
	}
	t.listCorners(part)
	for lane := range lanes {
		t.block.solids[1][lane] = part
	}
	beginOnTriangles[level](unsafe.Pointer(&t.block), lanes, &t.args)
	t.block.meet(level, 1, lanes, &t.args, func(uint16) {
		for i := range t.hull {
			tryCorners[level](unsafe.Pointer(&t.block.search), lanes, &t.hull[i])
		}
		refineOnTriangles[level](unsafe.Pointer(&t.block.search), lanes, &t.args)
	})
}

// take makes the manifold of a lane, whose triangle is given, as meet would.
func (g *narrowphase) take(t *triangleBatch, lane uint, a, b *solid, delta vec.V, margin float64) {
	switch block, searched := &t.block, t.kernel == nil; {
	case block.Doubt[lane%simd.Width] <= 0:
		if g.unpack(&block.manifoldBlock, lane, t.points); searched {
			g.curves = block.curves(lane)
		}
	case searched && block.hasPlane(lane):
		s := block.plane(lane, a, b, delta, func(v vec.V) vec.V { return v })
		g.touch(a, b, delta, &s, margin)
	default:
		g.convex(a, b, delta, margin)
	}
}

// triangle meets one triangle and a convex solid.
func (g *narrowphase) triangle(a, b *solid, delta vec.V, margin float64) {
	t := &g.lone
	t.aim(b, margin)
	t.set(0, a.axes[0].Sub(delta), a.axes[1].Sub(delta), a.axes[2].Sub(delta))
	t.run(g.level, b, 1)
	g.take(t, 0, a, b, delta, margin)
}
