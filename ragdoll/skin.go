package ragdoll

import (
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// MaxSkinParts is the most bodies that move one skin, so that a shader can hold all their matrices.
const MaxSkinParts = 32

// Skin is what is drawn in place of some bodies, its parts. Nothing changes it once it is made, so
// any number of figures can share one, and its address can key a cache.
type Skin struct {
	Surfaces []Surface
	Coarse   []Surface      // far fewer triangles, for shadows and for what is far away; nil if there are none
	unrest   []physics.Pose // takes the skin's space to each part's own
	scale    float64        // of the vertices, before anything else
}

// NewSkin returns a skin whose vertices are where they were given while its parts are at rest.
func NewSkin(surfaces []Surface, rest []physics.Pose) *Skin {
	skin := &Skin{Surfaces: surfaces, unrest: make([]physics.Pose, len(rest)), scale: 1}
	for i, pose := range rest {
		skin.unrest[i] = pose.Inverse()
	}
	return skin
}

// scaled returns a skin that shares this one's surfaces, and draws them larger by a factor. Its parts rest where they did.
func (s *Skin) scaled(factor float64) *Skin {
	scaled := *s
	scaled.scale *= factor
	return &scaled
}

// Enlarged returns the skin for parts that have grown, and moved apart, by a factor.
func (s *Skin) Enlarged(factor float64) *Skin {
	scaled := s.scaled(factor)
	scaled.unrest = slices.Clone(s.unrest)
	for i := range scaled.unrest {
		scaled.unrest[i].Position = scaled.unrest[i].Position.Mul(factor)
	}
	return scaled
}

// Parts returns how many bodies move the skin.
func (s *Skin) Parts() int { return len(s.unrest) }

// Matrix is the three rows of a rotation, a uniform scale and a translation: a point's new x is row 0 · (x, y, z, 1).
type Matrix [3][4]float32

// Matrix returns what takes a vertex of the skin into the world, when one of its parts is at a pose.
// A vertex goes to the weighted mean of what its parts' matrices make of it.
func (s *Skin) Matrix(part int, pose physics.Pose) (m Matrix) {
	s.SetMatrix(&m, part, &pose)
	return m
}

// SetMatrix is [Skin.Matrix] in place and number by number: for a crowd, copying poses about costs
// more than the arithmetic.
func (s *Skin) SetMatrix(m *Matrix, part int, pose *physics.Pose) {
	a, b, offset := &pose.Rotation, &s.unrest[part].Rotation, &s.unrest[part].Position
	ax, ay, az, aw := a.V[0], a.V[1], a.V[2], a.W
	x := aw*b.V[0] + ax*b.W + ay*b.V[2] - az*b.V[1]
	y := aw*b.V[1] + ay*b.W + az*b.V[0] - ax*b.V[2]
	z := aw*b.V[2] + az*b.W + ax*b.V[1] - ay*b.V[0]
	w := aw*b.W - ax*b.V[0] - ay*b.V[1] - az*b.V[2]
	one, two := s.scale, 2*s.scale
	m[0][0], m[0][1], m[0][2] = float32(one-two*(y*y+z*z)), float32(two*(x*y-z*w)), float32(two*(x*z+y*w))
	m[1][0], m[1][1], m[1][2] = float32(two*(x*y+z*w)), float32(one-two*(x*x+z*z)), float32(two*(y*z-x*w))
	m[2][0], m[2][1], m[2][2] = float32(two*(x*z-y*w)), float32(two*(y*z+x*w)), float32(one-two*(x*x+y*y))

	// The offset, turned by the pose: v + w·t + q×t, where t = 2·q×v.
	tx, ty, tz := 2*(ay*offset[2]-az*offset[1]), 2*(az*offset[0]-ax*offset[2]), 2*(ax*offset[1]-ay*offset[0])
	m[0][3] = float32(pose.Position[0] + offset[0] + aw*tx + ay*tz - az*ty)
	m[1][3] = float32(pose.Position[1] + offset[1] + aw*ty + az*tx - ax*tz)
	m[2][3] = float32(pose.Position[2] + offset[2] + aw*tz + ax*ty - ay*tx)
}

// Skinned returns where a vertex is, given a matrix for each part. It is what a shader computes.
func (v *Vertex) Skinned(matrices []Matrix) (position [3]float32) {
	for i, part := range v.Parts {
		for axis, row := range matrices[part] {
			moved := row[0]*v.Position[0] + row[1]*v.Position[1] + row[2]*v.Position[2] + row[3]
			position[axis] += moved * float32(v.Weights[i]) / 255
		}
	}
	return position
}

// Point returns the vertex's position at rest.
func (v *Vertex) Point() vec.V {
	return vec.V{X: float64(v.Position[0]), Y: float64(v.Position[1]), Z: float64(v.Position[2])}
}

// Place sets the vertex's position and normal.
func (v *Vertex) Place(position, normal vec.V) {
	v.Position = [3]float32{float32(position.X), float32(position.Y), float32(position.Z)}
	v.Normal = [3]float32{float32(normal.X), float32(normal.Y), float32(normal.Z)}
}

// Direction returns the vertex's normal at rest.
func (v *Vertex) Direction() vec.V {
	return vec.V{X: float64(v.Normal[0]), Y: float64(v.Normal[1]), Z: float64(v.Normal[2])}
}

// SmoothNormals gives each vertex the mean normal of the triangles that share it, weighted by area.
func (s *Surface) SmoothNormals() {
	sums := make([]vec.V, len(s.Vertices))
	for i := 0; i+2 < len(s.Indices); i += 3 {
		corners := s.Indices[i : i+3]
		a, b, c := s.Vertices[corners[0]].Point(), s.Vertices[corners[1]].Point(), s.Vertices[corners[2]].Point()
		normal := b.Sub(a).Cross(c.Sub(a))
		for _, corner := range corners {
			sums[corner] = sums[corner].Add(normal)
		}
	}
	for i := range s.Vertices {
		s.Vertices[i].Place(s.Vertices[i].Point(), sums[i].Unit())
	}
}
