package main

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

// topSpeed bounds each component of a velocity or spin, in m/s or rad/s. It is far beyond any scene's,
// and keeps even a blown-up state finite.
const topSpeed = 1e5

// smallTurn is how many radians a body may turn before what depends on its inertia is worked out again: its
// gyroscopic torque, and the masses that its joints act on.
const smallTurn = 0.05

// stillness is how many radians a body may turn in a step, plus the share of its size that it may move, before its
// joints measure their errors again. A joint corrects only a twentieth of its error in a substep.
const stillness = 1e-3

// A part's activity says how far its bodies have gone, and so how much of its joints is stale. Further is less, so that
// the least over the lanes is that of the part.
const (
	turned = iota // by more than a small turn
	moved
	still
)

// mass is what a step does not change about a body.
type mass struct {
	Inverse        num
	InverseMoments vec
	Moments        vec // in proportion only
	Tumble         vec // the coefficients of Euler's equations
	Acceleration   vec // by gravity and its constant force
	PerSize        num // one over its size, or over a metre if that is less
}

// body is a body's own part of a step.
type body struct {
	Row, Record, State lanes.Index
	Mass               mass
	Rotation           quat
	Shift, Turn        vec
	Free               velocity // in this substep, before any joint or contact acted
	Leeway             num      // what is left of a small turn
}

// These are the rows that a body shows to its joints and contacts.
type (
	velocity struct{ Linear, Angular vec }
	// travel is the integrals of velocity and spin since the step began. Until the first move, its table holds
	// the velocities that the step began with.
	travel struct{ Shift, Turn vec }
	// origin adds up to the position when the step began.
	origin struct{ Coarse, Fine vec }
	pose   struct {
		Rotation quat
		Shift    vec
	}
	// inertia is inverse, and in world axes.
	inertia struct {
		Linear  num
		Angular lanes.Symmetric
	}
)

// at returns the velocity at the end of an arm from the centre.
func (v *velocity) at(arm vec) vec { return v.Linear.Add(v.Angular.Cross(arm)) }

// kick applies an impulse at the end of an arm, and an angular impulse.
func (v *velocity) kick(m inertia, arm, impulse, angular vec) {
	v.Linear = v.Linear.Add(impulse.Scale(m.Linear))
	v.Angular = v.Angular.Add(m.Angular.Mul(arm.Cross(impulse).Add(angular)))
}

// recoil applies the opposite of a kick.
func (v *velocity) recoil(m inertia, arm, impulse, angular vec) {
	v.Linear = v.Linear.Sub(impulse.Scale(m.Linear))
	v.Angular = v.Angular.Sub(m.Angular.Mul(arm.Cross(impulse).Add(angular)))
}

func (v *velocity) bounded() velocity {
	bound := func(x num) num { return x.Min(lanes.Const(topSpeed)).Max(lanes.Const(-topSpeed)) }
	return velocity{v.Linear.Map(bound), v.Angular.Map(bound)}
}

// turning returns a bound on a turn's angle.
func turning(turn vec) num { return turn.X.Abs().Add(turn.Y.Abs()).Add(turn.Z.Abs()) }

// begin fills the body's block at the start of a step.
func begin(k *lanes.Kernel) {
	k.Stream()
	b, s := lanes.Block[body](k), lanes.Uniforms[step]()
	b.Mass, b.Shift, b.Turn = *lanes.Row[mass](k, masses, b.Record, 0), vec{}, vec{}
	b.Rotation = *lanes.Row[quat](k, states, b.State, int(unsafe.Offsetof(collide.BodyRecord{}.Principal)))
	b.Free = lanes.Row[velocity](k, states, b.State, int(unsafe.Offsetof(collide.BodyRecord{}.Velocity))).bounded()
	b.Leeway = lanes.Const(smallTurn).Sub(turning(b.Free.Angular).Mul(s.Substep))
	*lanes.Row[velocity](k, velocities, b.Row, 0), *lanes.Row[velocity](k, travels, b.Row, 0) = b.Free, b.Free
	b.showInertia(k)
	k.Least(b.Leeway.Less(zero).Pick(lanes.Const(turned), lanes.Const(still)))
}

