package benchmark_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/benchmark"
	"github.com/stallbox/stallbox/world/scene"
)

func mustMake(t *testing.T, name string, seed uint64, scale float64) *scene.Scene {
	t.Helper()
	s, err := benchmark.Scene(name, seed, scale)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestScenesHaveTheirStatedSizes(t *testing.T) {
	sizes := map[string][2]int{
		"small": {1 + 8*14 + 31, 8 * 13}, "crowd": {1 + 14000, 13000}, "pile": {5 + 256*14, 256 * 13},
		"pyramids": {1 + 5500}, "mixed": {5 + 4000}, "tray": {2 + 1600}, "net": {1 + 2500, 2 * 48 * 49},
		"rocks": {5 + 2000}, "terrain": {2 + 400*14, 400 * 13},
	}
	for _, name := range benchmark.Names() {
		s := mustMake(t, name, 1, 1)
		if got := [2]int{len(s.Bodies), len(s.Joints)}; got != sizes[name] {
			t.Errorf("%s has %v bodies and joints, want %v", name, got, sizes[name])
		}
	}
}

func TestSeedDecidesAValidScene(t *testing.T) {
	for _, name := range benchmark.Names() {
		for _, scale := range []float64{benchmark.MinScale, 0.02} {
			var texts [3][]byte
			for i, seed := range []uint64{7, 7, 8} {
				text, err := mustMake(t, name, seed, scale).Plain()
				if err == nil {
					_, err = scene.Parse(name, text, scene.JSON)
				}
				if texts[i] = text; err != nil {
					t.Fatal(err)
				}
			}
			// Nothing in the pyramids is left to chance.
			if !bytes.Equal(texts[0], texts[1]) || bytes.Equal(texts[0], texts[2]) != (name == "pyramids") {
				t.Errorf("%s at scale %g does not follow its seed", name, scale)
			}
		}
	}
}

func TestQualityMeasuresKnownFaults(t *testing.T) {
	ball := scene.Body{Body: physics.Body{Shape: physics.Sphere(0.5), Mass: 1}}
	body, centre := world.Body{Def: &ball, Inertia: ball.Inertia()}, physics.At(mgl64.Vec3{})
	s := world.Snapshot{
		Bodies: []world.Body{body, body},
		States: []physics.State{{Pose: physics.At(mgl64.Vec3{0, 2, 0})}, {Pose: physics.At(mgl64.Vec3{0, 2.04, 0})}},
	}
	var q benchmark.Quality
	q.Watch(&s)
	if q.Finish(&s); q != (benchmark.Quality{}) {
		t.Errorf("with no joint and nothing on the ground, it measured %+v", q)
	}

	s.Joints = []physics.Joint{physics.HingeJoint(0, vec.Radians(30)).Between(0, centre, 1, centre)}
	q.Watch(&s)
	s.States[0].Position[1] = 0.497
	s.States[1].Pose = physics.Pose{Position: mgl64.Vec3{0, 0.499, 0}, Rotation: vec.Turn(vec.V{Z: 1}, vec.Radians(35)).Mgl()}
	q.Watch(&s)
	q.Finish(&s)
	for want, got := range map[float64]*float64{40: q.WidestGap, 2: q.Gap, 5: q.PastLimit, 3: q.Sunk} {
		if math.Abs(*got-want) > 1e-6 {
			t.Errorf("measured %g, want %g", *got, want)
		}
	}
}

// The pile is one island, which softstep cuts into slices. Its joints must hold as well as a lone ragdoll's do in a
// hard landing, wherever the cuts fall.
func TestThePilesJointsHoldAsItLands(t *testing.T) {
	for seed := range uint64(2) {
		runner := world.NewRunner(world.New(mustMake(t, "pile", seed+1, 1), world.Options{NewEngine: func(gravity mgl64.Vec3) physics.FullEngine {
			e, err := softstep.New(gravity, softstep.Options{})
			if err != nil {
				t.Fatal(err)
			}
			return e
		}}), nil)
		var q benchmark.Quality
		for range 100 {
			runner.Step()
			q.Watch(new(runner.World().Snapshot()))
		}
		if *q.WidestGap > 40 {
			t.Errorf("seed %d: a joint opened by %.0f mm", seed+1, *q.WidestGap)
		}
	}
}
