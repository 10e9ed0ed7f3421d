package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// midphase finds the contacts of one dynamic body with some others, of any shapes. It meets each of the body's
// parts with each of their parts and triangles that is near, and then makes contacts of the pieces.
type midphase struct {
	narrowphase
	world  *World
	body   physics.BodyID
	whole  *body // that body
	shared bool  // the results hold for all of the body's pairs with what is static or kinematic
	last   *pair // the only pair that is searched, or nil

	others  []physics.BodyID // at most one is dynamic
	theirs  []*body
	pair    [2]body   // spare, for placing two dynamic bodies
	gaps    []float64 // by index into others: they are at least this far away
	results []result

	part   solid    // the one at hand, in world space
	index  int32    // its place among the body's parts
	moved  [2]solid // a solid and that part, later in the step
	met    [2]solid // a part of the other body, and one of its triangles
	pieces []piece
	order  []int32
	floors []int32

	searcher         bvh.Searcher
	batch            triangleBatch
	candidates       []candidate
	parts, triangles []int32
}

// candidate is a part of the body that is near one of the others.
type candidate struct{ part, other int32 }

// piece is how the part at hand meets one convex solid.
type piece struct {
	manifold
	solid    solid
	travel   vec.V // of the part against the solid
	margin   float64
	other    int32
	floor    bool
	later    bool    // it was found by turning the solids, and stays as it is
	straight bool    // it was found without regard to the part's turn
	impact   float64 // as advance gives it
	rank     float64 // orders the pieces: near faces, then what touches, then what will by time, and then the rest
	top      float64 // of a floor: how far along its normal it reaches, from the part's centre
}

// result is a contact that the midphase found. Its offsets are from the body's centre.
type result struct {
	manifold
	other physics.BodyID
	part  int32
	radii [2]float64
}

// run searches a body against the others, which the caller has listed.
func (s *midphase) run(id physics.BodyID) {
	b := s.world.posed(id, &s.pair[1])
	s.whole, s.theirs = b, s.theirs[:0]
	s.body, s.results, s.gaps, s.candidates = id, s.results[:0], s.gaps[:0], s.candidates[:0]
	for i, other := range s.others {
		s.gaps, s.theirs = append(s.gaps, math.MaxFloat32), append(s.theirs, s.world.posed(other, &s.pair[0]))
		for _, part := range s.partsNear(i) {
			s.candidates = append(s.candidates, candidate{part, int32(i)})
		}
	}
	if len(s.others) > 1 {
		slices.SortStableFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(a.part, b.part) })
	}
	for rest := s.candidates; len(rest) > 0; {
		s.index, s.pieces = rest[0].part, s.pieces[:0]
		b.placePart(s.index, &s.part)
		for ; len(rest) > 0 && rest[0].part == s.index; rest = rest[1:] {
			s.gather(rest[0].other)
		}
		s.resolve()
	}
	if len(s.others) > 1 && !b.single() {
		slices.SortStableFunc(s.results, func(a, b result) int { return int(a.other - b.other) })
	}
}

// onlyPart lists the parts of a body that has one.
var onlyPart = []int32{0}

// partsNear lists the body's parts that may be near one of the others, and lowers the gap if it leaves any out.
func (s *midphase) partsNear(i int) []int32 {
	b, other, gap := s.whole, s.theirs[i], &s.gaps[i]
	if b.single() {
		return onlyPart
	}
	distance := s.world.margin(s.others[i], s.body) + b.near
	middle, half := other.box()
	middle, half = b.local(middle.Sub(b.centre)), b.gathered(half).Add(splat(distance))
	s.parts, *gap = b.compound.tree.Search(&s.searcher, s.parts[:0], middle.Sub(half), middle.Add(half)), distance
	return s.parts
}

// approach is how the part at hand moves against another body in this step.
type approach struct {
	other        int32
	a, b         *body
	turnA, turnB vec.V   // as axis times angle
	shift        vec.V   // of b's centre against a's
	travel       vec.V   // of the part's centre against a's material there
	pad          float64 // how far the part may stray from that
	margin       float64
}

