package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

// driftSlack is how many ticks a loop may stand from the wall clock: one for the accumulator, and
// a half for loops that round to the nearest tick.
const driftSlack = 1.5

var (
	fixRemainder = remedy{ruleRemainder, "Keep one accumulator for good: add each frame's time to it unrounded, " +
		"subtract exactly one tick for each step, and never zero it. A frame may run no tick, or several."}
	fixTwoPlaces = remedy{ruleRemainder, "Step the world from one place only. " +
		"If you step it yourself, turn off the engine's own stepping, and register your update once."}
	fixScale = remedy{ruleRemainder, "Give the solver the same length that you subtract from the accumulator, " +
		"in the same unit, and leave any time scale at 1."}
)

// remainder asks whether the loop keeps pace with the wall clock while its cap is not in play.
func (j *judge) remainder() (stalltest.Check, error) {
	if !j.fixed {
		return skip(needsFixedStep), nil
	}
	var drifted *trajectory
	for _, deltas := range [][]float64{j.steady(shortFrame), j.steady(0.47), j.uneven()} {
		f, err := throw(j.loop, deltas...)
		if err != nil {
			return stalltest.Check{}, err
		}
		j.trajectories, j.steadyRuns = append(j.trajectories, f), append(j.steadyRuns, f)
		if drifted == nil && j.strays(f) {
			settles, err := j.settles(deltas)
			if err != nil {
				return stalltest.Check{}, err
			}
			if j.smooths = settles; !settles {
				drifted = f
			}
		}
	}
	if drifted != nil {
		return j.wrongPace(drifted), nil
	}
	j.keepsTime = true
	switch snapped, err := j.snapping(); {
	case err != nil:
		return stalltest.Check{}, err
	case snapped != "":
		j.snaps = true
		return fail(snapped, fixSnapping), nil
	}
	return pass(j.ran(j.steadyRuns[0]) + ", and longer or uneven frames kept the same pace"), nil
}

// leads returns how many ticks the simulation has gained on the wall clock after each segment.
func (p *pace) leads(segments []segment) []float64 {
	leads, lead := make([]float64, len(segments)), 0.0
	for i := range segments {
		lead += (p.simulated(segments[i]) - segments[i].delta) / p.tick
		leads[i] = lead
	}
	return leads
}

// strays reports whether the ticks ever stood further from the wall clock than an accumulator explains.
func (p *pace) strays(f *trajectory) bool {
	due := 0.0
	for i, lead := range p.leads(f.segments) {
		if due += f.segments[i].delta / p.tick; math.Abs(lead) > driftSlack+due*(clockSlack+p.decay) {
			return true
		}
	}
	return false
}

// settles reports whether a loop that strayed holds its distance from then on. One that averages
// its frames does; one that loses time goes on losing it.
func (j *judge) settles(deltas []float64) (bool, error) {
	const slack = 0.4 // ticks between two means, in which an accumulator's own sawtooth has averaged out
	f, err := throw(j.loop, slices.Repeat(deltas, 2)...)
	if err != nil {
		return false, err
	}
	leads := j.leads(f.segments)[len(deltas)/2:]
	half := len(leads) / 2
	trend := mean(leads[half:]) - mean(leads[:half])
	return math.Abs(trend) < slack+wall(f.segments[:half])/j.tick*(clockSlack+j.decay/2), nil
}

// wrongPace tells a loop that is off by one factor at every frame rate from one that loses its remainder.
func (j *judge) wrongPace(drifted *trajectory) stalltest.Check {
	speed := j.speed(j.steadyRuns[0].segments)
	slack := 2 * j.tick / j.steadyTime() // as a share
	agrees := func(f *trajectory) bool { return math.Abs(j.speed(f.segments)/speed-1) < slack }
	evidence := fmt.Sprintf("%s where %.0f were due: the game runs at ", j.ran(drifted), math.Floor(wall(drifted.segments)/j.tick))
	times := math.Round(speed)
	switch {
	// Ticks that are too long make the uneven frames long too, and those may meet the cap.
	case times >= 2 && math.Abs(speed/times-1) < slack && agrees(j.steadyRuns[1]):
		j.scale, j.Hz = times, math.NaN() // what looks like one tick may be several
		if times == 2 {
			return fail(evidence+"twice the wall clock at every frame rate, as it does when stepped from two places", fixTwoPlaces)
		}
		return fail(evidence+fmt.Sprintf("%.0f times the wall clock at every frame rate, as it does when stepped from several places", times), fixTwoPlaces)
	case agrees(j.steadyRuns[1]) && agrees(j.steadyRuns[2]):
		j.scale = speed
		return fail(evidence+fmt.Sprintf("%.0f%% speed at every frame rate", 100*speed), fixScale)
	}
	return fail(evidence+fmt.Sprintf("%.0f%% speed", 100*j.speed(drifted.segments)), fixRemainder)
}

// speed returns simulated time over wall time.
func (p *pace) speed(segments []segment) float64 { return p.simulated(segments...) / wall(segments) }

// ran says what a flight came to.
func (p *pace) ran(f *trajectory) string {
	frames := "frames of " + span(f.segments[0].delta)
	if !f.steady() {
		frames = "uneven frames"
	}
	return fmt.Sprintf("%s in %s became %s", span(wall(f.segments)), frames, count(p.simulated(f.segments...)/p.tick, "tick"))
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}
