package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	pushForce  = 2    // N along Z, on a ball of 1 kg
	forceSlack = 0.05 // share by which its effect may be off
	forceDelay = 4    // ticks that a game may take to start pushing
)

var fixForce = remedy{ruleInTick, "Apply the force before every step, inside the tick. " +
	"Applied once a frame, it piles up in frames that run no tick, and reaches only the first of several."}

// force asks whether a held force gives the same acceleration in every tick, at any frame rate.
func (j *judge) force() (stalltest.Check, error) {
	pusher, err := offered[Pusher](j.loop, CanPush)
	if err != nil {
		return stalltest.Check{}, err
	}
	const frames = 24
	patterns := [][]float64{slices.Repeat([]float64{shortFrame * j.tick}, 2*frames), slices.Repeat([]float64{2.3 * j.tick}, frames/3)}
	if j.fixed {
		patterns = append(patterns, []float64{StallSeconds, 0.47 * j.tick, 1.13 * j.tick})
	}
	for _, deltas := range patterns {
		segments, err := j.pushThrough(pusher, deltas)
		if err != nil {
			return stalltest.Check{}, err
		}
		if fault := j.forceMismatch(segments); fault != "" {
			return fail(fault, fixForce), nil
		}
	}
	return pass(fmt.Sprintf("a held force of %d N gave a ball of 1 kg %d m/s², in short frames and in long ones", pushForce, pushForce)), nil
}

// pushThrough returns what frames do to the second ball once a force has taken hold of it.
func (j *judge) pushThrough(pusher Pusher, deltas []float64) (segments []segment, err error) {
	f, err := throw(j.loop)
	if err == nil {
		err = pusher.Push(1, mgl64.Vec3{0, 0, pushForce})
	}
	usual := min(deltas[0], 2.3*j.tick)
	lead := slices.Repeat([]float64{usual}, int(forceDelay*j.tick/usual)+1)
	if err == nil {
		err = f.extend(append(lead, deltas...)...)
	}
	for i := len(lead); err == nil && i < len(f.segments); i++ {
		segments = append(segments, f.second(i))
	}
	return segments, err
}

// forceMismatch says how the ball's gain in speed departs from force × time: on the whole, or else in one frame.
func (j *judge) forceMismatch(segments []segment) (fault string) {
	var acted, simulated, uncertainty float64 // acted is the time for which the force would give the gain
	for i := range segments {
		l := &segments[i]
		got, want := l.deflection()*l.speed()/pushForce, j.simulated(*l)
		acted, simulated = acted+got, simulated+want
		slack := forceSlack + j.decay + j.uncertainty(l) + l.decay()*l.decay()/6
		uncertainty = max(uncertainty, slack)
		if fault == "" && math.Abs(got-want) > slack*max(want, j.tick) {
			fault = fmt.Sprintf("in a %s frame that simulated %s, a held force acted for %s", span(l.delta), span(want), span(got))
		}
	}
	if math.Abs(acted-simulated) > uncertainty*simulated+j.tick && segments[0].delta == segments[1].delta {
		return fmt.Sprintf("at %.0f fps a held force had %.0f%% of its effect", 1/segments[0].delta, 100*acted/simulated)
	}
	return fault
}
