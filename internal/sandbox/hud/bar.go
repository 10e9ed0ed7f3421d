package hud

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
)

// BarHeight is the height of the bar along the bottom of the window.
const BarHeight = 48

// Bar draws the tools on the left and other keys on the right.
func Bar(u *ui.UI, tools, others []ui.Shortcut) {
	bar := view.Rect{Y: u.Area.H - BarHeight, W: u.Area.W, H: BarHeight}
	u.Block(bar)
	// A narrow window shows fewer tools. Their keys still work, and the help lists them.
	for i := len(tools) - 1; i >= 0 && u.WidthOf(tools...)+u.WidthOf(others...) > bar.W-2*ui.Margin; i-- {
		if !tools[i].Lit {
			tools = slices.Delete(tools, i, i+1)
		}
	}
	y := bar.Centre()[1] + 3
	u.Shortcuts(ui.Margin/2, y, tools...)
	u.Shortcuts(bar.W-ui.Margin/2-u.WidthOf(others...), y, others...)
}

// Track returns the timeline's area, along the top of the bar.
func Track(u *ui.UI) view.Rect {
	return view.Rect{X: ui.Margin, Y: u.Area.H - BarHeight - 6, W: u.Area.W - 2*ui.Margin, H: 16}
}

// Timeline draws the panes' past, with a mark at each stall. Dragging it calls scrub.
func Timeline(u *ui.UI, panes *pane.Group, scrub func(share float64)) {
	track := Track(u)
	u.Slider(track, scrub)
	first, last := panes.Timeline()
	now, y := panes.Lead(), track.Centre()[1]
	place := func(tick int64) mgl64.Vec2 {
		back := float64(last-tick) / float64(max(last-first, 1))
		return mgl64.Vec2{track.Right() - mgl64.Clamp(back, 0, 1)*track.W, y}
	}
	start, knob := mgl64.Vec2{track.X, y}, place(now.Tick)
	inUse := panes.Paused() || now.Tick < last || u.Hovers(track)
	if u.Line(start, place(last), 3, ui.White.Fade(0.16)); inUse {
		u.Line(start, knob, 3, ui.Blue)
	}
	for _, tick := range panes.First().Stalls() {
		if tick >= first && tick <= last {
			u.Fill(view.Rect{X: place(tick)[0] - 1.5, Y: y - 6, W: 3, H: 12}, 1, ui.Amber)
		}
	}
	if !inUse {
		u.Disc(knob, 4, ui.Muted)
		return
	}
	u.Disc(knob, 6.5, ui.White)
	if panes.Several() {
		return // the panes' own panels are there
	}
	text := fmt.Sprintf("tick %d", now.Tick)
	if now.Tick < last {
		text += fmt.Sprintf(", %.2f s back", float64(last-now.Tick)/float64(now.Hz))
	}
	label := view.Rect{Y: y - 36, W: u.Width(ui.Small, text) + 18, H: 24}
	label.X = mgl64.Clamp(knob[0]-label.W/2, track.X, track.Right()-label.W)
	u.Fill(label, 6, ui.Night.Fade(0.92))
	u.TextCentred(label.Centre(), ui.Small.In(ui.White), text)
}
