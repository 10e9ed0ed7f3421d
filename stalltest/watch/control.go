package watch

import (
	"math"

	"github.com/stallbox/stallbox/loop"
)

const (
	// tolerance is how many times the controls' own differences a stalled run may differ from them.
	tolerance = 3
	// slack is how many seconds apart two runs may be that have been lined up.
	slack = 1.0
)

// control is a run with no stall, lined up with a stalled one.
type control struct {
	*run
	at   float64 // the moment that matches the stall's
	from float64 // and the earliest that may
}

func (s *stalled) lineUp(r *run) control {
	at := min(s.times[s.origin]-s.alignmentTime()+r.alignmentTime(), r.now())
	return control{r, at, max(at-slack, 0)}
}

// usualExtent returns the box that a body stays in with no stall.
func (s *stalled) usualExtent(id string) (e extent, known bool) {
	for _, c := range s.controls {
		e = e.with(c.extentOf(id, c.from, math.Inf(1)))
	}
	return e, e.seen
}

// stirOf returns how far a body goes once it has come to rest. It may settle later than in the stalled
// run, which is no reason to let it move there.
func (c control) stirOf(id string) float64 {
	const every = 0.1
	for at := c.from; at < c.now()-stillFor; at += every {
		if c.extentOf(id, at-stillFor, at).size() <= restWithin {
			return c.extentOf(id, at, math.Inf(1)).size()
		}
	}
	return c.extentOf(id, c.at, math.Inf(1)).size()
}

// variation is how much the controls differ from each other, for the body that differs most.
type variation struct {
	top, bottom, size float64 // of the box that it stays in
	restDisplacement  float64 // the furthest that any body at rest is moved in a control

	repeats  bool // every body goes the same way
	diverges bool // some body does not even go roughly the same way

	anywhere, ground extent // where any body goes, and where any lands
}

func (s *stalled) variation() (v variation) {
	// Controls differ in length, so each pair is compared for as long as both last.
	for i, a := range s.controls {
		v.restDisplacement = max(v.restDisplacement, a.furthestKnock())
		for _, t := range a.tracks {
			if t.moved {
				v.anywhere = v.anywhere.with(t.extent(a.frameAt(a.from), a.last()))
			}
		}
		for _, b := range s.controls[:i] {
			v.diverges = v.diverges || !alike(a.run, b.run) || !alike(b.run, a.run)
			length := min(a.now()-a.at, b.now()-b.at)
			for id := range a.byID {
				v.compare(a.extentOf(id, a.from, a.at+length), b.extentOf(id, b.from, b.at+length))
			}
		}
	}
	v.ground = s.landings(func(c control) []*track { return c.tracks })
	v.repeats = !v.diverges && max(v.top, v.bottom, v.size) <= restWithin && v.restDisplacement <= restWithin
	return v
}

func (v *variation) compare(a, b extent) {
	if !a.seen || !b.seen {
		return
	}
	// Frames catch a fast body at different places, which is no difference between the runs.
	beyondStride := func(difference float64) float64 { return math.Abs(difference) - max(a.stride, b.stride)/2 }
	v.top, v.bottom = max(v.top, beyondStride(a.high.Y-b.high.Y)), max(v.bottom, beyondStride(a.low.Y-b.low.Y))
	v.size = max(v.size, beyondStride(a.size()-b.size()))

}

// alike reports whether nothing in one run goes much further than it does in another.
func alike(a, b *run) bool {
	const least, share, most = 0.25, 0.25, 5 // m, of the body's range, m
	length := min(a.now()-a.alignmentTime(), b.now()-b.alignmentTime())
	for id := range a.byID {
		here, there := a.extentOf(id, 0, a.alignmentTime()+length-motionWindow), b.extentOf(id, 0, b.alignmentTime()+length+motionWindow)
		if !a.forShow[id] && here.with(there).size()-there.size() > least+min(share*there.size(), most) {
			return false
		}
	}
	return true
}

func (c control) furthestKnock() (metres float64) {
	before, origin := c.frameAt(c.at-stillFor), c.frameAt(c.at)
	for _, t := range c.tracks {
		if t.presentIn(origin) && t.extent(before, origin).size() <= restWithin {
			metres = max(metres, t.extent(origin, c.last()).size())
		}
	}
	return metres
}

// longestHitch returns the longest frame of any control once things move, if it is a stall in itself.
func (s *stalled) longestHitch() (longest float64) {
	for _, c := range s.controls {
		for i := c.frameAt(c.alignmentTime()); i < c.last(); i++ {
			if length := c.times[i+1] - c.times[i]; length > loop.MaxFrame.Seconds() {
				longest = max(longest, length)
			}
		}
	}
	return longest
}
