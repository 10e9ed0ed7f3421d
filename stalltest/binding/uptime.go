package binding

import (
	"fmt"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	hour = 3600 // s

	settleSeconds = 0.5   // after a long frame, before the pace is read
	ageSlack      = 0.25  // ticks by which an old loop may wander more than a young one
	coarseClock   = 0.001 // s: a clock of whole milliseconds is as good old as young
)

// ages are the uptimes that are tried, each reached by one long frame.
var ages = []struct {
	name    string
	seconds float64
}{
	{"72 minutes", 1 << 32 / 1e6}, // where 32 bits of microseconds wrap
	{"10 hours", 10 * hour},       // a float32 of seconds counts in 4 ms
	{"4 days", 96 * hour},         // and here in 31 ms
}

var fixUptime = remedy{ruleClock, "Keep the clock in 64 bits, as whole nanoseconds or as a double, " +
	"and narrow only the difference between two readings."}

// uptime asks whether a loop that has been running for days keeps time as well as a new one.
func (j *judge) uptime() (stalltest.Check, error) {
	switch {
	case !j.fixed:
		return skip(needsFixedStep), nil
	case !j.keepsTime:
		return skip(needsRemainder), nil
	case !j.bounded:
		return skip("it needs a loop that drops the time of a long frame"), nil
	}
	young, err := j.cruiseAfter(StallSeconds)
	if err != nil {
		return stalltest.Check{}, err
	}
	for _, age := range ages {
		old, err := j.cruiseAfter(age.seconds - settleSeconds - j.steadyTime()/2)
		if err != nil {
			return stalltest.Check{}, err
		}
		if old[0].from.Velocity.X() < young[0].from.Velocity.X()/2 {
			return skip("a long frame slows the ball, so it is no clock afterwards"), nil
		}
		after := "after " + age.name + " of uptime, "
		if j.driftRange(old) > max(j.driftRange(young), 1)+ageSlack+coarseClock/j.tick {
			if speed := j.speed(old); wall(old)*max(speed-1, 1-speed) > driftSlack*j.tick {
				return fail(fmt.Sprintf("%sthe game runs at %.0f%% speed in frames of %s: its clock has run out of digits", after, 100*speed, span(old[0].delta)), fixUptime), nil
			}
			return fail(fmt.Sprintf("%sticks came up to %s early or late: its clock has run out of digits", after, span((j.driftRange(old)-1)*j.tick)), fixUptime), nil
		}
		if j.blends && j.stutter(young) == "" && j.stutter(old) != "" {
			return fail(after+j.stutter(old)+", because its clock has run out of digits", fixUptime), nil
		}
	}
	return pass("after " + ages[len(ages)-1].name + " of uptime it kept time as well as when it was new"), nil
}

// cruiseAfter returns steady frames from a little after one long one.
func (j *judge) cruiseAfter(seconds float64) ([]segment, error) {
	steadyTime := j.steady(0.41)
	settle := slices.Repeat(steadyTime[:1], int(settleSeconds/steadyTime[0]))
	f, err := throw(j.loop, slices.Concat([]float64{steadyTime[0], seconds}, settle, steadyTime)...)
	if err != nil {
		return nil, err
	}
	return f.segments[2+len(settle):], nil
}

// driftRange returns the range, in ticks, over which the simulation stood from the wall clock. An
// accumulator alone accounts for one.
func (p *pace) driftRange(segments []segment) float64 {
	leads := p.leads(segments)
	return slices.Max(leads) - slices.Min(leads)
}
