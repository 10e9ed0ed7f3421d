package hud

import (
	"cmp"
	"fmt"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
)

// The bands above compared panes.
const (
	TopBarHeight = 50
	HeaderHeight = 54
)

// FooterHeight returns the height of the band below them.
func FooterHeight(u *ui.UI) float64 {
	if u.Tall() {
		return 182
	}
	return 132
}

// DrawTopBar heads compared panes with what they share, beside the place of [StallAllHint].
func (st Stats) DrawTopBar(u *ui.UI) {
	u.Block(view.Rect{W: u.Area.W, H: TopBarHeight})
	s, right, room := st.Pane.Snapshot, u.Area.W-ui.Margin, u.Area.W-StallAllHint.Width(u)-3*ui.Margin
	sleep := "Sleep is off, since a sleeping body ignores every policy"
	if s.Sleep {
		sleep = "Sleep is on, so bodies at rest ignore every policy"
	}
	facts := fmt.Sprintf("%s%s, %d Hz, %s%s", s.Scene.Name, ui.When(st.Engine != "", " on "+st.Engine), s.Hz, st.frameRate(),
		ui.When(st.Meter.Dropping > 0, "; the first pane "+st.realSpeed()))
	u.TextRight(right, 16, ui.Body, u.Shorten(ui.Body, sleep, room))
	u.TextRight(right, 35, ui.Small, u.Shorten(ui.Small, facts, room))
}

// PaneColor tells right loops from wrong ones, and both from other people's.
func PaneColor(p *pane.Pane) view.Color {
	switch {
	case p.Wrong:
		return ui.Red
	case !p.Local():
		return ui.Blue
	}
	return ui.Green
}

func band(u *ui.UI, area view.Rect) *ui.Column {
	u.Block(area)
	u.Fill(area, 0, ui.Slate)
	return u.Column(area.Inset(ui.Padding - 4))
}

// Header names one of several panes, above its picture, where it can hide nothing that is thrown.
func Header(u *ui.UI, p *pane.Pane, picture view.Rect) {
	area := view.Rect{X: picture.X, Y: picture.Y - HeaderHeight, W: picture.W, H: HeaderHeight}
	c := band(u, area)
	y, word := area.Y+17, cmp.Or(ui.When(p.Wrong, "wrong"), ui.When(!p.Local(), "binding"))
	if end := c.Text(c.X, y, ui.Heading, c.Shorten(ui.Heading, p.Title, c.W-c.KeyWidth(word)-8)); word != "" {
		c.Badge(end+8, y, word, PaneColor(p))
	}
	c.Text(c.X, area.Bottom()-14, ui.Small, c.Shorten(ui.Small, p.About, c.W))
}

// Footer gives one of several panes' energy and verdict, below its picture.
func Footer(u *ui.UI, p *pane.Pane, picture view.Rect) {
	r := p.Report()
	verdictFirst := r != nil && (r.Asked || p.Failure == "")
	if verdictFirst && p.Failure != "" {
		u.Panel(view.Rect{X: picture.X + 8, Y: picture.Centre()[1], W: picture.W - 16}, func(c *ui.Column) { verdict(c, "STOPPED", ui.Red, p.Failure, 2) })
	}
	c := band(u, view.Rect{X: picture.X, Y: picture.Bottom(), W: picture.W, H: FooterHeight(u)})
	bottom := c.Bottom()
	energyLine(c, p)
	if u.Tall() {
		energyPlot(c, p, 40, PaneColor(p))
	} else if !verdictFirst {
		energyPlot(c, p, 26, PaneColor(p))
	}
	if verdictFirst {
		c.Figures(22, Headline(r)...)
	}
	switch lines := int(bottom-c.Y+2) / (ui.LineHeight - 1); {
	case verdictFirst:
		reportVerdict(c, r, ui.When(!r.Asked, "a "+stalltest.Seconds(r.Length.Seconds())+" hitch: "), lines)
	case p.Failure != "":
		verdict(c, "STOPPED", ui.Red, p.Failure, lines)
	default:
		c.Y += 4
		c.Paragraph(ui.Small, "No stall yet. The verdict will appear here.", 2)
	}
}

func energyLine(c *ui.Column, p *pane.Pane) {
	s, y := p.Snapshot, c.Next(ui.LineHeight)
	end := c.Text(c.Text(c.X, y, ui.Small, "Energy")+6, y, ui.Small.In(ui.White), stalltest.Joules(stalltest.Figure(p.Energy)))
	if !p.Local() {
		return
	}
	facts := fmt.Sprintf("%.1f s simulated, %.1f s dropped", s.Time, p.Dropped())
	ticks := stalltest.Count(s.Frame.Ticks, "tick") + " a frame"
	if p.SlowTicks { // what tells the loops apart is then how long a frame takes them
		facts = fmt.Sprintf("%.1f s simulated, %s", s.Time, ticks)
	}
	for _, text := range []string{facts, ticks} {
		if c.Width(ui.Small, text) <= c.Right()-end-8 {
			c.TextRight(c.Right(), y, ui.Small.In(ui.AmberIf(p.SlowTicks, ui.Muted)), text)
			return
		}
	}
}
