package stalltest

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/world"
)

const (
	// trackBudget is how many body positions a trial keeps for each Aftermath that it watches. Up to
	// 2,000 bodies that is every frame at 60 fps; a larger scene is compared with its twin less often.
	trackBudget = 250_000
	// beforeChaos is how long after a stall it is too soon for a tumble to have hit something else.
	beforeChaos = 250 * time.Millisecond
)

// criteria are what a trial is held to, besides doing no harm.
type criteria struct {
	exact   bool // its steps are the twin's, so it must go where the twin goes
	hashed  bool // and end on the twin's hash
	tickCap int
}

// trial is a run with a stall in it, from the stall's frame on.
type trial struct {
	*probe
	criteria
	plan plan // empty in a live run

	frames    int
	watched   time.Duration // wall time since the stall ended
	mostTicks int
	curve     []Point
	early     []float64 // the probe's strayed, beforeChaos after the stall

	track      []*sample // where the bodies were, oldest first, until the twin has been there too
	nextSample time.Duration
	hash       *uint64 // at the end, if the twin must reach the same

	control control
}

// endFrame follows the probe's last sight of a frame. The first frame is the stall's.
func (t *trial) endFrame(s *world.Snapshot, delta time.Duration, ticks int) {
	if t.frames++; t.frames > 1 {
		t.watched += delta
	}
	t.mostTicks = max(t.mostTicks, ticks)
	if t.early == nil && t.watched >= beforeChaos {
		t.early = slices.Clone(t.strayed)
	}
	if t.watched < t.nextSample {
		return
	}
	const closest = time.Second / 128
	t.nextSample = t.watched + max(closest, Aftermath*time.Duration(len(t.bodies))/trackBudget)
	t.curve, t.track = append(t.curve, t.pointAt(t.watched.Seconds(), t.last)), append(t.track, t.takeSample(s))
}
