package netplay

import (
	"compress/flate"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// apart bounds the distance between any point of a body in one pose and in another.
func apart(radius float64, a, b *physics.Pose) float64 {
	turn := vec.OfQuat(a.Rotation).Unit().Mul(vec.OfQuat(b.Rotation).Unit().Inverse())
	return a.Position.Sub(b.Position).Len() + 2*turn.V.Len()*radius
}

func TestAPoseOnItsGridIsWithinAMillimetreAndRoundsToItself(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := func(most float64) mgl64.Vec3 {
			return mgl64.Vec3(rapid.SliceOfN(rapid.Float64Range(-most, most), 3, 3).Draw(t, "vector"))
		}
		body := world.Body{Radius: rapid.Float64Range(0.001, 100).Draw(t, "radius")}
		pose := physics.Pose{Position: vector(1000), Rotation: vec.Turn(vec.Of(vector(1)).Add(vec.V{X: 1e-3}).Unit(), vector(7)[0]).Mgl()}
		on := gridFor(&body)
		round := func(p *physics.Pose) [2]vec.V { return [2]vec.V{on.moveSteps(&p.Position), on.turnSteps(&p.Rotation)} }
		at, rotation := on.snap(&pose)
		back := physics.Pose{Position: at.Mgl(), Rotation: rotation.Mgl()}
		if off := apart(body.Radius, &pose, &back); round(&back) != round(&pose) || off > 0.00105 {
			t.Fatalf("%v became %v, %v m away, and then %v", pose, round(&pose), off, round(&back))
		}
	})
}

func TestNearestRoundsAsTheLibraryDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		half := math.Trunc(rapid.Float64Range(-1<<54, 1<<54).Draw(t, "whole")) / 2
		for _, x := range []float64{half, math.Nextafter(half, 0), math.Nextafter(half, 2*half), rapid.Float64().Draw(t, "any")} {
			if math.Float64bits(nearest(x)) != math.Float64bits(math.Round(x)) {
				t.Fatalf("%v became %v", x, nearest(x))
			}
		}
	})
}

func TestAPackedBodysMotionIsThatOfItsCentreOfMass(t *testing.T) {
	const rate = 20
	p, axis := packing{centre: vec.V{X: 1}}, vec.V{Z: 1}
	from := physics.Pose{Position: mgl64.Vec3{1, 2, 3}, Rotation: vec.Identity().Mgl()}
	for _, angle := range []float64{0, 0.01, -0.19, 0.21, 3, 2*math.Pi - 0.1} {
		velocity, spin := p.motion(&from, vec.V{X: 1, Y: 2, Z: 4}, vec.Turn(axis, angle), rate)
		wantVelocity := vec.V{X: math.Cos(angle) - 1, Y: math.Sin(angle), Z: 1}.Scale(rate)
		if !(velocity.Sub(wantVelocity).Len()+spin.Sub(axis.Scale(rate*math.Remainder(angle, 2*math.Pi))).Len() < 1e-5) {
			t.Errorf("a turn of %v gives %v and %v", angle, velocity, spin)
		}
	}
}

func softstepRunner(t testing.TB, s *scene.Scene, err error) *world.Runner {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return world.NewRunner(world.New(s, world.Options{NewEngine: func(gravity mgl64.Vec3) physics.FullEngine {
		engine, _ := softstep.New(gravity, softstep.Options{}) // the defaults cannot fail
		return engine
	}}), nil)
}

// follow sends a snapshot after some ticks, checks the client's copy, and returns the snapshot's size.
func (f *film) follow(runner *world.Runner, ticks int) int {
	f.Helper()
	for range ticks {
		runner.Step()
	}
	size, confirmed := len(f.next(runner)), runner.Store.Get()
	for id, body := range confirmed.Bodies {
		if off := apart(body.Radius, &confirmed.States[id].Pose, &f.report.States[id].Pose); body.Entity != 0 && off > 0.001 {
			f.Fatalf("tick %d: body %d is %v m off", confirmed.Tick, id, off)
		}
	}
	if PoseHash(confirmed) != PoseHash(&f.report.Snapshot) || confirmed.Awake() != f.report.Awake() {
		f.Fatalf("tick %d: the client has other poses or sleepers", confirmed.Tick)
	}
	return size
}

const thirtyRagdolls = `bodies = [{half_extents = [30, 1, 30], position = [0, -1, 0], mass = 0}]
grids = [{rig = "humanoid", count = [6, 1, 5], position = [0, 2, 0], tumble = 90}]`

func TestManyBodiesTravelPackedThroughToolsAndMissedSnapshots(t *testing.T) {
	s, err := scene.Parse("test", []byte(thirtyRagdolls), scene.TOML)
	runner, film := softstepRunner(t, s, err), &film{TB: t}
	film.follow(runner, 0)
	if size := film.follow(runner, 3); size > 8*len(s.Bodies) {
		t.Errorf("%d bytes for %d bodies", size, len(s.Bodies))
	}
	film.follow(runner, 3)
	if got, want := film.report.States[1].Velocity, runner.Store.Get().States[1].Velocity; got.Sub(want).Len() > 0.3 || got[1] > -0.5 {
		t.Errorf("a falling body moves at %v, want about %v", got, want)
	}
	actions := []world.Action{world.Delete, world.SpawnRagdoll, world.Blast, world.Teleport, world.SpawnBall, world.Wake, world.Reset}
	for i := range 100 {
		if i%8 == 7 {
			runner.Controls.Send(world.Command{Action: actions[i/8%len(actions)], Entity: runner.Store.Get().Entities[3].ID, Point: mgl64.Vec3{0, 1, 0}})
		}
		film.follow(runner, 3*(1+i%5/3))
	}
}

func TestAnyPackedPosesAreRefusedOrSound(t *testing.T) {
	runner, film := filmOf(t, `bodies = [{radius = 1, mass = 0}, {radius = 0.1, position = [0, 3, 0]}]
joints = [{a = 0, b = 1}]`)
	film.follow(runner, 3)
	last := film.report
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.ByteRange(0, flagsPastEnd), 2, 2).Draw(t, "flags")
		for _, difference := range rapid.SliceOfN(rapid.Int64(), 11, 13).Draw(t, "differences") {
			data = binary.AppendVarint(data, difference)
		}
		r := *last
		r.Tick, r.States, r.earlier = last.Tick+3, slices.Clone(last.States), moment{last.Tick, last.States}
		before := rapid.SampledFrom([]moment{{}, {0, last.States}}).Draw(t, "before")
		if err := r.unpack(deflate(flate.HuffmanOnly, data), before); err == nil && (!r.States[1].Finite() || r.States[0] != last.States[0]) {
			t.Fatalf("it accepted %+v", r.States)
		}
	})
}

// BenchmarkCrowdToOneClient reports what the first five seconds of crowd cost, after the first snapshot.
func BenchmarkCrowdToOneClient(b *testing.B) {
	const seconds = 5
	for b.Loop() {
		s, err := scene.Load("crowd")
		runner, film, sum, most := softstepRunner(b, s, err), &film{TB: b}, 0, 0
		b.ReportMetric(float64(film.follow(runner, 0))/1e6, "first-MB")
		for range seconds * 60 / snapshotTicks {
			size := film.follow(runner, snapshotTicks)
			sum, most = sum+size, max(most, size)
		}
		b.ReportMetric(float64(sum)/seconds/1e6, "MB/s")
		b.ReportMetric(float64(most)*60/snapshotTicks/1e6, "peak-MB/s")
	}
}
