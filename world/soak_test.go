package world_test

import (
	"flag"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

var soak = flag.Duration("soak", 30*time.Second, "simulated time for TestSoak")

func liveHeap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

const (
	// escapedEnergy, in J/kg, would lift everything by 1 cm. Tools create overlaps, and parting them takes some.
	escapedEnergy = 0.1
	// springTicks is how long a hard landing may keep energy in squeezed contacts and joints, where
	// it is not counted, before giving it back.
	springTicks = 15
)

// TestSoak uses random tools between random stalls. Only they may add energy, and the recording must verify.
func TestSoak(t *testing.T) {
	scrapyard, err := os.ReadFile("testdata/scrapyard.toml")
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{"stairs": "stairs", "scrapyard": string(scrapyard)} {
		t.Run(name, func(t *testing.T) {
			onEachEngine(t, func(t *testing.T, engine engineMaker) { start(t, engine, source).soak(t, engine) })
		})
	}
	// An imported character as the player, as a limp ragdoll, and following a clip by muscle.
	const rigs = `ragdolls = [
		{ rig = "hero.glb", position = [2, 1, 0], angles = [40, 0, 0] },
		{ rig = "hero.glb", position = [-2, 0, 0], clip = "wave", muscle = 0.6 },
	]
	[player]
	rig = "hero.glb"
	`
	t.Run("rigs", func(t *testing.T) {
		onEachEngine(t, func(t *testing.T, engine engineMaker) {
			g, _ := startBeside(t, engine, waver(), rigs+ground)
			g.soak(t, engine)
		})
	})
}

// jostle adds an impulse, a force or a torque to the other tools, about once a second.
func (g game) jostle(seed uint64) {
	tools := g.Source
	g.Source = func(tick int64, commands []world.Command) []world.Command {
		random, now := rand.New(rand.NewPCG(seed, uint64(tick))), g.World().Snapshot()
		if random.IntN(60) == 0 {
			target := now.Entities[random.IntN(len(now.Entities))]
			body, way := &now.Bodies[target.Bodies[0]], mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}
			c := world.Command{Action: world.Impulse + world.Action(random.IntN(3)), Entity: target.ID, Point: now.States[target.Bodies[0]].Position}
			if c.Vector = way.Mul(8 * body.Inertia.Mass); c.Action == world.SetTorque {
				c.Vector = way.Mul(body.Inertia.Moments.Len())
			}
			commands = append(commands, c)
		}
		return tools(tick, commands)
	}
}

func (g game) soak(t *testing.T, engine engineMaker) {
	g.meddle(3)
	g.jostle(4)
	verify := g.record(t, engine)
	var worstGain float64
	lowest := g.now().Energy()
	recent := slices.Repeat([]float64{lowest}, springTicks)
	g.Groups.EveryTick.Add(func(float64) {
		now := g.World().Snapshot()
		mass, unearned := requireFinite(t, &now), now.Energy()-now.Work
		recent[now.Tick%springTicks] = unearned
		lowest = min(lowest, slices.Max(recent))
		// The tools may have deleted every body.
		if worstGain = max(worstGain, (unearned-lowest)/max(mass, 1)); !(worstGain <= escapedEnergy) {
			t.Fatalf("tick %d: %.3f J/kg from nowhere, with %g kg and %g J of work", now.Tick, worstGain, mass, now.Work)
		}
	})

	random := rand.New(rand.NewPCG(4, 5))
	var heaps []uint64
	for quarter := range 4 {
		for g.now().Time < soak.Seconds()*float64(quarter+1)/4 {
			longest := 2 * frame
			if random.IntN(300) == 0 {
				longest = 9 * time.Second
			}
			g.Frame(time.Duration(random.Int64N(int64(longest))))
		}
		heaps = append(heaps, liveHeap()>>10)
	}
	t.Logf("worst gain %.4f J/kg; live heap after each quarter, in kB: %v", worstGain, heaps)
	verify()
}

func requireFinite(t *testing.T, now *world.Snapshot) (mass float64) {
	t.Helper()
	for id, body := range now.Bodies {
		if body.Entity != 0 && !now.States[id].Finite() {
			t.Fatalf("tick %d: %s is %+v", now.Tick, body.Def.Name, now.States[id])
		}
		mass += body.Inertia.Mass
	}
	return mass
}
