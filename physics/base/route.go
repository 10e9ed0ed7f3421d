package base

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide"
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
	// A limb in a crowd bears up to crowdCrushing instead.
	crowdCrushing = 500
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
		switch {
		case e.alwaysHard(t, size):
			s.take(id, forLoads)
		case t.ratio > slender:
			s.slender = append(s.slender, id)
		case t.bouncy && !t.jointed && size <= smallIsland:
			s.flights = append(s.flights, flight{id: id})
		}
		if !t.jointed && !t.round && size <= largestStack {
			height := vec.At(&states[id].Position).Dot(up)
			loose.add(height, height, t.thickness)
		}
		if size <= smallIsland && !t.limb {
			spin, velocity := vec.At(&states[id].Spin), vec.At(&states[id].Velocity)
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
		t.topology == Laden && max(size, e.census.laden) <= fewLaden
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
		inCrowd := (a.limb || b.limb) && s.engine.census.limbs > fewLimbs
		if a.fast || b.fast || c.Restitution > 0 && !inCrowd && !s.Taken(link.B) && s.bounces(link, gravity, seconds) {
			s.take(link.B, forMotion)
		}
		if s.Dynamic(link.A) {
			upper, lower, slope := a.mass, b.mass, collide.Wide(c.Normal).Dot(gravity)
			if slope < 0 {
				upper, lower = lower, upper
			}
			if load := upper * math.Abs(slope); load > crushingRatio*lower && (!inCrowd || load > crowdCrushing*lower) {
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
