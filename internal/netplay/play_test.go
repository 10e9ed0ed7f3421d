package netplay

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

func TestClientsFollowEveryToolAndEndOnTheHostsPoses(t *testing.T) {
	play(t, "stairs", func(g *game) {
		g.load("stairs", world.Options{})
		for g.delay = 0; len(g.clients) < 3; g.delay += 40 * time.Millisecond {
			g.jitter = g.delay / 2
			g.join()
		}
		random := rand.New(rand.NewPCG(7, 7))
		for range 100 {
			controls := &g.runner.Controls
			if i := random.IntN(4); i < 3 {
				controls = &g.clients[i].Controls
			}
			controls.Send(world.Command{
				Action: world.Action(1 + random.IntN(int(world.Reset))), Entity: g.now().Entities[random.IntN(len(g.now().Entities))].ID,
				Point: mgl64.Vec3{8*random.Float64() - 4, 4 * random.Float64(), 8 * random.Float64()}, Vector: mgl64.Vec3{1, 0, -1},
			})
			g.frames(4)
		}
		g.agree()
		if g.said("left") {
			g.Fatal(g.log)
		}
	})
}

func TestEachRoleHasItsFlags(t *testing.T) {
	const all, shown = world.Input | world.Simulation | world.Presentation, world.Presentation
	play(t, Yard, func(g *game) {
		c := g.join()
		check := func(role string, s *world.Snapshot, player world.PlayerID, want world.Mode) {
			e := s.Entity(s.Player(player).Character.Entity)
			if e.Mode != want || s.Bodies[e.Bodies[0]].Visible != want.Has(world.Presentation) || s.Bodies[e.Bodies[len(e.Bodies)-1]].Visible {
				g.Errorf("%s has the flags %03b, want %03b, or the wrong bodies are drawn", role, e.Mode, want)
			}
		}
		check("a player on a dedicated server", g.now(), 1, world.Simulation)
		g.runner.Controls.Send(world.Command{Action: world.Reset})
		if g.frames(3); g.now().Resets != 0 {
			g.Error("a dedicated server took input")
		}

		g.load(Yard, world.Options{})
		g.frames(30)
		check("the host's own player", g.now(), world.LocalPlayer, all)
		check("a hosted player", g.now(), 1, world.Simulation|shown)
		check("the client's own player", &c.view, world.LocalPlayer, all)
		check("a remote player", &c.view, 1, shown)
		predicted := c.own.runner.World().Snapshot()
		if predicted.Awake() != 1 {
			g.Errorf("the client simulates %d bodies, want only its capsule", predicted.Awake())
		}
	})
}

func TestEachCommandIsConsumedOnceAndInOrder(t *testing.T) {
	play(t, Yard, func(g *game) {
		g.delay, g.jitter = 100*time.Millisecond, 50*time.Millisecond
		c := g.join()
		var want []float64
		send := func(count int) {
			for range count {
				want = append(want, float64(100+len(want)))
				c.Controls.Send(world.Command{Action: world.Blast, Player: 77, Point: mgl64.Vec3{want[len(want)-1]}})
			}
		}
		for range 20 {
			send(1)
			g.frames(3)
		}
		send(2 * commandsPerInput) // over the rate, and over a message's size
		g.frame()
		for range 6 { // a stalled server
			send(1)
			g.framesOf(30, false, c)
		}
		g.runner.Frame(3 * time.Second)
		send(2)
		g.framesOf(120, true) // a stalled client
		c.Frame(2 * time.Second)
		g.frames(300)

		var got []float64
		for _, command := range g.consumed(world.Blast) {
			if got = append(got, command.Point[0]); command.Player != 1 {
				g.Fatalf("a command ran as player %d", command.Player)
			}
		}
		if !slices.Equal(got, want) {
			g.Fatalf("the host consumed %v, want %v", got, want)
		}
	})
}

