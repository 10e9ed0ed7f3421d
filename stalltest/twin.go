package stalltest

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

const (
	// sameTime is the seconds within which two simulated times are one: a tenth of the shortest tick.
	sameTime = 1e-4
	// twinHorizon is the simulated seconds after which a twin stops. Only a wrong policy gets that far.
	twinHorizon = 120
)

// control is what a trial's twin did in the same simulated time. Its probe is nil if there was none.
type control struct {
	*probe
	apart     []float64 // for each body, the square of the furthest that it was from its twin
	otherHash bool
}

// twin follows a simulation that goes on with no stall from where some trials began, once for them all.
type twin struct {
	waiting []*trial
	probe   *probe
	next    float64 // the simulated time at which a trial next needs it
}

func runTwin(sim simulation, p *probe, t *trial) error {
	f := &twin{waiting: []*trial{t}}
	for f.start(sim, p); !f.done(); f.observe(sim) {
		if err := f.step(sim); err != nil {
			return err
		}
	}
	return nil
}

func (f *twin) start(sim simulation, p *probe) {
	f.probe, f.waiting = p, slices.DeleteFunc(f.waiting, func(t *trial) bool { return t.diverged })
	for _, t := range f.waiting {
		t.control.apart = make([]float64, len(t.bodies))
	}
	f.compare(sim, false)
}

func (f *twin) done() bool { return len(f.waiting) == 0 }

func (f *twin) step(sim simulation) error { return sim.toward(f.next) }

func (f *twin) observe(sim simulation) {
	p, before := f.probe, f.probe.last.time
	p.observe(sim.now())
	f.compare(sim, p.last.time <= before || p.last.time > p.time+twinHorizon || p.diverged)
}

// compare lets go of each trial whose end the twin has reached, and of all if it is stuck.
func (f *twin) compare(sim simulation, stuck bool) {
	s := sim.now()
	f.next = math.Inf(1)
	f.waiting = slices.DeleteFunc(f.waiting, func(t *trial) bool {
		due := t.meet(s)
		if due > s.Time+sameTime && !stuck {
			f.next = min(f.next, due)
			return false
		}
		t.control.probe, t.control.otherHash = f.probe.frozen(), t.hash != nil && !stuck && *t.hash != sim.hash()
		t.track = nil
		return true
	})
}

// meet compares the samples that the twin has reached with the twin, and returns the next simulated
// time at which the trial needs it.
func (t *trial) meet(twin *world.Snapshot) float64 {
	for ; len(t.track) > 0; t.track = t.track[1:] {
		m := t.track[0]
		late := twin.Time - m.time
		if late < -sameTime {
			return m.time
		}
		if late > sameTime && twin.Previous == nil {
			continue
		}
		for i := range t.bodies {
			body := &t.bodies[i]
			if !body.present(twin) {
				continue
			}
			position := vec.Of(twin.States[body.id].Position)
			if late != 0 && twin.Previous != nil {
				// A step of any length may end between two of the twin's ticks.
				position = position.Lerp(vec.Of(twin.Previous[body.id].Position), late*float64(twin.Hz))
			}
			if off := position.Sub(m.positions[i]); off.Dot(off) > t.control.apart[i] {
				t.control.apart[i] = off.Dot(off)
			}
		}
	}
	return t.last.time
}
