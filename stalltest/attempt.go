package stalltest

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// attempt is one stall to be tried.
type attempt struct {
	policy Policy
	length time.Duration
}

func attemptsOf(policies []Policy, lengths []time.Duration) (attempts []attempt) {
	for _, policy := range policies {
		for _, length := range lengths {
			attempts = append(attempts, attempt{policy, length})
		}
	}
	return attempts
}

// outcome is one trial, judged.
type outcome struct {
	Verdict
	start time.Duration
	curve []Point
}

// try makes each attempt from each of one fixture's moments, and judges it against a twin.
//
// Trials that take the same steps share a run. Those that take only ticks stay on the scene's own course, so
// one run serves them all, whichever moment they start from. The twins share a second, which the survey began.
func try(moments []moment, attempts []attempt) (map[Phase][]outcome, error) {
	var (
		outcomes     = map[Phase][]outcome{}
		trials       = map[Phase][]*trial{}
		runs         [][]segment
		ticks, twins []segment
	)
	moments = slices.SortedStableFunc(slices.Values(moments), func(a, b moment) int { return cmp.Compare(a.frames, b.frames) })
	for _, m := range moments {
		if m.frames == 0 {
			outcomes[m.Phase] = slices.Repeat([]outcome{{Verdict: skipped(m.missed)}}, len(attempts))
			continue
		}
		for _, a := range attempts {
			trials[m.Phase] = append(trials[m.Phase], &trial{plan: planOf(m, a.policy, a.length), criteria: m.fixture.criteria(a.policy)})
		}
		for _, b := range batchesOf(trials[m.Phase], m.fixture.rate()) {
			if m.onCourse() && !b.offTick {
				ticks = append(ticks, segment{m, b})
			} else {
				runs = append(runs, []segment{{m, b}})
			}
		}
		twins = append(twins, segment{m, &twin{waiting: slices.Clone(trials[m.Phase])}})
	}
	if len(twins) == 0 {
		return outcomes, nil
	}
	fx := twins[0].fixture
	runs = slices.Insert(runs, 0, ticks) // the longest comes first
	if err := fx.each(len(runs), func(i int) error { return runSegments(runs[i], fx.open) }); err != nil {
		return nil, err
	}
	if err := runSegments(twins, fx.openTwin); err != nil {
		return nil, err
	}
	for _, s := range twins {
		if err := s.excuseChaos(trials[s.Phase]); err != nil {
			return nil, err
		}
		for _, t := range trials[s.Phase] {
			// Whole milliseconds are easier to read, and still inside the frame.
			outcomes[s.Phase] = append(outcomes[s.Phase], outcome{s.judge(t), s.wall.Truncate(time.Millisecond), append(s.curve(t.origin), t.curve...)})
		}
	}
	return outcomes, nil
}

// onCourse reports whether a run that takes ticks from the moment on passes through the fixture's later moments.
func (m moment) onCourse() bool { return m.fixture.rate() > 0 && m.Phase != HandOver }

func (m moment) begin(open opener) (simulation, *probe, error) {
	if m.Phase == HandOver {
		return m.beginHandOver()
	}
	sim, err := open(m.frames)
	if err != nil {
		return nil, nil, err
	}
	return sim, m.probeOf(sim.now()), nil
}

func (m moment) probeOf(s *world.Snapshot) *probe { return newProbe(m.originIn(s), s) }

func (m moment) originIn(s *world.Snapshot) *origin {
	return newOrigin(s, func(id physics.BodyID) bool { return m.atRest || slow(s, id) })
}

// excuseChaos stops holding trials to their twins if the subject does not repeat itself even with
// no stall, as an engine with threads of its own may not.
func (m moment) excuseChaos(trials []*trial) error {
	strayed := func(t *trial) bool {
		return t.exact && !t.diverged && (t.control.otherHash || t.parted().metres > maxDisplacement)
	}
	if !slices.ContainsFunc(trials, strayed) || m.fixture.promisesRepeats() {
		return nil
	}
	var hashes [2]uint64
	for run := range hashes {
		sim, err := m.fixture.open(m.frames + int(2*Aftermath/m.fixture.frameLength(0)))
		if err != nil {
			return err
		}
		hashes[run] = sim.hash()
	}
	for _, t := range trials {
		t.exact = t.exact && hashes[0] == hashes[1]
	}
	return nil
}

// judge measures a scene in motion from its twin, and one at rest from where it was. One that creeps
// even with no stall can still fail, but it cannot pass.
func (m moment) judge(t *trial) Verdict {
	v := t.judge()
	if t.diverged || len(t.bodies) == 0 {
		return v
	}
	if !m.atRest {
		v.Displacement = Figure(math.Sqrt(slices.Max(t.control.apart)))
		return v
	}
	v.Displacement = Figure(math.Sqrt(slices.Max(t.strayed)))
	if v.Status == Pass && v.Displacement > maxDisplacement {
		return skipped("the scene does not stay at rest even with no stall")
	}
	return v
}
