package world_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// BenchmarkActions times what a user can ask of a world, two seconds into a scene. A command's time
// includes the tick that consumes it.
func BenchmarkActions(b *testing.B) {
	for name, engine := range map[string]engineMaker{"stairs": newFeather, "pile": newSoftstep, "crowd": newSoftstep} {
		s, err := scene.Load(name)
		if err != nil {
			b.Fatal(err)
		}
		for _, action := range []struct {
			name string
			do   func(game)
		}{
			{"tick", game.Step},
			{"reset", func(g game) { g.do(world.Command{Action: world.Reset}) }},
			{"spawn and delete", func(g game) {
				g.Controls.Send(world.Command{Action: world.Delete, Entity: g.newest().ID})
				g.do(world.Command{Action: world.SpawnRagdoll, Point: mgl64.Vec3{0, 20, 0}})
			}},
			{"pick", func(g game) { g.now().Pick(mgl64.Vec3{0, 10, 10}, mgl64.Vec3{0, -0.6, -0.8}) }},
			{"hash", func(g game) { g.World().Hash() }},
			{"rewind a tick", func(g game) { g.ScrubTo((g.now().Tick + 119) % 120) }},
		} {
			b.Run(name+"/"+action.name, func(b *testing.B) {
				g := game{world.NewRunner(world.New(s, world.Options{NewEngine: engine, KeepAwake: true}), nil)}
				g.KeepTimeline()
				g.run(120)
				for b.Loop() {
					action.do(g)
				}
			})
		}
	}
}

// BenchmarkSteppingBack reports the first step back after a full horizon of crowd, and the mean of the next 120.
func BenchmarkSteppingBack(b *testing.B) {
	s, err := scene.Load("crowd")
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		g := game{world.NewRunner(world.New(s, world.Options{NewEngine: newSoftstep, KeepAwake: true}), nil)}
		g.KeepTimeline()
		g.run(2011)
		back := func(steps int) (milliseconds float64) {
			began := time.Now()
			for range steps {
				g.ScrubTo(g.now().Tick - 1)
			}
			return time.Since(began).Seconds() * 1000 / float64(steps)
		}
		b.ReportMetric(back(1), "first-ms")
		b.ReportMetric(back(120), "next-ms")
	}
}
