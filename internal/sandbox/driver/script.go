package driver

import (
	"iter"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/stalltest"
)

// Script is exact frames, which the panes get as wall time pays for them. The window so shows the
// very run that the same schedule gives without one.
type Script struct {
	Frames stalltest.Schedule
	Frame  func(length time.Duration, stall bool) // runs one: [Driver.Advance], or something around it
	Hold   bool                                   // time stands still afterwards; otherwise real frames follow
}

// playback is how far a script has come.
type playback struct {
	Script
	pull    func() (time.Duration, bool, bool)
	release func()
	running bool

	next    time.Duration
	isStall bool
	asked   bool // for the next frame's stall
	credit  time.Duration
	played  time.Duration
}

func (p *playback) step() {
	p.played += p.next
	p.next, p.isStall, p.running = p.pull()
}

// Play starts a script.
func (d *Driver) Play(script Script) {
	d.StopScript()
	d.script.Script = script
	d.script.pull, d.script.release = iter.Pull2(script.Frames.Frames())
	d.script.step()
}

// Scripted reports whether a script has frames left.
func (d *Driver) Scripted() bool { return d.script.running }

// StopScript goes back to real frames.
func (d *Driver) StopScript() {
	if d.script.running {
		d.script.release()
	}
	d.script = playback{}
}

// UntilStall returns how far off the script's next stall is, or zero if there is none.
func (d *Driver) UntilStall() (wait time.Duration) {
	for _, stall := range d.script.Frames.Stalls {
		if left := stall.Start - d.script.played; d.script.running && left > 0 && (wait == 0 || left < wait) {
			wait = left
		}
	}
	return wait
}

// playScript spends a frame in which the main thread may have been blocked.
func (d *Driver) playScript(blocked time.Duration) {
	s := &d.script
	switch {
	case s.asked && blocked > 0:
		s.Frame(s.next, true)
		s.asked, s.credit = false, 0
		s.step()
	case blocked > 0:
		d.Advance(blocked, true)
	default:
		s.credit += min(d.delta, loop.MaxFrame)
	}
	for s.running && !s.isStall && s.credit >= s.next {
		s.credit -= s.next
		s.Frame(s.next, false)
		s.step()
	}
	if s.isStall && len(d.stalls.waiting) == 0 {
		s.asked = true
		d.stalls.waiting = append(d.stalls.waiting, stall{length: s.next})
	}
}
