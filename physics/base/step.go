package base

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/vec"
)

// Stepper is the solver's side of an [Engine].
type Stepper struct {
	*collide.World
	engine *Engine
	routes
	external []forcedBody
	flights  []flight
	slender  []physics.BodyID // that are in large islands
}

// Clone returns an engine that carries on exactly as this one does.
func (s *Stepper) Clone() (*Engine, *Stepper) {
	e := *s.engine
	e.world, e.walk = s.World.Clone(), articulation{}
	e.joints, e.traits, e.unclassified = slices.Clone(e.joints), slices.Clone(e.traits), slices.Clone(e.unclassified)
	e.broken, e.loaded, e.jointTraits = slices.Clone(e.broken), slices.Clone(e.loaded), slices.Clone(e.jointTraits)
	e.notable = slices.Clone(e.notable)
	return &e, newStepper(&e)
}

func newStepper(e *Engine) *Stepper {
	s := &Stepper{World: e.world, engine: e}
	s.solvers = make([]exact.Solver, s.Team().Size())
	s.task = func(task, worker int) { s.works[task] = s.solvers[worker].Step(&s.islands[task], s.seconds) }
	s.moments = func(id physics.BodyID) vec.V { return e.traits[id].moments }
	return s
}

// Topologies visits the awake bodies whose groups of jointed bodies are more than limbs.
func (s *Stepper) Topologies(yield func(physics.BodyID, Topology) bool) {
	if !s.engine.anyLong {
		return
	}
	for _, id := range s.Awake() {
		if topology := s.engine.traits[id].topology; topology != Limbs && !yield(id, topology) {
			return
		}
	}
}

// Limb reports whether a body is one of many that are jointed together, as a ragdoll's parts are.
func (s *Stepper) Limb(id physics.BodyID) bool { return s.engine.traits[id].limb }

// AnyBouncy reports whether some body has had restitution.
func (s *Stepper) AnyBouncy() bool { return s.engine.anyBouncy }

// AnyRolling reports whether some body has had rolling friction.
func (s *Stepper) AnyRolling() bool { return s.engine.anyRolling }

// Bytes returns about how much memory a clone holds.
func (s *Stepper) Bytes() int {
	return s.World.Bytes() + len(s.engine.joints)*int(unsafe.Sizeof(exact.Joint{})+unsafe.Sizeof(jointTraits{})) +
		len(s.engine.traits)*int(unsafe.Sizeof(traits{})+unsafe.Sizeof(s.engine.notable[0]))
}

// Begin starts a step: it finds the contacts, and sets aside the islands for the exact solver.
func (s *Stepper) Begin(seconds float64) error {
	if !(seconds > 0) || math.IsInf(seconds, 1) {
		return fmt.Errorf("cannot step by %v s: a step must be positive and finite", seconds)
	}
	s.islands = s.islands[:0]
	s.engine.classifyGroups()
	s.World.Begin(seconds)
	s.route(seconds)
	s.beginExternal(seconds)
	s.beginFlights()
	return nil
}

// End finishes a step in which kinematic bodies did so much work through the engine's own solver.
func (s *Stepper) End(seconds, work float64) {
	e := s.engine
	s.endFlights(seconds)
	work += s.forceWork()
	e.loaded = slices.DeleteFunc(e.loaded, func(slot int32) bool {
		j := &e.joints[slot]
		awake := j.Def == nil || !e.States()[j.Def.A].Asleep && !e.States()[j.Def.B].Asleep
		if awake {
			j.Load = physics.Load{}
		}
		return awake
	})
	e.work = work + s.solveTaken(seconds)
	s.damp(seconds / 2)

	e.broken = e.broken[:0]
	for link := range s.TakenLinks {
		if link.Points > 0 {
			continue
		}
		j := &e.joints[link.Slot]
		if e.loaded = append(e.loaded, link.Slot); j.Broken {
			e.broken = append(e.broken, physics.JointID(link.Slot))
		}
		// However slowly a motor turns, it is not at rest.
		if j.Drives != nil && slices.ContainsFunc(j.Drives[:], func(d physics.Drive) bool { return d.Speed != 0 }) {
			s.Stir(link.A)
			s.Stir(link.B)
		}
	}
	s.World.End()
	for _, id := range e.broken {
		e.unjoin(int32(id))
	}
}
