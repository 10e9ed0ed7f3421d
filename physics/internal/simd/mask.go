package simd

import (
	"math/bits"
	"slices"
)

// AppendLanes appends a number for each set bit of a mask: the given one, plus the bit's lane. It writes four at a time
// and drops the surplus, which spares most unpredictable branches.
func AppendLanes[T ~int32 | ~int64](list []T, first T, mask uint16) []T {
	spare, rest := slices.Grow(list, Width), uint32(mask)
	for next, more := len(list), true; more; next, more = next+4, rest != 0 {
		to := (*[4]T)(spare[next : next+4])
		to[0], rest = first+T(bits.TrailingZeros32(rest)), rest&(rest-1)
		to[1], rest = first+T(bits.TrailingZeros32(rest)), rest&(rest-1)
		to[2], rest = first+T(bits.TrailingZeros32(rest)), rest&(rest-1)
		to[3], rest = first+T(bits.TrailingZeros32(rest)), rest&(rest-1)
	}
	return spare[:len(list)+bits.OnesCount16(mask)]
}
