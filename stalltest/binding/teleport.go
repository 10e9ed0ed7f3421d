package binding

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	jump      = 5   // m along Z that the second ball is teleported
	jumpSlack = 0.1 // m within which it counts as being at either end
)

var (
	fixTeleport = remedy{ruleJump, "On a teleport, set the body's previous pose as well as its current one, so that there is nothing to blend from."}
	fixArrival  = remedy{ruleJump, `Move the body that "body" counts to, from 0, to "position", and keep it from snapping back.`}
)

// teleport asks whether a moved body is ever drawn on its way. The move may wait for the next tick.
func (j *judge) teleport() (stalltest.Check, error) {
	f, err := throw(j.loop, 0.4*j.tick, 0.4*j.tick, 0.4*j.tick, shortFrame*j.tick)
	if err != nil {
		return stalltest.Check{}, err
	}
	from := f.last().Bodies[1].Position
	if err := j.loop.Teleport(1, from.Add(mgl64.Vec3{0, 0, jump})); err != nil {
		return stalltest.Check{}, err
	}
	stepped := false
	for _, ticks := range []float64{0.1, 0.1, 0.45, shortFrame, 1.2, 2.1} {
		if err := f.extend(ticks * j.tick); err != nil {
			return stalltest.Check{}, err
		}
		l := f.last()
		stepped = stepped || l.stepped()
		solver := l.Bodies[1].Position.Z() - from.Z()
		arrived := math.Abs(solver-jump) < jumpSlack
		if stepped && !arrived {
			return fail(fmt.Sprintf("a ball teleported by %v m was %.2f m along after the next tick", jump, solver),
				fixArrival), nil
		}
		if l.Drawn == nil {
			continue
		}
		drawn := l.Drawn[1].Position.Z() - from.Z()
		if math.Abs(drawn-jump) > jumpSlack && (arrived || math.Abs(drawn) > jumpSlack) {
			return fail(fmt.Sprintf("a ball teleported by %v m was drawn %.2f m along: it streaks in", jump, drawn), fixTeleport), nil
		}
	}
	if f.last().Drawn == nil {
		return skip(nothingDrawn), nil
	}
	return pass(fmt.Sprintf("a ball teleported by %v m between ticks was never drawn on its way", jump)), nil
}
