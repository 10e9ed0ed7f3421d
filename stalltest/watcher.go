package stalltest

import (
	"cmp"
	"slices"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// longestWatch is how far further long frames can prolong a watch.
const longestWatch = 5 * Aftermath

// Watcher runs the frames of a live run, and reports on each long one, asked for or not. [Watch] and
// [WatchSource] make one.
type Watcher struct {
	run     access
	policy  Policy // with no name where steps are taken out of sight
	tickCap int    // zero for the fixed clock's
	frames  int    // that it has seen the end of
	tick    int64  // the last that it saw

	watches []*watch // that are still looking, oldest first
	judging []*watch
}

// Frame runs one frame. asked says that it is a stall that somebody asked for. Any other counts as one if it is
// longer than [loop.MaxFrame]. The error is the source's, with no snapshot, or else the snapshot's own.
func (w *Watcher) Frame(delta time.Duration, asked bool) (*world.Snapshot, error) {
	last := w.run.now()
	dropped := last.Frame.Dropped
	w.beforeFrame(last, delta, asked)
	s, paused, err := w.run.frame(delta)
	if s != nil {
		w.afterFrame(s, paused, s.Frame.Dropped-dropped)
	}
	return s, err
}

func (w *Watcher) beforeFrame(s *world.Snapshot, delta time.Duration, asked bool) {
	w.noticeRewind(s.Tick)
	if !asked && delta <= loop.MaxFrame {
		return
	}
	if n := len(w.watches); !asked && n > 0 {
		// One report covers a run of long frames, or an overloaded machine would drown in them.
		newest := w.watches[n-1]
		newest.until = min(newest.watched+delta+Aftermath, longestWatch)
		return
	}
	w.watches = append(w.watches, w.begin(s, delta, asked))
}

func (w *Watcher) begin(s *world.Snapshot, delta time.Duration, asked bool) *watch {
	r := newReport(delta, asked)
	r.Policy, r.From, r.Joints = w.policy, s.Tick, len(s.Joints)
	o := newOrigin(s, func(id physics.BodyID) bool {
		switch {
		case s.States[id].Asleep:
			r.Asleep++
		case slow(s, id) && w.run.settled(id):
			r.Resting++
		default:
			r.Moving++
			return false
		}
		return true
	})
	t := &trial{probe: newProbe(o, s), criteria: criteria{tickCap: cmp.Or(w.tickCap, tickCap(cmp.Or(s.Hz, loop.DefaultHz)))}}
	b := &watch{trial: t, report: r, until: Aftermath, framesBefore: w.frames, tested: r.Resting+r.Moving > 0}
	w.run.beginTwin(b)
	return b
}

// afterStep is shown each step that can be seen, with the commands that it obeyed.
func (w *Watcher) afterStep(s *world.Snapshot, commands []world.Command) {
	w.tick = s.Tick
	for _, b := range w.watches {
		for _, command := range commands {
			b.commands = append(b.commands, timedCommand{command, b.last.time})
		}
		b.observe(s)
		b.report.Until = s.Tick
		// A command may wake the sleepers in the stall's own first step.
		b.tested = b.tested || b.frames == 0 && s.Awake() > 0
	}
}

// noticeRewind forgets what was seen of a future that the world has left.
func (w *Watcher) noticeRewind(tick int64) {
	if tick != w.tick {
		w.watches, w.tick = nil, tick
		w.judging = slices.DeleteFunc(w.judging, func(b *watch) bool { return b.report.Until > tick })
	}
}

func (w *Watcher) afterFrame(s *world.Snapshot, paused bool, dropped float64) {
	frame := s.Frame
	w.tick, w.frames = s.Tick, w.frames+1
	w.watches = slices.DeleteFunc(w.watches, func(b *watch) bool {
		if paused { // such a frame, however long, offers the clock nothing
			return b.frames == 0
		}
		if r := &b.report; b.frames == 0 && w.policy.Name != "" {
			r.Counted, r.Ticks, r.Simulated, r.Dropped = true, frame.Ticks, b.last.time-b.time, dropped
		} else if b.frames > 0 && frame.Delta > loop.MaxFrame {
			r.LaterLongFrames++
		}
		b.endFrame(s, frame.Delta, frame.Ticks)
		over := b.watched >= b.until || b.diverged
		if over {
			w.end(b)
		}
		return over
	})
}

// end hands a watch over to its twin.
func (w *Watcher) end(b *watch) {
	b.report, b.judged = b.describe(b.report), make(chan struct{})
	w.judging = append(w.judging, b)
	w.run.endTwin(b)
}

// Current returns the figures so far of the newest stall that has no verdict yet, if there is one.
func (w *Watcher) Current() (r Report, watching bool) {
	w.noticeRewind(w.run.now().Tick)
	if n := len(w.watches); n > 0 {
		return w.watches[n-1].describe(w.watches[n-1].report), true
	}
	if n := len(w.judging); n > 0 {
		return w.judging[n-1].report, true
	}
	return Report{}, false
}

// Take returns the reports that have been finished since it was last called.
func (w *Watcher) Take() (reports []Report) {
	w.noticeRewind(w.run.now().Tick)
	for len(w.judging) > 0 {
		select {
		case <-w.judging[0].judged:
			reports = append(reports, w.judging[0].conclude())
			w.judging = slices.Delete(w.judging, 0, 1)
		default:
			return reports
		}
	}
	return reports
}

func (w *Watcher) cutShort() {
	w.noticeRewind(w.run.now().Tick)
	for _, b := range w.watches {
		w.end(b)
	}
	w.watches = nil
}

// Finish cuts short whatever is still being watched, and returns all the reports not yet taken.
func (w *Watcher) Finish() []Report {
	w.cutShort()
	for _, b := range w.judging {
		<-b.judged
	}
	return w.Take()
}
