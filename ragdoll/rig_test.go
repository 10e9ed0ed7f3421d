package ragdoll_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/ragdoll"
)

func TestHumanoidHasAPersonsBuild(t *testing.T) {
	rig := ragdoll.Humanoid()
	mass, top, bottom := 0.0, 0.0, 1.0
	for _, part := range rig.Parts {
		reach := part.Shape.Reach(part.Rotation, mgl64.Vec3{0, 1, 0})
		mass, top, bottom = mass+part.Mass, max(top, part.Position.Y()+reach), min(bottom, part.Position.Y()-reach)
	}
	if len(rig.Parts) != 14 || math.Abs(mass-75)+math.Abs(top-1.75)+math.Abs(bottom) > 1e-9 {
		t.Errorf("%d parts of %v kg from y = %v to %v, want 14 of 75 kg from 0 to 1.75", len(rig.Parts), mass, bottom, top)
	}
	for i, joint := range rig.Joints {
		if rig.Index(joint.B) != i+1 || rig.Index(joint.A) > i {
			t.Errorf("joint %d connects %s to %s, out of order", i, joint.A, joint.B)
		}
	}
	if rig.Index("tail") != -1 {
		t.Error("it has a tail")
	}
}

func TestHumanoidDoesNotTouchItself(t *testing.T) {
	engine := feather.New(mgl64.Vec3{})
	must(ragdoll.Humanoid().AddTo(engine, 3, physics.At(mgl64.Vec3{})))
	if err := engine.Step(1.0 / 60); err != nil {
		t.Fatal(err)
	}
	if contacts := engine.AppendContacts(nil); len(contacts) > 0 {
		t.Errorf("in its rest pose it has contacts: %v", contacts)
	}
}

func TestKneesBendBackAndElbowsForward(t *testing.T) {
	rig := ragdoll.Humanoid()
	bodies, joints := rig.Place(physics.At(mgl64.Vec3{}))
	for name, forward := range map[string]float64{"left shin": -1, "right shin": -1, "left forearm": 1, "right forearm": 1} {
		i := rig.Index(name) - 1
		joint, limb := joints[i], bodies[i+1].Pose
		for _, angle := range []float64{-1, 1} {
			anchor := rig.Joints[i].Anchor
			bend := physics.Pose{Position: anchor, Rotation: mgl64.QuatRotate(angle, rig.Joints[i].Axis.Normalize())}
			bent := bend.Mul(physics.At(anchor).Inverse()).Mul(limb)
			allowed := joint.PastLimit(&bodies[joint.A].Pose, &bent) < 1e-9
			if allowed != (bent.Position.Z()*forward > 0) {
				t.Errorf("%s bent to z = %.2f: allowed is %v", name, bent.Position.Z(), allowed)
			}
		}
	}
}

func TestPlacingMovesARigWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(label string) float64 { return rapid.Float64Range(-100, 100).Draw(t, label) }
		at := physics.Pose{
			Position: mgl64.Vec3{draw("x"), draw("y"), draw("z")},
			Rotation: mgl64.AnglesToQuat(draw("a"), draw("b"), draw("c"), mgl64.XYZ),
		}
		rig := ragdoll.Humanoid()
		rig.Parts[3].Velocity = mgl64.Vec3{0, 0, 2}
		bodies, joints := rig.Place(at)
		head := bodies[3]
		if head.Position.Sub(at.Point(mgl64.Vec3{0, 1.64, 0})).Len()+head.Velocity.Sub(at.Rotation.Rotate(mgl64.Vec3{0, 0, 2})).Len() > 1e-9 {
			t.Fatalf("the head is at %v, moving at %v", head.Position, head.Velocity)
		}
		for i, joint := range joints {
			a, b := &bodies[joint.A].Pose, &bodies[joint.B].Pose
			if _, twist := joint.Angles(a, b); joint.Gap(a, b)+joint.PastLimit(a, b)+math.Abs(twist) > 1e-6 {
				t.Fatalf("joint %d starts under strain", i)
			}
		}
	})
}

func TestAnUnknownPartIsNamed(t *testing.T) {
	rig := ragdoll.Humanoid()
	rig.Joints[2].B = "hat"
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, `"hat"`) {
			t.Errorf("the panic says %q", message)
		}
	}()
	rig.Place(physics.At(mgl64.Vec3{}))
}
