package feather

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// release is the share of what friction could not hold that a substep forgets. Forgetting all of it
// overshoots, and a light limb between heavy ones then trembles for ever.
const release = 0.5

// friction is Coulomb's law at the level of positions, after Müller's static friction. It undoes
// slip as far as its bound allows.
//
//	C = slip + travel    Δλ = −mass·C    |λ| ≤ bound
//
// Measured from the start of the substep, as in the paper, each substep's small error would stay for
// good, and bodies would creep. Here slip counts from where friction last gave way.
type friction struct {
	held vec.V // the movement that it has undone in this substep
	lost vec.V // the movement that its bound let through
}

// hold undoes a share of the movement that there would be without friction, and returns how much more that
// is than before.
func (f *friction) hold(movement vec.V, share float64) vec.V {
	before := f.held
	f.held, f.lost = movement.Scale(share), movement.Scale(1-share)
	return f.held.Sub(before)
}

// remaining returns the slip that is left to undo after a substep.
func (f *friction) remaining(slip vec.V) vec.V { return slip.Sub(f.lost.Scale(release)) }

// shareWithin returns the share of a vector that fits within a length.
func shareWithin(v vec.V, bound float64) float64 {
	if squared := v.Dot(v); squared > bound*bound {
		return bound / math.Sqrt(squared)
	}
	return 1
}

// axialFriction is friction about one axis, in angles.
type axialFriction struct{ held, lost float64 }

// resist returns how much of a further turn it undoes.
func (f *axialFriction) resist(turn, bound float64) float64 {
	before := f.held
	f.held = vec.Clamp(before+turn, -bound, bound)
	f.lost = before + turn - f.held
	return f.held - before
}

func (f *axialFriction) remaining(slip float64) float64 { return slip - release*f.lost }

// contactFriction resists sliding at the centre of a patch's pressure, and spinning about it. With
// λᵢ the impulse at point i, and dᵢ that point's distance from the centre:
//
//	|λ slide| ≤ μ·Σ λᵢ    |λ spin| ≤ μ·Σ λᵢ·dᵢ
type contactFriction struct {
	*patch
	cache       *contactCache
	coefficient float64 // μ

	slide                 friction
	spin                  axialFriction
	slideMass, spinMass   float64
	slideBound, spinBound float64 // μ/mass
}

func (f *contactFriction) set(under *patch, cache *contactCache) {
	f.patch, f.cache = under, cache
	// One mass serves every way of sliding, so that friction opposes the slip exactly. It is no more
	// than the least of the true ones, so it cannot overshoot.
	a, b, n := f.a, f.b, f.normal
	inverse := a.inverseMass + b.inverseMass + a.tipping(f.centre.a, n) + b.tipping(f.centre.b, n)
	f.slideMass, f.slideBound = 1/inverse, f.coefficient*inverse
	f.slide.held, f.slide.lost, f.spin = vec.V{}, vec.V{}, axialFriction{}
	if f.count > 1 {
		inverse = n.Dot(a.inverseInertia.times(n).Add(b.inverseInertia.times(n)))
		f.spinMass, f.spinBound = reciprocal(inverse), f.coefficient*inverse
	}
}

// tipping returns what turning adds to the inverse effective mass at the arm r, summed over two directions
// across n. That is the trace of [r×]ᵀ·I⁻¹·[r×], less its part along n.
func (b *body) tipping(r, n vec.V) float64 {
	if !b.dynamic {
		return 0
	}
	about, inverse := r.Cross(n), &b.inverseInertia
	return r.Dot(r)*inverse.trace() - r.Dot(inverse.times(r)) - about.Dot(inverse.times(about))
}

func (f *contactFriction) SolvePosition(float64) {
	if f.load > 0 {
		f.solve(f.cache.slid, f.cache.spun)
	}
}

// SolveVelocity also answers the impulse of a landing or a bounce, which the velocity pass adds.
func (f *contactFriction) SolveVelocity(float64) {
	c := f.cache
	if !f.pushed {
		c.slid, c.spun = vec.V{}, 0
		return
	}
	c.slid = f.slide.remaining(across(c.slid.Add(f.moved(&f.centre)), f.normal))
	if c.spun = f.spin.remaining(c.spun + f.turned().Dot(f.normal)); f.count == 1 {
		c.spun = 0
	}
	f.solve(vec.V{}, 0)
}

func (f *contactFriction) solve(slid vec.V, spun float64) {
	if f.count > 1 {
		undone := f.spin.resist(spun+f.turn().Dot(f.normal), f.spinBound*f.leverage)
		f.twist(f.normal.Scale(-undone * f.spinMass))
	}
	travel := f.b.travel.at(f.centre.b).Sub(f.a.travel.at(f.centre.a))
	wanted := f.slide.held.Add(across(slid.Add(travel), f.normal))
	step := f.slide.hold(wanted, shareWithin(wanted, f.slideBound*f.load)).Scale(-f.slideMass)
	f.apply(step, f.centre.a.Cross(step), f.centre.b.Cross(step))
}

// across returns the part of v that is at right angles to the unit vector n.
func across(v, n vec.V) vec.V {
	along := v.X*n.X + v.Y*n.Y + v.Z*n.Z
	return vec.V{X: v.X - along*n.X, Y: v.Y - along*n.Y, Z: v.Z - along*n.Z}
}
