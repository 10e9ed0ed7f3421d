package collide

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// maxTurningAdvances bounds the search for the moment at which something that turns hits.
	maxTurningAdvances = 32
	// A kinematic body that pushes something as it turns is followed in nudges of this many radians, and gets a
	// further contact after so many of them, up to maxPushes.
	nudge         = 0.04
	nudgesPerPush = 5
	maxPushes     = 12
	// tumble is the turn in radians past which other corners than those of its lowest face may land in a step.
	tumble = 0.5
)

// turn returns how far a body is set to turn in this step, as axis times angle.
func (w *World) turn(id physics.BodyID) vec.V {
	if w.motions[id].ahead.swing == 0 {
		return vec.V{}
	}
	return vec.Of(w.states[id].Spin).Scale(w.seconds)
}

// swing returns how far turning is set to move a pair's surfaces against each other, at most.
func (w *World) swing(p *pair) float32 {
	return w.motions[p.a].ahead.swing + w.motions[p.b].ahead.swing
}

// turnsFar is turnsThrough for a pair of simple solids. It needs the midphase, unless they are too far apart to touch.
func (w *World) turnsFar(p *pair) bool {
	return w.swing(p) > w.proxies[p.a].thickness+w.proxies[p.b].thickness
}

// outOfReach reports whether a pair stays on its sides of a manifold's plane, however it turns.
func (w *World) outOfReach(p *pair, m *manifold) bool {
	return m.gap > float64(w.swing(p))-vec.Mul(tuning.Horizon, least(m.normal.Dot(w.travel(p.a, p.b)), 0))
}

// turnsThrough reports whether two solids turn so far in a step that one could pass through the other.
func (ap *approach) turnsThrough(a, b *solid) bool {
	if a.kind == shape.MeshKind {
		swept := ap.turnA.Cross(b.centre.Sub(ap.a.centre))
		return swept.Dot(swept)*ap.turnA.Dot(ap.turnA) > b.near*b.near/4
	}
	return swing(a, ap.a, ap.turnA)+swing(b, ap.b, ap.turnB) > a.thickness+b.thickness
}

// swing returns how far a turn of its body moves a solid's surface, at most.
func swing(s *solid, of *body, turn vec.V) float64 {
	if of.compound == nil {
		return s.sweep(turn)
	}
	return s.sweep(turn) + turn.Cross(s.centre.Sub(of.centre)).Len()
}

func rotation(turn vec.V, share float64) vec.Q { return vec.Turned(turn.Scale(share)) }

// turned sets the solid to another that has turned about a pivot.
func (s *solid) turned(from *solid, pivot vec.V, by vec.Q) {
	*s = *from
	s.centre = pivot.Add(by.Rotate(from.centre.Sub(pivot)))
	for i, axis := range &from.axes {
		s.axes[i] = by.Rotate(axis)
	}
}

// meetAt meets a solid and the part at hand after a share of the step, in which the part's body has moved so far.
func (s *midphase) meetAt(ap *approach, other *solid, share float64, moved vec.V) {
	a, b := &s.moved[0], &s.moved[1]
	a.turned(other, ap.a.centre, rotation(ap.turnA, share))
	b.turned(&s.part, ap.b.centre, rotation(ap.turnB, share))
	s.meet(a, b, b.centre.Add(moved).Sub(a.centre), ap.margin)
}

