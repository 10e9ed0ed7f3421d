package netplay

import (
	"bytes"
	"context"
	"math"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

// raw connects without a client behind it.
func (g *game) raw() *websocket.Conn {
	g.Helper()
	conn, err := shakeHands(g.Context(), g.host.URL(), g.dialer())
	if err != nil {
		g.Fatal(err)
	}
	g.Cleanup(func() { _ = conn.CloseNow() })
	g.frames(3)
	return conn
}

func message(tick uint32, count int, c world.Command) []byte {
	in := input{through: tick, commands: slices.Repeat([]stamped{{tick, c}}, count)}
	return in.cut()
}

func TestABadClientIsDroppedAndHarmsNobody(t *testing.T) {
	jump := world.Command{Action: world.Jump}
	var flood [][]byte
	for tick := range uint32(2 * maxQueue / commandsPerInput) {
		flood = append(flood, message(tick+1, commandsPerInput, jump))
	}
	for why, messages := range map[string][][]byte{
		"not a whole number":  {[]byte("hello, server")},
		"over the size limit": {bytes.Repeat([]byte{1}, maxInputBytes+100)},
		"unknown action":      {message(1, 1, world.Command{Action: 200})},
		"is not within":       {message(1, 1, world.Command{Action: world.Blast, Point: mgl64.Vec3{math.NaN()}})},
		"went backwards":      {message(5, 1, jump), message(5, 1, jump)},
		"for 9s at most":      {(&input{stall: time.Minute}).cut()},
		"were waiting":        flood,
		"nothing came":        nil,
	} {
		t.Run(why, func(t *testing.T) {
			play(t, Yard, func(g *game) {
				good, bad := g.join(), g.raw() // which never reads, either
				go func() {
					for _, m := range messages {
						_ = bad.Write(context.Background(), websocket.MessageBinary, m) // it is cut off on the way
					}
				}()
				g.until(int(2*timeout/frame), "dropping it", func() bool {
					if g.now().Tick-good.Latest().Tick > snapshotTicks {
						g.Fatal("the good client fell behind")
					}
					return g.said("player 3 left")
				})
				if !g.said(why) || len(g.now().Players) != 1 {
					g.Errorf("%d players are left, and the host said %q", len(g.now().Players), g.log)
				}
				g.agree()
			})
		})
	}
}

func TestAClientControlsOnlyItsOwn(t *testing.T) {
	play(t, Yard, func(g *game) {
		victim, c := g.join(), g.join()
		theirs := g.character(victim).Entity
		g.frames(30)
		for _, command := range []world.Command{
			{Action: world.Reset}, {Action: world.SleepOff}, {Action: world.SleepOn},
			{Action: world.Grab, Entity: theirs}, {Action: world.Teleport, Entity: theirs}, {Action: world.Delete, Entity: theirs},
		} {
			c.Controls.Send(command)
			if g.frame(); c.Status().Refusal == "" {
				g.Errorf("the client does not say why action %d is refused", command.Action)
			}
			c.link.send([]world.Command{command}) // as a changed client might
			if g.frames(10); len(g.consumed(command.Action)) > 0 {
				g.Errorf("the host obeyed action %d", command.Action)
			}
		}
		c.link.send([]world.Command{{Action: world.GoLimp, Player: 1}})
		if g.frames(10); g.character(victim).Phase != world.Walking || g.character(c).Phase != world.Limp {
			g.Error("a command in another's name did not fall on its sender")
		}
	})
}

func TestCommandsAreTakenNoFasterThanTheRate(t *testing.T) {
	play(t, Yard, func(g *game) {
		c := g.join()
		for range 500 {
			c.Controls.Send(world.Command{Action: world.Release})
		}
		g.frames(121)
		if got := len(g.consumed(world.Release)); got < 3*maxActionRate-3 || got > 3*maxActionRate {
			g.Errorf("%d commands were taken in 2 s, want a burst and %d a second", got, maxActionRate)
		}
	})
}

func TestNoTickTakesMoreThanItsShareOfAClientsCommands(t *testing.T) {
	play(t, Yard, func(g *game) {
		c, drag := g.join(), world.Command{Action: world.Drag} // which is not held to the rate
		most := 0
		g.runner.Groups.EveryTick.Add(func(float64) { most = max(most, len(g.runner.LastTick().Commands)) })
		c.link.send(slices.Repeat([]world.Command{drag}, 100))
		if g.frames(20); most != maxCommandsPerTick || len(g.consumed(world.Drag)) != 100 {
			g.Errorf("%d commands were taken, up to %d in a tick", len(g.consumed(world.Drag)), most)
		}
	})
}

func TestMessagesAreReadNoFasterThanTheRate(t *testing.T) {
	play(t, Yard, func(g *game) {
		conn, began := g.raw(), time.Now()
		for range 3*maxInputsPerSecond + 1 {
			if err := conn.Write(g.Context(), websocket.MessageBinary, nil); err != nil {
				g.Fatal(err)
			}
		}
		if took := time.Since(began); took < 2*time.Second || took > 3*time.Second || g.host.Clients() != 1 {
			g.Errorf("three seconds' worth was read in %v, and %d clients are left", took, g.host.Clients())
		}
	})
}

func TestAClientHangsUpOnASnapshotOverTheLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("it sends 160 MiB")
	}
	play(t, Yard, func(g *game) {
		c := g.join()
		out, err := g.host.seats[0].socket.Writer(g.Context(), websocket.MessageBinary)
		sent, piece := 0, make([]byte, 1<<20)
		for ; err == nil && sent < 2*maxSnapshotBytes; sent += len(piece) {
			_, err = out.Write(piece)
		}
		g.until(600, "hanging up", func() bool { return c.Status().Gone })
		if text := c.Status().Text; !strings.Contains(text, "over the size limit") || sent <= maxSnapshotBytes || err == nil {
			g.Errorf("after %d bytes the client says %q", sent, text)
		}
	})
}

