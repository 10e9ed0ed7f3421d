package hud

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// HintHeight is the height of a [Hint].
const HintHeight = 34

// Hint is a key that must be impossible to miss. A click on it presses the key.
type Hint struct {
	Key                 view.Key
	Before, Name, After string
	Face, Ink           view.Color
}

// The hints.
var (
	StallHint    = Hint{'3', "Press", "1–9", "to stall the main thread for that many seconds", ui.Amber, ui.Night}
	StallAllHint = Hint{'3', "Press", "1–9", "to stall every pane for that many seconds", ui.Amber, ui.Night}
	TourHint     = Hint{view.F7, "New here?", "F7", "starts a guided tour", ui.Night.Fade(0.84), ui.White}
)

// Width returns the hint's width.
func (h Hint) Width(u *ui.UI) float64 {
	return u.Width(ui.Strong, h.Before+h.After) + u.KeyWidth(h.Name) + 14 + 2*16
}

// Draw draws the hint from its top left corner.
func (h Hint) Draw(u *ui.UI, x, y float64) {
	area, ink := view.Rect{X: x, Y: y, W: h.Width(u), H: HintHeight}, ui.Strong.In(h.Ink)
	u.Fill(area, HintHeight/2, h.Face)
	u.KeyButton(area, HintHeight/2, h.Key)
	y = area.Centre()[1]
	u.Text(u.Keycap(u.Text(x+16, y, ink, h.Before)+7, y, h.Name, h.Ink, h.Face)+7, y, ink, h.After)
}

// StallBanner is the last picture before the main thread stops, and so stays up for the whole stall.
func StallBanner(u *ui.UI, top float64, length time.Duration) {
	title := fmt.Sprintf("Stalled for %g s", length.Seconds())
	const detail = "The main thread is blocked: no ticks, no frames, no input"
	width := max(u.Width(ui.Display, title), u.Width(ui.Body, detail)) + 56
	area := view.Rect{X: (u.Area.W - width) / 2, Y: top, W: width, H: 92}
	u.Outline(u.Area, 0, 4, ui.Amber)
	u.Fill(area, 14, ui.Amber)
	u.TextCentred(mgl64.Vec2{u.Area.W / 2, area.Y + 34}, ui.Display.In(ui.Night), title)
	u.TextCentred(mgl64.Vec2{u.Area.W / 2, area.Y + 69}, ui.Body.In(ui.Night), detail)
}

// PauseBannerHeight is the height of a [PauseBanner].
const PauseBannerHeight = 42

// PauseBanner frames the window, and stands a title and some keys on a point.
func PauseBanner(u *ui.UI, at mgl64.Vec2, title string, shortcuts ...ui.Shortcut) {
	u.Outline(u.Area, 0, 3, ui.Blue.Fade(0.8))
	width := u.Width(ui.Heading, title) + 2*ui.Padding + 8 + u.WidthOf(shortcuts...)
	area := view.Rect{X: max(at[0]-width/2, ui.Margin), Y: at[1] - PauseBannerHeight, W: width, H: PauseBannerHeight}
	u.Backdrop(area)
	y := area.Centre()[1]
	u.Shortcuts(u.Text(area.X+ui.Padding+2, y, ui.Heading.In(ui.Blue), title)+12, y, shortcuts...)
}

// OffscreenArrows points at whatever has been thrown out of the open part of a pane.
func OffscreenArrows(u *ui.UI, s *world.Snapshot, camera view.Camera, open view.Rect) {
	var labels []view.Rect
	for _, body := range picture.FindOffscreen(s, &camera, open) {
		text := fmt.Sprintf("%.0f m away", body.Distance)
		if math.Abs(body.Towards[1]) > 0.5 && math.Abs(body.Height) > 1 {
			text = fmt.Sprintf("%.0f m %s", math.Abs(body.Height), cmp.Or(ui.When(body.Height < 0, "down"), "up"))
		}
		label := view.Rect{W: u.Width(ui.Strong, text) + 18, H: 24}
		at := body.At.Sub(body.Towards.Mul(46)).Sub(mgl64.Vec2{body.Towards[0] * label.W / 3, 0})
		label.X, label.Y = mgl64.Clamp(at[0]-label.W/2, open.X+4, open.Right()-label.W-4), at[1]-label.H/2
		if slices.ContainsFunc(labels, label.Inset(-12).Overlaps) {
			continue
		}
		labels = append(labels, label)
		u.Arrow(body.At.Sub(body.Towards.Mul(26)), body.At, 3, 9, ui.Amber)
		u.Fill(label, 12, ui.Amber)
		u.TextCentred(label.Centre(), ui.Strong.In(ui.Night), text)
	}
}
