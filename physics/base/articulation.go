package base

import (
	"math"

	"github.com/stallbox/stallbox/physics"
)

// What makes a group of jointed bodies too stiff to solve one joint at a time. The humanoid has 5 and 8.
const (
	// heavyLoad is the mass that hangs from a joint, as a multiple of the lighter of its two bodies.
	heavyLoad = 12
	// bearableLoad is the most that the engines' own solvers can hold, with gaps of a few centimetres in a whip.
	bearableLoad = 32
	// smallLink is the size in metres under which a body whips about too fast for them to bear any heavy load.
	smallLink = 0.04
	// suppleSwing is the least swing, in radians, with which a long row of joints hangs. A stiffer row sticks out, and
	// has to bear its load's leverage too.
	suppleSwing = 0.4
	// longLever is a body's inertia about an anchor, as a multiple of that about its own centre.
	longLever = 25
	// largestLoop is the most bodies in a group with loops that is solved exactly for those reasons. A net's
	// matrix is dense, and its many paths share the load anyway.
	largestLoop = 128
	// smallGroup is the most bodies in a group that may be a top or a gyroscope.
	smallGroup = 4
)

// longestLimb is the most bodies in a row, from the ground or the heaviest body, that count as a limb. The humanoid has 6.
const longestLimb = 7

// Topology is how far a load can travel through a group of jointed bodies. Further comes later.
type Topology uint8

// The topologies.
const (
	Limbs  Topology = iota // a tree with only short branches, or no joints at all
	Chains                 // a tree with a long branch
	Laden                  // a tree with a heavy load that is bearable
	Loops                  // a net or a bridge: its joints close a loop, if only through the ground
)

// articulation is a walk over a group of jointed bodies.
type articulation struct {
	members  []member
	place    []int32 // by body id: one more than its index in members, or zero
	queue    []int   // members, each after its parent
	joints   int
	topology Topology
}

type member struct {
	id      physics.BodyID
	parent  int // −1 for a root
	depth   int // the bodies from a root to it, with both
	reached bool
	carried float64 // its own mass and all that hangs from it
}

// classifyGroups works out which of the groups that have changed need the exact solver.
func (e *Engine) classifyGroups() {
	for _, id := range e.unclassified {
		e.traits[id].classified = false
	}
	for _, id := range e.unclassified {
		if e.traits[id].classified || !e.world.Has(id) || !e.world.Dynamic(id) {
			continue
		}
		stiff := e.classifyGroup(id)
		for _, m := range e.walk.members {
			t := &e.traits[m.id]
			e.census.count(t, -1)
			t.classified, t.stiff, t.jointed = true, stiff, e.walk.joints > 0
			t.topology, e.anyLong = e.walk.topology, e.anyLong || e.walk.topology != Limbs
			t.limitSpin(len(e.walk.members))
			e.census.count(t, 1)
			e.noteTraits(m.id)
		}
	}
	e.unclassified = e.unclassified[:0]
}

// classifyGroup lists a body's group, and reports whether it needs the exact solver.
func (e *Engine) classifyGroup(first physics.BodyID) bool {
	w := &e.walk
	for _, m := range w.members {
		w.place[m.id] = 0
	}
	w.place = append(w.place, make([]int32, len(e.traits)-len(w.place))...)
	w.members, w.queue, w.joints = append(w.members[:0], member{id: first}), w.queue[:0], 0
	w.place[first] = 1
	special, levered, supple, heaviest, lightest := false, false, true, 0, math.Inf(1)
	for i := 0; i < len(w.members); i++ {
		id := w.members[i].id
		w.members[i].carried = e.traits[id].mass
		if lightest = min(lightest, w.members[i].carried); w.members[i].carried > w.members[heaviest].carried {
			heaviest = i
		}
		for slot := range e.world.Joints(id) {
			j := &e.jointTraits[slot]
			if special = special || j.needsExact; !j.bearsLoad {
				continue
			}
			other := j.a ^ j.b ^ id
			levered, supple = levered || j.levered, supple && j.supple
			if !e.world.Dynamic(other) {
				w.joints += 2
				w.reach(i, -1)
				continue
			}
			w.joints++ // and again from the other end
			if w.place[other] == 0 {
				w.place[other], w.members = int32(len(w.members)+1), append(w.members, member{id: other})
			}
		}
	}
	w.joints /= 2

	treeJoints := len(w.members)
	if len(w.queue) == 0 {
		w.reach(heaviest, -1)
		treeJoints--
	}
	if w.topology = Limbs; w.joints > treeJoints {
		w.topology = Loops
		return special || len(w.members) <= largestLoop && (levered || w.members[heaviest].carried > heavyLoad*lightest)
	}
	if special || levered {
		return true
	}
	heavy, unbearable := e.weighLoads()
	if unbearable || heavy && w.topology == Chains && !supple {
		return true
	}
	if heavy {
		w.topology = Laden
	}
	return false
}

// weighLoads walks a tree from its roots, and reports whether some joint's load is heavy, and whether unbearably so.
func (e *Engine) weighLoads() (heavy, unbearable bool) {
	w := &e.walk
	for next := 0; next < len(w.queue); next++ { //nolint:intrange // the queue grows as it is walked
		id := w.members[w.queue[next]].id
		for slot := range e.world.Joints(id) {
			if j := &e.jointTraits[slot]; j.bearsLoad {
				if child := w.place[j.a^j.b^id]; child > 0 {
					w.reach(int(child-1), w.queue[next])
				}
			}
		}
	}
	for next := len(w.queue) - 1; next >= 0; next-- {
		m := &w.members[w.queue[next]]
		lighter := &e.traits[m.id]
		if m.parent >= 0 {
			w.members[m.parent].carried += m.carried
			if parent := &e.traits[w.members[m.parent].id]; parent.mass < lighter.mass {
				lighter = parent
			}
		}
		if m.carried > heavyLoad*lighter.mass {
			heavy, unbearable = true, unbearable || m.carried > bearableLoad*lighter.mass || lighter.size < smallLink
		}
	}
	return heavy, unbearable
}

func (w *articulation) reach(i, parent int) {
	if m := &w.members[i]; !m.reached {
		m.reached, m.parent, w.queue = true, parent, append(w.queue, i)
		if m.depth = 1; parent >= 0 {
			m.depth += w.members[parent].depth
		}
		if m.depth > longestLimb {
			w.topology = Chains
		}
	}
}
