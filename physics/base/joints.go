package base

import (
	"fmt"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/exact"
)

// AddJoint implements [physics.Engine].
func (e *Engine) AddJoint(def physics.Joint) (physics.JointID, error) {
	for _, id := range [...]physics.BodyID{def.A, def.B} {
		if !e.world.Has(id) {
			return 0, fmt.Errorf("cannot add a joint: %w", noBody(id))
		}
	}
	if def.A == def.B {
		return 0, fmt.Errorf("cannot add a joint: both its ends are body %d", def.A)
	}
	def.FrameA, def.FrameB = def.Frames()
	def.FrameA, def.FrameB = e.world.InPrincipal(def.A, def.FrameA), e.world.InPrincipal(def.B, def.FrameB)
	slot := e.world.Join(def.A, def.B, def.Collide)
	if int(slot) == len(e.joints) {
		e.joints = append(e.joints, exact.Joint{})
	}
	e.joints[slot] = exact.Joint{Def: &def, Drives: driving(def.Drives())}
	e.anyFilterOnly = e.anyFilterOnly || filterOnly(&e.joints[slot])
	e.unclassified = append(e.unclassified, def.A, def.B)
	return physics.JointID(slot), nil
}

// driving returns nil for drives that do nothing.
func driving(drives physics.Drives) *physics.Drives {
	for _, d := range &drives {
		if d.Acts() {
			own := drives
			return &own
		}
	}
	return nil
}

// filterOnly reports whether all that a joint does is keep its bodies from colliding.
func filterOnly(j *exact.Joint) bool {
	for i := range 6 {
		if j.Def.Axis(i).Motion != physics.Free {
			return false
		}
	}
	return j.Drives == nil && j.Def.Friction == 0
}

// RemoveJoint implements [physics.Engine].
func (e *Engine) RemoveJoint(id physics.JointID) error {
	if !e.hasJoint(id) {
		return noJoint(id)
	}
	e.unjoin(int32(id))
	return nil
}

func (e *Engine) unjoin(slot int32) {
	e.world.Unjoin(e.joints[slot].Def.A, slot)
	e.forget(slot)
}

func (e *Engine) forget(slot int32) {
	def := e.joints[slot].Def
	e.joints[slot], e.unclassified = exact.Joint{}, append(e.unclassified, def.A, def.B)
}

func (e *Engine) hasJoint(id physics.JointID) bool {
	return id >= 0 && int(id) < len(e.joints) && e.joints[id].Def != nil
}

func noJoint(id physics.JointID) error { return fmt.Errorf("there is no joint %d", id) }

// Joint returns a joint's definition, with each frame in its body's principal frame.
func (s *Stepper) Joint(id physics.JointID) *physics.Joint { return s.engine.joints[id].Def }

// HasJoint reports whether an id names a joint.
func (s *Stepper) HasJoint(id physics.JointID) bool { return s.engine.hasJoint(id) }

// ExactLoad returns what a joint carried, if package exact was the last to solve it, and otherwise nothing.
func (s *Stepper) ExactLoad(id physics.JointID) physics.Load { return s.engine.joints[id].Load }

// Broken implements [physics.Inspector].
func (e *Engine) Broken() []physics.JointID { return e.broken }

// SetDrives implements [physics.Actuator].
func (e *Engine) SetDrives(id physics.JointID, drives physics.Drives) error {
	if !e.hasJoint(id) {
		return noJoint(id)
	}
	j := &e.joints[id]
	if j.Drives != nil && *j.Drives == drives {
		return nil
	}
	was := j.Drives
	if j.Drives = driving(drives); j.Drives == nil && was == nil {
		return nil
	}
	if j.Drives == nil || was == nil {
		e.anyFilterOnly = e.anyFilterOnly || filterOnly(j)
		e.unclassified = append(e.unclassified, j.Def.A, j.Def.B)
	}
	e.world.Wake(j.Def.A)
	e.world.Wake(j.Def.B)
	return nil
}
