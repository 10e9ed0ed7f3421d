package view

import (
	"image"
	"image/draw"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Typeface is one of the embedded fonts.
type Typeface uint8

// The typefaces.
const (
	Regular Typeface = iota
	Bold
)

var typefaces = sync.OnceValue(func() (fonts [2]*opentype.Font) {
	for i, ttf := range [][]byte{goregular.TTF, gobold.TTF} {
		fonts[i], _ = opentype.Parse(ttf) // embedded, and so valid
	}
	return fonts
})

const (
	atlasSide = 1024
	subpixels = 3 // places between two pixels at which a glyph can start, for even spacing
)

// Atlas holds glyphs, each rasterized at the exact size at which it is drawn, so text is never scaled.
type Atlas struct {
	Image    *image.Alpha
	Revision int // changes whenever Image does

	faces     map[faceKey]*face
	next      image.Point
	rowHeight int
	full      bool
}

type faceKey struct {
	typeface Typeface
	pixels   float64
}

type face struct {
	font.Face
	glyphs map[rune]*glyph
}

type glyph struct {
	advance float64
	bitmaps [subpixels]bitmap
}

// bitmap is a glyph's picture: where it lies from the pen, and where in the atlas.
type bitmap struct {
	made   bool
	bounds image.Rectangle
	source image.Point
}

// startFrame empties an atlas that has filled up, now that no quad points into it.
func (a *Atlas) startFrame(side int) {
	if a.Image == nil || a.full || a.Image.Rect.Dx() != side {
		*a = Atlas{Image: image.NewAlpha(image.Rect(0, 0, side, side)), Revision: a.Revision + 1, faces: map[faceKey]*face{}}
	}
}

func (a *Atlas) face(key faceKey) *face {
	f := a.faces[key]
	if f == nil {
		sized, _ := opentype.NewFace(typefaces()[key.typeface], &opentype.FaceOptions{Size: key.pixels, DPI: 72}) // never fails
		f = &face{sized, map[rune]*glyph{}}
		a.faces[key] = f
	}
	return f
}

func printable(r rune) rune {
	if unicode.IsControl(r) {
		return ' '
	}
	return r
}

func (f *face) glyph(r rune) *glyph {
	g := f.glyphs[r]
	if g == nil {
		advance, _ := f.GlyphAdvance(printable(r))
		g = &glyph{advance: float64(advance) / 64}
		f.glyphs[r] = g
	}
	return g
}

func (a *Atlas) bitmap(f *face, r rune, subpixel int) *bitmap {
	c := &f.glyph(r).bitmaps[subpixel]
	if c.made {
		return c
	}
	bounds, mask, from, _, _ := f.Glyph(fixed.Point26_6{X: fixed.Int26_6(64 * subpixel / subpixels)}, printable(r))
	c.made = true
	if a.next.X+bounds.Dx() > a.Image.Rect.Dx() {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	a.full = a.full || a.next.Y+bounds.Dy() > a.Image.Rect.Dy()
	if bounds.Empty() || a.full {
		return c
	}
	c.bounds, c.source = bounds, a.next
	draw.Draw(a.Image, image.Rectangle{a.next, a.next.Add(bounds.Size())}, mask, from, draw.Src)
	a.next.X += bounds.Dx()
	a.rowHeight = max(a.rowHeight, bounds.Dy())
	a.Revision++
	return c
}
