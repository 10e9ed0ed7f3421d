package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/tools"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// playing is one world of the user's own.
type playing struct{}

func (playing) start(a *App) ([]*pane.Pane, error) {
	panes := a.config.newPanes(a.config.Scene)
	note, err := a.config.Started(panes[0].Runner, a.config.engineOf(a.config.Lineup[0]).Name)
	if note != "" {
		a.console.Say(note)
	}
	return panes, err
}

func (playing) startingView(s *scene.Scene) viewport.Viewpoint { return viewport.StartingView(s) }
func (playing) leave(*App) bool                                { return true }
func (playing) abilities() (ability, string)                   { return everythingAlone, "here" }
func (playing) update(a *App)                                  { a.player.checkRound() }
func (playing) intercept(*App, view.Event) bool                { return false }
func (playing) status() ui.Message                             { return ui.Message{} }

// reset is a command, so that it records and rewinds. A world that has blown up obeys none.
func (m playing) reset(a *App) {
	if a.panes.First().Failure != "" {
		a.restart()
	} else {
		m.sendReset(a)
	}
}

func (playing) sendReset(a *App) {
	a.screens.Reset(playScreen{})
	a.driver.SetPaused(false) // or the pause would swallow the command
	a.pointer.Deselect()
	a.panes.First().Dismiss()
	a.panes.Send(world.Command{Action: world.Reset})
}

func (playing) stallServer(a *App, _ time.Duration) { a.console.Say("Not outside a joined game") }

func (m playing) toggleCompare(a *App) { m.compare(a, a.lineups.last) }

func (playing) compare(a *App, lineup []PaneSpec) {
	a.driver.Spend()
	c := &comparing{home: a.panes.First(), homeSpec: a.config.Lineup[0], sleep: a.panes.Lead().Sleep}
	a.mode, a.config.KeepAwake = c, true
	c.compare(a, lineup)
}

func (playing) paneArea(u *ui.UI) view.Rect {
	return view.Rect{W: u.Area.W, H: u.Area.H - hud.BarHeight}
}

func (m playing) draw(a *App) mgl64.Vec2 {
	const tickLabelRoom = 22 // that messages leave above the timeline
	u, p, area := &a.ui, a.panes.First(), a.viewport.Area(0)
	if a.screens.covered() {
		return mgl64.Vec2{}
	}
	left := view.Rect{X: ui.Margin, Y: ui.Margin, W: hud.StatsWidth}
	card := view.Rect{X: area.Right() - ui.Margin - hud.CardWidth, Y: ui.Margin, W: hud.CardWidth}
	if top := float64(ui.Margin + hud.HintHeight); p.Wrong {
		hud.OffscreenArrows(u, p.Snapshot, a.viewport.Orbit.Camera(area), view.Rect{X: left.Right(), Y: top, W: card.X - left.Right(), H: area.H - top})
	}
	left.Y = u.Panel(left, m.stats(a).Draw).Bottom() + 8
	if !m.drawInspector(a, left) && a.player.walking() && a.can(editing) {
		hud.CharacterKeys(u, left, p.Snapshot, &a.keys)
	}

	m.drawHints(a, left.Right()+ui.Margin, card, hud.Card(u, p, card))

	foot := mgl64.Vec2{area.W / 2, area.Bottom() - tickLabelRoom}
	if area.H < 500 { // the panels on the left may reach that far down
		foot[0] += left.Right() / 2
	}
	m.drawBar(a)
	return m.drawMessages(a, foot)
}

// drawHints puts the stall's hint as near the middle as it can, between the stats and the corner on the
// right. That holds the card or, in a built-in scene, the tour's hint. A narrow window goes without.
func (playing) drawHints(a *App, left float64, card view.Rect, carded bool) {
	u, right := &a.ui, card.X
	width := hud.StallHint.Width(u)
	if !carded {
		right = card.Right()
		if x := right - hud.TourHint.Width(u); a.can(switchingView) && a.config.File == "" && left+width+ui.Margin <= x {
			right = x
			hud.TourHint.Draw(u, x, ui.Margin)
		}
	}
	if x := min(max((u.Area.W-width)/2, left), right-ui.Margin-width); x >= left {
		hud.StallHint.Draw(u, x, ui.Margin)
	}
}

func (playing) stats(a *App) hud.Stats {
	return hud.Stats{
		Pane: a.panes.First(), Engine: a.config.engineOf(a.config.Lineup[0]).Name,
		FrameCap: a.limiter.String(), Meter: &a.driver.Meter, Speed: a.panes.Speed(),
	}
}

// drawInspector describes the body that was clicked, and reports whether there is one.
func (playing) drawInspector(a *App, area view.Rect) bool {
	hit, p := a.pointer.Selected()
	id, found := tools.BodyOf(p.Snapshot, hit)
	if found {
		hud.Inspector(&a.ui, area, p.Snapshot, id, ui.When(a.pointer.Tool.Action == world.Teleport, "Now click where it should go"))
	}
	return found
}

// drawBar draws the timeline, the tools and the ways to other screens.
func (playing) drawBar(a *App) {
	var left, right []ui.Shortcut
	add := func(row *[]ui.Shortcut, needs ability, key view.Key, label string, lit bool) {
		if a.can(needs) {
			*row = append(*row, ui.Shortcut{Key: key, Label: label, Lit: lit})
		}
	}
	for _, tool := range tools.All {
		add(&left, editing, tool.Key, tool.Name, tool == *a.pointer.Tool)
	}
	add(&right, simulating, 'P', "Pause", a.panes.Paused())
	add(&right, 0, 'R', "Reset", false)
	add(&right, switchingView, view.Tab, "Compare", a.panes.Several())
	add(&right, switchingView, view.F7, "Tour", false)
	add(&right, 0, view.Escape, "Scenes", false)
	add(&right, 0, 'H', "Help", false)
	if hud.Bar(&a.ui, left, right); a.can(rewinding) {
		hud.Timeline(&a.ui, &a.panes, a.timeline.scrubTo)
	}
}

// drawMessages stacks up what is switched on, what is wrong and what just happened, and returns the point above them.
func (playing) drawMessages(a *App, foot mgl64.Vec2) mgl64.Vec2 {
	o, wait := &a.viewport.Options, a.driver.UntilStall()
	switchedOn := slices.DeleteFunc([]string{
		ui.When(o.Mode != picture.Skins, o.Mode.String()),
		ui.When(o.Uninterpolated, "Interpolation off"),
		ui.When(o.Ghosts, "Ghosts: the last tick is white, the one before blue"),
		ui.When(a.panes.Lead().Hz == world.MinHz, fmt.Sprintf("%d ticks a second", world.MinHz)),
		ui.When(a.panes.Speed() != 1, fmt.Sprintf("Time × %g", a.panes.Speed())),
		ui.When(a.limiter.jitter, "Jittered frames"),
		ui.When(a.panes.SlowTicks(), fmt.Sprintf("Each tick is charged %.0f ms", 1000*a.panes.First().SlowTickCost().Seconds())),
		ui.When(a.driver.RealTime() && wait > 2*time.Second, fmt.Sprintf("The scripted stall comes in %.0f s", wait.Seconds())),
	}, func(text string) bool { return text == "" })
	mistake := ui.Message{Color: ui.Red}
	if err := a.scenes.file.mistake; err != nil {
		mistake.Text = "The last good scene runs on. " + err.Error()
	}
	return a.ui.Messages(foot.Sub(mgl64.Vec2{0, ui.Margin}),
		ui.Message{Text: strings.Join(switchedOn, "  ·  "), Color: ui.Amber}, a.mode.status(), mistake, a.console.Message)
}
