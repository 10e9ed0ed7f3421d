package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// A joint that has yielded closes at closingSpeed, in m/s, plus its gap once per closingTime, in seconds.
// Pulling with all its strength to the end would fling its load past the anchor.
const (
	closingSpeed = 0.5
	closingTime  = 0.05
)

// Joint is what an engine keeps of a joint for this solver.
type Joint struct {
	Def    *physics.Joint  // with its frames in its bodies' principal frames
	Drives *physics.Drives // nil for none
	// The results of the last step:
	Load   physics.Load
	Broken bool

	friction, strength vec.V  // their last forces
	model              *model // made when it is first needed
}

// joint is a Joint at work.
type joint struct {
	pair
	*model
	kept *Joint
	configuration
	ahead  configuration // at the poses ahead
	angled bool          // something depends on its angular coordinates

	stops    []stop // one for each of the model's limits
	drives   []drive
	friction friction
	strength friction // in place of the linear stops, if the joint yields

	latest, carried spatial // its impulse on B, about the anchor: in the last solve, and in this step before that
}

// holds reports whether the stop for a limit is in use.
func (j *joint) holds(l *limit) bool { return !j.yields() || angular(l.coordinate) }

// lookAhead measures the stops at the poses ahead, and reports whether it turned one.
func (j *joint) lookAhead(h float64) (turned bool) {
	ahead := &j.ahead
	twisting := j.b.velocity.angular().Sub(j.a.velocity.angular()).Dot(j.frame.Rotate(units[2]))
	j.measure(ahead, &j.a.ahead, &j.b.ahead, j.values[twistAxis]+mul(twisting, h))
	for i := range j.stops {
		l, s := &j.limits[i], &j.stops[i]
		s.ahead = mul(l.sign, ahead.values[l.coordinate]-l.at)
		// A slack cord pulls the way that it lies when it comes taut, which may be far from how it lies now.
		if l.coordinate == linearLength && l.sign < 0 && j.cord() && s.gap > slop && s.ahead < 0 && h > 0 {
			s.along(ahead.apart.Unit().Scale(-1), j.armA, j.armB)
			turned = true
		}
	}
	return turned
}

// arrive follows the bodies' move to where they were seen ahead.
func (j *joint) arrive() {
	j.configuration = j.ahead
	j.values[twistAxis] = physics.Unwind(j.values[twistAxis], j.usualTwist())
}

// usualTwist returns the angle within half a turn of which the present twist is taken.
func (j *joint) usualTwist() float64 {
	if math.IsNaN(j.middle) {
		return 0
	}
	return j.middle
}

// linearize makes the joint linear about its present configuration.
func (j *joint) linearize(h float64) {
	var gradients [coordinates]gradient
	j.differentiate(&gradients)
	for i := range j.stops {
		l, s := &j.limits[i], &j.stops[i]
		s.gap, s.gradient = mul(l.sign, j.values[l.coordinate]-l.at), gradient{}
		s.add(&gradients[l.coordinate], l.sign)
	}
	for i := range j.drives {
		j.drives[i].gradient = gradients[j.drives[i].coordinate]
	}

	switch {
	case j.friction.count == 0:
	case j.turns == 0:
		j.friction.slideAt(j.armA.Add(j.apart), j.armB, vec.V{}, gradients[j.slideAxis].onB.linear())
	default:
		j.friction.turnAbout(j.frame.Rotate(units[2]))
	}
	if j.yields() {
		closing := j.apart.Scale(-1 / h).Limit(closingSpeed + j.apart.Len()/closingTime)
		j.strength.slideAt(j.armA.Add(j.apart), j.armB, closing, units[1])
	}
}

// appendStops lists the stops that are chosen.
func (j *joint) appendStops(rows []*row, chosen func(*stop) bool) []*row {
	for i := range j.stops {
		if s := &j.stops[i]; j.holds(&j.limits[i]) && chosen(s) {
			rows = append(rows, &s.row)
		} else {
			s.impulse = 0
			if !s.locked {
				s.rest()
			}
		}
	}
	return rows
}

// appendForces lists the rows that have a finite force, for half a substep.
func (j *joint) appendForces(rows []*row, h float64) []*row {
	for i := range j.drives {
		d := &j.drives[i]
		short := d.Target - j.values[d.coordinate]
		if d.coordinate == twistAxis && math.IsNaN(j.middle) {
			short = physics.Unwind(short, 0)
		}
		d.set(short, h)
		rows = append(rows, &d.row)
	}
	rows = j.strength.appendRows(j.friction.appendRows(rows))
	j.friction.bound(mul(j.def.Friction, h/2))
	j.strength.bound(mul(j.def.Strength, h/2))
	return rows
}

// sum adds up the impulses of the last solve. A bounce has those of the stops alone.
func (j *joint) sum(forces bool) {
	var total spatial
	for i := range j.stops {
		if s := &j.stops[i]; s.impulse != 0 {
			total.add(&s.onB, s.impulse)
		}
	}
	if forces {
		for i := range j.drives {
			total.add(&j.drives[i].onB, j.drives[i].impulse)
		}
		for _, f := range [...]*friction{&j.friction, &j.strength} {
			for i := range f.count {
				total.add(&f.rows[i].onB, f.rows[i].impulse)
			}
		}
	}
	j.latest.set(total.linear(), total.angular().Sub(j.armB.Cross(total.linear())))
}

// load returns what the joint has carried so far, as a mean over the whole step.
func (j *joint) load(seconds float64) physics.Load {
	total := j.carried
	total.add(&j.latest, 1)
	return physics.Load{Force: total.linear().Len() / seconds, Torque: total.angular().Len() / seconds}
}

// strain returns that load as a share of what breaks the joint.
func (j *joint) strain(seconds float64) (share float64) {
	if j.def.BreakForce > 0 {
		share = j.load(seconds).Force / j.def.BreakForce
	}
	if j.def.BreakTorque > 0 {
		share = max(share, j.load(seconds).Torque/j.def.BreakTorque)
	}
	return share
}
