package feather

import "github.com/stallbox/stallbox/physics/vec"

// A joint that has given way closes at closingSpeed, in m/s, plus its gap once per closingTime, in
// seconds. Pulling with all its strength to the end would fling its load past the anchor.
const (
	closingSpeed = 0.5
	closingTime  = 0.05
)

// pin holds a point on each body together (Müller's positional constraint, in three directions at
// once). K, the inverse effective mass, says how far an impulse there moves the points apart.
//
//	C = gap + travel    Δλ = −K⁻¹·C    |λ| ≤ strength·h²    K = Σ 1/m + [r×]ᵀ·I⁻¹·[r×]
type pin struct {
	pair
	arms       arms
	gap        vec.V     // at the start of the substep
	mass       symmetric // K⁻¹
	maxImpulse float64   // zero is no bound
	impulse    vec.V
}

func (p *pin) set(bodies pair, armA, armB vec.V, strength, h float64) {
	p.pair, p.maxImpulse, p.impulse = bodies, strength*h*h, p.impulse.Scale(warmStart)
	p.gap = p.b.position.Add(armB).Sub(p.a.position.Add(armA))
	if strength > 0 {
		p.gap = p.gap.Limit(h * (closingSpeed + p.gap.Len()/closingTime))
	}
	p.arms.a, p.arms.b = p.a.halfway(armA), p.b.halfway(armB)
	k := &p.mass
	k.setScalar(p.a.inverseMass + p.b.inverseMass)
	k.addCrossed(&p.a.inverseInertia, p.arms.a)
	k.addCrossed(&p.b.inverseInertia, p.arms.b)
	p.mass.setInverse(k)
	p.push(p.impulse)
}

func (p *pin) SolvePosition(float64) {
	step := p.mass.times(p.a.travel.at(p.arms.a).Sub(p.b.travel.at(p.arms.b)).Sub(p.gap))
	if p.maxImpulse > 0 {
		step = p.impulse.Add(step).Limit(p.maxImpulse).Sub(p.impulse)
	}
	p.impulse = p.impulse.Add(step)
	p.push(step)
}

func (p *pin) push(step vec.V) { p.apply(step, p.arms.a.Cross(step), p.arms.b.Cross(step)) }

// SolveVelocity does nothing: as in all position-based dynamics, closing a gap becomes velocity.
// A gap grows as h², so one that a long step opened is closed by the next short one at great speed.
func (p *pin) SolveVelocity(float64) {}
