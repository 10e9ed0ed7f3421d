package ragdoll_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
)

func TestGeneratedMovesKeepWithinTheJointsAndOnTheGround(t *testing.T) {
	f := ragdoll.HumanoidFigure()
	walk, _ := f.Clip("walk")
	for _, clip := range append(f.Moves().All(), walk) {
		lowest := math.Inf(1)
		for phase := 0.0; phase < 1; phase += 0.013 {
			local := clip.At(phase * clip.Seconds)
			poses := f.Pose(&local)
			lowest = min(lowest, f.Lowest(&local))
			for _, j := range f.Joints {
				if gap, past := j.Gap(&poses[j.A], &poses[j.B]), j.PastLimit(&poses[j.A], &poses[j.B]); gap > 1e-9 || past > 0.005 {
					t.Fatalf("%s: %s is %v m open and %v rad past its limit", clip.Name, f.Parts[j.B].Name, gap, past)
				}
			}
		}
		if math.Abs(lowest) > 0.005 && clip.Name != "player jump" {
			t.Errorf("%s comes down to %v m", clip.Name, lowest)
		}
	}
}

func TestInAWalkEachArmSwingsWithTheOtherLeg(t *testing.T) {
	f := ragdoll.HumanoidFigure()
	walk, _ := f.Clip("Walk")
	for half, sign := range []float64{1, -1} {
		poses := f.Pose(new(walk.At(float64(half) * walk.Seconds / 2)))
		lead := func(limb ragdoll.Role) float64 {
			return sign * (poses[f.PartAs(ragdoll.Left.Of(limb))].Position[2] - poses[f.PartAs(ragdoll.Right.Of(limb))].Position[2])
		}
		if lead(ragdoll.Foot) < 0.5 || lead(ragdoll.Forearm) > -0.2 {
			t.Errorf("one foot leads by %v m, and that side's arm by %v m", lead(ragdoll.Foot), lead(ragdoll.Forearm))
		}
	}
}

func TestTheHumanoidsSkinIsLightAndStaysNearItsBodies(t *testing.T) {
	f := ragdoll.HumanoidFigure()
	for budget, surfaces := range map[int][]ragdoll.Surface{3000: f.Skin.Surfaces, 400: f.Skin.Coarse} {
		triangles := 0
		for _, surface := range surfaces {
			triangles += len(surface.Indices) / 3
			for _, v := range surface.Vertices {
				part := &f.Parts[v.Parts[slices.Index(v.Weights[:], slices.Max(v.Weights[:]))]]
				if out := v.Point().Sub(vec.Of(part.Position)).Len() - part.BoundingRadius(); out > 0.09 || int(v.Weights[0])+int(v.Weights[1]) != 255 {
					t.Fatalf("%+v is %v m outside the %s", v, out, part.Name)
				}
			}
		}
		if triangles == 0 || triangles > budget {
			t.Errorf("%d triangles, where %d can be drawn", triangles, budget)
		}
	}
}
