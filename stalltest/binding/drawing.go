package binding

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	lagSlack  = 0.05  // ticks by which a drawn position may be off
	turnSlack = 0.15  // the same for a drawn rotation, which may be blended without slerp
	turnFloor = 0.001 // radians below which nothing is concluded

	nothingDrawn = `its frames have no "drawn"`
)

var fixInterpolation = remedy{ruleBlend, "Keep each body's pose from just before every tick, and draw the blend from it " +
	"to the latest pose at accumulator ÷ tick length: lerp the position, slerp the rotation."}

// interpolation asks whether the drawn ball stays between the last two ticks and moves with the
// wall clock.
func (j *judge) interpolation() (stalltest.Check, error) {
	switch {
	case j.writeBack != "":
		return fail(j.writeBack, fixWriteBack), nil
	case !j.fixed:
		return skip(needsFixedStep), nil
	case slices.ContainsFunc(j.trajectories, (*trajectory).undrawn):
		return skip(nothingDrawn), nil
	case !j.keepsTime:
		return skip(needsRemainder), nil
	}
	j.Late = j.lateness(j.steadyRuns[0])
	for _, f := range j.trajectories {
		if fault := j.stale(f.segments); fault != "" {
			return fail(fault, fixInterpolation), nil
		}
	}
	steadyRuns := []*trajectory{j.steadyRuns[0], j.steadyRuns[2]} // the shortest frames, and the uneven ones
	if several := 1.63; several*j.tick <= j.belowCap() {
		f, err := throw(j.loop, j.steady(several)...)
		if err != nil || f.undrawn() {
			return skip(nothingDrawn), err
		}
		steadyRuns = append(steadyRuns, f)
	}
	frames := 0
	for _, f := range steadyRuns {
		stutter, err := j.lastingStutter(f)
		if err != nil {
			return stalltest.Check{}, err
		}
		if fault := cmp.Or(j.misplaced(f.ticking()), stutter); fault != "" {
			return fail(fault, fixInterpolation), nil
		}
		frames += len(f.ticking())
	}
	j.blends = true
	j.smooths = j.smooths || !j.snaps && slices.ContainsFunc(steadyRuns, func(f *trajectory) bool { return j.stutter(f.ticking()) != "" })
	evidence := fmt.Sprintf("in %d frames the drawn ball moved smoothly between the last two ticks", frames)
	if j.smooths {
		evidence += "; " + smoothing
	}
	return pass(evidence), nil
}

// lag returns how many ticks the picture is behind the solver, which should be 1 − alpha.
func (p *pace) lag(l *segment) float64 {
	return (l.to.Position.X() - l.Drawn[0].Position.X()) / (l.to.Velocity.X() * p.tick)
}

// lagDoubt returns by how many ticks that may be off.
func (p *pace) lagDoubt(l *segment) float64 {
	return lagSlack + (clockSlack+p.decay)*(1+math.Round(p.ticks(l)))
}

// lateness returns the seconds by which the picture trails the wall clock, on average.
func (p *pace) lateness(f *trajectory) float64 {
	var late []float64
	for i, lead := range p.leads(f.segments) {
		if i >= len(f.segments)/2 {
			late = append(late, (p.lag(&f.segments[i])-lead)*p.tick)
		}
	}
	return float64(int(math.Round(mean(late)*1e4))) / 1e4 // an int has no −0
}

func (p *pace) frameThatRan(l *segment) string {
	return fmt.Sprintf("a %s frame that ran %s", span(l.delta), count(p.ticks(l), "tick"))
}

// stale describes the first frame that drew the ball from before the last two ticks.
func (p *pace) stale(segments []segment) string {
	for i := range segments {
		if l := &segments[i]; math.Round(p.ticks(l)) > 0 && p.lag(l) > 1+lagSlack+p.decay+p.uncertainty(l) {
			return fmt.Sprintf("%s drew the ball %.2f ticks behind the solver, outside the last two", p.frameThatRan(l), p.lag(l))
		}
	}
	return ""
}

// misplaced describes the first frame that drew the ball ahead of the solver, or turned to another
// moment than that of its position.
func (p *pace) misplaced(segments []segment) string {
	turn := 0.0 // the solver's in one tick
	turns := slices.ContainsFunc(segments, func(l segment) bool { return l.Drawn[0].Rotation != mgl64.QuatIdent() })
	for i := range segments {
		l := &segments[i]
		if ticks := math.Round(p.ticks(l)); ticks > 0 {
			turn = angle(l.from.Rotation, l.to.Rotation) / ticks
		}
		switch lag, drawnTurn := p.lag(l), angle(l.Drawn[0].Rotation, l.to.Rotation); {
		case lag < -p.lagDoubt(l):
			return fmt.Sprintf("%s drew the ball %.2f ticks ahead of the solver: it extrapolates, so bodies will be drawn inside what they hit", p.frameThatRan(l), -lag)
		case turns && math.Abs(drawnTurn-lag*turn) > (p.lagDoubt(l)+turnSlack)*turn+turnFloor:
			return fmt.Sprintf("%s drew the ball's position %.2f ticks behind the solver, but its rotation %.2f", p.frameThatRan(l), lag, drawnTurn/turn)
		}
	}
	return ""
}

// stutter describes the first frame in which the drawn ball did not move by the frame's length.
func (p *pace) stutter(segments []segment) string {
	if slices.ContainsFunc(segments, func(l segment) bool { return l.Drawn == nil }) {
		return ""
	}
	for i := 1; i < len(segments); i++ {
		l := &segments[i]
		moved, due := math.Round(p.ticks(l))+p.lag(&segments[i-1])-p.lag(l), l.delta/p.tick
		if math.Abs(moved-due) > p.lagDoubt(l)+min(coarseClock/p.tick, 2*lagSlack) {
			return fmt.Sprintf("%s moved the drawn ball by %.2f ticks, not %.2f: the picture stutters", p.frameThatRan(l), moved, due)
		}
	}
	return ""
}

// lastingStutter is the stutter that remains once frames have long been equal. A loop that smooths
// its frame times departs from them on purpose, but only while they change.
func (j *judge) lastingStutter(f *trajectory) (string, error) {
	if !f.steady() || j.stutter(f.ticking()) == "" {
		return "", nil
	}
	longer, err := throw(j.loop, slices.Repeat([]float64{f.segments[0].delta}, 2*len(f.segments))...)
	if err != nil {
		return "", err
	}
	return j.stutter(longer.segments[3*len(f.segments)/2:]), nil
}

// angle returns the size of the turn between two rotations.
func angle(from, to mgl64.Quat) float64 {
	turn := to.Mul(from.Conjugate())
	return 2 * math.Atan2(turn.V.Len(), math.Abs(turn.W))
}
