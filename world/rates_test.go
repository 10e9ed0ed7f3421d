package world_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

// atEachRate runs a scene at slow and fast tick rates, and wants a time within a tick of the same.
func atEachRate(t *testing.T, source string, want float64, measure func(g game, hz int) (ticks int)) {
	t.Helper()
	for _, hz := range []int{20, 60, 144, 500} {
		s := start(t, newSoftstep, source).now().Scene
		g := game{world.NewRunner(world.New(s, world.Options{NewEngine: newSoftstep, Hz: hz}), nil)}
		if ticks := measure(g, hz); math.Abs(float64(ticks)-want*float64(hz)) > 0.5 {
			t.Errorf("at %d Hz: %d ticks, want %v s", hz, ticks, want)
		}
	}
}

func (g game) fork() game { return game{world.NewRunner(g.World().Clone(), nil)} }

func TestAJumpIsBufferedForATenthOfASecond(t *testing.T) {
	// The longest wait between a press and its jump, over every tick of a fall.
	atEachRate(t, "[player]\nposition = [0, 0.6, 0]\n"+ground, 0.1, func(g game, hz int) (longest int) {
		for pressed := range hz * 2 / 5 {
			if tried := g.fork(); tried.jumpsSoon(hz / 5) {
				longest = max(longest, int(tried.now().Tick)-pressed-1)
			}
			g.Step()
		}
		return longest
	})
}

func TestAJumpWorksForATenthOfASecondAfterTheGroundIsGone(t *testing.T) {
	atEachRate(t, player+ground, 0.1, func(g game, hz int) (late int) {
		g.run(hz / 5)
		g.do(world.Command{Action: world.Teleport, Entity: g.character().Entity, Point: mgl64.Vec3{0, 9, 0}})
		for late = 1; late < hz && g.fork().jumpsSoon(1); late++ {
			g.Step()
		}
		return late
	})
}

func TestAShoveWaitsForItsCooldown(t *testing.T) {
	atEachRate(t, player+ground+crate, 0.75, func(g game, hz int) int {
		var shoved []int64
		for range hz {
			g.Controls.Send(world.Command{Action: world.Teleport, Entity: 2, Point: mgl64.Vec3{0, 0.3, 1.2}})
			before := g.now().States[1].Velocity[2]
			if g.do(world.Command{Action: world.Shove}); g.now().States[1].Velocity[2] > before+3 {
				shoved = append(shoved, g.now().Tick)
			}
		}
		if len(shoved) != 2 {
			t.Fatalf("at %d Hz it shoved at ticks %v", hz, shoved)
		}
		return int(shoved[1] - shoved[0])
	})
}

func TestWakeWakesSleepersWhoThenSleepAgain(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		g := start(t, engine, ground+crate)
		asleep := func() bool { return g.now().Awake() == 0 }
		g.until(t, 120, "sleep", asleep)
		g.do(world.Command{Action: world.Wake})
		if g.run(10); asleep() || !g.now().Sleep {
			t.Fatal("the crate sleeps, or never may again")
		}
		g.until(t, 120, "sleep after waking", asleep)
	})
}

func TestAHardLandingCountsAtAnyMomentOfATick(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		// It falls 22 cm in its last tick.
		for centimetres := 900; centimetres < 922; centimetres++ {
			g := start(t, engine, fmt.Sprintf("[player]\nposition = [0, %v, 0]\n", float64(centimetres)/100)+ground)
			if g.run(90); g.character().Phase == world.Walking {
				t.Errorf("it walked away from a fall of %d cm", centimetres)
			}
		}
	})
}

func TestTheSameBlowsKnockItDownAtEveryRate(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		for _, c := range []struct {
			height, shot float64 // m that it falls; m/s of a ball that hits it
			falls        bool
		}{{6, 0, false}, {9, 0, true}, {0, 11, false}, {0, 20, true}} {
			s := start(t, engine, fmt.Sprintf("[player]\nposition = [0, %v, 0]\n", c.height)+ground).now().Scene
			for _, hz := range []int{20, 30, 60, 144, 240, 500, 1000} {
				g := game{world.NewRunner(world.New(s, world.Options{NewEngine: engine, Hz: hz}), nil)}
				if c.shot > 0 {
					g.do(world.Command{Action: world.Shoot, Point: mgl64.Vec3{-1, 1.1, 0}, Vector: mgl64.Vec3{c.shot, 0, 0}})
				}
				if g.run(hz * 3 / 2); (g.character().Phase != world.Walking) != c.falls {
					t.Errorf("at %d Hz, %+v left it in phase %d", hz, c, g.character().Phase)
				}
			}
		}
	})
}
