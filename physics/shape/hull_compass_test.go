package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

func TestACompassFindsTheCornerThatTryingThemAllDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyWay := func() vec.V { return vec.V{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()} }
	var egg, drum []mgl64.Vec3
	for i := range 60 {
		sin, cos := vec.SinCos(float64(i) * math.Pi / 30)
		egg = append(egg, anyWay().Unit().Times(vec.V{X: 1, Y: 0.02, Z: 3}).Add(vec.V{X: 50}).Mgl())
		drum = append(drum, mgl64.Vec3{cos, 1, sin}, mgl64.Vec3{cos, -1, sin})
	}
	directions := []vec.V{{}, {X: math.NaN(), Y: 1}, {X: 1, Y: math.NaN()}}
	for cell := range 6 * compassCells * compassCells {
		edges := edgesOf(cell)
		directions = append(directions, edges[:]...)
	}
	for range 20000 {
		directions = append(directions, anyWay())
	}
	for name, points := range map[string][]mgl64.Vec3{"egg": egg, "drum": drum} {
		s, err := Hull(points)
		if err != nil || s.Hull.compass == nil {
			t.Fatalf("the %s has no compass: %v", name, err)
		}
		plain := *s.Hull
		plain.compass = nil
		for _, d := range directions {
			if got, want := s.Hull.Furthest(d), plain.Furthest(d); got != want {
				t.Fatalf("the %s's furthest corner along %v is %d, want %d", name, d, got, want)
			}
		}
	}
}
