package watch

import (
	"context"
	"time"
)

// Game is something that can be started afresh, and stalled.
type Game interface {
	start(ctx context.Context) (session, error)
	// Stalling says in a few words how it is stalled.
	Stalling() string
}

// session is a game that is running.
type session interface {
	// messages has the game's frames. Its last message, if it has one, is an error.
	messages() <-chan message
	// reach is told the run's time after each frame.
	reach(time.Duration)
	// stall begins one. Its result comes when the game may run again.
	stall(ctx context.Context, length time.Duration) <-chan error
	// silence adds what it knows to a complaint that the game shows nothing.
	silence() string
	stop() artifacts
}

// artifacts are what a session leaves besides its frames.
type artifacts struct {
	pictures []picture
	problem  string // a page's first error
}

type message struct {
	text    []byte // a frame's JSON
	arrived time.Time
	err     error
}

// picture is a JPEG of the game.
type picture struct {
	jpeg    []byte
	arrived time.Time
}

// queuedMessages lets a game go on while stallbox is busy for a few seconds.
const queuedMessages = 1024

// mailbox carries messages from a session's own goroutines, and never holds them up once it has ended.
type mailbox struct {
	queue chan message
	done  <-chan struct{}
}

func newMailbox(ctx context.Context) mailbox {
	return mailbox{make(chan message, queuedMessages), ctx.Done()}
}

func (m mailbox) messages() <-chan message { return m.queue }

func (m mailbox) send(text []byte, err error) {
	select {
	case m.queue <- message{text, time.Now(), err}:
	case <-m.done:
	}
}

func inBackground(work func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- work() }()
	return result
}

// pause waits, unless ctx ends first.
func pause(ctx context.Context, length time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(length):
	}
}
