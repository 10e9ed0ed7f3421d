package sandbox

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// comparing shows one scene in several panes.
type comparing struct {
	playing
	// What there is to go back to. That pane is the first if it can be, and otherwise waits out of sight.
	home      *pane.Pane
	homeEntry Entry
	sleep     bool

	bindings bool // some panes simulate elsewhere
}

// lineups remembers which panes the compare key shows next.
type lineups struct {
	last []Entry
	turn int
}

// Compared returns the panes that compare shows unless it is told otherwise.
func Compared() []Entry { return entries(stalltest.Fixed, stalltest.Clamp, stalltest.Raw) }

func entries(policies ...stalltest.Policy) (lineup []Entry) {
	for _, policy := range policies {
		lineup = append(lineup, Entry{Policy: policy})
	}
	return lineup
}

func (c *comparing) start(a *App) ([]*pane.Pane, error) {
	panes, err := c.playing.start(a)
	c.home, c.homeEntry, c.bindings = panes[0], a.config.Lineup[0], slices.ContainsFunc(a.config.Lineup, Entry.foreign)
	return panes, err
}

// reset builds the panes anew, since wrong policies leave them in states that nothing should inherit.
func (*comparing) reset(a *App) { a.restart() }

func (c *comparing) abilities() (ability, string) {
	if c.bindings {
		return everythingAlone &^ rewinding, "beside a binding"
	}
	return c.playing.abilities()
}

func (*comparing) stage(a *App) view.Rect {
	return view.Rect{Y: stripHeight + headerHeight, W: a.canvas.Area.W, H: a.canvas.Area.H - stripHeight - headerHeight - a.footerHeight() - barHeight}
}

func (*comparing) draw(a *App, covered bool) {
	a.drawStrip()
	for i, p := range a.panes.All {
		a.drawCompared(p, a.layout[i])
	}
	if !covered {
		a.drawFoot(mgl64.Vec2{a.canvas.Area.W / 2, a.layout[0].Bottom()})
	}
}

func (a *App) toggleCompare() {
	if c, is := a.mode.(*comparing); is {
		c.goHome(a)
	} else {
		a.compare(a.lineups.last)
	}
}

func (a *App) nextLineup() {
	var engines []Entry
	for _, engine := range a.config.Engines {
		engines = append(engines, Entry{Policy: stalltest.Fixed, Engine: engine.Name})
	}
	choices := [][]Entry{entries(stalltest.Fixed, stalltest.Uncapped), entries(stalltest.Policies()...), engines, Compared()}
	a.compare(choices[a.lineups.turn%len(choices)])
	a.lineups.turn++
}

// compare carries the world on, as it stands, in each pane of a lineup.
func (a *App) compare(lineup []Entry) {
	a.spendFrame()
	a.releaseAll()
	c, already := a.mode.(*comparing)
	if !already {
		c = &comparing{home: a.panes.First(), homeEntry: a.config.Lineup[0], sleep: a.lead().Sleep}
		a.mode, a.config.KeepAwake = c, true
	}
	a.config.Lineup, c.bindings = lineup, slices.ContainsFunc(lineup, Entry.foreign)
	if c.home.Failure != "" {
		a.restart()
		return
	}
	a.show(c.fork(&a.config))
	// Nobody holds the buttons that the copies inherit.
	a.panes.Send(world.Command{Action: world.Release})
	a.panes.Send(world.Command{Action: world.Walk})
	a.sendSleep()
}

// fork copies the home pane for a lineup. One engine cannot take over another's world, so panes of
// different engines all start from it as a scene, in which the same id names the same thing.
func (c *comparing) fork(config *Config) (panes []*pane.Pane) {
	elsewhere := func(e Entry) bool { return e.foreign() || config.engineOf(e).Name != config.engineOf(c.homeEntry).Name }
	if slices.ContainsFunc(config.Lineup, elsewhere) {
		return config.newPanes(c.home.Snapshot.Capture())
	}
	for i, entry := range config.Lineup {
		if i == 0 && entry.Policy.Name == c.homeEntry.Policy.Name {
			panes = append(panes, c.home)
		} else {
			panes = append(panes, pane.Local(entry.title(), c.home.Runner.World().Clone(), entry.Policy))
		}
	}
	return panes
}

func (c *comparing) goHome(a *App) {
	a.spendFrame()
	a.lineups.last, a.config.Engine = a.config.Lineup, cmp.Or(c.homeEntry.Engine, a.config.Engine)
	a.mode, a.config.Lineup, a.config.KeepAwake = playing{}, entries(c.homeEntry.Policy), !c.sleep
	c.home.Title = a.config.Lineup[0].title()
	a.show([]*pane.Pane{c.home})
	if c.home.Snapshot.Sleep != c.sleep {
		a.sendSleep()
	}
}
