package base

import (
	"sort"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/vec"
)

// routes divide a step's islands between the engine's own solver and the exact one.
type routes struct {
	ownBodies   []physics.BodyID
	ownLinks    []collide.Link
	filtered    bool // those two lists stand in for collide's
	wasFiltered bool // in the last step

	islands       []exact.Island
	reasons       []reason
	works         []float64
	exactIslandOf []int32 // by the body that stands for an island: one more than its place in islands, or zero
	stacks        []stack
	stackOf       []int32 // as exactIslandOf is for islands
	solvers       []exact.Solver
	seconds       float64
	task          func(task, worker int)
	moments       func(physics.BodyID) vec.V
}

// Awake lists the dynamic bodies that the engine's own solver moves in this step.
func (s *Stepper) Awake() []physics.BodyID {
	if s.filtered {
		return s.ownBodies
	}
	return s.World.Awake()
}

// Links lists those bodies' joints and contacts.
func (s *Stepper) Links() []collide.Link {
	if s.filtered {
		return s.ownLinks
	}
	return s.World.Links()
}

// LinksByKind splits those links into the joints, which come first, and the contacts.
func (s *Stepper) LinksByKind() (joints, contacts []collide.Link) {
	links := s.Links()
	first := sort.Search(len(links), func(i int) bool { return links[i].Points > 0 })
	return links[:first], links[first:]
}

// Rearranged is [collide.World.Rearranged] for the engine's own bodies and joints.
func (s *Stepper) Rearranged() bool { return s.World.Rearranged() || s.filtered || s.wasFiltered }

// Taken reports whether the exact solver has an awake body in this step.
func (s *Stepper) Taken(id physics.BodyID) bool { return s.exactIslandOf[s.Island(id)] > 0 }

// TakenLinks visits the links that the exact solver has in this step. What an engine remembers of them goes stale.
func (s *Stepper) TakenLinks(yield func(*collide.Link) bool) {
	for i := range s.islands {
		for k := range s.islands[i].Links {
			if !yield(&s.islands[i].Links[k]) {
				return
			}
		}
	}
}

// take gives a body's island to the exact solver.
func (s *Stepper) take(id physics.BodyID, why reason) {
	if place := s.exactIslandOf[s.Island(id)]; place > 0 {
		s.reasons[place-1] = max(s.reasons[place-1], why)
		return
	}
	s.reasons = append(s.reasons[:len(s.islands)], why)
	if len(s.islands) == cap(s.islands) {
		s.islands = append(s.islands, exact.Island{})
	} else {
		s.islands = s.islands[:len(s.islands)+1]
	}
	island := &s.islands[len(s.islands)-1]
	*island = exact.Island{
		World: s.World, Gravity: s.engine.gravity, Joints: s.engine.joints, Moments: s.moments,
		Bodies: island.Bodies[:0], Links: island.Links[:0],
	}
	s.exactIslandOf[s.Island(id)] = int32(len(s.islands))
}

// divide deals out the awake bodies and their links.
func (s *Stepper) divide() {
	s.ownBodies, s.ownLinks = s.ownBodies[:0], s.ownLinks[:0]
	for _, id := range s.World.Awake() {
		list := &s.ownBodies
		if place := s.exactIslandOf[s.Island(id)]; place > 0 {
			list = &s.islands[place-1].Bodies
		}
		*list = append(*list, id)
	}
	for _, link := range s.World.Links() {
		if s.engine.anyFilterOnly && link.Points == 0 && s.engine.jointTraits[link.Slot].filterOnly {
			continue
		}
		id, list := link.B, &s.ownLinks
		if !s.Dynamic(id) {
			id = link.A
		}
		if place := s.exactIslandOf[s.Island(id)]; place > 0 {
			list = &s.islands[place-1].Links
		}
		*list = append(*list, link)
	}
}

// solveTaken steps the exact solver's islands, and returns the work done on them.
func (s *Stepper) solveTaken(seconds float64) (work float64) {
	s.seconds, s.works = seconds, grow.To(s.works, len(s.islands))
	s.Team().Run(len(s.islands), s.task)
	for i, done := range s.works {
		work += done
		s.exactIslandOf[s.Island(s.islands[i].Bodies[0])] = 0
	}
	return work
}

// handOver clears the impulses of contacts that change solver. One solver's would jolt the other.
func (s *Stepper) handOver() {
	traits, contacts := s.engine.traits, s.Contacts()
	for _, link := range s.World.Links() {
		if link.Points > 0 && traits[link.B].taken != s.Taken(link.B) {
			for i := range link.Points {
				contacts[link.Slot].Points[i].Impulse = [3]float32{}
			}
		}
	}
	for _, id := range s.World.Awake() {
		if t, taken := &traits[id], s.Taken(id); taken != t.taken {
			t.taken = taken
			s.engine.noteTraits(id)
		}
	}
}
