package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	wholeSlack     = 0.05  // ticks by which a frame may miss a whole number of them
	overshootSlack = 0.3   // share by which a fall may err more than its ticks explain
	overshootFloor = 0.001 // m of fall below which nothing is concluded
)

var (
	fixFixedStep = remedy{ruleFixedStep, "Add each frame's time to an accumulator, and step by the same constant while it holds a whole tick. " +
		"Never hand the solver the frame's length, whether clamped, split or merged."}
	fixFrozen = remedy{ruleFixedStep, "Step the solver when a frame arrives, and answer with its new positions and velocities."}
)

// fixedStep asks whether every step has the same length: every frame must come to a whole number of
// ticks, and the fall must show that they were taken one by one.
func (j *judge) fixedStep() (stalltest.Check, error) {
	if j.unit == 0 {
		return fail(fmt.Sprintf("a ball thrown at %v m/s never moved, in frames of up to %s", throwSpeed, span(j.ramp.last().delta)), fixFrozen), nil
	}
	broken := func(l segment) bool { return !j.whole(&l) }
	varies := slices.ContainsFunc(j.ramp.segments, broken)
	tick := roundTick(j.unit, j.decay/2)
	if varies {
		if j.writeBack = j.ramp.writtenBack(); j.writeBack != "" {
			return skip(unreadable), nil
		}
		tick = usualTick
	}
	for _, delta := range []float64{StallSeconds, 0.233, 0.047, 3.7 * tick, 1.8 * tick} {
		// The frames after a long one matter too: some loops spread its time over them.
		f, err := throw(j.loop, shortFrame*tick, delta, shortFrame*tick, 1.13*tick, 0.77*tick)
		if err != nil {
			return stalltest.Check{}, err
		}
		long := &f.segments[1]
		switch i := slices.IndexFunc(f.segments, broken); {
		case varies:
			evidence, err := j.varying(long)
			return fail(evidence, fixFixedStep), err
		case j.merged(long):
			return fail(fmt.Sprintf("%s, while short frames take steps of %s", j.became(long), span(tick)), fixFixedStep), nil
		case i >= 0:
			return fail(fmt.Sprintf("%s, which is no whole number of %s ticks", j.became(&f.segments[i]), span(tick)), fixFixedStep), nil
		}
		j.burst = max(j.burst, math.Round(j.ticks(long)))
		j.trajectories = append(j.trajectories, f)
	}
	j.fixed, j.tick = true, tick
	err := j.timeTick(j.loop)
	j.Hz = math.Round(1000/j.tick) / 1000
	return pass(fmt.Sprintf("every frame from %s to %s became whole ticks of %s", span(rampFirst), span(StallSeconds), span(j.tick))), err
}

func (p *pace) whole(l *segment) bool {
	ticks := p.ticks(l)
	return math.Abs(ticks-math.Round(ticks)) <= wholeSlack+ticks*p.uncertainty(l)
}

// merged reports whether a frame's ticks were taken in fewer, longer steps.
func (p *pace) merged(l *segment) bool {
	ticks := math.Round(p.ticks(l))
	if ticks < 2 || !l.fellFreely() {
		return false
	}
	expected := p.overshoot / ticks
	// Damping makes the path curve more towards its end, which takes a third of the fade off the share.
	excess := (l.overshoot()/l.sag() + l.decay()/3 - expected) * math.Copysign(1, p.overshoot)
	return excess > overshootSlack*math.Abs(expected)+p.uncertainty(l)+p.decay/2+l.decay()/10 && excess*l.sag() > overshootFloor
}

// became says what a frame turned into, with the number of steps if the fall shows it.
func (p *pace) became(l *segment) string {
	const leastOvershoot = 0.02 // fifty substeps: beyond it an integrator looks exact
	steps := p.overshoot * l.sag() / l.overshoot()
	whole := math.Round(steps)
	if math.Abs(p.overshoot) > leastOvershoot && whole >= 1 && math.Abs(steps-whole) < 0.1 {
		return fmt.Sprintf("a %s frame became %s of %s", span(l.delta), count(whole, "step"), span(l.elapsed()/whole))
	}
	return fmt.Sprintf("a %s frame advanced %s", span(l.delta), span(l.elapsed()))
}
