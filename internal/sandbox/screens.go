package sandbox

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// screen is one layer of the stack. All are drawn; only the top one gets input, and the panes tick
// only while that is play.
type screen interface {
	handle(a *App, e view.Event)
	draw(a *App)
}

// screens is the stack.
type screens struct {
	loop.Stack[screen]
	passedOn []view.Event // by a screen that closed, to the one under it
}

func (s *screens) playing() bool { return s.Top() == playScreen{} }

func (s *screens) paused() bool { return s.Top() == pauseScreen{} || s.away() }

// away reports whether the window has paused by itself, on losing focus.
func (s *screens) away() bool { return s.Top() == pauseScreen{away: true} }

// covered reports whether a dialog is on top.
func (s *screens) covered() bool { return !s.playing() && !s.paused() }

func (s *screens) togglePause() {
	if s.paused() {
		s.Pop()
	} else {
		s.Push(pauseScreen{})
	}
}

func (s *screens) loseFocus() {
	if s.playing() {
		s.Push(pauseScreen{away: true})
	}
}

func (s *screens) regainFocus() {
	if s.away() {
		s.Pop()
	}
}

func (s *screens) takePassedOn() (e view.Event, passed bool) {
	if passed = len(s.passedOn) > 0; passed {
		e, s.passedOn = s.passedOn[0], s.passedOn[1:]
	}
	return e, passed
}

type playScreen struct{}

func (playScreen) handle(a *App, e view.Event) {
	switch {
	case a.mode.intercept(a, e):
	case !e.IsKey():
		a.pointer.Handle(e, a.can(editing))
	case a.keys.Handle(e):
		_, where := a.mode.abilities()
		a.console.Say("Not " + where)
	}
}

func (playScreen) draw(a *App) {
	for i, p := range a.panes.All {
		a.pointer.DrawBlast(a.viewport.DrawOverlays(&a.ui.Canvas, p, a.viewport.Area(i)))
	}
	if a.hideUI {
		return
	}
	switch at := a.mode.draw(a); {
	case a.screens.away():
		hud.PauseBanner(&a.ui, at, "Paused until you come back")
	case a.screens.paused():
		keys := []ui.Shortcut{{Key: 'P', Label: "Resume"}}
		if a.can(rewinding) {
			keys = append(keys, ui.Shortcut{Key: ',', Label: "Tick back"}, ui.Shortcut{Key: '.', Label: "Tick on"})
		}
		hud.PauseBanner(&a.ui, at, "Paused", keys...)
	}
}

// pauseScreen takes the same input as play. The camera and the timeline answer, and the worlds do not.
type pauseScreen struct{ away bool }

func (pauseScreen) handle(a *App, e view.Event) { playScreen{}.handle(a, e) }
func (pauseScreen) draw(*App)                   {}

// followCursor is all that a dialog lets through to the pointer.
func followCursor(a *App, e view.Event) {
	if e.Kind == view.Move {
		a.pointer.Handle(e, false)
	}
}

// helpScreen lists the key map. Any key closes it, and then does what it says.
type helpScreen struct{}

func (helpScreen) handle(a *App, e view.Event) {
	if followCursor(a, e); e.Kind != view.Press {
		return
	}
	a.screens.Pop()
	if e.IsKey() && !e.Presses(view.Escape, 'H', view.F1) {
		a.screens.passedOn = append(a.screens.passedOn, e)
	}
}

func (helpScreen) draw(a *App) { hud.Help(&a.ui, &a.keys) }

// roundScreen ends a round of a scene with a goal.
type roundScreen struct {
	outcome world.Outcome
	ticks   int64
}

func (r roundScreen) headline() string {
	if r.outcome == world.Arrived {
		return "Arrived"
	}
	return "Fell off"
}

func (roundScreen) handle(a *App, e view.Event) {
	switch followCursor(a, e); {
	case e.Presses(view.Enter, 'R'):
		a.mode.reset(a)
	case e.Presses(view.Escape):
		a.screens.Push(newMenu(a))
	}
}

func (r roundScreen) draw(a *App) {
	if a.screens.Top() != screen(r) {
		return
	}
	u, color := &a.ui, ui.Red
	if r.outcome == world.Arrived {
		color = ui.Green
	}
	area, hz := u.Dialog(400, 226), a.panes.Lead().Hz
	x := area.Centre()[0]
	u.TextCentred(mgl64.Vec2{x, area.Y + 38}, ui.Heading.In(color), r.headline())
	u.TextCentred(mgl64.Vec2{x, area.Y + 86}, ui.Display, fmt.Sprintf("%d ticks", r.ticks))
	u.TextCentred(mgl64.Vec2{x, area.Y + 128}, ui.Body.In(ui.Muted), fmt.Sprintf("%.2f s at %d Hz, whatever the frame rate", float64(r.ticks)/float64(hz), hz))
	keys := []ui.Shortcut{{Key: view.Enter, Label: "Again", Lit: true}, {Key: view.Escape, Label: "Scenes"}}
	u.Shortcuts(x-u.WidthOf(keys...)/2, area.Bottom()-40, keys...)
}
