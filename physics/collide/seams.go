package collide

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Tiles, triangles and the parts of a compound have edges where their surface has none, and a sliding body would
// trip on them. So the pieces that a body meets are taken in turn, nearest first, and each becomes a floor: a
// plane that the solver will keep the body above. An edge that lies under an earlier floor cannot be reached.
// This needs no knowledge of which triangles adjoin, so it also holds between separate bodies.

const (
	// sameWay is the cosine (of 0.8°) above which two pieces make one contact.
	sameWay = 0.9999
	// maxFloors is the most planes that hold one part of a body.
	maxFloors = 16
)

// resolve makes contacts of the pieces of the part at hand.
func (s *midphase) resolve() {
	s.order, s.floors = s.order[:0], s.floors[:0]
	if len(s.pieces) > 1 && s.part.angular() {
		s.unpierce()
	}
	for i := range int32(len(s.pieces)) {
		if s.pieces[i].count > 0 {
			s.order = append(s.order, i)
		}
	}
	if len(s.order) > 1 {
		slices.SortFunc(s.order, s.compareRanks)
		s.findFloors()
		s.order = slices.DeleteFunc(s.order, func(i int32) bool { return s.pieces[i].count == 0 })
	}
	s.meetTumbling()
	if len(s.others) > 1 {
		slices.SortStableFunc(s.order, func(i, j int32) int { return int(s.pieces[i].other - s.pieces[j].other) })
	}
	for place, i := range s.order {
		if p := &s.pieces[i]; p.count > 0 {
			s.merge(p, s.order[place+1:])
		}
	}
}

func (s *midphase) compareRanks(i, j int32) int {
	switch one, other := s.pieces[i].rank, s.pieces[j].rank; {
	case one < other:
		return -1
	case one > other:
		return 1
	}
	return int(i - j)
}

// reach returns how far along a normal the piece's solid extends, from a part's centre.
func (p *piece) reach(normal vec.V, part *solid) float64 {
	return normal.Dot(p.solid.centre.Sub(part.centre)) + p.solid.reach(normal)
}

// findFloors makes a floor of each piece that no earlier floor covers.
func (s *midphase) findFloors() {
	for place, i := range s.order {
		p := &s.pieces[i]
		if p.ahead > 0 && slices.ContainsFunc(s.floors, func(floor int32) bool { return s.hides(&s.pieces[floor], p) }) {
			p.count = 0
		}
		if p.later || slices.ContainsFunc(s.floors, func(floor int32) bool { return s.cover(&s.pieces[floor], p) }) {
			continue
		}
		if s.smooth(p); p.count == 0 || len(s.floors) == maxFloors {
			p.count = 0
			continue
		}
		// A floor comes after the side of a tile that is nearer, or caught more deeply.
		if p.top = p.reach(p.normal, &s.part); p.gap < s.part.near {
			for _, j := range s.order[:place] {
				if o := &s.pieces[j]; o.count > 0 && !o.later {
					o.floor = !s.cover(p, o) && o.floor
				}
			}
			s.floors = slices.DeleteFunc(s.floors, func(j int32) bool { return !s.pieces[j].floor })
		}
		p.floor, s.floors = true, append(s.floors, i)
	}
}

// cover reports whether a piece lies wholly under a floor. If so it becomes part of that floor, or is dropped if it
// is off to the side, unless it is well below.
func (s *midphase) cover(floor, p *piece) bool {
	below, tolerance := floor.top-p.reach(floor.normal, &s.part), vec.Mul(tuning.Flush, s.part.near)
	if below < -tolerance {
		return false
	}
	cos := p.normal.Dot(floor.normal)
	levels := cos > tuning.Alongside && p.curves == [2]float64{}
	if !levels { // a floor holds nothing up beyond its edge, so a long part may hang under its plane there
		below = most(below, floor.top+least(floor.gap, 0)-p.highestPoint(floor.normal))
	}
	switch {
	case cos > sameWay:
		p.level(floor.normal, &s.part)
	case s.part.kind == shape.SphereKind:
		p.count = 0
	case below > 2*tolerance && (cos > 0.7 && p.gap < s.part.near || cos > 0.3 && p.clears(floor.normal)):
		return false // it is lower ground, on which a long part may come down as it tips over the floor
	case levels:
		p.level(floor.normal, &s.part)
	default:
		p.count = 0
	}
	return true
}

// highestPoint returns how far along a normal the piece's points reach, from the part's centre.
func (p *piece) highestPoint(normal vec.V) float64 {
	highest := -math.MaxFloat64
	for i := range p.count {
		highest = max(highest, normal.Dot(p.points[i].offset))
	}
	return highest
}

// hides reports whether a piece that a turning body is set to strike with faces sideways from under a floor of that
// body, as the rim of a bat does. The look ahead went through the floor to find it.
func (s *midphase) hides(floor, p *piece) bool {
	normal := rotation(s.world.turn(s.others[p.other]), -p.ahead).Rotate(p.normal)
	return p.other == floor.other && normal.Dot(floor.normal) < sameContact &&
		floor.top-p.reach(floor.normal, &s.part) > -vec.Mul(tuning.Flush, s.part.near)
}

// clears reports whether the part can slide along a floor without reaching the piece's plane.
func (p *piece) clears(up vec.V) bool {
	slide := p.travel.Sub(up.Scale(least(p.travel.Dot(up), 0)))
	return lowest(p.points[:p.count])+vec.Mul(tuning.Horizon, p.normal.Dot(slide)) > 0
}

// level gives a piece a normal that is close to its own.
func (p *piece) level(normal vec.V, part *solid) {
	cos, radius := p.normal.Dot(normal), part.radius+p.curves[1]
	radii, turned := p.solid.radius+p.curves[0]+radius, p.normal.Sub(normal).Scale(radius)
	for i := range p.count {
		point := &p.points[i]
		point.offset, point.separation = point.offset.Add(turned), vec.Mul(point.separation+radii, cos)-p.slip.Dot(normal)-radii
	}
	p.normal, p.slip = normal, p.slip.Sub(normal.Scale(p.slip.Dot(normal)))
}

// merge makes one contact of a piece and the later ones of the same body that face the same way.
func (s *midphase) merge(p *piece, later []int32) {
	s.rawPoints = append(s.rawPoints[:0], p.points[:p.count]...)
	for _, i := range later {
		o := &s.pieces[i]
		if o.other != p.other {
			break
		}
		if o.count > 0 && o.normal.Dot(p.normal) > sameWay && !p.later && !o.later &&
			o.solid.radius == p.solid.radius && o.curves == p.curves {
			o.level(p.normal, &s.part)
			s.rawPoints, o.count = append(s.rawPoints, o.points[:o.count]...), 0
		}
	}
	if len(s.rawPoints) == p.count {
		s.report(p)
		return
	}
	p.choose(s.rawPoints, s.part.near)
	s.report(p)
	// Uneven ground can hold a body at more points than one contact has.
	if p.choose(p.unspanned(s.rawPoints, s.part.near), s.part.near); p.count > 0 {
		s.report(p)
	}
}

// report adds a piece to the results.
func (s *midphase) report(p *piece) {
	s.results = grow.To(s.results, len(s.results)+1)
	r := &s.results[len(s.results)-1]
	r.manifold, r.other, r.part = p.manifold, s.others[p.other], s.index
	r.radii[0], r.radii[1] = p.solid.radius+p.curves[0], s.part.radius+p.curves[1]
	if s.whole.compound == nil {
		return
	}
	arm := s.part.centre.Sub(s.whole.centre)
	for i := range r.count {
		r.points[i].offset = r.points[i].offset.Add(arm)
	}
}
