package scene

import (
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
)

// overlap returns two bodies that start inside one another, if there are any.
func overlap(s *Scene) (a, b physics.BodyID, found bool) {
	const rounding = 1e-5 // m
	w := collide.New(mgl64.Vec3{}, collide.Options{})
	for i, body := range s.Bodies {
		body.Velocity, body.Spin = mgl64.Vec3{}, mgl64.Vec3{}
		w.AddBody(physics.BodyID(i), body.Body)
	}
	for _, j := range s.Joints {
		w.Join(j.A, j.B, false)
	}
	w.Begin(1e-6)
	for _, link := range w.Links() {
		for i := range link.Points {
			if w.Contacts()[link.Slot].Points[i].Separation < -rounding {
				return link.A, link.B, true
			}
		}
	}
	return 0, 0, false
}

func assertSoundAtEverySeed(t *testing.T, s *Scene, seeds uint64) {
	t.Helper()
	for seed := range seeds {
		varied := s.Seeded(seed)
		if a, b, found := overlap(varied); found {
			t.Fatalf("seed %d: bodies %d (%s) and %d (%s) overlap", seed, a, s.Bodies[a].Name, b, s.Bodies[b].Name)
		}
		assertJointsHold(t, varied)
	}
}

func TestBuiltinScenesStartSound(t *testing.T) {
	if _, _, found := overlap(parse(t, "bodies = [{radius = 1}, {radius = 1, position = [1.999, 0, 0]}]")); !found {
		t.Fatal("an overlap of 1 mm goes unseen")
	}
	for _, name := range Builtin() {
		t.Run(name, func(t *testing.T) { assertSoundAtEverySeed(t, load(t, name), 4) })
	}
}

func TestSeedsKeepCloseNeighboursApart(t *testing.T) {
	s := parse(t, `grids = [
		{half_extents = [0.5, 0.1, 0.2], count = [4, 4, 4], spacing = [1.02, 0.21, 0.43]},
		{radius = 0.1, count = [4, 4, 4], spacing = [0.21, 0.21, 0.21], position = [9, 0, 0]},
	]`)
	assertSoundAtEverySeed(t, s, 50)
	if s.Seeded(1).Bodies[21].Pose == s.Bodies[21].Pose {
		t.Error("a box with room around it did not move")
	}
}

func TestSeedsMoveOnlyWhatIsFree(t *testing.T) {
	s := load(t, "stairs")
	before := exact(s)
	one, two := s.Seeded(1), s.Seeded(2)
	assertSame(t, s.Seeded(1), one)
	if s.Seeded(0) != s || !slices.Equal(exact(s), before) {
		t.Error("the scene itself changed")
	}
	for i, b := range s.Bodies {
		moved := one.Bodies[i].Position.Sub(b.Position).Len()
		if free := b.Group != ""; free != (moved > 0) || free == reflect.DeepEqual(one.Bodies[i], two.Bodies[i]) || moved > seedShift {
			t.Errorf("%s moved by %v m", b.Name, moved)
		}
	}
}

func TestASeedMovesNeitherASleeperNorAnUprightBody(t *testing.T) {
	s, err := loadIn(t, t.TempDir(), `bodies = [{radius = 0.5, position = [0, 5, 0], asleep = true},
{radius = 0.5, position = [5, 5, 0], upright = true}, {radius = 0.5, position = [10, 5, 0]}]`)
	if err != nil {
		t.Fatal(err)
	}
	for i, body := range s.Seeded(1).Bodies {
		if moved := body.Pose != s.Bodies[i].Pose; moved != (i == 2) {
			t.Errorf("body %d is at %v", i, body.Pose)
		}
	}
}
