package ui

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
)

// UI is a canvas that remembers what on it can be clicked.
type UI struct {
	view.Canvas
	// KeyName returns what the user's keyboard calls a key, and PressKey acts as if it were pressed.
	KeyName  func(view.Key) string
	PressKey func(view.Key)

	buttons  []button // as last drawn
	cursor   mgl64.Vec2
	hovering bool
	drag     func(cursor mgl64.Vec2) // of the slider that is held
}

type button struct {
	area  view.Rect
	press func()
}

// Begin starts a picture. Buttons light up under the cursor only if it is free.
func (u *UI) Begin(size image.Point, cursorFree bool) {
	u.Reset(size)
	u.buttons, u.hovering = u.buttons[:0], cursorFree && u.drag == nil
}

// Tall reports whether the window has the height for the full layout.
func (u *UI) Tall() bool { return u.Area.H > 600 }

// Handle follows the mouse, and reports whether an event clicked the interface.
func (u *UI) Handle(e view.Event) (taken bool) {
	if !e.IsKey() {
		u.cursor = e.Cursor
	}
	if e.Kind == view.Release && e.Key == view.LeftButton {
		u.Update()
		u.Release()
	}
	for _, b := range slices.Backward(u.buttons) {
		if e.Presses(view.LeftButton) && b.area.Contains(e.Cursor) {
			b.press()
			return true
		}
	}
	return false
}

// Update moves the slider that is held. Call it once in a frame, however often the mouse has moved.
func (u *UI) Update() {
	if u.drag != nil {
		u.drag(u.cursor)
	}
}

// Release lets go of the slider.
func (u *UI) Release() { u.drag = nil }

// Hovers reports whether the cursor is over an area, and free.
func (u *UI) Hovers(area view.Rect) bool { return u.hovering && area.Contains(u.cursor) }

// OnClick makes an area answer clicks.
func (u *UI) OnClick(area view.Rect, press func()) {
	u.buttons = append(u.buttons, button{area, press})
}

// Block keeps the clicks in an area from the world.
func (u *UI) Block(area view.Rect) { u.OnClick(area, func() {}) }

// Button makes an area answer clicks, and lights it under the cursor.
func (u *UI) Button(area view.Rect, radius float64, press func()) {
	if u.OnClick(area, press); u.Hovers(area) {
		u.Fill(area, radius, White.Fade(0.08))
	}
}

// KeyButton makes a click on an area the same as pressing a key.
func (u *UI) KeyButton(area view.Rect, radius float64, key view.Key) {
	u.Button(area, radius, func() { u.PressKey(key) })
}

// Slider makes an area follow a drag. It gives set the share of its width, from 0 to 1.
func (u *UI) Slider(area view.Rect, set func(share float64)) {
	u.OnClick(area, func() {
		u.drag = func(cursor mgl64.Vec2) { set(mgl64.Clamp((cursor[0]-area.X)/area.W, 0, 1)) }
	})
}
