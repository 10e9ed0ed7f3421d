package softstep_test

import (
	"encoding/binary"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
)

const tick = 1.0 / 60

var earth = mgl64.Vec3{0, -9.81, 0}

type builder struct {
	*softstep.Engine
	random *rand.Rand
}

func newBuilder(options softstep.Options) builder {
	b := builder{newEngine(earth, options), rand.New(rand.NewPCG(1, 2))}
	b.add(physics.Box(200, 1, 200), mgl64.Vec3{0, -1, 0}, 0, nil)
	return b
}

func (b builder) add(shape physics.Shape, at mgl64.Vec3, mass float64, adjust func(*physics.Body)) physics.BodyID {
	id, body := physics.BodyID(len(b.States())), physics.Body{Shape: shape, Mass: mass, Friction: 0.6}
	if body.Pose = physics.At(at); adjust != nil {
		adjust(&body)
	}
	must(b.AddBody(id, body))
	return id
}

func (b builder) tilt() mgl64.Quat {
	part := func() float64 { return float64(b.random.IntN(201) - 100) }
	return vec.Q{V: vec.V{X: part(), Y: part(), Z: part()}, W: 50}.Unit().Mgl()
}

func (b builder) ragdolls(count int) {
	for i := range count {
		first := physics.BodyID(len(b.States()))
		bodies, joints := ragdoll.Humanoid().Place(physics.Pose{Position: mgl64.Vec3{float64(-5 - i%8*4), 2, float64(i / 8 * 4)}, Rotation: b.tilt()})
		for part, body := range bodies {
			must(b.AddBody(first+physics.BodyID(part), body))
		}
		for _, joint := range joints {
			joint.A, joint.B = first+joint.A, first+joint.B
			b.join(joint)
		}
	}
}

// everything takes every path: packs of small islands, a sliced island with a seam, a body with more
// contacts than there are colours, rebounds, rolling friction, kinematic bodies that push and pull, and every kind of shape.
func everything(options softstep.Options) builder {
	b := newBuilder(options)
	b.ragdolls(32)
	b.add(physics.Box(6, 0.25, 6), mgl64.Vec3{10, 0.25, 5}, 2000, nil)
	shapes := []physics.Shape{physics.Sphere(0.25), physics.Capsule(0.2, 0.08), physics.Box(0.2, 0.2, 0.2)}
	for i := range 900 {
		b.add(shapes[i%3], mgl64.Vec3{float64(12+i%17) / 2, float64(3+i/289*2) / 4, float64(2+i/17%17) / 2}, 5, func(body *physics.Body) {
			body.Rotation, body.Restitution, body.RollingFriction = b.tilt(), float64(i%4)/8, float64(i%5)/32
		})
	}
	b.add(physics.Box(0.5, 1, 3), mgl64.Vec3{5, 1.5, 5}, 0, func(body *physics.Body) { body.Kinematic, body.Velocity[0] = true, 2 })
	hand := b.add(physics.Sphere(0.1), b.States()[1].Position, 0, func(body *physics.Body) {
		body.Kinematic, body.Ghost, body.Velocity[1] = true, true, 1
	})
	centre := physics.At(mgl64.Vec3{})
	b.join(physics.Joint{A: hand, B: 1, FrameA: centre, FrameB: centre, Strength: 2000})
	b.quarry(70)
	return b
}

// run steps an engine, and hashes all that it reports on the way.
func run(t *testing.T, e physics.FullEngine, ticks int) uint64 {
	t.Helper()
	hash := fnv.New64a()
	for range ticks {
		must(e.Step(tick))
		if err := binary.Write(hash, binary.LittleEndian, e.Work()); err != nil {
			t.Fatal(err)
		}
	}
	if err := binary.Write(hash, binary.LittleEndian, e.States()); err != nil {
		t.Fatal(err)
	}
	return hash.Sum64()
}

