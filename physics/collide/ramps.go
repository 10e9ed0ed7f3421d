package collide

import (
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// A ramp that rises out of a floor is not covered by it, yet the edge where it begins is no more real than any other
// seam. So an edge that would catch only the lowest sliver of a body gives way to the face behind it.

// smooth has the part at hand climb a piece, if that is a ramp in its way.
func (s *midphase) smooth(p *piece) {
	for _, i := range s.floors {
		if floor := &s.pieces[i]; s.trips(p, floor.normal) && s.climb(p, floor.normal, floor) {
			return
		}
	}
	// A part that skims the ground may have no floor under it.
	up := s.world.fall.Unit().Scale(-1)
	if p.solid.kind == shape.MeshKind {
		up = p.solid.facing(s.part.centre.Sub(p.solid.centre))
	}
	if p.impact > 0 && up != (vec.V{}) && p.normal.Dot(up) < tuning.Alongside && s.trips(p, up) {
		s.climb(p, up, nil)
	}
}

// trips reports whether a piece is in the way of the part at hand as it slides. A corner that has been stopped
// already is in the way too; something round would roll over it.
func (s *midphase) trips(p *piece, up vec.V) bool {
	closing, left := -p.normal.Dot(p.travel), lowest(p.points[:p.count])
	if s.part.angular() && p.normal.Dot(up) < tuning.Alongside {
		return left-vec.Mul(tuning.Horizon, closing) < s.part.near
	}
	return closing > vec.Mul(tuning.Graze, s.part.near) && left < vec.Mul(tuning.Horizon, closing)
}

// climb meets a piece by its upper face, and reports whether it could: whether the piece is a ramp, and not a wall
// or a step. The floor may be nil.
func (s *midphase) climb(p *piece, up vec.V, floor *piece) bool {
	delta, ramp := s.part.centre.Sub(p.solid.centre), &s.faces[0]
	_, top := p.solid.support(up)
	ramp.find(&p.solid, up, top, delta, vec.V{})
	normal, tolerance := ramp.Normal, vec.Mul(tuning.Flush, s.part.near)
	if normal.Dot(up) <= p.normal.Dot(up) || normal.Dot(p.normal) > sameWay {
		return false
	}
	s.along(&p.solid, &s.part, delta.Add(p.travel.Scale(tuning.Horizon)), normal, p.margin)
	closing, sliver := most(-normal.Dot(p.travel), 0), 2*tolerance
	// The part's depth under the face counts as of the impact, or as of now if a floor will hold it up until then.
	since := vec.Mul(closing, tuning.Horizon-least(p.impact, 1))
	if floor != nil {
		sliver, since = sliver-least(floor.gap, 0), vec.Mul(closing, tuning.Horizon)
	}
	if s.count == 0 { // the part does not get over the face
		brushes := s.gap+since > -sliver && p.normal.Dot(up) < tuning.Alongside ||
			floor != nil && s.gap+since > -sliver-s.part.near && p.touchesUnder(up, floor.top+tolerance)
		if brushes {
			p.count = 0
		}
		return brushes
	}
	if lowest(s.rawPoints)+since < -sliver {
		return false
	}
	for i := range s.count {
		s.points[i].separation += vec.Mul(closing, tuning.Horizon)
	}
	s.slip, s.ahead, s.gap = p.travel.Sub(normal.Scale(normal.Dot(p.travel))), 0, p.gap
	p.manifold = s.manifold
	return true
}

// touchesUnder reports whether the piece's solid is touched in this step only at points under a plane.
func (p *piece) touchesUnder(normal vec.V, top float64) bool {
	for _, point := range p.points[:p.count] {
		reached := point.separation+vec.Mul(tuning.Horizon, p.normal.Dot(p.travel)) < nearby
		if reached && normal.Dot(point.offset.Add(p.slip).Sub(p.normal.Scale(point.separation))) > top {
			return false
		}
	}
	return true
}
