package grow

import "testing"

func TestGrowingCopiesLittleAndKeepsWhatWasSpare(t *testing.T) {
	var s []int
	copied := 0
	for i := range 100_000 {
		if len(s) == cap(s) {
			copied += len(s)
		}
		s = Append(s, i)
	}
	if copied >= 2*len(s) {
		t.Errorf("%d values were copied on the way to %d", copied, len(s))
	}
	if s = To(s[:10], 1_000_000); s[99_999] != 99_999 || s[999_999] != 0 {
		t.Errorf("a spare value became %d, and a new one is %d", s[99_999], s[999_999])
	}
}