func TestSnapshotsComeEveryThirdTickWithoutSleepers(t *testing.T) {
	play(t, Yard+"[[stacks]]\ncount = 3\nhalf_extents = [0.3, 0.3, 0.3]\nposition = [9, 0, 9]\n", func(g *game) {
		c := g.join()
		g.until(600, "sleep", func() bool { return g.now().Awake() == 0 })
		g.frames(120)
		before, ticks := g.host.BytesSent(), map[int64]bool{}
		for range 60 {
			g.frame()
			ticks[c.Latest().Tick] = true
		}
		const oneBody = 130 // bytes: the header and the coaster, and less than a second body
		if each := (g.host.BytesSent() - before) / 20; each > oneBody || len(ticks) < 20 || len(ticks) > 21 {
			g.Errorf("%d snapshots in 60 ticks, of %d bytes each", len(ticks), each)
		}
		if !c.Latest().States[Crate].Asleep {
			g.Error("the client does not know that the crate sleeps")
		}
	})
}

func TestUnderDelayAndJitterMotionIsSmoothAndTheCharacterAnswersAtOnce(t *testing.T) {
	for _, hz := range []int{20, 60, 240} {
		t.Run(fmt.Sprint(hz, " Hz"), func(t *testing.T) {
			play(t, Yard, func(g *game) {
				g.load(Yard, world.Options{Hz: hz, NoPlayer: true})
				g.delay, g.jitter = 100*time.Millisecond, 50*time.Millisecond
				c := g.join()
				g.frames(180)

				start := DrawnPosition(&c.view)
				c.Controls.Press(world.ForwardButton)
				for g.frame(); c.view.Frame.Ticks == 0; {
					g.frame()
				}
				if c.view.States[g.character(c).Capsule].Velocity[2] < 0.1 || g.truePosition(c).Sub(start).Len() > 1e-3 {
					g.Error("the character did not answer on the next tick, before the server had heard")
				}

				g.frames(30)
				var worstRemote, worstOwn, lateness float64
				for range 600 {
					remote, own := c.view.Drawn(Coaster).Position[0], DrawnPosition(&c.view)[2]
					g.frame()
					worstRemote = max(worstRemote, math.Abs((c.view.Drawn(Coaster).Position[0]-remote)/(2*frame.Seconds())-1))
					worstOwn = max(worstOwn, math.Abs((DrawnPosition(&c.view)[2]-own)/(4*frame.Seconds())-1))
					lateness = max(lateness, g.now().Time-c.view.Drawn(Coaster).Position[0]/2)
				}
				g.Logf("speeds were off by %.1f%% (remote) and %.1f%% (own) at worst; drawn up to %.0f ms late", 100*worstRemote, 100*worstOwn, 1000*lateness)
				if worstRemote > 0.11 || worstOwn > 0.2 || lateness > 0.2+10/float64(min(hz, 60)) {
					g.Error("motion was not smooth, or too late")
				}

				c.Controls.Release(world.ForwardButton)
				g.frames(120)
				if miss := DrawnPosition(&c.view).Sub(g.truePosition(c)).Len(); miss > 1e-3 {
					g.Errorf("the character stopped %v m from where the server has it", miss)
				}
			})
		})
	}
}

func TestWithSteadyDelayThePredictionNeedsNoCorrection(t *testing.T) {
	const wall = "[[bodies]]\nhalf_extents = [9, 2, 0.5]\nposition = [0, 2, 5]\nmass = 0\n"
	play(t, Yard+wall, func(g *game) {
		g.delay = 100 * time.Millisecond
		c := g.join()
		g.frames(60)
		c.Controls.Press(world.ForwardButton)
		highest := 0.0
		for i := range 180 {
			if c.Controls.Face(0.4); i%70 == 20 {
				c.Controls.Send(world.Command{Action: world.Jump})
			}
			g.frame()
			if highest = max(highest, DrawnPosition(&c.view)[1]); c.own.offset.Len() > 0.01 {
				g.Fatalf("frame %d is corrected by %v m", i, c.own.offset.Len())
			}
		}
		if at := DrawnPosition(&c.view); highest < 2 || math.Abs(at[2]-4.2) > 0.05 {
			g.Errorf("it rose to %v m and ended at %v, want a jump and then the wall", highest, at)
		}
	})
}

