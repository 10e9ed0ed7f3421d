package netplay

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	waitingAfter = 500 * time.Millisecond // without a snapshot, after which the client says so and stands still
	longestLead  = 2                      // s of ticks that the client may run unheard
	retryEvery   = time.Second
)

// NewEngine makes the engine that a client predicts with.
type NewEngine func(gravity mgl64.Vec3) physics.FullEngine

// Client plays in a server's world.
type Client struct {
	// Controls is the player's input.
	Controls world.Controls

	newEngine NewEngine
	links     chan *link // each new connection
	retried   chan error // why the last try at one failed
	cancel    context.CancelFunc
	running   sync.WaitGroup

	link    *link
	down    error         // why it is, if so
	quiet   time.Duration // since the last report
	remote  playout
	own     prediction
	walk    world.Command
	refusal error
	view    world.Snapshot
}

// Status is how a client stands with its server.
type Status struct {
	Live    bool   // whether snapshots are coming
	Gone    bool   // whether the connection is down, and being tried again
	Text    string // the same for the user, in one line
	Refusal string // why a command was not sent in the last frame, if one was not
}

// Retrying ends the text of a status in which the server is gone.
const Retrying = "; trying again"

// Join connects to the URL that a host printed, and waits for its world. Once joined, the client
// connects again whenever it has to, until it is closed.
func Join(url string, newEngine NewEngine) (*Client, error) {
	return join(url, newEngine, new(net.Dialer).DialContext)
}

func join(url string, newEngine NewEngine, dial dialer) (*Client, error) {
	host, err := checkURL(url)
	if err != nil {
		return nil, err
	}
	life, cancel := context.WithCancel(context.Background())
	first, err := connect(life, url, dial)
	if err != nil {
		cancel()
		return nil, fmt.Errorf("cannot join %s: %w", host, err)
	}
	c := &Client{newEngine: newEngine, links: make(chan *link), retried: make(chan error, 1), cancel: cancel, link: first}
	c.running.Go(func() { c.reconnect(life, first, func() (*link, error) { return connect(life, url, dial) }) })
	c.Frame(0)
	return c, nil
}

// reconnect replaces each link that goes down.
func (c *Client) reconnect(ctx context.Context, l *link, connect func() (*link, error)) {
	for {
		<-l.done
		select {
		case <-ctx.Done():
			return
		case <-time.After(retryEvery):
		}
		next, err := connect()
		if err != nil {
			select {
			case c.retried <- err:
			default:
			}
			continue
		}
		l = next
		select {
		case c.links <- next:
		case <-ctx.Done():
		}
	}
}

// Frame advances by one frame that took delta of wall time, and returns what to draw, which lasts
// until the next frame. The client's own player is [world.LocalPlayer] there.
func (c *Client) Frame(delta time.Duration) *world.Snapshot {
	c.refusal, c.quiet = nil, c.quiet+delta
	c.receive()

	ticks := 0
	switch {
	case c.down != nil:
		if slices.ContainsFunc(c.take(nil), func(c world.Command) bool { return c.Action != world.Walk && c.Action != world.Drag }) {
			c.refusal = errGone
		}
	case delta > loop.MaxFrame: // the server has moved on, so there is nothing to catch up on: one tick takes the input
		ticks = c.own.runner.Frame(time.Second/time.Duration(c.own.confirmed.Hz) + 1).Frame.Ticks
	default:
		ticks = c.own.runner.Frame(delta).Frame.Ticks
	}

	c.remote.advance(delta, c.Status().Live)
	c.view = c.remote.snapshot()
	c.view.Frame.Delta, c.view.Frame.Ticks = delta, ticks
	c.own.draw(&c.view, c.remote.shown, delta)
	return &c.view
}

var errGone = errors.New("the server is gone")

