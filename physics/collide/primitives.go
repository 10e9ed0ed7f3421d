package collide

import (
	"math"
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Spheres, capsules and boxes are the primitives. They meet each other in lanes, by the routines in internal/kernels.

// route is how a pair is measured: by one of the routines for two primitives, by a search for the plane between
// two convex solids, or by the midphase.
type route uint8

const (
	capsuleAndSphere route = iota // also two spheres
	capsuleAndCapsule
	boxAndSphere
	boxAndCapsule
	boxAndBox
	withHull
	withCylinder // apart from the hulls, since its search takes many more rounds
	byMidphase
	routes
)

func (r route) primitive() bool { return r < withHull }

// routines has two kernels for each route of primitives.
var routines = [withHull]struct {
	solids, bodies *simd.Kernel
	points         int // at most
}{
	capsuleAndSphere:  {&capsuleAndSphereSolids, &capsuleAndSphereBodies, 1},
	capsuleAndCapsule: {&capsuleAndCapsuleSolids, &capsuleAndCapsuleBodies, 3},
	boxAndSphere:      {&boxAndSphereSolids, &boxAndSphereBodies, 1},
	boxAndCapsule:     {&boxAndCapsuleSolids, &boxAndCapsuleBodies, 3},
	boxAndBox:         {&boxAndBoxSolids, &boxAndBoxBodies, 4},
}

// primitiveRoutes is the table of kind × kind. A kernel takes the later kind first.
var primitiveRoutes = [shape.BoxKind + 1][shape.BoxKind + 1]route{
	shape.SphereKind:  {capsuleAndSphere, capsuleAndSphere, boxAndSphere},
	shape.CapsuleKind: {capsuleAndSphere, capsuleAndCapsule, boxAndCapsule},
	shape.BoxKind:     {boxAndSphere, boxAndCapsule, boxAndBox},
}

// compoundKind is a proxy's kind if its body is a compound.
const compoundKind = shape.Kinds

// inLanes reports whether the kernels know a kind. They do not know a compound, or a kind that is added after the rest.
func inLanes(kind shape.Kind) bool { return kind <= shape.HullKind }

// routeOf returns the route for two kinds.
func routeOf(a, b shape.Kind) route {
	switch later := max(a, b); {
	case !inLanes(later):
		return byMidphase
	case a == shape.CylinderKind || b == shape.CylinderKind:
		return withCylinder
	case later > shape.BoxKind:
		return withHull
	}
	return primitiveRoutes[a][b]
}

// placedBlock is what the kernels for solids work on.
type placedBlock struct {
	manifoldBlock
	placingBlock
}

// primitives meets two primitives that are anywhere, in one lane.
func (g *narrowphase) primitives(a, b *solid, delta vec.V, margin float64) {
	if b.kind > a.kind {
		back := delta.Scale(-1)
		g.primitives(b, a, back, margin)
		g.flip(back)
		return
	}
	p, routine := &g.placed, &routines[routeOf(a.kind, b.kind)]
	centre, core := a.local(delta), vec.Of(a.core)
	setLane(p.Low[:], 0, core.Add(centre).Scale(-1))
	setLane(p.High[:], 0, core.Sub(centre))
	setLane(p.Core[:], 0, vec.Of(b.core))
	for i := range 3 {
		setLane(p.Frame[3*i:], 0, a.axes[i])
		setLane(p.Axes[3*i:], 0, a.local(b.axes[i]))
	}
	p.Radii[0][0], p.Radii[1][0], p.Size[0], p.Margin[0] = float32(a.radius), float32(b.radius), float32(b.size), float32(margin)
	p.Thickness[0], p.Near[0] = float32(least(a.thickness, b.thickness)), float32(least(a.near, b.near))
	if routine.solids[g.level](unsafe.Pointer(p), 1, nil); p.Doubt[0] > 0 {
		g.sunkCapsule(a, b, delta)
	} else {
		g.unpack(&p.manifoldBlock, 0, routine.points)
	}
}

func setLane(to []simd.Vector, lane uint, v vec.V) {
	_, lane = to[2], lane%simd.Width
	to[0][lane], to[1][lane], to[2][lane] = float32(v.X), float32(v.Y), float32(v.Z)
}

func inLane(from []simd.Vector, lane uint) vec.V {
	lane %= simd.Width
	return vec.V{Z: float64(from[2][lane]), Y: float64(from[1][lane]), X: float64(from[0][lane])}
}

// unpack sets the manifold to one lane's, which has up to so many points.
func (m *manifold) unpack(b *manifoldBlock, lane uint, points int) {
	lane %= simd.Width
	m.normal, m.gap = inLane(b.Normal[:], lane), float64(b.Gap[lane])
	// Each point is written, and then overwritten unless it is in use, because a branch would be unpredictable.
	count := 0
	for i := range uint(min(points, MaxPoints)) {
		separation := b.Separations[i][lane]
		p := &m.points[uint(count)%MaxPoints]
		p.offset, p.separation = inLane(b.Offsets[3*i:], lane), float64(separation)
		if separation < tuning.Unreachable/2 {
			count++
		}
	}
	m.count = count
}

// sunkCapsule sends a capsule whose segment is inside a box out through the nearest face.
func (m *manifold) sunkCapsule(a, b *solid, delta vec.V) {
	centre, axis, half := a.local(delta), a.local(b.axes[1]), b.core[1]
	face, height := largest(abs(centre).Sub(abs(axis).Scale(half)).Sub(vec.Of(a.core)))
	at, rate := centre.Mgl(), axis.Mgl()
	side := math.Copysign(1, at[face])
	m.normal, m.gap = a.axes[face].Scale(side), height-b.radius
	low, high := -half, half
	for _, i := range next[face : face+2] {
		if edge := math.Copysign(a.core[i], rate[i]); math.Abs(rate[i]) > tiny {
			low, high = max(low, (-edge-at[i])/rate[i]), min(high, (edge-at[i])/rate[i])
		}
	}
	for _, end := range [...]float64{low, high} {
		end = vec.Clamp(end, -half, half)
		height := vec.Mul(side, at[face]+vec.Mul(rate[face], end)) - a.core[face]
		m.add(b.axes[1].Scale(end).Sub(m.normal.Scale(b.radius)), height-b.radius)
		if high-low <= tuning.Distinct*b.radius {
			break
		}
	}
}
