package film

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"time"
)

const (
	unchanged = 255 // the palette's transparent entry
	unnoticed = 3   // of 255: a smaller change in a channel is not worth its bytes
	// Every so many pictures, the colours that did not change count too: they fill most of the screen.
	censusEvery = 5
	delayUnit   = 10 * time.Millisecond // in which a GIF counts
)

// Film collects pictures of one size. The zero Film is empty.
type Film struct {
	shown  *image.RGBA // by the frames so far
	last   []byte      // the pixels of the last picture
	added  int
	frames []frame
	colors histogram
}

// frame is what a picture changed: runs of pixels within a rectangle.
type frame struct {
	bounds image.Rectangle
	runs   []run
	colors []uint32 // of every run in turn
	length time.Duration
}

type run struct{ x, y, length int32 }

// Add appends a picture, to be shown for the given time.
func (f *Film) Add(picture *image.RGBA, length time.Duration) {
	f.added++
	next, first := frame{length: length}, f.added == 1
	if first {
		f.shown = image.NewRGBA(picture.Rect)
	}
	for y := range picture.Rect.Dy() {
		from, to := y*picture.Stride, (y+1)*picture.Stride
		if !first && f.added%censusEvery != 0 && bytes.Equal(picture.Pix[from:to], f.last[from:to]) {
			continue
		}
		inRun := false
		for x := range picture.Rect.Dx() {
			at := from + 4*x
			pixel := binary.LittleEndian.Uint32(picture.Pix[at:])
			if !first && alike(pixel, binary.LittleEndian.Uint32(f.shown.Pix[at:])) {
				if inRun = false; f.added%censusEvery == 0 {
					f.colors.count(pixel)
				}
				continue
			}
			binary.LittleEndian.PutUint32(f.shown.Pix[at:], pixel)
			if !inRun {
				inRun, next.runs = true, append(next.runs, run{int32(x), int32(y), 0})
			}
			next.runs[len(next.runs)-1].length++
			next.colors = append(next.colors, f.colors.count(pixel))
		}
	}
	if f.last = append(f.last[:0], picture.Pix...); len(next.runs) == 0 {
		f.frames[len(f.frames)-1].length += length
		return
	}
	for _, r := range next.runs {
		next.bounds = next.bounds.Union(image.Rect(int(r.x), int(r.y), int(r.x+r.length), int(r.y+1)))
	}
	f.frames = append(f.frames, next)
}

func alike(a, b uint32) bool {
	for ; a != b; a, b = a>>8, b>>8 {
		if x, y := uint8(a), uint8(b); max(x, y)-min(x, y) > unnoticed {
			return false
		}
	}
	return true
}

// Encode writes the film, which must not be empty, as a GIF that loops.
func (f *Film) Encode(w io.Writer) error {
	palette, entryOf := f.colors.reduce(unchanged)
	palette = append(palette, color.RGBA{})
	out := gif.GIF{Config: image.Config{ColorModel: palette, Width: f.shown.Rect.Dx(), Height: f.shown.Rect.Dy()}}
	var elapsed time.Duration
	for _, frame := range f.frames {
		picture := image.NewPaletted(frame.bounds, palette)
		for i := range picture.Pix {
			picture.Pix[i] = unchanged
		}
		colors := frame.colors
		for _, r := range frame.runs {
			pixels := picture.Pix[picture.PixOffset(int(r.x), int(r.y)):][:r.length]
			for i := range pixels {
				pixels[i] = entryOf[colors[i]]
			}
			colors = colors[r.length:]
		}
		// Rounding the running total keeps the whole film the right length.
		delay := (elapsed + frame.length).Round(delayUnit) - elapsed.Round(delayUnit)
		elapsed += frame.length
		out.Image, out.Delay = append(out.Image, picture), append(out.Delay, int(delay/delayUnit))
		out.Disposal = append(out.Disposal, gif.DisposalNone)
	}
	return gif.EncodeAll(w, &out)
}
