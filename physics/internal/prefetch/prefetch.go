// Package prefetch asks the processor for memory before it is needed.
//
// A large scene's data falls out of the caches between steps, and main memory takes as long to answer as a few pairs take
// to measure. Nothing here changes a result.
package prefetch

import "unsafe"

// Whole asks for a value of up to three cache lines.
func Whole[T any](value *T) {
	start, last := unsafe.Pointer(value), unsafe.Sizeof(*value)-1
	lines(start, unsafe.Add(start, last/2), unsafe.Add(start, last))
}

// Starts asks for the first cache line of each of three values.
func Starts[A, B, C any](a *A, b *B, c *C) {
	lines(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c))
}
