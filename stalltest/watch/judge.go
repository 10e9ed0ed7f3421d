package watch

import (
	"fmt"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
)

// stalled is a run with a stall in it.
type stalled struct {
	*run
	origin int // the last frame before the stall
	length float64

	bodies   []*track // that were there at the origin, and are not scenery
	resting  []bool
	moving   int // and not just creeping or trembling
	scenery  int // bodies that never changed
	controls []control
}

// judge gives the verdict on one run.
func judge(p plan, r *run, controls []*run) Trial {
	for _, control := range append(slices.Clone(controls), r) {
		if control != nil && control.blownUp != nil && control.stallAsked == 0 {
			t := untried(p, "")
			t.fail(stalltest.Unsound, fmt.Sprintf("with no stall, the state of %s is no longer finite after %s",
				printable(control.blownUp.id), stalltest.Seconds(control.now())))
			return t
		}
	}
	switch {
	case r == nil:
		return untried(p, p.impossible)
	case r.stallAsked == 0:
		return untried(p, "this run was never "+p.phase+", unlike the one with no stall")
	}
	origin, gap := r.gapAfterStall(p.stall.Seconds())
	if gap < 0.9*p.stall.Seconds() && r.blownUp == nil {
		return untried(p, fmt.Sprintf(`the stall did not show: the longest frame was %s (a game's "t" must be a wall clock)`, stalltest.Seconds(gap)))
	}
	s := newStalled(r, origin, p.stall.Seconds())
	for _, c := range controls {
		s.controls = append(s.controls, s.lineUp(c))
	}

	findings := s.measure(r, origin, s.bodies)
	t := Trial{Report: findings.Report, Name: p.String(), Phase: p.phase, Start: r.times[origin], LongFrame: gap}
	t.Length, t.Asked, t.Status, t.Watched = p.stall, true, stalltest.Pass, seconds(r.now()-r.times[origin+1])
	t.Resting, t.Moving, t.sawMotion = t.Resting+s.scenery, len(s.bodies)-t.Resting, s.moving > 0
	if s.scenery > 0 && !t.AtRest.Measured() {
		t.AtRest, t.Displacement = 0, 0
	}
	t.GameTime = s.gameTime()
	t.Simulated = t.GameTime.Became
	s.illustrate(&t, s.weigh(&t, findings.Strayed))
	return t
}

func newStalled(r *run, origin int, length float64) *stalled {
	s := &stalled{run: r, origin: origin, length: length}
	from := r.frameAt(r.times[origin] - stillFor)
	for _, t := range r.tracks {
		switch {
		case !t.presentIn(origin) || !t.at(origin).position.Finite():
		case len(t.points) == 1:
			s.scenery++
		default:
			s.bodies = append(s.bodies, t)
			s.resting = append(s.resting, t.presentIn(from) && r.times[origin] >= stillFor && t.extent(from, origin).size() <= restWithin)
			if r.travel(t, origin) > 0 {
				s.moving++
			}
		}
	}
	return s
}

// measure shows the probe some tracks of a run, from a frame on.
func (s *stalled) measure(r *run, origin int, tracks []*track) stalltest.Findings {
	bodies, states := make([]stalltest.Sighted, len(tracks)), make([]physics.State, len(tracks))
	for i, t := range tracks {
		bodies[i] = stalltest.Sighted{Name: printable(t.id), Mass: t.mass, AtRest: r == s.run && s.resting[i], HasVelocity: t.hasVelocity}
	}
	statesIn := func(frame int) []physics.State {
		for i, t := range tracks {
			p := t.at(frame)
			states[i] = physics.State{Pose: physics.At(p.position.Mgl()), Velocity: p.velocity.Mgl()}
		}
		return states
	}
	return stalltest.Measure(bodies, statesIn(origin), func(yield func([]physics.State) bool) {
		for frame := origin + 1; frame <= r.last(); frame++ {
			if !yield(statesIn(frame)) {
				return
			}
		}
	})
}
