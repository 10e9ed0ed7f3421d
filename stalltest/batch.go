package stalltest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stallbox/stallbox/world"
)

// batch is trials whose steps are the first of one sequence, so that one run serves them all. A
// clamp makes the same step of every stall past its limit, for one.
type batch struct {
	left    []equalSteps
	cursors []cursor
	probe   *probe
	// offTick says that some step is no tick, and so may be more than an engine can bear.
	offTick bool
}

// cursor is a trial's place in its plan.
type cursor struct {
	*trial
	left  plan
	steps int   // taken in the frame that is under way
	tick  int64 // at which that began
}

// batchesOf is given the fixture's tick rate, which is zero if its loop makes its own steps.
func batchesOf(trials []*trial, hz int) (batches []*batch) {
	longestFirst := func(a, b *trial) int { return cmp.Compare(b.plan.stepCount(), a.plan.stepCount()) }
	for _, t := range slices.SortedStableFunc(slices.Values(trials), longestFirst) {
		steps := t.plan.steps()
		at := slices.IndexFunc(batches, func(b *batch) bool { return startsWith(b.left, steps) })
		if at < 0 {
			offTick := hz > 0 && slices.ContainsFunc(steps, func(s equalSteps) bool { return s.seconds != 1/float64(hz) })
			at, batches = len(batches), append(batches, &batch{left: steps, offTick: offTick})
		}
		batches[at].cursors = append(batches[at].cursors, cursor{trial: t, left: t.plan})
	}
	return batches
}

func (b *batch) start(sim simulation, p *probe) {
	b.probe = p
	for i := range b.cursors {
		b.cursors[i].probe, b.cursors[i].tick = p, sim.now().Tick
	}
	b.moveCursors(sim, 0)
}

func (b *batch) done() bool { return len(b.left) == 0 || b.probe.diverged }

func (b *batch) step(sim simulation) error {
	err := sim.advance(b.left[0].seconds)
	if err != nil && b.offTick {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		b.probe.diverged, b.probe.blownUp = true, "the engine gave up: "+cause
		return nil
	}
	return err
}

func (b *batch) observe(sim simulation) {
	if !b.probe.diverged {
		b.probe.observe(sim.now())
	}
	if b.left[0].count--; b.left[0].count == 0 {
		b.left = b.left[1:]
	}
	b.moveCursors(sim, 1)
}

func (b *batch) moveCursors(sim simulation, steps int) {
	for i := range b.cursors {
		b.cursors[i].move(sim, steps)
	}
	b.cursors = slices.DeleteFunc(b.cursors, func(c cursor) bool { return len(c.left) == 0 })
}

// move tells the trial of each of its frames that ends after so many more steps.
func (c *cursor) move(sim simulation, steps int) {
	var s *world.Snapshot
	for c.steps += steps; len(c.left) > 0 && c.steps == c.left[0].count; c.left, c.steps = c.left[1:], 0 {
		s = sim.now()
		c.endFrame(s, c.left[0].wall, int(s.Tick-c.tick))
		c.tick = s.Tick
	}
	if s != nil && len(c.left) == 0 {
		if c.probe = c.frozen(); c.hashed {
			c.hash = new(sim.hash())
		}
	}
}
