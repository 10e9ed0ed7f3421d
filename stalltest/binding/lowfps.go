package binding

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	lowestFPS   = 20
	lowFPSSlack = 0.05 // share of its speed that a game may lose there
)

var fixLowFPS = remedy{ruleEveryTick, "Run ticks while the accumulator holds one, not only if it does, " +
	"and raise any limit on a frame's ticks or time to 250 ms' worth."}

// lowFPS asks whether the game keeps its speed on a slow machine.
func (j *judge) lowFPS() (stalltest.Check, error) {
	switch {
	case !j.fixed:
		return skip(needsFixedStep), nil
	case !j.keepsTime:
		return skip(needsRemainder), nil
	}
	for _, fps := range []int{30, lowestFPS} {
		// The first second lets a loop that smooths its frames get used to them.
		f, err := throw(j.loop, slices.Repeat([]float64{1 / float64(fps)}, 3*fps)...)
		if err != nil {
			return stalltest.Check{}, err
		}
		segments, most := f.segments[fps:], 0.0
		for i := range segments {
			most = max(most, j.ticks(&segments[i]))
		}
		if speed := j.speed(segments); math.Abs(speed-1) > lowFPSSlack+j.tick/wall(segments) {
			return fail(fmt.Sprintf("at %d fps a frame ran at most %s, so the game runs at %.0f%% speed", fps, count(most, "tick"), 100*speed), fixLowFPS), nil
		}
	}
	return pass(fmt.Sprintf("the game kept its speed at 30 and at %d fps", lowestFPS)), nil
}
