package tour

import (
	"time"

	"github.com/stallbox/stallbox/world"
)

// Span is a stretch of wall time, in seconds from the start of a step.
type Span struct {
	From, To float64
	Stall    bool
	Presses  int // that a tick consumed
}

// Trace notes where a runner's frames went, for the picture of the accumulator.
type Trace struct {
	Frames, Ticks, Dropped []Span
	Now, Spent             float64 // what lies between these is still in the accumulator

	runner *world.Runner
}

// newTrace returns a trace that listens to a runner's ticks.
func newTrace(runner *world.Runner) *Trace {
	t := &Trace{runner: runner}
	runner.Groups.EveryTick.Add(func(seconds float64) {
		t.Ticks = append(t.Ticks, Span{To: seconds, Presses: len(runner.LastTick().Commands)})
	})
	return t
}

// frame notes one frame, which play runs. Its ticks come at its end, after any time that it dropped.
func (t *Trace) frame(length time.Duration, stall bool, play func()) {
	before, firstTick := t.runner.Store.Get().Frame.Dropped, len(t.Ticks)
	play()
	if dropped := t.runner.Store.Get().Frame.Dropped - before; dropped > 0 {
		t.Dropped, t.Spent = append(t.Dropped, Span{From: t.Spent, To: t.Spent + dropped}), t.Spent+dropped
	}
	for i := firstTick; i < len(t.Ticks); i++ {
		tick := &t.Ticks[i]
		tick.From, tick.To = t.Spent, t.Spent+tick.To
		t.Spent = tick.To
	}
	t.Frames = append(t.Frames, Span{From: t.Now, To: t.Now + length.Seconds(), Stall: stall})
	t.Now += length.Seconds()
}
