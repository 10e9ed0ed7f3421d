package stalltest

import (
	"time"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Subject is a scene on an engine: one of ours, or somebody else's.
type Subject struct {
	Scene   *scene.Scene
	Engine  string
	Options world.Options // with the tick rate set

	// Binding is nil for our own engines. Otherwise it lends another, until the second result is called.
	Binding func() (Foreign, func(), error)
	// OwnLoop says that the binding's loop takes the frames, as the policy [Own], and none of ours does.
	OwnLoop bool
}

// Takes reports whether the subject can be run under a policy.
func (s Subject) Takes(p Policy) bool { return s.OwnLoop == (p.Name == Own.Name) }

// withFixture lends a fixture with one variation of the scene on it.
func (s Subject) withFixture(seed uint64, sleep bool, use func(fixture) error) error {
	seeded, options := s.Scene.Seeded(seed), s.Options
	options.KeepAwake = !sleep
	if s.Binding == nil {
		return use(&worldFixture{ticking: ticking(options.Hz), build: func() *world.World { return world.New(seeded, options) }})
	}
	foreign, giveBack, err := s.Binding()
	if err != nil {
		return err
	}
	defer giveBack()
	if s.OwnLoop {
		return use(newLoopFixture(foreign, seeded, sleep))
	}
	return use(&solverFixture{ticking: ticking(options.Hz), solver: foreign.Solver, scene: seeded, sleep: sleep})
}

// simulation is a running scene as a trial sees it.
type simulation interface {
	now() *world.Snapshot
	// advance takes one step of that length. A subject with its own loop takes it as a frame.
	advance(seconds float64) error
	// toward advances a twin by no more than an ordinary frame, and past a time only if it must.
	toward(seconds float64) error
	hash() uint64
}

// fixture opens simulations of one scene that are all alike until they get different steps.
type fixture interface {
	// open returns a simulation that has had some ordinary frames.
	open(frames int) (simulation, error)
	// openTwin is open for a simulation that is only ever advanced by toward.
	openTwin(frames int) (simulation, error)
	// each runs jobs that open simulations: at once, or in turn where opening one ends the one before it.
	each(n int, job func(i int) error) error
	// frameLength returns the length of the frame that follows k ordinary ones.
	frameLength(k int) time.Duration
	ordinaryFrame(sim simulation, length time.Duration) error
	// rate is the tick rate that policies get.
	rate() int
	criteria(Policy) criteria
	// promisesRepeats says that two runs which part with no stall are a fault, and no excuse.
	promisesRepeats() bool
}

// ticking is the part of a fixture that has one frame to a tick, at this rate. All policies then take
// the same steps, so they can share what leads up to the stall.
type ticking int

func (hz ticking) rate() int { return int(hz) }

func (hz ticking) frameLength(k int) time.Duration {
	return Schedule{FPS: float64(hz)}.length(int64(k))
}

func (hz ticking) ordinaryFrame(sim simulation, _ time.Duration) error {
	return sim.advance(1 / float64(hz))
}

func (hz ticking) criteria(p Policy) criteria {
	return criteria{exact: !p.Varies, hashed: !p.Varies, tickCap: tickCap(int(hz))}
}
