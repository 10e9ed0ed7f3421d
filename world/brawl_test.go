package world_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// brawl returns what three players do in one tick. They pick on the same few entities, some of them
// gone, and reach beyond the ground and far below it.
func brawl(random *rand.Rand, now *world.Snapshot) (commands []world.Command) {
	for range random.IntN(4) {
		target := now.Entities[random.IntN(len(now.Entities))]
		if random.IntN(2) == 0 {
			target = now.Entities[max(len(now.Entities)-1-random.IntN(3), 0)]
		}
		c := world.Command{
			Action: world.Action(1 + random.IntN(int(world.Reset))), Player: world.PlayerID(random.IntN(3)),
			Entity: target.ID - world.EntityID(random.IntN(8)/7), Part: uint32(random.IntN(len(target.Bodies) + 1)),
			Point:  mgl64.Vec3{60*random.Float64() - 30, 2 - 200*float64(random.IntN(5)/4), 60*random.Float64() - 30},
			Vector: mgl64.Vec3{random.Float64(), 0, random.Float64()},
		}
		if c.Action == world.Grab || c.Action == world.Blast {
			c.Point = now.States[target.Bodies[0]].Position
		}
		if c.Action != world.Reset || random.IntN(8) == 0 {
			commands = append(commands, c)
		}
	}
	return commands
}

// requireSound fails unless everything in a snapshot refers to something that is there.
func requireSound(t *testing.T, now *world.Snapshot) {
	t.Helper()
	requireFinite(t, now)
	for id, body := range now.Bodies {
		if e := now.Entity(body.Entity); body.Entity != 0 && (e == nil || !slices.Contains(e.Bodies, physics.BodyID(id))) {
			t.Fatalf("tick %d: body %d is no part of its entity", now.Tick, id)
		}
	}
	for _, j := range now.Joints {
		if a := now.Bodies[j.A].Entity; a == 0 || a != now.Bodies[j.B].Entity {
			t.Fatalf("tick %d: a joint connects entity %d to %d", now.Tick, a, now.Bodies[j.B].Entity)
		}
	}
	hands := 0
	for _, p := range now.Players {
		if err := now.CheckPlayer(&p); err != nil {
			t.Fatalf("tick %d: %v", now.Tick, err)
		}
		if p.Grab.Hand != 0 {
			hands++
		}
	}
	for _, e := range now.Entities {
		if e.Name == "hand" {
			hands--
		}
	}
	if hands != 0 {
		t.Fatalf("tick %d: a hand belongs to nobody", now.Tick)
	}
}

func TestPlayersWhoGetInEachOthersWayThroughResetsAndRewinds(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		for seed := range uint64(2) {
			g, random := start(t, engine, player+ground+crate), rand.New(rand.NewPCG(seed, 1))
			verify := g.record(t, engine)
			g.KeepTimeline()
			hashes := g.hashes()
			g.Source = func(_ int64, commands []world.Command) []world.Command {
				return append(commands, brawl(random, g.now())...)
			}
			for range 6 {
				for range 50 {
					g.Step()
					requireSound(t, g.now())
				}
				saved, err := g.now().Capture().Encode(scene.JSON)
				if err == nil {
					_, err = scene.Parse("saved", saved, scene.JSON)
				}
				if err != nil {
					t.Fatalf("seed %d: the saved state does not open: %v", seed, err)
				}
				tick := g.now().Tick - random.Int64N(20)
				if g.ScrubTo(tick); g.World().Hash() != hashes[tick] {
					t.Fatalf("seed %d: rewinding to tick %d gives another hash", seed, tick)
				}
			}
			verify()
		}
	})
}
