package tour

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
)

// The slide's margin and bands, from the top, in a window of 1280 by 720.
const (
	margin                                     = 28
	captionHeight, headerHeight, diagramHeight = 146, 46, 112
)

// Slide draws what surrounds a run's panes, in type that can be read from the back of a room.
type Slide struct {
	*Run
	u     *ui.UI
	scale float64 // of its type and bands: below 1 in a small window, whose canvas shrinks no further
}

// Slide returns the run's slide on an interface.
func (r *Run) Slide(u *ui.UI) Slide {
	return Slide{r, u, mgl64.Clamp(min(u.Area.W/1280, u.Area.H/720), 0.6, 1)}
}

// Panes returns the part of the window that is left for the panes.
func (s Slide) Panes() view.Rect {
	top := captionHeight * s.scale
	if len(s.Step.Panes) > 1 {
		top += headerHeight * s.scale
	}
	return view.Rect{Y: top, W: s.u.Area.W, H: s.u.Area.H - top - diagramHeight*s.scale - hud.BarHeight}
}

// Draw draws the caption, the panes' names and the diagram. areaOf says where a pane is.
func (s Slide) Draw(areaOf func(pane int) view.Rect) {
	u, k := s.u, s.scale
	text := u.Column(view.Rect{X: margin * k, Y: 10 * k, W: u.Area.W - 2*margin*k})
	text.Paragraph(ui.Bold(40*k).In(ui.Amber), s.Step.Title, 1)
	for _, line := range s.Wrap(s.Step.Caption) {
		u.Text(text.X, text.Next(37*k), s.captionStyle(), line)
	}

	for i, p := range s.driver.Panes.All {
		area := areaOf(i)
		if len(s.Step.Panes) > 1 {
			s.header(p, view.Rect{X: area.X, Y: area.Y - headerHeight*k, W: area.W, H: headerHeight * k})
		}
		band := view.Rect{X: area.X, Y: area.Bottom(), W: area.W, H: diagramHeight * k}
		u.Fill(band, 0, ui.Slate)
		band.X, band.W = band.X+margin*k, band.W-2*margin*k
		s.Step.Diagram(s, i, band)
	}
}

func (s Slide) captionStyle() view.Style { return ui.Regular(30 * s.scale) }

// Wrap returns a caption's lines.
func (s Slide) Wrap(caption string) []string {
	return s.u.Wrap(s.captionStyle(), caption, s.u.Area.W-2*margin*s.scale, 2)
}

// color is red for the pane that shows what not to do.
func color(p *pane.Pane) view.Color {
	if p.Uninterpolated {
		return ui.Red
	}
	return hud.PaneColor(p)
}

func (s Slide) header(p *pane.Pane, area view.Rect) {
	u, k, y := s.u, s.scale, area.Centre()[1]
	u.Fill(area, 0, ui.Slate)
	x, about := u.Text(area.X+margin*k, y, ui.Bold(24*k).In(color(p)), p.Title)+14*k, ui.Regular(20*k)
	u.Text(x, y+k, about, u.Shorten(about, p.About, area.Right()-x-8))
}

// DrawBar draws a dot for each step, which goes there, and the presenter's keys.
func (s Slide) DrawBar(index, steps int, goTo func(index int)) {
	u, left, y := s.u, margin*s.scale, s.u.Area.H-hud.BarHeight/2
	for i := range steps {
		dot := view.Rect{X: left - 5 + 20*float64(i), Y: y - 10, W: 20, H: 20}
		u.Button(dot, 10, func() { goTo(i) })
		u.Disc(dot.Centre(), 5, ui.AmberIf(i == index, ui.White.Fade(0.25)))
	}
	keys := []ui.Shortcut{
		{Key: view.Escape, Label: "Leave"}, {Key: view.Backspace, Label: "Back"}, {Key: 'R', Label: "Again"},
		{Key: ' ', Label: cmp.Or(ui.When(index == steps-1, "Finish"), "Next"), Lit: true},
	}
	left = u.Text(left+20*float64(steps)+2, y, ui.Strong, fmt.Sprintf("%d of %d", index+1, steps)) + 16
	right := u.Area.W - ui.Margin - u.WidthOf(keys...)
	u.Shortcuts(right, y, keys...)
	note := "Frames are scripted, so every machine shows the same. The stalls and the physics are real."
	if u.Width(ui.Small, note) > right-left {
		note = "Only the frames are scripted."
	}
	u.Text(left, y, ui.Small, u.Shorten(ui.Small, note, right-left))
}
