package watch

import (
	"cmp"
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics/vec"
)

// GameTime is what the game's own clock did with a stall. A figure that could not be found is NaN.
type GameTime struct {
	Became float64 // the seconds that the long frame became
	Pace   float64 // game seconds to a wall second, just after it
	ToldBy string  // the body whose path gave an estimate; empty if the game itself said
}

const (
	pathStep    = 0.005 // s, to which a control's path is resampled
	stretchOver = 0.4   // s of a path that are matched
	goodFit     = 0.15  // of the distance covered
)

// paces are those that a game is tried at, from slowed by its load to catching up.
var paces = []float64{1, 0.8, 1.2, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6, 8, 10}

// gameTime takes the game's word if it gives it. Otherwise moving bodies are the clock.
func (s *stalled) gameTime() GameTime {
	unknown := GameTime{Became: math.NaN(), Pace: math.NaN()}
	// A suspension may fall after a frame has read its clock, and then the next frame is the long one.
	resumed := s.origin + 2
	if resumed >= s.last() {
		return unknown
	}
	if told := s.simulated; !math.IsNaN(told[s.origin] + told[resumed]) {
		end := max(s.frameAt(s.times[resumed]+stretchOver), resumed+1)
		return GameTime{Became: max(told[s.origin+1]-told[s.origin], told[resumed]-told[s.origin+1]), Pace: (told[end] - told[resumed]) / (s.times[end] - s.times[resumed])}
	}

	var estimates []GameTime
	for _, t := range s.clockBodies() {
		before, after := s.stretch(t, s.origin, -1), s.stretch(t, resumed, 1)
		estimate, mismatch := s.matchControl(t.id, before, after)
		found := mismatch < goodFit
		// One long step falls further than the control does, which a loose match takes for more time.
		if fall, fell := matchFreeFall(before, after); fell && mismatch > goodFit/4 {
			estimate, found = fall, true
		}
		if found {
			estimate.Became = max(estimate.Became-(s.times[resumed]-s.times[s.origin+1])*estimate.Pace, 0)
			estimate.ToldBy = printable(t.id)
			estimates = append(estimates, estimate)
		}
	}
	if estimates == nil {
		return unknown
	}
	slices.SortStableFunc(estimates, func(a, b GameTime) int { return cmp.Compare(a.Became, b.Became) })
	return estimates[(len(estimates)-1)/2]
}

// clockBodies returns a few of the moving bodies. What is for show may follow the wall clock.
func (s *stalled) clockBodies() []*track {
	const enough = 16
	moving := slices.DeleteFunc(slices.Clone(s.bodies), func(t *track) bool { return s.travel(t, s.origin) == 0 || !t.presentIn(s.last()) })
	moving = slices.DeleteFunc(moving, func(t *track) bool { return s.forShow[t.id] })
	return moving[:min(len(moving), enough)]
}

// sample is where a body was, some seconds from the frame that its stretch starts at.
type sample struct {
	t float64
	p vec.V
}

// stretch returns a body's path from a frame, forwards or backwards.
func (s *stalled) stretch(t *track, frame, direction int) (samples []sample) {
	const fewest, closest = 4, 0.015
	for i := frame; i >= 0 && i <= s.last() && t.presentIn(i); i += direction {
		at := s.times[i] - s.times[frame]
		if math.Abs(at) > stretchOver && len(samples) >= fewest || direction < 0 && s.times[i] < s.firstMotion {
			break
		}
		if samples == nil || math.Abs(at-samples[len(samples)-1].t) >= closest {
			samples = append(samples, sample{at, t.at(i).position})
		}
	}
	return samples
}

// path is a body's position in a control at every pathStep.
type path []vec.V

func (r *run) pathOf(t *track) (p path) {
	for at := 0.0; at < r.now(); at += pathStep {
		i := r.frameAt(at)
		p = append(p, t.at(i).position.Lerp(t.at(i+1).position, (at-r.times[i])/(r.times[i+1]-r.times[i])))
	}
	return p
}

// mismatch returns how far samples are from the path, if they start at a time and go at a pace, as a
// share of the distance that they cover.
func (p path) mismatch(samples []sample, start, pace float64) float64 {
	sum, covered := 0.0, extent{}
	for _, s := range samples {
		i := max(int(math.Round((start+s.t*pace)/pathStep)), 0)
		if i >= len(p) {
			return math.Inf(1)
		}
		sum, covered = sum+s.p.Sub(p[i]).Len(), covered.with(around(s.p))
	}
	if len(samples) < 2 || covered.size() < 2*restWithin {
		return math.Inf(1)
	}
	return sum / float64(len(samples)) / covered.size()
}

// matchControl finds the stretches before and after the stall on the body's path in a control. The time
// between them there is the game time that passed.
func (s *stalled) matchControl(id string, before, after []sample) (g GameTime, mismatch float64) {
	const elsewhere = 0.2 // s, beyond which a second match is another answer
	c := s.controls[1]    // which outlasts the stalled run
	if len(c.byID[id]) != 1 {
		return g, math.Inf(1)
	}
	p := c.pathOf(c.byID[id][0])
	left, best := 0.0, math.Inf(1)
	for t := c.from; t < c.at+slack; t += pathStep {
		// Of equal fits to a path that repeats, the nearest wins.
		if mismatch := p.mismatch(before, t, 1) + 0.01*math.Abs(t-c.at); mismatch < best {
			left, best = t, mismatch
		}
	}
	if best > 2*goodFit {
		return g, math.Inf(1)
	}

	best = goodFit
	var misfits []float64 // the least for each length
	for length := 0.0; length < s.length+slack; length += pathStep {
		least := math.Inf(1)
		for _, pace := range paces {
			mismatch := p.mismatch(after, left+length, pace)
			if least = min(least, mismatch); mismatch < best {
				g, best = GameTime{Became: length, Pace: pace}, mismatch
			}
		}
		misfits = append(misfits, least)
	}
	for i, mismatch := range misfits {
		if math.Abs(float64(i)*pathStep-g.Became) > elsewhere && mismatch < 2*best+0.02 {
			return g, math.Inf(1)
		}
	}
	return g, best
}
