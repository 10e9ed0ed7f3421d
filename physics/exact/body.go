package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// spatial is a spatial vector: a linear part and then an angular one, in world axes.
type spatial [6]float64

func spatialOf(linear, angular vec.V) spatial {
	return spatial{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

// set is for the inner loops. Copying an array that has just been built stalls the processor.
func (s *spatial) set(linear, angular vec.V) {
	s[0], s[1], s[2], s[3], s[4], s[5] = linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z
}

func (s *spatial) linear() vec.V  { return vec.V{X: s[0], Y: s[1], Z: s[2]} }
func (s *spatial) angular() vec.V { return vec.V{X: s[3], Y: s[4], Z: s[5]} }

// dot and add round their products without [mul], which keeps them small enough to be inlined.
func (s *spatial) dot(o *spatial) float64 {
	return float64(s[0]*o[0]) + float64(s[1]*o[1]) + float64(s[2]*o[2]) + (float64(s[3]*o[3]) + float64(s[4]*o[4]) + float64(s[5]*o[5]))
}

// add adds a multiple of another.
func (s *spatial) add(o *spatial, times float64) {
	s[0] += float64(o[0] * times)
	s[1] += float64(o[1] * times)
	s[2] += float64(o[2] * times)
	s[3] += float64(o[3] * times)
	s[4] += float64(o[4] * times)
	s[5] += float64(o[5] * times)
}

func mul(a, b float64) float64 { return vec.Mul(a, b) }

// tensor is a symmetric matrix, by rows.
type tensor [3]vec.V

func (t *tensor) times(v vec.V) vec.V { return vec.V{X: t[0].Dot(v), Y: t[1].Dot(v), Z: t[2].Dot(v)} }

// tensorOf returns the tensor that has the given values along three axes.
func tensorOf(axes *[3]vec.V, values vec.V) (t tensor) {
	for i, value := range components(values) {
		scaled := axes[i].Scale(value)
		t = tensor{t[0].Add(scaled.Scale(axes[i].X)), t[1].Add(scaled.Scale(axes[i].Y)), t[2].Add(scaled.Scale(axes[i].Z))}
	}
	return t
}

var units = [3]vec.V{{X: 1}, {Y: 1}, {Z: 1}}

func axesOf(q vec.Q) [3]vec.V {
	x, y := q.Rotate(units[0]), q.Rotate(units[1])
	return [3]vec.V{x, y, x.Cross(y)}
}

func components(v vec.V) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func inverses(v vec.V) vec.V { return vec.V{X: 1 / v.X, Y: 1 / v.Y, Z: 1 / v.Z} }

type pose struct {
	position vec.V
	rotation vec.Q
}

// body is a body in its principal frame. Each island has its own copies of the static and kinematic ones.
type body struct {
	id      physics.BodyID
	def     *physics.Body
	index   int32 // among the island's dynamic bodies, or −1
	mass    float64
	moments vec.V
	force   spatial // its constant force and torque
	joints  int
	reach   float64 // the square of its longest arm to a joint
	levered bool    // its constraints turn with it
	geared  bool    // it has a joint, and [body.mostlyRotor] holds

	pose
	ahead    pose  // at the end of the substep, if it keeps its velocity
	spun     vec.V // its spin there
	velocity spatial
	late     spatial // travel that is taken off this substep's, because a bounce came part of the way through it

	start    spatial // its velocity when the substep began
	before   spatial // its velocity when the solve began
	change   spatial // in its velocity, that the present round of the solve proposes
	momentum spatial // what it would have after the solve, without constraints

	geometric, added diagonal // see tension.go
	axes             [3]vec.V
	inverseMass      float64 // with what is added; zero unless it is dynamic
	inertia, inverse tensor  // in world axes, with what is added
}

// diagonal is a mass with principal moments, or a stiffness in the same six directions.
type diagonal struct {
	linear  float64
	angular vec.V
}

// unturnable stands in for the moments of an upright body, per kilogram.
const unturnable = 1e20

func (b *body) dynamic() bool { return b.index >= 0 }

// updateInertia brings the inertia up to date with the pose.
func (b *body) updateInertia() {
	moments := b.moments.Add(b.added.angular)
	b.axes, b.inverseMass = axesOf(b.rotation), 1/(b.mass+b.added.linear)
	b.inertia, b.inverse = tensorOf(&b.axes, moments), tensorOf(&b.axes, inverses(moments))
}

func (b *body) toLocal(v vec.V) vec.V {
	return vec.V{X: b.axes[0].Dot(v), Y: b.axes[1].Dot(v), Z: b.axes[2].Dot(v)}
}

func (b *body) toWorld(v vec.V) vec.V {
	return b.axes[0].Scale(v.X).Add(b.axes[1].Scale(v.Y)).Add(b.axes[2].Scale(v.Z))
}

// momentumOf works out the momentum that goes with a velocity.
func (b *body) momentumOf(momentum, velocity *spatial) {
	momentum.set(velocity.linear().Scale(b.mass+b.added.linear), b.inertia.times(velocity.angular()))
}

// respond works out the velocity that an impulse gives the body on its own.
func (b *body) respond(velocity, impulse *spatial) {
	velocity.set(impulse.linear().Scale(b.inverseMass), b.inverse.times(impulse.angular()))
}

func (b *body) velocityAt(arm vec.V) vec.V {
	return b.velocity.linear().Add(b.velocity.angular().Cross(arm))
}

// travel returns how far the centre goes in a substep.
func (b *body) travel(h float64) vec.V { return b.velocity.linear().Scale(h).Sub(b.late.linear()) }

// integrate works out where the body is after moving freely for a time.
func (b *body) integrate(h float64) {
	spin := b.velocity.angular()
	b.ahead.position, b.ahead.rotation, b.spun = b.position.Add(b.travel(h)), b.rotation, spin
	if m := b.moments; m.X == m.Y && m.Y == m.Z || b.geared {
		b.ahead.rotation = turned(b.rotation, spin.Scale(h))
	} else if spin != (vec.V{}) {
		b.ahead.rotation, b.spun = b.tumble(h)
	}
	if late := b.late.angular(); late != (vec.V{}) {
		back := vec.Turned(late.Scale(-1))
		if b.ahead.rotation = back.Mul(b.ahead.rotation); b.spun != spin {
			b.spun = back.Rotate(b.spun) // the energy goes with the spin in the body's own axes
		}
	}
}

// turned returns a rotation after a further turn in world axes, given as axis times angle.
func turned(q vec.Q, turn vec.V) vec.Q {
	if turn == (vec.V{}) {
		return q
	}
	return vec.Turned(turn).Mul(q).Unit()
}

// tumble returns the rotation and spin after a time with no torque. The motion splits into a turn about the
// angular momentum and turns about two of the body's own axes, each of which is exact at any speed (McLachlan,
// "Explicit Lie-Poisson integration and the Euler equations", 1993). That matters for a thin pole, which may
// spin about its length by several radians in a substep.
func (b *body) tumble(h float64) (vec.Q, vec.V) {
	moments := components(b.moments)
	least, middle, greatest := b.ranks()
	momentum := b.toLocal(b.velocity.angular()).Times(b.moments)
	q := vec.Turned(momentum.Scale(h / moments[middle]))
	about := func(axis int, seconds float64) {
		if rate := 1/moments[axis] - 1/moments[middle]; rate != 0 {
			turn := vec.Turned(momentum.Times(units[axis]).Scale(seconds * rate))
			q, momentum = q.Mul(turn), turn.Inverse().Rotate(momentum)
		}
	}
	about(greatest, h/2)
	about(least, h)
	about(greatest, h/2)
	q = b.rotation.Mul(q).Unit()
	return q, q.Rotate(momentum.Times(inverses(b.moments)))
}

// ranks returns the axes in order of their moments.
func (b *body) ranks() (least, middle, greatest int) {
	m := components(b.moments)
	least, middle, greatest = 0, 1, 2
	if m[middle] < m[least] {
		least, middle = middle, least
	}
	if m[greatest] < m[middle] {
		middle, greatest = greatest, middle
	}
	if m[middle] < m[least] {
		least, middle = middle, least
	}
	return least, middle, greatest
}

// mostlyRotor reports whether one moment is far more than any solid could have beside the other two. The rest is a
// motor's, seen through its gears (MuJoCo's armature), which resists a change of spin but is no gyroscope. As one,
// the body would wobble hundreds of times faster than it turns, and the substeps would have to follow that.
func (b *body) mostlyRotor() bool {
	m := components(b.moments)
	least, middle, greatest := b.ranks()
	return m[greatest] > 2*(m[least]+m[middle])
}

// turningRate returns how fast the body's arms swing round, in rad/s. A thin pole's spin about its length
// hardly counts.
func (b *body) turningRate() float64 {
	if !b.dynamic() || b.geared {
		return b.velocity.angular().Len()
	}
	_, middle, _ := b.ranks()
	return b.toLocal(b.velocity.angular()).Times(b.moments).Len() / components(b.moments)[middle]
}

// across returns a unit vector at right angles to another.
func across(unit vec.V) vec.V {
	if math.Abs(unit.X) < 0.7 {
		return unit.Cross(units[0]).Unit()
	}
	return unit.Cross(units[1]).Unit()
}
