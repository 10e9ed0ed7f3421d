package exact

import "github.com/stallbox/stallbox/physics/vec"

// pair is the two bodies of a joint or contact.
type pair struct {
	a, b    *body
	block   int32 // of the matrix, if both are dynamic
	outside bool  // its rows are left out of the matrix, which would grow too dense, and solved one by one
}

// gradient is how fast some quantity changes with the velocity of each body of a pair: a row of the Jacobian.
type gradient struct{ onA, onB spatial }

// along sets the gradient to that of the distance from a's point to b's in a direction.
func (g *gradient) along(direction, armA, armB vec.V) {
	g.onA.set(direction.Scale(-1), direction.Cross(armA))
	g.onB.set(direction, armB.Cross(direction))
}

// about sets the gradient to that of b's turn against a about an axis.
func (g *gradient) about(axis vec.V) {
	g.onA.set(vec.V{}, axis.Scale(-1))
	g.onB.set(vec.V{}, axis)
}

func (g *gradient) add(o *gradient, times float64) {
	g.onA.add(&o.onA, times)
	g.onB.add(&o.onB, times)
}

// row asks for a speed along a gradient:
//
//	impulse = stiffness·(target − speed), kept between low and high
//
// A rigid constraint is one whose stiffness is very great. Unlike a true equation, that has one answer even
// when several rows ask for the same thing, as the legs of a table do.
type row struct {
	*pair
	gradient
	target, stiffness float64
	low, high         float64
	impulse           float64
	side              side
	angular           bool // its gradient has no linear part
	driven            bool // it may add energy, which is booked as work

	swept     bool    // it is solved by itself, outside the matrix
	warm      float64 // its impulse when the solve began
	factored  float64 // the stiffness with which it stands in the matrix
	now, rate float64 // what it wants before a change in velocity, and the speed that the change adds

	prepared    bool
	response    gradient // the velocities that a unit impulse gives, if the bodies have no other constraints
	inverseMass float64  // the speed that those make
}

// side says which of its bounds a row's impulse is held at.
type side int8

const (
	atLow side = iota - 1
	within
	atHigh
)

func (r *row) speed() float64 { return r.onA.dot(&r.a.velocity) + r.onB.dot(&r.b.velocity) }

// wanted returns the impulse that the row would give without its bounds.
func (r *row) wanted() float64 { return mul(r.stiffness, r.target-r.speed()) }

// after returns what the row wants after a share of the change.
func (r *row) after(share float64) float64 { return r.now - mul(share*r.stiffness, r.rate) }

// misplaced reports whether the whole change takes the row off the side that was guessed for it.
func (r *row) misplaced() bool {
	wanted := r.after(1)
	switch r.side {
	case atLow:
		return wanted-r.low > mul(r.stiffness, speedTolerance) && r.low < r.high
	case atHigh:
		return r.high-wanted > mul(r.stiffness, speedTolerance) && r.low < r.high
	}
	margin := mul(frictionTolerance, min(r.high, -r.low))
	return wanted < r.low-margin || wanted > r.high+margin
}

// rest takes the row's impulse away.
func (r *row) rest() { r.impulse, r.side = 0, atLow }

// prepare works out what relax needs, which lasts until the gradient or the bodies' inertia changes.
func (r *row) prepare() {
	r.a.respond(&r.response.onA, &r.onA)
	r.b.respond(&r.response.onB, &r.onB)
	r.inverseMass, r.prepared = r.onA.dot(&r.response.onA)+r.onB.dot(&r.response.onB), true
}

// relax solves the row by itself, as projected Gauss–Seidel does, and returns the speed that this added.
func (r *row) relax() float64 {
	lacking := r.wanted() - r.impulse
	if r.impulse == r.low && lacking <= 0 {
		return 0
	}
	if !r.prepared {
		r.prepare()
	}
	next := vec.Clamp(r.impulse+lacking/(1+mul(r.stiffness, r.inverseMass)), r.low, r.high)
	change := next - r.impulse
	r.a.velocity.add(&r.response.onA, change)
	r.b.velocity.add(&r.response.onB, change)
	r.impulse = next
	return mul(change, r.inverseMass)
}