// gather meets the part at hand with everything near it in another body.
func (s *midphase) gather(other int32) {
	w, id := s.world, s.others[other]
	a, b, part := s.theirs[other], s.whole, &s.part
	ap := approach{other: other, a: a, b: b, turnA: w.turn(id), turnB: w.turn(s.body)}
	ap.shift = w.travel(id, s.body)
	ap.travel, ap.pad = ap.shift, least(a.near, part.near)
	if !w.Dynamic(id) {
		ap.pad += w.fall.Len()
	}
	if b.compound != nil {
		ap.carry(ap.turnB, part.centre.Sub(b.centre))
	}
	if a.angular() && ap.turnA != (vec.V{}) {
		ap.carry(ap.turnA.Scale(-1), part.centre.Sub(a.centre))
		ap.pad += vec.Mul(least(ap.turnA.Len(), 1), part.size)
	} else {
		ap.pad += float64(w.motions[id].ahead.swing)
	}
	ap.pad += least(part.sweep(ap.turnB), part.size)
	if a.hasMesh() && part.size > 2*part.thickness {
		// When one end of a thin part lands, the other speeds up, and a mesh has no inside to push it back out of.
		ap.pad += least(vec.Mul(0.6, ap.travel.Len()), part.size)
	}
	ap.margin = ap.pad + ap.travel.Len()

	if a.compound == nil {
		s.meetPiece(&ap, &a.solid)
		return
	}
	near := onlyPart
	if !a.single() {
		s.parts = s.search(&ap, &a.solid, &a.compound.tree, s.parts[:0])
		near = s.parts
	}
	placed := &s.met[0]
	for _, i := range near {
		if a.placePart(i, placed); placed.kind == shape.MeshKind {
			s.meetMesh(&ap, placed)
		} else {
			s.meetPiece(&ap, placed)
		}
	}
}

// carry adds the movement of a point at the end of a turning arm: along the tangent, with room for the curve.
func (ap *approach) carry(turn, arm vec.V) {
	swept, angle := turn.Cross(arm), turn.Len()
	if angle > 1 {
		ap.pad += vec.Mul(least(angle, 2), swept.Len()/angle)
		return
	}
	ap.travel, ap.pad = ap.travel.Add(swept), ap.pad+vec.Mul(angle/2, swept.Len())
}

// search lists the items of a tree that the part at hand can reach. The tree is in the given frame.
func (s *midphase) search(ap *approach, frame *solid, tree *shape.Tree, items []int32) []int32 {
	// The search is a little wide, so that a slow body need not search again in the next step.
	pad, gap := ap.pad+vec.Mul(0.5, s.part.near), &s.gaps[ap.other]
	inFrame := s.part
	for i := range inFrame.axes {
		inFrame.axes[i] = frame.local(inFrame.axes[i])
	}
	path := frame.local(ap.travel).Scale(0.5)
	middle, half := frame.local(s.part.centre.Sub(frame.centre)).Add(path), inFrame.extents().Add(abs(path)).Add(splat(pad))
	items = tree.Search(&s.searcher, items, middle.Sub(half), middle.Add(half))
	*gap = least(*gap, pad+float64(s.searcher.Clearance()))
	return items
}

// meetPiece meets the part at hand with one convex solid, and keeps the piece if it has points.
func (s *midphase) meetPiece(ap *approach, other *solid) {
	if s.hint, s.ahead = (vec.V{}), 0; other.kind != shape.MeshKind && !routeOf(other.kind, s.part.kind).primitive() {
		s.hint = s.lastNormal(ap.a)
	}
	if ap.turnsThrough(other, &s.part) {
		s.addPiece(ap, other)
		s.meetTurning(ap)
		return
	}
	s.meet(other, &s.part, s.part.centre.Sub(other.centre), ap.margin)
	s.keepStraight(ap, other)
}

// keepStraight takes how the part at hand meets a solid now, allows for its travel, and keeps the piece if it has points.
func (s *midphase) keepStraight(ap *approach, other *solid) {
	impact := s.advance(other, &s.part, s.part.centre.Sub(other.centre), ap.travel, ap.margin)
	if s.count == 0 {
		s.gaps[ap.other] = least(s.gaps[ap.other], s.gap)
	} else if s.addPiece(ap, other); s.keep(impact) {
		s.pieces[len(s.pieces)-1].straight = true
	}
}

func (s *midphase) addPiece(ap *approach, other *solid) {
	s.pieces = grow.To(s.pieces, len(s.pieces)+1)
	p := &s.pieces[len(s.pieces)-1]
	p.solid, p.straight = *other, false
	p.travel, p.margin, p.other, p.later, p.floor = ap.travel, ap.margin, ap.other, false, false
}

// keep completes the last piece with what the narrowphase has found, or drops it if that has no points.
func (s *midphase) keep(impact float64) (kept bool) {
	p := &s.pieces[len(s.pieces)-1]
	s.gaps[p.other] = least(s.gaps[p.other], s.gap)
	if s.count == 0 || math.IsNaN(s.gap+p.margin) {
		s.pieces = s.pieces[:len(s.pieces)-1]
		return false
	}
	switch p.manifold, p.impact, p.rank = s.manifold, impact, impact; {
	case s.gap < s.part.near && (p.solid.kind != shape.MeshKind || math.Abs(p.solid.front().Dot(s.normal)) > sameWay):
		p.rank = s.gap - 1
	case impact == 0:
		p.rank = s.gap - nearby
	case impact > 1:
		p.rank = 1 + s.gap
	}
	return true
}
