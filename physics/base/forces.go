package base

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// SetForce implements [physics.Actuator].
func (e *Engine) SetForce(id physics.BodyID, force, torque mgl64.Vec3) error {
	if !e.world.Has(id) {
		return noBody(id)
	}
	if def := e.world.Body(id); def.Force != force || def.Torque != torque {
		def = e.world.Redefine(id)
		def.Force, def.Torque = force, torque
		e.traits[id].noteForces(def)
		e.noteTraits(id)
		e.world.Wake(id)
	}
	return nil
}

// ApplyImpulse implements [physics.Actuator].
func (e *Engine) ApplyImpulse(id physics.BodyID, impulse, point mgl64.Vec3) error {
	if !e.world.Has(id) {
		return noBody(id)
	}
	def, state := e.world.Body(id), e.States()[id]
	if !def.Dynamic() || impulse == (mgl64.Vec3{}) {
		return nil
	}
	inertia := def.Inertia()
	state.Velocity = vec.Of(state.Velocity).Add(vec.Of(impulse).Scale(1 / inertia.Mass)).Mgl()
	if !def.Upright {
		principal, m := state.Mul(inertia.Frame), inertia.Moments
		axes := vec.OfQuat(principal.Rotation)
		moment := axes.Inverse().Rotate(vec.Of(point).Sub(vec.Of(principal.Position)).Cross(vec.Of(impulse)))
		state.Spin = vec.Of(state.Spin).Add(axes.Rotate(moment.Times(vec.V{X: 1 / m[0], Y: 1 / m[1], Z: 1 / m[2]}))).Mgl()
	}
	e.world.SetState(id, state)
	return nil
}

// Acceleration returns what gravity and its constant force do to a dynamic body.
func (s *Stepper) Acceleration(id physics.BodyID) vec.V {
	t := &s.engine.traits[id]
	if !t.external { // which spares fetching its definition
		return s.engine.gravity
	}
	return s.engine.gravity.Add(vec.Of(s.Body(id).Force).Scale(1 / t.mass))
}

// forcedBody is an awake body that is damped or has a force, and where its centre was when the step began.
type forcedBody struct {
	id   physics.BodyID
	from vec.V
}

// beginExternal applies half of the step's damping. The other half follows the step, so that speed falls exactly
// as e^(−damping·t) at any tick rate.
func (s *Stepper) beginExternal(seconds float64) {
	for i := range s.external {
		s.external[i].from = vec.Of(s.Principal()[s.external[i].id].Position)
	}
	s.damp(seconds / 2)
	for _, p := range s.external {
		s.Restate(p.id)
	}
}

func (s *Stepper) damp(seconds float64) {
	for _, p := range s.external {
		def, state := s.Body(p.id), &s.Principal()[p.id]
		state.Velocity = vec.Of(state.Velocity).Scale(vec.Exp(-def.LinearDamping * seconds)).Mgl()
		state.Spin = vec.Of(state.Spin).Scale(vec.Exp(-def.AngularDamping * seconds)).Mgl()
	}
}

// forceWork returns what constant forces did on the bodies that have moved so far, which are the engine's own. The
// exact solver books its own.
func (s *Stepper) forceWork() (work float64) {
	for _, p := range s.external {
		work += vec.Of(s.Body(p.id).Force).Dot(vec.Of(s.Principal()[p.id].Position).Sub(p.from))
	}
	return work
}
