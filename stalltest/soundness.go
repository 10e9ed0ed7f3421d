package stalltest

import (
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

const (
	// springsFor is the seconds within which a soft contact or joint gives back the energy that it took.
	springsFor = 0.25
	// energyRounding is the share of a long fall's energy that single precision may get wrong.
	energyRounding = 0.002
)

// Flaw is how a scene broke with no stall.
type Flaw struct {
	Fault  Fault   `json:"fault"`
	Reason string  `json:"reason"` // what broke, where and when
	Time   float64 `json:"time_s"`
	Sleep  bool    `json:"-"` // whether bodies could fall asleep in that run
}

// soundnessCheck holds a run that has had no stall to its scene's limits. It keeps the first flaw.
type soundnessCheck struct {
	*probe
	flaw  *Flaw
	sleep bool

	openSince map[[2]name]float64 // when each joint that stands open began to
	stillOpen map[[2]name]float64

	// Energy that was lost and then comes back was given by nothing. settled is the lowest level that
	// has lasted for springsFor, and peak the highest since peakSince.
	settled, peak, peakSince float64
}

func newSoundnessCheck(s *world.Snapshot) *soundnessCheck {
	o := newOrigin(s, func(physics.BodyID) bool { return false })
	return &soundnessCheck{probe: newProbe(o, s), sleep: s.Sleep, openSince: map[[2]name]float64{}, stillOpen: map[[2]name]float64{}}
}

func (n *soundnessCheck) inspect(s *world.Snapshot) {
	if n.flaw != nil {
		return
	}
	clear(n.stillOpen)
	n.observeWith(s, func(g gap) { n.inspectJoint(g, s.Time) })
	n.openSince, n.stillOpen = n.stillOpen, n.openSince

	level := n.gainAt(n.last)
	gained, fallen := level-n.settled, math.Abs(n.last.lowest-n.origin.lowest)
	if n.peak = max(n.peak, level); s.Time-n.peakSince >= springsFor {
		n.settled, n.peak, n.peakSince = min(n.settled, n.peak), level, s.Time
	}
	switch {
	case n.diverged:
		n.flaw = nil
		n.found(Diverged, s.Time, "%s", n.blownUp)
	case n.crossings.count > n.limits.Crossings:
		n.found(ThroughFloor, n.crossings.first.time, "%v", n.crossings)
	case gained > n.mass*(n.limits.EnergyGain+energyRounding*fallen*vec.Of(s.Scene.Gravity).Len()):
		n.found(GainedEnergy, s.Time, "%s/kg had come from nowhere, and %v was moving fastest,", Joules(Figure(gained/n.mass)), fastest(s))
	}
}

func (n *soundnessCheck) inspectJoint(g gap, now float64) {
	if g.metres > n.limits.JointTear {
		n.found(TornJoint, now, "%s was torn open by %s", g.joint(), Metres(Figure(g.metres)))
	}
	if !(g.metres > n.limits.JointGap) {
		return
	}
	key := [2]name{g.a, g.b}
	since, open := n.openSince[key]
	if !open {
		since = now
	}
	if n.stillOpen[key] = since; now-since > n.limits.JointGapFor-sameTime {
		n.found(TornJoint, now, "%s had stood over %s open for %s", g.joint(), Metres(Figure(n.limits.JointGap)), Seconds(now-since))
	}
}

func (n *soundnessCheck) found(fault Fault, at float64, format string, args ...any) {
	if n.flaw == nil {
		n.flaw = &Flaw{fault, fmt.Sprintf(format, args...) + " at " + Seconds(at), at, n.sleep}
	}
}

func fastest(s *world.Snapshot) (who name) {
	most := -1.0
	for i := range s.Bodies {
		state := &s.States[i]
		speed := vec.Of(state.Velocity).Len() + vec.Of(state.Spin).Len()*s.Bodies[i].Radius
		if s.Bodies[i].Inertia.Mass > 0 && speed > most {
			most, who = speed, nameIn(s, physics.BodyID(i))
		}
	}
	return who
}

// verdict returns the failure that a flaw means, with what was measured on the way to it.
func (n *soundnessCheck) verdict() Verdict {
	v := Verdict{Measures: unmeasured(), Status: Fail, Faults: []Fault{Unsound}, Flaw: n.flaw, Reason: n.flaw.Sentence(), Harm: NotMeasured}
	if n.diverged {
		v.Faults = append(v.Faults, Diverged)
	} else {
		v.EnergyGain, v.JointGap, v.PeakHeight, v.LowestHeight = Figure(n.gain), Figure(n.gap.metres), Figure(n.highest), Figure(n.lowest)
	}
	return v
}

// Sentence says that the scene is unsound, and why.
func (f *Flaw) Sentence() string { return "unsound: with no stall, " + f.Reason }