// TestGoldenHash holds on every processor. A change that moves the hash must also raise softstep.Revision.
func TestGoldenHash(t *testing.T) {
	const golden uint64 = 0x185cbaa0198c0afb
	for _, level := range simd.Available() {
		for _, threads := range []int{1, 2, 5} {
			if level != simd.Best() && threads != 2 {
				continue
			}
			if got := run(t, everything(softstep.Options{Threads: threads, SIMD: level.String()}), 45); got != golden {
				t.Errorf("%s on %d threads: hash %#x, want %#x", level, threads, got, golden)
			}
		}
	}
}

func TestLargeCheckpointCarriesOn(t *testing.T) {
	e := everything(softstep.Options{Threads: 3})
	run(t, e, 20)
	saved := e.Save()
	want := run(t, e, 20)
	for range 2 {
		if got := run(t, saved.Restore(), 20); got != want {
			t.Errorf("restored hash %#x, want %#x", got, want)
		}
	}
}

func TestSteadyTickAllocatesNothing(t *testing.T) {
	for _, threads := range []int{1, 2} {
		b := newBuilder(softstep.Options{Threads: threads})
		b.AllowSleep(false)
		b.ragdolls(64)
		b.quarry(28)
		run(t, b, 240)
		if allocations := testing.AllocsPerRun(50, func() { must(b.Step(tick)) }); allocations > 0 {
			t.Errorf("%g allocations a tick on %d threads", allocations, threads)
		}
	}
}

func TestIdleEngineLeavesNoGoroutine(t *testing.T) {
	before := runtime.NumGoroutine()
	run(t, everything(softstep.Options{Threads: 4}), 3)
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines are left", runtime.NumGoroutine()-before)
		}
	}
}

func TestAbsurdStepsAndStatesAreSurvived(t *testing.T) {
	e := everything(softstep.Options{})
	run(t, e, 10)
	for round := range 2 {
		for _, seconds := range []float64{6, 1e-6, 0.5, tick, 1e-9, 60, tick} {
			must(e.Step(seconds))
			for id, state := range e.States() {
				if round == 0 && !state.Finite() {
					t.Fatalf("after a step of %g s, body %d is %+v", seconds, id, state)
				}
			}
		}
		for id, x := range []float64{math.NaN(), math.Inf(1), 1e30, -1e300} {
			bad := mgl64.Vec3{x, x, x}
			must(e.SetState(physics.BodyID(20*id+1), physics.State{Pose: physics.At(bad)}))
			must(e.SetState(physics.BodyID(20*id+500), physics.State{Pose: physics.Pose{Rotation: mgl64.Quat{V: bad}}, Velocity: bad, Spin: bad}))
		}
	}
}

func TestLongChainOfGhostsFalls(t *testing.T) {
	b, centre := newBuilder(softstep.Options{}), physics.At(mgl64.Vec3{})
	for i := range 1000 {
		id := b.add(physics.Sphere(0.1), mgl64.Vec3{}, 1, func(body *physics.Body) { body.Ghost = true })
		if i > 0 {
			b.join(physics.Joint{A: id - 1, B: id, FrameA: centre, FrameB: centre})
		}
	}
	run(t, b, 60)
	for id, state := range b.States()[1:] {
		if y := state.Position.Y(); math.Abs(y-earth.Y()/2) > 0.05 {
			t.Fatalf("link %d is at %g after a second", id, y)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []softstep.Options{{SIMD: "sse2"}, {Threads: -1}} {
		if _, err := softstep.New(earth, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func BenchmarkRagdolls(b *testing.B) {
	for _, level := range simd.Available() {
		b.Run(level.String(), func(b *testing.B) {
			e := newBuilder(softstep.Options{Threads: 1, SIMD: level.String()})
			e.AllowSleep(false)
			e.ragdolls(256)
			for b.Loop() {
				must(e.Step(tick))
			}
		})
	}
}

// must stops a test whose engine refuses a call.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (b *builder) join(joint physics.Joint) {
	_, err := b.AddJoint(joint)
	must(err)
}
