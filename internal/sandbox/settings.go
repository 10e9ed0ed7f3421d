package sandbox

import (
	"slices"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/tools"
	"github.com/stallbox/stallbox/world"
)

// settings changes how the worlds are built: their engine, their tick rate, and sleep.
type settings struct {
	config  *Config
	panes   *pane.Group
	console *console
	restart func()

	usualHz   int   // to go back to from the slowest tick rate
	sleepTick int64 // the tick that consumes the last change to sleep
}

func (s *settings) nextEngine() {
	engines, current := s.config.Engines, s.config.engineOf(PaneSpec{}).Name
	index := slices.IndexFunc(engines, func(e Engine) bool { return e.Name == current })
	s.config.Engine = engines[(index+1)%len(engines)].Name
	s.console.Say("Started again on " + s.config.Engine)
	s.restart()
}

func (s *settings) toggleSlowestHz() {
	if s.config.Hz == world.MinHz {
		s.config.Hz = s.usualHz
	} else {
		s.usualHz, s.config.Hz = s.config.Hz, world.MinHz
	}
	s.restart()
}

func (s *settings) toggleSleep() {
	if s.panes.Paused() {
		s.console.Say(tools.PausedRefusal)
		return
	}
	// The world has the last word, since a rewind or another player may have changed it.
	if now := s.panes.Lead(); s.sleepTick != now.Tick+1 {
		s.config.KeepAwake = !now.Sleep
	}
	if s.config.KeepAwake = !s.config.KeepAwake; slices.ContainsFunc(s.config.Lineup, PaneSpec.isBinding) {
		s.restart() // a binding is told of sleep only when it loads
	} else {
		s.sendSleep()
	}
}

// sendSleep tells the worlds whether their bodies may sleep.
func (s *settings) sendSleep() {
	if s.sleepTick = s.panes.Lead().Tick + 1; s.config.KeepAwake {
		s.panes.Send(world.Command{Action: world.SleepOff})
	} else {
		s.panes.Send(world.Command{Action: world.SleepOn})
	}
}
