package ui

import "github.com/stallbox/stallbox/render/view"

// Column lays lines out from the top of an area down.
type Column struct {
	*UI
	view.Rect // what is left; Y is the top of the next line
}

// Column returns a column that fills an area.
func (u *UI) Column(area view.Rect) *Column { return &Column{u, area} }

// Next takes a line of the given height, and returns its middle.
func (c *Column) Next(height float64) float64 {
	c.Y += height
	return c.Y - height/2
}

// Paragraph writes text in at most the given number of lines.
func (c *Column) Paragraph(style view.Style, text string, most int) {
	for _, line := range c.Wrap(style, text, c.W, most) {
		c.Text(c.X, c.Next(max(style.Size+5, 1.22*style.Size)), style, line)
	}
}

// Row writes a label on the left and its value on the right.
func (c *Column) Row(label, value string, color view.Color) {
	y := c.Next(LineHeight)
	end := c.Text(c.X, y, Small, label)
	c.TextRight(c.Right(), y, Small.In(color), c.Shorten(Small, value, c.Right()-end-8))
}

// Rule draws a line across.
func (c *Column) Rule() { c.Fill(view.Rect{X: c.X, Y: c.Next(11), W: c.W, H: 1}, 0, White.Fade(0.09)) }

// Figure is a number with what it means.
type Figure struct {
	Value, Label string
	Color        view.Color
}

// Figures writes figures side by side, each in type of the given size over its label.
func (c *Column) Figures(size float64, figures ...Figure) {
	label := Regular(max(Small.Size, size/2)).In(Muted)
	values, labels, width := c.Next(size+8), c.Next(label.Size+4), c.W/float64(len(figures))
	for i, figure := range figures {
		x, style := c.X+float64(i)*width, Bold(size).In(figure.Color)
		if c.Width(style, figure.Value) > width-4 {
			style.Size = min(size, Heading.Size)
		}
		c.Text(x, values, style, c.Shorten(style, figure.Value, width-4))
		c.Text(x, labels, label, c.Shorten(label, figure.Label, width))
	}
}

// Gauge draws a bar that is filled to a share of its length.
func (u *UI) Gauge(area view.Rect, share float64, color view.Color) {
	u.Fill(area, area.H/2, White.Fade(0.14))
	area.W *= share
	u.Fill(area, area.H/2, color)
}

// Panel draws a panel from the top of an area down, as tall as what fills it, and returns its area.
func (u *UI) Panel(area view.Rect, fill func(*Column)) view.Rect {
	first := len(u.Quads)
	content := u.Column(view.Rect{X: area.X + Padding, Y: area.Y + Padding - 4, W: area.W - 2*Padding})
	fill(content)
	area.H = content.Y + Padding - 4 - area.Y
	u.Beneath(first, func() { u.Backdrop(area) })
	return area
}

// Backdrop draws a panel's background.
func (u *UI) Backdrop(area view.Rect) {
	u.Fill(area, 10, Night.Fade(0.84))
	u.Outline(area, 10, 1, White.Fade(0.07))
}

// Dialog dims all that is drawn so far, takes its clicks, and returns an area in the middle.
func (u *UI) Dialog(width, height float64) view.Rect {
	u.buttons, u.drag = u.buttons[:0], nil
	u.Fill(u.Area, 0, Night.Fade(0.55))
	width, height = min(width, u.Area.W-2*Margin), min(height, u.Area.H-2*Margin)
	area := view.Rect{X: (u.Area.W - width) / 2, Y: (u.Area.H - height) / 2, W: width, H: height}
	u.Fill(area, 14, Slate)
	u.Outline(area, 14, 1, White.Fade(0.1))
	return area
}
