package watch

import (
	"math"
	"time"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	// patience is how many seconds a game gets to move something, and then for its bodies to come to rest.
	patience = 10.0

	// A body is moving if it went further than restWithin in the last glance seconds.
	motionWindow = 0.2
)

// aftermath is in seconds, like every time in a run.
var aftermath = stalltest.Aftermath.Seconds()

// The phases in which a stall may come.
const (
	whileMoving  = "moving"
	whileResting = "resting"
	whenAsked    = "asked"
)

// surveyed says when the first run with no stall has shown enough to choose the moments from.
func (o Options) surveyed(r *run) bool {
	scripted := o.Scripted.Seconds()
	if math.IsInf(r.firstMotion, 1) {
		return r.now() > scripted+patience
	}
	from := max(r.firstMotion, scripted)
	return r.now() > from+patience || r.now()-max(from, r.lastStir(nil)) > aftermath
}

// lastStir returns when the last body came to rest, or might have, leaving out some.
func (r *run) lastStir(but map[string]bool) (at float64) {
	for _, t := range r.tracks {
		if t.moved && t.presentIn(r.last()) && !but[t.id] {
			at = max(at, t.staySince)
		}
	}
	return at
}

// stillMoving returns the bodies that still move at the end of a run much as they did before. One that
// only twitches where it fell is not among them.
func (r *run) stillMoving() map[string]bool {
	const twitch = 0.1
	ids := map[string]bool{}
	for _, t := range r.tracks {
		if t.moved && t.presentIn(r.last()) && r.now()-t.staySince < restFor &&
			t.extent(r.frameAt(r.now()-aftermath), r.last()).size() > twitch*t.extent(0, r.last()).size() {
			ids[t.id] = true
		}
	}
	return ids
}

// mayBeForShow returns the bodies that never rest, in a game where others do.
func (r *run) mayBeForShow() map[string]bool {
	if stillMoving := r.stillMoving(); r.lastStir(stillMoving) > 0 {
		return stillMoving
	}
	return nil
}

// travel returns how far a body went in the glance before a frame. A single jump is a teleport, and
// no motion.
func (r *run) travel(t *track, frame int) float64 {
	from := max(min(r.frameAt(r.times[frame]-motionWindow), frame-2), 0)
	if !t.presentIn(from) || !t.presentIn(frame) || t.indexAt(frame)-t.indexAt(from) < 2 {
		return 0
	}
	e := t.extent(from, frame)
	if far := e.size(); far > restWithin && e.stride < 0.95*far {
		return far
	}
	return 0
}

// peakMotion returns the time, not before some, at which the bodies have first gathered much of their
// greatest speed. In a fall that is before the landing, which is what a long step gets wrong.
func (r *run) peakMotion(notBefore float64) (at float64, found bool) {
	const share, every = 0.35, 0.05
	var times, speeds []float64
	greatest := 0.0
	for t := notBefore; t < r.now(); t += every {
		speed, frame := 0.0, r.frameAt(t)
		for _, body := range r.tracks {
			if body.moved && !r.forShow[body.id] {
				speed += r.travel(body, frame)
			}
		}
		times, speeds, greatest = append(times, t), append(speeds, speed), max(greatest, speed)
	}
	for i, speed := range speeds {
		if speed > share*greatest {
			return times[i], true
		}
	}
	return 0, false
}

// plan is one stall to try.
type plan struct {
	phase string
	start time.Duration // if it was asked for
	script
	impossible string // why it cannot be tried, if it cannot
}

// plans returns the stalls that were asked for, or else chooses them from a run with no stall.
func (o Options) plans(survey *run) (plans []plan) {
	for _, stall := range o.Stalls {
		cue := func(r *run) bool { return r.now() >= stall.Start.Seconds() }
		plans = append(plans, plan{phase: whenAsked, start: stall.Start, script: script{stall.Length, cue, func(*run) bool { return false }}})
	}
	if plans != nil {
		return plans
	}
	return []plan{o.movingPlan(survey), o.restingPlan(survey)}
}

func (o Options) movingPlan(survey *run) plan {
	p := plan{phase: whileMoving, script: script{stall: o.Length}}
	at, found := survey.peakMotion(o.Scripted.Seconds())
	if !found {
		p.impossible = "nothing moved in " + stalltest.Seconds(math.Round(survey.now())) + " with no stall"
	}
	p.over = func(r *run) bool {
		return o.neverMoved(r) || r.now()-r.firstMotion > at-survey.firstMotion+patience
	}
	p.cue = func(r *run) bool {
		if r.now()-r.firstMotion < at-survey.firstMotion || r.now() < o.Scripted.Seconds() {
			return false
		}
		for _, t := range r.tracks {
			if t.moved && !r.forShow[t.id] && r.travel(t, r.last()) > 0 {
				return true
			}
		}
		return false
	}
	return p
}

func (o Options) restingPlan(survey *run) plan {
	p := plan{phase: whileResting, script: script{stall: o.Length}}
	stillMoving := survey.stillMoving()
	settled := survey.lastStir(stillMoving)
	if settled == 0 && len(stillMoving) == len(survey.byID) {
		p.impossible = "nothing came to rest in " + stalltest.Seconds(math.Round(survey.now())) + " with no stall"
	}
	// Half the survey's wait keeps a lull near the start from being taken for the end. Bodies that
	// never quite stop twitching get their stall all the same.
	const grace = 3
	took := max(settled-survey.alignmentTime(), 0)
	p.cue = func(r *run) bool {
		since := r.now() - r.firstMotion
		still := r.now()-max(r.lastStir(stillMoving), o.Scripted.Seconds()) >= restFor
		return still && (math.IsInf(survey.firstMotion, 1) || since >= max(took/2, restFor)) || since > min(took+grace, patience)+o.Scripted.Seconds()
	}
	p.over = o.neverMoved
	return p
}

// neverMoved gives up on a run that does not get going, as the first one did.
func (o Options) neverMoved(r *run) bool {
	return math.IsInf(r.firstMotion, 1) && r.now() > o.Scripted.Seconds()+2*patience
}
