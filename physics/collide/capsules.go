package collide

import (
	"math"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// A capsule or sphere meets a box, capsule or sphere in lanes: pack puts a pair in a lane of a block, a kernel from
// internal/kernels/segment.go finds the nearest points of their cores, and unpack makes a manifold of those.

const (
	// distinct is the share of a capsule's radius within which two of its points are one.
	distinct = 0.05
	// askew is the cosine (of 32°) under which two capsules cross squarely enough to rest on one point.
	askew = 0.85
	// coincident is the share of a capsule's size under which the way between two cores is lost in rounding.
	coincident = 1e-5
)

// segmentKernels has the kernels, by the two kinds. The box is packed first, whichever place it has.
var segmentKernels = [shape.Kinds][shape.Kinds]*simd.Kernel{
	shape.SphereKind:  {shape.SphereKind: &capsuleAndSphere, shape.CapsuleKind: &capsuleAndCapsule, shape.BoxKind: &boxAndSphere},
	shape.CapsuleKind: {shape.SphereKind: &capsuleAndSphere, shape.CapsuleKind: &capsuleAndCapsule, shape.BoxKind: &boxAndCapsule},
	shape.BoxKind:     {shape.SphereKind: &boxAndSphere, shape.CapsuleKind: &boxAndCapsule},
}

// capsules is the routine for one such pair.
func (g *narrowphase) capsules(a, b *solid, delta vec.V, margin float64) {
	g.segment.pack(0, a, b, delta)
	segmentKernels[a.kind][b.kind][g.level](unsafe.Pointer(&g.segment), 1, nil)
	g.unpack(&g.segment, 0, a, b, delta, margin)
}

func (s *segmentBlock) pack(lane uint, a, b *solid, delta vec.V) {
	if lane %= simd.Width; b.angular() {
		a, b, delta = b, a, delta.Scale(-1)
	}
	set := func(to *[3]simd.Vector, v vec.V) {
		to[0][lane], to[1][lane], to[2][lane] = float32(v.X), float32(v.Y), float32(v.Z)
	}
	centre, core := a.local(delta), vec.Of(a.core)
	set(&s.Low, core.Add(centre).Scale(-1))
	set(&s.High, core.Sub(centre))
	set(&s.Axis, a.local(b.axes[1]))
	s.Half[lane] = float32(b.core[1])
}

func (m *manifold) unpack(s *segmentBlock, lane uint, a, b *solid, delta vec.V, margin float64) {
	if b.angular() {
		back := delta.Scale(-1)
		m.unpack(s, lane, b, a, back, margin)
		m.flip(back)
		return
	}
	lane %= simd.Width
	distance, radii, along := float64(s.Distance[lane]), a.radius+b.radius, float64(s.Along[lane])
	switch m.gap = distance - radii; {
	case distance > coincident*b.size:
		m.normal = a.world(vec.V{X: float64(s.Normal[0][lane]), Y: float64(s.Normal[1][lane]), Z: float64(s.Normal[2][lane])})
	case a.angular():
		m.sunkCapsule(a, b, delta)
		return
	default:
		if m.normal = a.axes[1].Cross(b.axes[1]).Unit(); m.normal == (vec.V{}) {
			m.normal = a.axes[0]
		}
	}
	if m.gap > margin {
		return
	}
	skin, fade := m.normal.Scale(-b.radius), 0.0
	m.add(b.axes[1].Scale(along).Add(skin), m.gap)
	if !a.angular() {
		fade = (1 - math.Abs(float64(s.Axis[1][lane]))) / (1 - askew)
	}
	if b.kind == shape.SphereKind || a.kind == shape.SphereKind || fade > 1 {
		return
	}
	for i := range s.Ends {
		if end := float64(s.Ends[i][lane]); math.Abs(end-along) > distinct*b.radius {
			m.addEnd(b.axes[1].Scale(end).Add(skin), float64(s.EndApart[i][lane])-radii, float64(s.EndFacing[i][lane]), margin, fade)
		}
	}
}

// addEnd adds a further point of a capsule, if it is near and its normal has nearly the direction of the nearest point's.
func (m *manifold) addEnd(offset vec.V, separation, cos, margin, fade float64) {
	if separation <= margin && cos >= alongside {
		m.add(offset, m.faded(separation, most(fade, fading(cos))))
	}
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
		if high-low <= distinct*b.radius {
			break
		}
	}
}
