package exact

import "github.com/stallbox/stallbox/physics/vec"

// Sticking friction is a stiff spring that starts each solve from its last impulse, so it does not creep. These are
// the speeds, in m/s and rad/s, that take it from no impulse to its bound in one solve.
const (
	stictionSpeed = 0.004
	stictionSpin  = 0.02
)

// friction resists a motion in up to three directions with an impulse of bounded length, as Coulomb's law does.
// Its first row points along the slip, or in sticking along the load, so that its bound is the bound of the whole.
// The others stand across it, and are the softer the faster it slips.
type friction struct {
	rows     [3]row
	axes     [3]vec.V
	count    int
	stiction float64
	slip     float64 // no less than stiction
	last     vec.V   // the impulse that the solve starts from
	target   vec.V   // the velocity that it aims for
}

func (f *friction) init(bodies *pair, count int, angular bool, last vec.V) {
	*f = friction{count: count, stiction: stictionSpeed}
	if angular {
		f.stiction = stictionSpin
	}
	for i := range count {
		f.rows[i] = row{pair: bodies, angular: angular}
	}
	f.axes[0], f.rows[0].impulse = last.Unit(), last.Len()
}

// total returns the impulse on the second body.
func (f *friction) total() (impulse vec.V) {
	for i := range f.count {
		impulse = impulse.Add(f.axes[i].Scale(f.rows[i].impulse))
	}
	return impulse
}

// turnTo chooses the axes for a slip. With two rows they are at right angles to the normal, and with one it is
// the normal.
func (f *friction) turnTo(slip, normal vec.V) {
	allowed := func(v vec.V) vec.V {
		switch f.count {
		case 1:
			return normal.Scale(v.Dot(normal))
		case 2:
			return v.Sub(normal.Scale(v.Dot(normal)))
		}
		return v
	}
	last := f.total()
	if most := max(f.rows[0].high, last.Len()); most > 0 {
		slip = slip.Sub(last.Scale(f.stiction / most))
	}
	slip = allowed(slip)
	// Projecting again cleans a direction that was mostly rounding.
	first := allowed(slip.Unit())
	if !(first.Dot(first) > 0.5) {
		if first = normal; f.count != 1 {
			first = across(normal)
		}
	}
	f.axes[0], f.slip = first.Unit(), max(f.stiction, slip.Len())
	if f.count == 2 {
		f.axes[1] = normal.Cross(f.axes[0])
	} else {
		f.axes[1] = across(f.axes[0])
		f.axes[2] = f.axes[0].Cross(f.axes[1])
	}
	for i := range f.count {
		f.rows[i].impulse, f.rows[i].side = last.Dot(f.axes[i]), within
	}
	if f.slip > (1+frictionTolerance)*f.stiction {
		f.rows[0].side = atLow
	}
}

// slideAt aims the rows at the ends of two arms.
func (f *friction) slideAt(armA, armB, target, normal vec.V) {
	bodies := f.rows[0].pair
	f.target = target
	f.turnTo(bodies.b.velocityAt(armB).Sub(bodies.a.velocityAt(armA)).Sub(target), normal)
	for i := range f.count {
		f.rows[i].along(f.axes[i], armA, armB)
	}
}

// turnAbout aims the rows at the bodies' spin against each other.
func (f *friction) turnAbout(normal vec.V) {
	bodies := f.rows[0].pair
	f.turnTo(bodies.b.velocity.angular().Sub(bodies.a.velocity.angular()), normal)
	for i := range f.count {
		f.rows[i].about(f.axes[i])
	}
}

// bound sets the greatest impulse.
func (f *friction) bound(most float64) {
	if f.count == 0 || most == 0 && f.rows[0].stiffness == 0 {
		return
	}
	// A rough stiffness will do, and each new one costs a factorization.
	stiffness := f.rows[0].stiffness
	if wanted := most / f.stiction; wanted > 2*stiffness || 2*wanted < stiffness {
		stiffness = wanted
	}
	target := f.target
	if stiffness > 0 {
		target = target.Add(f.last.Limit(most).Scale(1 / stiffness))
	}
	for i := range f.count {
		r := &f.rows[i]
		if r.low, r.high, r.target, r.stiffness = -most, most, target.Dot(f.axes[i]), stiffness; i > 0 {
			r.stiffness = stiffness * f.stiction / f.slip
		}
	}
}

// appendRows lists the rows for a new solve.
func (f *friction) appendRows(rows []*row) []*row {
	f.last = f.total()
	for i := range f.count {
		rows = append(rows, &f.rows[i])
	}
	return rows
}

// rest takes the impulses away.
func (f *friction) rest() {
	f.last = vec.V{}
	for i := range f.count {
		f.rows[i].impulse = 0
	}
}
