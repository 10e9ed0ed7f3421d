package collide

import (
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// frames relates a body's own space, its principal frame and its solid, where they differ. It never changes.
type frames struct {
	principal physics.Pose // in the body's own space
	origin    physics.Pose // in the principal frame
	solid     vec.Q        // likewise
}

// rotation returns that of the body's solid, given its principal frame.
func (b *body) rotation(principal *physics.Pose) vec.Q {
	if b.frames == nil {
		return vec.OfQuat(principal.Rotation)
	}
	return vec.OfQuat(principal.Rotation).Mul(b.frames.solid)
}

// States returns every body's state, by id, as an engine's user sees it: the pose is that of its origin.
func (w *World) States() []physics.State {
	if w.origins == nil {
		return w.states
	}
	return w.origins
}

// Principal is [World.States] as a solver sees it: the pose is that of the principal frame, which is at the
// centre of mass and has a diagonal inertia. Between Begin and End the solver writes those of awake bodies.
func (w *World) Principal() []physics.State { return w.states }

// InPrincipal takes a pose, such as a joint's frame, from a body's own space to its principal frame.
func (w *World) InPrincipal(id physics.BodyID, pose physics.Pose) physics.Pose {
	if f := w.bodies[id].frames; f != nil {
		return f.origin.Mul(pose)
	}
	return pose
}

// setState stores a state that is given at the body's origin.
func (w *World) setState(id physics.BodyID, state *physics.State) {
	w.states[id] = *state
	if f := w.bodies[id].frames; f != nil {
		w.states[id].Pose = state.Mul(f.principal)
		if w.origins == nil {
			w.origins = slices.Clone(w.states)
		}
	}
	if w.origins != nil {
		w.origins[id] = *state
	}
}

// publish brings a body's entry in States up to date after a step.
func (w *World) publish(id physics.BodyID) {
	s := &w.origins[id]
	*s = w.states[id]
	if f := w.bodies[id].frames; f != nil {
		s.Pose = s.Mul(f.origin)
	}
}

// publishAwake shows in States that a body no longer sleeps.
func (w *World) publishAwake(id physics.BodyID) {
	if w.origins != nil {
		w.origins[id].Asleep = false
	}
}
