package simd

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestMulAddRoundsOnce(t *testing.T) {
	exact := func(x float32) *big.Float { return new(big.Float).SetPrec(1000).SetFloat64(float64(x)) }
	random, trapped := rand.New(rand.NewPCG(1, 2)), 0
	for range 20000 {
		// Factors of 13 bits often have a product midway between two results, which a far smaller addend must tip.
		factor := func() float32 { return float32(math.Ldexp(float64(random.IntN(1<<14)-1<<13), random.IntN(100)-80)) }
		a, b := factor(), factor()
		c := float32(math.Ldexp(random.NormFloat64()*float64(a)*float64(b), -random.IntN(80)))
		product := exact(a)
		want, _ := product.Add(product.Mul(product, exact(b)), exact(c)).Float32()
		if got := MulAdd(a, b, c); got != want {
			t.Fatalf("%g·%g + %g is %g, want %g", a, b, c, got, want)
		}
		if float32(float64(a)*float64(b)+float64(c)) != want {
			trapped++
		}
	}
	if trapped < 100 {
		t.Errorf("only %d cases would have been wrong if rounded twice", trapped)
	}
}
