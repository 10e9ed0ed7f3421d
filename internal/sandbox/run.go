package sandbox

import (
	"context"
	"image"
	"time"

	"github.com/stallbox/stallbox/render/view"
)

// display is the outside of the main loop: a window in real time, or a film on a virtual clock.
type display interface {
	// poll returns the wall time and the events since it was last called.
	poll() (time.Duration, []view.Event)
	// present shows the frame that has just run, stalls if it says so, and reports whether to go on.
	present(ctx context.Context) bool
}

// loop is the main loop.
func (a *App) loop(ctx context.Context, d display) {
	for {
		a.Update(d.poll())
		if a.quit || ctx.Err() != nil || !d.present(ctx) {
			return
		}
	}
}

// Window is where a sandbox runs in real time.
type Window interface {
	Events() []view.Event
	Layout() view.Layout
	Size() image.Point
	// Software reports whether the processor draws, for want of a graphics card.
	Software() bool
	SetTitle(title string)
	Draw(frame *view.Frame)
	// Present shows what was drawn, in step with the display if synced.
	Present(synced bool)
	// Refresh returns the shortest time that a synced frame should take.
	Refresh() time.Duration
	// Now reads a clock that is fine enough to pace frames by.
	Now() time.Time
}

// Run plays in a window until the user quits or the context ends.
func (a *App) Run(ctx context.Context, window Window) {
	a.driver.Now, a.viewport.LowDetail = window.Now, window.Software()
	a.loop(ctx, &live{app: a, window: window, pacer: pacer{now: window.Now}, last: window.Now()})
}

type live struct {
	app    *App
	window Window
	pacer  pacer
	last   time.Time // of polling
	title  string
}

func (l *live) poll() (time.Duration, []view.Event) {
	events := l.window.Events()
	l.app.keys.Follow(l.window.Layout())
	l.app.keys.Translate(events)
	before := l.last
	l.last = l.window.Now()
	return l.last.Sub(before), events
}

func (l *live) present(ctx context.Context) bool {
	a, w := l.app, l.window
	w.Draw(a.Draw(w.Size()))
	l.pacer.present(a.limiter.period(w.Refresh()), func() { w.Present(a.limiter.synced()) })
	if l.title == "" {
		l.last = w.Now() // the game starts once the driver has compiled its shaders
	}
	if l.title != a.Title() {
		l.title = a.Title()
		w.SetTitle(l.title)
	}
	if length := a.driver.Blocking(); length > 0 {
		// This is the stall: the main thread stops, and nothing ticks, draws or reads input.
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
	}
	return true
}

// Cue is a key press at a moment of a film.
type Cue struct {
	At    time.Duration
	Event view.Event
}

// filmFrame is how long a film shows each picture. It is rounded up, as the script's frames are.
const filmFrame = (time.Second + 29) / 30

// Film plays the script to its end on a virtual clock, with cues that are in order. After each frame
// but the last it tells show how long that picture would stay.
func (a *App) Film(ctx context.Context, cues []Cue, show func(length time.Duration)) {
	a.loop(ctx, &filmed{app: a, cues: cues, show: show})
}

type filmed struct {
	app        *App
	cues       []Cue
	show       func(length time.Duration)
	now, delta time.Duration
}

func (f *filmed) poll() (_ time.Duration, events []view.Event) {
	for f.now += f.delta; len(f.cues) > 0 && f.cues[0].At <= f.now; f.cues = f.cues[1:] {
		events = append(events, f.cues[0].Event)
	}
	return f.delta, events
}

func (f *filmed) present(context.Context) bool {
	a := f.app
	// Stalls that keys add put the script behind, and it is played to its end. A tour's is only one step's.
	if f.now >= a.config.Script.For && (a.panes.Paused() || !a.driver.Scripted() || a.config.Tour != "") {
		return false
	}
	if f.delta = a.driver.Blocking(); f.delta == 0 {
		f.delta = filmFrame + a.limiter.delay()
	}
	f.show(f.delta)
	return true
}
