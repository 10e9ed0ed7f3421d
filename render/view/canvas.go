package view

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Quad is a flat shape in pixels, laid out as the vertex shader reads it: a rounded rectangle at any
// angle, which also makes lines, discs and rings, or a glyph.
type Quad struct {
	Box   mgl32.Vec4 // the centre and the half size
	Form  mgl32.Vec4 // the direction of its x axis, the corner radius, and the outline's width or zero to fill
	Glyph mgl32.Vec2 // the glyph's corner in the atlas; negative for a shape
	Color Color
}

// Style is how text is set.
type Style struct {
	Typeface Typeface
	Size     float64
	Color    Color
}

// In returns the style in another colour.
func (s Style) In(color Color) Style {
	s.Color = color
	return s
}

// The interface is laid out for this size, and grows with a larger window.
const (
	designWidth, designHeight = 1280, 720
	smallestScale             = 0.8 // text stays legible, and the layout gives way instead
)

// SmallestWindow is the size below which the layout no longer fits.
var SmallestWindow = image.Pt(640, 400)

// Canvas turns shapes and text into quads. Its unit is a pixel of a 1280×720 window.
type Canvas struct {
	Area  Rect    // the whole window
	Scale float64 // pixels to the unit
	Quads []Quad
	Atlas Atlas
}

// Reset empties the canvas for a window of the given size.
func (c *Canvas) Reset(size image.Point) {
	w, h := float64(size.X), float64(size.Y)
	c.Scale = max(smallestScale, math.Floor(10*min(w/designWidth, h/designHeight))/10)
	c.Area, c.Quads = Rect{0, 0, w / c.Scale, h / c.Scale}, c.Quads[:0]
	c.Atlas.startFrame(atlasSide * int(math.Ceil(c.Scale/2)))
}

func (c *Canvas) shape(centre, half, axis mgl64.Vec2, radius, outline float64, color Color) {
	c.Quads = append(c.Quads, Quad{
		Box:   mgl32.Vec4{float32(centre[0]), float32(centre[1]), float32(half[0]), float32(half[1])},
		Form:  mgl32.Vec4{float32(axis[0]), float32(axis[1]), float32(min(radius, half[0], half[1])), float32(outline)},
		Glyph: mgl32.Vec2{-1, -1},
		Color: color,
	})
}

// Beneath puts what a function draws under every quad from the given index on.
func (c *Canvas) Beneath(index int, draw func()) {
	end := len(c.Quads)
	draw()
	c.Quads = slices.Insert(c.Quads[:end], index, slices.Clone(c.Quads[end:])...)
}

// Fill draws a rectangle with round corners.
func (c *Canvas) Fill(r Rect, radius float64, color Color) { c.Outline(r, radius, 0, color) }

// Outline draws the edge of a rectangle with round corners, inside it.
func (c *Canvas) Outline(r Rect, radius, width float64, color Color) {
	r = r.Pixels(c.Scale)
	c.shape(r.Centre(), mgl64.Vec2{r.W / 2, r.H / 2}, mgl64.Vec2{1, 0}, radius*c.Scale, math.Round(width*c.Scale), color)
}

// Disc draws a filled circle.
func (c *Canvas) Disc(centre mgl64.Vec2, radius float64, color Color) {
	c.Line(centre, centre, 2*radius, color)
}

// Line draws a line with round ends.
func (c *Canvas) Line(from, to mgl64.Vec2, width float64, color Color) {
	axis, length := mgl64.Vec2{1, 0}, to.Sub(from).Len()
	if length > 0 {
		axis = to.Sub(from).Mul(1 / length)
	}
	half := mgl64.Vec2{length + width, width}.Mul(c.Scale / 2)
	c.shape(from.Add(to).Mul(c.Scale/2), half, axis, half[1], 0, color)
}

// Arrow draws a line with a head of the given size at its end.
func (c *Canvas) Arrow(from, to mgl64.Vec2, width, head float64, color Color) {
	c.Line(from, to, width, color)
	if length := to.Sub(from).Len(); length > head {
		back := from.Sub(to).Mul(head / length)
		side := mgl64.Vec2{-back[1], back[0]}.Mul(0.7)
		c.Line(to, to.Add(back).Add(side), width, color)
		c.Line(to, to.Add(back).Sub(side), width, color)
	}
}

func (c *Canvas) face(style Style) *face {
	return c.Atlas.face(faceKey{style.Typeface, style.Size * c.Scale})
}

// Text draws one line that starts at x and is centred on the height y, and returns where it ends.
func (c *Canvas) Text(x, y float64, style Style, text string) (end float64) {
	const halfCapital = 0.36 // of the font's size
	f := c.face(style)
	pen, baseline := math.Round(x*c.Scale), math.Round((y+halfCapital*style.Size)*c.Scale)
	for _, r := range text {
		whole := math.Floor(pen)
		if bitmap := c.Atlas.bitmap(f, r, int((pen-whole)*subpixels)); !bitmap.bounds.Empty() {
			w, h := float32(bitmap.bounds.Dx())/2, float32(bitmap.bounds.Dy())/2
			c.Quads = append(c.Quads, Quad{
				Box:   mgl32.Vec4{float32(whole) + float32(bitmap.bounds.Min.X) + w, float32(baseline) + float32(bitmap.bounds.Min.Y) + h, w, h},
				Form:  mgl32.Vec4{1, 0, 0, 0},
				Glyph: mgl32.Vec2{float32(bitmap.source.X), float32(bitmap.source.Y)},
				Color: style.Color,
			})
		}
		pen += f.glyph(r).advance
	}
	return pen / c.Scale
}

// TextRight draws one line that ends at x, and returns where it starts.
func (c *Canvas) TextRight(x, y float64, style Style, text string) (start float64) {
	start = x - c.Width(style, text)
	c.Text(start, y, style, text)
	return start
}

// TextCentred draws one line around a point.
func (c *Canvas) TextCentred(at mgl64.Vec2, style Style, text string) {
	c.Text(at[0]-c.Width(style, text)/2, at[1], style, text)
}

// Width returns the length of one line.
func (c *Canvas) Width(style Style, text string) (width float64) {
	f := c.face(style)
	for _, r := range text {
		width += f.glyph(r).advance
	}
	return width / c.Scale
}

// fits returns how many bytes of a line fit in a width.
func (c *Canvas) fits(style Style, text string, width float64) int {
	f, room := c.face(style), width*c.Scale+0.01
	for i, r := range text {
		if room -= f.glyph(r).advance; room < 0 {
			return i
		}
	}
	return len(text)
}

// Shorten ends a line that is too wide in an ellipsis.
func (c *Canvas) Shorten(style Style, text string, width float64) string {
	if c.fits(style, text, width) == len(text) {
		return text
	}
	return text[:c.fits(style, text, width-c.Width(style, "…"))] + "…"
}

// Wrap breaks text into at most the given number of lines, at spaces where it can.
func (c *Canvas) Wrap(style Style, text string, width float64, most int) (lines []string) {
	for len(lines) < most-1 {
		end := c.fits(style, text, width)
		if end == len(text) {
			break
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, c.Shorten(style, text, width))
}
