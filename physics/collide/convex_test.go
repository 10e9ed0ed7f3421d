package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// randomSolid returns a solid of a kind. Every other one is square to the axes, where ties are the rule.
func randomSolid(r *rand.Rand, kind shape.Kind) solid {
	size := func() float64 { return 0.02 + r.Float64()*r.Float64() }
	pose := randomPose(r, 0)
	if r.IntN(2) == 0 {
		pose.Rotation = vec.Turn([]vec.V{{X: 1}, {Y: 1}, {Z: 1}}[r.IntN(3)], math.Pi/2*float64(r.IntN(4))).Mgl()
	}
	switch kind {
	case shape.SphereKind:
		return placed(shape.Sphere(size()), &pose)
	case shape.CapsuleKind:
		return placed(shape.Capsule(size()/2, size()), &pose)
	case shape.BoxKind:
		return placed(shape.Box(size(), size(), size()), &pose)
	case shape.CylinderKind:
		return placed(shape.Cylinder(size(), size()), &pose)
	case shape.HullKind:
		points, stretch := make([]mgl64.Vec3, 6+r.IntN(20)), vec.V{X: size(), Y: size(), Z: size()}
		for i := range points {
			points[i] = randomVector(r).Times(stretch).Add(vec.V{X: 3}).Mgl()
		}
		hull, _ := shape.Hull(points)
		return placed(hull, &pose)
	default:
		var s solid
		frame := placed(shape.Sphere(1), &pose)
		s.setTriangle(vec.V{}, &[3]vec.V{frame.world(vec.V{X: -size()}), frame.world(vec.V{X: size()}), frame.world(vec.V{X: size() - 0.2, Z: 0.2 + size()})})
		return s
	}
}

func gapAlong(a, b *solid, delta, normal vec.V) float64 {
	return normal.Dot(delta) - a.reach(normal) - b.reach(normal.Scale(-1))
}

// fromSurface returns how far a point, measured from a solid's centre, is outside it.
func fromSurface(s *solid, point vec.V) float64 {
	origin := physics.At(mgl64.Vec3{})
	speck := placed(shape.Sphere(1), &origin)
	guess := point.Add(vec.V{X: tiny}).Unit()
	if s.kind == shape.MeshKind {
		guess = s.facing(point)
	}
	return separate(s, &speck, point, guess).gap - s.radius
}

// The gap along a normal can be no more than the distance between two points of the solids. Where the two agree,
// both are right.
func TestEveryPairOfKindsMeetsAtItsNearestPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var g narrowphase
	for kindA := range shape.Kinds {
		for kindB := range shape.MeshKind {
			for trial := range 300 {
				a, b := randomSolid(r, kindA), randomSolid(r, kindB)
				want := []float64{0.01, 1e-4, 0, -1e-6, -1e-3}[trial%5]
				delta := apartBy(r, &a, &b, want)
				g.hint = vec.V{}
				if trial%2 == 1 { // it remembers a normal from another place
					g.meet(&a, &b, delta.Add(randomVector(r).Scale(0.05)), 0.02)
					g.hint = g.normal
				}
				g.meet(&a, &b, delta, 0.02)
				if kindA == shape.BoxKind && kindB == shape.BoxKind {
					g.count = 0
					g.convex(&a, &b, delta, 0.02)
				}
				slack := 2*slackOf(&a, &b) + 1e-5
				fail := func(format string, args ...any) {
					t.Helper()
					t.Errorf("%v and %v, trial %d, %g apart: "+format, append([]any{kindA, kindB, trial, want}, args...)...)
				}
				if g.count == 0 || g.gap < want-slack || want >= 0 && g.gap > want+slack || math.Abs(gapAlong(&a, &b, delta, g.normal)-g.gap) > 1e-6 {
					fail("%d points, and a gap of %g, which is really %g", g.count, g.gap, gapAlong(&a, &b, delta, g.normal))
					continue
				}
				deepest := math.Inf(1)
				for _, p := range g.points[:g.count] {
					deepest = min(deepest, p.separation)
					// Further points of something round borrow the nearest one's normal.
					tolerance := slack + math.Abs(want) + 0.25*(a.radius+b.radius+g.curves[0]+g.curves[1]+0.02)*min(1, 1e6*(p.separation-g.gap))
					onA, onB := fromSurface(&a, p.offset.Add(delta).Sub(g.normal.Scale(p.separation))), fromSurface(&b, p.offset)
					if math.Abs(onA) > tolerance || math.Abs(onB) > tolerance {
						fail("a point is %g off the first solid and %g off the second", onA, onB)
					}
				}
				if deepest > g.gap+slack+tuning.Level*nearby {
					fail("the deepest point is %g away", deepest)
				}
			}
		}
	}
}

func TestADeepOverlapTakesAShortWayOut(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	floor := physics.Collider{Shape: shape.Box(200, 1, 200), Pose: physics.At(mgl64.Vec3{0, -1, 0})}
	for trial := range 500 {
		pose := randomPose(r, 30)
		pose.Position[1] = r.Float64() - 0.5
		sunk := physics.Collider{Shape: *randomSolid(r, shape.Kind(trial%int(shape.MeshKind))).shape, Pose: pose}
		want := pose.Position[1] - sunk.Shape.Reach(pose.Rotation, mgl64.Vec3{0, -1, 0})
		if got := Distance(floor, sunk); want > -1 && math.Abs(got-want) > 1e-5 {
			t.Errorf("trial %d: a %v is %g from the floor, want %g", trial, sunk.Shape.Kind, got, want)
		}
	}
}
