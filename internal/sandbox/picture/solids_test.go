package picture

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

func played(t *testing.T, text string, frame time.Duration) *world.Snapshot {
	t.Helper()
	s, err := scene.Parse("test.toml", []byte(text), scene.TOML)
	if err != nil {
		t.Fatal(err)
	}
	return world.NewRunner(world.New(s, world.Options{NewEngine: newFeather}), nil).Frame(frame)
}

// matrices returns those of one of a batch's instances.
func matrices(b *view.Batch, instance int) (all []ragdoll.Matrix) {
	for rows := range slices.Chunk(b.Rows[instance*b.Stride():][2:b.Stride()], 3) {
		all = append(all, ragdoll.Matrix(rows))
	}
	return all
}

func TestAShapeIsDrawnAsFarAsItReaches(t *testing.T) {
	for _, fields := range []string{
		`shape = "cylinder", radius = 0.3, half_height = 0.8`,
		`shape = "hull", points = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]`,
		`shape = "mesh", vertices = [[0, 0, 0], [1, 0, 0], [0, 2, 1]], triangles = [[0, 1, 2]]`,
		`colliders = [{shape = "cylinder", radius = 0.2, half_height = 0.5, position = [1, 0, 2], angles = [0, 0, 60]}]`,
	} {
		s := played(t, `bodies = [{position = [1, 2, 3], angles = [20, 30, 40], mass = 0, `+fields+`}]`, 0)
		batch := &staged(s, 10, Options{}).Batches[0]
		for axis := range 3 {
			var along mgl64.Vec3
			along[axis] = 1
			drawn, want := float32(math.Inf(-1)), s.States[0].Position[axis]+s.Bodies[0].Def.Reach(s.States[0].Rotation, along)
			for _, v := range batch.Model.Surfaces[0].Vertices {
				v.Weights[0] = 255
				drawn = max(drawn, v.Skinned(matrices(batch, 0))[axis])
			}
			if math.Abs(float64(drawn)-want) > 0.003 {
				t.Errorf("%s: along axis %d it is drawn to %v, and reaches %v", fields, axis, drawn, want)
			}
		}
	}
}

func TestShapesOfAKindShareOneModelFromFrameToFrame(t *testing.T) {
	s := played(t, `bodies = [{shape = "cylinder", radius = 1, half_height = 2}, {shape = "cylinder", radius = 0.2, half_height = 0.1, position = [5, 0, 0]}]
rows = [{count = 3, position = [0, 0, 9], step = [2, 0, 0], shape = "hull", points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}]`, 0)
	var (
		builder Builder
		stages  [2]view.Stage
	)
	for i := range stages {
		stages[i].Reset(view.NewCamera(mgl64.Vec3{0, 0, 20}, mgl64.Vec3{}, area))
		builder.Stage(&stages[i], s, &Options{})
	}
	if b := stages[0].Batches; len(b) != 2 || b[0].Instances() != 2 || b[1].Instances() != 3 || !stages[0].Equal(&stages[1]) {
		t.Errorf("there are %d batches, or the second frame has other models", len(b))
	}
}

func TestASkinFollowsTheInterpolatedPosesAndGivesWayToColliders(t *testing.T) {
	s := played(t, `ragdolls = [{velocity = [6, 0, 0]}]`, 25*time.Millisecond)
	batch := &staged(s, 4, Options{}).Batches[0]
	for part, matrix := range matrices(batch, 0) {
		if want := s.Bodies[0].Def.Skin.Matrix(part, s.Drawn(physics.BodyID(part))); !mgl32.Vec4(matrix[0]).ApproxEqualThreshold(want[0], 1e-5) {
			t.Errorf("part %d is drawn by %v, and not %v", part, matrix, want)
		}
	}
	for _, c := range []struct {
		showing          DrawMode
		distance         float64
		skins, colliders int
	}{{Skins, 4, 1, 0}, {Colliders, 4, 0, 14}, {Both, 4, 1, 14}, {Skins, 200, 1, 0}} {
		stage, colliders := staged(s, c.distance, Options{Mode: c.showing}), 0
		for _, solids := range stage.Solids {
			colliders += len(solids)
		}
		if len(stage.Batches) != c.skins || colliders != c.colliders || c.skins > 0 && stage.Batches[0].Ghost != (c.showing == Both) {
			t.Errorf("%v, at %v m: %d skins and %d colliders", c.showing, c.distance, len(stage.Batches), colliders)
		}
	}
}

