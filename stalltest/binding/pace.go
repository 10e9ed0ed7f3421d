package binding

import (
	"math"
	"slices"
)

// The ramp: frames that grow from far below any tick until the loop has stepped often enough.
const (
	rampFirst   = 50e-6 // s
	rampLast    = 2.5   // s
	rampGrowth  = 1.07
	rampSteps   = 24
	rampSeconds = 1.2 // of simulated time, after which a slow tick has shown itself
)

const (
	// shortFrame is the length in ticks of a frame that no cap can touch. Like the other lengths
	// here it divides no tick evenly, so that remainders matter.
	shortFrame = 0.31

	// usualTick sizes the frames for a loop that has no tick.
	usualTick = 1.0 / 60

	// clockSlack is the share by which a time read from a float32 ball may be off.
	clockSlack = 0.003

	// unitRounding is the same for the mean of the ramp's steps.
	unitRounding = 2e-4
)

// pace is what a loop's shortest steps tell about it.
type pace struct {
	ramp *trajectory

	unit      float64 // the time that the shortest step appears to take; zero if nothing moved
	decay     float64 // of one such step
	overshoot float64 // of one such step, as a share of its bend; zero for an exact integrator

	fixed bool    // every step has that length
	tick  float64 // in seconds, if fixed; else usualTick
	burst float64 // the most ticks seen in one frame
}

func measurePace(loop Loop) (*pace, error) {
	ramp, err := throw(loop)
	var steps []segment
	simulated := 0.0
	// A loop that steps in every frame, by no less than some minimum, looks fixed until frames pass that.
	enough := func(delta float64) bool {
		return len(steps) >= rampSteps && (len(steps) < len(ramp.segments) || delta > 2*steps[0].elapsed())
	}
	for delta := rampFirst; err == nil && delta < rampLast && !enough(delta) && simulated < rampSeconds; delta *= rampGrowth {
		if err = ramp.extend(delta); err == nil && ramp.last().stepped() {
			steps = append(steps, *ramp.last())
			simulated += ramp.last().elapsed()
		}
	}
	p := &pace{ramp: ramp, tick: usualTick}
	if err != nil || len(steps) == 0 {
		return p, err
	}

	shortest := math.Inf(1)
	for i := range steps {
		shortest = min(shortest, steps[i].elapsed())
	}
	steps = slices.DeleteFunc(steps, func(l segment) bool { return l.elapsed() > 1.5*shortest })
	sag := 0.0
	p.decay = steps[0].decay() // its frame is the shortest, so it holds the least of any damping by the frame
	for i := range steps {
		p.unit += steps[i].elapsed() / float64(len(steps))
		p.overshoot += steps[i].overshoot()
		sag += steps[i].sag()
	}
	p.overshoot /= sag
	if !steps[len(steps)-1].fellFreely() {
		p.overshoot = math.NaN() // no comparison with it holds, so no fault is read from a fall
	}
	return p, nil
}

// roundTick returns the tick of a whole number of hertz, if a length that is in doubt by some share
// allows it, and otherwise that length.
func roundTick(seconds, uncertainty float64) float64 {
	whole := 1 / math.Round(1/seconds)
	if math.Abs(whole/seconds-1) <= unitRounding+uncertainty {
		return whole
	}
	return seconds
}

// timeTick sharpens the tick's length by the wall clock, where damping has left it in doubt: the
// ball alone cannot say whether it was slowed before it moved or after.
func (p *pace) timeTick(loop Loop) error {
	if p.decay/2 < unitRounding {
		return nil
	}
	f, err := throw(loop, p.steady(shortFrame)...)
	if err != nil {
		return err
	}
	leads := p.leads(f.segments)[len(f.segments)/4:]
	half := len(leads) / 2
	apart := float64(half) * shortFrame // ticks
	timed := p.tick / (1 + (mean(leads[half:2*half])-mean(leads[:half]))/apart)
	uncertainty := 0.1 / apart // what is left of the accumulator's sawtooth in two means
	// Any further from the ball's reading, and the loop does not keep to the wall clock.
	if math.Abs(timed/p.unit-1) <= p.decay/2+uncertainty && math.Abs(timed/p.tick-1) > uncertainty {
		p.tick = roundTick(timed, uncertainty)
	}
	return nil
}

// ticks returns how many of the shortest steps a frame came to.
func (p *pace) ticks(l *segment) float64 { return l.elapsed() / p.unit }

// uncertainty returns the share by which that count may be off. Damping that is the same in every tick
// biases the unit as much as the frame, so only the rest of it counts.
func (p *pace) uncertainty(l *segment) float64 {
	return clockSlack + math.Abs(l.decay()-p.ticks(l)*p.decay)
}

// simulated returns the time that the segments came to, in whole ticks if the loop has them.
func (p *pace) simulated(segments ...segment) (seconds float64) {
	for i := range segments {
		if p.fixed {
			seconds += math.Round(p.ticks(&segments[i])) * p.tick
		} else {
			seconds += segments[i].elapsed()
		}
	}
	return seconds
}

// steadyTime is how much wall time the ordinary trajectories last: long enough for a drift of 2% to show at
// 60 Hz, and short enough for a float32 or a damped ball to stay a good clock.
func (p *pace) steadyTime() float64 { return min(120*p.tick, 2.5) }

// steady returns a cruise of equal frames, each so many ticks long.
func (p *pace) steady(ticks float64) []float64 {
	return slices.Repeat([]float64{ticks * p.tick}, int(p.steadyTime()/(ticks*p.tick)))
}

// belowCap returns the longest frame that is known to lose nothing to the loop's cap.
func (p *pace) belowCap() float64 { return max(p.burst-1, 0.47) * p.tick }

// uneven returns a cruise of frames that run from no tick to several, all below the loop's cap.
func (p *pace) uneven() (deltas []float64) {
	longest := min(p.belowCap(), 4*p.tick)
	for wall, share := 0.0, 0.0; wall < p.steadyTime(); {
		share = math.Mod(share+math.Phi, 1) // spreads evenly and never repeats
		deltas = append(deltas, longest*(0.02+0.97*share*share))
		wall += deltas[len(deltas)-1]
	}
	return deltas
}
