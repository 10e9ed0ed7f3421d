package binding

import (
	"fmt"
	"slices"

	"github.com/stallbox/stallbox/stalltest"
)

// pauseFrames is how many frames each stretch of the pause check lasts.
const pauseFrames = 40

var (
	fixPause = remedy{rulePause, "While paused, add nothing to the accumulator and leave it as it is. " +
		"Go on reading the clock, so that the first frame afterwards is an ordinary one."}
	fixResume = remedy{rulePause, `When "on" is false, feed the accumulator again from the next frame.`}
)

// pause asks whether a paused game stands still, and then carries on as if there had been no pause.
func (j *judge) pause() (stalltest.Check, error) {
	pauser, err := offered[Pauser](j.loop, CanPause)
	if err != nil {
		return stalltest.Check{}, err
	}
	stretch := slices.Repeat([]float64{0.47 * j.tick}, pauseFrames)
	twin, err := throw(j.loop, slices.Repeat(stretch, 2)...)
	if err != nil {
		return stalltest.Check{}, err
	}
	f, err := throw(j.loop, stretch...)
	if err != nil {
		return stalltest.Check{}, err
	}
	for i, deltas := range [][]float64{slices.Concat(stretch, []float64{StallSeconds}, stretch), stretch} {
		if err := pauser.Pause(i == 0); err != nil {
			return stalltest.Check{}, err
		}
		if err := f.extend(deltas...); err != nil {
			return stalltest.Check{}, err
		}
	}
	paused, resumed := f.segments[pauseFrames:len(f.segments)-pauseFrames], f.segments[len(f.segments)-pauseFrames:]
	if fault := j.movedInPause(paused); fault != "" {
		return fail(fault, fixPause), nil
	}

	usual := twin.segments[pauseFrames:]
	slack := driftSlack * max(j.tick, j.unit)
	for n := 1; n <= pauseFrames; n++ {
		if extra := j.simulated(resumed[:n]...) - j.simulated(usual[:n]...); extra > slack {
			return fail(fmt.Sprintf("after a pause of %s, the game jumped ahead by %s", span(wall(paused)), span(extra)), fixPause), nil
		}
	}
	if ran, due := j.simulated(resumed...), j.simulated(usual...); ran < due/2 {
		return fail(fmt.Sprintf("the %s after a pause simulated %s", span(wall(resumed)), span(ran)), fixResume), nil
	}
	return pass(fmt.Sprintf("nothing moved in a pause of %s, and none of it was made up afterwards", span(wall(paused)))), nil
}

// movedInPause says what moved in paused frames. The first stretch may finish a tick that was under way,
// and pay out time that smoothing held back.
func (j *judge) movedInPause(paused []segment) string {
	still := paused[pauseFrames-1:]
	if j.simulated(still[1:]...) > 0 || !j.smooths && j.simulated(paused...) > driftSlack*j.tick {
		return fmt.Sprintf("a pause of %s simulated %s", span(wall(paused)), span(j.simulated(paused...)))
	}
	for i := range still {
		if gap, what := widestGap(still[0].Bodies, still[i].Bodies); gap > sameSlack {
			return fmt.Sprintf("while paused, %s changed by %.3g", what, gap)
		}
		if still[0].Drawn == nil || still[i].Drawn == nil {
			continue
		}
		if moved := still[i].Drawn[0].Position.Sub(still[0].Drawn[0].Position).Len(); moved > lagSlack*j.tick*still[0].speed() {
			return fmt.Sprintf("while paused, the drawn ball moved by %s: the picture trembles", stalltest.Metres(stalltest.Figure(moved)))
		}
	}
	return ""
}