func TestOnlyALowDetailPictureOfACrowdGivesUpItsFarSkins(t *testing.T) {
	s := played(t, `rows = [{rig = "humanoid", count = 40, step = [0, 0, -1]}]`, 0)
	for lowDetail, all := range map[bool]bool{false: true, true: false} {
		b := staged(s, 4, Options{LowDetail: lowDetail}).Batches
		if len(b) != 2 || (b[0].Instances()+b[1].Instances() == 40) != all || len(b[1].Model.Surfaces[0].Indices) >= len(b[0].Model.Surfaces[0].Indices) {
			t.Errorf("low detail %v: %d batches, the first of %d figures", lowDetail, len(b), b[0].Instances())
		}
	}
}

func quadsOf(s *world.Snapshot, o Options) []view.Quad {
	var canvas view.Canvas
	canvas.Reset(image.Pt(1280, 720))
	camera := view.NewCamera(mgl64.Vec3{0, 0, 8}, mgl64.Vec3{}, area)
	new(Builder).Overlays(Pen{&canvas, &camera}, s, nil, &o)
	return canvas.Quads
}

const twoBalls = `bodies = [{name = "a", shape = "sphere", radius = 0.2, mass = 0}, {name = "b", shape = "sphere", radius = 0.2, position = [0, -1, 0], mass = 1}]
`

func TestEveryKindOfJointIsDrawnInTheColourOfItsStrain(t *testing.T) {
	for fields, least := range map[string]int{
		`type = "ball", swing = 30`: 14, `type = "hinge", axis = [0, 0, 1]`: 14, `type = "weld"`: 1, `type = "distance"`: 1,
		`type = "slider", axis = [1, 0, 0], min = -1, max = 1`: 5, `type = "generic", angular = [{min = -20, max = 20}, "locked", "locked"]`: 7,
	} {
		s := played(t, twoBalls+`joints = [{a = "a", b = "b", `+fields+`}]`, 0)
		for _, strain := range []float64{0, 1} {
			s.States[1].Position[1] -= strain // a metre open
			coloured := slices.DeleteFunc(quadsOf(s, Options{Joints: true}), func(m view.Quad) bool { return m.Color != strainColor(strain) })
			if len(coloured) < least || len(quadsOf(s, Options{})) != 0 {
				t.Errorf("%s, at a strain of %v, has %d quads of that colour", fields, strain, len(coloured))
			}
		}
	}
}

func TestARopeAndABreakShowWithNothingSwitchedOn(t *testing.T) {
	s := played(t, twoBalls+`joints = [{a = "a", b = "b", type = "distance"}]`, 0)
	var cords []view.Solid
	for _, solids := range staged(s, 4, Options{}).Solids {
		cords = append(cords, slices.DeleteFunc(solids, func(s view.Solid) bool { return s.Size[3] != ropeRadius })...)
	}
	if len(cords) != 1 || cords[0].Position[1] != -0.5 || cords[0].Size[1] != 0.5 {
		t.Errorf("the rope is drawn as %v", cords)
	}
	s.Breaks = []world.Break{{Tick: 100}}
	for tick, marked := range map[int64]bool{100: true, 130: true, 160: false} {
		if s.Tick = tick; (len(quadsOf(s, Options{})) > 0) != marked {
			t.Errorf("at tick %d, a break at tick 100 is marked: %v", tick, !marked)
		}
	}
}
