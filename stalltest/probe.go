package stalltest

import (
	"cmp"
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

// probe measures a run from an origin on: a stalled run, its twin, or the run that shows whether a
// scene is sound. It reads only snapshots, so a world, a binding and a watched game are measured alike.
type probe struct {
	*origin
	strayed []float64 // for each of the origin's bodies, the square of the furthest that it got

	last             reading
	peakEnergy, gain float64
	least, rebound   float64 // the lowest that the gain has been, and the most that it has risen from there
	highest, lowest  float64
	gap              gap // the widest
	crossings        crossings
	diverged         bool
	blownUp          string // how

	lastSample *sample // of the last observation, if anybody has asked
}

// gap is how far a joint stands open.
type gap struct {
	metres float64
	a, b   name
}

func (g gap) joint() string { return "the joint between " + g.a.String() + " and " + g.b.String() }

// eachGap visits the joints that are meant to stay closed. One of limited strength is meant to stretch,
// and a broken one is no longer in the snapshot.
func eachGap(s *world.Snapshot, visit func(gap)) {
	for i := range s.Joints {
		if j := &s.Joints[i]; j.Strength == 0 {
			visit(gap{j.Gap(&s.States[j.A].Pose, &s.States[j.B].Pose), nameIn(s, j.A), nameIn(s, j.B)})
		}
	}
}

func newProbe(o *origin, s *world.Snapshot) *probe {
	p := &probe{origin: o, strayed: make([]float64, len(o.bodies)), peakEnergy: o.energy, highest: o.highest, lowest: o.lowest}
	p.observe(s)
	return p
}

func (p *probe) observe(s *world.Snapshot) { p.observeWith(s, func(gap) {}) }

// observeWith also shows each joint's gap to a caller that needs more than the widest.
func (p *probe) observeWith(s *world.Snapshot, visit func(gap)) {
	r := p.read(s)
	for i := range p.bodies {
		if body := &p.bodies[i]; body.present(s) {
			moved := vec.Of(s.States[body.id].Position).Sub(body.start)
			if squared := moved.Dot(moved); squared > p.strayed[i] {
				p.strayed[i] = squared
			}
		}
	}
	eachGap(s, func(g gap) {
		if visit(g); g.metres > p.gap.metres {
			p.gap = g
		}
	})
	// The energy is a sum over every number in every state.
	if !p.diverged && !Figure(r.energy).Finite() {
		p.diverged, p.blownUp = true, blownUp(s)
	}
	if !p.diverged {
		p.crossings.follow(s, p.statics, r.time-p.last.time)
	}
	p.last, p.lastSample = r, nil
	p.peakEnergy, p.gain = max(p.peakEnergy, r.energy), max(p.gain, p.gainAt(r))
	p.least, p.rebound = min(p.least, p.gainAt(r)), max(p.rebound, p.gainAt(r)-p.least)
	p.highest, p.lowest = max(p.highest, r.highest), min(p.lowest, r.lowest)
}

func blownUp(s *world.Snapshot) (who string) {
	for i := len(s.Bodies) - 1; i >= 0; i-- {
		if inertia := &s.Bodies[i].Inertia; inertia.Mass > 0 && !Figure(physics.Energy(inertia, &s.States[i], s.Scene.Gravity)).Finite() {
			who = nameIn(s, physics.BodyID(i)).String()
		}
	}
	return "the state of " + cmp.Or(who, "the scene") + " was no longer finite"
}

// frozen returns the probe's findings so far, which its later observations do not change.
func (p *probe) frozen() *probe {
	c := *p
	c.strayed, c.crossings.trails, c.lastSample = slices.Clone(p.strayed), nil, nil
	return &c
}

// sample is the positions of the origin's bodies at a simulated time; NaN for one that is gone.
type sample struct {
	time      float64
	positions []vec.V
}

// takeSample returns where the bodies are in the snapshot that was observed last.
func (p *probe) takeSample(s *world.Snapshot) *sample {
	if p.lastSample == nil {
		p.lastSample = &sample{s.Time, make([]vec.V, len(p.bodies))}
		for i := range p.bodies {
			if body := &p.bodies[i]; body.present(s) {
				p.lastSample.positions[i] = vec.Of(s.States[body.id].Position)
			} else {
				p.lastSample.positions[i].X = math.NaN()
			}
		}
	}
	return p.lastSample
}
