package base

import (
	"fmt"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/vec"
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
		e.joints, e.jointTraits = append(e.joints, exact.Joint{}), append(e.jointTraits, jointTraits{})
	}
	e.joints[slot] = exact.Joint{Def: &def, Drives: driving(def.Drives())}
	e.describe(slot)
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

// jointTraits are what choosing a solver needs to know of a joint.
type jointTraits struct {
	a, b       physics.BodyID
	filterOnly bool // all that it does is keep its bodies from colliding
	needsExact bool // it is more than that, or than a plain ball joint or hinge
	bearsLoad  bool // it holds whatever hangs from it
	supple     bool // it bends every way, so a row of such joints hangs from its end
	levered    bool // it has a long lever on a dynamic body
}

// describe works out the traits of a joint that is new, or whose drives have come or gone.
func (e *Engine) describe(slot int32) {
	def, driven := e.joints[slot].Def, e.joints[slot].Drives != nil
	t := jointTraits{a: def.A, b: def.B, filterOnly: !driven && def.Friction == 0}
	for i := 0; i < 6 && t.filterOnly; i++ {
		t.filterOnly = def.Axis(i).Motion == physics.Free
	}
	kind := def.Kind()
	low, high := def.Twist()
	plain := (kind == physics.Ball || kind == physics.Hinge) && (low != high || def.Swing() != 0)
	t.needsExact = !t.filterOnly && (!plain || driven || def.BreakForce != 0 || def.BreakTorque != 0)
	t.bearsLoad = !t.filterOnly && def.Strength == 0
	t.supple = kind == physics.Ball && def.Swing() >= suppleSwing
	t.levered = e.levered(def.A, vec.Of(def.FrameA.Position)) || e.levered(def.B, vec.Of(def.FrameB.Position))
	e.jointTraits[slot], e.anyFilterOnly = t, e.anyFilterOnly || t.filterOnly
	e.unclassified = append(e.unclassified, def.A, def.B)
}

// levered reports whether an arm multiplies one of a dynamic body's moments by over longLever.
func (e *Engine) levered(id physics.BodyID, arm vec.V) bool {
	t := &e.traits[id]
	squares, most := arm.Times(arm).Scale(t.mass), t.moments.Scale(longLever)
	return squares.Y+squares.Z > most.X || squares.X+squares.Z > most.Y || squares.X+squares.Y > most.Z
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
		e.describe(int32(id))
	}
	e.world.Wake(j.Def.A)
	e.world.Wake(j.Def.B)
	return nil
}
