package world_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

const walker = "[[ragdolls]]\nclip = 'walk'\n"

// offClip returns how far the limb that is furthest from its clip is, for a figure that follows the ground's body.
func (g game) offClip() (metres float64) {
	s := g.now()
	def := s.Bodies[1].Def
	feet, heading := def.Act.PlaceAt(s.SceneTime)
	local := def.Act.Clip.At(def.Act.Time + s.SceneTime)
	feet.Y = 0
	local.Root = physics.Pose{Position: feet.Mgl(), Rotation: vec.Turn(vec.V{Y: 1}, heading).Mgl()}.Mul(local.Root)
	poses := def.Figure.Pose(&local)
	for part := range def.Figure.Parts {
		metres = max(metres, s.States[1+part].Position.Sub(poses[part].Position).Len())
	}
	return metres
}

func (g game) worstOver(ticks int, measure func() float64) (worst float64) {
	for range ticks {
		g.Step()
		worst = max(worst, measure())
	}
	return worst
}

func TestAHitStaggersAWalkerAndItRecovers(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		g := start(t, engine, ground+walker+"speed = 1.2\ncircle = 4\nposition = [0, 0.5, 0]")
		least, gain := math.Inf(1), 0.0
		g.Groups.EveryTick.Add(func(float64) {
			s := g.World().Snapshot()
			least = min(least, s.Energy()-s.Work)
			gain = max(gain, s.Energy()-s.Work-least)
		})
		g.run(70)
		before := g.worstOver(70, g.offClip)
		g.do(world.Command{Action: world.Shoot, Point: g.named("chest").Add(mgl64.Vec3{0.6, 0, 0}), Vector: mgl64.Vec3{-25, 0, 0}})
		struck := g.worstOver(120, g.offClip)
		if after := g.worstOver(70, g.offClip); before > 0.1 || struck < 0.3 || after > 0.1 {
			t.Errorf("it was off its clip by %v m, then %v m when it was hit, and then %v m", before, struck, after)
		}
		if gain > 0.1*75 || g.now().Work < 100 {
			t.Errorf("%v J came from nowhere, and %v J were booked as work", gain, g.now().Work)
		}
	})
}

func TestMuscleSetsHowMuchAFigureCanBear(t *testing.T) {
	for muscle, stands := range map[string]bool{"1": true, "0.4": true, "0.02": false, "0": false} {
		g := start(t, newSoftstep, ground+"[[ragdolls]]\nclip = 'run'\nangles = [20, 0, 0]\nposition = [0, 0.1, 0]\nmuscle = "+muscle)
		if g.run(180); (g.named("head")[1] > 1.4) != stands {
			t.Errorf("with muscle %s its head is %v m up", muscle, g.named("head")[1])
		}
	}
}

func TestAClipGoesByTicksAndNeverByFrames(t *testing.T) {
	steady := start(t, newSoftstep, ground+walker)
	want := steady.hashes()
	steady.run(60)

	stalled := start(t, newSoftstep, ground+walker)
	got := stalled.hashes()
	for _, length := range []time.Duration{100 * time.Millisecond, 3 * time.Second, 7 * time.Millisecond, 200 * time.Millisecond} {
		stalled.Frame(length)
	}
	if tick := stalled.now().Tick; tick < 30 || got[tick] != want[tick] {
		t.Errorf("after a stall, tick %d differs", tick)
	}
}

func TestAFigureThatStandsStillFallsAsleep(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		g := start(t, engine, ground+"[[ragdolls]]\nclip = 'stand'")
		g.until(t, 300, "sleep", func() bool { return g.now().Awake() == 0 })
		if g.run(30); g.now().Awake() > 0 || g.offClip() > 0.02 {
			t.Errorf("%d bodies woke, and it is %v m off its clip", g.now().Awake(), g.offClip())
		}
	})
}

func TestAWalkerCanBeMovedDeletedAndRecorded(t *testing.T) {
	g, _ := startBeside(t, newSoftstep, waver(), ground+"[[ragdolls]]\nrig = 'hero.glb'\nclip = 'wave'\nheight = 1.5\n")
	verify := g.record(t, newSoftstep)
	g.run(40)
	g.do(world.Command{Action: world.Teleport, Entity: g.newest().ID, Point: mgl64.Vec3{6, 1.2, 0}})
	if g.run(90); math.Abs(g.named("pelvis")[0]-6) > 0.1 || g.offClip() > 0.1 {
		t.Errorf("it is at %v, %v m off its clip", g.named("pelvis"), g.offClip())
	}
	g.do(world.Command{Action: world.Delete, Entity: g.newest().ID})
	g.do(world.Command{Action: world.SpawnRagdoll})
	if g.run(10); g.World().Err() != nil || len(g.now().Entities) != 2 {
		t.Errorf("%v, with %d entities", g.World().Err(), len(g.now().Entities))
	}
	verify()
}
