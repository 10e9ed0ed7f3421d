package ragdoll

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// Rig is a figure in its rest pose. By convention it stands on y = 0 and faces +Z.
type Rig struct {
	Parts  []Part
	Joints []Joint
}

// Part is one body of a rig. Its name is unique within the rig.
type Part struct {
	Name string
	physics.Body
}

// Joint connects two parts. Its vectors are in the rig's space, and its twist is zero in the rest pose.
// Limits are in radians, and those left zero are no limit: Swing by itself, and Min and Max together. The other
// fields mean what they do in [physics.Joint].
type Joint struct {
	Kind     physics.JointKind // Ball, Hinge or Weld
	A, B     string            // the names of the parts
	Anchor   mgl64.Vec3
	Axis     mgl64.Vec3 // B's twist or hinge axis, of any length but zero
	ConeAxis mgl64.Vec3 // the centre of a ball joint's cone; zero means Axis

	Swing, Min, Max    float64
	Friction, Strength float64
}

// model returns the joint without its bodies and frames.
func (j *Joint) model() physics.Joint {
	low, high := j.Min, j.Max
	if low == 0 && high == 0 {
		low, high = -math.Pi, math.Pi
	}
	model := physics.BallJoint(cmp.Or(j.Swing, math.Pi), low, high)
	switch j.Kind {
	case physics.Hinge:
		model = physics.HingeJoint(low, high)
	case physics.Weld:
		model = physics.WeldJoint()
	}
	model.Friction, model.Strength = j.Friction, j.Strength
	return model
}

// Index returns the position of the named part in Parts, or −1 if there is none.
func (r Rig) Index(name string) int {
	for i := range r.Parts {
		if r.Parts[i].Name == name {
			return i
		}
	}
	return -1
}

// Place returns the rig's bodies, in the order of its parts, with the rig's origin at the given
// pose, and its joints, whose A and B index those bodies. It panics if a joint names no part.
func (r Rig) Place(at physics.Pose) ([]physics.Body, []physics.Joint) {
	turn := vec.OfQuat(at.Rotation)
	bodies := make([]physics.Body, len(r.Parts))
	ids := make(map[string]physics.BodyID, len(r.Parts))
	for i, part := range r.Parts {
		part.Pose = at.Mul(part.Pose)
		part.Velocity = turn.Rotate(vec.Of(part.Velocity)).Mgl()
		part.Spin = turn.Rotate(vec.Of(part.Spin)).Mgl()
		bodies[i], ids[part.Name] = part.Body, physics.BodyID(i)
	}

	joints := make([]physics.Joint, len(r.Joints))
	for i, j := range r.Joints {
		a, hasA := ids[j.A]
		b, hasB := ids[j.B]
		if !hasA || !hasB {
			panic(fmt.Sprintf("ragdoll: joint %d connects %q to %q: both must be names in Parts", i, j.A, j.B))
		}
		axis := vec.Of(j.Axis).Unit()
		cone := vec.Of(j.ConeAxis).Unit()
		if j.Kind != physics.Ball || cone == (vec.V{}) {
			cone = axis
		}
		frameA, frameB := physics.JointFrames(r.Parts[a].Pose, r.Parts[b].Pose, j.Anchor, axis.Mgl(), cone.Mgl())
		joints[i] = j.model().Between(a, frameA, b, frameB)
	}
	return bodies, joints
}

// AddTo places the rig and adds it to an engine. Part i becomes body first+i.
func (r Rig) AddTo(engine physics.Engine, first physics.BodyID, at physics.Pose) error {
	bodies, joints := r.Place(at)
	for i, body := range bodies {
		if err := engine.AddBody(first+physics.BodyID(i), body); err != nil {
			return err
		}
	}
	for _, joint := range joints {
		joint.A += first
		joint.B += first
		if _, err := engine.AddJoint(joint); err != nil {
			return err
		}
	}
	return nil
}
