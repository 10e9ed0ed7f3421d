package enginetest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

// valid returns a hull or a mesh that the suite itself describes, and which therefore has no fault.
func valid(shape physics.Shape, err error) physics.Shape {
	if err != nil {
		panic(err)
	}
	return shape
}

// hullOf returns the hull of the corners that draw a shape.
func hullOf(shape physics.Shape) physics.Shape {
	var points []v3
	for triangle := range shape.Triangles() {
		points = append(points, triangle.Corners[:]...)
	}
	return valid(physics.Hull(points))
}

// meshOf returns the triangles that draw a shape, as a mesh that shares no vertices.
func meshOf(shape physics.Shape) physics.Shape {
	var vertices []v3
	var triangles [][3]int32
	for triangle := range shape.Triangles() {
		n := int32(len(vertices))
		vertices, triangles = append(vertices, triangle.Corners[:]...), append(triangles, [3]int32{n, n + 1, n + 2})
	}
	return valid(physics.Mesh(vertices, triangles))
}

// rock returns a hull of a dozen points at a distance from its origin, which is not its centre of mass.
func rock(seed uint64, radius float64) physics.Shape {
	random := rand.New(rand.NewPCG(seed, 1))
	points := []v3{{radius, 0, 0}, {-radius, 0, 0}, {0, radius, 0}, {0, 0, radius}}
	for range 8 {
		points = append(points, v3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize().Mul(radius))
	}
	return valid(physics.Hull(points))
}

// terrain returns a square mesh of so many cells a side. Each vertex is moved aside by up to a share of a cell.
func terrain(cells int, cell, jitter float64, height func(x, z float64) float64) physics.Shape {
	random, side := rand.New(rand.NewPCG(uint64(cells), 2)), int32(cells+1)
	place := func(i int32) float64 { return cell * (float64(i) - float64(cells)/2 + jitter*(2*random.Float64()-1)) }
	var vertices []v3
	var triangles [][3]int32
	for i := range side * side {
		x, z := place(i%side), place(i/side)
		if vertices = append(vertices, v3{x, height(x, z), z}); i%side > 0 && i >= side {
			triangles = append(triangles, [3]int32{i - side - 1, i - 1, i - side}, [3]int32{i - side, i - 1, i})
		}
	}
	return valid(physics.Mesh(vertices, triangles))
}

func flat(_, _ float64) float64 { return 0 }

// lying turns a capsule or cylinder to lie along Z.
var lying = turn(xAxis, 90*degree)

// resting returns a body whose lowest point is on y = 0.
func resting(shape physics.Shape, rotation mgl64.Quat, x, z, mass float64) physics.Body {
	body := solid(shape, v3{x, shape.Reach(rotation, yAxis.Mul(-1)), z}, mass)
	body.Rotation = rotation
	return body
}

// hulled is an engine that is given each box as the hull of its corners.
type hulled struct{ physics.FullEngine }

func (e hulled) AddBody(id physics.BodyID, body physics.Body) error {
	if len(body.Colliders) == 0 && body.Shape.Kind == physics.BoxKind {
		body.Shape = hullOf(body.Shape)
	}
	body.Colliders = slices.Clone(body.Colliders)
	for i, c := range body.Colliders {
		if c.Shape.Kind == physics.BoxKind {
			body.Colliders[i].Shape = hullOf(c.Shape)
		}
	}
	return e.FullEngine.AddBody(id, body)
}

// heightError follows how far a body's centre gets from its present height above a plane.
func (s *sim) heightError(id physics.BodyID, up v3) *peak {
	start := s.state(id).Position
	return &peak{measure: func() float64 { return math.Abs(s.state(id).Position.Sub(start).Dot(up)) }}
}
