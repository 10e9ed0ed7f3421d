package sandbox

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// Compared returns the panes that compare shows unless it is told otherwise.
func Compared() []PaneSpec { return specsOf(stalltest.Fixed, stalltest.Clamp, stalltest.Raw) }

func specsOf(policies ...stalltest.Policy) (lineup []PaneSpec) {
	for _, policy := range policies {
		lineup = append(lineup, PaneSpec{Policy: policy})
	}
	return lineup
}

// lineups remembers which panes the compare keys show next.
type lineups struct {
	last []PaneSpec
	turn int
}

func (l *lineups) next(engines []Engine) []PaneSpec {
	var eachEngine []PaneSpec
	for _, engine := range engines {
		eachEngine = append(eachEngine, PaneSpec{Policy: stalltest.Fixed, Engine: engine.Name})
	}
	choices := [][]PaneSpec{specsOf(stalltest.Fixed, stalltest.Uncapped), specsOf(stalltest.Policies()...), eachEngine, Compared()}
	l.turn++
	return choices[(l.turn-1)%len(choices)]
}

// comparing shows one scene in several panes.
type comparing struct {
	playing
	// What there is to go back to. That pane is the first if it can be, and otherwise waits out of sight.
	home     *pane.Pane
	homeSpec PaneSpec
	sleep    bool

	bindings bool // some panes simulate elsewhere
}

func (c *comparing) start(a *App) ([]*pane.Pane, error) {
	panes, err := c.playing.start(a)
	c.home, c.homeSpec, c.bindings = panes[0], a.config.Lineup[0], slices.ContainsFunc(a.config.Lineup, PaneSpec.isBinding)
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

// compare carries the home world on, as it stands, in each pane of a lineup.
func (c *comparing) compare(a *App, lineup []PaneSpec) {
	a.driver.Spend()
	a.pointer.ReleaseAll()
	a.config.Lineup, c.bindings = lineup, slices.ContainsFunc(lineup, PaneSpec.isBinding)
	if c.home.Failure != "" {
		a.restart()
		return
	}
	a.show(c.fork(&a.config))
	// Nobody holds the buttons that the copies inherit.
	a.panes.Send(world.Command{Action: world.Release})
	a.panes.Send(world.Command{Action: world.Walk})
	a.settings.sendSleep()
}

// fork copies the home pane for a lineup. One engine cannot take over another's world, so panes of
// different engines all start from it as a scene, in which the same id names the same thing.
func (c *comparing) fork(config *Config) (panes []*pane.Pane) {
	elsewhere := func(e PaneSpec) bool {
		return e.isBinding() || config.engineOf(e).Name != config.engineOf(c.homeSpec).Name
	}
	if slices.ContainsFunc(config.Lineup, elsewhere) {
		return config.newPanes(c.home.Snapshot.Capture())
	}
	for i, spec := range config.Lineup {
		if i == 0 && spec.Policy.Name == c.homeSpec.Policy.Name {
			panes = append(panes, c.home)
		} else {
			panes = append(panes, pane.Local(spec.title(), c.home.Runner.World().Clone(), spec.Policy))
		}
	}
	return panes
}

// toggleCompare goes back to the home pane.
func (c *comparing) toggleCompare(a *App) {
	a.driver.Spend()
	a.lineups.last, a.config.Engine = a.config.Lineup, cmp.Or(c.homeSpec.Engine, a.config.Engine)
	a.mode, a.config.Lineup, a.config.KeepAwake = playing{}, specsOf(c.homeSpec.Policy), !c.sleep
	c.home.Title = a.config.Lineup[0].title()
	a.show([]*pane.Pane{c.home})
	if c.home.Snapshot.Sleep != c.sleep {
		a.settings.sendSleep()
	}
}

func (*comparing) paneArea(u *ui.UI) view.Rect {
	const top = hud.TopBarHeight + hud.HeaderHeight
	return view.Rect{Y: top, W: u.Area.W, H: u.Area.H - top - hud.FooterHeight(u) - hud.BarHeight}
}

func (c *comparing) draw(a *App) mgl64.Vec2 {
	u, stats := &a.ui, c.stats(a)
	stats.Engine = ui.When(a.config.Lineup[0].Engine == "", stats.Engine) // or else the headers name the engines
	if stats.DrawTopBar(u); !a.screens.paused() {
		hud.StallAllHint.Draw(u, ui.Margin, (hud.TopBarHeight-hud.HintHeight)/2)
	}
	_, selectedIn := a.pointer.Selected()
	for i, p := range a.panes.All {
		area := a.viewport.Area(i)
		hud.Header(u, p, area)
		hud.OffscreenArrows(u, p.Snapshot, a.viewport.Orbit.Camera(area), area)
		if hud.Footer(u, p, area); p == selectedIn {
			c.drawInspector(a, view.Rect{X: area.X + 8, Y: area.Y + 8, W: min(area.W-16, hud.StatsWidth)})
		}
	}
	if !a.screens.covered() {
		c.drawBar(a)
		c.drawMessages(a, mgl64.Vec2{u.Area.W / 2, a.viewport.Area(0).Bottom()})
	}
	return mgl64.Vec2{0, (hud.TopBarHeight + hud.PauseBannerHeight) / 2} // the hint's place, which hides no pane
}
