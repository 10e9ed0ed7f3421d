package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// bodyOf returns a body whose solid is the given one, with its centre at a place.
func bodyOf(s *solid, centre vec.V) physics.Body {
	axes := mgl64.Mat3FromCols(s.axes[0].Mgl(), s.axes[1].Mgl(), s.axes[2].Mgl())
	pose := physics.Pose{Position: centre.Sub(s.world(vec.Of(s.shape.Center()))).Mgl(), Rotation: mgl64.Mat4ToQuat(axes.Mat4())}
	return physics.Body{Shape: *s.shape, Mass: 1, State: physics.State{Pose: pose}}
}

// meetInLanes has a step measure two solids, with the second at each of some places in turn. It returns the last
// manifold, and whether the kernels were sure of its plane.
func meetInLanes(level simd.Level, a, b *solid, deltas ...vec.V) (m manifold, sure bool) {
	w := New(mgl64.Vec3{}, Options{SIMD: level})
	w.AddBody(0, bodyOf(a, vec.V{}))
	w.AddBody(1, bodyOf(b, deltas[0]))
	for _, delta := range deltas {
		w.SetState(1, bodyOf(b, delta).State)
		coast(w)
	}
	k, p := &w.workers[0], &w.pairs[0]
	if m = k.manifold; p.a != 0 { // the larger comes first
		m.flip(deltas[len(deltas)-1].Scale(-1))
	}
	return m, p.route != byMidphase && k.gathered.search.Doubt[0] <= 0
}

// The solids are put a known way apart by the search in double precision, which the kernels then have to find.
func TestHullsAndCylindersMeetInLanesAtTheirNearestPoints(t *testing.T) {
	const trials = 400
	r := rand.New(rand.NewPCG(17, 18))
	for kindA := range shape.MeshKind {
		for kindB := range shape.MeshKind {
			if routeOf(kindA, kindB).primitive() {
				continue
			}
			doubts := 0
			for trial := range trials {
				a, b := randomSolid(r, kindA), randomSolid(r, kindB)
				gap := []float64{0.003, 1e-4, 0, -1e-6, -1e-3}[trial%5]
				deltas := []vec.V{apartBy(r, &a, &b, gap)}
				if delta := deltas[0]; trial%2 == 1 { // it remembers corners from another place
					deltas = []vec.V{delta.Add(randomVector(r).Scale(0.01)), delta}
				}
				got, sure := meetInLanes(simd.Best(), &a, &b, deltas...)
				if portable, _ := meetInLanes(simd.Off, &a, &b, deltas...); got != portable {
					t.Fatalf("%v and %v, trial %d: %+v in vectors, and %+v in portable Go", kindA, kindB, trial, got, portable)
				}
				if !sure {
					doubts++
					continue
				}
				if err := checkManifold(&a, &b, deltas[len(deltas)-1], &got, gap); err != nil {
					t.Errorf("%v and %v, trial %d, %g apart: %v", kindA, kindB, trial, gap, err)
				}
			}
			if doubts > trials/10 {
				t.Errorf("%v and %v: the kernels were in doubt in %d trials of %d", kindA, kindB, doubts, trials)
			}
		}
	}
}

// The kernels would take a new kind of shape for a box.
func TestKindsThatNoKernelKnowsAreLeftToTheMidphase(t *testing.T) {
	for known := range shape.MeshKind {
		for _, other := range []shape.Kind{shape.MeshKind, shape.Kinds, shape.Kinds + 1} {
			if routeOf(known, other) != byMidphase || routeOf(other, known) != byMidphase {
				t.Errorf("a %v and kind %d have a kernel", known, other)
			}
		}
	}
}

