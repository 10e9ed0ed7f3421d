package netplay

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/stallbox/stallbox/world"
)

// A stalled client keeps only the newest reports: this many, from this many seconds.
const (
	inboxReports = 64
	inboxSeconds = 0.7
)

// link is one connection to a server. It goes on reading while the frame thread is stalled.
type link struct {
	socket socket
	done   chan struct{} // closed once it is down, and its goroutines have ended

	mu     sync.Mutex
	inbox  []*report
	outbox input
	down   error // why
}

// dialer opens a connection, as [net.Dialer.DialContext] does.
type dialer func(ctx context.Context, network, address string) (net.Conn, error)

// connect returns a link that has had its first report, and lasts as long as ctx at most.
func connect(ctx context.Context, address string, dial dialer) (*link, error) {
	conn, err := shakeHands(ctx, address, dial)
	if err != nil {
		return nil, err
	}
	l := &link{socket: newSocket(conn, maxSnapshotBytes), done: make(chan struct{})}
	first := make(chan struct{})
	go l.run(ctx, sync.OnceFunc(func() { close(first) }))
	select {
	case <-first:
		return l, nil
	case <-l.done:
		return nil, l.down
	case <-time.After(timeout):
		l.socket.cut()
		return nil, fmt.Errorf("the server sent no snapshot in %v", timeout)
	}
}

func shakeHands(ctx context.Context, address string, dial dialer) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{
		Subprotocols: []string{protocol},
		// The token goes to the address in the URL and nowhere else: no proxy, no redirect.
		HTTPClient: &http.Client{
			Transport:     &http.Transport{DialContext: dial, DisableKeepAlives: true},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	})
	failure, failed := errors.AsType[*url.Error](err)
	switch {
	case err == nil:
		return conn, nil
	case response != nil && response.StatusCode == http.StatusUnauthorized:
		return nil, errors.New("the token is wrong: use the whole URL that the server printed")
	case response != nil:
		return nil, fmt.Errorf("that is not a stallbox server (HTTP status %d)", response.StatusCode)
	case failed:
		return nil, failure.Err
	}
	return nil, err
}

// checkURL accepts what a host prints.
func checkURL(address string) (host string, err error) {
	u, err := url.Parse(address)
	if err != nil || !slices.Contains([]string{"ws", "wss"}, u.Scheme) || u.Hostname() == "" || strings.Trim(u.Path, "/") == "" {
		return "", fmt.Errorf("%q is not a join URL: the server prints one, such as ws://127.0.0.1:7420/TOKEN", address)
	}
	return u.Host, nil
}

func (l *link) run(ctx context.Context, reported func()) {
	ctx, cancel := context.WithCancel(ctx)
	var writer sync.WaitGroup
	writer.Go(func() { _ = l.socket.transmit(ctx, l.nextInput) }) // the reader says what went wrong

	var last *report
	err := l.socket.receive(ctx, func(message []byte) (err error) {
		if len(message) == 0 {
			return nil
		}
		if last, err = decodeReport(message, last); err != nil {
			return fmt.Errorf("the server sent a bad snapshot: %w", err)
		}
		l.deliver(last)
		reported()
		return nil
	})
	l.mu.Lock()
	l.down = err
	l.mu.Unlock()
	cancel()
	l.socket.cut()
	writer.Wait()
	close(l.done)
}

func (l *link) deliver(r *report) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.inbox = append(l.inbox, r)
	for old := l.inbox[0]; len(l.inbox) > inboxReports || old.Scene != r.Scene || r.Time-old.Time > inboxSeconds; old = l.inbox[0] {
		l.inbox = slices.Delete(l.inbox, 0, 1)
	}
}

// collect returns the reports that have come since it was last called, all of one world, and why
// no more will come, if so.
func (l *link) collect() (reports []*report, down error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	reports, l.inbox = l.inbox, nil
	return reports, l.down
}

// send queues the commands of the client's next tick.
func (l *link) send(commands []world.Command) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.outbox.through++
	for _, c := range commands {
		l.outbox.commands = append(l.outbox.commands, stamped{l.outbox.through, c})
	}
	l.socket.wake()
}

func (l *link) askToStall(length time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.outbox.stall = length
	l.socket.wake()
}

func (l *link) nextInput() ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	message := l.outbox.cut()
	if len(l.outbox.commands) > 0 {
		l.socket.wake()
	}
	return message, nil
}
