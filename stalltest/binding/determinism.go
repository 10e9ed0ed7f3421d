package binding

import (
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
)

// sameSlack lets a loop add up the same ticks in another order. It is in metres, m/s or rad/s.
const sameSlack = 1e-9

var (
	fixRepeat = remedy{ruleInTick, "Let a tick read no clock, no unseeded random number and no unordered container, " +
		"and let a load reset everything, the accumulator included."}
	fixInTick = remedy{ruleInTick, "Change bodies only inside a tick: apply forces and damping before every step, not once a frame, " +
		"and never write drawn poses back."}
)

// determinism asks whether the same frames give the same bits, and the same ticks the same state,
// however they were cut into frames.
func (j *judge) determinism() (stalltest.Check, error) {
	// One tick a frame at most, so that a budget of real time cannot tell the two runs apart.
	deltas := j.steady(0.47)
	var twins [2]*trajectory
	for i := range twins {
		var err error
		if twins[i], err = throw(j.loop, deltas...); err != nil {
			return stalltest.Check{}, err
		}
	}
	for i := range deltas {
		if gap, what := widestGap(twins[0].segments[i].Bodies, twins[1].segments[i].Bodies); gap > 0 {
			return fail(fmt.Sprintf("two runs of the same frames differed in %s by %.3g at frame %d", what, gap, i+1), fixRepeat), nil
		}
	}
	if !j.fixed {
		return skip("the same frames gave the same states, but to compare frame rates it needs a fixed step"), nil
	}

	afterTicks, compared := map[float64][]physics.State{}, 0
	for _, f := range append(twins[:1:1], j.trajectories...) {
		ticks := 0.0
		for i := range f.segments {
			l := &f.segments[i]
			// Past a cruise, a float32 ball may miscount the ticks of one frame.
			if ticks += math.Round(j.ticks(l)); ticks*j.tick > j.steadyTime() {
				break
			}
			seen, ok := afterTicks[ticks]
			if !ok {
				afterTicks[ticks] = l.Bodies
				continue
			}
			if gap, what := widestGap(seen, l.Bodies); gap > sameSlack {
				return fail(fmt.Sprintf("after %s, %s differed by %.3g according to how the time was cut into frames", count(ticks, "tick"), what, gap), fixInTick), nil
			}
			compared++
		}
	}
	return pass(fmt.Sprintf("two runs of the same frames gave the same bits, and equal ticks gave equal states in %d frames of other lengths", compared)), nil
}

// widestGap returns the largest difference between two sets of states, and what it is in.
func widestGap(a, b []physics.State) (widest float64, what string) {
	for i := range a {
		gaps := []struct {
			name string
			size float64
		}{
			{"position", a[i].Position.Sub(b[i].Position).Len()},
			{"velocity", a[i].Velocity.Sub(b[i].Velocity).Len()},
			{"rotation", a[i].Rotation.Sub(b[i].Rotation).Len()},
			{"spin", a[i].Spin.Sub(b[i].Spin).Len()},
		}
		for _, gap := range gaps {
			if gap.size > widest {
				widest, what = gap.size, fmt.Sprintf("body %d's %s", i, gap.name)
			}
		}
	}
	return widest, what
}