func TestHullsAndCylindersMeetTrianglesInLanesAtTheirNearestPoints(t *testing.T) {
	const trials = 1000
	r := rand.New(rand.NewPCG(21, 22))
	for _, kind := range []shape.Kind{shape.CylinderKind, shape.HullKind} {
		doubts := 0
		for trial := range trials {
			a, b := randomSolid(r, shape.MeshKind), randomSolid(r, kind)
			gap := []float64{0.003, 1e-4, 0, -1e-6, -1e-4}[trial%5]
			delta := apartBy(r, &a, &b, gap)
			got, portable := narrowphase{level: simd.Best()}, narrowphase{level: simd.Off}
			got.triangle(&a, &b, delta, nearby)
			if portable.triangle(&a, &b, delta, nearby); got.manifold != portable.manifold {
				t.Fatalf("%v, trial %d: %+v in vectors, and %+v in portable Go", kind, trial, got.manifold, portable.manifold)
			}
			if err := checkManifold(&a, &b, delta, &got.manifold, gap); err != nil {
				t.Errorf("%v, trial %d, %g apart: %v", kind, trial, gap, err)
			}
			if got.lone.block.Doubt[0] > 0 {
				doubts++
			}
		}
		if doubts > trials/10 {
			t.Errorf("%v: the kernels were in doubt in %d trials of %d", kind, doubts, trials)
		}
	}
}

// checkManifold holds a manifold to the gap that the solids were given, and its points to their surfaces. Where the two agree,
// both are right.
func checkManifold(a, b *solid, delta vec.V, m *manifold, want float64) error {
	slack := 2*slackOf(a, b) + 1e-5
	if want < -slack && locallyBest(a, b, delta, m) { // corners that overlap have several ways out
		want = m.gap
	}
	if actual := gapAlong(a, b, delta, m.normal); m.count == 0 || m.gap < want-slack || math.Abs(actual-m.gap) > 5e-6 {
		return fmt.Errorf("%d points, and a gap of %g, which is really %g", m.count, m.gap, actual)
	}
	for _, p := range m.points[:m.count] {
		// Further points of something round borrow the nearest one's normal.
		// A gap that is right to two micrometres leaves a normal 2 mrad of play.
		tolerance := slack + math.Abs(want) + 2e-3*(a.radius+b.radius+m.curves[0]+m.curves[1]) + 0.25*(a.radius+b.radius+m.curves[0]+m.curves[1]+0.02)*min(1, 1e6*(p.separation-m.gap))
		onA, onB := fromSurface(a, p.offset.Add(delta).Sub(m.normal.Scale(p.separation))), fromSurface(b, p.offset)
		if math.Abs(onA) > tolerance || math.Abs(onB) > tolerance {
			return fmt.Errorf("a point is %g off the first solid and %g off the second", onA, onB)
		}
	}
	if deepest := lowest(m.points[:m.count]); deepest > m.gap+slack+tuning.Level*nearby {
		return fmt.Errorf("the deepest point is %g away, and the gap %g", deepest, m.gap)
	}
	return nil
}

// locallyBest reports whether no normal a degree away gives a gap that is a micrometre wider.
func locallyBest(a, b *solid, delta vec.V, m *manifold) bool {
	aside := m.normal.Cross(vec.V{X: 0.6, Y: 0.48, Z: 0.64}).Unit().Scale(math.Pi / 180)
	for i := range 64 {
		if gapAlong(a, b, delta, m.normal.Add(vec.Turn(m.normal, math.Pi*float64(i)/32).Rotate(aside)).Unit()) > m.gap+1e-6 {
			return false
		}
	}
	return true
}

func prism(sides int, radius float64) shape.Shape {
	const halfHeight = 0.1
	var points []mgl64.Vec3
	for i := range sides {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points = append(points, mgl64.Vec3{radius * cos, halfHeight, radius * sin}, mgl64.Vec3{radius * cos, -halfHeight, radius * sin})
	}
	hull, _ := shape.Hull(points)
	return hull
}

