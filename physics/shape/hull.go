package shape

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// MaxHullCorners is the most corners that a hull keeps. It is a power of two.
	MaxHullCorners = 128
	// MaxVertices is the most points that a hull or a mesh can be made from.
	MaxVertices = 6_000_000
	// MaxCoordinate is how far in metres such a point can be from the origin, along each axis.
	MaxCoordinate = 1e6
	// flattest is the thickness, as a share of its width, under which a hull has no volume to speak of.
	flattest = 1e-6
)

// ErrFlatHull is the fault of points that enclose nothing.
var ErrFlatHull = errors.New("the hull is flat: its points lie in one plane, so give it some thickness or use a mesh")

// Hull returns the least convex solid that holds the points. Their order makes no difference, and nor do
// repeats. If it would have more than [MaxHullCorners], it keeps those that stand out most.
func Hull(points []mgl64.Vec3) (Shape, error) {
	if len(points) < 4 {
		return Shape{}, fmt.Errorf("a hull needs at least 4 points, and this has %d", len(points))
	}
	if err := checkPoints("point", points); err != nil {
		return Shape{}, err
	}
	corners := make([]vec.V, len(points))
	for i, p := range points {
		corners[i] = vec.Of(p).Add(vec.V{}) // which makes −0 zero
	}
	p, ok := wrap(corners)
	if !ok {
		return Shape{}, ErrFlatHull
	}
	s := Shape{Kind: HullKind, Hull: p}
	s.Core, p.boundingRadius = extent(p.Points())
	width := 0.0
	for _, corner := range p.corners {
		width = max(width, corner.Sub(p.centre).Len())
	}
	if !(p.thickness > flattest*width) {
		return Shape{}, ErrFlatHull
	}
	if len(p.corners) > fewCorners {
		p.compass = newCompass(p.corners, p.boundingRadius)
	}
	return s, nil
}

func checkPoints(noun string, points []mgl64.Vec3) error {
	if len(points) > MaxVertices {
		return fmt.Errorf("there are %d points, and the limit is %d", len(points), MaxVertices)
	}
	for i, p := range points {
		if !(max(math.Abs(p[0]), math.Abs(p[1]), math.Abs(p[2])) <= MaxCoordinate) {
			return fmt.Errorf("%s %d is %v, and each coordinate must be a number within %.0f m", noun, i, p, MaxCoordinate)
		}
	}
	return nil
}

// extent returns the half extents of the box about the origin that holds the points, and the radius of such a ball.
func extent(points []mgl64.Vec3) (half mgl64.Vec3, radius float64) {
	for _, p := range points {
		half = mgl64.Vec3{max(half[0], math.Abs(p[0])), max(half[1], math.Abs(p[1])), max(half[2], math.Abs(p[2]))}
		radius = max(radius, vec.Of(p).Dot(vec.Of(p)))
	}
	return half, math.Sqrt(radius)
}

// Polyhedron is the corners and faces of a hull. It never changes.
type Polyhedron struct {
	corners []vec.V
	faces   []Face
	around  [][]uint8 // by corner: the faces that meet there
	compass *compass  // nil if the corners are few

	centre                            vec.V
	volume, boundingRadius, thickness float64
	inertia                           mgl64.Mat3 // of a kilogram
}

// Points returns the corners. [Hull] makes the very same hull from them.
func (p *Polyhedron) Points() []mgl64.Vec3 {
	points := make([]mgl64.Vec3, len(p.corners))
	for i, corner := range p.corners {
		points[i] = corner.Mgl()
	}
	return points
}

// Center returns the centre of mass.
func (p *Polyhedron) Center() vec.V { return p.centre }

// Faces returns the faces, which are read-only.
func (p *Polyhedron) Faces() []Face { return p.faces }

// Equal reports whether two hulls are the same.
func (p *Polyhedron) Equal(o *Polyhedron) bool {
	return p == o || p != nil && o != nil && slices.Equal(p.corners, o.corners)
}

// Corners returns how many corners there are.
func (p *Polyhedron) Corners() int { return len(p.corners) }

// Corner returns a corner, by its index.
func (p *Polyhedron) Corner(i uint8) vec.V { return p.corners[i] }

// Furthest returns the index of a corner that is furthest in a direction.
func (p *Polyhedron) Furthest(direction vec.V) uint8 {
	// Positive numbers are in the same order as their bits, so the index can ride in the lowest few. The loop then
	// has no branch to mispredict.
	bias := vec.Mul(p.boundingRadius, math.Abs(direction.X)+math.Abs(direction.Y)+math.Abs(direction.Z))
	bias += bias
	best := uint64(0)
	for _, i := range p.candidates(direction) {
		best = max(best, math.Float64bits(p.corners[i].Dot(direction)+bias)&^(MaxHullCorners-1)|uint64(i))
	}
	return uint8(best % MaxHullCorners)
}

