package stalltest

import "slices"

// follower measures a simulation from some moment on: a batch of trials, or their twin.
type follower interface {
	// start is shown the simulation at that moment, with a probe that has seen it there.
	start(sim simulation, p *probe)
	// step advances the simulation as the follower needs.
	step(sim simulation) error
	// observe is shown the simulation after each step, whoever asked for it.
	observe(sim simulation)
	done() bool
}

// segment is the part of a run that one follower needs.
type segment struct {
	moment
	follower
}

// opener is a fixture's open or openTwin.
type opener func(frames int) (simulation, error)

// runSegments runs segments that are in order of their moments. Those that overlap on the scene's course share
// a simulation, so they must all take ticks.
func runSegments(segments []segment, open opener) error {
	for segments = slices.Clone(segments); len(segments) > 0; {
		first := segments[0]
		sim, p, err := first.begin(open)
		if err != nil {
			return err
		}
		first.start(sim, p)
		following := []follower{first}
		segments = segments[1:]
		for frames := first.frames; ; frames++ {
			segments = slices.DeleteFunc(segments, func(s segment) bool {
				joins := s.frames == frames && s.onCourse() && first.onCourse()
				if joins {
					s.start(sim, s.probeOf(sim.now()))
					following = append(following, s)
				}
				return joins
			})
			if following = slices.DeleteFunc(following, follower.done); len(following) == 0 {
				break
			}
			if err := following[0].step(sim); err != nil {
				return err
			}
			for _, f := range following {
				f.observe(sim)
			}
		}
	}
	return nil
}
