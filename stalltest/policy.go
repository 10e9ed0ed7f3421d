package stalltest

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stallbox/stallbox/loop"
)

// Policy is a way to turn frames into steps.
type Policy struct {
	Name   string
	About  string // what it does with a long frame
	Wrong  bool   // a counter-example, to be labelled as one wherever it appears
	Varies bool   // its steps are not all 1/hz long
	New    func(hz int) loop.Stepper
}

// clampedStep is the longest step that [Clamp] takes.
const clampedStep = 500 * time.Millisecond

// The policies. The wrong ones change nothing but the number and length of the steps.
var (
	Fixed = Policy{
		Name: "fixed", About: "runs at most 250 ms of fixed ticks, drops the rest",
		New: func(hz int) loop.Stepper { return loop.NewClock(hz) },
	}
	Uncapped = Policy{
		Name: "uncapped", About: "runs every tick that it owes, however many", Wrong: true,
		New: func(hz int) loop.Stepper { return &uncapped{Clock: loop.NewClock(hz), chunk: loop.MaxFrame} },
	}
	Clamp = Clamped(clampedStep)
	Raw   = Policy{
		Name: "raw", About: "takes one step as long as the frame", Wrong: true, Varies: true,
		New: func(hz int) loop.Stepper { return &variable{hz: hz, longest: math.MaxInt64, scale: 1} },
	}
	// Own hands each frame whole to a binding's loop, which makes of it what it will.
	Own = Policy{
		Name: "own", About: "the binding's own loop", Varies: true,
		New: func(int) loop.Stepper { return &variable{longest: math.MaxInt64, scale: 1} },
	}
)

// Clamped returns the policy that takes one step in each frame, no longer than a limit.
func Clamped(limit time.Duration) Policy {
	name := "clamp"
	if limit != clampedStep {
		name += "=" + Flag(limit)
	}
	return Policy{
		Name: name, About: "takes one step of the frame's length, up to " + Seconds(limit.Seconds()), Wrong: true, Varies: true,
		New: func(hz int) loop.Stepper { return &variable{hz: hz, longest: limit, scale: 1} },
	}
}

// ParsePolicy returns one of the [Policies] by name, or any clamp, as in clamp=50ms.
func ParsePolicy(text string) (Policy, error) {
	if limit, found := strings.CutPrefix(text, Clamp.Name+"="); found {
		length, err := ParseTime(limit)
		if err != nil || length < time.Millisecond || length > maxStall {
			return Policy{}, fmt.Errorf("policy %q: a clamp's limit is a time from 1ms to 24h, as in clamp=50ms", text)
		}
		return Clamped(length), nil
	}
	var names []string
	for _, policy := range Policies() {
		if names = append(names, policy.Name); policy.Name == text {
			return policy, nil
		}
	}
	return Policy{}, fmt.Errorf("unknown policy %q: choose from %s, or any clamp, as in clamp=50ms", text, strings.Join(names, ", "))
}

// Policies returns every policy, the right one first.
func Policies() []Policy { return []Policy{Fixed, Uncapped, Clamp, Raw} }

// Label returns the policy's name, marked if it is a counter-example.
func (p Policy) Label() string {
	if p.Wrong {
		return p.Name + " (wrong)"
	}
	return p.Name
}

// uncapped is the fixed clock, fed in bites too small for its cap and never told of its budget.
type uncapped struct {
	*loop.Clock
	chunk, unfed time.Duration
}

func (u *uncapped) Advance(delta time.Duration) { u.unfed += max(delta, 0) }

func (u *uncapped) Next(time.Duration) (seconds float64, ok bool) {
	for {
		if seconds, ok = u.Clock.Next(0); ok || u.unfed == 0 {
			return seconds, ok
		}
		chunk := min(u.chunk, u.unfed)
		u.unfed -= chunk
		u.Clock.Advance(chunk)
	}
}

func (u *uncapped) SetScale(scale float64) {
	u.chunk = loop.MaxFrame / time.Duration(max(math.Ceil(scale), 1))
	u.Clock.SetScale(scale)
}

// variable takes one step in each frame.
type variable struct {
	hz                  int
	longest             time.Duration
	scale, due, dropped float64
}

func (v *variable) Advance(delta time.Duration) {
	offered := max(delta, 0).Seconds() * v.scale
	v.due = min(offered, v.longest.Seconds())
	v.dropped += offered - v.due
	// Frames are whole nanoseconds. Undoing that rounding makes every policy take the same steps
	// at one frame a tick, so that a stall is all that sets them apart.
	if tick := 1 / float64(v.hz); math.Abs(v.due-tick) < time.Nanosecond.Seconds() {
		v.due = tick
	}
}

func (v *variable) Next(time.Duration) (seconds float64, ok bool) {
	seconds, v.due = v.due, 0
	return seconds, seconds > 0
}

func (v *variable) Alpha() float64         { return 1 }
func (v *variable) Dropped() float64       { return v.dropped }
func (v *variable) SetScale(scale float64) { v.scale = scale }
