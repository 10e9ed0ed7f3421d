package sandbox

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// frameCaps are what the cap key goes through. Zero follows the display.
var frameCaps = []float64{30, 45, 60, 144, math.Inf(1), 0}

// mostJitter is the longest that a jittered frame is held up.
const mostJitter = 60 * time.Millisecond

// limiter says how long a frame should last.
type limiter struct {
	fps     float64
	jitter  bool
	random  *rand.Rand
	console *console
}

func newLimiter(fps float64, console *console) limiter {
	return limiter{fps: fps, random: rand.New(rand.NewPCG(1, 1)), console: console}
}

func (l *limiter) nextCap() {
	l.fps = frameCaps[(slices.Index(frameCaps, l.fps)+1)%len(frameCaps)]
	l.console.Say("Frame cap: " + l.String())
}

func (l *limiter) String() string {
	switch {
	case l.synced():
		return "display"
	case math.IsInf(l.fps, 1):
		return "none"
	}
	return fmt.Sprintf("%g", l.fps)
}

// synced reports whether frames follow the display.
func (l *limiter) synced() bool { return l.fps == 0 }

// period returns the next frame's length, on a display that refreshes so often.
func (l *limiter) period(refresh time.Duration) time.Duration {
	if !l.synced() {
		refresh = time.Duration(float64(time.Second) / l.fps)
	}
	return refresh + l.delay()
}

// delay returns how much longer jitter makes the next frame.
func (l *limiter) delay() time.Duration {
	if !l.jitter {
		return 0
	}
	share := l.random.Float64()
	return time.Duration(share * share * float64(mostJitter))
}

// pacer spaces presents evenly. It waits between drawing and presenting, so that a frame's cost does
// not show in when it appears, and it counts from the last present, so that a late frame is not
// followed by an early one.
type pacer struct {
	now  func() time.Time
	last time.Time
	lead time.Duration // how long before the present to wake: what waking and presenting usually take
}

func (p *pacer) present(period time.Duration, present func()) {
	wake := p.last.Add(period - min(p.lead, period/2))
	wait := wake.Sub(p.now())
	time.Sleep(wait)
	present()
	if p.last = p.now(); wait > 0 {
		p.lead += (min(p.last.Sub(wake), period/2) - p.lead) / 16
	}
}
