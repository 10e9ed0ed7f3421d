package binding

import (
	"fmt"
	"math"
)

const unreadable = "it cannot be read until drawn poses stay out of the solver; see interpolation"

var fixWriteBack = remedy{ruleBlend, `Blend into a copy that only the renderer reads, and leave the solver's bodies as the tick left them. ` +
	`Answer with the solver's poses in "bodies", and the blend in "drawn".`}

// writtenBack says how drawn poses reach the solver, or nothing if they do not. That spoils the
// ball's position as a clock, so it is held against the velocity, which no drawn pose touches.
func (f *trajectory) writtenBack() string {
	const (
		leastJump = 0.01 // ticks that a ball must move between ticks to count
		leastSlip = 0.05 // share by which a tick's distance must be off to count
		nearness  = 0.2  // share of that within which the ball is at the drawn pose
		sightings = 2
	)
	var tickRun, furthest float64
	var jumps, restarts int
	for i := 1; i < len(f.segments); i++ {
		before, l := &f.segments[i-1], &f.segments[i]
		// Where the ball must have started the frame, given how long gravity acted on it.
		start := l.to.Position.X() - l.gravityTime()*l.speed()
		slip := math.Abs(start - l.from.Position.X())
		drawnAt := func(l *segment) bool {
			return l.Drawn != nil && math.Abs(l.Drawn[0].Position.X()-start) < nearness*slip
		}
		if l.to.Velocity != l.from.Velocity {
			run := l.to.Position.X() - start
			if tickRun == 0 {
				tickRun = run
			}
			if slip > leastSlip*run && drawnAt(before) {
				restarts++
			}
		} else if tickRun > 0 && slip > leastJump*tickRun && (l.Drawn == nil || drawnAt(l) || drawnAt(before)) {
			jumps, furthest = jumps+1, max(furthest, slip/tickRun)
		}
	}
	const conclusion = "the drawn pose is being written back into the solver"
	switch {
	case jumps >= sightings:
		return fmt.Sprintf("frames that ran no tick moved the solver's ball, by up to %.2f ticks: %s", furthest, conclusion)
	case restarts > 2*sightings:
		return fmt.Sprintf("%d ticks started from where the ball was last drawn: %s", restarts, conclusion)
	}
	return ""
}
