package sandbox

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/internal/sandbox/driver"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
)

var speeds = []float64{0.05, 0.1, 0.25, 0.5, 1, 2}

// timeline moves the panes through time by hand.
type timeline struct {
	panes   *pane.Group
	driver  *driver.Driver
	screens *screens
}

func (t *timeline) changeSpeed(by int) {
	t.panes.SetSpeed(speeds[min(max(slices.Index(speeds, t.panes.Speed())+by, 0), len(speeds)-1)])
}

// pause takes effect at once, and not after the event in hand as a change of screen does.
func (t *timeline) pause() {
	if !t.panes.Paused() {
		t.screens.Push(pauseScreen{})
		t.driver.SetPaused(true)
	}
	t.driver.StopScript()
}

func (t *timeline) step(direction int) {
	t.pause()
	t.panes.Step(direction)
}

// scrub goes a quarter of a second back or on.
func (t *timeline) scrub(direction int) {
	t.pause()
	now := t.panes.Lead()
	t.panes.ScrubTo(now.Tick + int64(math.Round(float64(direction*now.Hz)/4)))
}

// scrubTo goes to a share of the way from the oldest tick to the newest.
func (t *timeline) scrubTo(share float64) {
	t.pause()
	first, last := t.panes.Timeline()
	t.panes.ScrubTo(first + int64(math.Round(share*float64(last-first))))
}