// receive takes in what the network has brought since the last frame.
func (c *Client) receive() {
	select {
	case c.link = <-c.links:
		c.down, c.own = nil, prediction{}
	case err := <-c.retried:
		if c.down != nil {
			c.down = err
		}
	default:
	}
	reports, down := c.link.collect()
	if c.down == nil {
		c.down = down
	}
	if len(reports) == 0 {
		return
	}
	newest := reports[len(reports)-1]
	if c.own.confirmed == nil {
		c.own.confirmed = newest
	}
	if c.own.runner == nil || c.own.confirmed.Scene != newest.Scene {
		c.remote = playout{shown: reports[0].Time, underrun: true}
		c.own.runner = world.NewRunner(world.NewPrediction(&newest.Snapshot, world.Options{NewEngine: c.newEngine}), nil)
		c.own.runner.Source, c.own.runner.Halt = c.tick, c.halted
	}
	c.quiet, c.remote.reports = 0, append(c.remote.reports, reports...)
	c.own.correct(newest, &c.remote)
}

// take appends the player's commands for one tick. Walking is repeated for as long as it is held.
func (c *Client) take(commands []world.Command) []world.Command {
	commands = c.Controls.Take(commands)
	if i := slices.IndexFunc(commands, func(c world.Command) bool { return c.Action == world.Walk }); i >= 0 {
		c.walk = commands[i]
	} else if c.walk.Vector != (mgl64.Vec3{}) {
		commands = append(commands, c.walk)
	}
	return commands
}

// tick sends one tick's commands, and returns those that the prediction acts on.
func (c *Client) tick(_ int64, commands []world.Command) []world.Command {
	confirmed := c.own.confirmed
	commands = slices.DeleteFunc(c.take(commands), func(command world.Command) bool {
		err := permit(command, &confirmed.Snapshot, func() bool { return confirmed.full })
		if err != nil {
			c.refusal = err
		}
		return err != nil
	})
	c.link.send(commands)
	commands = slices.DeleteFunc(commands, func(c world.Command) bool { return !c.Predictable() })
	c.own.unacked = append(c.own.unacked, slices.Clone(commands))
	return commands
}

// halted reports whether to stop predicting. Presses wait in the controls meanwhile, and none is lost.
func (c *Client) halted() bool {
	return c.quiet > waitingAfter || len(c.own.unacked) >= longestLead*c.own.confirmed.Hz
}

// Status describes the connection as the last frame left it.
func (c *Client) Status() (s Status) {
	switch confirmed := c.own.confirmed; {
	case c.down != nil:
		s.Gone, s.Text = true, fmt.Sprintf("%v (%v)", errGone, c.down)+Retrying
	case c.quiet > waitingAfter:
		s.Text = fmt.Sprintf("the server is stalled, paused or out of reach: no snapshot for %.0f s", c.quiet.Seconds())
	case c.halted():
		s.Live, s.Text = true, "waiting for the server to catch up with your commands"
	default:
		s.Live, s.Text = true, fmt.Sprintf("player %d in %s", confirmed.player+1, confirmed.Scene.Name)
	}
	if c.refusal != nil {
		s.Refusal = c.refusal.Error()
	}
	return s
}

// Latest returns the server's last snapshot, as it was sent. It has no previous poses.
func (c *Client) Latest() *world.Snapshot { return &c.own.confirmed.Snapshot }

// StallServer asks the server to block its frame thread, or says why it cannot.
func (c *Client) StallServer(length time.Duration) error {
	switch {
	case c.down != nil:
		return errGone
	case !c.own.confirmed.mayStall:
		return errors.New("this server cannot be stalled: it was started without --allow-stall")
	case length < 0 || length > maxStall:
		return errStallLength
	}
	c.link.askToStall(length)
	return nil
}

// Alone returns a scene that carries on from the last snapshot, without the other players.
func (c *Client) Alone() (*scene.Scene, error) {
	// An engine trusts its scene, so the server's word goes through the checks that a file does.
	text, err := c.Latest().Capture().Encode(scene.JSON)
	if err != nil {
		return nil, err
	}
	return scene.Parse("the last snapshot", text, scene.JSON)
}

// Close leaves the server. It may be called again.
func (c *Client) Close() {
	defer time.AfterFunc(closeTimeout, c.cancel).Stop()
	c.link.socket.hangUp(websocket.StatusNormalClosure, errors.New("goodbye"))
	c.cancel()
	c.running.Wait()
}
