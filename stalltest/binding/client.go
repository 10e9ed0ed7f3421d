package binding

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world/scene"
)

// DefaultTimeout is how long a binding may take over one answer.
const DefaultTimeout = 10 * time.Second

// The longest answer, in bytes. A body with every digit written takes about 600.
const (
	mostAnswerBytes  = 1 << 20
	mostBytesPerBody = 2 << 10
)

// Client is a running binding. After any error but [Unsupported] its process has ended, and every
// call returns that error. Only Close may be called from another goroutine.
type Client struct {
	About About

	ctx     context.Context
	timeout time.Duration
	process *process
	answers *bufio.Reader
	bodies  int
	broken  error
}

// Start runs a command and greets it. The binding ends, with its children, when the context is
// cancelled, when an answer takes longer than the timeout, and on Close.
func Start(ctx context.Context, command []string, timeout time.Duration) (*Client, error) {
	p, err := startProcess(ctx, command)
	if err != nil {
		return nil, err
	}
	c := &Client{ctx: ctx, timeout: timeout, process: p, answers: bufio.NewReaderSize(p.stdout, 64<<10)}
	err = c.ask(request{Op: "hello", Protocol: protocolVersion}, func(a *answer) (err error) {
		c.About, err = a.about()
		return err
	})
	if c.broken != nil {
		return nil, err
	}
	if c.About.Name == "" {
		c.About.Name = plainText(strings.Join(command, " "))
	}
	return c, nil
}

// Load implements [Loop]. A scene is [Unsupported] if it has no plain form, or needs a feature that the
// binding did not list.
func (c *Client) Load(s *scene.Scene, sleep bool) error {
	for _, feature := range s.Needs() {
		if !c.Can(feature) {
			return unlisted(feature)
		}
	}
	plain, err := s.Plain()
	if err != nil {
		return Unsupported(err.Error())
	}
	c.bodies = len(s.Bodies)
	return c.ask(request{Op: "load", Scene: plain, Sleep: &sleep}, acknowledged)
}

// Frame implements [Loop].
func (c *Client) Frame(delta time.Duration) (Frame, error) {
	return c.advance(request{Op: "frame", Delta: &delta})
}

// Step implements [Stepper].
func (c *Client) Step(length time.Duration) (Frame, error) {
	return c.advance(request{Op: CanStep, Step: &length})
}

func (c *Client) advance(r request) (frame Frame, err error) {
	err = c.ask(r, func(a *answer) (err error) {
		frame, err = a.frame(c.bodies)
		return err
	})
	return frame, err
}

// Teleport implements [Loop].
func (c *Client) Teleport(body int, position mgl64.Vec3) error {
	return c.ask(request{Op: "teleport", Body: &body, Position: position[:]}, acknowledged)
}

// Press implements [Presser].
func (c *Client) Press(body int) error {
	return c.ask(request{Op: CanPress, Body: &body}, acknowledged)
}

// Push implements [Pusher].
func (c *Client) Push(body int, force mgl64.Vec3) error {
	return c.ask(request{Op: CanPush, Body: &body, Force: force[:]}, acknowledged)
}

// Pause implements [Pauser].
func (c *Client) Pause(on bool) error { return c.ask(request{Op: CanPause, On: &on}, acknowledged) }

// Can reports whether the binding listed a request or a scene feature. What it did not list is never
// sent, and is [Unsupported].
func (c *Client) Can(word string) bool { return slices.Contains(c.About.Can, word) }

// Check is [Check] for this binding, with its last words added to an error.
func (c *Client) Check(scenes ...*scene.Scene) (Result, error) {
	result, err := Check(c, scenes...)
	if err != nil {
		err = c.abandon(err)
	}
	return result, err
}

// Close ends the binding's input, gives it a moment to leave, and then kills what is left.
func (c *Client) Close() { c.process.stop() }

func acknowledged(a *answer) error {
	if a.Bodies != nil {
		return errors.New("it answered as if to a frame; each request takes exactly one line")
	}
	return nil
}

// ask sends a request and hands the answer to accept.
func (c *Client) ask(r request, accept func(*answer) error) error {
	if c.broken != nil {
		return c.broken
	}
	if slices.Contains([]string{CanStep, CanPress, CanPush, CanPause}, r.Op) && !c.Can(r.Op) {
		return unlisted(r.Op)
	}
	a, err := c.exchange(r)
	if err == nil {
		err = accept(&a)
	}
	if _, declined := errors.AsType[Unsupported](err); err == nil || declined {
		return err
	}
	if c.ctx.Err() != nil {
		c.process.stop()
		c.broken = fmt.Errorf("stopped the binding: %w", context.Cause(c.ctx))
		return c.broken
	}
	what := fmt.Sprintf("%q", r.Op)
	if r.Delta != nil {
		what = "a frame of " + span(r.Delta.Seconds())
	} else if r.Step != nil {
		what = "a step of " + span(r.Step.Seconds())
	}
	return c.abandon(fmt.Errorf("the binding failed on %s: %w", what, err))
}

// abandon ends the binding over a fault, and adds its last words to the error.
func (c *Client) abandon(fault error) error {
	if c.broken == nil {
		c.process.stop()
		c.broken = fmt.Errorf("%w%s", fault, c.process.stderr.quote())
	}
	return c.broken
}

func (c *Client) exchange(r request) (answer, error) {
	line, err := json.Marshal(r)
	if err != nil {
		return answer{}, err
	}
	limit := mostAnswerBytes + c.bodies*mostBytesPerBody
	done := make(chan error, 1)
	go func() {
		// If the write fails, what the binding said before it went explains more than the error.
		_, _ = c.process.stdin.Write(append(line, '\n'))
		var err error
		line, err = readLine(c.answers, limit)
		done <- err
	}()
	select {
	case err = <-done:
	case <-c.ctx.Done():
		return answer{}, c.ctx.Err()
	case <-time.After(c.timeout):
		return answer{}, fmt.Errorf("no answer came within %v; each must end with a newline and be flushed", c.timeout)
	}
	switch {
	case errors.Is(err, io.EOF):
		return answer{}, fmt.Errorf("it ended without answering (%s)", c.process.stop())
	case err != nil:
		return answer{}, err
	}
	return parseAnswer(line)
}

// readLine reads up to a newline or the end, and refuses a line of more than limit bytes.
func readLine(r *bufio.Reader, limit int) ([]byte, error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		switch {
		case len(line) > limit:
			return nil, fmt.Errorf("a line is longer than the limit of %d bytes", limit)
		case errors.Is(err, io.EOF) && len(line) > 0:
			return line, nil
		case !errors.Is(err, bufio.ErrBufferFull):
			return line, err
		}
	}
}
