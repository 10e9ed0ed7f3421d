package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
)

// energyPlot draws a pane's recent energy, from its lowest to its highest, with a mark at each stall.
// It then starts just before the stall, or the scene's opening fall would dwarf what the stall did.
func energyPlot(c *ui.Column, p *pane.Pane, height float64, color view.Color) {
	const (
		leastSpan = 2  // J/kg; on a finer scale a body at rest would seem to be thrashing about
		leadIn    = 30 // samples
	)
	area := view.Rect{X: c.X, Y: c.Y + 4, W: c.W, H: height}
	c.Y += height + 8
	c.Fill(area, 4, ui.White.Fade(0.04))
	area = area.Inset(3)

	low, peak := math.Inf(1), math.Inf(-1)
	samples, first := p.Plot(), 0
	for i, sample := range samples {
		if !stalltest.Figure(sample.Joules).Finite() {
			samples = samples[:i]
			break
		}
		if sample.Stalled && first == 0 {
			first = max(i-leadIn, 1)
		}
	}
	for _, sample := range samples[first:] {
		low, peak = min(low, sample.Joules), max(peak, sample.Joules)
	}
	span := max(peak-low, leastSpan*p.Mass, 1e-9)
	at := func(i int) mgl64.Vec2 {
		return mgl64.Vec2{area.X + area.W*float64(i-first)/(pane.PlotLength-1), area.Bottom() - area.H*(samples[i].Joules-low)/span}
	}
	for i := first + 1; i < len(samples); i++ {
		if samples[i].Stalled {
			c.Fill(view.Rect{X: at(i)[0] - 2, Y: area.Y - 3, W: 2, H: area.H + 6}, 0, ui.Amber.Fade(0.7))
		}
		c.Line(at(i-1), at(i), 1.8, color)
	}
}
