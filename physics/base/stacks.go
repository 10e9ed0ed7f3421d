package base

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// tallStack, in levels for each metre of one level's thickness, is where a column's contacts are too soft for it:
	// it sinks by a noticeable share of a level, leans, and in the end buckles. Ten crates of 1 m have 10.
	tallStack = 18
	// leastLevels is the fewest faces that make a stack. It also needs one for every four bodies, or it is a heap.
	leastLevels = 3
	// level is the cosine above which a face counts as lying on another. Few in a heap are so level.
	level = 0.995
	// lying is the widest gap under such a face, in metres. What is still falling towards another may land any way up.
	lying = 0.015
	// largestStack is the most bodies in an island that is looked at. A stack's matrix is sparse, unlike a heap's.
	largestStack = 128
)

// stack is the faces that lie on each other in an island.
type stack struct {
	island      physics.BodyID
	faces       int
	top, bottom float64 // heights of centres
	thinnest    float64 // the least height from one centre to the next
}

// routeStacks gives tall stacks of thin things to the exact solver.
func (s *Stepper) routeStacks(up vec.V) {
	contacts, states := s.Contacts(), s.Principal()
	s.stacks, s.stackOf = s.stacks[:0], append(s.stackOf, make([]int32, len(states)-len(s.stackOf))...)
	links := s.World.Links()
	for i := range links {
		link := &links[i]
		if link.Points == 0 {
			continue
		}
		island, c := s.Island(link.B), &contacts[link.Slot]
		if s.IslandSize(island) > largestStack || !s.levelFace(link, up) || s.engine.traits[link.B].jointed {
			continue
		}
		if s.stackOf[island] == 0 {
			s.stacks = append(s.stacks, newStack(island))
			s.stackOf[island] = int32(len(s.stacks))
		}
		height, drop := vec.Of(states[link.B].Position).Dot(up), collide.Wide(c.Delta).Dot(up)
		s.stacks[s.stackOf[island]-1].add(max(height, height-drop), min(height, height-drop), math.Abs(drop))
	}
	for _, k := range s.stacks {
		// Bodies that each rest on several others brace one another.
		bracing := max(1, float64(k.faces)/float64(s.IslandSize(k.island)))
		if s.stackOf[k.island] = 0; stacked(k.faces, s.IslandSize(k.island)) && k.tall(bracing) {
			s.take(k.island, forLoads)
		}
	}
}

// levelFace reports whether a contact is one dynamic body lying flat on another.
func (s *Stepper) levelFace(link *collide.Link, up vec.V) bool {
	c := &s.Contacts()[link.Slot]
	return link.Points >= 3 && s.Dynamic(link.A) && math.Abs(collide.Wide(c.Normal).Dot(up)) >= level &&
		max(c.Points[0].Separation, c.Points[1].Separation, c.Points[2].Separation) < lying
}

// stacked reports whether so many level faces make so many bodies a stack.
func stacked(faces, bodies int) bool { return faces >= max(leastLevels, bodies/4) }

// heap reports whether an island has neither joints nor the faces of a stack.
func (s *Stepper) heap(island *exact.Island, up vec.V) bool {
	faces := 0
	for i := range island.Links {
		if link := &island.Links[i]; link.Points == 0 {
			return false
		} else if s.levelFace(link, up) {
			faces++
		}
	}
	return !stacked(faces, len(island.Bodies))
}

func newStack(island physics.BodyID) stack {
	return stack{island: island, top: math.Inf(-1), bottom: math.Inf(1), thinnest: math.Inf(1)}
}

func (k *stack) tall(bracing float64) bool {
	return k.top-k.bottom > tallStack*bracing*bracing*k.thinnest*k.thinnest
}

// add takes in a level that reaches from one height down to another.
func (k *stack) add(high, low, thickness float64) {
	k.faces++
	if high > k.top {
		k.top = high
	}
	if low < k.bottom {
		k.bottom = low
	}
	if thickness < k.thinnest {
		k.thinnest = thickness
	}
}
