package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	mostCatchUp = 0.5 // s that one stall may add to the simulation

	// How long the frames after a stall are watched for a backlog, and how long once one shows.
	glanceSeconds = 0.25
	watchSeconds  = 3
)

var (
	fixCatchUp = remedy{ruleCap, "Let at most 250 ms enter the accumulator in a frame, and drop the rest. " +
		"If you cap the ticks of a frame instead, drop the ticks still owed too."}
	fixOverflow = remedy{ruleClock, "Hold time in 64 bits, and never let the accumulator go below zero."}
)

// recovery is what a stall added to the simulation, in seconds.
type recovery struct {
	frame segment
	now   float64 // in the long frame
	later float64 // in the frames after it, beyond what they simulate without a stall
}

// catchUp asks whether a long frame adds a bounded time, be it at once or by fast-forwarding later.
func (j *judge) catchUp() (stalltest.Check, error) {
	// 0.7 s is just over the limit, and 60 s overflows a 32-bit count of nanoseconds.
	var evidence string
	for _, stall := range []float64{StallSeconds, 0.7, 60} {
		r, err := j.recoverFrom(stall, glanceSeconds)
		if err == nil && r.later > 0 && r.now+r.later <= mostCatchUp {
			r, err = j.recoverFrom(stall, watchSeconds)
		}
		if err != nil {
			return stalltest.Check{}, err
		}
		said := fmt.Sprintf("a %s frame advanced %s", span(stall), span(r.now))
		if j.fixed {
			said = fmt.Sprintf("a %s frame became %s (%s)", span(stall), count(r.now/j.tick, "tick"), span(r.now))
		}
		if r.later > 0 {
			said += fmt.Sprintf(", the frames after it fast-forwarded by %s", span(r.later))
		}
		limit := (mostCatchUp + j.unit) * (1 + clockSlack + r.frame.decay())
		if j.fixed { // the limit need not be a whole number of ticks
			limit = math.Ceil(mostCatchUp/j.tick-clockSlack) * j.tick * (1 + j.uncertainty(&r.frame))
		}
		added := r.now + r.later
		if stall == StallSeconds {
			evidence = said
			// A backlog over the limit may have more to come than was watched.
			if r.later == 0 || added <= limit {
				err = j.inferCap(r)
			}
		}
		switch {
		case err != nil:
			return stalltest.Check{}, err
		case added > limit && added <= limit*j.scale:
			return skip("the game's speed is wrong, and its cap with it; see remainder"), nil
		case added > limit || j.Cap > limit:
			return fail(fmt.Sprintf("%s; a stall may add at most %s", said, span(mostCatchUp)), fixCatchUp), nil
		case r.later < 0:
			return fail(fmt.Sprintf("%s, and the frames after it lost %s", said, span(-r.later)), fixOverflow), nil
		}
	}
	j.bounded = true
	return pass(fmt.Sprintf("%s, and %s was dropped", evidence, span(j.Dropped))), nil
}

// inferCap fills in the cap and the dropped time. A cap need not be a whole number of ticks, so it
// is the mean over several stalls in a row.
func (j *judge) inferCap(r recovery) error {
	const stalls = 6
	added := r.now + r.later
	if added > StallSeconds*(1-j.uncertainty(&r.frame))-j.tick && added > 2*mostCatchUp {
		j.Dropped = 0
		return nil
	}
	if j.fixed && r.later == 0 && r.frame.decay() < 0.1 {
		f, err := throw(j.loop, append([]float64{shortFrame * j.tick}, slices.Repeat([]float64{StallSeconds}, stalls)...)...)
		if err != nil {
			return err
		}
		if mean := j.simulated(f.segments[1:]...) / stalls; math.Abs(mean-added) < j.tick {
			added = mean
		}
	}
	j.Cap, j.Dropped = math.Round(added*1e4)/1e4, math.Round((StallSeconds-added)*1e4)/1e4
	return nil
}

// recoverFrom runs a stall and then short frames for so many seconds, and a twin without the stall.
func (j *judge) recoverFrom(stall, seconds float64) (recovery, error) {
	short := shortFrame * j.tick
	after := slices.Repeat([]float64{short}, int(seconds/short)+8)
	if j.twin == nil || len(j.twin.segments) != 1+len(after) {
		var err error
		if j.twin, err = throw(j.loop, append([]float64{short}, after...)...); err != nil {
			return recovery{}, err
		}
	}
	f, err := throw(j.loop, append([]float64{short, stall}, after...)...)
	if err != nil {
		return recovery{}, err
	}
	r := recovery{frame: f.segments[1], now: j.simulated(f.segments[1])}
	usual := j.simulated(j.twin.segments[1:]...)
	// A stall may leave another remainder, which moves one tick in or out of the watch.
	if later := j.simulated(f.segments[2:]...) - usual; math.Abs(later) > driftSlack*max(j.unit, j.tick)+usual*clockSlack {
		r.later = later
	}
	return r, nil
}
