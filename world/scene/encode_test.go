package scene

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// exact spells out all of a scene, one part to a line. Unlike ==, it tells −0 from 0.
func exact(s *Scene) []string {
	lines := []string{fmt.Sprint(s.Name, s.About, s.Engine, s.Gravity, s.Camera, s.Player, s.Goal)}
	for _, b := range s.Bodies {
		body := b.Body
		body.Shape, body.Colliders, body.CenterOfMass, body.InertiaTensor = physics.Shape{}, nil, nil, nil
		line := fmt.Sprint(body, b.CenterOfMass, b.InertiaTensor, b.Name, "|", b.Group, b.Color, b.Mover)
		for c := range b.AllColliders() {
			text, _ := json.Marshal(spelled(c.Shape))
			line += fmt.Sprint(string(text), c.Pose)
		}
		lines = append(lines, line)
	}
	for _, j := range s.Joints {
		line := fmt.Sprint(j.A, j.B, j.FrameA, j.FrameB, j.Friction, j.Strength, j.BreakForce, j.BreakTorque, j.Collide, j.Drives())
		for i := range 6 {
			line += fmt.Sprint(" ", j.Axis(i).Motion, j.Axis(i).Min, j.Axis(i).Max)
		}
		lines = append(lines, line)
	}
	return lines
}

func assertSame(t fataler, got, want *Scene) {
	t.Helper()
	a, b := exact(got), exact(want)
	if len(a) != len(b) {
		t.Fatalf("got %d bodies and joints, want %d", len(a)-1, len(b)-1)
	}
	for i := range a {
		if a[i] != b[i] {
			t.Fatalf("got  %s\nwant %s", a[i], b[i])
		}
	}
}

func assertRoundTrip(t fataler, s *Scene) {
	t.Helper()
	for _, format := range []Format{TOML, JSON} {
		data, err := s.Encode(format)
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		back, err := Parse("other", data, format)
		if err != nil {
			t.Fatalf("%s: %v", format, err)
		}
		assertSame(t, back, s)
	}
}

func load(t testing.TB, name string) *Scene {
	t.Helper()
	s, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t testing.TB, text string) *Scene {
	t.Helper()
	s, err := Parse("test.toml", []byte(text), TOML)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAnyStateSurvivesSaving(t *testing.T) {
	start := load(t, "ragdoll")
	rapid.Check(t, func(t *rapid.T) {
		number := rapid.OneOf(rapid.Float64Range(-3, 3), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), 5e-324}))
		vector := func() mgl64.Vec3 { return mgl64.Vec3(rapid.SliceOfN(number, 3, 3).Draw(t, "vector")) }
		s := *start
		s.Name = printable(rapid.StringN(1, 20, -1).Draw(t, "name"))
		s.Bodies, s.Joints = slices.Clone(s.Bodies), slices.Clone(s.Joints)
		b := &s.Bodies[rapid.IntRange(1, len(s.Bodies)-1).Draw(t, "body")]
		b.Position, b.Velocity, b.Spin = vector(), vector(), vector()
		b.Rotation = vec.Q{V: vec.Of(vector()), W: 0.1}.Unit().Mgl()
		b.Asleep, b.Color = rapid.Bool().Draw(t, "asleep"), colorGiven|Color(rapid.IntRange(0, 0xffffff).Draw(t, "color"))
		j, limits := &s.Joints[0], vector()
		j.Angular = physics.BallJoint(math.Abs(limits[0]), -math.Abs(limits[1]), math.Abs(limits[2])).Angular
		s.Player = &Player{Position: vector()}
		assertRoundTrip(t, &s)
	})
}

func TestABlownUpStateIsNotSaved(t *testing.T) {
	for _, x := range []float64{math.NaN(), 2 * MaxDistance} {
		s := load(t, "ragdoll")
		s.Bodies[3].Position[1] = x
		if _, err := s.Encode(TOML); err == nil || !strings.Contains(err.Error(), "bodies[3]") {
			t.Errorf("a body at y = %v: got %v", x, err)
		}
	}
}

func TestPlainFillsInEveryFieldAndNoOther(t *testing.T) {
	data, err := load(t, Default).Plain()
	if err != nil {
		t.Fatal(err)
	}
	var doc struct {
		Gravity        []float64
		Bodies, Joints []map[string]json.RawMessage
	}
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&doc); err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, item := range append(doc.Bodies, doc.Joints...) {
		got[string(item["shape"])+string(item["type"])] = strings.Join(slices.Sorted(maps.Keys(item)), " ")
	}
	want := map[string]string{
		`"sphere"`:  "friction mass position radius restitution rotation shape spin velocity",
		`"capsule"`: "friction half_height mass position radius restitution rotation shape spin velocity",
		`"box"`:     "friction half_extents mass position restitution rotation shape spin velocity",
		`"ball"`:    "a anchor axis b cone_axis friction max min swing type",
		`"hinge"`:   "a anchor axis b friction max min type",
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestPlainKeepsTheLimitsOfABentJoint(t *testing.T) {
	for _, kind := range []string{`type = "hinge"`, "swing = 40\ncone_axis = [1, 3, 0]"} {
		s := parse(t, "bodies = [{radius = 0.1}, {radius = 0.1}]\n[[joints]]\na = 0\nb = 1\nmin = -10\nmax = 70\n"+kind)
		s.Bodies[1].Rotation = vec.Turn(up, 0.7).Mgl()
		data, err := s.Plain()
		if err != nil {
			t.Fatal(err)
		}
		back, err := Parse("plain", data, JSON)
		if err != nil {
			t.Fatal(err)
		}
		random := newRandomSource(1)
		for range 200 {
			b := physics.Pose{Rotation: vec.Turn(random.inCube().Unit(), 2*random.signed()).Mgl()}
			if got, want := back.Joints[0].PastLimit(&origin, &b), s.Joints[0].PastLimit(&origin, &b); math.Abs(got-want) > 1e-6 {
				t.Fatalf("%s: %v past the limit, want %v", kind, got, want)
			}
		}
	}
}

func TestPlainRefusesWhatItCannotHold(t *testing.T) {
	for _, text := range []string{
		"bodies = [{radius = 1, upright = true}]",
		"bodies = [{radius = 1}, {radius = 1}]\njoints = [{a = 0, b = 1, strength = 9}]",
	} {
		if _, err := parse(t, text).Plain(); err == nil || !strings.Contains(err.Error(), "[0]: the plain form cannot hold") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
