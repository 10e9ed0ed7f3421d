package sandbox

import (
	"errors"
	"fmt"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world/scene"
)

// Host is a server that shares the world.
type Host interface {
	URL() string
	Clients() int
	StallRequest() time.Duration
}

// hosting plays a world that others have joined.
type hosting struct {
	playing
	host Host
}

func (hosting) abilities() (ability, string) {
	return editing | rebuilding | simulating, "while hosting"
}

func (h hosting) update(a *App) {
	if length := h.host.StallRequest(); length > 0 {
		a.driver.Stall(length)
	}
	a.player.checkRound()
}

func (h hosting) status() ui.Message {
	return statusLine(fmt.Sprintf("Hosting, %d joined: %s", h.host.Clients(), h.host.URL()), true)
}

// Remote is a server whose world is shown.
type Remote interface {
	pane.Source
	// Status returns a line on the link, whether it is up, and why a command was just refused.
	Status() (text string, live bool, refusal string)
	StallServer(length time.Duration) error
	// Leave ends the link, and returns the last snapshot as a scene.
	Leave() (*scene.Scene, error)
}

// joined shows a server's world, and sends it the user's commands.
type joined struct {
	playing
	remote Remote
}

func (joined) abilities() (ability, string) { return editing, "in a joined game" }
func (j joined) reset(a *App)               { j.sendReset(a) }

// startingView is a near one, since the server gives the user a character.
func (joined) startingView(s *scene.Scene) viewport.Viewpoint {
	v := viewport.StartingView(s)
	v.Distance = min(v.Distance, followDistance)
	return v
}

func (j joined) start(a *App) ([]*pane.Pane, error) {
	first, err := j.remote.Frame(0)
	if err != nil {
		return nil, err
	}
	a.config.Scene = first.Scene
	return []*pane.Pane{pane.New("remote view", "", j.remote, first)}, nil
}

func (j joined) update(a *App) {
	if _, _, refusal := j.remote.Status(); refusal != "" {
		a.console.Complain(errors.New(refusal))
	}
	a.config.Scene = a.panes.Lead().Scene
	a.player.checkRound()
}

func (j joined) status() ui.Message {
	text, live, _ := j.remote.Status()
	return statusLine("Joined: "+text+ui.When(!live, ". Press Enter to carry on alone."), live)
}

// intercept keeps Enter from taking out a character that the server gave.
func (j joined) intercept(a *App, e view.Event) bool {
	if !e.Presses(view.Enter) {
		return false
	}
	if _, live, _ := j.remote.Status(); !live {
		j.leave(a)
		return true
	}
	return a.player.walking()
}

// leave goes on as a local game from the last snapshot.
func (j joined) leave(a *App) bool {
	hz, sleep := a.panes.Lead().Hz, a.panes.Lead().Sleep
	s, err := j.remote.Leave()
	if err != nil {
		a.console.Complain(err)
		return false
	}
	a.mode, a.config.Scene, a.config.Hz, a.config.KeepAwake = playing{}, s, hz, !sleep
	a.restart()
	a.console.announce("Carrying on alone from the last snapshot")
	return true
}

func (j joined) stallServer(a *App, length time.Duration) {
	if err := j.remote.StallServer(length); err != nil {
		a.console.Complain(err)
	} else {
		a.console.Say(fmt.Sprintf("Asked the server to stall for %v", length))
	}
}
