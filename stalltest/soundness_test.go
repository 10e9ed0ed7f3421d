package stalltest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// flawOf plays a scene in which body 1 follows a script for 3 s, and returns what the soundness check finds.
func flawOf(s *scene.Scene, script func(seconds float64, body *physics.State)) *Flaw {
	m := mirrorOf(s, false)
	n := newSoundnessCheck(m.now())
	for tick := 1; tick <= 180; tick++ {
		m.snapshot.Time = float64(tick) / 60
		script(m.snapshot.Time, &m.snapshot.States[1])
		n.inspect(m.now())
	}
	return n.flaw
}

func checkFlaw(t *testing.T, name string, flaw *Flaw, want string) {
	t.Helper()
	if flaw == nil && want != "" || flaw != nil && (want == "" || !strings.Contains(flaw.Reason, want)) {
		t.Errorf("%s: got %+v, want %q", name, flaw, want)
	}
}

func TestAJointMayOpenOnlyBrieflyAndALittle(t *testing.T) {
	for _, c := range []struct {
		joint, limits string
		gap, seconds  float64
		want          string
	}{
		{"", "", 0.049, 2, ""},
		{"", "", 0.2, 0.45, ""},
		{"", "", 0.06, 0.6, "the joint between hook and link had stood over 50 mm open for 0.5 s at 1.5 s"},
		{"", "", 0.3, 0.02, "the joint between hook and link was torn open by 300 mm at 1 s"},
		{`,"strength":10`, "", 0.3, 2, ""},
		{"", `"joint_gap":0.4`, 0.3, 2, ""},
		{"", `"joint_gap_for":0.1`, 0.06, 0.2, "open for 0.1 s"},
		{"", `"joint_tear":0.02`, 0.03, 0.02, "torn open by 30 mm"},
	} {
		s := parse(t, `{"limits":{`+c.limits+`},"bodies":[{"name":"hook","radius":0.1,"mass":0},{"name":"link","radius":0.1,"position":[1,0,0]}],
			"joints":[{"a":0,"b":1`+c.joint+`}]}`)
		checkFlaw(t, fmt.Sprint(c), flawOf(s, func(now float64, link *physics.State) {
			if link.Position[0] = 1; now >= 1 && now < 1+c.seconds {
				link.Position[0] += c.gap
			}
		}), c.want)
	}
}

func TestEnergyThatWasLostMayNotComeBack(t *testing.T) {
	for name, c := range map[string]struct {
		height func(float64) float64
		want   string
	}{
		"a fall":            {func(now float64) float64 { return 9 - now }, ""},
		"a rise of 9 cm":    {func(now float64) float64 { return 9 + 0.03*now }, ""},
		"a rise of 12 cm":   {func(now float64) float64 { return 9 + 0.04*now }, "had come from nowhere, and ball was moving fastest"},
		"a fall and a rise": {func(now float64) float64 { return 8 + math.Abs(now-2)/2 }, "had come from nowhere"},
		"a soft bounce":     {func(now float64) float64 { return 9 - max(0, 1-20*math.Abs(now-1)) }, ""},
	} {
		s := sceneOf(t, ground+`,{"name":"ball","radius":0.1,"position":[0,9,0]}`)
		checkFlaw(t, name, flawOf(s, func(now float64, ball *physics.State) { ball.Position[1] = c.height(now) }), c.want)
	}
}

func TestACentreMayCrossNoKindOfStaticGeometry(t *testing.T) {
	const (
		ball   = `"radius":0.05`
		wall   = `"half_extents":[0.001,1,1]`
		posts  = `"colliders":[{"radius":0.2,"position":[0,0,0.5]},{"radius":0.3,"position":[0,0,-0.5]}]`
		passed = "shot went through wall"
	)
	for _, c := range []struct{ static, moving, rest, want string }{
		{wall, ball, "", passed},
		{wall + `,"angles":[30,20,10]`, ball, "", passed},
		{`"radius":0.01`, ball, "", passed},
		{`"radius":0.01,"half_height":1`, ball, "", passed},
		{`"shape":"cylinder","radius":0.01,"half_height":1`, ball, "", passed},
		{`"shape":"hull","points":[[0,1,0],[0,-1,1],[0,-1,-1],[0.1,0,0]]`, ball, "", passed},
		{`"shape":"mesh","vertices":[[0,1,0],[0,-1,1],[0,-1,-1]],"triangles":[[0,1,2]]`, ball, "", passed},
		{`"shape":"mesh","vertices":[[0,1,0],[0,-1,1],[0,-1,-1]],"triangles":[[0,2,1]]`, ball, "", passed},
		{`"colliders":[{"radius":0.2,"position":[0,5,0]},{"radius":0.2,"position":[0.3,0,0]}]`, ball, "", passed},
		{wall, posts, "", passed},
		{posts, ball, "", ""},
		{`"radius":0.1`, posts, "", ""},
		{wall, ball + `,"ghost":true`, "", ""},
		{wall + `,"layer":1`, ball + `,"collides_with":[0]`, "", ""},
		{wall, ball, `,"joints":[{"a":0,"b":1,"strength":1}]`, ""},
		{wall, ball, `,"limits":{"crossings":1}`, ""},
	} {
		s := parse(t, `{"bodies":[{"name":"wall","mass":0,`+c.static+`},{"name":"shot","position":[-9,0,0],`+c.moving+`}]`+c.rest+`}`)
		checkFlaw(t, fmt.Sprint(c), flawOf(s, func(now float64, shot *physics.State) { shot.Position[0] = 130*now - 9 }), c.want)
	}
}

