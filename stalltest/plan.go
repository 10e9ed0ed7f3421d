package stalltest

import (
	"slices"
	"time"
)

// plan is what a policy makes of a stall and the frames after it.
type plan []plannedFrame

// plannedFrame is a frame that becomes so many steps of one length.
type plannedFrame struct {
	wall time.Duration
	equalSteps
}

// equalSteps is so many steps of one length.
type equalSteps struct {
	count   int
	seconds float64
}

// planOf puts a policy through the ordinary frames that lead up to a moment, then through the stall
// and its aftermath.
func planOf(m moment, policy Policy, length time.Duration) (frames plan) {
	stepper := policy.New(m.fixture.rate())
	next := func(delta time.Duration) plannedFrame {
		frame := plannedFrame{wall: delta}
		stepper.Advance(delta)
		for seconds, due := stepper.Next(0); due; seconds, due = stepper.Next(0) {
			frame.count, frame.seconds = frame.count+1, seconds
		}
		return frame
	}
	for k := range m.frames {
		next(m.fixture.frameLength(k))
	}
	frames = plan{next(length)}
	for k, watched := m.frames, time.Duration(0); watched < Aftermath; k++ {
		frames, watched = append(frames, next(m.fixture.frameLength(k))), watched+m.fixture.frameLength(k)
	}
	return frames
}

// steps returns the plan without regard to frames, which is all that a solver sees of it.
func (p plan) steps() (all []equalSteps) {
	for _, frame := range p {
		if last := len(all) - 1; last >= 0 && all[last].seconds == frame.seconds {
			all[last].count += frame.count
		} else if frame.count > 0 {
			all = append(all, frame.equalSteps)
		}
	}
	return all
}

func (p plan) stepCount() (count int) {
	for _, frame := range p {
		count += frame.count
	}
	return count
}

func startsWith(whole, part []equalSteps) bool {
	last := len(part) - 1
	return last < 0 || last < len(whole) && slices.Equal(whole[:last], part[:last]) &&
		whole[last].seconds == part[last].seconds && whole[last].count >= part[last].count
}
