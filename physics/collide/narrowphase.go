package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// narrowphase measures how two solids meet. It is a manifold, with the memory that it takes to find one.
type narrowphase struct {
	manifold
	hint    vec.V // the normal when the solids last met, or zero
	simplex simplex

	faces     [2]placedFace
	clipped   [2][]vec.V
	rawPoints []manifoldPoint
	placed    placedBlock
	lone      triangleBatch
	level     simd.Level
}

// meet finds the points of b within a margin of a, with b's centre at delta from a's. They are any two convex solids,
// or a is one triangle of a mesh.
func (g *narrowphase) meet(a, b *solid, delta vec.V, margin float64) {
	switch g.count, g.curves = 0, [2]float64{}; {
	case routeOf(a.kind, b.kind).primitive():
		g.primitives(a, b, delta, margin)
	case a.kind == shape.MeshKind && !b.angular():
		g.triangle(a, b, delta, margin)
	default:
		g.convex(a, b, delta, margin)
	}
	g.thin(least(a.thickness, b.thickness))
}

// maxAdvances bounds the search for the moment of impact. Flat faces need one; a graze needs more.
const maxAdvances = 10

// advance follows meet for a b that is about to travel relative to a. The plane between the nearest points
// would also stop a body that is only flying past, so b is advanced along its path until it touches or the
// plane no longer bars the way. The points found there get their present separations.
//
// It returns the share of the travel after which they touch, which is over 1 if they do not.
func (g *narrowphase) advance(a, b *solid, delta, travel vec.V, margin float64) (impact float64) {
	g.slip = vec.V{}
	gap, near, elapsed := g.gap, least(a.near, b.near), 0.0
	for i := 0; ; i++ {
		wait, sure := g.foresee(travel, near, tuning.Horizon-elapsed, a.angular() && b.angular())
		if impact = least(elapsed+wait, 2); sure || i == maxAdvances {
			break
		}
		elapsed += vec.Mul(wait, 1-tuning.Graze/2*near/g.gap)
		g.hint = g.normal
		g.meet(a, b, delta.Add(travel.Scale(elapsed)), margin)
	}
	if elapsed > 0 {
		gone := travel.Scale(elapsed)
		closed := -g.normal.Dot(gone)
		for i := range g.count {
			g.points[i].separation += most(closed, 0)
		}
		g.gap, g.slip = gap, gone.Add(g.normal.Scale(closed))
	}
	return impact
}

// foresee returns after what share of its travel the second solid reaches the manifold's plane, or infinity if that
// takes longer than is left. It is sure unless the solids may meet elsewhere than the plane says, or miss.
func (m *manifold) foresee(travel vec.V, near, left float64, cornered bool) (wait float64, sure bool) {
	closing := -m.normal.Dot(travel)
	switch {
	case m.gap <= tuning.Graze*near:
		return 0, true
	case !(closing*left > m.gap):
		return math.Inf(1), true
	}
	// The plane is true enough if there is little way to go sideways before it is reached.
	wait = m.gap / closing
	aside, little := vec.Mul(travel.Dot(travel)-vec.Mul(closing, closing), wait*wait), near/2
	if cornered && m.count < 3 { // a corner can slip past another
		little = vec.Mul(0.25, m.gap)
	}
	return wait, m.gap <= near && aside <= little*little
}
