package softstep

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/base"
	"github.com/stallbox/stallbox/physics/vec"
)

// profile picks the settings that an island is solved with. They are the same for a step of any length.
type profile uint8

const (
	standard profile = iota
	heap             // many bodies and no joints. Its crowd hides the small errors that would show in a few.
	chain            // has a long row of joints
	laden            // has joints that carry many times their bodies' weight
	net              // has a loop of joints, which can be any size
	profiles
)

const (
	// leastHeap is the fewest bodies in a heap.
	leastHeap = 16
	// usualSubsteps is what a ragdoll needs to pass a blow along a leg before the ankle opens.
	usualSubsteps = 5
	// mostSubsteps allows springs that are stiff enough for the greatest load that is not the exact solver's.
	mostSubsteps = 8
)

// Springs stand in for rigid constraints. A long chain of them, solved n times in a substep of length h, feeds its own
// slowest sway once (2π·hertz·h)² passes n.
var (
	settings = [profiles]struct {
		substeps int
		joint    spring
	}{
		// Joints are solved three times. These are over that limit, which is safe in anything as short as a limb.
		standard: {usualSubsteps, spring{hertz: 100, damping: 18}},
		heap:     {substeps: 4},
		chain:    {usualSubsteps, spring{hertz: 78, damping: 18}},
		laden:    {mostSubsteps, spring{hertz: 125, damping: 18}},
		// These are within it for two passes, so the slack ones need no third.
		net: {usualSubsteps + 1, spring{hertz: 80, damping: 18}},
	}
	// Contacts between bodies are well under, which damps towers, and lets a wedged limb sink before its joint opens.
	contactSpring = spring{hertz: 35, damping: 10}
	// The ground's is over, because it is only ever the end of a chain.
	groundSpring = spring{hertz: 90, damping: 5}
)

// profileOf returns the profile of the island that a body stands for.
func (e *Engine) profileOf(island physics.BodyID) profile {
	switch s := &e.homes[island]; {
	case s.topology == base.Loops:
		return net
	case s.topology == base.Laden:
		return laden
	case s.topology == base.Chains:
		return chain
	case s.size >= leastHeap && !e.world.IslandHasJoints(island):
		return heap
	}
	return standard
}

// spring is a frequency and a damping ratio.
type spring struct{ hertz, damping float64 }

// softness returns the rate, and the share of impulse kept, for a spring that is integrated implicitly over a substep.
// A substep cannot follow a spring that is much faster than itself, so a step longer than the tuned one gets a softer spring.
func (s spring) softness(step float64, substeps int) [2]float32 {
	const tuned = 1.0 / 60
	phase := vec.Mul(2*math.Pi*s.hertz, min(step, tuned)) / float64(substeps)
	drag := s.damping + s.damping + phase
	return [2]float32{float32(phase / drag / step * float64(substeps)), float32(1 - 1/(1+vec.Mul(phase, drag)))}
}
