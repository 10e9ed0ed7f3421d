// Package driver decides what frames the panes get: real ones, a script's, or none in a pause. It
// also says when the main thread is to stall.
package driver

import (
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
)

// Driver gives wall time to a group of panes. Each frame is a [Driver.Begin], the frame's events, a
// [Driver.Spend] and a [Driver.End].
type Driver struct {
	Panes *pane.Group
	// Now reads the wall clock. It is nil while the frames are virtual.
	Now func() time.Time
	// StalledInPause is told of a stall that no pane saw.
	StalledInPause func(length time.Duration)
	Meter          Meter

	script playback
	stalls stalls
	delta  time.Duration // that the frame in hand has for the panes
	spent  bool
	loaded bool // the last frame built a world, and that time is no part of the game
}

// RealTime reports whether somebody is watching, and the frames are not virtual.
func (d *Driver) RealTime() bool { return d.Now != nil }

// Begin starts a frame that took delta of wall time, and returns how much of that counts.
func (d *Driver) Begin(delta time.Duration) time.Duration {
	if d.loaded {
		delta = d.stalls.blocking
	}
	d.delta, d.spent, d.loaded = delta, false, false
	return delta
}

// Spend gives the frame's time to the panes, unless that has been done. Whatever pauses or replaces
// the panes calls it first, so that they get the time that was theirs.
func (d *Driver) Spend() {
	if d.spent {
		return
	}
	d.spent = true
	switch blocked := d.stalls.blocking; {
	case d.Panes.Paused():
		if d.Advance(d.delta, false); blocked > 0 {
			d.StalledInPause(blocked)
		}
	case d.Scripted():
		d.playScript(blocked)
	case d.script.Hold:
		d.Advance(0, false) // which collects the verdicts
	default:
		d.Advance(d.delta, blocked > 0)
	}
}

// End starts the next stall, if one is ready. canWake says that the worlds obey commands.
func (d *Driver) End(canWake bool) {
	d.stalls.takeNext(d.Panes, canWake && !d.Panes.Paused() && !d.script.isStall)
}

// Advance runs one frame in every pane, which may be a stall that was asked for.
func (d *Driver) Advance(delta time.Duration, asked bool) {
	first := d.Panes.First()
	dropped := first.Snapshot.Frame.Dropped
	d.Panes.Advance(delta, asked, d.clock())
	// Neither a stall, which has a report of its own, nor the end of a replay is overload.
	if first.Halted() {
		d.Meter.count(delta.Seconds(), 0)
	} else if !asked {
		d.Meter.count(delta.Seconds(), first.Snapshot.Frame.Dropped-dropped)
	}
}

// clock returns what the panes notice overload by. A script's frames never are overloaded, but in a
// window they still get a clock, which stands still, so that their twins run in the background.
func (d *Driver) clock() func() time.Time {
	if d.RealTime() && d.Scripted() {
		return func() (still time.Time) { return still }
	}
	return d.Now
}

// SetPaused stops time or lets it go on.
func (d *Driver) SetPaused(pause bool) {
	if pause == d.Panes.Paused() {
		return
	}
	if pause {
		d.Spend()
		d.Panes.ReleaseAll()
	}
	d.Panes.SetPaused(pause)
	d.delta = 0
}

// Reset is for panes that were not on screen in the last frame. They play, with no script, and get
// neither the time that building them took nor a stall that has just ended.
func (d *Driver) Reset() {
	d.StopScript()
	d.SetPaused(false)
	d.stalls.wokenAt, d.stalls.blocking = nil, 0
	d.delta, d.loaded = 0, true
}
