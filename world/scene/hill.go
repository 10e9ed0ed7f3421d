package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

var hillFields = []string{"radius", "height", "roughness", "cell", "seed"}

// hill is a round mound with random bumps, whose foot is at y = 0.
type hill struct {
	radius, height, roughness, cell float64
	seed                            uint64
}

func readHill(v *value) (h hill) {
	t := v.table(hillFields)
	h.radius = t.get("radius").number(10, sizes)
	h.height, h.roughness = t.get("height").number(h.radius/2, distances), t.get("roughness").number(h.radius/20, lengths)
	h.cell, h.seed = t.get("cell").number(h.radius/20, span{MinSize, h.radius}), uint64(t.get("seed").whole(1, span{0, counts.high}))
	if across := h.radius / h.cell; 2*math.Pi*across*across > shape.MaxTriangles {
		t.fail("would have over %d triangles; make its cell larger", shape.MaxTriangles)
	}
	return h
}

// mesh covers the hill with a square grid, less the cells beyond its foot.
func (h hill) mesh() (physics.Shape, error) {
	half := int(math.Ceil(h.radius / h.cell))
	side := 2*half + 1
	vertices := make([]mgl64.Vec3, side*side)
	for i := range vertices {
		x, z := vec.Mul(float64(i%side-half), h.cell), vec.Mul(float64(i/side-half), h.cell)
		vertices[i] = mgl64.Vec3{x, h.heightAt(x, z), z}
	}
	var triangles [][3]int32
	for i, corner := range vertices {
		if middle := (vec.V{X: corner[0] + h.cell/2, Z: corner[2] + h.cell/2}); i%side < side-1 && i/side < side-1 && middle.Len() < h.radius {
			near, far := int32(i), int32(i+side)
			triangles = append(triangles, [3]int32{near, far, near + 1}, [3]int32{near + 1, far, far + 1})
		}
	}
	return physics.Mesh(vertices, triangles)
}

// heightAt adds bumps of three sizes, each half as wide and high as the last, and fades them at the foot.
func (h hill) heightAt(x, z float64) float64 {
	const widest, fade = 4, 5 // the widest bumps in a radius; the radius over the width in which they fade
	inward := max(0, 1-vec.V{X: x, Z: z}.Len()/h.radius)
	bumps := 0.0
	for size := 1.0; size <= 4; size *= 2 {
		scale := size * widest / h.radius
		bumps += h.noise(vec.Mul(x, scale), vec.Mul(z, scale), uint64(size)) / size
	}
	return tidy(vec.Mul(h.height, smoothstep(inward)) + vec.Mul(h.roughness*min(fade*inward, 1), bumps))
}

// noise blends between random numbers from −1 to 1 at the corners of a unit grid.
func (h hill) noise(x, z float64, layer uint64) float64 {
	west, north := math.Floor(x), math.Floor(z)
	corner := func(dx, dz float64) float64 {
		return newRandomSource(h.seed<<32 ^ layer<<24 ^ uint64(int64(west+dx)&0xfff)<<12 ^ uint64(int64(north+dz)&0xfff)).signed()
	}
	across, down := smoothstep(x-west), smoothstep(z-north)
	edges := vec.V{X: corner(0, 0), Y: corner(0, 1)}.Lerp(vec.V{X: corner(1, 0), Y: corner(1, 1)}, across)
	return edges.X + vec.Mul(edges.Y-edges.X, down)
}

func smoothstep(t float64) float64 { return vec.Mul(t*t, 3-vec.Mul(2, t)) }
