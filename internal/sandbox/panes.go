package sandbox

import (
	"fmt"
	"slices"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// lead returns the first pane's snapshot, which the camera, the timeline and the tools go by.
func (a *App) lead() *world.Snapshot { return a.panes.First().Snapshot }

func (a *App) severalPanes() bool { return len(a.panes.All) > 1 }

// clock returns what the panes notice overload by. A script's frames never are overloaded, but in a
// window they still get a clock, which stands still, so that their twins run in the background.
func (a *App) clock() func() time.Time {
	if a.frame.now != nil && a.script.playing() {
		return func() (still time.Time) { return still }
	}
	return a.frame.now
}

// show plays other panes.
func (a *App) show(panes []*pane.Pane) {
	a.panes.Show(panes...)
	a.resume()
}

// resume plays panes that were not on screen in the last frame.
func (a *App) resume() {
	a.script.stop()
	a.screens.Reset(playScreen{})
	a.setPaused(false)
	a.pointer.forget()
	a.outcome = a.character().Outcome
	a.stalls.wokenAt, a.stalls.blocking = nil, 0 // a stall that has just ended was not theirs
	a.frame.delta, a.frame.loaded = 0, true
}

// restart builds new worlds after a change of scene or settings, and plays them.
func (a *App) restart() {
	panes, err := a.mode.start(a)
	if panes != nil {
		a.show(panes)
	}
	if err != nil {
		a.notice.complain(err)
	}
}

// load switches to another scene.
func (a *App) load(s *scene.Scene) {
	a.config.Scene = s
	a.camera.jumpTo(startingView(s))
	a.restart()
}

func (a *App) resetByCommand() {
	a.screens.Reset(playScreen{})
	a.setPaused(false) // or the pause would swallow the command
	a.pointer.forget()
	a.panes.First().Dismiss()
	a.panes.Send(world.Command{Action: world.Reset})
}

// advance runs one frame in every pane.
func (a *App) advance(delta time.Duration, asked bool) {
	dropped := a.lead().Frame.Dropped
	a.panes.Advance(delta, asked, a.clock())
	// Neither a stall, which has a report of its own, nor the end of a replay is overload.
	if a.panes.First().Halted() {
		a.meter.count(delta.Seconds(), 0)
	} else if !asked {
		a.meter.count(delta.Seconds(), a.lead().Frame.Dropped-dropped)
	}
}

func (a *App) releaseAll() {
	a.pointer.drag = notDragging
	a.panes.EachControls((*world.Controls).ReleaseAll)
}

func (a *App) nextEngine() {
	current := a.config.engineOf(Entry{}).Name
	index := slices.IndexFunc(a.config.Engines, func(e Engine) bool { return e.Name == current })
	a.config.Engine = a.config.Engines[(index+1)%len(a.config.Engines)].Name
	a.notice.say(fmt.Sprintf("Started again on %s", a.config.Engine))
	a.restart()
}

func (a *App) toggleSleep() {
	if a.panes.Paused() {
		a.notice.say(pausedRefusal)
		return
	}
	// The world has the last word, since a rewind or another player may have changed it.
	if a.sleepTick != a.lead().Tick+1 {
		a.config.KeepAwake = !a.lead().Sleep
	}
	if a.config.KeepAwake = !a.config.KeepAwake; slices.ContainsFunc(a.config.Lineup, Entry.foreign) {
		a.restart() // a binding is told of sleep only when it loads
	} else {
		a.sendSleep()
	}
}

// sendSleep tells the worlds whether their bodies may sleep.
func (a *App) sendSleep() {
	if a.sleepTick = a.lead().Tick + 1; a.config.KeepAwake {
		a.panes.Send(world.Command{Action: world.SleepOff})
	} else {
		a.panes.Send(world.Command{Action: world.SleepOn})
	}
}

func (a *App) toggleSlowestHz() {
	if a.config.Hz == world.MinHz {
		a.config.Hz = a.usualHz
	} else {
		a.usualHz, a.config.Hz = a.config.Hz, world.MinHz
	}
	a.restart()
}
