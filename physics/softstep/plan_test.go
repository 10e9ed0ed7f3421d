package softstep_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/softstep"
)

// A restored engine has no plan, groups or list of joints from the last step, so it shows what a kept one has to give.
func TestAKeptPlanGivesWhatAFreshOneWould(t *testing.T) {
	b := newBuilder(softstep.Options{Threads: 1})
	b.ragdolls(6)
	for i := range 800 { // one island, to be sliced
		b.add(physics.Sphere(0.25), mgl64.Vec3{10 + float64(i%40)/2, 0.25, float64(i/40) / 2}, 5, nil)
	}
	crate := func() physics.BodyID {
		return b.add(physics.Box(0.2, 0.2, 0.2), mgl64.Vec3{-5, 1 + b.random.Float64(), 0}, 5, nil)
	}
	loose, at := crate(), physics.At(mgl64.Vec3{})
	var joint physics.JointID
	edits := []func(){
		func() { loose = crate() },
		func() {
			var err error
			joint, err = b.AddJoint(physics.BallJoint(1, -1, 1).Between(1, at, loose, at))
			must(err)
		},
		func() { must(b.RemoveJoint(joint)) },
		func() {
			must(b.ApplyImpulse(loose, mgl64.Vec3{0, 400, 0}, b.States()[loose].Position.Add(mgl64.Vec3{1, 0, 0})))
		}, // to the exact solver
		func() { must(b.RemoveBody(loose)) },
		func() { // the id comes back as another sort of body
			must(b.AddBody(loose, physics.Body{Shape: physics.Box(3, 0.1, 3), Kinematic: true, State: physics.State{Pose: physics.At(mgl64.Vec3{-9, -0.09, 0})}}))
		},
		func() { must(b.ApplyImpulse(200, mgl64.Vec3{40, 0, 30}, b.States()[200].Position)) },
		func() { b.AllowSleep(b.random.IntN(3) > 0) },
	}
	for step := range 400 {
		if step%12 == 0 {
			edits[step/12%len(edits)]()
		}
		stepAsRestored(t, b, step)
	}
}

// A cloth stays one island while its bodies change their order in space, and its pairs are sorted again.
func TestAKeptPlanFollowsAClothThatCrumples(t *testing.T) {
	const side = 29
	b, at := newBuilder(softstep.Options{Threads: 1}), physics.At(mgl64.Vec3{})
	join := func(from, to physics.BodyID) {
		anchor := physics.At(b.States()[to].Position.Sub(b.States()[from].Position))
		b.join(physics.BallJoint(3, -3, 3).Between(from, anchor, to, at))
	}
	for i := range side * side {
		id := b.add(physics.Sphere(0.09), mgl64.Vec3{float64(i%side) / 5, 1 + float64(i/side)/5, b.random.Float64() / 20}, 1, nil)
		if i%side > 0 {
			join(id-1, id)
		}
		if i > side {
			join(id-side, id)
		}
	}
	for step := range 100 {
		if step == 5 {
			join(1, 1+side) // out of order
		}
		stepAsRestored(t, b, step)
	}
}

// A wide net is cut into halves, slices and seams, and no joint may show where.
func TestANetHangsEvenlyAcrossItsSeams(t *testing.T) {
	const side = 67 // enough for three slices in each half
	var hashes []uint64
	for _, threads := range []int{1, 3} {
		b := newBuilder(softstep.Options{Threads: threads})
		var joints []physics.Joint
		for i := range side * side {
			x, z, mass := i%side, i/side, 2.0
			if x%(side-1) == 0 || z%(side-1) == 0 {
				mass = 0
			}
			id := b.add(physics.Sphere(0.15), mgl64.Vec3{0.4 * float64(x), 6, 0.4 * float64(z)}, mass, nil)
			for axis, before := range [3]int{0: min(x, 1), 2: min(z, 1) * side} {
				if before > 0 {
					var half mgl64.Vec3
					half[axis] = 0.2
					joint := physics.BallJoint(3, -3, 3).Between(id-physics.BodyID(before), physics.At(half), id, physics.At(half.Mul(-1)))
					b.join(joint)
					joints = append(joints, joint)
				}
			}
		}
		widest := 0.0
		for range 200 {
			must(b.Step(tick))
			for i := range joints {
				j, states := &joints[i], b.States()
				widest = max(widest, j.Gap(&states[j.A].Pose, &states[j.B].Pose))
			}
		}
		if hashes = append(hashes, run(t, b, 1)); widest > 0.025 {
			t.Errorf("a joint opened by %.4f m", widest)
		}
	}
	if hashes[0] != hashes[1] {
		t.Errorf("the hash depends on the threads: %#x", hashes)
	}
}

func stepAsRestored(t *testing.T, b builder, step int) {
	t.Helper()
	if fresh := b.Save().Restore(); run(t, fresh, 1) != run(t, b, 1) {
		t.Fatalf("step %d differs from that of a restored engine", step)
	}
}
