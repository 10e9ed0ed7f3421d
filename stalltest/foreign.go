package stalltest

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Foreign is somebody else's engine.
type Foreign struct {
	Loop   Loop
	Tick   float64 // the length of the loop's steps in seconds, or zero if they vary
	Solver Solver  // nil if it cannot be stepped from outside

	uncapped bool // any number of ticks in a frame will do
}

// Loop is an engine with the loop that steps it.
type Loop interface {
	// Load starts afresh.
	Load(s *scene.Scene, sleep bool) error
	// Frame runs one frame. It returns the bodies in the scene's order, and the seconds that have
	// been simulated since Load.
	Frame(delta time.Duration) (states []physics.State, simulated float64, err error)
}

// Solver is an engine without its loop.
type Solver interface {
	// Load starts afresh.
	Load(s *scene.Scene, sleep bool) error
	// Step takes one step of exactly that length, and returns the bodies in the scene's order.
	Step(length time.Duration) ([]physics.State, error)
}

// Declined is why an engine will not take a scene. Its rows are skipped.
type Declined string

func (d Declined) Error() string { return string(d) }

func (d Declined) reason() string { return "the binding declines: " + string(d) }

// mirror is a snapshot of a scene that is simulated elsewhere.
type mirror struct{ snapshot world.Snapshot }

func mirrorOf(s *scene.Scene, sleep bool) mirror {
	// Nothing says when a joint has broken there, so one that may break is not held to stay closed.
	m := mirror{world.Snapshot{Scene: s, Sleep: sleep, Joints: slices.DeleteFunc(slices.Clone(s.Joints), breakable)}}
	for i := range s.Bodies {
		def := &s.Bodies[i]
		m.snapshot.Bodies = append(m.snapshot.Bodies, world.Body{Entity: 1, Def: def, Inertia: def.Inertia(), Radius: def.BoundingRadius()})
		m.snapshot.States = append(m.snapshot.States, def.State)
	}
	if machineryMoves(&m.snapshot) || powered(s) {
		m.snapshot.Work = math.NaN() // nor what work was done, so the energy cannot be judged
	}
	return m
}

func breakable(j physics.Joint) bool { return j.BreakForce > 0 || j.BreakTorque > 0 }

// powered reports whether anything but gravity and kinematic bodies does work in a scene.
func powered(s *scene.Scene) bool {
	return slices.ContainsFunc(s.Joints, func(j physics.Joint) bool { return j.Drives() != physics.Drives{} }) ||
		slices.ContainsFunc(s.Bodies, func(b scene.Body) bool { return vec.Of(b.Force).Len()+vec.Of(b.Torque).Len() > 0 })
}

func (*mirror) each(n int, job func(i int) error) error { return inTurn(n, job) }

func (m *mirror) now() *world.Snapshot { return &m.snapshot }

func (m *mirror) hash() uint64 {
	h, data := fnv.New64a(), []byte(nil)
	for i := range m.snapshot.States {
		s := &m.snapshot.States[i]
		for _, v := range [...]vec.V{vec.Of(s.Position), vec.Of(s.Rotation.V), vec.Of(s.Velocity), vec.Of(s.Spin)} {
			data = data[:0]
			for _, x := range v.Mgl() {
				data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
			}
			h.Write(data)
		}
	}
	return h.Sum64()
}

func durationOf(seconds float64) time.Duration { return time.Duration(math.Round(seconds * 1e9)) }

// leadIn brings a fixture that has just been loaded to a moment: another engine has no checkpoints.
func leadIn(fx fixture, sim simulation, frames int) (err error) {
	for k := 0; k < frames && err == nil; k++ {
		err = fx.ordinaryFrame(sim, fx.frameLength(k))
	}
	return err
}

// solverFixture is somebody else's solver under our policies. It is also its own one simulation.
type solverFixture struct {
	ticking
	mirror
	solver Solver
	scene  *scene.Scene
	sleep  bool
	drift  float64 // seconds by which steps differed from a tick
}

func (*solverFixture) promisesRepeats() bool { return false }

func (f *solverFixture) open(frames int) (simulation, error) {
	f.mirror, f.drift = mirrorOf(f.scene, f.sleep), 0
	f.snapshot.Hz, f.snapshot.Previous = f.rate(), make([]physics.Pose, len(f.scene.Bodies))
	for i := range f.snapshot.States {
		f.snapshot.Previous[i] = f.snapshot.States[i].Pose
	}
	if err := f.solver.Load(f.scene, f.sleep); err != nil {
		return nil, err
	}
	return f, leadIn(f, f, frames)
}

func (f *solverFixture) openTwin(frames int) (simulation, error) { return f.open(frames) }

func (f *solverFixture) advance(seconds float64) error {
	states, err := f.solver.Step(durationOf(seconds))
	if err != nil {
		return err
	}
	s, hz := &f.snapshot, float64(f.rate())
	for i := range s.States {
		s.Previous[i], s.States[i] = s.States[i].Pose, states[i]
	}
	s.Tick, s.Frame.Ticks, f.drift = s.Tick+1, 1, f.drift+seconds-1/hz
	s.Time = float64(s.Tick)/hz + f.drift
	return nil
}

func (f *solverFixture) toward(float64) error { return f.advance(1 / float64(f.rate())) }
