package binding

import (
	"fmt"
	"math"
)

// varying describes a loop whose step follows the frame. The longest step is what does the harm, and
// a loop that guards against long frames takes it just short of the guard.
func (j *judge) varying(stall *segment) (string, error) {
	longest, err := j.longestBelowGuard(stall)
	if err != nil || longest == nil {
		return fmt.Sprintf("%s, and %s: the step follows the frame", j.became(stall), j.became(j.ramp.last())), err
	}
	beyond := "it shortens longer frames"
	if !stall.stepped() {
		beyond = "it skips longer frames"
	}
	return fmt.Sprintf("%s, its longest: %s, and below that the step follows the frame", j.became(longest), beyond), nil
}

// longestBelowGuard returns the longest frame that simulates clearly more than a stall does, or nil.
func (j *judge) longestBelowGuard(stall *segment) (longest *segment, err error) {
	const (
		clearly   = 1.2
		descent   = 0.8  // from one frame to the next, until one is taken
		precision = 1e-4 // as a share
	)
	taken, refused := 0.0, stall.delta
	for refused > usualTick && refused-taken > precision*refused {
		delta := refused * descent
		if longest != nil {
			delta = (taken + refused) / 2
		}
		f, err := throw(j.loop, j.ramp.segments[0].delta, delta)
		if err != nil {
			return nil, err
		}
		if l := f.last(); l.stepped() && l.elapsed() > clearly*math.Exp(stall.decay())*stall.elapsed() {
			longest, taken = l, delta
		} else {
			refused = delta
		}
	}
	return longest, nil
}
