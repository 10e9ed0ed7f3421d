package netplay

import (
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

func filmOf(t *testing.T, text string) (*world.Runner, *film) {
	t.Helper()
	s, err := scene.Parse("test", []byte(text), scene.TOML)
	return softstepRunner(t, s, err), &film{TB: t, worldInfo: worldInfo{geometry: scene.Share(s)}}
}

func TestGeometryTravelsOnceAndIsHeldOnce(t *testing.T) {
	runner, film := filmOf(t, `bodies = [{hill = {radius = 9}}, {points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], position = [0, 9, 0]}]`)
	runner.Controls.Send(world.Command{Action: world.Delete, Entity: 2})
	first := film.follow(runner, 3)
	mesh := film.report.Bodies[0].Def.Shape.Mesh

	runner.Controls.Send(world.Command{Action: world.Reset})
	if again := film.follow(runner, 3); again > first/20 || film.report.Bodies[0].Def.Shape.Mesh != mesh {
		t.Errorf("a reset took %d bytes after the first snapshot's %d, or made another mesh", again, first)
	}
	if got, want := film.report.Bodies[1].Def.Shape.Hull, runner.Store.Get().Bodies[1].Def.Shape.Hull; !got.Equal(want) {
		t.Error("a hull that had been deleted before the client came is another")
	}
}

func TestAClientPredictsAWalkOverAMesh(t *testing.T) {
	runner, film := filmOf(t, `bodies = [{hill = {radius = 9, height = 2}}]`)
	runner.Controls.Send(world.Command{Action: world.Enter, Player: 1, Point: mgl64.Vec3{0, 2, -5}})
	film.follow(runner, 90)
	prediction := world.NewPrediction(&film.report.Snapshot, world.Options{NewEngine: NewFeather})
	walk := world.Command{Action: world.Walk, Vector: mgl64.Vec3{0, 0, 1}}
	unacked := append([][]world.Command{{walk}}, make([][]world.Command, 29)...)
	prediction.Correct(&film.report.Snapshot, unacked)

	walk.Player = 1
	runner.Controls.Send(walk)
	film.follow(runner, len(unacked))
	where := func(s *world.Snapshot) mgl64.Vec3 {
		return s.States[s.Player(world.LocalPlayer).Character.Capsule].Position
	}
	if got, want := where(new(prediction.Snapshot())), where(&film.report.Snapshot); got.Sub(want).Len() > 0.03 || want[2] < -4 {
		t.Errorf("it was predicted at %v, and is at %v", got, want)
	}
}

func TestBreaksReachAClientWithoutItsBodiesBeingSentAgain(t *testing.T) {
	runner, film := filmOf(t, `
bodies = [{radius = 0.1, mass = 0}, {radius = 0.1, mass = 10, position = [0, -1, 0]}]
joints = [{a = 0, b = 1, type = "distance", max = 3}, {a = 0, b = 1, type = "weld", break_force = 50}, {a = 0, b = 1, type = "distance", max = 1.5, break_force = 50}]`)
	for range 2 {
		film.follow(runner, 0)
		weight := film.report.Bodies[1].Def
		for range 20 {
			film.follow(runner, 3)
			if confirmed := runner.Store.Get(); len(film.report.Joints) != len(confirmed.Joints) || !reflect.DeepEqual(film.report.Breaks, confirmed.Breaks) {
				t.Fatalf("tick %d: the client has the breaks %+v, want %+v", confirmed.Tick, film.report.Breaks, confirmed.Breaks)
			}
		}
		if left := film.report.Joints; len(left) != 1 || left[0].Kind() != physics.Distance || left[0].Linear[0].Max != 3 || film.report.Bodies[1].Def != weight {
			t.Fatalf("the client is left with %+v", left)
		}
		runner.Controls.Send(world.Command{Action: world.Reset})
		runner.Step()
	}
}
