package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// standOff and precision are shares of the distance at which solids get contact points: how far outside
	// the search keeps its target, and how near it must come to the true gap.
	standOff  = 1e-3
	precision = 1e-5
	// maxRefinements bounds the search. Flat faces need a handful, and curved ones about a dozen.
	maxRefinements = 40
)

// separation is a plane between the cores of two convex solids.
type separation struct {
	normal  vec.V    // from the first to the second
	gap     float64  // along the normal; negative in an overlap
	corners [2]uint8 // of each, that touch the plane
	onB     vec.V    // where the second is nearest to the first, from its own centre
}

// vertex is a point of the Minkowski difference of two cores, with the point of the second and the corners that gave it.
type vertex struct {
	at, onB vec.V
	corners [2]uint8
}

func (v *vertex) setExtreme(a, b *solid, delta, normal vec.V) {
	var onA vec.V
	onA, v.corners[0] = a.support(normal)
	v.onB, v.corners[1] = b.support(normal.Scale(-1))
	v.at = delta.Add(v.onB).Sub(onA)
}

// across returns the separation of two cores along a given normal.
func across(a, b *solid, delta, normal vec.V) separation {
	var v vertex
	v.setExtreme(a, b, delta, normal)
	return separation{normal, normal.Dot(v.at), v.corners, v.onB}
}

// separate turns a normal until it gives the widest gap between two cores.
func separate(a, b *solid, delta, guess vec.V) separation {
	var s simplex
	return s.search(a, b, delta, guess, math.MaxFloat64)
}

// search is the distance algorithm of Gilbert, Johnson and Keerthi (1988), which walks a simplex through the
// Minkowski difference towards the origin. In an overlap the origin is inside, so the walk aims instead at a
// point just beyond the best plane so far. That finds the shallowest way out near the first guess. It
// stops early at a gap of more than enough.
func (s *simplex) search(a, b *solid, delta, guess vec.V, enough float64) separation {
	first := &s.vertices[0]
	first.setExtreme(a, b, delta, guess)
	s.count = 1
	best := separation{guess, guess.Dot(first.at), first.corners, first.onB}
	near := least(a.near, b.near)
	tolerance, clearance := vec.Mul(precision, near), vec.Mul(standOff, near)
	var f foot
	for i := 0; i < maxRefinements && best.gap <= enough; i++ {
		height := least(best.gap-clearance, 0)
		target := best.normal.Scale(height)
		s.reduce(target, &f)
		best.onB = s.onB(&f)
		distance := math.Sqrt(f.squared)
		if !(distance > best.gap-height+tolerance) {
			break
		}
		normal, v := f.away.Scale(1/distance), &s.vertices[s.count]
		v.setExtreme(a, b, delta, normal)
		gap, before := normal.Dot(v.at), best.gap
		if gap > before {
			best.normal, best.gap, best.corners = normal, gap, v.corners
		}
		if normal.Dot(target)+distance-gap > tolerance {
			s.count++
		} else if gap <= before+tolerance || height == 0 && gap > clearance {
			break
		}
	}
	return best
}

// simplex is up to four vertices, of which the last is the newest.
type simplex struct {
	vertices [4]vertex
	count    int
}

// foot is the point of a simplex that is nearest to a target.
type foot struct {
	away    vec.V // from the target
	squared float64
	weights [4]float64 // of the vertices
}

// reduce finds the nearest point to a target outside the simplex, and drops the vertices that have no part in it.
func (s *simplex) reduce(target vec.V, f *foot) {
	var p [4]vec.V
	for i := range s.count {
		p[i] = s.vertices[i].at.Sub(target)
	}
	f.squared = math.MaxFloat64
	switch s.count {
	case 1:
		f.away, f.squared, f.weights[0] = p[0], p[0].Dot(p[0]), 1
		return
	case 2:
		f.trySegment(&p, 0, 1)
	case 3:
		f.tryTriangle(&p, 0, 1, 2)
	default:
		for i := range 3 {
			// Only a side that faces the target can be the nearest.
			j, opposite := next[i], next[i+1]
			normal := p[i].Sub(p[3]).Cross(p[j].Sub(p[3]))
			if vec.Mul(normal.Dot(p[3]), normal.Dot(p[opposite].Sub(p[3]))) >= 0 {
				f.tryTriangle(&p, i, j, 3)
			}
		}
		if f.squared == math.MaxFloat64 {
			f.tryTriangle(&p, 0, 1, 2)
		}
	}
	kept := 0
	for i := range s.count {
		if f.weights[i] > 0 {
			if kept < i {
				s.vertices[kept], f.weights[kept] = s.vertices[i], f.weights[i]
			}
			kept++
		}
	}
	s.count = min(kept, 3)
}

func (s *simplex) onB(f *foot) (point vec.V) {
	for i := range s.count {
		point = point.Add(s.vertices[i].onB.Scale(f.weights[i]))
	}
	return point
}

func (f *foot) trySegment(p *[4]vec.V, i, j int) {
	edge, t := p[j].Sub(p[i]), 0.0
	if along := -p[i].Dot(edge); along > 0 {
		t = least(along/edge.Dot(edge), 1)
	}
	away := p[i].Add(edge.Scale(t))
	if squared := away.Dot(away); squared < f.squared {
		f.away, f.squared, f.weights = away, squared, [4]float64{}
		f.weights[i], f.weights[j] = 1-t, t
	}
}

func (f *foot) tryTriangle(p *[4]vec.V, i, j, k int) {
	u, v := p[j].Sub(p[i]), p[k].Sub(p[i])
	normal := u.Cross(v)
	area, swept := normal.Dot(normal), normal.Cross(p[i])
	ofJ, ofK := -swept.Dot(v), swept.Dot(u)
	ofI := area - ofJ - ofK
	if ofI > 0 && ofJ > 0 && ofK > 0 {
		inverse := 1 / area
		away := normal.Scale(vec.Mul(normal.Dot(p[i]), inverse))
		if squared := away.Dot(away); squared < f.squared {
			f.away, f.squared, f.weights = away, squared, [4]float64{}
			f.weights[i], f.weights[j], f.weights[k] = ofI*inverse, ofJ*inverse, ofK*inverse
		}
		return
	}
	if !(ofI > 0) {
		f.trySegment(p, j, k)
	}
	if !(ofJ > 0) {
		f.trySegment(p, i, k)
	}
	if !(ofK > 0) {
		f.trySegment(p, i, j)
	}
}
