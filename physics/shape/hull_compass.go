package shape

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// compassCells is the number of cells along each side of a compass's cube.
	compassCells = 6
	// fewCorners is the most for which trying every corner is as quick as finding the cell.
	fewCorners = 16
)

// compass sorts directions into cells on the faces of a cube, and lists the corners of a hull that can be furthest
// in each. That is a handful, however many the hull has.
type compass struct {
	corners []uint8
	starts  [6*compassCells*compassCells + 1]uint16 // by cell
}

// everyCorner lists the indices in order.
var everyCorner = func() (all [MaxHullCorners]uint8) {
	for i := range all {
		all[i] = uint8(i)
	}
	return all
}()

// newCompass takes corners that lie within a radius of the origin.
func newCompass(corners []vec.V, radius float64) *compass {
	c, rounding := new(compass), vec.Mul(1e-9, radius)
	reach := make([][4]float64, len(corners)) // along each edge of a cell's cone
	for cell := range len(c.starts) - 1 {
		var leaders [4]int
		for edge, direction := range edgesOf(cell) {
			for i, corner := range corners {
				if reach[i][edge] = corner.Dot(direction); reach[i][edge] > reach[leaders[edge]][edge] {
					leaders[edge] = i
				}
			}
		}
		for i := range corners {
			// A corner that is behind another along all four edges is behind it everywhere between them.
			own, behind := &reach[i], false
			for _, leader := range leaders {
				other := &reach[leader]
				behind = behind || own[0]+rounding < other[0] && own[1]+rounding < other[1] &&
					own[2]+rounding < other[2] && own[3]+rounding < other[3]
			}
			if !behind {
				c.corners = append(c.corners, uint8(i))
			}
		}
		c.starts[cell+1] = uint16(len(c.corners))
	}
	return c
}

// edgesOf returns the directions of a cell's four corners.
func edgesOf(cell int) (edges [4]vec.V) {
	face, row, column := cell/(compassCells*compassCells), cell/compassCells%compassCells, cell%compassCells
	for i := range edges {
		var d [3]float64
		d[face/2] = float64(1 - face%2*2)
		d[(face/2+1)%3] = float64(2*(row+i/2)-compassCells) / compassCells
		d[(face/2+2)%3] = float64(2*(column+i%2)-compassCells) / compassCells
		edges[i] = vec.Of(d)
	}
	return edges
}

// candidates returns the corners that can be furthest in a direction, or nil if it is zero or not finite.
func (c *compass) candidates(d vec.V) []uint8 {
	face, out, u, v := 0, d.X, d.Y, d.Z
	if math.Abs(d.Y) > math.Abs(out) {
		face, out, u, v = 2, d.Y, d.Z, d.X
	}
	if math.Abs(d.Z) > math.Abs(out) {
		face, out, u, v = 4, d.Z, d.X, d.Y
	}
	face += int(math.Float64bits(out) >> 63)
	if u, v = u/math.Abs(out), v/math.Abs(out); math.IsNaN(u + v) {
		return nil
	}
	along := func(x float64) int { return min(int((x+1)*(compassCells/2)), compassCells-1) }
	cell := (face*compassCells+along(u))*compassCells + along(v)
	return c.corners[c.starts[cell]:c.starts[cell+1]]
}
