package picture

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
)

func TestAPersonIsLeftOutOnlyWhenWellOutOfView(t *testing.T) {
	// From 10 m, the view is about 7.3 m wide to each side.
	for x, drawn := range map[float64]bool{0: true, 9: true, 30: false} {
		stage := staged(played(t, fmt.Sprintf(`ragdolls = [{position = [%v, 0, 0]}]`, x), 0), 10, Options{})
		if (len(stage.Batches) == 1) != drawn || len(stage.Solids[view.FineRound]) > 0 {
			t.Errorf("at x = %v there are %d skins and %d colliders", x, len(stage.Batches), len(stage.Solids[view.FineRound]))
		}
	}
}

func TestOneBuilderFollowsTheJointsOfEachWorld(t *testing.T) {
	var builder Builder
	for _, kind := range []string{"ball", "distance", "ball"} {
		var stage view.Stage
		stage.Reset(view.NewCamera(mgl64.Vec3{0, 0, 4}, mgl64.Vec3{}, area))
		builder.Stage(&stage, played(t, twoBalls+`joints = [{a = "a", b = "b", type = "`+kind+`"}]`, 0), &Options{})
		solids := 0
		for _, ofMesh := range stage.Solids {
			solids += len(ofMesh)
		}
		if hasRope := solids == 3; hasRope != (kind == "distance") {
			t.Errorf("two balls and a %s joint are drawn as %d solids", kind, solids)
		}
	}
}
