package simd

import (
	"math"
	"unsafe"
)

// These are the operations of portable kernels that Go has no operator for, each as x86 does it.

// Min returns a if it is less than b, and otherwise b.
func Min(a, b float32) float32 { return IfLess(a, b, a, b) }

// Max returns a if it is greater than b, and otherwise b.
func Max(a, b float32) float32 { return IfLess(b, a, a, b) }

// IfLess chooses by whether a < b.
func IfLess(a, b, then, otherwise float32) float32 {
	if a < b {
		return then
	}
	return otherwise
}

// Sqrt returns the square root, correctly rounded.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Abs returns the magnitude.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) & math.MaxInt32) }

// PutSign notes the sign bit of one lane's number.
func (a *Args) PutSign(lane uint, x float32) {
	signs, place := &a.Signs[lane/Width], lane%Width
	*signs = *signs&^(1<<place) | uint16(math.Float32bits(x)>>31)<<place
}

// Row returns the row of a table that one lane of an [Index] picks.
func Row(table unsafe.Pointer, index *float32, offset uint32) *[RowBytes / 4]float32 {
	return (*[RowBytes / 4]float32)(unsafe.Add(table, *(*uint32)(unsafe.Pointer(index))+offset))
}
