package netplay

import (
	"math"
	"slices"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

const (
	snapshotTicks = 3    // from one snapshot to the next
	leastDelay    = 0.02 // s that remote bodies are drawn late, besides one snapshot's interval and the jitter
	jitterMargin  = 3.0  // mean deviations of the lag that the delay allows for
	mostDelay     = 0.5  // s
	averagingRate = 2.0  // 1/s
	steeringRate  = 1.0  // 1/s: the share of the error in the delay that playback makes up in a second
	mostSteering  = 0.1  // the most by which playback runs fast or slow
)

// playout is the interpolation buffer: it moves smoothly through reports that arrive unevenly.
type playout struct {
	reports  []*report // the first is at or before the time shown
	shown    float64   // seconds on the server's clock
	underrun bool      // it ran out, and is waiting to fill again

	lag, jitter float64 // how far the newest report is ahead: the mean, and the mean deviation

	states     []physics.State
	previous   []physics.Pose
	copiedFrom [2]*report // the reports that states and previous hold
}

func (p *playout) newest() *report { return p.reports[len(p.reports)-1] }

// delay returns how far behind the newest report it aims to be.
func (p *playout) delay() float64 {
	return min(snapshotTicks/float64(p.newest().Hz)+leastDelay+jitterMargin*p.jitter, mostDelay)
}

// advance moves on by a frame. It never extrapolates, and it jumps rather than fast-forward.
func (p *playout) advance(delta time.Duration, more bool) {
	seconds, newest, delay := delta.Seconds(), p.newest().Time, p.delay()
	switch lag := newest - p.shown; {
	case !more: // nothing will follow, so show what there is
		p.shown += seconds
	case delta > loop.MaxFrame || lag-seconds > delay+loop.MaxFrame.Seconds():
		p.shown, p.lag, p.underrun = max(p.shown, newest-delay), delay, false
	case p.underrun && lag < delay:
		p.lag = delay
	default:
		p.shown += seconds * (1 + min(max((p.lag-delay)*steeringRate, -mostSteering), mostSteering))
		share := loop.Smoothing(averagingRate, seconds)
		p.lag += (newest - p.shown - p.lag) * share
		p.jitter += (math.Abs(newest-p.shown-p.lag) - p.jitter) * share
		p.underrun = p.shown > newest
	}
	p.shown = min(max(p.shown, p.reports[0].Time), newest)
	for len(p.reports) > 1 && p.reports[1].Time <= p.shown {
		p.reports = slices.Delete(p.reports, 0, 1)
	}
}

// pair returns the reports on either side of the time shown, and how far between them that is.
func (p *playout) pair() (from, to *report, alpha float64) {
	from = p.reports[0]
	if len(p.reports) == 1 || p.shown == from.Time {
		return from, from, 1
	}
	to = p.reports[1]
	return from, to, (p.shown - from.Time) / (to.Time - from.Time)
}

// previousPose returns where to blend a body from. One that was spawned, teleported or changed has
// a new definition, and is not blended.
func previousPose(from, to *report, id int) *physics.Pose {
	if id < len(from.Bodies) && from.Bodies[id].Def == to.Bodies[id].Def {
		return &from.States[id].Pose
	}
	return &to.States[id].Pose
}

// snapshot returns the world at the time shown. The caller may change its own character's states.
func (p *playout) snapshot() world.Snapshot {
	from, to, alpha := p.pair()
	if pair := [2]*report{from, to}; pair != p.copiedFrom {
		p.copiedFrom, p.states = pair, append(p.states[:0], to.States...)
		p.previous = slices.Grow(p.previous[:0], len(to.Bodies))[:len(to.Bodies)]
		for id := range p.previous {
			p.previous[id] = *previousPose(from, to, id)
		}
	} else if own := ownEntity(&to.Snapshot); own != nil {
		for _, id := range own.Bodies {
			p.states[id], p.previous[id] = to.States[id], *previousPose(from, to, int(id))
		}
	}
	s := to.Snapshot
	s.States, s.Previous, s.Frame.Alpha = p.states, p.previous, alpha
	return s
}
