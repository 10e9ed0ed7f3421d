package netplay

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stallbox/stallbox/world"
)

func TestAStalledClientComesBackToThePresent(t *testing.T) {
	play(t, Yard, func(g *game) {
		stalled, other := g.join(), g.join()
		stalled.Controls.Press(world.ForwardButton)
		g.frames(60)
		tick, place := g.now().Tick, g.truePosition(stalled)

		g.framesOf(540, true, other)
		if g.now().Tick != tick+540 || other.Latest().Tick < tick+537 || !other.Status().Live {
			g.Fatal("a stalled client held up the server or another client")
		}
		if walked := g.truePosition(stalled).Sub(place).Len(); walked > 1.5 {
			g.Errorf("its character walked on for %v m", walked)
		}
		if waiting := len(stalled.link.inbox); waiting > 15 {
			g.Errorf("%d snapshots piled up", waiting)
		}

		view := stalled.Frame(9 * time.Second)
		if late := g.now().Time - view.Drawn(Coaster).Position[0]/2; late > 0.2 || view.Frame.Ticks != 1 {
			g.Errorf("its first frame is %v s late, and ran %d ticks", late, view.Frame.Ticks)
		}
		place = g.truePosition(stalled)
		for range 60 {
			before := view.Drawn(Coaster).Position[0]
			g.frame()
			if speed := (view.Drawn(Coaster).Position[0] - before) / frame.Seconds(); math.Abs(speed-2) > 0.21 {
				g.Fatalf("a body at 2 m/s is then drawn at %v m/s", speed)
			}
		}
		if g.truePosition(stalled).Sub(place).Len() < 3 {
			g.Error("the key that was held throughout no longer walks")
		}
	})
}

func TestAfterAStalledServerNothingAtRestHasMoved(t *testing.T) {
	play(t, Yard, func(g *game) {
		g.load(Yard, world.Options{KeepAwake: true, NoPlayer: true})
		c := g.join()
		g.frames(120)
		crate, own, energy := c.view.Drawn(Crate).Position, DrawnPosition(&c.view), c.view.Energy()

		if err := c.StallServer(3 * time.Second); err != nil {
			g.Fatal(err)
		}
		g.frame()
		if first, second := g.host.StallRequest(), g.host.StallRequest(); first != 3*time.Second || second != 0 {
			g.Fatalf("the host was asked for %v and then %v", first, second)
		}
		g.framesOf(180, false, c)
		if s := c.Status(); s.Live || s.Gone || !strings.Contains(s.Text, "stalled") {
			g.Errorf("meanwhile the status is %+v", s)
		}
		if ticks := g.runner.Frame(3 * time.Second).Frame.Ticks; ticks != 15 {
			g.Errorf("the stall became %d ticks", ticks)
		}
		for range 120 {
			g.frame()
			moved := max(c.view.Drawn(Crate).Position.Sub(crate).Len(), DrawnPosition(&c.view).Sub(own).Len())
			if gain := c.view.Energy() - energy; moved > 1e-3 || gain > 0.01*90 {
				g.Fatalf("something moved by %v m, and %v J were gained", moved, gain)
			}
		}
		if !c.Status().Live {
			g.Error(c.Status().Text)
		}
	})
}

func TestAServerIsOnlyStalledIfItAllowsIt(t *testing.T) {
	play(t, Yard, func(g *game) {
		g.host.options.AllowStall = false
		g.load(Yard, world.Options{})
		c := g.join()
		if err := c.StallServer(time.Second); err == nil || !strings.Contains(err.Error(), "--allow-stall") {
			g.Errorf("the client says %v", err)
		}
		c.link.askToStall(time.Second)
		if g.frames(3); g.host.StallRequest() != 0 {
			g.Error("the host took the request")
		}
	})
}

func TestWhenTheServerIsGoneTheClientSaysSoAndRejoinsOrCarriesOn(t *testing.T) {
	play(t, "stairs", func(g *game) {
		c, _ := g.join(), g.join()
		g.frames(11) // before the hard landings, which also depend on solver memory that no client is sent
		g.host.Close()
		g.framesOf(2, false, g.clients...)
		if s := c.Status(); !s.Gone || s.Live || !strings.Contains(s.Text, "shut down") {
			g.Fatalf("the status is %+v", s)
		}
		c.Controls.Press(world.JumpButton)
		c.Controls.Press(world.ForwardButton)
		if g.framesOf(1, false, c); c.Status().Refusal == "" {
			g.Error("a press was dropped in silence")
		}

		s, err := c.Alone()
		if err != nil {
			g.Fatal(err)
		}
		alone := world.NewRunner(world.New(s, world.Options{NewEngine: NewFeather}), nil)
		last, own := g.now(), g.truePosition(c)
		if len(s.Bodies) != len(last.Scene.Bodies) || len(s.Joints) != len(last.Scene.Joints) || s.Engine != "feather" ||
			DrawnPosition(alone.Store.Get()).Sub(own).Len() > 1e-4 {
			g.Fatal("the scene to carry on with has other bodies, or the player elsewhere")
		}
		for range 6 {
			alone.Step()
			g.runner.Step()
		}
		for id := range s.Bodies {
			if apart := alone.Store.Get().States[id].Position.Sub(g.now().States[id].Position).Len(); apart > 0.015 {
				g.Fatalf("alone, body %d goes %v m from where it would have", id, apart)
			}
		}

		g.framesOf(180, false, g.clients...)
		if !strings.Contains(c.Status().Text, "refused") {
			g.Errorf("after some retries the status is %q", c.Status().Text)
		}
		g.start(Yard)
		g.until(200, "rejoining", func() bool { return c.Status().Live && g.clients[1].Status().Live })
		place := g.truePosition(c)
		if g.frames(60); g.truePosition(c).Sub(place).Len() < 2 || len(g.consumed(world.Jump)) > 0 {
			g.Error("after rejoining, a held key should walk and an old press should be forgotten")
		}
		g.agree()
	})
}

func TestAPausedHostCanBeJoinedAndKeepsItsClients(t *testing.T) {
	play(t, Yard, func(g *game) {
		g.runner.Pause()
		c := g.join()
		g.frames(int(2 * timeout / frame))
		g.runner.Resume()
		if g.frames(30); !c.Status().Live || g.said("left") || ownEntity(&c.view) == nil {
			g.Errorf("the status is %q, and the host said %q", c.Status().Text, g.log)
		}
	})
}
