package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// drive is a row that pushes one of a joint's coordinates.
type drive struct {
	row
	physics.Drive
	coordinate int
	rigid      float64 // the stiffness of a motor
}

// set gives the row the drive's impulse over half a substep:
//
//	impulse = h/2·(k·(target − x − θ·h·speed) + c·(Speed − speed))
//
// With θ = 0 a spring loses nothing, but one that is too stiff for the substep blows up. With θ = 1 it is stable
// and damped. So θ grows with the square of the angle that the spring swings through in a substep.
func (d *drive) set(short, h float64) {
	const leastImplicit = 1e-6 // keeps the stiffness above zero
	d.high = math.Inf(1)
	if d.Max > 0 {
		d.high = mul(d.Max, h/2)
	} else {
		d.side = within
	}
	d.low = -d.high
	if d.Stiffness == 0 && d.Damping == 0 {
		d.stiffness, d.target = d.rigid, d.Speed
		return
	}
	d.prepare()
	implicit := vec.Clamp(d.Stiffness*h*h*d.inverseMass, leastImplicit, 1)
	drag := mul(d.Stiffness*h, implicit) + d.Damping
	d.stiffness, d.target = min(mul(drag, h/2), d.rigid), (mul(d.Stiffness, short)+mul(d.Damping, d.Speed))/drag
}
