package view

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// EventKind says what happened at the window.
type EventKind uint8

// The kinds of event.
const (
	Press  EventKind = iota
	Repeat           // a held key's auto-repeat
	Release
	Move // of the cursor
	Scroll
	Leave  // the window lost focus or was minimized
	Return // it came back
	Close
	Drop // of a file on the window
)

// Event is one thing that the user did. Events arrive in order, and none is merged or dropped.
type Event struct {
	Kind        EventKind
	Key         Key
	Shift, Ctrl bool
	Cursor      mgl64.Vec2 // in pixels, at the time of the event
	Notches     float64    // of the wheel
	Path        string     // of a dropped file
}

// Key is a key or a mouse button. A printable key is the upper-case character that a US keyboard has
// in its place; a [Layout] says what the user's has.
type Key int

// The keys that print nothing, by GLFW's numbers, and the mouse buttons.
const (
	Escape    Key = 256
	Enter     Key = 257
	Tab       Key = 258
	Backspace Key = 259
	Right     Key = 262
	Left      Key = 263
	Down      Key = 264
	Up        Key = 265
	PageUp    Key = 266
	PageDown  Key = 267
	Home      Key = 268
	F1        Key = 290
	F2        Key = 291
	F3        Key = 292
	F4        Key = 293
	F5        Key = 294
	F6        Key = 295
	F7        Key = 296
	F8        Key = 297
	F9        Key = 298
	F10       Key = 299

	LeftButton   Key = 1000
	RightButton  Key = 1001
	MiddleButton Key = 1002
)

var keyNames = map[Key]string{
	' ': "Space", Escape: "Esc", Enter: "Enter", Tab: "Tab", Backspace: "Backspace", Home: "Home",
	Right: "→", Left: "←", Down: "↓", Up: "↑",
	F1: "F1", F2: "F2", F3: "F3", F4: "F4", F5: "F5", F6: "F6", F7: "F7", F8: "F8", F9: "F9", F10: "F10",
	LeftButton: "Click", RightButton: "Right drag", MiddleButton: "Middle drag",
}

// String returns what is written on the key.
func (k Key) String() string {
	if name, ok := keyNames[k]; ok {
		return name
	}
	return string(rune(k))
}

// IsKey reports whether the keyboard made the event, and not the mouse.
func (e Event) IsKey() bool { return e.Kind != Move && e.Kind != Scroll && e.Key < LeftButton }

// Presses reports whether the event is a press of one of the keys.
func (e Event) Presses(keys ...Key) bool { return e.Kind == Press && slices.Contains(keys, e.Key) }
