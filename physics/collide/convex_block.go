package collide

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// Hulls and cylinders meet other solids in lanes, by the kernels in internal/kernels/search.go and polygons.go. The code
// here runs those and looks up faces for them, since lanes cannot index.

// convexBlock is the end of the blocks for bodies and for triangles.
type convexBlock struct {
	manifoldBlock
	search  searchBlock
	faces   [2]polygonBlock
	history historyBlock // only for bodies

	solids [2][simd.Width]*solid // by side; only their shapes count
	spare  spareFace
}

// meet carries on a search that has begun, and finds the manifolds. A round is given the lanes that need it. The sides from
// a first one on have solids.
func (b *convexBlock) meet(level simd.Level, firstSide, lanes int, args *simd.Args, round func(going uint16)) {
	going := uint16(1<<lanes - 1)
	for i := 0; going != 0 && i < maxRefinements; i++ {
		round(going)
		going &= args.Signs[0]
	}
	kernel := &meetFewCorners
	for side := firstSide; side < len(b.faces); side++ {
		if b.findFaces(side, lanes) > faceCorners/2 {
			kernel = &meetManyCorners
		}
	}
	kernel[level](unsafe.Pointer(b), lanes, args)
}

func cornersOf(number float32) [2]uint8 {
	return [2]uint8{uint8(int32(number) / cornerNumbers), uint8(int32(number) % cornerNumbers)}
}

// findFaces fills in one side's faces where the solids are within their margins, and returns the most corners of any that fits.
func (b *convexBlock) findFaces(side, lanes int) (most int) {
	s, to := &b.search, &b.faces[side]
	for lane := range uint(min(lanes, simd.Width)) {
		if s.Best.Gap[lane] > s.Enough[lane] {
			continue
		}
		corner := cornersOf(s.Best.Corners[lane])[side]
		face, centre := b.solids[side][lane].face(inLane(s.Toward[3*side:], lane), corner, inLane(s.Centres[3*side:], lane), &b.spare)
		for i, at := range face.Corners[:min(len(face.Corners), faceCorners)] {
			setLane(to.Corners[3*i:], lane, at.Sub(centre))
		}
		setLane(to.Normal[:], lane, face.Normal)
		if to.Curve[lane], to.Count[lane] = float32(face.Curve), float32(len(face.Corners)); len(face.Corners) <= faceCorners {
			most = max(most, len(face.Corners))
		}
	}
	return most
}

// curves returns those of a lane's manifold.
func (b *convexBlock) curves(lane uint) [2]float64 {
	return [2]float64{float64(b.faces[0].Curve[lane%simd.Width]), float64(b.faces[1].Curve[lane%simd.Width])}
}

// hasPlane reports whether a lane's search ended well, even if its manifold is in doubt.
func (b *convexBlock) hasPlane(lane uint) bool { return b.search.Doubt[lane%simd.Width] <= 0 }

// plane returns what a lane's search found, given its solids in their places and the way out of its axes.
func (b *convexBlock) plane(lane uint, one, other *solid, delta vec.V, toWorld func(vec.V) vec.V) separation {
	s := across(one, other, delta, toWorld(inLane(b.search.Best.Normal[:], lane)).Unit())
	s.onB = toWorld(inLane(b.search.Best.OnB[:], lane))
	return s
}
