package netplay

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

const frame = 16666667 * time.Nanosecond

// Yard is a scene with a crate to sleep, and a body whose place is a clock: it coasts along x at 2 m/s.
const Yard = `
[player]
position = [0, 0, 0]
[[bodies]]
half_extents = [200, 0.5, 200]
position = [0, -0.5, 0]
mass = 0
[[bodies]]
half_extents = [0.3, 0.3, 0.3]
position = [-8, 0.3, -8]
mass = 15
[[bodies]]
radius = 0.2
position = [0, 30, 0]
velocity = [2, 0, 0]
kinematic = true
`

// The bodies of the yard.
const (
	Crate   physics.BodyID = 1
	Coaster physics.BodyID = 2
)

func NewFeather(gravity mgl64.Vec3) physics.FullEngine { return feather.New(gravity) }

// Relay is the test proxy. It joins two connections, and holds what passes each way, in order, for
// delay give or take jitter.
func Relay(a, b net.Conn, delay, jitter time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	oneWay := func(from, to net.Conn, seed uint64) {
		packets := make(chan packet, 4096)
		go func() {
			defer to.Close()
			for p := range packets {
				time.Sleep(time.Until(p.due))
				_, _ = to.Write(p.data) // the other direction notices
			}
		}()
		defer close(packets)
		random, buffer := rand.New(rand.NewPCG(seed, 0)), make([]byte, 1<<16)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			packets <- packet{append([]byte(nil), buffer[:n]...), time.Now().Add(delay - jitter + time.Duration(random.Int64N(int64(2*jitter+1))))}
		}
	}
	go oneWay(a, b, 1)
	go oneWay(b, a, 2)
}

// pipes is a listener in memory, so that a whole game can run on a virtual clock.
type pipes struct {
	conns  chan net.Conn
	closed chan struct{}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.conns:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error   { close(p.closed); return nil }
func (p *pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1} }

// game is a host and its clients, all real but for the clock and the wire.
type game struct {
	*testing.T
	host          *Host
	runner        *world.Runner
	listener      atomic.Pointer[pipes] // clients dial it from their own goroutines
	delay, jitter time.Duration         // for the next connection
	clients       []*Client
	log           []string
	commands      []world.Command // that the host's ticks have consumed
}

// play runs a test on a virtual clock, against a dedicated server of a scene in TOML or a built-in one.
func play(t *testing.T, source string, test func(g *game)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		g := &game{T: t}
		g.start(source)
		defer func() {
			for _, c := range g.clients {
				c.Close()
			}
			g.host.Close()
			time.Sleep(time.Minute)
		}()
		test(g)
	})
}

func (g *game) start(source string) {
	g.listener.Store(&pipes{make(chan net.Conn), make(chan struct{})})
	g.host = serve(g.listener.Load(), Options{Token: "the-test-servers-token", AllowStall: true, Log: func(line string) { g.log = append(g.log, line) }})
	g.load(source, world.Options{Role: world.Dedicated, NoPlayer: true})
}

func newRunner(tb testing.TB, source string, options world.Options) *world.Runner {
	tb.Helper()
	s, err := scene.Parse("test", []byte(source), scene.TOML)
	if scene.About(source) != "" {
		s, err = scene.Load(source)
	}
	if err != nil {
		tb.Fatal(err)
	}
	options.NewEngine = NewFeather
	return world.NewRunner(world.New(s, options), nil)
}

func (g *game) load(source string, options world.Options) {
	g.runner = newRunner(g, source, options)
	g.runner.Groups.EveryTick.Add(func(float64) { g.commands = append(g.commands, g.runner.LastTick().Commands...) })
	g.host.Attach(g.runner, "feather")
}

// dialer connects through the proxy, or straight if there is no delay.
func (g *game) dialer() dialer {
	delay, jitter := g.delay, g.jitter
	return func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		if delay > 0 {
			in, out := net.Pipe()
			Relay(far, in, delay, jitter)
			far = out
		}
		listener := g.listener.Load()
		select {
		case listener.conns <- far:
			return near, nil
		case <-listener.closed:
			return nil, errors.Join(errors.New("connection refused"), near.Close())
		}
	}
}

func (g *game) tryToJoin(url string) (c *Client, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		c, err = join(url, NewFeather, g.dialer())
	}()
	for {
		select {
		case <-done:
			if err == nil {
				g.clients = append(g.clients, c)
			}
			return c, err
		default:
			g.frame()
		}
	}
}

func (g *game) join() *Client {
	g.Helper()
	c, err := g.tryToJoin(g.host.URL())
	if err != nil {
		g.Fatal(err)
	}
	return c
}

// frame runs one frame of the host and of every client.
func (g *game) frame() { g.framesOf(1, true, g.clients...) }

func (g *game) frames(count int) { g.framesOf(count, true, g.clients...) }

// framesOf lets time pass in which only some have frames. The others are stalled.
func (g *game) framesOf(count int, host bool, clients ...*Client) {
	for range count {
		time.Sleep(frame)
		synctest.Wait()
		if host {
			g.runner.Frame(frame)
			synctest.Wait()
		}
		for _, c := range clients {
			c.Frame(frame)
			synctest.Wait()
		}
	}
}

func (g *game) until(most int, what string, holds func() bool) {
	g.Helper()
	for ; !holds(); most-- {
		if most == 0 {
			g.Fatalf("%s did not happen; the host said %q", what, g.log)
		}
		g.frame()
	}
}

func (g *game) now() *world.Snapshot { return g.runner.Store.Get() }

func (g *game) said(text string) bool { return strings.Contains(strings.Join(g.log, "\n"), text) }

func (g *game) consumed(action world.Action) (found []world.Command) {
	for _, c := range g.commands {
		if c.Action == action {
			found = append(found, c)
		}
	}
	return found
}

// agree stops the host's ticks, and requires that every client comes to have, and to draw, its poses.
func (g *game) agree() {
	g.Helper()
	g.runner.Pause()
	g.frames(150)
	for i, c := range g.clients {
		got, want := c.Latest(), g.now()
		if got.Tick != want.Tick || PoseHash(got) != PoseHash(want) || len(got.Joints) != len(want.Joints) {
			g.Fatalf("client %d ends on tick %d with other poses or joints than the host's at tick %d: %s", i, got.Tick, want.Tick, c.Status().Text)
		}
		own := c.view.Player(world.LocalPlayer).Character.Entity
		for id, body := range want.Bodies {
			if body.Entity != 0 && body.Entity != own && c.view.Drawn(physics.BodyID(id)).Position.Sub(want.States[id].Position).Len() > 1e-4 {
				g.Fatalf("client %d draws body %d elsewhere", i, id)
			}
		}
	}
	g.runner.Resume()
}

// character returns a client's character as the host has it.
func (g *game) character(c *Client) world.Character {
	return g.now().Player(c.own.confirmed.player).Character
}

func (g *game) truePosition(c *Client) mgl64.Vec3 {
	return g.now().States[g.character(c).Capsule].Position
}

// DrawnPosition returns where a snapshot shows the local player's character.
func DrawnPosition(s *world.Snapshot) mgl64.Vec3 {
	return s.Drawn(s.Player(world.LocalPlayer).Character.Capsule).Position
}