func (p *Polyhedron) candidates(direction vec.V) []uint8 {
	if p.compass != nil {
		if few := p.compass.candidates(direction); few != nil {
			return few
		}
	}
	return everyCorner[:len(p.corners)]
}

// FaceAt returns the face that looks most nearly in a direction, of those that meet at a corner.
func (p *Polyhedron) FaceAt(corner uint8, direction vec.V) *Face {
	const indexBits = 0xff // a hull has fewer than twice as many faces as corners
	best := uint64(0)
	for _, i := range p.around[corner] {
		best = max(best, math.Float64bits(p.faces[i].Normal.Dot(direction)+2)&^indexBits|uint64(i))
	}
	return &p.faces[best&indexBits]
}

// weigh sums the tetrahedra between a point inside and each triangle of the surface, as in Blow and
// Binstock, "How to find the inertia tensor (or other mass properties) of a 3D solid body" (2004).
func (p *Polyhedron) weigh(surface [][]vec.V) {
	var inside, moment vec.V
	for _, corner := range p.corners {
		inside = inside.Add(corner)
	}
	inside = inside.Scale(1 / float64(len(p.corners)))
	var spread Spread
	for _, polygon := range surface {
		for i := 2; i < len(polygon); i++ {
			a, b, c := polygon[0].Sub(inside), polygon[i-1].Sub(inside), polygon[i].Sub(inside)
			volume, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			p.volume, moment = p.volume+volume, moment.Add(sum.Scale(volume))
			for _, v := range [...]vec.V{a, b, c, sum} {
				spread.Add(v, volume/20)
			}
		}
	}
	offset := moment.Scale(0.25 / p.volume)
	spread.Add(offset, -p.volume)
	p.centre, p.inertia, p.thickness = inside.Add(offset), spread.Inertia().Mul(1/p.volume), math.MaxFloat64
	for _, f := range p.faces {
		p.thickness = min(p.thickness, f.Normal.Dot(f.Corners[0].Sub(p.centre)))
	}
}

// Spread is a sum of point masses, each times the outer product of its place with itself.
type Spread struct{ squares, products vec.V }

// Add adds a point mass.
func (s *Spread) Add(at vec.V, mass float64) {
	s.squares = s.squares.Add(at.Times(at).Scale(mass))
	s.products = s.products.Add(at.Times(vec.V{X: at.Y, Y: at.Z, Z: at.X}).Scale(mass))
}

// Inertia returns the masses' inertia tensor about the origin.
func (s *Spread) Inertia() mgl64.Mat3 {
	q, p := s.squares, s.products
	return mgl64.Mat3{q.Y + q.Z, -p.X, -p.Z, -p.X, q.X + q.Z, -p.Y, -p.Z, -p.Y, q.X + q.Y}
}

type hull struct{}

func (hull) name() string { return "hull" }

func (hull) size(s Shape) (boundingRadius, thickness float64) {
	return s.Hull.boundingRadius, s.Hull.thickness
}

func (hull) volume(s Shape) float64 { return s.Hull.volume }

func (hull) inertia(s Shape, mass float64) mgl64.Mat3 { return s.Hull.inertia.Mul(mass) }

func (hull) support(s Shape, direction vec.V) vec.V { return s.Hull.Corner(s.Hull.Furthest(direction)) }

func (hull) face(s Shape, direction, _ vec.V, _ *FaceBuffer) Face {
	return *s.Hull.FaceAt(s.Hull.Furthest(direction), direction)
}

func (hull) ray(s Shape, origin, direction vec.V) (distance float64, normal vec.V) {
	enter, leave := -miss, miss
	for _, f := range s.Hull.faces {
		height, climb := f.Normal.Dot(origin.Sub(f.Corners[0])), f.Normal.Dot(direction)
		switch t := -height / climb; {
		case climb < 0 && t > enter:
			enter, normal = t, f.Normal
		case climb > 0:
			leave = min(leave, t)
		case climb == 0 && height > 0:
			return miss, normal
		}
	}
	if !(enter <= leave) {
		return miss, normal
	}
	return enter, normal
}

func (hull) triangles(s Shape, yield func(Triangle) bool) {
	for _, f := range s.Hull.faces {
		if !fan(f, yield) {
			return
		}
	}
}
