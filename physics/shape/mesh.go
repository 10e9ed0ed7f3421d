package shape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// MaxTriangles is the most triangles in a mesh.
	MaxTriangles = 2_000_000
	// thinnest is the height of a triangle, as a share of its longest side, under which it has no normal.
	thinnest = 1e-9
)

// Mesh returns a surface of triangles, each three indices into the vertices, anticlockwise from outside.
// It need not be closed or welded, and is solid from both sides. Triangles with no area are left out.
func Mesh(vertices []mgl64.Vec3, triangles [][3]int32) (Shape, error) {
	if len(triangles) > MaxTriangles {
		return Shape{}, fmt.Errorf("the mesh has %d triangles, and the limit is %d", len(triangles), MaxTriangles)
	}
	if err := checkPoints("vertex", vertices); err != nil {
		return Shape{}, err
	}
	m := &TriangleMesh{vertices: slices.Clone(vertices), triangles: make([][3]int32, 0, len(triangles))}
	for i, t := range triangles {
		for _, index := range t {
			if index < 0 || int(index) >= len(vertices) {
				return Shape{}, fmt.Errorf("triangle %d names vertex %d, which is out of range: there are %d, counted from 0", i, index, len(vertices))
			}
		}
		a, b, c := m.corners(t)
		ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
		if ab.Cross(bc).Len() > thinnest*max(ab.Dot(ab), bc.Dot(bc), ca.Dot(ca)) {
			m.triangles = append(m.triangles, t)
		}
	}
	if len(m.triangles) == 0 {
		return Shape{}, errors.New("the mesh has no triangle with any area")
	}
	m.tree = NewTree(len(m.triangles), func(i int) (low, high vec.V) {
		a, b, c := m.Triangle(int32(i))
		return lowest(a, lowest(b, c)), highest(a, highest(b, c))
	})
	m.dropStrays()
	s := Shape{Kind: MeshKind, Mesh: m}
	s.Core, m.boundingRadius = extent(m.vertices)
	return s, nil
}

// dropStrays leaves out the vertices that no triangle uses.
func (m *TriangleMesh) dropStrays() {
	place := make([]int32, len(m.vertices))
	for _, t := range m.triangles {
		place[t[0]], place[t[1]], place[t[2]] = 1, 1, 1
	}
	kept := m.vertices[:0]
	for i, used := range place {
		if used != 0 {
			place[i], kept = int32(len(kept)), append(kept, m.vertices[i])
		}
	}
	m.vertices = kept
	for i, t := range m.triangles {
		m.triangles[i] = [3]int32{place[t[0]], place[t[1]], place[t[2]]}
	}
}

// TriangleMesh is the triangles of a mesh, and a tree to find them by. It never changes.
type TriangleMesh struct {
	vertices       []mgl64.Vec3
	triangles      [][3]int32
	tree           Tree
	boundingRadius float64
}

// Vertices returns the vertices, which are read-only.
func (m *TriangleMesh) Vertices() []mgl64.Vec3 { return m.vertices }

// Indices returns each triangle's vertices, and is read-only. [Mesh] makes the very same mesh from the two.
func (m *TriangleMesh) Indices() [][3]int32 { return m.triangles }

// Equal reports whether two meshes are the same.
func (m *TriangleMesh) Equal(o *TriangleMesh) bool {
	return m == o || m != nil && o != nil && slices.Equal(m.vertices, o.vertices) && slices.Equal(m.triangles, o.triangles)
}

// Tree returns the tree of the triangles.
func (m *TriangleMesh) Tree() *Tree { return &m.tree }

// Triangle returns the corners of a triangle.
func (m *TriangleMesh) Triangle(i int32) (a, b, c vec.V) { return m.corners(m.triangles[i]) }

func (m *TriangleMesh) corners(t [3]int32) (a, b, c vec.V) {
	return vec.At(&m.vertices[t[0]]), vec.At(&m.vertices[t[1]]), vec.At(&m.vertices[t[2]])
}

// Ray is [Shape.Ray] for a ray of a given length, which costs only the triangles along it.
func (m *TriangleMesh) Ray(origin, direction vec.V, length float64) (distance float64, normal vec.V, hit bool) {
	// Triangles overlap by this share of their size, so that rounding lets no ray between two.
	const lap = 1e-9
	m.tree.along(origin, direction, length, func(i int32) float64 {
		a, b, c := m.Triangle(i)
		ab, ac, from := b.Sub(a), c.Sub(a), origin.Sub(a)
		area, swept := ab.Cross(ac), from.Cross(direction)
		facing := -area.Dot(direction)
		t, u, v := area.Dot(from)/facing, ac.Dot(swept)/facing, -ab.Dot(swept)/facing
		if t >= 0 && t <= length && u >= -lap && v >= -lap && u+v <= 1+lap {
			length, distance, normal, hit = t, t, area.Scale(facing).Unit(), true
		}
		return length
	})
	return distance, normal, hit
}

type mesh struct{}

func (mesh) name() string { return "mesh" }

func (mesh) size(s Shape) (boundingRadius, thickness float64) { return s.Mesh.boundingRadius, 0 }

func (mesh) volume(Shape) float64 { return 0 }

func (mesh) inertia(Shape, float64) mgl64.Mat3 { return mgl64.Mat3{} }

func (mesh) support(s Shape, direction vec.V) (furthest vec.V) {
	most := -miss
	for _, v := range s.Mesh.vertices {
		if along := vec.Of(v).Dot(direction); along > most {
			furthest, most = vec.Of(v), along
		}
	}
	return furthest
}

func (mesh) face(Shape, vec.V, vec.V, *FaceBuffer) Face { return Face{} }

func (mesh) ray(s Shape, origin, direction vec.V) (distance float64, normal vec.V) {
	if distance, normal, hit := s.Mesh.Ray(origin, direction, miss); hit {
		return distance, normal
	}
	return miss, normal
}

func (mesh) triangles(s Shape, yield func(Triangle) bool) {
	var corners [3]vec.V
	for _, t := range s.Mesh.triangles {
		a, b, c := s.Mesh.corners(t)
		corners = [3]vec.V{a, b, c}
		if !fan(Face{Corners: corners[:], Normal: b.Sub(a).Cross(c.Sub(a)).Unit()}, yield) {
			return
		}
	}
}