func TestAMispredictionGlidesAndATeleportDoesNot(t *testing.T) {
	play(t, Yard, func(g *game) {
		g.load(Yard, world.Options{NoPlayer: true})
		g.delay = 100 * time.Millisecond
		c := g.join()
		g.frames(60)
		c.Controls.Press(world.ForwardButton)
		g.frames(60)
		c.Controls.Send(world.Command{Action: world.GoLimp})
		c.Controls.Release(world.ForwardButton)
		pelvis := func() mgl64.Vec3 { return c.view.Drawn(ownEntity(&c.view).Bodies[0]).Position }
		phases := map[world.Phase]bool{}
		for range 900 {
			before := pelvis()
			g.frame()
			phases[c.view.Player(world.LocalPlayer).Character.Phase] = true
			if step := pelvis().Sub(before).Len(); step > 0.25 {
				g.Fatalf("the character jumped %v m in a frame", step)
			}
		}
		if len(phases) != 3 || g.character(c).Phase != world.Walking {
			g.Fatalf("it went through the phases %v", phases)
		}

		own, crate := DrawnPosition(&c.view), c.view.Drawn(Crate).Position
		shift := mgl64.Vec3{1}
		c.Controls.Send(world.Command{Action: world.Teleport, Entity: g.character(c).Entity, Part: 14, Point: own.Add(shift)})
		c.Controls.Send(world.Command{Action: world.Teleport, Entity: c.view.Bodies[Crate].Entity, Point: crate.Add(shift)})
		var moved [2]float64
		for range 60 {
			g.frame()
			moved = [2]float64{DrawnPosition(&c.view)[0] - own[0], c.view.Drawn(Crate).Position[0] - crate[0]}
			if math.Abs(moved[0]-0.5) < 0.45 || math.Abs(moved[1]-0.5) < 0.45 {
				g.Fatalf("a teleport was blended: %v", moved)
			}
		}
		if min(moved[0], moved[1]) < 0.95 {
			g.Errorf("they moved by %v", moved)
		}
	})
}

func TestARiderIsDrawnOnItsPlatform(t *testing.T) {
	const raft = "[[bodies]]\nhalf_extents = [4, 0.5, 4]\nposition = [0, -0.5, 0]\nvelocity = [1.5, 0, 0]\nkinematic = true\n[player]\nposition = [0, 0, 0]"
	play(t, raft, func(g *game) {
		g.delay = 100 * time.Millisecond
		c := g.join()
		g.frames(120)
		drawn, confirmed := DrawnPosition(&c.view).Sub(c.view.Drawn(0).Position), g.truePosition(c).Sub(g.now().States[0].Position)
		if drawn.Sub(confirmed).Len() > 0.03 {
			g.Errorf("it is drawn at %v on the platform, and stands at %v", drawn, confirmed)
		}
	})
}

func TestNewcomersGetRoomOfTheirOwn(t *testing.T) {
	for _, name := range []string{"stairs", "ragdoll", "course"} {
		t.Run(name, func(t *testing.T) {
			play(t, name, func(g *game) {
				for range 6 {
					g.join()
				}
				entries := g.consumed(world.Enter)
				for i, a := range entries {
					for _, b := range entries[:i] {
						if a.Point.Sub(b.Point).Len() < 0.55 {
							g.Errorf("players entered at %v and %v", a.Point, b.Point)
						}
					}
				}
				if len(entries) != 6 {
					g.Errorf("%d of 6 got a character", len(entries))
				}
			})
		})
	}
}
