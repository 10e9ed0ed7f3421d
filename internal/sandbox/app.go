package sandbox

import (
	"cmp"
	"image"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/driver"
	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/keymap"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/tools"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/render/view"
)

// App is the sandbox: a shell that hands events and time to its parts. What differs between playing,
// comparing and the rest is its mode's business.
type App struct {
	config Config // follows the user's choices
	mode   mode
	groups loop.Groups
	quit   bool

	panes    pane.Group
	driver   driver.Driver
	viewport viewport.Viewport
	pointer  tools.Pointer
	keys     keymap.Map
	ui       ui.UI
	hideUI   bool

	screens  screens
	console  console
	settings settings
	timeline timeline
	player   player
	scenes   scenes
	saver    saver
	limiter  limiter
	lineups  lineups
}

// New returns a sandbox that is already playing.
func New(config Config) (*App, error) {
	a := wire(config)
	panes, err := a.mode.start(a)
	if err != nil {
		return nil, err
	}
	a.show(panes)
	a.driver.Play(driver.Script{Frames: config.Script, Frame: a.driver.Advance})
	a.viewport.Orbit.JumpTo(a.mode.startingView(a.panes.Lead().Scene))
	if config.Tour != "" {
		startTour(a, config.Tour)
	}
	return a, nil
}

// wire gives each part the few others that it works with.
func wire(config Config) *App {
	if config.Started == nil {
		config.Started = ignoreStart
	}
	a := &App{config: config, mode: modeOf(&config), console: console{out: config.Out}, lineups: lineups{last: Compared()}}
	camera := &a.viewport.Orbit
	a.panes.Reported = a.console.report
	a.driver = driver.Driver{Panes: &a.panes, StalledInPause: a.console.reportPausedStall}
	a.pointer = tools.NewPointer(&a.panes, &a.viewport, &a.console.Toast)
	a.ui = ui.UI{KeyName: a.keys.KeyName, PressKey: func(key view.Key) { a.handle(view.Event{Kind: view.Press, Key: key}) }}
	a.settings = settings{config: &a.config, panes: &a.panes, console: &a.console, restart: a.restart, usualHz: loop.DefaultHz}
	a.timeline = timeline{panes: &a.panes, driver: &a.driver, screens: &a.screens}
	a.player = player{panes: &a.panes, pointer: &a.pointer, camera: camera, screens: &a.screens, console: &a.console}
	a.scenes = scenes{config: &a.config, camera: camera, console: &a.console, restart: a.restart, leave: func() bool { return a.mode.leave(a) }}
	a.saver = saver{config: &a.config, panes: &a.panes, camera: camera, console: &a.console}
	a.limiter = newLimiter(config.FPS, &a.console)
	a.keys.Groups = bindKeys(a)
	a.scenes.file.watch(config.File)

	a.groups.EveryFrame.Add(a.console.Age)
	a.groups.EveryFrame.Add(a.pointer.Age)
	a.groups.EveryFrame.Add(a.saver.poll)
	a.groups.EveryFrame.Add(a.scenes.poll)
	a.groups.EveryFrame.Add(func(float64) { a.mode.update(a) })
	a.groups.EverySecond.Add(func(float64) { a.driver.Meter.Read() })
	a.groups.Late.Add(a.player.moveCamera)
	return a
}

// Close reports on the stalls that are still being watched, and waits for a scene that is being saved.
func (a *App) Close() {
	a.driver.StopScript()
	a.panes.Finish()
	a.saver.wait()
}

// Update runs one frame that took delta of wall time, in which the given events happened.
func (a *App) Update(delta time.Duration, events []view.Event) {
	delta = a.driver.Begin(delta)
	for _, event := range events {
		event.Cursor = event.Cursor.Mul(1 / cmp.Or(a.ui.Scale, 1))
		a.handle(event)
	}
	a.pointer.Update()
	a.ui.Update()
	a.driver.Spend()
	a.groups.Present(delta)
	a.followScreens()
	a.driver.End(a.can(editing | simulating))
}

// Draw returns the picture for a window of the given size. It lasts until the next call.
func (a *App) Draw(size image.Point) *view.Frame {
	a.ui.Begin(size, a.pointer.Free())
	area := a.ui.Area
	if !a.hideUI {
		area = a.mode.paneArea(&a.ui)
	}
	selected, _ := a.pointer.Selected()
	a.viewport.Options.Selected = selected.Entity
	stages := a.viewport.Draw(a.panes.All, area, a.ui.Scale)
	for _, s := range a.screens.Screens() {
		s.draw(a)
	}
	if length := a.driver.Blocking(); length > 0 {
		hud.StallBanner(&a.ui, max(area.Y, hud.TopBarHeight)+ui.Margin, length)
	}
	return &view.Frame{Size: size, Stages: stages, Quads: a.ui.Quads, Glyphs: &a.ui.Atlas}
}

// Title returns what the window is called.
func (a *App) Title() string {
	return "stallbox: " + a.panes.Lead().Scene.Name + ui.When(a.panes.Paused(), " (paused)")
}

// Err returns what an engine refused to do, which has stopped its pane. A wrong policy's pane does not
// count: it is there to go wrong.
func (a *App) Err() (err error) {
	for _, p := range a.panes.All {
		if !p.Wrong {
			err = cmp.Or(err, p.Snapshot.Err)
		}
	}
	return err
}

func (a *App) handle(event view.Event) {
	switch {
	case event.Kind == view.Close, event.Ctrl && event.Presses(quitKey):
		a.quit = true
	case event.Kind == view.Drop:
		a.scenes.openDropped(event.Path)
	case event.Kind == view.Leave:
		a.pointer.ReleaseAll()
		if a.ui.Release(); a.can(owningTime) {
			a.screens.loseFocus()
		}
	case event.Kind == view.Return:
		a.screens.regainFocus()
	case !a.ui.Handle(event):
		a.screens.Tick(func(top screen) { top.handle(a, event) })
	}
	a.followScreens()
	if again, passed := a.screens.takePassedOn(); passed {
		a.handle(again)
	}
}

// followScreens pauses the panes while play is not the top screen. A shared game goes on under a
// dialog; only its host can pause it.
func (a *App) followScreens() {
	if a.screens.covered() {
		a.pointer.ReleaseAll()
	}
	a.driver.SetPaused(a.screens.paused() || a.screens.covered() && a.can(owningTime))
}

func (a *App) can(wanted ability) bool {
	can, _ := a.mode.abilities()
	return can&wanted == wanted
}

// restart builds new worlds after a change of scene or settings, and plays them.
func (a *App) restart() {
	panes, err := a.mode.start(a)
	if len(panes) > 0 {
		a.show(panes)
	}
	if err != nil {
		a.console.Complain(err)
	}
}

// show plays other panes.
func (a *App) show(panes []*pane.Pane) {
	a.panes.Show(panes...)
	a.resume()
}

// resume plays panes that were not on screen in the last frame.
func (a *App) resume() {
	a.screens.Reset(playScreen{})
	a.driver.Reset()
	a.pointer.Deselect()
	a.player.outcome = a.player.character().Outcome
}
