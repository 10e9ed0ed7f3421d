package feather

import (
	"math"

	"github.com/akmonengine/feather/actor"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// motion is a small movement of a body in world space: a shift, and a turn as axis times angle.
type motion struct{ shift, turn vec.V }

func (m *motion) set(shift, turn vec.V) { m.shift, m.turn = shift, turn }

// at returns how far the motion takes the point at r from the body's centre.
func (m *motion) at(r vec.V) vec.V {
	return vec.V{
		X: m.shift.X + m.turn.Y*r.Z - m.turn.Z*r.Y,
		Y: m.shift.Y + m.turn.Z*r.X - m.turn.X*r.Z,
		Z: m.shift.Z + m.turn.X*r.Y - m.turn.Y*r.X,
	}
}

// body is a feather RigidBody with what constraints need of it. It remembers nothing between
// steps: each step wakes it with a state, and puts it back to sleep.
type body struct {
	rigid              *actor.RigidBody
	id                 physics.BodyID
	dynamic, kinematic bool
	limb               bool // of a figure; see scaling.go
	inverseMass        float64
	moments            vec.V // in this step, which may be scaled; zero if it cannot be turned
	inverseMoments     vec.V
	acceleration       mgl64.Vec3 // from gravity and its constant force

	// These describe the pose at the start of the substep.
	position       vec.V
	rotation       vec.Q
	axes           basis
	inverseInertia symmetric

	// Constraints add to travel alone. What they added reaches the RigidBody once per pass, which
	// is far cheaper than turning its quaternion for every impulse.
	coasting  motion // this substep's travel if nothing acted on the body, not even gravity
	predicted motion // with gravity
	travel    motion // with gravity and the constraints solved so far
	moved     motion // travel as the position pass left it: how far the body really went

	work float64 // what a kinematic body has done in this step, times h²
}

func newBody(id physics.BodyID, def *physics.Body, moments vec.V) *body {
	kind, shape := actor.BodyTypeStatic, newShape(def, moments)
	if def.Dynamic() {
		kind = actor.BodyTypeDynamic
	}
	rigid := actor.NewRigidBody(actor.NewTransform(), unbounded{shape}, kind, def.Mass/shape.ComputeMass(1))
	rigid.Material.StaticFriction = def.Friction
	rigid.Material.Restitution = def.Restitution
	rigid.Sleep()
	return &body{rigid: rigid, id: id, dynamic: def.Dynamic(), kinematic: def.Kinematic, inverseMass: 1 / rigid.Material.GetMass()}
}

// wake loads a state at the start of a step.
func (b *body) wake(def *physics.Body, state *physics.State, gravity vec.V) {
	r := b.rigid
	r.WakeUp()
	r.Transform.Position, r.Transform.Rotation = state.Position, state.Rotation
	r.Velocity, r.AngularVelocity = state.Velocity, state.Spin
	b.acceleration, b.work = gravity.Add(vec.At(&def.Force).Scale(b.inverseMass)).Mgl(), 0
	if b.dynamic && !def.Upright {
		// Not InverseInertiaLocal, which is zero for anything as small as a marble.
		b.setMoments(vec.V{X: r.InertiaLocal[0], Y: r.InertiaLocal[4], Z: r.InertiaLocal[8]})
	}
	b.measure()
}

func (b *body) setMoments(m vec.V) {
	b.moments, b.inverseMoments = m, vec.V{X: 1 / m.X, Y: 1 / m.Y, Z: 1 / m.Z}
}

// sleep hands the state back at the end of a step.
func (b *body) sleep(state *physics.State) {
	r := b.rigid
	if b.dynamic {
		state.Position, state.Rotation = r.Transform.Position, r.Transform.Rotation
		state.Velocity, state.Spin = r.Velocity, r.AngularVelocity
	}
	r.Sleep()
}

// measure reads the pose.
func (b *body) measure() {
	b.position, b.rotation = vec.At(&b.rigid.Transform.Position), loadQuat(&b.rigid.Transform.Rotation)
	b.axes.set(b.rotation)
}

// predict moves the body as if it had no constraints.
func (b *body) predict(h float64) {
	r := b.rigid
	b.inverseInertia.setRotated(&b.axes, b.inverseMoments)
	spin := b.precess(vec.At(&r.AngularVelocity), h)
	b.coasting.set(vec.At(&r.Velocity).Scale(h), spin.Scale(h))
	if b.dynamic {
		spin.Store(&r.AngularVelocity)
		r.Integrate(h, b.acceleration) // AddForce would multiply a force by a thousand
	} else if b.kinematic {
		// feather has no kinematic bodies: this is a static one that we move.
		b.position.Add(b.coasting.shift).Store(&r.Transform.Position)
		storeQuat(&r.Transform.Rotation, vec.Turn(spin.Unit(), spin.Len()*h).Mul(b.rotation))
	}
	b.predicted.set(vec.At(&r.Velocity).Scale(h), b.coasting.turn)
	b.travel.set(b.predicted.shift, b.predicted.turn)
}

// precess adds the gyroscopic term that Integrate leaves out, without which nothing tumbles. In the
// body's own axes, as in Müller:
//
//	ω ← ω + h·I⁻¹·(I·ω × ω)
//
// That explicit step always gains a little energy, so ω is then scaled back to the energy it had.
func (b *body) precess(spin vec.V, h float64) vec.V {
	if b.moments.X == b.moments.Y && b.moments.Y == b.moments.Z {
		return spin
	}
	spin = b.axes.toLocal(spin)
	momentum := spin.Times(b.moments)
	next := spin.Add(momentum.Cross(spin).Times(b.inverseMoments).Scale(h))
	return b.axes.toWorld(next).Scale(math.Sqrt(spin.Dot(momentum) * reciprocal(next.Dot(next.Times(b.moments)))))
}

// halfway returns the midpoint of the chord that an arm is predicted to sweep in this substep.
// Crossed with the turn it gives that chord exactly, so a joint that pulls there does no work.
func (b *body) halfway(r vec.V) vec.V {
	half := b.predicted.turn.Scale(0.5)
	sweep := half.Cross(r)
	return r.Add(sweep.Add(half.Cross(sweep)).Scale(1 / (1 + half.Dot(half))))
}

// commitPose gives the RigidBody the position pass's corrections.
func (b *body) commitPose() {
	if to := &b.rigid.Transform; b.dynamic {
		// Integrate has turned it by the quaternion (predicted/2, 1), and it should have by (travel/2, 1).
		have, want := b.predicted.turn.Scale(0.5), b.travel.turn.Scale(0.5)
		correction := vec.Q{V: want.Sub(have).Add(have.Cross(want)), W: 1 + want.Dot(have)}
		b.position.Add(b.travel.shift).Store(&to.Position)
		storeQuat(&to.Rotation, correction.Mul(loadQuat(&to.Rotation)).Unit())
	}
}

// deriveVelocity lets the RigidBody work out its velocities from how far it moved.
func (b *body) deriveVelocity(h float64) {
	if r := b.rigid; b.dynamic {
		r.Update(h)
		// Integrate turns by θ with tan(θ/2) = ωh/2, but Update reads back sin(θ/2), which would brake
		// a rolling ball. Dividing by the cosine undoes that; its floor keeps a half turn finite.
		const leastCosine = 1e-3
		turn := vec.At(&r.AngularVelocity).Scale(h)
		cosine := math.Sqrt(vec.Clamp(1-turn.Dot(turn)/4, leastCosine*leastCosine, 1))
		b.travel.set(vec.At(&r.Velocity).Scale(h), turn.Scale(1/cosine))
	}
	b.moved.set(b.travel.shift, b.travel.turn)
}

// commitVelocity gives the RigidBody the velocity pass's corrections.
func (b *body) commitVelocity(h float64) {
	if b.dynamic {
		b.travel.shift.Scale(1 / h).Store(&b.rigid.Velocity)
		b.travel.turn.Scale(1 / h).Store(&b.rigid.AngularVelocity)
	}
	b.measure()
}