func TestADipThatIsPushedBackAtOnceIsNoCrossing(t *testing.T) {
	for _, c := range []struct {
		depth, seconds float64
		want           string
	}{
		{0.02, 0.1, ""},
		{0.02, 0.3, "foot went through ground at 1 s"},
		{0.06, 0.02, "foot went through ground at 1 s"},
	} {
		s := sceneOf(t, ground+`,{"name":"foot","radius":0.05,"position":[0,0.03,0]}`)
		checkFlaw(t, fmt.Sprint(c), flawOf(s, func(now float64, foot *physics.State) {
			if foot.Position[1] = 0.03; now >= 1 && now < 1+c.seconds {
				foot.Position[1] = -c.depth
			}
		}), c.want)
	}
}

func TestTheTreeOfStaticsMissesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func() mgl64.Vec3 {
			along := rapid.Float64Range(-5, 5)
			return mgl64.Vec3{along.Draw(t, "x"), along.Draw(t, "y"), along.Draw(t, "z")}
		}
		s := &scene.Scene{Bodies: []scene.Body{{Body: physics.Body{Shape: physics.Sphere(1), Mass: 1}}}}
		for range rapid.IntRange(0, 40).Draw(t, "statics") {
			s.Bodies = append(s.Bodies, scene.Body{Body: physics.Body{Shape: physics.Box(0.3, 1, 0.6), State: physics.State{Pose: physics.At(point())}}})
		}
		m := mirrorOf(s, false)
		tree, from, to, want := staticsOf(m.now()), vec.Of(point()), vec.Of(point()), false
		for i := range tree.solids {
			_, _, hit := tree.solids[i].cast(from, to)
			want = want || hit
		}
		if hit := tree.entered(m.now(), 0, from, to, true) != nil; hit != want && from != to {
			t.Fatalf("the tree says %v", hit)
		}
	})
}

func TestAFrameOfManyTicksMayGoRoundACorner(t *testing.T) {
	s := sceneOf(t, `{"half_extents":[1,1,1],"mass":0},{"radius":0.1,"position":[0,1.1,0]}`)
	for end, want := range map[mgl64.Vec3]int{{1.1, 0, 0}: 0, {0.5, -0.5, 0}: 1} {
		m := mirrorOf(s, false)
		p := newSoundnessCheck(m.now())
		m.snapshot.States[1].Position, m.snapshot.Time, m.snapshot.Frame = end, 0.25, world.Frame{Ticks: 15}
		if p.observe(m.now()); p.crossings.count != want {
			t.Errorf("to %v: %d crossings", end, p.crossings.count)
		}
	}
}

func TestASceneThatBlowsUpFailsEveryFixedRow(t *testing.T) {
	subject := meddled(sceneOf(t, ground+","+dropped), func(e physics.FullEngine, _ float64) {
		if state := e.States()[1]; state.Position[1] < 1 {
			state.Velocity[0] = math.Inf(1)
			_ = e.SetState(1, state)
		}
	})
	rows := rowsOf(subject, Fixed, Raw)
	if got := statusesOf(rows); got != "fail fail fail fail skip skip skip skip" || !rows[0].Has(Unsound) ||
		!strings.Contains(rows[0].Reason, "the state of crate was no longer finite at 0.25 s") {
		t.Errorf("%s: %+v", got, rows[0].Verdict)
	}
}

func TestASceneAtRestIsFollowedWhileAMachineApproaches(t *testing.T) {
	s := parse(t, `{"bodies":[`+ground+","+crate+`,{"name":"winch","radius":0.1,"position":[0,2,0],"kinematic":true,"velocity":[0,0.01,0]},
		{"name":"load","radius":0.1,"position":[0,1.5,0]},{"name":"pin","radius":0.1,"position":[0,1,0],"mass":0}],
		"joints":[{"a":"winch","b":"load"},{"a":"load","b":"pin"}]}`)
	if row := rowsOf(subjectOf(s), Fixed)[0]; row.Flaw == nil || row.Flaw.Time < 5 {
		t.Errorf("%+v", row.Verdict)
	}
}
