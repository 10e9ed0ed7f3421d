package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// unpierce frees a thin part whose rim has gone through a mesh. The nearest way out of some triangles is then their
// far side, and the part would be pinned between those and the rest. They are turned to the side that its centre is on.
func (s *midphase) unpierce() {
	var nearest *piece
	var side float64
	for i := range s.pieces {
		p := &s.pieces[i]
		if p.solid.kind != shape.MeshKind || p.later || p.gap > -2*tuning.Flush*s.part.near {
			continue
		}
		if nearest == nil {
			nearest, side = s.sideOfCentre()
		}
		// The other skin of a thin wall faces away, and is left alone.
		front := p.solid.front().Scale(side)
		if p.other != nearest.other || p.normal.Dot(front) > -0.3 || p.solid.front().Dot(nearest.solid.front()) <= 0 {
			continue
		}
		s.along(&p.solid, &s.part, s.part.centre.Sub(p.solid.centre), p.normal.Scale(-1), p.margin)
		s.slip, s.ahead = vec.V{}, 0
		p.manifold = s.manifold
	}
}

// sideOfCentre returns the triangle that is nearest to the part's centre, and 1 if the centre is in front of it or else −1.
func (s *midphase) sideOfCentre() (nearest *piece, side float64) {
	centre, distance := solid{kind: shape.SphereKind, axes: s.part.axes}, math.Inf(1)
	for i := range s.pieces {
		if p := &s.pieces[i]; p.solid.kind == shape.MeshKind {
			if s.triangle(&p.solid, &centre, s.part.centre.Sub(p.solid.centre), 0); nearest == nil || s.gap < distance {
				nearest, distance, side = p, s.gap, math.Copysign(1, s.normal.Dot(p.solid.front()))
			}
		}
	}
	return nearest, side
}
