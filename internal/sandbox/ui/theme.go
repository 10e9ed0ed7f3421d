package ui

import "github.com/stallbox/stallbox/render/view"

// The colours.
var (
	Night = view.RGB(0x0c1019)
	Slate = view.RGB(0x121825)
	White = view.RGB(0xf2f5fa)
	Muted = view.RGB(0x9aa6bb)
	Amber = view.RGB(0xffc247) // of stalls, and of what is switched on
	Green = view.RGB(0x5ee6a0)
	Red   = view.RGB(0xff6b74)
	Blue  = view.RGB(0x74bdff)
)

// The styles of text, largest first.
var (
	Display = Bold(34)
	Heading = Bold(19)
	Strong  = Bold(14)
	Body    = Regular(14)
	Small   = Regular(13).In(Muted)
)

// Sizes, in units of the canvas.
const (
	Margin     = 12 // between a panel and the edge of its pane
	Padding    = 14 // within a panel
	LineHeight = 19
	KeyHeight  = 19
)

// Bold returns white bold text of a size.
func Bold(size float64) view.Style { return view.Style{Typeface: view.Bold, Size: size, Color: White} }

// Regular returns plain white text of a size.
func Regular(size float64) view.Style { return view.Style{Size: size, Color: White} }

// AmberIf returns amber for what should catch the eye.
func AmberIf(lit bool, otherwise view.Color) view.Color {
	if lit {
		return Amber
	}
	return otherwise
}

// When returns the text if a condition holds, and otherwise nothing.
func When(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
