//go:build !arm64

package simd

import "math"

// MulAdd returns a·b + c, rounded once.
func MulAdd(a, b, c float32) float32 {
	product, addend := float64(a)*float64(b), float64(c) // both exact
	sum := product + addend
	// Rounding twice goes wrong only from a point midway between two results. If the sum was rounded onto one,
	// it is moved off towards the exact value, which Knuth's two-sum gives.
	if bits := math.Float64bits(sum); bits<<36 == 0 {
		part := sum - product
		if lost := (product - (sum - part)) + (addend - part); lost < 0 || lost > 0 {
			sum = math.Nextafter(sum, math.Inf(int(math.Copysign(1, lost))))
		}
	}
	return float32(sum)
}
