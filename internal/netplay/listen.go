package netplay

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

var (
	tokenPattern = regexp.MustCompile(`^[\w-]{16,128}$`)

	errShutDown = errors.New("the server shut down")
)

// Listen starts a host. Clients wait until it is attached to a runner.
func Listen(options Options) (*Host, error) {
	if options.Token != "" && !tokenPattern.MatchString(options.Token) {
		return nil, errors.New("a token is 16 to 128 letters, digits, - or _")
	}
	address := options.Address
	if !strings.Contains(address, ":") {
		address = ":" + cmp.Or(address, "0")
	}
	if strings.LastIndex(address, ":") == 0 {
		address = "127.0.0.1" + address
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q, which should be a port or HOST:PORT: %w", options.Address, err)
	}
	return serve(listener, options), nil
}

func serve(listener net.Listener, options Options) *Host {
	options.Token = cmp.Or(options.Token, rand.Text())
	ctx, cancel := context.WithCancel(context.Background())
	h := &Host{options: options, url: fmt.Sprintf("ws://%s/%s", reachable(listener.Addr()), options.Token), cancel: cancel}
	h.server = &http.Server{
		Handler:     http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { h.accept(ctx, w, r) }),
		ReadTimeout: timeout, MaxHeaderBytes: maxInputBytes, ErrorLog: log.New(io.Discard, "", 0),
	}
	h.server.SetKeepAlivesEnabled(false)
	h.serving.Go(func() { _ = h.server.Serve(listener) }) // it ends when Close says so
	return h
}

// reachable names this machine in place of "every address", which nobody else can dial.
func reachable(address net.Addr) string {
	name, err := os.Hostname()
	if tcp, ok := address.(*net.TCPAddr); ok && tcp.IP.IsUnspecified() && err == nil {
		return net.JoinHostPort(name, strconv.Itoa(tcp.Port))
	}
	return address.String()
}

// accept serves one request, for as long as its client stays.
func (h *Host) accept(ctx context.Context, w http.ResponseWriter, r *http.Request) {
	if subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte("/"+h.options.Token)) == 0 {
		http.Error(w, "wrong token", http.StatusUnauthorized)
		return
	}
	// Accept refuses a browser page from another origin.
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{protocol}})
	if err != nil {
		return
	}
	s := &seat{socket: newSocket(conn, maxInputBytes)}
	if err := h.seat(s); err != nil {
		s.socket.hangUp(websocket.StatusTryAgainLater, err)
		return
	}
	defer h.serving.Done()
	defer s.socket.cut()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	h.serving.Go(func() { s.socket.hangUp(websocket.StatusGoingAway, s.socket.transmit(ctx, h.snapshots(s))) })
	err = s.socket.receive(ctx, h.inputs(s))

	_, broke := errors.AsType[fault](err)
	h.mu.Lock()
	if s.gone = err; broke {
		s.queue = nil
	}
	h.mu.Unlock()
	if broke {
		s.socket.hangUp(websocket.StatusPolicyViolation, fmt.Errorf("the server dropped this client: %w", err))
	}
}

// seat gives a connection a place and a player, or says why not.
func (h *Host) seat(s *seat) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	// A tick clears the seats of those who left, but in a pause none comes.
	h.seats = slices.DeleteFunc(h.seats, func(s *seat) bool { return s.gone != nil && !s.entered })
	switch {
	case s.socket.Subprotocol() != protocol:
		return fmt.Errorf("the server speaks %s: use the same version of stallbox on both sides", protocol)
	case h.closed:
		return errShutDown
	case h.connected() >= maxClients:
		return fmt.Errorf("the server is full, with %d clients", maxClients)
	}
	h.lastPlayer++
	s.player, h.seats = h.lastPlayer, append(h.seats, s)
	h.serving.Add(1)
	return nil
}

// inputs returns the handler of a client's messages.
func (h *Host) inputs(s *seat) func([]byte) error {
	count, since := 0, time.Now()
	return func(message []byte) error {
		if count++; count == maxInputsPerSecond {
			time.Sleep(time.Second - time.Since(since))
			count, since = 0, time.Now()
		}
		if len(message) == 0 {
			return nil
		}
		in, err := decodeInput(message)
		if err != nil {
			return err
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		if err := s.enqueue(in); err != nil {
			return err
		}
		if h.options.AllowStall {
			h.stall = max(h.stall, in.stall)
		}
		return nil
	}
}

// snapshots returns the source of a client's messages: each is the way from the picture that the
// client has to the latest, however many it has missed.
func (h *Host) snapshots(s *seat) func() ([]byte, error) {
	var had, has *picture
	return func() ([]byte, error) {
		h.mu.Lock()
		latest, acked, closed := s.latest, s.acked, h.closed
		h.mu.Unlock()
		if closed {
			s.socket.wake()
		}
		if latest == has {
			if closed {
				return nil, errShutDown
			}
			return nil, nil
		}
		message, err := latest.message(had, has, s.player, acked)
		had, has = has, latest
		h.sent.Add(int64(len(message)))
		return message, err
	}
}
