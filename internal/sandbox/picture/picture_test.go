package picture

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

var area = view.Rect{W: 1280, H: 720}

func newFeather(gravity mgl64.Vec3) physics.FullEngine { return feather.New(gravity) }

// coasting returns a ball that left the origin at a velocity, after one frame.
func coasting(velocity mgl64.Vec3, frame time.Duration) *world.Snapshot {
	ball := physics.Body{Shape: physics.Sphere(0.1), Mass: 1}
	ball.State = physics.State{Pose: physics.At(mgl64.Vec3{}), Velocity: velocity, Spin: mgl64.Vec3{0, 30, 0}}
	options := world.Options{NewEngine: newFeather}
	return world.NewRunner(world.New(&scene.Scene{Bodies: []scene.Body{{Body: ball}}}, options), nil).Frame(frame)
}

func staged(s *world.Snapshot, distance float64, o Options) *view.Stage {
	var stage view.Stage
	stage.Reset(view.NewCamera(mgl64.Vec3{0, 0, distance}, mgl64.Vec3{}, area))
	new(Builder).Stage(&stage, s, &o)
	return &stage
}

func TestABodyIsDrawnBetweenItsLastTwoTicksUnlessThatIsSwitchedOff(t *testing.T) {
	s := coasting(mgl64.Vec3{6, 0, 0}, 40*time.Millisecond)
	if got := new(Options).pose(s, 0); got != s.Drawn(0) {
		t.Errorf("drawn at %v, and the snapshot says %v", got, s.Drawn(0))
	}
	smooth, stepwise := staged(s, 2, Options{Ghosts: true}), staged(s, 2, Options{Uninterpolated: true})
	ghosts := smooth.Ghosts[view.FineRound]
	for want, solid := range map[float64]view.Solid{0.14: smooth.Solids[view.FineRound][0], 0.2: stepwise.Solids[view.FineRound][0], 0.1: ghosts[0]} {
		if math.Abs(float64(solid.Position[0])-want) > 1e-5 {
			t.Errorf("drawn at %v, want %v", solid.Position[0], want)
		}
	}
}

func TestDistantBodiesGetSimplerMeshes(t *testing.T) {
	s := coasting(mgl64.Vec3{}, 0)
	for distance, mesh := range map[float64]view.Mesh{2: view.FineRound, 10: view.MediumRound, 25: view.CoarseRound, 100: view.DistantRound} {
		if len(staged(s, distance, Options{}).Solids[mesh]) != 1 {
			t.Errorf("at %v m the ball is not mesh %d", distance, mesh)
		}
	}
}

func TestOnlyABodyThatLeftTheViewGetsAnArrow(t *testing.T) {
	camera := view.NewCamera(mgl64.Vec3{0, 1, 5}, mgl64.Vec3{}, area)
	if strays := FindOffscreen(coasting(mgl64.Vec3{0, 1, 0}, 200*time.Millisecond), &camera, area); strays != nil {
		t.Errorf("a ball in view has the arrows %v", strays)
	}
	for _, speed := range []float64{500, -500} { // the first ends up behind the camera's plane
		strays := FindOffscreen(coasting(mgl64.Vec3{0, speed, 0}, 200*time.Millisecond), &camera, area)
		if len(strays) != 1 || !area.Contains(strays[0].At) || strays[0].Towards[1]*speed > 0 || math.Abs(strays[0].Height-speed/5) > 0.01 {
			t.Errorf("a ball thrown at %v m/s has the arrows %v", speed, strays)
		}
	}
}
