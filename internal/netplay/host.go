package netplay

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Options say how a host listens.
type Options struct {
	Address    string       // host:port, or a port alone; with no host it is loopback, and port 0 is any free one
	Token      string       // that clients must know; empty for a random one
	AllowStall bool         // whether clients may ask it to stall
	Log        func(string) // if set, is told from the frame thread who comes and goes
}

// Host lets clients play in a runner's world.
type Host struct {
	options Options
	url     string
	server  *http.Server
	cancel  context.CancelFunc // cuts every connection
	serving sync.WaitGroup
	sent    atomic.Int64

	// The frame thread's own.
	runner    *world.Runner
	worldInfo *worldInfo
	last      *picture

	mu         sync.Mutex
	seats      []*seat
	lastPlayer world.PlayerID
	stall      time.Duration
	closed     bool
}

// URL returns what clients join, with the token.
func (h *Host) URL() string { return h.url }

// BytesSent returns the size of all snapshots so far.
func (h *Host) BytesSent() int64 { return h.sent.Load() }

// Clients returns how many are connected.
func (h *Host) Clients() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.connected()
}

func (h *Host) connected() (count int) {
	for _, s := range h.seats {
		if s.gone == nil {
			count++
		}
	}
	return count
}

// StallRequest returns, once, how long a client has asked the frame thread to block, or zero.
func (h *Host) StallRequest() (length time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	length, h.stall = h.stall, 0
	return length
}

// Attach makes the host the runner's source of commands, in place of any earlier runner, and brings
// every client into its world. engine is the name of that world's engine. The runner steps by fixed
// ticks, and is never rewound.
func (h *Host) Attach(runner *world.Runner, engine string) {
	h.runner, h.worldInfo, h.last = runner, &worldInfo{engine, h.options.AllowStall, scene.Share(runner.Store.Get().Scene)}, nil
	h.mu.Lock()
	for _, s := range h.seats {
		s.entered = false
	}
	h.mu.Unlock()

	runner.Source = h.commands
	runner.Groups.EveryThirdTick.Add(func(float64) { h.publish(false) })
	runner.Groups.EveryFrame.Add(func(float64) {
		if runner.Store.Get().Frame.Paused {
			h.publish(true)
		}
	})
}

// commands appends what the clients do in one tick.
func (h *Host) commands(_ int64, commands []world.Command) []world.Command {
	now := h.runner.World().Snapshot()
	var news []string
	admitted := false

	h.mu.Lock()
	h.seats = slices.DeleteFunc(h.seats, func(s *seat) bool {
		if s.entered {
			commands = s.play(&now, commands)
		}
		switch {
		case s.gone != nil:
			commands = append(commands, world.Command{Action: world.Leave, Player: s.player})
			news = append(news, fmt.Sprintf("player %d left: %v", s.player+1, s.gone))
		case !s.entered && !admitted: // one in a tick, so that the next finds this place taken
			s.entered, admitted = true, true
			if feet, ok := now.Entrance(); ok {
				commands = append(commands, world.Command{Action: world.Enter, Player: s.player, Point: feet})
			}
			news = append(news, fmt.Sprintf("player %d joined", s.player+1))
		}
		return s.gone != nil
	})
	h.mu.Unlock()

	if h.options.Log != nil {
		for _, line := range news {
			h.options.Log(line)
		}
	}
	return commands
}

// publish offers a picture to each client's writer, in place of any that it has not got round to.
// Newcomers wait for their character, unless no tick is coming to make it.
func (h *Host) publish(stopped bool) {
	if h.Clients() == 0 {
		h.last = nil
		return
	}
	if now := h.runner.World().Snapshot(); h.last == nil || h.last.Tick != now.Tick {
		h.last = takePicture(&now, h.worldInfo, h.last)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.seats {
		if (s.entered || stopped) && s.latest != h.last {
			s.latest, s.acked = h.last, s.played
			s.socket.wake()
		}
	}
}

// closeTimeout is how long a closing host waits for its last snapshot to leave.
const closeTimeout = 2 * time.Second

// Close sends the world as it stands, says goodbye and stops listening.
func (h *Host) Close() {
	if h.runner != nil {
		h.publish(true)
	}
	h.mu.Lock()
	h.closed = true
	for _, s := range h.seats {
		s.socket.wake()
	}
	h.mu.Unlock()

	_ = h.server.Close() // nothing more is accepted either way
	served := make(chan struct{})
	go func() {
		h.serving.Wait()
		close(served)
	}()
	select {
	case <-served:
	case <-time.After(closeTimeout):
	}
	h.cancel()
}