// meetTurning is meet and advance for the last piece, when its solids turn fast. They are advanced by as long as they
// surely stay apart, again and again: Mirtich's conservative advancement (1996).
func (s *midphase) meetTurning(ap *approach) {
	other := s.pieces[len(s.pieces)-1].solid
	s.meetAt(ap, &other, 0, vec.V{})
	s.slip = vec.V{}
	present := s.manifold
	// Only the stretch of the other solid that the part can get to matters.
	within := ap.b.centre.Sub(ap.a.centre).Len() + ap.b.size + ap.shift.Len()
	swung := vec.Mul(ap.turnA.Len(), within)
	if other.kind != shape.MeshKind {
		swung = least(swung, swing(&other, ap.a, ap.turnA))
	}
	swung += swing(&s.part, ap.b, ap.turnB)
	near, elapsed := least(other.near, s.part.near), 0.0
	var ends [2]solid
	ended := false
	for i := 0; i < maxTurningAdvances && s.gap > 4*tuning.Graze*near; i++ {
		closing := swung - s.normal.Dot(ap.shift)
		if closing*(1-elapsed) > s.gap {
			if !ended {
				ends[0].turned(&other, ap.a.centre, vec.Turned(ap.turnA))
				ends[1].turned(&s.part, ap.b.centre, vec.Turned(ap.turnB))
				ended = true
			}
			closing = least(swung, ap.swingAcross(s.normal, &s.moved, &ends, 1-elapsed)) - s.normal.Dot(ap.shift)
		}
		if !(closing*(1-elapsed) > s.gap) {
			// They miss. The present plane is still worth having if it is one that stays put.
			if present.gap > near && s.normal.Dot(present.normal) < sameWay {
				present.count = 0
			}
			s.manifold = present
			s.keep(2)
			return
		}
		elapsed += (s.gap - vec.Mul(tuning.Graze, near)) / closing
		s.hint = s.normal
		s.meetAt(ap, &other, elapsed, ap.shift.Scale(elapsed))
	}
	kinematic, moved := !s.world.Dynamic(s.others[ap.other]) && ap.turnA != vec.V{}, ap.shift.Scale(elapsed)
	hit, normal, arm := s.count > 0, s.normal, s.moved[1].centre.Add(moved).Add(s.points[0].offset).Sub(ap.a.centre)
	if elapsed > 0 {
		s.rewind(ap, elapsed, moved, kinematic)
		s.pieces[len(s.pieces)-1].later = true
	}
	s.gap = present.gap
	s.keep(elapsed)
	if kinematic && hit {
		closing := normal.Dot(ap.turnA.Cross(arm).Sub(ap.shift))
		// An overlap that is there already is eased away, and gives no speed.
		s.push(ap, &other, elapsed, moved.Sub(normal.Scale(least(present.gap, 0))), ap.shift.Add(normal.Scale(most(closing, 0))))
	}
}

// swingAcross returns how fast, in metres a step, turning can bring two solids towards a plane between them. It takes
// them now, and after the share of the step that is left. No point strays far from the chord of its path.
func (ap *approach) swingAcross(normal vec.V, now, end *[2]solid, left float64) float64 {
	front := func(pair *[2]solid) float64 {
		return normal.Dot(pair[0].centre.Sub(pair[1].centre)) + pair[0].reach(normal) + pair[1].reach(normal.Scale(-1))
	}
	curve := vec.Mul(ap.turnA.Dot(ap.turnA), ap.a.size) + vec.Mul(ap.turnB.Dot(ap.turnB), ap.b.size)
	return (front(end)-front(now))/left + vec.Mul(curve, left/2)
}

// point is the core of any sphere.
var point = shape.Sphere(0)

// push follows the part at hand as a kinematic solid sweeps it along, and adds contacts on the way. One plane for
// the whole step would let the solid turn right through it.
func (s *midphase) push(ap *approach, other *solid, elapsed float64, moved, velocity vec.V) {
	angle := vec.Mul(ap.turnA.Len(), 1-elapsed)
	if !(angle > nudge) {
		return
	}
	// There is no telling how the blow will turn a part with corners, so the ball inside it is followed instead.
	inside := 0.0
	if whole := s.part; whole.angular() {
		inside = whole.thickness
		s.part.kind, s.part.shape, s.part.core, s.part.radius = shape.SphereKind, &point, [3]float64{}, whole.thickness
		defer func() { s.part = whole }()
	}
	pushes := math.Ceil(angle / (nudge * nudgesPerPush))
	share := (1 - elapsed) / (pushes * nudgesPerPush)
	for range int(least(pushes, maxPushes)) {
		for range nudgesPerPush {
			elapsed, moved, s.hint = elapsed+share, moved.Add(velocity.Scale(share)), s.normal
			if s.meetAt(ap, other, elapsed, moved); s.gap < 0 {
				velocity, moved = velocity.Sub(s.normal.Scale(s.gap/share)), moved.Sub(s.normal.Scale(s.gap))
			}
		}
		if s.meetAt(ap, other, elapsed, moved); s.gap > s.part.near+s.part.size-s.part.radius {
			return
		}
		s.pieces = append(s.pieces, piece{solid: *other, margin: ap.margin, other: ap.other, later: true})
		s.rewind(ap, elapsed, moved, true)
		s.curves[1] += inside
		s.keep(elapsed)
	}
}

