package exact

import "github.com/stallbox/stallbox/physics/vec"

// addedMemory is the share of its velocity that a body's added inertia keeps through a solve. Under one, it damps
// a rattle; near one, it hardly slows a steady turn.
const addedMemory = 0.9

// addInertia keeps light bodies from whipping under a heavy load. A force f at the end of an arm r pulls the arm
// into line like a spring of stiffness |f|·|r|, which the rows know nothing of. A body that would swing on that
// spring too fast for the substep gets its inertia raised to h²/2 times the stiffness. This is geometric stiffness,
// after Tournier and others, "Stable Constrained Dynamics" (2015), and Andrews and others, "Geometric Stiffness for
// Real-time Constrained Multibody Dynamics" (2017).
//
// With a margin above zero it changes nothing, and returns false, unless a body lacks inertia by that factor.
func (s *Solver) addInertia(margin float64) bool {
	if len(s.joints) == 0 {
		return false
	}
	for i := range s.bodies {
		s.bodies[i].geometric = diagonal{}
	}
	for j := range s.unbrokenJoints {
		// The impulse is over h/2, so this is the force times h²/2.
		tension := mul(j.latest.linear().Len(), s.h)
		if j.turns > 0 {
			j.a.addTension(tension, j.frameA.position, j.b)
			j.b.addTension(tension, j.frameB.position, j.a)
		}
		if j.turns > 1 { // a limit that curves acts likewise, by its torque
			cone := j.coneStiffness(func(p *stop) float64 { return p.impulse })
			twisting := vec.V{X: 1, Y: 1, Z: 1}.Scale(mul(max(j.latest.angular().Len(), cone), s.h))
			j.a.geometric.angular, j.b.geometric.angular = j.a.geometric.angular.Add(twisting), j.b.geometric.angular.Add(twisting)
		}
		if length := j.values[linearLength]; length > slop {
			j.a.geometric.linear += tension / length
			j.b.geometric.linear += tension / length
		}
	}
	lacking := margin == 0
	for i := 0; i < len(s.bodies) && !lacking; i++ {
		b := &s.bodies[i]
		has := b.moments.Add(b.added.angular).Scale(margin)
		lacking = b.geometric.angular.X > has.X || b.geometric.angular.Y > has.Y || b.geometric.angular.Z > has.Z || b.geometric.linear > margin*(b.mass+b.added.linear)
	}
	if !lacking {
		return false
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		short := b.geometric.angular.Sub(b.moments)
		added := diagonal{max(0, b.geometric.linear-b.mass), vec.V{X: max(0, short.X), Y: max(0, short.Y), Z: max(0, short.Z)}}
		if added != b.added {
			b.added, s.stale = added, true
			b.updateInertia()
		}
	}
	return true
}

// coneStiffness returns how hard the wall of a cone turns the joint back from sliding round it, for each radian, given
// how hard its stop pushes. The narrower the cone, the more its wall curves.
func (j *joint) coneStiffness(push func(*stop) float64) float64 {
	for i := range j.limits {
		if l := &j.limits[i]; l.coordinate == angularLength && l.sign < 0 && push(&j.stops[i]) > 0 {
			sin, cos := vec.SinCos(l.at)
			return 2 * push(&j.stops[i]) * cos / sin // both bodies turn
		}
	}
	return 0
}

// addTension adds a joint's pull about each of the body's axes. A body with one joint cannot turn without swinging its own
// mass or the other's about the anchor, and that inertia counts in its favour.
func (b *body) addTension(tension float64, arm vec.V, other *body) {
	length := arm.Len()
	if !b.dynamic() || length == 0 {
		return
	}
	stiffness := tension / length
	if b.joints == 1 {
		swung := b.mass
		if other.dynamic() {
			swung = b.mass * other.mass / (b.mass + other.mass)
		}
		stiffness -= swung
	}
	squares := arm.Times(arm)
	b.geometric.angular = b.geometric.angular.Add(vec.V{X: squares.Y + squares.Z, Y: squares.X + squares.Z, Z: squares.X + squares.Y}.Scale(stiffness))
}

// keepMomentum sets the body's momentum to what it brings to a solve.
func (b *body) keepMomentum() {
	if b.momentumOf(&b.momentum, &b.before); b.added != (diagonal{}) {
		added := spatialOf(b.before.linear().Scale(b.added.linear), b.toWorld(b.toLocal(b.before.angular()).Times(b.added.angular)))
		b.momentum.add(&added, addedMemory-1)
	}
}
