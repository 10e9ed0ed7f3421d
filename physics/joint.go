package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// JointID names a joint. The engine chooses it, keeps it small, and may use it again once the joint is gone.
type JointID int32

// Joint connects a frame on one body to a frame on another, by saying what each of six axes may do. The zero
// Joint is a ball joint with no limits, at its bodies' origins. [BallJoint], [HingeJoint], [WeldJoint],
// [SliderJoint] and [DistanceJoint] make the usual ones.
type Joint struct {
	A, B           BodyID
	FrameA, FrameB Pose // each in its body's own space

	// Linear is for the position of frame B along frame A's x, y and z.
	Linear [3]Axis
	// Angular is for the rotation from frame A to frame B, which splits into a twist about z and then a
	// swing of z. The first two are the swing, as axis times angle in frame A. The third is the twist.
	// [Joint.TwistFrames] gives the exception.
	Angular [3]Axis

	Friction float64 // the torque that it takes to turn the joint, or the force that it takes to move a slider
	// Strength is the largest force that holds the anchors together, if all linear axes are locked; zero is no
	// limit. Under a greater load the joint stretches, and afterwards it pulls back, like a bungee.
	Strength float64
	// The joint breaks for good when it carries more than one of these. Zero is never.
	BreakForce, BreakTorque float64
	// Collide lets the two bodies collide, which jointed bodies otherwise do not.
	Collide bool
}

// Axis is one of a joint's six ways to move. Its units are metres or radians.
type Axis struct {
	Motion   Motion
	Min, Max float64 // for Limited and Coupled
	Drive    *Drive  // nil for none
}

// Motion says how far an axis may move.
type Motion uint8

// The motions.
const (
	Default Motion = iota // Locked for a linear axis, and Free for an angular one
	Locked                // stays at zero
	Limited               // stays between Min and Max
	Free
	// Coupled axes share one limit, the first one's, on their combined length: the two of swing make a
	// cone, and the three linear ones a distance. On coupled linear axes the first one's drive works on
	// that length too.
	Coupled
)

// Drive pushes an axis with the force or torque
//
//	Stiffness·(Target − position) + Damping·(Speed − velocity)
//
// and with no more than Max. That makes a spring, or with Max a servo. With neither stiffness nor damping it
// is a motor, which holds Speed as far as Max allows. The zero Drive does nothing.
type Drive struct {
	Target, Speed      float64
	Stiffness, Damping float64
	Max                float64 // zero is no limit
}

// Acts reports whether the drive does anything.
func (d Drive) Acts() bool { return d.Stiffness != 0 || d.Damping != 0 || d.Speed != 0 || d.Max != 0 }

// Drives are the drives of a joint's six axes, the linear ones first.
type Drives [6]Drive

// Axis returns one of the six axes, the linear ones first, with [Default] resolved.
func (j *Joint) Axis(i int) Axis {
	axes, usual := &j.Linear, Locked
	if i >= 3 {
		axes, usual = &j.Angular, Free
	}
	axis := axes[i%3]
	if axis.Motion == Default {
		axis.Motion = usual
	}
	return axis
}

// Drives returns the joint's drives, with the zero Drive for an axis that has none.
func (j *Joint) Drives() (drives Drives) {
	for i := range drives {
		if drive := j.Axis(i).Drive; drive != nil {
			drives[i] = *drive
		}
	}
	return drives
}

// Frames returns the joint's frames, with a rotation that was left zero read as none.
func (j *Joint) Frames() (a, b Pose) {
	a, b = j.FrameA, j.FrameB
	for _, frame := range [...]*Pose{&a, &b} {
		if frame.Rotation == (mgl64.Quat{}) {
			frame.Rotation.W = 1
		}
	}
	return a, b
}

// Between returns the joint with its bodies and frames filled in.
func (j Joint) Between(a BodyID, frameA Pose, b BodyID, frameB Pose) Joint {
	j.A, j.FrameA, j.B, j.FrameB = a, frameA, b, frameB
	return j
}

// JointFrames returns the frames of a joint between bodies at a and b, from world-space terms: the
// anchor, b's twist or hinge axis, and the centre of a's cone (for a hinge, the axis again). Both
// axes have unit length. The twist is zero in the given poses.
func JointFrames(a, b Pose, anchor, axis, coneAxis mgl64.Vec3) (frameA, frameB Pose) {
	onB := vec.Arc(vec.V{Z: 1}, vec.Of(axis))
	onA := vec.Arc(vec.Of(axis), vec.Of(coneAxis)).Mul(onB)
	return a.Inverse().Mul(Pose{anchor, onA.Mgl()}), b.Inverse().Mul(Pose{anchor, onB.Mgl()})
}

// Swing returns the half angle of a ball joint's cone: π if it has none, and zero if it cannot swing.
func (j *Joint) Swing() float64 {
	switch axis := j.Axis(3); axis.Motion {
	case Free:
		return math.Pi
	case Locked:
		return 0
	default:
		return axis.Max
	}
}

// Twist returns the range of twist: −π to π if it is free.
func (j *Joint) Twist() (low, high float64) {
	switch axis := j.Axis(5); axis.Motion {
	case Free:
		return -math.Pi, math.Pi
	case Locked:
		return 0, 0
	default:
		return axis.Min, axis.Max
	}
}
