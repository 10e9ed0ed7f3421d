package hud

import (
	"cmp"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
)

// CardWidth is the width of a [Card].
const CardWidth = 396

// VerdictColor is green only for a pass.
func VerdictColor(r *stalltest.Report) view.Color {
	switch r.Status {
	case stalltest.Pass:
		return ui.Green
	case stalltest.Fail:
		return ui.Red
	}
	return ui.Amber
}

// verdict writes a status, and why, in at most the given number of lines.
func verdict(c *ui.Column, word string, color view.Color, why string, lines int) {
	y := c.Y + 4
	x := c.Badge(c.X, y+ui.KeyHeight/2, word, color) + 8
	text := c.Column(view.Rect{X: x, Y: y, W: c.Right() - x})
	text.Paragraph(ui.Small.In(color), why, lines)
	c.Y = text.Y + 2
}

func reportVerdict(c *ui.Column, r *stalltest.Report, preface string, lines int) {
	verdict(c, cmp.Or(r.Status.Label(), "WAIT"), VerdictColor(r), preface+r.Conclusion(), lines)
}

// Headline returns the two figures that a stall is judged by. Only one that was measured and judged
// gets the verdict's colour.
func Headline(r *stalltest.Report) []ui.Figure {
	figure := func(value stalltest.Figure, unit func(stalltest.Figure) string, label string, fault stalltest.Fault) ui.Figure {
		f := ui.Figure{Value: unit(value), Label: label, Color: ui.White}
		switch {
		case r.Status == stalltest.Skip:
			f.Value, f.Color = "not tested", ui.Muted
		case !value.Measured():
			f.Color = ui.Muted
		case r.Status == stalltest.Pass || r.Has(fault):
			f.Color = VerdictColor(r)
		}
		return f
	}
	moved := figure(r.Displacement, stalltest.Metres, "displacement", stalltest.Displaced)
	switch {
	case r.Status == "": // until its twin has run, nothing is known of where a moving body should have gone
		moved = figure(r.AtRest, stalltest.Metres, "moved so far", stalltest.Displaced)
	case r.Has(stalltest.TornJoint) && !r.Has(stalltest.Displaced):
		moved = figure(r.JointGap, stalltest.Metres, "joint gap", stalltest.TornJoint)
	case r.Has(stalltest.Parted): // which is chaos, and not the harm
		moved = figure(r.AtRest, stalltest.Metres, "moved from rest", stalltest.Displaced)
	}
	return []ui.Figure{moved, figure(r.EnergyGain, stalltest.Joules, "energy gained", stalltest.GainedEnergy)}
}

// Card shows a single pane's report, until it is closed, and reports whether there is one.
func Card(u *ui.UI, p *pane.Pane, area view.Rect) bool {
	const labelWidth, closeWidth = 96, 24
	r := p.Report()
	if r == nil && p.Failure == "" {
		return false
	}
	area = u.Panel(area, func(c *ui.Column) {
		if p.Failure != "" {
			verdict(c, "STOPPED", ui.Red, p.Failure+" Press "+u.KeyName('R')+" to start again.", 4)
		}
		if r == nil {
			return
		}
		c.W -= closeWidth
		c.Paragraph(ui.Heading, r.Headline(), 2)
		c.W += closeWidth
		reportVerdict(c, r, "", 4)
		c.Rule()
		c.Figures(26, Headline(r)...)
		c.Rule()
		for _, line := range r.Lines() {
			c.Text(c.X, c.Y+(ui.LineHeight-1)/2, ui.Small, line.Label)
			text := c.Column(view.Rect{X: c.X + labelWidth, Y: c.Y, W: c.W - labelWidth})
			text.Paragraph(ui.Small.In(ui.White), line.Text, 2)
			c.Y = text.Y + 1
		}
	})
	// Only this corner takes clicks: the card comes up unasked, perhaps under a cursor that is busy.
	if r != nil && r.Status != "" && p.Failure == "" {
		corner := view.Rect{X: area.Right() - 34, Y: area.Y + 10, W: 24, H: 24}
		u.Button(corner, 6, p.Dismiss)
		u.TextCentred(corner.Centre(), ui.Heading.In(ui.Muted), "×")
	}
	return true
}
