package driver

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/world"
)

// stalls are the times for which the main thread is to be blocked, one between each two frames.
type stalls struct {
	waiting  []stall
	wokenAt  []int64       // each pane's tick when it was told to wake its sleepers, for the next stall
	blocking time.Duration // once the frame in hand, which says so, is on screen
}

type stall struct {
	length time.Duration
	awake  bool // it waits until the sleepers have been woken, since they ignore every policy
}

// Stall asks for a stall, which comes once every body is awake.
func (d *Driver) Stall(length time.Duration) {
	d.stalls.waiting = append(d.stalls.waiting, stall{length, true})
}

// CancelStalls forgets the stalls that have not begun.
func (d *Driver) CancelStalls() { d.stalls.waiting = nil }

// Blocking returns for how long the main thread must stop once this frame is on screen.
func (d *Driver) Blocking() time.Duration { return d.stalls.blocking }

// takeNext starts the next stall if it is ready. canWake says that a tick is coming that would obey a command.
func (s *stalls) takeNext(panes *pane.Group, canWake bool) {
	if s.blocking = 0; len(s.waiting) > 0 && (!s.waiting[0].awake || !canWake || s.wake(panes)) {
		s.blocking, s.waiting, s.wokenAt = s.waiting[0].length, s.waiting[1:], nil
	}
}

// wake sends the command once, and reports whether every pane has obeyed it.
func (s *stalls) wake(panes *pane.Group) (done bool) {
	if s.wokenAt == nil {
		if !slices.ContainsFunc(panes.All, (*pane.Pane).HasSleepers) {
			return true
		}
		panes.Send(world.Command{Action: world.Wake})
		for _, p := range panes.All {
			s.wokenAt = append(s.wokenAt, p.Snapshot.Tick)
		}
	}
	for i, p := range panes.All {
		if p.Snapshot.Tick == s.wokenAt[i] && p.HasSleepers() {
			return false
		}
	}
	return true
}
