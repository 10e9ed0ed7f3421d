package ragdoll_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/ragdoll"
)

func TestASkinsMatrixCarriesAPointFromRestToItsPartsPose(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vector := func(name string) mgl64.Vec3 {
			return mgl64.Vec3(rapid.SliceOfN(rapid.Float64Range(-3, 3), 3, 3).Draw(t, name))
		}
		pose := func(name string) physics.Pose {
			angles := vector(name + " angles")
			return physics.Pose{Position: vector(name), Rotation: mgl64.AnglesToQuat(angles[0], angles[1], angles[2], mgl64.XYZ)}
		}
		rest, now, local := pose("rest"), pose("now"), vector("point")
		matrix, atRest := ragdoll.NewSkin(nil, []physics.Pose{rest}).Matrix(0, now), rest.Point(local).Vec4(1)
		for axis, row := range matrix {
			got := atRest.Dot(mgl64.Vec4{float64(row[0]), float64(row[1]), float64(row[2]), float64(row[3])})
			if want := now.Point(local)[axis]; mgl64.Abs(got-want) > 1e-5 {
				t.Fatalf("along axis %d the point is at %v, and not %v", axis, got, want)
			}
		}
	})
}