// showOrigin tells the body's joints where it starts the step.
func showOrigin(k *lanes.Kernel) {
	b := lanes.Block[body](k)
	*lanes.Row[origin](k, origins, b.Row, 0) = *lanes.Row[origin](k, states, b.State, int(unsafe.Offsetof(collide.BodyRecord{}.Coarse)))
	b.showPose(k)
}

// accelerate applies gravity and, if asked, the gyroscopic torque.
//
// It also starts the substep warm. Applying every impulse of the last substep again would change each body's velocity
// by just what they changed it then, so the body repeats that change, and no joint or contact is visited.
func accelerate(k *lanes.Kernel, tumbling bool) {
	k.Stream()
	b, s := lanes.Block[body](k), lanes.Uniforms[step]()
	row := lanes.Row[velocity](k, velocities, b.Row, 0)
	v := row.bounded()
	kicks := velocity{v.Linear.Sub(b.Free.Linear), v.Angular.Sub(b.Free.Angular)}
	if v.Linear = v.Linear.Add(b.Mass.Acceleration.Scale(s.Substep)); tumbling {
		k.Twin()
		v.Angular, b.Leeway = b.tumble(v.Angular, s.Untumbled), lanes.Const(smallTurn)
	}
	b.Free, *row = v, velocity{v.Linear.Add(kicks.Linear), v.Angular.Add(kicks.Angular)}
}

// tumble returns a spin after some time, by the midpoint rule on Euler's equations.
func (b *body) tumble(before vec, seconds num) vec {
	axes := b.Rotation.Matrix()
	spin := axes.Project(before)
	seconds = seconds.Min(one.Div(spin.Len())) // the rule holds for up to a radian
	change := func(w vec) vec {
		return vec{X: w.Y.Mul(w.Z), Y: w.Z.Mul(w.X), Z: w.X.Mul(w.Y)}.Times(b.Mass.Tumble.Scale(seconds))
	}
	tumbled := spin.Add(change(spin.Add(change(spin).Scale(lanes.Const(0.5)))))
	// Scaling away the rule's small error in energy keeps it stable at any spin.
	energy := func(w vec) num { return w.Times(w).Dot(b.Mass.Moments).Add(lanes.Const(1e-20)) }
	tumbled = tumbled.Scale(energy(spin).Div(energy(tumbled)).Sqrt())
	return before.Add(axes.Mul(tumbled.Sub(spin)))
}

// advance moves the body through one substep.
func advance(k *lanes.Kernel) {
	k.Stream()
	b, s := lanes.Block[body](k), lanes.Uniforms[step]()
	v := lanes.Row[velocity](k, velocities, b.Row, 0).bounded()
	turn := v.Angular.Scale(s.Substep)
	b.Shift, b.Turn, b.Leeway = b.Shift.Add(v.Linear.Scale(s.Substep)), b.Turn.Add(turn), b.Leeway.Sub(turning(turn))
	// Two terms of the series for tan(θ/2)/θ.
	tangent := turn.Dot(turn).Min(lanes.Const(4)).Times(1.0 / 24).Add(lanes.Const(0.5))
	b.Rotation = quat{V: turn.Scale(tangent), W: one}.Mul(b.Rotation).Unit()
	*lanes.Row[travel](k, travels, b.Row, 0) = travel{b.Shift, b.Turn}
	gone := turning(b.Turn).Add(turning(b.Shift).Mul(b.Mass.PerSize))
	k.Least(b.Leeway.Less(zero).Pick(lanes.Const(turned), gone.Less(lanes.Const(stillness)).Pick(lanes.Const(still), lanes.Const(moved))))
}

// showPose tells the body's joints where it is now.
func (b *body) showPose(k *lanes.Kernel) {
	*lanes.Row[pose](k, poses, b.Row, 0) = pose{b.Rotation, b.Shift}
}

func (b *body) showInertia(k *lanes.Kernel) {
	axes := b.Rotation.Matrix()
	*lanes.Row[inertia](k, inertias, b.Row, 0) = inertia{b.Mass.Inverse, lanes.SymmetricOf(func(v vec) vec {
		return axes.Mul(axes.Project(v).Times(b.Mass.InverseMoments))
	})}
}
