package watch

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stallbox/stallbox/internal/family"
)

const maxLineBytes = 16 << 20

// Program is a game that prints a line for each frame: its command, and that command's arguments.
type Program []string

// Stalling implements [Game].
func (Program) Stalling() string { return "the game and its children are suspended" }

// launched is a program that is running.
type launched struct {
	mailbox
	family    *family.Family
	output    *os.File
	exited    chan struct{}
	exit      *os.ProcessState
	lastWords lastLine
	begun     sync.Once
	frames    atomic.Bool // whether it has printed any
}

func (p Program) start(ctx context.Context) (session, error) {
	// With a pipe of our own, a launcher may exit and leave the game that it started printing.
	output, input, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer input.Close()
	running := &launched{mailbox: newMailbox(ctx), output: output, exited: make(chan struct{})}
	cmd := exec.Command(p[0], p[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = input, &running.lastWords, time.Second
	if running.family, err = family.Start(cmd); err != nil {
		output.Close()
		return nil, fmt.Errorf("cannot start the game: %w", err)
	}
	go func() {
		_ = cmd.Wait()
		running.exit = cmd.ProcessState
		close(running.exited)
	}()
	go running.read()
	return running, nil
}

func (p *launched) read() {
	lines := bufio.NewScanner(p.output)
	lines.Buffer(make([]byte, 64<<10), maxLineBytes)
	for lines.Scan() {
		if text, ours := bytes.CutPrefix(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")), []byte(linePrefix)); ours {
			p.frames.Store(true)
			p.send(bytes.Clone(text), nil)
		} else {
			_, _ = p.lastWords.Write(lines.Bytes())
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		p.send(nil, fmt.Errorf("the game printed a line of over %d MiB", maxLineBytes>>20))
		return
	}
	ending := "closed its standard output"
	select {
	case <-p.exited:
		ending = fmt.Sprintf("ended (%v)", p.exit)
	case <-time.After(2 * time.Second):
	}
	p.send(nil, fmt.Errorf("the game %s, and it must run until stallbox stops it%s", ending, p.silence()))
}

// reach finds the game's processes ahead of the stall, which must not wait for that.
func (p *launched) reach(time.Duration) { p.begun.Do(func() { go p.family.Gather() }) }

func (p *launched) stall(ctx context.Context, length time.Duration) <-chan error {
	return inBackground(func() error {
		began := time.Now()
		resume, err := p.family.Suspend()
		if err == nil {
			pause(ctx, length-time.Since(began))
		}
		return cmp.Or(err, resume())
	})
}

func (p *launched) silence() (hint string) {
	if !p.frames.Load() {
		hint = "; each frame it should print and flush a line such as " + linePrefix + `{"bodies":[{"id":"crate","position":[0,1,0]}]}`
	}
	if words := p.lastWords.Load(); words != nil {
		hint += fmt.Sprintf("; its last line of text was %.300q", *words)
	}
	return hint
}

func (p *launched) stop() artifacts {
	p.family.Gather()
	p.family.Kill()
	p.output.Close()
	<-p.exited
	return artifacts{}
}

// lastLine keeps the end of what is written to it.
type lastLine struct{ atomic.Pointer[string] }

func (l *lastLine) Write(data []byte) (int, error) {
	if text := bytes.TrimSpace(data); len(text) > 0 {
		l.Store(new(string(text[bytes.LastIndexByte(text, '\n')+1:])))
	}
	return len(data), nil
}
