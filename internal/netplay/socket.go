package netplay

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// fault is a message that breaks the protocol or a limit.
type fault struct{ error }

// socket is either end of a connection. One goroutine calls receive, and another transmit.
type socket struct {
	*websocket.Conn
	due chan struct{} // holds a token while there may be something to send
}

func newSocket(conn *websocket.Conn, readLimit int64) socket {
	conn.SetReadLimit(readLimit)
	return socket{conn, make(chan struct{}, 1)}
}

// wake makes transmit ask for a message. It never blocks.
func (s socket) wake() {
	select {
	case s.due <- struct{}{}:
	default:
	}
}

// transmit sends what next returns, until that or the connection fails. Nothing queues here: next is
// asked only once the last message has left. With nothing to say it sends an empty heartbeat.
func (s socket) transmit(ctx context.Context, next func() ([]byte, error)) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.due:
		case <-time.After(heartbeat):
		}
		message, err := next()
		if err != nil {
			return err
		}
		limited, cancel := context.WithTimeout(ctx, timeout)
		err = s.Write(limited, websocket.MessageBinary, message)
		cancel()
		if err != nil {
			return err
		}
	}
}

// receive hands over each message, until one is refused or the connection fails, and says why in
// one printable line.
func (s socket) receive(ctx context.Context, handle func([]byte) error) error {
	for {
		limited, cancel := context.WithTimeout(ctx, timeout)
		_, message, err := s.Read(limited)
		silent := limited.Err() != nil && ctx.Err() == nil
		cancel()
		closed, said := errors.AsType[websocket.CloseError](err)
		switch {
		case err == nil:
			if err := handle(message); err != nil {
				return fault{err}
			}
		case said && closed.Reason != "":
			return errors.New(strings.Trim(strconv.Quote(closed.Reason), `"`))
		case errors.Is(err, websocket.ErrMessageTooBig):
			return errors.New("a message was over the size limit")
		case silent:
			return fmt.Errorf("nothing came for %v", timeout)
		default:
			return errors.New("the connection broke")
		}
	}
}

// cut closes the connection without a word. The only error is that it was closed already.
func (s socket) cut() { _ = s.CloseNow() }

// hangUp tells the other end why, as far as a close frame has room.
func (s socket) hangUp(status websocket.StatusCode, why error) {
	const room = 123
	reason := why.Error()
	_ = s.Close(status, strings.ToValidUTF8(reason[:min(len(reason), room)], "")) // it is closed either way
}
