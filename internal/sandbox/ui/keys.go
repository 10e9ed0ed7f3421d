package ui

import "github.com/stallbox/stallbox/render/view"

var keyStyle = Bold(12)

// KeyWidth returns the width of a key cap or a badge.
func (u *UI) KeyWidth(name string) float64 { return max(u.Width(keyStyle, name)+10, KeyHeight) }

// Keycap draws a key from x, and returns where it ends.
func (u *UI) Keycap(x, y float64, name string, face, ink view.Color) float64 {
	area := view.Rect{X: x, Y: y - KeyHeight/2, W: u.KeyWidth(name), H: KeyHeight}
	u.Fill(area, 4, face)
	u.TextCentred(area.Centre(), keyStyle.In(ink), name)
	return area.Right()
}

// Key draws a plain key cap, and returns where it ends.
func (u *UI) Key(x, y float64, name string) float64 {
	return u.Keycap(x, y, name, White.Fade(0.13), White)
}

// Badge draws a word in a tinted box, and returns where it ends.
func (u *UI) Badge(x, y float64, word string, color view.Color) float64 {
	return u.Keycap(x, y, word, color.Fade(0.2), color)
}

// Shortcut is a key with what it does, as a button.
type Shortcut struct {
	Key   view.Key
	Label string
	Lit   bool
}

// WidthOf returns the width of a row of shortcuts.
func (u *UI) WidthOf(shortcuts ...Shortcut) (width float64) {
	for _, s := range shortcuts {
		width += u.KeyWidth(u.KeyName(s.Key)) + u.Width(Small, s.Label) + 17
	}
	return width
}

// Shortcuts draws a row of them from x.
func (u *UI) Shortcuts(x, y float64, shortcuts ...Shortcut) {
	for _, s := range shortcuts {
		area := view.Rect{X: x, Y: y - 14, W: u.WidthOf(s), H: 28}
		u.KeyButton(area, 6, s.Key)
		if s.Lit {
			u.Fill(area, 6, White.Fade(0.1))
			u.Text(u.Keycap(x+5, y, u.KeyName(s.Key), White, Night)+5, y, Small.In(White), s.Label)
		} else {
			u.Text(u.Key(x+5, y, u.KeyName(s.Key))+5, y, Small, s.Label)
		}
		x = area.Right()
	}
}
