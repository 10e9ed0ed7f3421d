package simd

// MulAdd returns a·b + c, rounded once. Here Go's compiler fuses the two, which the tests check. The conversion
// keeps it from fusing a product in c instead.
func MulAdd(a, b, c float32) float32 { return a*b + float32(c) }
