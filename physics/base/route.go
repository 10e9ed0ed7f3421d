package base

import (
	"math"
	"sort"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// smallIsland is the most bodies in an island that goes to the exact solver for a passing reason: a spin, a
	// bounce or a crushing load. A larger one would be many times slower there, and its crowd soaks up errors.
	smallIsland = 48
	// fewBodies is the most in such an island whose matrix is still cheap while its contacts come and go.
	fewBodies = 12
	// crushingRatio is the ratio of masses at which a body would sink into the one that it rests on.
	crushingRatio = 60
	// longestTick, in seconds, is that of the lowest tick rate. A longer step's turns are judged as if it were this.
	longestTick = 0.1
)

// reason is why an island goes to the exact solver. The one that needs more of it comes later.
type reason uint8

const (
	forMotion reason = iota // a spin or a bounce, which needs its substeps and its impacts
	forLoads                // anything else, which may need its matrix too
)

// largestFactored is, by reason, the most loose bodies whose contacts are solved through the matrix.
var largestFactored = [...]int{forMotion: fewBodies, forLoads: smallIsland}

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

// route chooses the islands for the exact solver, from the bodies' masses, shapes, joints and present spins.
func (s *Stepper) route(seconds float64) {
	e, states := s.engine, s.Principal()
	s.exactIslandOf = append(s.exactIslandOf, make([]int32, len(states)-len(s.exactIslandOf))...)
	tick := min(seconds, longestTick)
	s.external, s.flights, s.slender = s.external[:0], s.flights[:0], s.slender[:0]
	anyTaken, anyFast, anySmall := false, false, false
	loose, up := newStack(0), e.gravity.Unit().Scale(-1)
	for _, id := range s.World.Awake() {
		// Most bodies of a large scene stop here, and neither their traits nor their states are fetched.
		size := s.IslandSize(s.Island(id))
		if anySmall = anySmall || size <= smallIsland; size > int(e.notable[id]) {
			continue
		}
		t := &e.traits[id]
		if anyTaken = anyTaken || t.taken; t.external {
			s.external = append(s.external, forcedBody{id: id})
		}
		if e.alwaysHard(t, size) {
			s.take(id, forLoads)
		} else if t.ratio > slender {
			s.slender = append(s.slender, id)
		} else if t.bouncy && !t.jointed && size <= smallIsland {
			s.flights = append(s.flights, flight{id: id})
		}
		if !t.jointed && !t.round && size <= largestStack {
			height := vec.Of(states[id].Position).Dot(up)
			loose.add(height, height, t.thickness)
		}
		if size <= smallIsland && !t.limb {
			spin, velocity := vec.Of(states[id].Spin), vec.Of(states[id].Velocity)
			if spin.Dot(spin)*tick*tick > t.turnLimit {
				s.take(id, forMotion)
			}
			t.fast = velocity.Dot(velocity)*tick*tick > t.travelLimit
			anyFast = anyFast || t.fast
		}
	}
	if anySmall && (anyFast || e.anyBouncy || e.heaviest > crushingRatio*e.lightest) {
		s.routeContacts(seconds)
	}
	if e.anyRolling && !e.rolls {
		s.routeRolling()
	}
	if loose.tall(1) { // if all of them together would not be, no island is
		s.routeStacks(up)
	}
	s.brakeSlender(seconds)
	if anyTaken || len(s.islands) > 0 {
		s.handOver()
	}
	if s.wasFiltered, s.filtered = s.filtered, len(s.islands) > 0 || e.anyFilterOnly; s.filtered {
		s.divide()
	}
	for i := range s.islands {
		s.islands[i].Heap = len(s.islands[i].Bodies) > largestFactored[s.reasons[i]] && s.heap(&s.islands[i], up)
	}
}

// alwaysHard reports whether a body in an island of some size needs the exact solver, whatever it is doing.
func (e *Engine) alwaysHard(t *traits, size int) bool {
	return t.torqued || t.stiff || t.rocks && size == 1 || t.ratio > slender && (t.jointed || size <= largestStack) ||
		t.topology == Laden && max(size, e.laden) <= fewLaden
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

func (s *Stepper) routeContacts(seconds float64) {
	contacts, gravity := s.Contacts(), s.engine.gravity.Unit()
	links := s.World.Links()
	for i := range links {
		link := &links[i]
		if link.Points == 0 || s.IslandSize(s.Island(link.B)) > smallIsland {
			continue
		}
		c, a, b := &contacts[link.Slot], &s.engine.traits[link.A], &s.engine.traits[link.B]
		if a.fast || b.fast || c.Restitution > 0 && s.bounces(link, gravity, seconds) {
			s.take(link.B, forMotion)
		}
		if s.Dynamic(link.A) {
			upper, lower, slope := a.mass, b.mass, collide.Wide(c.Normal).Dot(gravity)
			if slope < 0 {
				upper, lower = lower, upper
			}
			if upper*math.Abs(slope) > crushingRatio*lower {
				s.take(link.B, forLoads)
			}
		}
	}
}

// routeRolling takes the islands in which something is being slowed as it rolls. Crates and what flies are not.
func (s *Stepper) routeRolling() {
	links := s.World.Links()
	for i := range links {
		if link := &links[i]; link.Points > 0 && s.RollingLever(link) > 0 {
			s.take(link.B, forLoads)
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
