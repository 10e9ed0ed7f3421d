package watch

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

// excess is one way in which a body went further than it may.
type excess struct {
	fault    stalltest.Fault
	did, may float64
	reason   string
	body     *track // nil if it is all of them
	gross    bool   // too much to be chance
}

// weigh fails the trial for the worst of each kind of harm, and returns the body that came off worst.
func (s *stalled) weigh(t *Trial, strayed []float64) (harmed *track) {
	if s.blownUp != nil {
		t.fail(stalltest.Diverged, "the state of "+printable(s.blownUp.id)+" is no longer finite")
		return s.blownUp
	}
	varies := s.variation()
	worst := map[stalltest.Fault]excess{}
	for i := range s.bodies {
		for _, e := range s.excesses(i, strayed[i], varies) {
			if t.gross = t.gross || e.gross; e.did > worst[e.fault].did {
				worst[e.fault] = e
			}
		}
	}
	if e := s.energyExcess(t); e.did > e.may && worst[e.fault].did == 0 {
		worst[e.fault] = e
	}
	for _, fault := range []stalltest.Fault{stalltest.ThroughFloor, stalltest.Displaced, stalltest.GainedEnergy} {
		if e, found := worst[fault]; found {
			t.fail(fault, e.reason)
			harmed = cmp.Or(harmed, e.body)
		}
	}
	t.mayBeChance = t.Status == stalltest.Fail && s.moving > 0 && !varies.repeats && !t.gross
	if hitch := s.longestHitch(); t.Status == stalltest.Pass && varies.diverges && hitch > 0 {
		t.withhold(fmt.Sprintf("the runs with no stall went different ways, and had a frame of %s themselves: try a quieter machine or a smaller --size",
			stalltest.Seconds(hitch)))
		t.doubtful = true
	}
	return harmed
}

// excesses holds one body against the controls.
func (s *stalled) excesses(i int, strayed float64, varies variation) (all []excess) {
	const (
		share = 0.1  // of a body's own range, by which two sound runs may differ
		least = 0.05 // m, for a body that moves
		gross = 3
	)
	t, name := s.bodies[i], printable(s.bodies[i].id)
	start := t.at(s.origin).position
	went := t.extent(s.origin, s.last())
	usual, known := s.usualExtent(t.id)
	if varies.diverges || !known {
		usual = usual.with(varies.anywhere) // it may do what any other body does
	}
	usual = usual.with(around(start))
	metres := func(m float64) string { return stalltest.Metres(stalltest.Figure(m)) }
	add := func(fault stalltest.Fault, did, may float64, format string, figures ...any) {
		if did > may {
			all = append(all, excess{fault, did, may, name + fmt.Sprintf(format, figures...), t, did > gross*may})
		}
	}

	margin := least + share*(usual.high.Y-usual.low.Y)
	add(stalltest.GainedEnergy, went.high.Y-usual.high.Y, margin+usual.stride/2+tolerance*varies.top,
		" rose %s, to %s above the highest that it gets with no stall", metres(went.high.Y-start.Y), metres(went.high.Y-usual.high.Y))
	sunk, maySink := s.sunk(t, varies), margin+usual.stride+tolerance*varies.bottom
	if varies.diverges {
		maySink = 1 // m, since what falls off an edge in a control says nothing of the floor
	}
	add(stalltest.ThroughFloor, sunk, maySink, " fell %s below where it lands with no stall", metres(sunk))
	if s.resting[i] {
		add(stalltest.Displaced, strayed, s.mayStir(t, varies), " was at rest and moved %s", metres(strayed))
	} else {
		sideways := went.with(usual)
		sideways.low.Y, sideways.high.Y = usual.low.Y, usual.high.Y
		add(stalltest.Displaced, sideways.size()-usual.size(), least+2*usual.size()+tolerance*varies.size,
			" was thrown %s, and with no stall stays within %s", metres(strayed), metres(usual.size()))
	}
	return all
}

// mayStir returns how far a body at rest may move: a millimetre, and whatever it creeps or is moved by
// with no stall.
func (s *stalled) mayStir(t *track, varies variation) float64 {
	creep := t.extent(s.frameAt(s.times[s.origin]-stillFor), s.origin).size() * (s.length + aftermath) / stillFor
	usual := 0.0
	for _, c := range s.controls {
		usual = max(usual, c.stirOf(t.id))
	}
	if s.moving > 0 && !varies.repeats {
		usual = max(usual, varies.restDisplacement) // it may be this one's turn to be hit
	}
	return stalltest.MaxDisplacement + max(creep, tolerance*usual)
}

// energyExcess judges the energy of a game that gives velocities.
func (s *stalled) energyExcess(t *Trial) excess {
	const least = 1.0 // J/kg, since the game's gravity and spins are not known
	if !t.EnergyGain.Measured() {
		return excess{}
	}
	usual, mass := 0.0, 0.0
	for i, body := range s.bodies {
		if !s.resting[i] || body.extent(s.origin, s.last()).size() > restWithin {
			mass += stalltest.Sighted{Mass: body.mass}.Kilograms()
		}
	}
	for _, c := range s.controls {
		for _, origin := range []int{c.frameAt(c.from), c.frameAt(c.at)} {
			tracks := slices.DeleteFunc(slices.Clone(c.tracks), func(t *track) bool { return !t.presentIn(origin) || len(t.points) == 1 })
			if gain := s.measure(c.run, origin, tracks).EnergyGain; gain.Finite() {
				usual = max(usual, float64(gain))
			}
		}
	}
	if mass == 0 {
		return excess{} // nothing went anywhere
	}
	return excess{stalltest.GainedEnergy, float64(t.EnergyGain), least*mass + tolerance*usual, stalltest.Joules(t.EnergyGain) + " came from nowhere", nil, false}
}
