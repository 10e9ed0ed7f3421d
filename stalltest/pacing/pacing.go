package pacing

import (
	"math"
	"slices"
	"time"
)

// CleanWithin is how far from the median an interval may be, as a share of it, and count as clean.
const CleanWithin = 0.1

// Recorder collects the moments at which frames were presented. The zero Recorder is empty.
type Recorder struct {
	last      time.Time
	intervals []float64 // in milliseconds
}

// Presented records that a frame has just been handed to the display.
func (r *Recorder) Presented(at time.Time) {
	if !r.last.IsZero() {
		r.intervals = append(r.intervals, 1000*at.Sub(r.last).Seconds())
	}
	r.last = at
}

// Summary describes the intervals between presents.
type Summary struct {
	Intervals int     `json:"intervals"`
	Median    float64 `json:"median_ms"`
	P99       float64 `json:"p99_ms"`
	Max       float64 `json:"max_ms"`
	Clean     float64 `json:"clean_share"`
	// Lag1 is the correlation of each interval with the next. Noise in when a steady beat is read
	// lengthens one interval and shortens the next, which gives −0.5.
	Lag1 float64 `json:"lag1_autocorrelation"`
}

// Summary describes what has been recorded.
func (r *Recorder) Summary() Summary {
	n := len(r.intervals)
	if n == 0 {
		return Summary{}
	}
	sorted := slices.Sorted(slices.Values(r.intervals))
	s := Summary{Intervals: n, Median: sorted[n/2], P99: sorted[(99*n+99)/100-1], Max: sorted[n-1]}

	var mean, clean, variance, covariance float64
	for _, interval := range r.intervals {
		mean += interval
		if math.Abs(interval-s.Median) <= CleanWithin*s.Median {
			clean++
		}
	}
	mean /= float64(n)
	for i, interval := range r.intervals {
		variance += (interval - mean) * (interval - mean)
		if i > 0 {
			covariance += (interval - mean) * (r.intervals[i-1] - mean)
		}
	}
	if s.Clean = clean / float64(n); variance > 0 {
		s.Lag1 = covariance / variance
	}
	return s
}
