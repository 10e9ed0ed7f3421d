package stalltest

import (
	"sync"
	"time"

	"github.com/stallbox/stallbox/world"
)

// worldSimulation is one of our worlds, which takes the steps that it is given.
type worldSimulation struct {
	*world.Runner
	manualStepper *manualStepper
}

// manualStepper is a stepper whose next step is set from outside.
type manualStepper struct{ variable }

func (*manualStepper) Advance(time.Duration) {}

func simulate(w *world.World) worldSimulation {
	g := &manualStepper{}
	return worldSimulation{world.NewRunner(w, g), g}
}

func (w worldSimulation) now() *world.Snapshot { return w.Store.Get() }
func (w worldSimulation) hash() uint64         { return w.World().Hash() }

func (w worldSimulation) advance(seconds float64) error {
	w.manualStepper.due = seconds
	w.Frame(0)
	return w.World().Err()
}

func (w worldSimulation) toward(float64) error { return w.advance(1 / float64(w.now().Hz)) }

// worldFixture runs a scene up to a moment once, and hands out copies.
type worldFixture struct {
	ticking
	build func() *world.World

	mutex       sync.Mutex
	checkpoints []*world.World
	surveyed    history
}

func (*worldFixture) promisesRepeats() bool { return true }

func (*worldFixture) each(n int, job func(i int) error) error { return inParallel(n, job) }

func (s *worldFixture) openTwin(frames int) (simulation, error) {
	last := len(s.surveyed.ticks) - 1
	if frames >= last {
		return s.open(frames)
	}
	sim, err := s.open(last)
	return &rerun{sim, s.surveyed.ticks[frames:last]}, err
}

func (s *worldFixture) open(frames int) (simulation, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// One that starts from the beginning is a survey, and leaves its history, and a checkpoint where it stops.
	if frames == 0 {
		w := s.build()
		s.checkpoints = append(s.checkpoints, w)
		sim := simulate(w)
		s.surveyed = history{}
		s.surveyed.add(w)
		sim.Groups.EveryTick.Add(func(float64) { s.surveyed.add(w) })
		return sim, nil
	}
	var nearest *world.World
	for _, w := range s.checkpoints {
		if w.Tick() <= int64(frames) && (nearest == nil || w.Tick() > nearest.Tick()) {
			nearest = w
		}
	}
	switch {
	case nearest == nil:
		nearest = s.build()
	case nearest.Tick() == int64(frames):
		return simulate(nearest.Clone()), nil
	default:
		nearest = nearest.Clone()
	}
	for runner := world.NewRunner(nearest, nil); nearest.Tick() < int64(frames); {
		runner.Step()
	}
	s.checkpoints = append(s.checkpoints, nearest)
	return simulate(nearest.Clone()), nearest.Err()
}
