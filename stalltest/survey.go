package stalltest

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/world"
)

// leadUp is how much of a curve comes before the stall.
const leadUp = 500 * time.Millisecond

// survey is one run of a scene with no stall. It shows whether the scene is sound, and when it is in
// each phase.
type survey struct {
	moments []moment // one for each phase that was looked for
	unsound *Verdict
}

// moment is where a phase was found: after that many ordinary frames, which end at a wall time.
type moment struct {
	phaseRule
	fixture  fixture
	frames   int // zero if the phase was never reached
	wall     time.Duration
	readings []reading // after each of those frames
}

// runSurvey runs a scene until it has been through the phases and nothing more can happen.
func runSurvey(fx fixture, rules []phaseRule) (survey, error) {
	sim, err := fx.open(0)
	if err != nil {
		return survey{}, err
	}
	var (
		soundnessCheck = newSoundnessCheck(sim.now())
		finders        = make([]finder, len(rules))
		times          = slices.Repeat([]float64{-1}, len(rules))
		readings       []reading
	)
	for i, rule := range rules {
		finders[i] = rule.finder()
	}
	for wall, looking := time.Duration(0), true; wall < surveyTimeout && looking; {
		length := fx.frameLength(len(readings))
		if err := fx.ordinaryFrame(sim, length); err != nil {
			return survey{}, err
		}
		s := sim.now()
		if soundnessCheck.inspect(s); soundnessCheck.flaw != nil {
			return survey{unsound: new(soundnessCheck.verdict())}, nil
		}
		if soundnessCheck.last.highest < soundnessCheck.last.lowest {
			break // no dynamic body is left
		}
		wall, readings = wall+length, append(readings, soundnessCheck.last)
		looking = look(s, finders, times) || machineryMoves(s)
	}

	found := survey{moments: make([]moment, len(rules))}
	for i, rule := range rules {
		m := moment{phaseRule: rule, fixture: fx}
		if len(readings) > 0 && readings[len(readings)-1].time == 0 {
			m.missed = "the loop simulates no time"
		} else if times[i] >= 0 {
			for m.frames == 0 || readings[m.frames-1].time < times[i] {
				m.wall += fx.frameLength(m.frames)
				m.frames++
			}
			m.readings = readings[:m.frames]
		}
		found.moments[i] = m
	}
	return found, nil
}

// look shows a frame to the finders that are not done, and reports whether any is left.
func look(s *world.Snapshot, finders []finder, times []float64) (looking bool) {
	for i, find := range finders {
		if find == nil {
			continue
		}
		var done bool
		if times[i], done = find(s); done {
			finders[i] = nil
		}
		looking = looking || !done
	}
	return looking
}

// curve returns the points that lead up to the stall.
func (m moment) curve(o *origin) (points []Point) {
	frame := m.fixture.frameLength(0)
	for back := min(m.frames, int(leadUp/frame)); back > 0; back-- {
		points = append(points, o.pointAt(-float64(back)*frame.Seconds(), m.readings[m.frames-back]))
	}
	return points
}
