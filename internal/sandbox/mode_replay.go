package sandbox

import "github.com/stallbox/stallbox/internal/sandbox/ui"

// Replay is a recording that drives the world in place of the player.
type Replay interface {
	Status() (text string, good bool)
}

// replaying shows a recording. The user may look, rewind and stall, but not touch.
type replaying struct {
	playing
	replay Replay
}

func (replaying) abilities() (ability, string) {
	return simulating | owningTime | rewinding, "in a replay"
}
func (replaying) reset(a *App)         { a.restart() }
func (replaying) update(*App)          {}
func (r replaying) status() ui.Message { return statusLine(r.replay.Status()) }

func (replaying) leave(a *App) bool {
	a.mode, a.config.Started, a.config.NoPlayer, a.config.Engine = playing{}, ignoreStart, false, ""
	return true
}
