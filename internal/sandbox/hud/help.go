package hud

import (
	"github.com/stallbox/stallbox/internal/sandbox/keymap"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
)

// Help lists a key map in a dialog.
func Help(u *ui.UI, keys *keymap.Map) {
	const (
		columns, rows = 3, 20 // a group's heading takes one and a third
		titleHeight   = 50
	)
	area := u.Dialog(1060, titleHeight+rows*26+ui.Padding)
	u.Text(area.X+24, area.Y+32, ui.Heading, "Keys")
	u.TextRight(area.Right()-24, area.Y+32, ui.Small, "Press any key to go on")

	// A narrow window gets smaller type, so that no line is cut short.
	width, step, text := (area.W-36)/columns, (area.H-titleHeight-ui.Padding)/rows, ui.Body
	if width < 300 {
		text.Size = 12
	}
	x, row := area.X+24, 0.0
	next := func(lines float64) float64 { row += lines; return area.Y + titleHeight + (row-0.5)*step }
	for _, group := range keys.Groups {
		if row+1+float64(len(group.Bindings)) > rows {
			x, row = x+width, 0
		}
		u.Text(x, next(1.33), ui.Strong.In(ui.Amber), group.Name)
		indent := 0.0
		for _, b := range group.Bindings {
			indent = max(indent, u.KeyWidth(keys.Name(&b))+10)
		}
		for _, b := range group.Bindings {
			y := next(1)
			u.Key(x, y, keys.Name(&b))
			u.Text(x+indent, y, text, b.About)
		}
	}
}
