// Package grow lengthens the slices that a step keeps.
//
// Go's append gives a large slice only a quarter more room, and clears it. As a large scene lands, that would touch five
// times the memory that it ends up with, and the first touch of a page costs more than a step's work on it.
package grow

// To returns s at a length. Whatever was once in its spare capacity is still there.
func To[T any](s []T, length int) []T {
	if length > cap(s) {
		return double(s, length)
	}
	return s[:length]
}

func double[T any](s []T, length int) []T {
	longer := make([]T, length, max(length, 2*cap(s)))
	copy(longer, s[:cap(s)])
	return longer
}

// Append appends a value.
func Append[T any](s []T, value T) []T {
	s = To(s, len(s)+1)
	s[len(s)-1] = value
	return s
}
