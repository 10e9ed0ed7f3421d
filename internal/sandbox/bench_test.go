package sandbox

import (
	"image"
	"io"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

func newSoftstep(gravity mgl64.Vec3) physics.FullEngine {
	engine, _ := softstep.New(gravity, softstep.Options{}) // the default options are valid
	return engine
}

func openForBench(b *testing.B, name string, seconds int) *user {
	s, err := scene.Load(name)
	if err != nil {
		b.Fatal(err)
	}
	engines := []Engine{{"feather", newFeather}, {"softstep", newSoftstep}}
	app, err := New(Config{Scene: s, Engines: engines, Hz: 60, KeepAwake: true, Lineup: specsOf(stalltest.Fixed), Out: io.Discard})
	if err != nil {
		b.Fatal(err)
	}
	u := &user{App: app, size: image.Pt(1280, 720)}
	u.driver.Now = time.Now
	u.wait(float64(seconds))
	return u
}

// BenchmarkCrowdFrame times all of a frame of 14,000 awake bodies but the tick and the graphics
// driver: the snapshot, the energy, interpolation, the instances, the interface, and the probe.
func BenchmarkCrowdFrame(b *testing.B) {
	for _, name := range []string{"plain", "watching"} {
		b.Run(name, func(b *testing.B) {
			u := openForBench(b, "crowd", 8) // by then the timeline is full, and takes no new memory from the system
			var ticking time.Duration
			runner := u.panes.First().Runner
			runner.Groups.EveryTick.Add(func(float64) { ticking += runner.LastTick().Cost })
			u.frameOf(frame / 2)
			for b.Loop() {
				if name == "watching" && (u.panes.First().Report() == nil || u.panes.Lead().Tick%100 == 0) {
					b.StopTimer()
					before := ticking
					u.panes.First().Finish()
					u.panes.First().Dismiss()
					u.driver.Advance(3*frame, true)
					ticking = before
					b.StartTimer()
				}
				u.frameOf(frame)
			}
			b.ReportMetric(float64(b.Elapsed()-ticking)/float64(b.N), "ns/op")
		})
	}
}

// BenchmarkSkinnedFrame times the picture of 100 awake ragdolls, all near enough to wear their skins.
func BenchmarkSkinnedFrame(b *testing.B) {
	u := openForBench(b, "ragdoll", 0)
	for i := range 99 {
		u.panes.Send(world.Command{Action: world.SpawnRagdoll, Point: mgl64.Vec3{float64(i%10) - 4.5, 0, float64(i/10) - 9}})
	}
	u.viewport.Orbit.JumpTo(viewport.Viewpoint{Target: mgl64.Vec3{0, 0, -4.5}, Pitch: 0.6, Distance: 11})
	u.wait(0.3)
	if batches := u.frameOf(frame / 2).Stages[0].Batches; len(batches) != 1 || batches[0].Instances() != 100 {
		b.Fatal("not every ragdoll wears its fine skin")
	}
	for b.Loop() {
		u.frameOf(0)
	}
}

// BenchmarkActions times the frames that a pair of keys costs on the default scene, ticks included.
func BenchmarkActions(b *testing.B) {
	for name, keys := range map[string][]string{
		"nothing": {"G"}, "reset": {"R"}, "compare": {"Tab"}, "engine": {"E"}, "menu": {"Esc"}, "help": {"H"},
		"scrub": {"←", "→"}, "step": {",", "."}, "spawn": {"N", "R"}, "blast": {"B", "R"},
	} {
		b.Run(name, func(b *testing.B) {
			u := openForBench(b, scene.Default, 2)
			u.moveTo(mgl64.Vec2{640, 500})
			var slowest time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				event, _ := ParseKey(keys[i%len(keys)])
				if u.events = append(u.events, event); name == "spawn" || name == "blast" {
					u.click()
				}
				u.frameOf(frame)
				slowest = max(slowest, time.Since(began))
			}
			b.ReportMetric(1000*slowest.Seconds(), "slowest-ms")
		})
	}
}

// BenchmarkTourStep times the frame in which a step is first shown, which builds and settles its scene.
func BenchmarkTourStep(b *testing.B) {
	for _, name := range tour.Names() {
		b.Run(name, func(b *testing.B) {
			u := openForBench(b, "ragdoll", 0)
			for b.Loop() {
				startTour(u.App, name)
				u.frameOf(frame)
				u.mode.leave(u.App)
			}
		})
	}
}
