package stalltest

import (
	"math"
	"sync"
	"time"

	"github.com/stallbox/stallbox/world/scene"
)

// mostCatchUp is the seconds of ticks that somebody else's loop may run in one frame.
const mostCatchUp = 0.5

// Try stalls a loop in each phase of a scene, for each length, as the [Matrix] does. It leaves the
// number of ticks in a frame to its caller. The rows name no engine or policy.
func Try(f Foreign, s *scene.Scene, lengths []time.Duration) ([]Row, error) {
	var turn sync.Mutex
	f.uncapped = true
	lend := func() (Foreign, func(), error) {
		turn.Lock()
		return f, turn.Unlock, nil
	}
	rows, err := Matrix{Policies: []Policy{Own}, Lengths: lengths, Seeds: 1}.Run([]Subject{{Scene: s, Binding: lend, OwnLoop: true}})
	if err != nil {
		return nil, err
	}
	for i := range rows[0] {
		rows[0][i].Policy = Policy{}
	}
	return rows[0], nil
}

// loopFixture is somebody else's loop, which makes its own steps of the frames. It is also its own one
// simulation.
type loopFixture struct {
	mirror
	Foreign
	scene     *scene.Scene
	sleep     bool
	simulated float64
}

func newLoopFixture(f Foreign, s *scene.Scene, sleep bool) *loopFixture {
	return &loopFixture{Foreign: f, scene: s, sleep: sleep}
}

func (*loopFixture) rate() int             { return 0 }
func (*loopFixture) promisesRepeats() bool { return false }

func (f *loopFixture) criteria(Policy) criteria {
	if f.Tick == 0 || f.uncapped {
		return criteria{exact: f.Tick > 0, tickCap: math.MaxInt}
	}
	return criteria{exact: true, tickCap: int(mostCatchUp/f.Tick) + 1}
}

func (f *loopFixture) frameLength(int) time.Duration { return f.lengthOf(1.0 / DefaultFPS) }

// lengthOf rounds a frame to whole ticks and a hair, so that even a loop that throws its remainder
// away runs them all.
func (f *loopFixture) lengthOf(seconds float64) time.Duration {
	const hair = 1e-5
	if f.Tick > 0 {
		seconds = max(math.Round(seconds/f.Tick), 1) * f.Tick * (1 + hair)
	}
	return time.Duration(math.Ceil(seconds * 1e9))
}

func (f *loopFixture) open(frames int) (simulation, error) {
	f.mirror, f.simulated = mirrorOf(f.scene, f.sleep), 0
	if f.Tick > 0 {
		f.snapshot.Hz = int(math.Round(1 / f.Tick))
	}
	if err := f.Loop.Load(f.scene, f.sleep); err != nil {
		return nil, err
	}
	return f, leadIn(f, f, frames)
}

func (f *loopFixture) openTwin(frames int) (simulation, error) { return f.open(frames) }

func (f *loopFixture) ordinaryFrame(_ simulation, length time.Duration) error { return f.frame(length) }

func (f *loopFixture) advance(seconds float64) error { return f.frame(durationOf(seconds)) }

func (f *loopFixture) frame(delta time.Duration) error {
	states, simulated, err := f.Loop.Frame(delta)
	if err != nil {
		return err
	}
	s := &f.snapshot
	copy(s.States, states)
	switch {
	case !Figure(simulated).Finite():
		s.Frame.Ticks = 0
	case f.Tick == 0:
		s.Frame.Ticks, s.Tick, s.Time = 1, s.Tick+1, simulated
	default:
		// Counting ticks keeps the rounding in the other engine's clock out of the comparison.
		s.Frame.Ticks = int(math.Round((simulated - f.simulated) / f.Tick))
		s.Tick += int64(s.Frame.Ticks)
		s.Time = float64(s.Tick) * f.Tick
	}
	f.simulated = simulated
	return nil
}

func (f *loopFixture) toward(seconds float64) (err error) {
	// A frame of one tick may yet run none, in a loop that rounds or keeps time in single precision.
	const tries = 3
	for i, from := 0, f.snapshot.Time; i < tries && err == nil && f.snapshot.Time <= from; i++ {
		length := f.frameLength(0)
		if left := seconds - from; left < length.Seconds()-sameTime {
			length = f.lengthOf(left)
		}
		err = f.frame(length)
	}
	return err
}
