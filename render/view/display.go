package view

import (
	"image"
	"time"
)

// Monitor is one of the desktop's screens, in the desktop's units.
type Monitor struct {
	Bounds image.Rectangle
	Hz     int // zero if it does not say
}

// RefreshRate returns the rate of the monitor that shows most of a window. If none does, as where a
// window cannot know its place, it returns the fastest: too many frames are less harm than too few.
func RefreshRate(window image.Rectangle, monitors []Monitor) (hz int) {
	const usual = 60
	most := 0
	for _, m := range monitors {
		shown := m.Bounds.Intersect(window).Size()
		if area := shown.X * shown.Y; area > most || area == most && m.Hz > hz {
			most, hz = area, m.Hz
		}
	}
	if hz <= 0 {
		return usual
	}
	return hz
}

// FitWindow returns the size for a window that was asked for at one size, and that the desktop's
// scale made another. It keeps its shape, stays within the room that there is, and grows by the
// scale only as long as some of the desktop still shows around it.
func FitWindow(asked, scaled, room image.Point) image.Point {
	const comfortable = 0.9
	times := func(p image.Point) float64 { return min(float64(p.X)/float64(asked.X), float64(p.Y)/float64(asked.Y)) }
	scale := min(times(scaled), times(room), max(1, comfortable*times(room)))
	return image.Pt(max(int(scale*float64(asked.X)+0.5), SmallestWindow.X), max(int(scale*float64(asked.Y)+0.5), SmallestWindow.Y))
}

// SyncWatch finds out whether presenting really waits for the display. A driver may be set not to, and
// a virtual display never does.
type SyncWatch struct {
	Ignored bool // frames have outrun the display

	began  time.Time
	frames int
}

// Presented notes a frame that should have waited for a display with the given time between refreshes.
func (s *SyncWatch) Presented(now time.Time, refresh time.Duration) {
	// A driver that does wait lets a few frames ahead, until its queue is full.
	const watched, queued = 120, 4
	if s.frames == watched {
		s.Ignored, s.frames = s.Ignored || now.Sub(s.began) < (watched-queued-1)*refresh, 0
	}
	if s.frames++; s.frames == 1 {
		s.began = now
	}
}
