package stalltest

import (
	"testing"
	"time"
)

// At 60 Hz the fixed clock runs at most 15 ticks in a frame.
func TestOneTickOverTheCapIsABurst(t *testing.T) {
	for ticks, want := range map[int]bool{15: false, 16: true} {
		s := newSession(subjectOf(sceneOf(t, ground+","+dropped)), Uncapped)
		s.frame(time.Duration(ticks)*frame, true)
		if r := s.Finish()[0]; r.Ticks != ticks || r.Has(Burst) != want {
			t.Errorf("%d ticks: %v", ticks, r)
		}
	}
}
