package ui

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
)

// Message is a line of text for the user. An empty one is not drawn.
type Message struct {
	Text  string
	Color view.Color
}

// Messages stacks messages up from a point, and returns the point above the last.
func (u *UI) Messages(at mgl64.Vec2, messages ...Message) mgl64.Vec2 {
	for _, m := range messages {
		if m.Text == "" {
			continue
		}
		lines, width := u.Wrap(Body, m.Text, min(2*(u.Area.W-at[0])-4*Margin, 900), 3), 0.0
		for _, line := range lines {
			width = max(width, u.Width(Body, line))
		}
		height := float64(len(lines))*LineHeight + 10
		area := view.Rect{X: at[0] - width/2 - Padding, Y: at[1] - height, W: width + 2*Padding, H: height}
		u.Fill(area, 14, Night.Fade(0.92))
		u.Outline(area, 14, 1, m.Color.Fade(0.35))
		for i, line := range lines {
			u.Text(area.X+Padding, area.Y+5+(float64(i)+0.5)*LineHeight, Body.In(m.Color), line)
		}
		at[1] = area.Y - 6
	}
	return at
}

// Toast is a message that says what just happened, and goes by itself.
type Toast struct {
	Message
	left float64 // seconds on screen
}

// Say shows a line for a moment.
func (t *Toast) Say(text string) { *t = Toast{Message{text, White}, 3.5} }

// Complain shows an error, for longer.
func (t *Toast) Complain(err error) { *t = Toast{Message{err.Error(), Red}, 8} }

// Age lets a frame pass. A long one counts as short, so that nothing goes unread.
func (t *Toast) Age(seconds float64) {
	if t.left -= min(seconds, 0.1); t.left <= 0 {
		*t = Toast{}
	}
}
