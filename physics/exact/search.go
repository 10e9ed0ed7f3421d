package exact

import (
	"cmp"
	"slices"

	"github.com/stallbox/stallbox/physics/vec"
)

// breakpoint is a share of the change at which a row reaches or leaves a bound, and what that does to the curvature.
type breakpoint struct{ share, curvature float64 }

// descend goes along the change for as long as that does good, and guesses the rows' sides for the next one. It
// reports whether that guess is predictive: more than what the new velocities say.
func (s *Solver) descend(wasPredictive bool) (predictive bool) {
	const stuck = 1e-3
	share := s.search()
	s.advance(share)
	predictive = !wasPredictive || share > stuck
	for _, r := range s.rows {
		if r.swept {
			continue
		}
		// A row that the whole change would have run into is likely to be needed. Finding each by the line search
		// alone would take a round apiece.
		expected := predictive && r.side != within && r.misplaced()
		switch wanted := r.after(share); {
		case expected || wanted >= r.low && wanted <= r.high:
			r.side = within
		case wanted < r.low:
			r.side = atLow
		default:
			r.side = atHigh
		}
		r.impulse = vec.Clamp(r.impulse, r.low, r.high)
	}
	return predictive
}

// search returns the share of the change, up to one, at which the convex function is least. Its slope is piecewise
// linear, so walking its breakpoints in order finds that exactly.
func (s *Solver) search() float64 {
	var slope, inertia, curvature float64
	for i := range s.bodies {
		b := &s.bodies[i]
		var momentum spatial
		b.momentumOf(&momentum, &b.change)
		slope, inertia = slope+momentum.dot(&b.velocity)-b.change.dot(&b.momentum), inertia+momentum.dot(&b.change)
	}
	s.breakpoints = s.breakpoints[:0]
	for _, r := range s.rows {
		if r.swept {
			slope -= mul(r.impulse, r.rate)
			continue
		}
		fall := mul(r.stiffness, r.rate)
		if slope -= mul(vec.Clamp(r.now, r.low, r.high), r.rate); fall == 0 {
			continue
		}
		enter, leave, own := (r.now-r.high)/fall, (r.now-r.low)/fall, mul(fall, r.rate)
		if fall < 0 {
			enter, leave = leave, enter
		}
		if !(leave > 0 && enter < 1 && enter < leave) {
			continue
		}
		if enter > 0 {
			s.breakpoints = append(s.breakpoints, breakpoint{enter, own})
		} else {
			curvature += own
		}
		if leave < 1 {
			s.breakpoints = append(s.breakpoints, breakpoint{leave, -own})
		}
	}
	if !(slope < 0) {
		return 0
	}
	slices.SortStableFunc(s.breakpoints, func(a, b breakpoint) int { return cmp.Compare(a.share, b.share) })
	s.breakpoints = append(s.breakpoints, breakpoint{share: 1})
	at := 0.0
	for _, k := range s.breakpoints {
		steepness := inertia + max(0, curvature)
		next := slope + mul(steepness, k.share-at)
		if next >= 0 {
			return at - slope/steepness
		}
		at, slope, curvature = k.share, next, curvature+k.curvature
	}
	return 1
}
