package feather

import "github.com/stallbox/stallbox/physics/vec"

// pair is the two bodies of a constraint. Every impulse acts on b, and its opposite on a.
type pair struct{ a, b *body }

// arms run from each body's centre to the point at which a constraint acts, in world space.
type arms struct{ a, b vec.V }

// turn returns how far b is set to turn relative to a in this substep.
func (p pair) turn() vec.V { return p.b.travel.turn.Sub(p.a.travel.turn) }

// moved is travel as the position pass left it.
func (p pair) moved(r *arms) vec.V { return p.b.moved.at(r.b).Sub(p.a.moved.at(r.a)) }

// turned is turn as the position pass left it.
func (p pair) turned() vec.V { return p.b.moved.turn.Sub(p.a.moved.turn) }

// apply applies a positional impulse λ, whose moment about each body's centre is L:
//
//	Δx = λ/m    Δθ = I⁻¹·L
func (p pair) apply(impulse, aboutA, aboutB vec.V) {
	if a := p.a; a.dynamic {
		a.travel.shift = a.travel.shift.Sub(impulse.Scale(a.inverseMass))
		a.travel.turn = a.travel.turn.Sub(a.inverseInertia.times(aboutA))
	} else if a.kinematic {
		a.work += impulse.Dot(a.travel.shift) + aboutA.Dot(a.travel.turn)
	}
	if b := p.b; b.dynamic {
		b.travel.shift = b.travel.shift.Add(impulse.Scale(b.inverseMass))
		b.travel.turn = b.travel.turn.Add(b.inverseInertia.times(aboutB))
	} else if b.kinematic {
		b.work -= impulse.Dot(b.travel.shift) + aboutB.Dot(b.travel.turn)
	}
}

// twist applies an angular impulse alone.
func (p pair) twist(impulse vec.V) {
	if a := p.a; a.dynamic {
		a.travel.turn = a.travel.turn.Sub(a.inverseInertia.times(impulse))
	} else if a.kinematic {
		a.work += impulse.Dot(a.travel.turn)
	}
	if b := p.b; b.dynamic {
		b.travel.turn = b.travel.turn.Add(b.inverseInertia.times(impulse))
	} else if b.kinematic {
		b.work -= impulse.Dot(b.travel.turn)
	}
}
