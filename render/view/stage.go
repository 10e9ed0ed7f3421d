package view

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
)

// Frame is everything in one picture.
type Frame struct {
	Size   image.Point // in pixels
	Stages []*Stage
	Quads  []Quad
	Glyphs *Atlas
}

// Color is red, green, blue and opacity.
type Color [4]uint8

// RGB returns the opaque colour 0xRRGGBB.
func RGB(hex uint32) Color { return Color{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255} }

// Fade scales the opacity.
func (c Color) Fade(by float64) Color {
	c[3] = uint8(float64(c[3]) * by)
	return c
}

// Mesh names the triangles that stand for a shape.
type Mesh uint8

// One round mesh serves spheres and capsules alike. It comes in four levels of detail, finest first.
const (
	FineRound Mesh = iota
	MediumRound
	CoarseRound
	DistantRound
	Box
	Floor // a box with a grid on top
	MeshCount
)

// roundLODs holds the radius in pixels down to which each round mesh but the last is used.
var roundLODs = [DistantRound]float64{12, 6, 3}

// Material is how a solid is painted.
type Material struct {
	Color  Color
	Sleep  uint8 // white edges, or a white rim
	Glow   uint8
	Marked uint8 // quarters that show a round body turning, or a box's edges
	Tiled  uint8 // a metre grid on a box's top, which shows motion over it
}

// Solid is one instance of a mesh, laid out as the vertex shader reads it.
type Solid struct {
	Position mgl32.Vec3
	Rotation mgl32.Vec4
	Size     mgl32.Vec4 // the half extents of the core, and the radius around it
	Material
}

// Stage is a lit scene seen through a camera. Its solids are sorted by mesh, one draw call each.
type Stage struct {
	Camera Camera // in pixels
	Solids [MeshCount][]Solid
	Ghosts [MeshCount][]Solid // translucent, and without shadows

	Batches []Batch // of all that has no mesh here
	batchOf map[batchKey]int
}

// Reset empties the stage and keeps its memory.
func (s *Stage) Reset(camera Camera) {
	for i := range s.Batches {
		s.Batches[i].Model = nil // so that it can be freed
	}
	s.Camera, s.Batches, s.batchOf = camera, s.Batches[:0], make(map[batchKey]int, len(s.Batches))
	for mesh := range MeshCount {
		s.Solids[mesh], s.Ghosts[mesh] = s.Solids[mesh][:0], s.Ghosts[mesh][:0]
	}
}

// HasMesh reports whether [Stage.Add] takes a kind of shape. Any other is drawn as a [Model].
func HasMesh(kind shape.Kind) bool {
	return kind == physics.SphereKind || kind == physics.CapsuleKind || kind == physics.BoxKind
}

// Add places a shape. It is a ghost if its colour is translucent. A small round one that is well out
// of view is left out, since nobody will miss its shadow.
func (s *Stage) Add(shape *physics.Shape, pose *physics.Pose, material Material) {
	mesh := Box
	if shape.Kind != physics.BoxKind {
		eye, p := &s.Camera.Eye, &pose.Position
		x, y, z := p[0]-eye[0], p[1]-eye[1], p[2]-eye[2]
		size := shape.Radius * s.Camera.focal
		squared := size * size / (x*x + y*y + z*z)
		for mesh = FineRound; mesh < DistantRound && squared < roundLODs[mesh]*roundLODs[mesh]; {
			mesh++
		}
		if mesh >= CoarseRound && s.Camera.wellOutside(x, y, z, shape.Core[1]) {
			return
		}
	}
	if material.Color[3] < 255 {
		place(&s.Ghosts[mesh], shape, pose, material)
	} else {
		place(&s.Solids[mesh], shape, pose, material)
	}
}

// NearestFirst orders the boxes so that fewer hidden faces are shaded. They are what fills the screen.
func (s *Stage) NearestFirst() {
	const worthSorting = 500
	if boxes := s.Solids[Box]; len(boxes) <= worthSorting {
		forward := s.Camera.forward
		along := mgl32.Vec3{float32(forward[0]), 0, float32(forward[2])}
		slices.SortStableFunc(boxes, func(a, b Solid) int { return cmp.Compare(a.Position.Dot(along), b.Position.Dot(along)) })
	}
}

// Equal reports whether two stages make the same picture. Bodies that are awake but at rest tremble by
// far less than a pixel, which does not count.
func (s *Stage) Equal(other *Stage) bool {
	sameSolid := func(a, b Solid) bool {
		return a.Material == b.Material && a.Size == b.Size && near(a.Position[:], b.Position[:]) && near(a.Rotation[:], b.Rotation[:])
	}
	sameRow := func(a, b [4]float32) bool { return near(a[:], b[:]) }
	same := s.Camera == other.Camera
	for mesh := range MeshCount {
		same = same && slices.EqualFunc(s.Solids[mesh], other.Solids[mesh], sameSolid) && slices.EqualFunc(s.Ghosts[mesh], other.Ghosts[mesh], sameSolid)
	}
	return same && slices.EqualFunc(s.Batches, other.Batches, func(a, b Batch) bool {
		return a.Model == b.Model && slices.EqualFunc(a.Rows, b.Rows, sameRow)
	})
}

func near(a, b []float32) bool {
	const tremble = 5e-5 // in metres, and in the parts of a rotation
	return slices.EqualFunc(a, b, func(x, y float32) bool { return mgl32.Abs(x-y) <= tremble })
}

// Set makes the stage a copy of another.
func (s *Stage) Set(other *Stage) {
	s.Reset(other.Camera)
	for _, b := range other.Batches {
		index := s.addBatch(batchKey{b.Model, b.Ghost})
		s.Batches[index].Rows = append(s.Batches[index].Rows, b.Rows...)
	}
	for mesh := range MeshCount {
		s.Solids[mesh], s.Ghosts[mesh] = append(s.Solids[mesh], other.Solids[mesh]...), append(s.Ghosts[mesh], other.Ghosts[mesh]...)
	}
}

// AddFloor places a box with a grid on it.
func (s *Stage) AddFloor(shape *physics.Shape, pose *physics.Pose, material Material) {
	place(&s.Solids[Floor], shape, pose, material)
}

// place fills the new solid where it lies: building it elsewhere and copying it takes twice as long.
func place(solids *[]Solid, shape *physics.Shape, pose *physics.Pose, material Material) {
	*solids = append(*solids, Solid{})
	s := &(*solids)[len(*solids)-1]
	for i := range 3 {
		s.Position[i], s.Rotation[i], s.Size[i] = float32(pose.Position[i]), float32(pose.Rotation.V[i]), float32(shape.Core[i])
	}
	s.Rotation[3], s.Size[3], s.Material = float32(pose.Rotation.W), float32(shape.Radius), material
}
