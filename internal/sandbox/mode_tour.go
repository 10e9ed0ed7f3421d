package sandbox

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
)

// touring plays the guided tour, on scripted frames alone. What was on screen before waits for its end.
type touring struct {
	playing
	steps  []tour.Step
	index  int
	worlds tour.Worlds
	run    *tour.Run

	before struct {
		mode    mode
		panes   pane.Group
		camera  viewport.Orbit
		options picture.Options
		file    watchedFile
	}
}

func startTour(a *App, step string) {
	a.driver.Spend()
	a.pointer.ReleaseAll()
	t := &touring{steps: tour.Steps(), worlds: tour.Worlds{NewEngine: a.config.engineOf(PaneSpec{Engine: tour.Engine}).New}}
	b := &t.before
	b.mode, b.panes, b.camera, b.options, b.file = a.mode, a.panes, a.viewport.Orbit, a.viewport.Options, a.scenes.file
	a.mode, a.panes, a.viewport.Options, a.scenes.file = t, pane.Group{Reported: b.panes.Reported}, picture.Options{}, watchedFile{}
	a.hideUI = false
	t.goTo(a, tour.Index(step))
}

func (t *touring) leave(a *App) bool {
	b := &t.before
	a.mode, a.panes, a.viewport.Orbit, a.viewport.Options, a.scenes.file = b.mode, b.panes, b.camera, b.options, b.file
	a.driver.CancelStalls()
	a.resume()
	return true
}

func (t *touring) goTo(a *App, index int) {
	if index >= len(t.steps) {
		t.leave(a)
		return
	}
	t.index = max(index, 0)
	a.console.print(fmt.Sprintf("Step %d of %d: %s", t.index+1, len(t.steps), t.steps[t.index].Title))
	t.reset(a)
	a.viewport.Orbit.JumpTo(t.startingView(a.panes.Lead().Scene))
}

func (t *touring) start(*App) ([]*pane.Pane, error) { return t.worlds.Panes(&t.steps[t.index]) }

func (t *touring) reset(a *App) {
	a.driver.CancelStalls()
	a.restart()
	t.run = tour.Start(&t.steps[t.index], &a.driver)
}

// update starts a step that loops again. A film shows each step once.
func (t *touring) update(a *App) {
	if t.run.Step.Loops && a.driver.RealTime() && !a.driver.Scripted() && !a.panes.Paused() {
		t.reset(a)
	}
}

func (*touring) abilities() (ability, string) { return simulating | owningTime, "on the tour" }

// intercept takes every key but the few that cannot change what a step shows. A presenter's remote
// control sends the arrows or Page Up and Page Down.
func (t *touring) intercept(a *App, e view.Event) bool {
	switch {
	case e.Presses(' ', view.Right, view.PageDown):
		t.goTo(a, t.index+1)
	case e.Presses(view.Backspace, view.Left, view.PageUp):
		t.goTo(a, t.index-1)
	case e.Presses(view.Escape):
		t.leave(a)
	default:
		return e.IsKey() && !e.Presses('P', 'R', view.Home, view.F6) && !e.Ctrl
	}
	return true
}

func (t *touring) paneArea(u *ui.UI) view.Rect { return t.run.Slide(u).Panes() }

func (t *touring) draw(a *App) mgl64.Vec2 {
	u, slide := &a.ui, t.run.Slide(&a.ui)
	for i, p := range a.panes.All {
		if area := a.viewport.Area(i); p.Report() != nil && p.Wrong {
			hud.OffscreenArrows(u, p.Snapshot, a.viewport.Orbit.Camera(area), area)
		}
	}
	slide.Draw(a.viewport.Area)
	slide.DrawBar(t.index, len(t.steps), func(index int) { t.goTo(a, index) })
	return u.Messages(mgl64.Vec2{u.Area.W / 2, slide.Panes().Bottom() - ui.Margin}, a.console.Message)
}
