package pacing

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"
)

func record(frames int, moment func(frame int) time.Duration) Summary {
	var r Recorder
	for i := range frames + 1 {
		r.Presented(time.Unix(1, 0).Add(moment(i)))
	}
	return r.Summary()
}

func TestHitchesShowInTheTailAndNotInTheMedian(t *testing.T) {
	got := record(200, func(i int) time.Duration { return time.Duration(16*i+i/50*24) * time.Millisecond })
	got.Lag1 = 0
	if want := (Summary{Intervals: 200, Median: 16, P99: 40, Max: 40, Clean: 0.98}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestReadingASteadyBeatAtTheWrongMomentGivesMinusAHalf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noise := func() time.Duration { return time.Duration(random.Int64N(4e6)) }
	misread := record(5000, func(i int) time.Duration { return time.Duration(i)*16*time.Millisecond + noise() })
	var now time.Duration
	uneven := record(5000, func(int) time.Duration { now += 14*time.Millisecond + noise(); return now })
	if math.Abs(misread.Lag1+0.5) > 0.05 || math.Abs(uneven.Lag1) > 0.05 {
		t.Errorf("lag-1 is %.2f for a misread beat and %.2f for uneven frames, want -0.5 and 0", misread.Lag1, uneven.Lag1)
	}
}
