package tour

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
)

// Diagram draws what a step shows under one of its panes.
type Diagram func(s Slide, pane int, area view.Rect)

func (s Slide) figures(area view.Rect, figures ...ui.Figure) {
	area.Y += 16 * s.scale
	s.u.Column(area).Figures(42*s.scale, figures...)
}

// verdict counts down to the stall, and then shows what it did.
func verdict(s Slide, pane int, area view.Rect) {
	u, k, r := s.u, s.scale, s.driver.Panes.All[pane].Report()
	if r == nil {
		text := fmt.Sprintf("At rest. The stall comes in %.0f s.", max(1, math.Ceil(s.driver.UntilStall().Seconds())))
		if s.driver.Blocking() > 0 {
			text = "Frozen. One long frame comes next."
		}
		u.Text(area.X, area.Centre()[1], ui.Regular(26*k).In(ui.Muted), text)
		return
	}
	badge := view.Rect{X: area.Right() - 124*k, Y: area.Centre()[1] - 28*k, W: 124 * k, H: 56 * k}
	area.W -= badge.W
	if s.figures(area, hud.Headline(r)...); r.Status != "" {
		u.Fill(badge, 10*k, hud.VerdictColor(r))
		u.TextCentred(badge.Centre(), ui.Bold(32*k).In(ui.Night), r.Status.Label())
	}
}

// frameCost shows how many ticks a pane's last frame ran, and how long they took.
func frameCost(s Slide, pane int, area view.Rect) {
	p := s.driver.Panes.All[pane]
	ticks, color := p.Snapshot.Frame.Ticks, hud.PaneColor(p)
	s.figures(area,
		ui.Figure{Value: fmt.Sprint(ticks), Label: "ticks in its last frame", Color: color},
		ui.Figure{Value: fmt.Sprintf("%.0f ms", 1000*float64(ticks)*p.SlowTickCost().Seconds()), Label: "that frame's length", Color: color})
}

// drawnPath plots where the tracked body was drawn in each of the last frames: a curve, or stairs.
func drawnPath(s Slide, pane int, area view.Rect) {
	const shown, leastSpan = 150, 2.0 // frames, and metres
	u, k, path := s.u, s.scale, s.paths[pane]
	if len(path) == 0 {
		return
	}
	label := u.Column(view.Rect{X: area.X, Y: area.Centre()[1] - 25*k, W: 130 * k})
	label.Paragraph(ui.Regular(20*k).In(ui.Muted), "Where the ball is drawn", 2)
	plot := view.Rect{X: label.Right() + 8, Y: area.Y + 14*k, W: area.Right() - label.Right() - 8, H: area.H - 28*k}
	low := slices.Min(path)
	span := max(slices.Max(path)-low, leastSpan)
	path = path[max(0, len(path)-shown):]
	at := func(frame int) mgl64.Vec2 {
		return mgl64.Vec2{plot.X + plot.W*float64(frame)/shown, plot.Bottom() - plot.H*(path[frame]-low)/span}
	}
	for frame := 1; frame < len(path); frame++ {
		u.Line(at(frame-1), at(frame), 3*k, color(s.driver.Panes.All[pane]))
	}
	u.Disc(at(len(path)-1), 6*k, ui.White)
}

// nextCommands lists the ways to test something of one's own.
func nextCommands(s Slide, _ int, area view.Rect) {
	list, size := s.u.Column(area), 25*s.scale
	list.Y += 5 * s.scale
	for _, command := range [][2]string{
		{"Your character", "stallbox stall hero.glb"},
		{"Your engine's loop", "stallbox check -- ./my-binding"},
		{"Your running game", "stallbox watch http://localhost:5173"},
	} {
		y := list.Next(34 * s.scale)
		list.Text(area.X, y, ui.Regular(size).In(ui.Muted), command[0])
		list.Text(area.X+10*size, y, ui.Bold(size), command[1])
	}
}

// accumulator lays the last few seconds out twice: as the frames that came, and as the ticks that
// they became. The gap between the two rows' ends is what the accumulator holds.
func accumulator(s Slide, _ int, area view.Rect) {
	const shown = 3.3 // s
	u, k, t := s.u, s.scale, s.Trace
	label, height, in, out := ui.Bold(22*k), 34*k, area.Y+31*k, area.Y+81*k
	rows := view.Rect{X: area.X + 122*k, W: area.W - (122+214)*k}
	x := func(at float64) float64 { return rows.X + rows.W*max(0, at-max(0, t.Now-shown))/shown }
	block := func(span Span, y float64, color view.Color, text string) {
		box := view.Rect{X: x(span.From), Y: y - height/2, W: x(span.To) - x(span.From) - 2, H: height}
		if box.W > 0 {
			u.Fill(box, 3, color)
		}
		if text != "" && u.Width(label, text) < box.W {
			u.TextCentred(box.Centre(), label.In(ui.Night), text)
		}
	}
	u.Text(area.X, in, label, "Frames in")
	u.Text(area.X, out, label, "Ticks out")
	for _, frame := range t.Frames {
		block(frame, in, ui.AmberIf(frame.Stall, ui.Muted.Fade(0.6)), ui.When(frame.Stall && s.Step.Presses == nil, "stall"))
	}
	for _, dropped := range t.Dropped {
		block(dropped, out, ui.Red, "dropped")
	}
	block(Span{From: t.Spent, To: t.Now}, out, ui.White, "")
	for _, tick := range t.Ticks {
		if tick.Presses > 0 {
			block(tick, out, ui.Green, "")
			if middle := x((tick.From+tick.To)/2) - 1; middle > rows.X {
				u.TextCentred(mgl64.Vec2{middle, out}, ui.Bold(17*k).In(ui.Night), fmt.Sprint(tick.Presses))
			}
		} else {
			block(tick, out, ui.Blue.Fade(0.8), "")
		}
	}
	for _, press := range s.Step.Presses[:s.pressed] {
		if at := (mgl64.Vec2{x(press.Seconds()), in}); at[0] > rows.X {
			u.Disc(at, 13*k, ui.Night)
			u.Disc(at, 10*k, ui.Green)
		}
	}

	side, now := view.Rect{X: rows.Right() + 24*k, Y: area.Y, W: 190 * k}, s.driver.Panes.Lead()
	if s.Step.Presses != nil {
		s.figures(side, ui.Figure{Value: fmt.Sprint(s.pressed), Label: "presses", Color: ui.Green},
			ui.Figure{Value: fmt.Sprint(len(now.Bodies) - len(now.Scene.Bodies)), Label: "crates", Color: ui.Green})
		return
	}
	side.Y -= 10 * k
	s.figures(side, ui.Figure{Value: fmt.Sprintf("%.0f%%", 100*now.Frame.Alpha), Label: "of a tick is left over", Color: ui.White})
	u.Gauge(view.Rect{X: side.X, Y: area.Y + 90*k, W: side.W, H: 9 * k}, now.Frame.Alpha, ui.White)
}
