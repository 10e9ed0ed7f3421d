package sandbox

import (
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world/scene"
)

// mode is one way of using the sandbox. [playing] is the plain one; the others embed it and say how they differ.
type mode interface {
	// start returns panes in which the scene begins afresh.
	start(a *App) ([]*pane.Pane, error)
	// startingView returns where the camera starts.
	startingView(s *scene.Scene) viewport.Viewpoint
	// leave gets ready for another scene, and reports whether it could.
	leave(a *App) bool
	// abilities returns what the user may do, and where the user is, for a refusal.
	abilities() (can ability, where string)
	// update runs once in each frame.
	update(a *App)

	// intercept reports whether it has taken an event from the key map.
	intercept(a *App, e view.Event) bool
	// These answer keys whose meaning depends on the mode.
	reset(a *App)
	toggleCompare(a *App)
	compare(a *App, lineup []PaneSpec)
	stallServer(a *App, length time.Duration)

	// status returns the line that stays on screen.
	status() ui.Message
	// paneArea returns the part of the window that the panes share.
	paneArea(u *ui.UI) view.Rect
	// draw draws the interface, and returns the point on which a pause's banner may stand.
	draw(a *App) mgl64.Vec2
}

// ability is a set of things that not every mode allows.
type ability uint8

const (
	editing       ability = 1 << iota // sending commands to the world
	rebuilding                        // starting again with other settings
	simulating                        // in this process, so that it can pause and has contacts
	owningTime                        // nobody else plays, so time may slow down, and stops under a dialog
	rewinding                         // through the timeline
	switchingView                     // between one pane and several

	everythingAlone = editing | rebuilding | simulating | owningTime | rewinding | switchingView
)

func modeOf(config *Config) mode {
	switch {
	case config.Remote != nil:
		return joined{remote: config.Remote}
	case config.Host != nil:
		return hosting{host: config.Host}
	case config.Replay != nil:
		return replaying{replay: config.Replay}
	case len(config.Lineup) > 1:
		return &comparing{sleep: true}
	}
	return playing{}
}

// statusLine returns a mode's status, in red unless all is well.
func statusLine(text string, good bool) ui.Message {
	if good {
		return ui.Message{Text: text, Color: ui.White}
	}
	return ui.Message{Text: text, Color: ui.Red}
}