// A body that rests is jolted if it gets other points than it had, so a nudge must leave them where they were.
func TestAFlatBaseKeepsPointsAllRoundIt(t *testing.T) {
	r := rand.New(rand.NewPCG(19, 20))
	floors := []shape.Shape{shape.Box(500, 0.1, 500), shape.Cylinder(1.5, 0.1), prism(5, 1.5)}
	for trial := range 600 {
		sides, radius := 3+trial%10, 0.2+0.3*r.Float64()
		own := shape.Cylinder(radius, 0.1)
		if sides < 12 { // the last few have more corners than a lane
			own = prism(sides, radius)
		}
		a := placed(floors[trial%3], new(physics.At(mgl64.Vec3{})))
		b := placed(own, &physics.Pose{Rotation: vec.Turn(vec.V{Y: 1}, 7*r.Float64()).Mgl()})
		delta := vec.V{X: 0.3 * r.Float64(), Y: 0.199}
		first, sure := meetInLanes(simd.Best(), &a, &b, delta)
		nudged, _ := meetInLanes(simd.Best(), &a, &b, delta, delta.Add(randomVector(r).Scale(1e-5)))
		if !sure || first.count != min(sides, MaxPoints) || nudged.count != first.count || first.normal.Y < 1-1e-6 {
			t.Fatalf("trial %d, %d sides: %d points and then %d, along %v; sure: %v", trial, sides, first.count, nudged.count, first.normal, sure)
		}
		for _, p := range first.points[:first.count] {
			if _, squared := nudged.nearest(p.offset); squared > 1e-8 || math.Abs(p.separation+1e-3) > 1e-5 {
				t.Fatalf("trial %d, %d sides: a point %g away moved by %g", trial, sides, p.separation, math.Sqrt(squared))
			}
		}
		for angle := range 16 {
			sin, cos := math.Sincos(math.Pi * float64(angle) / 8)
			reach := 0.0
			for _, p := range first.points[:first.count] {
				reach = max(reach, p.offset.X*cos+p.offset.Z*sin)
			}
			if reach < 0.3*radius {
				t.Fatalf("trial %d, %d sides: the points reach only %g of the radius to one side", trial, sides, reach/radius)
			}
		}
	}
}

// A face that overhangs the other has none of its own corners in their overlap.
func TestAWideBaseRestsOnASmallTrianglesCornersFromEitherSide(t *testing.T) {
	corners := [3]vec.V{{X: -0.1}, {X: 0.2, Z: 0.05}, {Z: 0.15}}
	var a solid
	a.setTriangle(vec.V{}, &corners)
	for _, own := range []shape.Shape{shape.Cylinder(1, 0.1), prism(4, 1), prism(7, 1)} {
		for _, side := range []float64{1, -1} {
			b, centre, g := placed(own, new(physics.At(mgl64.Vec3{}))), vec.V{X: 0.1, Y: 0.101 * side}, narrowphase{level: simd.Best()}
			g.triangle(&a, &b, centre.Sub(a.centre), nearby)
			for _, corner := range corners {
				want := corner.Add(vec.V{Y: 0.001 * side}).Sub(centre)
				if _, squared := g.nearest(want); g.count != 3 || squared > 1e-10 || g.lone.block.Doubt[0] > 0 {
					t.Errorf("a %v on side %g: %+v, want three points and one at %v", own.Kind, side, g.manifold, want)
				}
			}
		}
	}
}

func TestALogLiesOnEitherSideOfATriangleAtBothItsEnds(t *testing.T) {
	var a solid
	a.setTriangle(vec.V{}, &[3]vec.V{{X: -3, Y: -2}, {X: 3, Y: -2}, {Y: 4}})
	for _, side := range []float64{1, -1} {
		b, g := placed(shape.Cylinder(0.2, 0.5), new(physics.At(mgl64.Vec3{}))), narrowphase{level: simd.Best()}
		g.triangle(&a, &b, vec.V{Z: 0.201 * side}, nearby)
		if span := g.points[0].offset.Sub(g.points[1].offset).Len(); g.count != 2 || math.Abs(span-1) > 1e-5 || g.normal.Z*side < 1-1e-6 {
			t.Errorf("side %g: %+v, want a point at each end", side, g.manifold)
		}
	}
}

func TestALogLiesOnAnotherAtBothEndsOfTheirOverlap(t *testing.T) {
	upright := physics.At(mgl64.Vec3{})
	for _, other := range []shape.Shape{shape.Cylinder(0.2, 1), shape.Capsule(0.2, 1)} {
		a, b := placed(shape.Cylinder(0.3, 1), &upright), placed(other, &upright)
		m, sure := meetInLanes(simd.Best(), &a, &b, vec.V{X: 0.3, Y: 0.5, Z: 0.399})
		low, high := min(m.points[0].offset.Y, m.points[1].offset.Y), max(m.points[0].offset.Y, m.points[1].offset.Y)
		if !sure || m.count != 2 || math.Abs(low+1) > 1e-4 || math.Abs(high-0.5) > 1e-4 || max(m.curves[0], m.curves[1]) != float64(float32(0.3)) {
			t.Errorf("%v: %+v, want points from -1 to 0.5 along it; sure: %v", other.Kind, m, sure)
		}
	}
}
