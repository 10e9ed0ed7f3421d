package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

var fixInput = remedy{rulePress, "Queue each press, and let the first tick that runs take it off the queue. " +
	"Do not clear the queue once a frame, and do not read it as a button that is held."}

// input asks whether a press takes effect exactly once, however many ticks its frame runs.
func (j *judge) input() (stalltest.Check, error) {
	presser, err := offered[Presser](j.loop, CanPress)
	if err != nil {
		return stalltest.Check{}, err
	}
	for _, delta := range []float64{1.1 * j.tick, 0.1 * j.tick, 3.4 * j.tick, StallSeconds} {
		effects, frame, err := j.pressBefore(presser, 1, delta)
		if err != nil {
			return stalltest.Check{}, err
		}
		press := fmt.Sprintf("a press before a %s frame", span(delta))
		if j.fixed {
			press += ", which ran " + count(j.ticks(frame), "tick") + ","
		}
		switch {
		case math.IsNaN(effects):
			return skip(press + " was followed by no tick at all"), nil
		case effects < 1:
			return fail(fmt.Sprintf("%s was lost: body 1 never gained its %d m/s along Z", press, PressSpeed), fixInput), nil
		case effects > 1:
			return fail(fmt.Sprintf("%s took effect %.0f times", press, effects), fixInput), nil
		}
	}
	evidence := "a press took effect once, in frames from a tenth of a tick to " + span(StallSeconds)
	effects, _, err := j.pressBefore(presser, 2, 1.1*j.tick)
	if effects < 2 {
		evidence += "; two presses before the same tick count as one"
	}
	return pass(evidence), err
}

// pressBefore presses just after a tick and runs one frame, then short ones. It returns how many
// presses' worth the second ball gained, or NaN if the loop never stepped, and that first frame.
func (j *judge) pressBefore(presser Presser, presses int, delta float64) (effects float64, frame *segment, err error) {
	watch := slices.Concat([]float64{delta}, slices.Repeat([]float64{0.4 * j.tick}, 8), slices.Repeat([]float64{1.1 * j.tick}, 5))
	f, err := j.throwToTick()
	for i := 0; i < presses && err == nil; i++ {
		err = presser.Press(1)
	}
	if err != nil {
		return 0, nil, err
	}
	first := len(f.segments)
	if err := f.extend(watch...); err != nil {
		return 0, nil, err
	}
	if j.simulated(f.segments[first:]...) == 0 {
		return math.NaN(), &f.segments[first], nil
	}
	gained := 0.0
	for i := first; i < len(f.segments); i++ {
		l := f.second(i)
		gained += l.deflection() * l.from.Velocity.X() // a press comes at the start of a frame
	}
	return math.Round(gained / PressSpeed), &f.segments[first], nil
}
