package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// square is the cosine (of 0.00008°) above which a normal is already a face's own.
const square = 1 - 1e-12

func slackOf(a, b *solid) float64 {
	return least(vec.Mul(tuning.Favour, least(a.thickness, b.thickness)), tuning.MaxFavour)
}

// convex meets any two convex solids, knowing only their support functions and faces.
func (g *narrowphase) convex(a, b *solid, delta vec.V, margin float64) {
	s := g.separate(a, b, delta, margin)
	g.touch(a, b, delta, &s, margin)
}

// touch finds the points at which two solids meet, given the plane that a search found between them.
func (g *narrowphase) touch(a, b *solid, delta vec.V, s *separation, margin float64) {
	if near := least(a.near, b.near); s.gap < -least(near, least(a.thickness, b.thickness)) {
		s.tryFaces(a, b, delta, a, b)
	} else if a.kind == shape.MeshKind && s.gap < -tuning.Flush*near {
		s.tryFaces(a, b, delta, a)
	}
	// What has pierced a triangle goes back out the way that it came, and not sideways into the next one.
	if a.kind == shape.MeshKind && s.gap < -b.thickness/2 {
		if side := a.facing(delta); math.Abs(s.normal.Dot(side)) < 0.5 {
			*s = across(a, b, delta, side)
		}
	}
	if g.normal, g.gap = s.normal, s.gap-a.radius-b.radius; !(g.gap <= margin) {
		return
	}
	slack := slackOf(a, b)
	g.findFaces(a, b, delta, s)
	snapped := g.snap(a, b, delta, slack)
	if g.overlap(a, b, margin, slack); lowest(g.rawPoints) > g.gap+slack {
		if snapped { // the solids meet beside that face
			g.findFaces(a, b, delta, s)
			g.overlap(a, b, margin, slack)
		}
		g.rawPoints = append(g.rawPoints, manifoldPoint{s.onB.Sub(g.normal.Scale(b.radius)), g.gap})
	}
	g.choose(g.rawPoints, least(a.near, b.near))
}

// separate finds the widest gap between two cores, starting from whatever is known of the last time.
func (g *narrowphase) separate(a, b *solid, delta vec.V, margin float64) separation {
	guess := a.axes[0]
	switch {
	case a.kind == shape.MeshKind:
		guess = a.facing(delta)
	case g.hint != vec.V{}:
		guess = g.hint
	case delta.Dot(delta) > tiny*tiny:
		guess = delta.Unit()
	}
	return g.simplex.search(a, b, delta, guess, margin+a.radius+b.radius)
}

// tryFaces looks for a shallower way out of a deep overlap, starting from the best face of a, or of a and b.
func (s *separation) tryFaces(a, b *solid, delta vec.V, owners ...*solid) {
	guess, widest := s.normal, s.gap
	try := func(normal vec.V) {
		if gap := across(a, b, delta, normal).gap; gap > widest {
			guess, widest = normal, gap
		}
	}
	for side, of := range owners {
		switch of.kind {
		case shape.HullKind:
			for _, face := range of.shape.Hull.Faces() {
				try(of.world(face.Normal).Scale(float64(1 - 2*side)))
			}
		case shape.MeshKind:
			for i := range of.axes {
				try(of.axes[next[i]].Sub(of.axes[i]).Cross(of.front()).Unit())
			}
		default:
			for _, axis := range &of.axes {
				try(axis)
				try(axis.Scale(-1))
			}
		}
	}
	if widest > s.gap {
		*s = separate(a, b, delta, guess)
	}
}

// along meets two convex solids along a given normal. It finds points only where their faces overlap.
func (g *narrowphase) along(a, b *solid, delta, normal vec.V, margin float64) {
	s := across(a, b, delta, normal)
	g.findFaces(a, b, delta, &s)
	g.overlap(a, b, margin, slackOf(a, b))
	g.choose(g.rawPoints, least(a.near, b.near))
}

// findFaces takes a separation's normal and gap, and finds the faces that the solids turn to each other across it.
// They are measured from the second's centre.
func (g *narrowphase) findFaces(a, b *solid, delta vec.V, s *separation) {
	g.normal, g.gap = s.normal, s.gap-a.radius-b.radius
	g.faces[0].find(a, s.normal, s.corners[0], delta, delta.Scale(-1))
	g.faces[1].find(b, s.normal.Scale(-1), s.corners[1], delta.Scale(-1), vec.V{})
	g.curves = [2]float64{g.faces[0].Curve, g.faces[1].Curve}
}

// snap takes a face's own normal if that is nearly as good. What lies or rolls on the face then feels no ripple.
func (g *narrowphase) snap(a, b *solid, delta vec.V, slack float64) (changed bool) {
	if a.radius+b.radius > 0 { // the search is exact for a point or a segment
		return false
	}
	for side := range g.faces {
		normal := g.faces[side].Normal.Scale(float64(1 - 2*side))
		cos := normal.Dot(g.normal)
		if cos > square {
			return false
		}
		if cos < tuning.Nearly {
			continue
		}
		if s := across(a, b, delta, normal); s.gap > g.gap-slack {
			g.findFaces(a, b, delta, &s)
			return true
		}
	}
	return false
}

// placedFace is a face in world axes, with the memory for it.
type placedFace struct {
	shape.Face
	spare spareFace
}

// spareFace is the memory for a face that a shape works out when asked.
type spareFace struct {
	face   shape.Face
	buffer shape.FaceBuffer
}

// find takes a solid's face in a direction, given its furthest corner that way and the way to the other solid. The
// solid's centre is put at a place.
func (f *placedFace) find(s *solid, direction vec.V, corner uint8, other, place vec.V) {
	if s.kind == shape.MeshKind {
		f.Normal, f.Curve = s.facing(direction), 0
		f.Corners = append(f.Corners[:0], place.Add(s.axes[0]), place.Add(s.axes[1]), place.Add(s.axes[2]))
		if s.front().Dot(f.Normal) < 0 {
			f.Corners[1], f.Corners[2] = f.Corners[2], f.Corners[1]
		}
		return
	}
	corners := f.Corners[:0]
	own, middle := s.face(s.local(direction), corner, s.local(other), &f.spare)
	for _, c := range own.Corners {
		c = c.Sub(middle)
		corners = append(corners, place.Add(s.axes[0].Scale(c.X)).Add(s.axes[1].Scale(c.Y)).Add(s.axes[2].Scale(c.Z)))
	}
	f.Corners, f.Normal, f.Curve = corners, s.world(own.Normal), own.Curve
}

// face is [shape.Shape.Face] for a solid whose furthest corner is known. It also returns the centre, in the face's space.
func (s *solid) face(direction vec.V, corner uint8, toward vec.V, spare *spareFace) (face *shape.Face, centre vec.V) {
	if s.kind == shape.HullKind {
		return s.shape.Hull.FaceAt(corner, direction), s.shape.Hull.Center()
	}
	spare.face = s.shape.Face(direction, toward, &spare.buffer)
	return &spare.face, vec.V{}
}
