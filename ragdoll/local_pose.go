package ragdoll

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// LocalPose is a pose of a figure in which its joints hold, however it is blended: where the root is, and how
// each other part is turned from rest against its parent, in the figure's own axes.
type LocalPose struct {
	Root  physics.Pose
	Turns [MaxSkinParts]vec.Q // by part; zero past the last
}

// Poses are those of a figure's parts, in order.
type Poses [MaxSkinParts]physics.Pose

// Rest returns the local pose that the figure was made in.
func (f *Figure) Rest() LocalPose {
	s := LocalPose{Root: f.Parts[0].Pose}
	for i := range f.Parts {
		s.Turns[i] = vec.Identity()
	}
	return s
}

// Blend moves the local pose a fraction t of the way to another.
func (s *LocalPose) Blend(to *LocalPose, t float64) {
	if t == 0 {
		return
	}
	s.Root = s.Root.Blend(to.Root, t)
	for i := 1; i < len(s.Turns) && s.Turns[i] != (vec.Q{}); i++ {
		s.Turns[i] = s.Turns[i].Slerp(to.Turns[i], t)
	}
}

// BlendUpperBody is [LocalPose.Blend] for only the joints that are above the root at rest.
func (f *Figure) BlendUpperBody(s, to *LocalPose, t float64) {
	for part := 1; part < len(f.Parts); part++ {
		if f.pivot(part).Y > f.Parts[0].Position[1] {
			s.Turns[part] = s.Turns[part].Slerp(to.Turns[part], t)
		}
	}
}

// Shift moves the whole local pose.
func (s *LocalPose) Shift(by vec.V) { s.Root.Position = vec.Of(s.Root.Position).Add(by).Mgl() }

// Turned returns the rotation that has taken a part from rest to a pose.
func (f *Figure) Turned(part int, pose physics.Pose) vec.Q {
	return vec.OfQuat(pose.Rotation).Mul(vec.OfQuat(f.Parts[part].Rotation).Inverse())
}

// LocalPoseOf returns the local pose of parts that are at the given poses.
func (f *Figure) LocalPoseOf(poses *Poses) LocalPose {
	s := f.Rest()
	s.Root = poses[0]
	for i := 1; i < len(f.Parts); i++ {
		parent := int(f.Holder(i).A)
		s.Turns[i] = f.Turned(parent, poses[parent]).Inverse().Mul(f.Turned(i, poses[i]))
	}
	return s
}

// Pose returns where a local pose puts each part.
func (f *Figure) Pose(s *LocalPose) (poses Poses) {
	poses[0] = s.Root
	for i := 1; i < len(f.Parts); i++ {
		j := f.Holder(i)
		rotation := f.Turned(int(j.A), poses[j.A]).Mul(s.Turns[i]).Mul(vec.OfQuat(f.Parts[i].Rotation)).Unit()
		position := vec.Of(poses[j.A].Point(j.FrameA.Position)).Sub(rotation.Rotate(vec.Of(j.FrameB.Position)))
		poses[i] = physics.Pose{Position: position.Mgl(), Rotation: rotation.Mgl()}
	}
	return poses
}

// Lowest returns the height of a local pose's lowest point.
func (f *Figure) Lowest(s *LocalPose) float64 {
	lowest, poses := math.Inf(1), f.Pose(s)
	for i := range f.Parts {
		lowest = min(lowest, -reach(&f.Parts[i].Body, poses[i], down))
	}
	return lowest
}

// jointAxes returns the two frames of a part's joint at rest, in the figure's axes.
func (f *Figure) jointAxes(part int) (a, b vec.Q) {
	j := f.Holder(part)
	frameA, frameB := j.Frames()
	return vec.OfQuat(f.Parts[j.A].Rotation).Mul(vec.OfQuat(frameA.Rotation)), vec.OfQuat(f.Parts[part].Rotation).Mul(vec.OfQuat(frameB.Rotation))
}

// Angles returns the angular coordinates, within its limits, that a local pose gives the joint that holds a part.
func (f *Figure) Angles(s *LocalPose, part int) vec.V {
	a, b := f.jointAxes(part)
	angles := physics.SwingTwist(a.Inverse().Mul(s.Turns[part]).Mul(b))
	j := f.Holder(part)
	if cone := j.Axis(3); cone.Motion == physics.Coupled {
		swing := vec.V{X: angles.X, Y: angles.Y}.Limit(cone.Max)
		angles.X, angles.Y = swing.X, swing.Y
	}
	for i, angle := range [...]*float64{&angles.X, &angles.Y, &angles.Z} {
		switch axis := j.Axis(3 + i); axis.Motion {
		case physics.Locked:
			*angle = 0
		case physics.Limited:
			*angle = min(max(physics.Unwind(*angle, (axis.Min+axis.Max)/2), axis.Min), axis.Max)
		}
	}
	return angles
}

// setAngles is the reverse of Angles.
func (f *Figure) setAngles(s *LocalPose, part int, angles vec.V) {
	a, b := f.jointAxes(part)
	swing := vec.V{X: angles.X, Y: angles.Y}
	s.Turns[part] = a.Mul(vec.Turn(swing.Unit(), swing.Len())).Mul(vec.Turn(forward, angles.Z)).Mul(b.Inverse())
}

// Constrain brings each joint of a local pose within its limits.
func (f *Figure) Constrain(s *LocalPose) {
	for part := 1; part < len(f.Parts); part++ {
		f.setAngles(s, part, f.Angles(s, part))
	}
}
