package pane

import (
	"cmp"
	"slices"
	"time"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// Group is the panes of a window. They get the same frames and commands, and rewind together.
type Group struct {
	All []*Pane
	// Reported is told of each stall that a pane has finished watching.
	Reported func(*Pane, stalltest.Report)

	paused    bool
	speed     float64 // zero is real time
	slowTicks bool
	// Under different policies the panes count different ticks, so each frame leaves a mark with every pane's count.
	marks [][]int64
}

// Show replaces the panes.
func (g *Group) Show(panes ...*Pane) {
	g.All, g.marks = panes, nil
	g.SetSpeed(g.Speed())
	g.SetSlowTicks(g.slowTicks)
	g.SetPaused(g.paused)
	g.mark()
}

// First returns the pane that the camera, the timeline and the tools go by.
func (g *Group) First() *Pane { return g.All[0] }

// Lead returns the first pane's snapshot.
func (g *Group) Lead() *world.Snapshot { return g.All[0].Snapshot }

// Several reports whether there is more than one pane.
func (g *Group) Several() bool { return len(g.All) > 1 }

// Runners returns those of the panes that simulate in this process.
func (g *Group) Runners() (runners []*world.Runner) {
	for _, p := range g.All {
		if p.Local() {
			runners = append(runners, p.Runner)
		}
	}
	return runners
}

// Local reports whether every pane simulates in this process, as rewinding needs.
func (g *Group) Local() bool { return len(g.Runners()) == len(g.All) }

// Paused reports whether time stands still.
func (g *Group) Paused() bool { return g.paused }

// SetPaused stops time or lets it go on.
func (g *Group) SetPaused(paused bool) {
	g.paused = paused
	for _, runner := range g.Runners() {
		if paused {
			runner.Pause()
		} else {
			runner.Resume()
			runner.Frame(0) // takes the place of the frame that a runner skips, which might be a script's
		}
	}
}

// Speed returns how fast simulated time passes; 1 is real time.
func (g *Group) Speed() float64 { return cmp.Or(g.speed, 1) }

// SetSpeed changes how often ticks come.
func (g *Group) SetSpeed(speed float64) {
	g.speed = speed
	for _, runner := range g.Runners() {
		runner.SetScale(speed)
	}
}

// SlowTicks reports whether each tick is charged more time than it simulates.
func (g *Group) SlowTicks() bool { return g.slowTicks }

// SetSlowTicks sets [Pane.SlowTicks] in every pane.
func (g *Group) SetSlowTicks(slow bool) {
	g.slowTicks = slow
	for _, p := range g.All {
		p.SlowTicks = slow
	}
}

// Advance runs one frame in every pane. The clock, which is nil for virtual frames, tells of overload.
func (g *Group) Advance(delta time.Duration, asked bool, clock func() time.Time) {
	for _, p := range g.All {
		given := delta
		if !p.Local() {
			if g.paused || delta == 0 { // many a loop would divide by that
				continue
			}
			given = time.Duration(float64(delta) * g.Speed()) // a binding has no time scale of its own
		}
		p.Now = clock
		g.report(p, p.Advance(given, asked))
	}
	if !g.paused {
		g.mark()
	}
}

// Finish cuts short the stalls that are still being watched, and reports on them.
func (g *Group) Finish() {
	for _, p := range g.All {
		g.report(p, p.Finish())
	}
}

func (g *Group) report(p *Pane, reports []stalltest.Report) {
	for _, report := range reports {
		g.Reported(p, report)
	}
}

// EachControls hands every pane's latch to a function, unless input is not to reach its world.
func (g *Group) EachControls(use func(*world.Controls)) {
	for _, p := range g.All {
		if p.Local() || !g.paused {
			use(p.Controls())
		}
	}
}

// ReleaseAll lets go of every button that is held.
func (g *Group) ReleaseAll() { g.EachControls((*world.Controls).ReleaseAll) }

// Send queues a command in every pane.
func (g *Group) Send(command world.Command) {
	g.EachControls(func(c *world.Controls) { c.Send(command) })
}

func (g *Group) mark() {
	if len(g.All) == 1 || !g.Local() {
		return
	}
	var mark []int64
	for _, p := range g.All {
		mark = append(mark, p.Snapshot.Tick)
	}
	first, _ := g.First().Runner.Timeline()
	g.marks = append(g.marks[g.markFrom(first):g.markFrom(mark[0])], mark)
}

// markFrom returns the index of the first mark at or after one of the first pane's ticks.
func (g *Group) markFrom(tick int64) int {
	index, _ := slices.BinarySearchFunc(g.marks, tick, func(mark []int64, tick int64) int { return cmp.Compare(mark[0], tick) })
	return index
}

// Timeline returns the range of the first pane's ticks that can be scrubbed through.
func (g *Group) Timeline() (first, last int64) {
	if len(g.marks) > 0 {
		return g.marks[0][0], g.marks[len(g.marks)-1][0]
	}
	return g.First().Runner.Timeline()
}

// ScrubTo shows the panes as they were after one of the first pane's ticks.
func (g *Group) ScrubTo(tick int64) {
	g.Finish()
	ticks := []int64{tick}
	if len(g.marks) > 0 {
		ticks = g.marks[min(g.markFrom(tick), len(g.marks)-1)]
	}
	for i, own := range ticks {
		g.All[i].scrubTo(own)
	}
}

// Step moves every pane by one tick, back for a negative direction. Through their past, compared
// panes go by frames, so that each takes the very steps that it took.
func (g *Group) Step(direction int) {
	now := g.First().Snapshot.Tick
	switch index := g.markFrom(now); {
	case direction < 0 && index > 0:
		g.ScrubTo(g.marks[index-1][0])
	case direction < 0:
		g.ScrubTo(now - 1)
	case g.markFrom(now+1) < len(g.marks):
		g.ScrubTo(now + 1)
	default:
		for _, p := range g.All {
			if p.Failure == "" {
				p.Runner.Step()
			}
		}
		g.mark()
	}
}
