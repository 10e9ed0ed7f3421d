package pane

import (
	"fmt"
	"time"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// Source is anything that turns frames into snapshots.
type Source interface {
	stalltest.Source
	Controls() *world.Controls
}

// slowTick is what a slow tick is charged, as a share of the time that a tick simulates.
const slowTick = 1.25

// Pane is a source together with what has been measured of it.
type Pane struct {
	Title, About   string
	Wrong          bool          // a counter-example
	Uninterpolated bool          // always drawn without interpolation
	Runner         *world.Runner // nil when another process simulates

	Snapshot *world.Snapshot
	Failure  string  // why the pane has stopped, if it has
	Energy   float64 // of the scene now, in joules
	Mass     float64 // of its moving bodies
	Awake    int     // of them

	// SlowTicks charges each tick more time than it simulates. The pane then sits out the frames that
	// its loop would have spent computing, as if it had a main thread of its own.
	SlowTicks bool
	// Now reads the wall clock. It is nil while the frames are virtual.
	Now func() time.Time

	controls     *world.Controls
	watcher      *stalltest.Watcher
	watching     *stalltest.Report // the running figures of a stall that has no verdict yet
	history      history
	busy, waited time.Duration
	charged      time.Duration
	measured     int64 // the tick that Energy and watching are of
}

// New returns a pane whose source has given its first snapshot, and simulates elsewhere.
func New(title, about string, source Source, first *world.Snapshot) *Pane {
	return newPane(title, about, stalltest.WatchSource(source, first), source.Controls(), first)
}

func newPane(title, about string, watcher *stalltest.Watcher, controls *world.Controls, first *world.Snapshot) *Pane {
	p := &Pane{Title: title, About: about, Snapshot: first, controls: controls, watcher: watcher}
	for i := range first.Bodies {
		p.Mass += first.Bodies[i].Inertia.Mass
	}
	p.measure()
	return p
}

// Local returns a pane that steps a world under a policy.
func Local(title string, w *world.World, policy stalltest.Policy) *Pane {
	runner := world.NewRunner(w, policy.New(w.Snapshot().Hz))
	runner.KeepTimeline()
	p := newPane(title, policy.About, stalltest.Watch(runner, policy), &runner.Controls, runner.Store.Get())
	p.Wrong, p.Runner = policy.Wrong, runner
	runner.Groups.EveryTick.Add(func(float64) {
		if p.SlowTicks {
			p.charged += p.SlowTickCost()
			p.busy += p.SlowTickCost()
		}
	})
	return p
}

// SlowTickCost returns what a tick is charged under SlowTicks.
func (p *Pane) SlowTickCost() time.Duration {
	return time.Duration(slowTick * float64(time.Second) / float64(p.Snapshot.Hz))
}

// Controls returns the pane's own input latch.
func (p *Pane) Controls() *world.Controls { return p.controls }

// Advance runs one frame, which may be a stall that was asked for, and returns the reports that it finished.
func (p *Pane) Advance(delta time.Duration, asked bool) (reports []stalltest.Report) {
	if p.Failure != "" {
		return nil
	}
	h := &p.history
	if paused := p.Snapshot.Frame.Paused; !paused {
		if h.playOnFrom(p.Snapshot.Tick); asked && delta > 0 {
			h.stalls.add(p.Snapshot.Tick, p.Snapshot.Tick)
		}
	}
	if p.waited, p.busy = p.waited+delta, p.busy-delta; p.busy <= 0 || !p.SlowTicks || asked {
		waited, dropped := p.waited, p.Snapshot.Frame.Dropped
		p.waited, p.busy = 0, 0
		p.run(waited, asked)
		if more := p.Snapshot.Frame.Dropped - dropped; more > 0 {
			h.dropped.add(p.Snapshot.Tick, p.Dropped()+more)
		}
		reports = p.keep(p.watcher.Take())
	}
	// Summing over a crowd in every frame would cost as much as drawing it, and nobody reads that fast.
	paused := p.Snapshot.Frame.Paused
	sampling := !paused && h.sampleDue(delta, asked)
	if sampling || asked || reports != nil || paused && p.Snapshot.Tick != p.measured {
		p.measure()
	}
	if sampling {
		h.sample(p.Snapshot.Tick, p.Energy)
	}
	if p.Failure != "" {
		reports = append(reports, p.Finish()...)
	}
	return reports
}

func (p *Pane) keep(reports []stalltest.Report) []stalltest.Report {
	for i := range reports {
		p.history.reports.add(reports[i].Until, &reports[i])
		p.watching = nil
	}
	return reports
}

func (p *Pane) measure() {
	p.measured, p.Energy, p.Awake = p.Snapshot.Tick, p.Snapshot.Energy(), p.Snapshot.Awake()
	if running, watching := p.watcher.Current(); !watching {
		p.watching = nil
	} else if running.Asked || p.watching == nil || !p.watching.Asked {
		p.watching = &running
	}
	if !stalltest.Figure(p.Energy).Finite() {
		p.Failure = "Blown up: its state is no longer finite."
	}
}

func (p *Pane) run(delta time.Duration, asked bool) {
	if p.Wrong {
		// A step of seconds is far outside what an engine is built for, and must not end the demo.
		defer func() {
			if cause := recover(); cause != nil {
				p.Failure = fmt.Sprint("The engine gave up: ", cause)
			}
		}()
	}
	if p.Local() {
		if p.Runner.Now = p.Now; p.SlowTicks {
			p.Runner.Now = func() time.Time { return time.Time{}.Add(p.charged) }
		}
	}
	next, err := p.watcher.Frame(delta, asked)
	if next != nil {
		p.Snapshot = next
	}
	if err != nil {
		p.Failure = err.Error()
	}
}

// Finish returns the reports of the stalls that are still being watched, cut short.
func (p *Pane) Finish() []stalltest.Report { return p.keep(p.watcher.Finish()) }

// scrubTo rewinds or forwards a pane that has a runner, which also undoes a blow-up.
func (p *Pane) scrubTo(tick int64) {
	p.Runner.ScrubTo(tick)
	p.Failure = ""
	p.measure()
}

// Halted reports whether the pane has come to the end of a replay.
func (p *Pane) Halted() bool { return p.Local() && p.Runner.Halt != nil && p.Runner.Halt() }

// HasSleepers reports whether there is a body that a command could wake.
func (p *Pane) HasSleepers() bool {
	if !p.Local() || p.Failure != "" {
		return false
	}
	for i := range p.Snapshot.Bodies {
		if p.Snapshot.States[i].Asleep && p.Snapshot.Bodies[i].Inertia.Mass > 0 {
			return true
		}
	}
	return false
}