func TestAClientJoinsAWorldOfManyLikeBodies(t *testing.T) {
	play(t, Yard+"[[grids]]\nradius = 0.1\ncount = [30, 1, 30]\nposition = [50, 0.1, 50]\nasleep = true", func(g *game) {
		g.join()
		g.agree()
	})
}

func TestClientsCannotFillTheWorld(t *testing.T) {
	play(t, "gravity = [0, 0, 0]", func(g *game) {
		g.load("gravity = [0, 0, 0]", world.Options{})
		c := g.join()
		for i := range maxAddedBodies {
			g.runner.Controls.Send(world.Command{Action: world.SpawnBall, Point: mgl64.Vec3{float64(i)}})
		}
		g.frames(6)
		c.Controls.Send(world.Command{Action: world.SpawnCrate})
		g.frame()
		refusal := c.Status().Refusal
		c.link.send([]world.Command{{Action: world.SpawnCrate}})
		if g.frames(6); !strings.Contains(refusal, "delete some") || len(g.consumed(world.SpawnCrate)) > 0 {
			g.Errorf("a spawn got through, or the client only said %q", refusal)
		}
	})
}

func TestWhoMayJoin(t *testing.T) {
	play(t, Yard, func(g *game) {
		refused := func(url, want string) {
			if _, err := g.tryToJoin(url); err == nil || !strings.Contains(err.Error(), want) {
				g.Errorf("joining %s gives %v, want %q", url, err, want)
			}
		}
		refused(g.host.URL()+"x", "token is wrong")
		refused("ws://127.0.0.1:1/", "not a join URL")

		direct := &http.Client{Transport: &http.Transport{DialContext: g.dialer(), DisableKeepAlives: true}}
		_, response, err := websocket.Dial(g.Context(), g.host.URL(), &websocket.DialOptions{
			HTTPClient: direct, Subprotocols: []string{protocol}, HTTPHeader: http.Header{"Origin": {"https://elsewhere.example"}},
		})
		if err == nil || response.StatusCode != http.StatusForbidden {
			g.Errorf("a page from another origin gets %v", err)
		}
		conn, _, err := websocket.Dial(g.Context(), g.host.URL(), &websocket.DialOptions{HTTPClient: direct, Subprotocols: []string{"stallbox.0"}})
		if err == nil {
			_, _, err = conn.Read(g.Context())
		}
		if !strings.Contains(err.Error(), "same version") {
			g.Errorf("another version gets %v", err)
		}

		first := g.raw()
		for range maxClients - 1 {
			g.raw()
		}
		refused(g.host.URL(), "full")
		_ = first.CloseNow() // the join below shows that it worked
		g.frames(2)
		g.join()
	})
}

func TestAPausedHostDoesNotFillUpWithClientsThatLeft(t *testing.T) {
	play(t, "ragdoll", func(g *game) {
		g.runner.Pause()
		for range maxClients + 1 {
			_ = g.raw().CloseNow() // the join below shows that it worked
			g.frames(2)
		}
		g.join()
	})
}

func TestAHostListensOnLoopbackWithARandomToken(t *testing.T) {
	tokens := map[string]bool{}
	for _, address := range []string{"", "0", ":0"} {
		host, err := Listen(Options{Address: address})
		if err != nil {
			t.Fatal(err)
		}
		host.Close()
		token := host.URL()[strings.LastIndex(host.URL(), "/")+1:]
		if !strings.HasPrefix(host.URL(), "ws://127.0.0.1:") || len(token) < 26 || tokens[token] {
			t.Errorf("the address %q gives %s", address, host.URL())
		}
		tokens[token] = true
	}
}

func TestTheURLOfAHostOnEveryAddressNamesTheMachine(t *testing.T) {
	name, err := os.Hostname()
	if got := reachable(&net.TCPAddr{IP: net.IPv6zero, Port: 7420}); err != nil || got != name+":7420" {
		t.Errorf("it is %s, and the machine is %s (%v)", got, name, err)
	}
}
