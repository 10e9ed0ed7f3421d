package stalltest

import (
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// Source is anything that turns frames into snapshots.
type Source interface {
	Frame(delta time.Duration) (*world.Snapshot, error)
}

// access is what a [Watcher] can do with a run.
type access interface {
	// frame runs one. It reports whether time stood still, as in a pause.
	frame(delta time.Duration) (s *world.Snapshot, paused bool, err error)
	now() *world.Snapshot
	// settled reports whether a body that is slow may count as being at rest.
	settled(id physics.BodyID) bool
	// beginTwin and endTwin give a watch what it needs of a twin, if there can be one. The second sees to it
	// that the watch's judged is closed.
	beginTwin(b *watch)
	endTwin(b *watch)
}

// Watch returns a watcher on a runner that steps by the given policy. It sees every tick, and costs nothing
// between stalls. Its twins are copies of the world that get the same commands and fixed ticks. In real time
// they run in the background, so a report may come a little after its watch ends.
func Watch(runner *world.Runner, policy Policy) *Watcher {
	w := &Watcher{run: local{runner}, policy: policy}
	runner.Groups.EveryTick.Add(func(float64) {
		if len(w.watches) > 0 {
			s := runner.World().Snapshot()
			w.noticeRewind(s.Tick - 1)
			w.afterStep(&s, runner.LastTick().Commands)
		}
	})
	return w
}

// local is one of our worlds.
type local struct{ runner *world.Runner }

func (l local) now() *world.Snapshot { return l.runner.Store.Get() }

func (l local) frame(delta time.Duration) (*world.Snapshot, bool, error) {
	before := l.now().Frame
	s := l.runner.Frame(delta)
	return s, s.Frame.Paused || s.Frame.Ticks == 0 && s.Frame.Alpha == before.Alpha && s.Frame.Dropped == before.Dropped, s.Err
}

// settled can be generous, since the twin shows which of those bodies would have moved anyway.
func (local) settled(physics.BodyID) bool { return true }

func (l local) beginTwin(b *watch) {
	b.twin, b.exact, b.hashed = l.runner.World().Clone(), !b.report.Policy.Varies, !b.report.Policy.Varies
}

func (l local) endTwin(b *watch) {
	if b.hashed {
		b.hash = new(l.runner.World().Hash())
	}
	if l.runner.Now != nil {
		go b.runTwin()
	} else {
		b.runTwin()
	}
}

// WatchSource returns a watcher on a run that is simulated elsewhere, and has given its first snapshot. It has
// no twin to go by, so a body rests only once it has been seen to stay put, and displacement is judged only if
// every body was at rest.
func WatchSource(source Source, first *world.Snapshot) *Watcher {
	w := &Watcher{}
	w.run = &remote{Source: source, last: *first, afterStep: w.afterStep}
	return w
}

// remote is a run whose steps are out of sight, so that each frame counts as one.
type remote struct {
	Source
	stillness
	last      world.Snapshot
	afterStep func(*world.Snapshot, []world.Command)
}

func (r *remote) now() *world.Snapshot { return &r.last }

func (r *remote) frame(delta time.Duration) (*world.Snapshot, bool, error) {
	s, err := r.Frame(delta)
	if err != nil {
		return nil, false, err
	}
	if r.last = *s; !s.Frame.Paused {
		r.note(s.States, s.Frame.Delta)
		r.afterStep(s, nil)
	}
	return s, s.Frame.Paused, s.Err
}

func (*remote) beginTwin(*watch) {}
func (*remote) endTwin(b *watch) { close(b.judged) }
