package ragdoll

import (
	"errors"
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// bake samples an animation of the model's bones, and keeps what the figure's joints can do of it.
func (f *Figure) bake(animation Animation) (*Clip, error) {
	const longest = 3600 // s
	motion, err := animation.Open()
	if err != nil {
		return nil, err
	}
	if motion.Seconds > longest {
		return nil, fmt.Errorf("it lasts %.0f s, and the limit is %d", motion.Seconds, longest)
	}
	seconds := max(motion.Seconds, 1.0/keysPerSecond)
	locals := make([]LocalPose, min(int(math.Round(seconds*keysPerSecond))+1, MaxKeys))
	for i := range locals {
		locals[i] = f.follow(motion.At(seconds * float64(i) / float64(len(locals)-1)))
	}
	f.keepOnTheSpot(locals)
	for i := range locals {
		const farthest = 100 // heights
		if !(vec.Of(locals[i].Root.Position).Len() < farthest*f.Height) {
			return nil, errors.New("it throws the figure far away")
		}
	}
	clip := f.clipOf(animation.Name, seconds, locals)
	return clip, clip.Check(len(f.Parts))
}

// follow returns the local pose nearest to one in which the model's bones have made the given moves.
func (f *Figure) follow(moves []physics.Pose) LocalPose {
	var poses, partMoves Poses
	for part, bone := range f.bones {
		if partMoves[part] = physics.At(vec.V{}.Mgl()); bone >= 0 {
			partMoves[part] = moves[bone]
			partMoves[part].Position = vec.Of(moves[bone].Position).Scale(f.Height / f.model.Height).Mgl()
		} else if part > 0 {
			partMoves[part] = partMoves[f.Holder(part).A]
		}
		poses[part] = partMoves[part].Mul(f.Parts[part].Pose)
	}
	// Each part makes up for what its parent's limits took from it.
	s := f.Rest()
	s.Root = poses[0]
	var turned [MaxSkinParts]vec.Q
	turned[0] = f.Turned(0, poses[0])
	for part := 1; part < len(f.Parts); part++ {
		parent := turned[f.Holder(part).A]
		s.Turns[part] = parent.Inverse().Mul(f.Turned(part, poses[part]))
		f.setAngles(&s, part, f.Angles(&s, part))
		turned[part] = parent.Mul(s.Turns[part])
	}
	return s
}

// keepOnTheSpot takes out a motion's travel, and lowers or lifts it until it just touches the ground.
func (f *Figure) keepOnTheSpot(locals []LocalPose) {
	steps := float64(len(locals) - 1)
	start := vec.Of(locals[0].Root.Position)
	travel := vec.Of(locals[len(locals)-1].Root.Position).Sub(start)
	offset := vec.Of(f.Parts[0].Position).Sub(start)
	travel.Y, offset.Y = 0, math.Inf(-1)
	for i := range locals {
		offset.Y = max(offset.Y, -f.Lowest(&locals[i]))
	}
	for i := range locals {
		locals[i].Shift(offset.Sub(travel.Scale(float64(i) / steps)))
	}
}
