package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
)

// Model is triangles that go to the graphics card once, however often they are drawn. It never changes.
type Model struct {
	Surfaces []Surface
	Parts    int  // the matrices that each instance has
	Faceted  bool // its vertices have no normals, and each triangle is flat
}

// Surface is triangles of one material, in chunks that can be left out when they are out of sight.
type Surface struct {
	ragdoll.Surface
	Chunks []Chunk
}

// Chunk is a run of a surface's indices, and the box around its triangles.
type Chunk struct {
	First, Count int
	Low, High    mgl32.Vec3
}

// chunkTriangles is about how many triangles are worth a draw call of their own.
const chunkTriangles = 4096

// NewModel returns a model of surfaces that some parts move.
func NewModel(surfaces []ragdoll.Surface, parts int) *Model {
	m := &Model{Parts: parts}
	for _, s := range surfaces {
		if len(s.Indices) > 0 {
			m.Surfaces = append(m.Surfaces, chunked(s))
		}
	}
	return m
}

// ShapeModel returns a model of a shape's own triangles.
func ShapeModel(shape physics.Shape) *Model {
	white := [4]uint8{255, 255, 255, 255}
	s := ragdoll.Surface{Material: ragdoll.Material{Tinted: true, DoubleSided: !shape.Convex()}}
	if mesh := shape.Mesh; mesh != nil {
		// Its triangles share their corners, which takes a sixth of the memory.
		s.Vertices, s.Indices = make([]ragdoll.Vertex, len(mesh.Vertices())), make([]uint32, 0, 3*len(mesh.Indices()))
		for i, v := range mesh.Vertices() {
			s.Vertices[i] = ragdoll.Vertex{Position: [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}, Color: white}
		}
		for _, t := range mesh.Indices() {
			s.Indices = append(s.Indices, uint32(t[0]), uint32(t[1]), uint32(t[2]))
		}
		return &Model{Surfaces: []Surface{chunked(s)}, Parts: 1, Faceted: true}
	}
	known := map[ragdoll.Vertex]uint32{}
	for triangle := range shape.Triangles() {
		for i, corner := range triangle.Corners {
			v := ragdoll.Vertex{Color: white}
			v.Place(vec.Of(corner), vec.Of(triangle.Normals[i]))
			if _, seen := known[v]; !seen {
				known[v], s.Vertices = uint32(len(s.Vertices)), append(s.Vertices, v)
			}
			s.Indices = append(s.Indices, known[v])
		}
	}
	return NewModel([]ragdoll.Surface{s}, 1)
}

// chunked sorts a surface's triangles into the cells of a grid over the ground.
func chunked(s ragdoll.Surface) Surface {
	whole := chunkOf(&s, 0, len(s.Indices))
	side := int(math.Sqrt(float64(len(s.Indices) / 3 / chunkTriangles)))
	if side < 2 {
		return Surface{s, []Chunk{whole}}
	}
	cells := make([][]uint32, side*side)
	for i := 0; i < len(s.Indices); i += 3 {
		cell := 0
		for _, axis := range [...]int{0, 2} {
			share := (s.Vertices[s.Indices[i]].Position[axis] - whole.Low[axis]) / (whole.High[axis] - whole.Low[axis])
			cell = cell*side + min(max(int(share*float32(side)), 0), side-1)
		}
		cells[cell] = append(cells[cell], s.Indices[i:i+3]...)
	}
	sorted := Surface{Surface: s}
	sorted.Indices = make([]uint32, 0, len(s.Indices))
	for _, cell := range cells {
		if first := len(sorted.Indices); len(cell) > 0 {
			sorted.Indices = append(sorted.Indices, cell...)
			sorted.Chunks = append(sorted.Chunks, chunkOf(&sorted.Surface, first, len(cell)))
		}
	}
	return sorted
}

func chunkOf(s *ragdoll.Surface, first, count int) Chunk {
	start := s.Vertices[s.Indices[first]].Position
	c := Chunk{first, count, start, start}
	for _, index := range s.Indices[first : first+count] {
		for axis, x := range s.Vertices[index].Position {
			c.Low[axis], c.High[axis] = min(c.Low[axis], x), max(c.High[axis], x)
		}
	}
	return c
}

// Shows reports whether any of the chunk may lie between the four sides of a view.
func (c *Chunk) Shows(toClip mgl32.Mat4) bool {
	middle, half := c.Low.Add(c.High).Mul(0.5), c.High.Sub(c.Low).Mul(0.5)
	for side := range 4 {
		plane := toClip.Row(3).Add(toClip.Row(side / 2).Mul(float32(side%2*2 - 1)))
		if plane.Dot(middle.Vec4(1))+half.Dot(mgl32.Vec3{mgl32.Abs(plane[0]), mgl32.Abs(plane[1]), mgl32.Abs(plane[2])}) < 0 {
			return false
		}
	}
	return true
}

// Batch is the instances of one model, laid out as the vertex shader reads them: for each, a row of
// colour, a row of effects, and three rows for each part's matrix.
type Batch struct {
	Model *Model
	Ghost bool
	Rows  [][4]float32
}

const materialRows = 2

// Stride returns how many rows an instance takes.
func (b *Batch) Stride() int { return materialRows + 3*b.Model.Parts }

// Instances returns how many there are.
func (b *Batch) Instances() int { return len(b.Rows) / b.Stride() }

// Lone returns the matrix of the only instance of a rigid model, if that is what the batch holds.
func (b *Batch) Lone() (toWorld mgl32.Mat4, lone bool) {
	if len(b.Rows) != materialRows+3 {
		return toWorld, false
	}
	return mgl32.Mat4FromRows(b.Rows[materialRows], b.Rows[materialRows+1], b.Rows[materialRows+2], mgl32.Vec4{3: 1}), true
}

type batchKey struct {
	model *Model
	ghost bool
}

// AddModel places a model, with a matrix for each of its parts. It is a ghost if its colour is translucent.
func (s *Stage) AddModel(model *Model, material Material, matrices ...ragdoll.Matrix) {
	key := batchKey{model, material.Color[3] < 255}
	index, known := s.batchOf[key]
	if !known {
		index = s.addBatch(key)
	}
	shares := func(bytes [4]uint8) [4]float32 {
		return [4]float32{float32(bytes[0]) / 255, float32(bytes[1]) / 255, float32(bytes[2]) / 255, float32(bytes[3]) / 255}
	}
	b := &s.Batches[index]
	b.Rows = append(b.Rows, shares(material.Color), shares([4]uint8{material.Sleep, material.Glow, material.Marked, material.Tiled}))
	for i := range matrices {
		b.Rows = append(b.Rows, matrices[i][:]...)
	}
}

// addBatch takes over the memory of the batch that was in its place before the last reset.
func (s *Stage) addBatch(key batchKey) (index int) {
	if index = len(s.Batches); index == cap(s.Batches) {
		s.Batches = append(s.Batches, Batch{})
	}
	s.Batches = s.Batches[:index+1]
	s.Batches[index] = Batch{key.model, key.ghost, s.Batches[index].Rows[:0]}
	s.batchOf[key] = index
	return index
}
