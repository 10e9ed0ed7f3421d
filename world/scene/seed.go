package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// How much a seed varies a scene.
const (
	seedShift = 0.1  // m that a point of a free articulation may move
	seedPace  = 0.03 // the share by which an articulation's speed may change
)

// Seeded returns a slight variation of the scene; seed 0 is the scene itself. An articulation (a body, or
// bodies that are jointed together) that is free in the air is turned and lifted, by less than half
// the clearance around it, and an articulation that moves gets a little faster or slower. Whatever touches
// something, sleeps or hangs from a fixed body stays in its place.
func (s *Scene) Seeded(seed uint64) *Scene {
	if seed == 0 {
		return s
	}
	varied := *s
	varied.Bodies = slices.Clone(s.Bodies)
	articulations := s.articulations()
	s.measureClearance(articulations)
	random := newRandomSource(seed)
	for _, t := range articulations {
		if t.driven {
			continue
		}
		lift, axis, angle := random.Float64(), random.inCube().Unit(), random.signed()
		pace := 1 + vec.Mul(seedPace, random.signed())
		// Lifting takes one half of the articulation's share of the clearance, and turning the other.
		reach := t.clearance / 4
		centre := t.low.Lerp(t.high, 0.5)
		turn := vec.Turn(axis, vec.Mul(angle, reach/t.high.Sub(centre).Len()))
		to := centre.Sub(vec.Of(s.Gravity).Unit().Scale(vec.Mul(lift, reach)))
		for _, i := range t.bodies {
			b := &varied.Bodies[i]
			if !b.Dynamic() {
				continue
			}
			velocity, spin := vec.Of(b.Velocity).Scale(pace), vec.Of(b.Spin).Scale(pace)
			if reach > 0 {
				b.Position = to.Add(turn.Rotate(vec.Of(b.Position).Sub(centre))).Mgl()
				b.Rotation = turn.Mul(vec.OfQuat(b.Rotation)).Mgl()
				velocity, spin = turn.Rotate(velocity), turn.Rotate(spin)
			}
			b.Velocity, b.Spin = velocity.Mgl(), spin.Mgl()
		}
		if slices.ContainsFunc(t.bodies, func(i int) bool { return beyondLimits(&varied.Bodies[i]) != "" }) {
			for _, i := range t.bodies {
				varied.Bodies[i] = s.Bodies[i]
			}
		}
	}
	return &varied
}

// articulation is a set of bodies that joints hold together.
type articulation struct {
	bodies    []int
	colliders int
	bounds
	clearance float64 // to the nearest other articulation, at least; zero if it has to stay where it is
	driven    bool    // it has a kinematic body, whose pace is not ours to change
}

func (s *Scene) articulations() []*articulation {
	leader := make([]physics.BodyID, len(s.Bodies))
	for i := range leader {
		leader[i] = physics.BodyID(i)
	}
	find := func(i physics.BodyID) physics.BodyID {
		for leader[i] != i {
			leader[i] = leader[leader[i]]
			i = leader[i]
		}
		return i
	}
	for i := range s.Joints {
		leader[find(s.Joints[i].B)] = find(s.Joints[i].A)
	}
	var articulations []*articulation
	led := make([]*articulation, len(s.Bodies))
	for i := range s.Bodies {
		b, l := &s.Bodies[i], find(physics.BodyID(i))
		if led[l] == nil {
			led[l] = &articulation{bounds: boundsOf(nil), clearance: 2 * seedShift}
			articulations = append(articulations, led[l])
		}
		t := led[l]
		t.add(b)
		t.colliders += max(len(b.Colliders), 1)
		t.bodies, t.driven = append(t.bodies, i), t.driven || b.Kinematic
		if !b.Dynamic() || b.Asleep || b.Upright {
			t.clearance = 0
		}
	}
	return articulations
}

// measureClearance sweeps along one axis and lowers each articulation's clearance to the gap to its neighbours.
func (s *Scene) measureClearance(articulations []*articulation) {
	axis := widestAxis(articulations)
	sorted := slices.SortedStableFunc(slices.Values(articulations), func(a, b *articulation) int { return cmp.Compare(a.low.Dot(axis), b.low.Dot(axis)) })
	for i, a := range sorted {
		for _, b := range sorted[i+1:] {
			ahead, behind := b.low.Sub(a.high), a.low.Sub(b.high)
			if ahead.Dot(axis) > 2*seedShift {
				break
			}
			gap := max(ahead.X, ahead.Y, ahead.Z, behind.X, behind.Y, behind.Z)
			if gap >= max(a.clearance, b.clearance) {
				continue
			}
			if gap = max(gap, s.gapBetween(a, b)); gap < MinSize {
				gap = 0
			}
			a.clearance, b.clearance = min(a.clearance, gap), min(b.clearance, gap)
		}
	}
}

// widestAxis returns the axis along which articulations are spread furthest, where a sweep meets the fewest.
func widestAxis(articulations []*articulation) vec.V {
	var spread vec.V
	for _, t := range articulations {
		d := t.low.Sub(articulations[len(articulations)/2].low)
		spread = spread.Add(d.Times(d))
	}
	return slices.MaxFunc([]vec.V{{X: 1}, {Y: 1}, {Z: 1}}, func(a, b vec.V) int { return cmp.Compare(spread.Dot(a), spread.Dot(b)) })
}

// gapBetween returns a lower bound on the distance between two articulations whose boxes say too little,
// such as a ragdoll above a ramp. It may be negative.
func (s *Scene) gapBetween(a, b *articulation) float64 {
	const mostPairs = 10_000 // of colliders; two larger articulations are left in place rather than searched
	if a.colliders > mostPairs/b.colliders {
		return 0
	}
	gap := math.Inf(1)
	for _, i := range a.bodies {
		for _, j := range b.bodies {
			gap = min(gap, max(gapToSphere(&s.Bodies[i], &s.Bodies[j]), gapToSphere(&s.Bodies[j], &s.Bodies[i])))
		}
	}
	return gap
}

// gapToSphere returns a lower bound on the distance from one body to the sphere that holds another.
func gapToSphere(from, to *Body) float64 {
	centre, radius, gap := from.Inverse().Point(to.Position), to.BoundingRadius(), math.Inf(1)
	for c := range from.AllColliders() {
		p := c.Inverse().Point(centre)
		if c.Shape.Mesh != nil {
			gap = min(gap, gapToMesh(c.Shape.Mesh, vec.Of(p), radius))
			continue
		}
		outside := func(i int) float64 { return max(0, math.Abs(p[i])-c.Shape.Core[i]) }
		gap = min(gap, vec.V{X: outside(0), Y: outside(1), Z: outside(2)}.Len()-c.Shape.Radius-radius)
	}
	return gap
}

// gapToMesh looks no further than a seed has use for, and goes by the planes of the triangles there.
func gapToMesh(mesh *shape.TriangleMesh, centre vec.V, radius float64) float64 {
	distance := radius + 2*seedShift
	reach := vec.V{X: distance, Y: distance, Z: distance}
	for _, i := range mesh.Tree().AppendOverlapping(nil, centre.Sub(reach), centre.Add(reach)) {
		a, b, c := mesh.Triangle(i)
		distance = min(distance, math.Abs(b.Sub(a).Cross(c.Sub(a)).Unit().Dot(centre.Sub(a))))
	}
	return distance - radius
}