// meetTumbling adds the corners that the part at hand will turn towards each piece. It comes after the floors are
// found, since a mesh has thousands of triangles within reach of a long step, and nearly all lie under one.
func (s *midphase) meetTumbling() {
	turn := s.world.turn(s.body)
	if !s.part.angular() || !(s.part.sweep(turn) > tumble*s.part.size) {
		return
	}
	for _, i := range s.order {
		if s.pieces[i].straight {
			s.meetCorners(s.pieces[i], turn)
		}
	}
}

// meetCorners adds the corners that a turn brings towards a piece's plane, as a further piece.
func (s *midphase) meetCorners(p piece, whole vec.V) {
	const maxLooks = 6
	looks := least(math.Ceil(whole.Len()/tumble), maxLooks)
	known, turned := p.points[:p.count], &s.moved[1]
	delta, corners := s.part.centre.Sub(p.solid.centre), manifold{normal: p.normal, slip: p.slip}
	for look := 1.0; look <= looks && corners.count < MaxPoints; look++ {
		turn := rotation(whole, look/looks)
		turned.turned(&s.part, s.part.centre, turn)
		s.along(&p.solid, turned, delta.Add(p.slip), p.normal, math.MaxFloat64)
		for _, found := range s.points[:s.count] {
			offset := turn.Inverse().Rotate(found.offset)
			same := func(o manifoldPoint) bool { return o.offset.Sub(offset).Len() < s.part.near }
			lands := found.separation+least(p.normal.Dot(p.travel), 0) < s.part.near+vec.Mul(tumble*tumble, s.part.size)
			if lands && corners.count < MaxPoints && !slices.ContainsFunc(known, same) && !slices.ContainsFunc(corners.points[:corners.count], same) {
				corners.add(offset, most(found.separation+p.normal.Dot(offset.Sub(found.offset)), p.gap))
			}
		}
	}
	if corners.count > 0 {
		p.manifold, p.later = corners, true
		s.order, s.pieces = append(s.order, int32(len(s.pieces))), append(s.pieces, p)
	}
}

// rewind takes the points that meetAt found back to the present, as points of the bodies' material. Those of a
// kinematic body stay where they will be, and get the separation that its velocity there will close in time.
func (s *midphase) rewind(ap *approach, elapsed float64, moved vec.V, kinematic bool) {
	backA, backB := rotation(ap.turnA, -elapsed), rotation(ap.turnB, -elapsed)
	a, b, normal := &s.moved[0], &s.moved[1], s.normal
	radiusB, delta := b.radius+s.curves[1], ap.b.centre.Sub(ap.a.centre)
	radii, deepest := a.radius+s.curves[0]+radiusB, math.MaxFloat64
	for i := range s.count {
		p := &s.points[i]
		then := p.separation
		coreB := b.centre.Sub(ap.b.centre).Add(p.offset).Add(normal.Scale(radiusB))
		coreA := coreB.Add(delta).Add(moved).Sub(normal.Scale(then + radii))
		closed := 0.0
		if coreB = backB.Rotate(coreB); kinematic {
			closed = vec.Mul(normal.Dot(ap.turnA.Cross(coreA)), elapsed)
		} else {
			coreA = backA.Rotate(coreA)
		}
		apart := delta.Add(coreB).Sub(coreA)
		p.offset = coreB.Sub(normal.Scale(radiusB)).Add(ap.b.centre.Sub(s.part.centre))
		if p.separation = most(normal.Dot(apart)-radii+closed, 0); then < deepest {
			deepest, s.slip = then, normal.Scale(p.separation+radii).Sub(apart)
		}
	}
	if s.ahead = 0; kinematic {
		s.ahead = elapsed
	}
}
