package shape_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

func randomVector(r *rand.Rand) vec.V {
	return vec.V{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func cloud(count int, point func(i int) vec.V) []mgl64.Vec3 {
	points := make([]mgl64.Vec3, count)
	for i := range points {
		points[i] = point(i).Mgl()
	}
	return points
}

func mustHull(t *testing.T, points []mgl64.Vec3) shape.Shape {
	t.Helper()
	s, err := shape.Hull(points)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func meshOf(t *testing.T, s shape.Shape) shape.Shape {
	t.Helper()
	var vertices []mgl64.Vec3
	var triangles [][3]int32
	for triangle := range s.Triangles() {
		n := int32(len(vertices))
		vertices, triangles = append(vertices, triangle.Corners[:]...), append(triangles, [3]int32{n, n + 1, n + 2})
	}
	m, err := shape.Mesh(vertices, triangles)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Each kind's triangles, made into a hull and a mesh, check its formulas, and they check the hull and the mesh.
func TestEveryKindAgreesWithItsTriangles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	rock := mustHull(t, cloud(40, func(int) vec.V { return randomVector(r).Scale(0.4).Add(vec.V{X: 0.1}) }))
	shapes := []shape.Shape{shape.Sphere(0.7), shape.Capsule(0.3, 0.8), shape.Box(0.2, 0.5, 0.9), shape.Cylinder(0.4, 0.6), rock}
	if len(shapes) != int(shape.Kinds)-1 {
		t.Fatal("a convex kind is missing from this test")
	}
	for _, s := range shapes {
		volume := 0.0
		for triangle := range s.Triangles() {
			c := triangle.Corners
			volume += c[0].Dot(c[1].Cross(c[2])) / 6
			if c[1].Sub(c[0]).Cross(c[2].Sub(c[0])).Normalize().Dot(triangle.Normals[0]) < 0.95 {
				t.Fatalf("%v: %v does not face along its normals", s.Kind, triangle)
			}
		}
		mesh := meshOf(t, s)
		hull := mustHull(t, mesh.Mesh.Vertices())
		if math.Abs(volume/s.Volume()-1) > 0.02 || math.Abs(hull.Volume()/s.Volume()-1) > 0.08 {
			t.Errorf("%v: volume %g, of its triangles %g, and of their hull %g", s.Kind, s.Volume(), volume, hull.Volume())
		}
		if got, want := s.Inertia(3), hull.Inertia(3); got.Sub(want).Len() > 0.06*want.Len() {
			t.Errorf("%v: inertia %v, and of its hull %v", s.Kind, got, want)
		}
		if got, want := s.BoundingRadius(), mesh.BoundingRadius(); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: bounding radius %g, and of its mesh %g", s.Kind, got, want)
		}
		for range 300 {
			d := randomVector(r).Unit()
			reach := s.Reach(mgl64.QuatIdent(), d.Mgl())
			if want := mesh.Reach(mgl64.QuatIdent(), d.Mgl()); math.Abs(reach-want) > 0.01 {
				t.Fatalf("%v: reaches %g along %v, and its mesh %g", s.Kind, reach, d, want)
			}
			holdsSupport := func(corner vec.V) bool { return math.Abs(corner.Dot(d)+s.Radius-reach) < 1e-9 }
			if !slices.ContainsFunc(s.Face(d, d, new(shape.FaceBuffer)).Corners, holdsSupport) {
				t.Fatalf("%v: the face towards %v lacks the furthest point", s.Kind, d)
			}
			inside := vec.Of(s.Center()).Add(randomVector(r).Unit().Scale(s.Thickness() / 2))
			got, normal, hit := s.Ray(inside.Sub(d.Scale(5)), d)
			want, wantNormal, _ := mesh.Ray(inside.Sub(d.Scale(5)), d)
			if !hit || math.Abs(got-want) > 0.02 || s.Kind != shape.CylinderKind && normal.Dot(wantNormal) < 0.98 {
				t.Fatalf("%v: a ray enters at %g facing %v, and its mesh at %g facing %v", s.Kind, got, normal, want, wantNormal)
			}
			if _, _, hit := s.Ray(inside, d); hit {
				t.Fatalf("%v: a ray from inside hit", s.Kind)
			}
			if _, normal, hit := mesh.Ray(inside, d); !hit || normal.Dot(d) > 0 {
				t.Fatalf("%v: a ray from behind missed the mesh", s.Kind)
			}
			if _, _, hit := s.Ray(d.Scale(reach+1e-6), d.Cross(inside).Unit()); hit {
				t.Fatalf("%v: a ray beyond its reach hit", s.Kind)
			}
		}
	}
}

func TestAHullOfPointsAllOverABoxIsThatBox(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 60 {
		box := shape.Box(0.05+r.Float64(), 0.05+r.Float64(), 0.05+r.Float64())
		turn, shift := vec.Q{V: randomVector(r), W: r.NormFloat64()}.Unit(), randomVector(r).Scale(3)
		if trial%3 == 0 {
			turn = vec.Identity()
		}
		side := 2 + trial%7
		hull := mustHull(t, cloud(side*side*side, func(i int) vec.V {
			at := vec.V{X: float64(i % side), Y: float64(i / side % side), Z: float64(i / side / side)}.Scale(2 / float64(side-1))
			return turn.Rotate(at.Sub(vec.V{X: 1, Y: 1, Z: 1}).Times(vec.Of(box.Core))).Add(shift)
		}))
		if corners, faces := len(hull.Hull.Points()), len(hull.Hull.Faces()); corners != 8 || faces != 6 {
			t.Fatalf("trial %d: %d corners and %d faces", trial, corners, faces)
		}
		got := mgl64.Vec4{hull.Volume(), hull.Thickness(), hull.InertiaTensor(2).Trace(), vec.Of(hull.Center()).Sub(shift).Len()}
		if want := (mgl64.Vec4{box.Volume(), box.Thickness(), box.InertiaTensor(2).Trace()}); got.Sub(want).Len() > 1e-9 {
			t.Fatalf("trial %d: volume, thickness, inertia and offset are %v, want %v", trial, got, want)
		}
	}
}

func TestAHullHoldsItsPointsInAnyOrderAndIsRemadeFromItsCorners(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for _, c := range []struct {
		count int
		round bool
		slack float64
	}{{4, false, 2e-4}, {30, false, 2e-4}, {128, true, 2e-4}, {3000, false, 1e-3}, {500, true, 0.07}, {30_000, true, 0.07}} {
		points := cloud(c.count, func(int) vec.V {
			if c.round {
				return randomVector(r).Unit()
			}
			return randomVector(r).Scale(0.3)
		})
		hull := mustHull(t, points)
		for _, f := range hull.Hull.Faces() {
			for _, p := range points {
				if out := f.Normal.Dot(vec.Of(p).Sub(f.Corners[0])); out > c.slack {
					t.Fatalf("%d points: one is %g outside", c.count, out)
				}
			}
		}
		slices.Reverse(points)
		if corners := hull.Hull.Points(); len(corners) > shape.MaxHullCorners ||
			!mustHull(t, points).Hull.Equal(hull.Hull) || mustHull(t, corners).InertiaTensor(1) != hull.InertiaTensor(1) {
			t.Errorf("%d points: the hull of %d corners is too large, or was not made again", c.count, len(corners))
		}
	}
}

func TestBadGeometryIsRepairedOrRefusedByName(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	tilt := vec.Turn(vec.V{X: 0.6, Z: 0.8}, 1)
	for name, point := range map[string]func(int) vec.V{
		"one place": func(int) vec.V { return vec.V{X: 1} },
		"a line":    func(i int) vec.V { return vec.V{X: 1, Y: 2, Z: 3}.Scale(float64(i)) },
		"level":     func(int) vec.V { return randomVector(r).Times(vec.V{X: 1, Z: 1}) },
		"noisy":     func(int) vec.V { return randomVector(r).Times(vec.V{X: 1, Y: 1e-9, Z: 1}) },
		"tilted":    func(int) vec.V { return tilt.Rotate(randomVector(r).Times(vec.V{X: 1, Z: 1})) },
	} {
		for _, count := range []int{4, 200, 15_000} {
			if _, err := shape.Hull(cloud(count, point)); !errors.Is(err, shape.ErrFlatHull) {
				t.Errorf("%d points, %s: %v", count, name, err)
			}
		}
	}
	square := []mgl64.Vec3{{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {2, 0, 0}, {0, 0, 1}}
	fault := func(_ shape.Shape, err error) error { return err }
	for want, err := range map[string]error{
		"at least 4 points":         fault(shape.Hull(square[:3])),
		"point 5 is [NaN":           fault(shape.Hull(append(square[:5:5], mgl64.Vec3{math.NaN()}))),
		"vertex 0 is [+Inf":         fault(shape.Mesh([]mgl64.Vec3{{math.Inf(1)}}, nil)),
		"triangle 1 names vertex 5": fault(shape.Mesh(square, [][3]int32{{0, 1, 2}, {0, 1, 5}})),
		"names vertex -1":           fault(shape.Mesh(square, [][3]int32{{0, -1, 2}})),
		"no triangle with any area": fault(shape.Mesh(square, [][3]int32{{1, 2, 3}, {1, 1, 4}})),
		"the limit is 2000000":      fault(shape.Mesh(square, make([][3]int32, shape.MaxTriangles+1))),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	mesh, err := shape.Mesh(square, [][3]int32{{1, 2, 3}, {1, 4, 2}, {4, 4, 0}})
	if err != nil || len(mesh.Mesh.Indices()) != 1 || mesh.BoundingRadius() != 1 {
		t.Errorf("triangles with no area and stray vertices were not left out: %v", err)
	}
}

func TestATreeFindsExactlyWhatOverlaps(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	centres := cloud(2000, func(i int) vec.V { return randomVector(r).Scale([]float64{0, 1, 1, 1e5}[i%4]) })
	half := vec.V{X: 0.1, Y: 0.2, Z: 0.3}
	tree := shape.NewTree(len(centres), func(i int) (low, high vec.V) { return vec.Of(centres[i]).Sub(half), vec.Of(centres[i]).Add(half) })
	for range 100 {
		at := randomVector(r)
		var want []int32
		for i, centre := range centres {
			if d := vec.Of(centre).Sub(at); math.Abs(d.X) < 2*half.X && math.Abs(d.Y) < 2*half.Y && math.Abs(d.Z) < 2*half.Z {
				want = append(want, int32(i))
			}
		}
		got := tree.AppendOverlapping(nil, at.Sub(half), at.Add(half))
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
}

func BenchmarkMeshOfAMillionTriangles(b *testing.B) {
	const side = 709
	vertices := cloud(side*side, func(i int) vec.V { return vec.V{X: float64(i % side), Y: math.Sin(float64(i)), Z: float64(i / side)} })
	var triangles [][3]int32
	for i := range int32(side * (side - 1)) {
		if i%side < side-1 {
			triangles = append(triangles, [3]int32{i, i + side, i + 1}, [3]int32{i + 1, i + side, i + side + 1})
		}
	}
	for b.Loop() {
		if _, err := shape.Mesh(vertices, triangles); err != nil {
			b.Fatal(err)
		}
	}
}
