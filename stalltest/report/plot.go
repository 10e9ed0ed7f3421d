package report

import (
	"fmt"
	"html/template"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/stallbox/stallbox/stalltest"
)

const (
	plotWidth, plotHeight = 160, 115 // points

	// offChart is where a curve is cut off, in metres or in joules for each kilogram.
	offChart = 1e9
)

// pens are for policies, by name. They read on a light page and on a dark one. Where two often
// coincide, the later is dashed or thinner.
type pens map[string]draw.LineStyle

var spareColors = []color.NRGBA{
	{0x2f, 0x7f, 0xe0, 0xff}, {0xb0, 0x5c, 0xd6, 0xff}, {0x1c, 0xa8, 0xb8, 0xff}, {0xa8, 0x7b, 0x4a, 0xff}, {0x86, 0xa8, 0x22, 0xff}, {0xe0, 0x6a, 0xb0, 0xff},
}

func sparePen(i int) draw.LineStyle {
	return draw.LineStyle{Color: spareColors[i%len(spareColors)], Width: 1.5}
}

func pensFor(rows []stalltest.Row) pens {
	p := pens{
		stalltest.Fixed.Name:    {Color: color.NRGBA{0x12, 0xa1, 0x7a, 0xff}, Width: 2},
		stalltest.Uncapped.Name: {Color: color.NRGBA{0x6d, 0x7c, 0xf2, 0xff}, Width: 1.2, Dashes: []vg.Length{3, 3}},
		stalltest.Clamp.Name:    {Color: color.NRGBA{0xe8, 0x9a, 0x1c, 0xff}, Width: 2},
		stalltest.Raw.Name:      {Color: color.NRGBA{0xe5, 0x48, 0x5d, 0xff}, Width: 1},
	}
	usual := len(p)
	for _, row := range rows {
		if _, has := p[row.Policy.Name]; !has {
			p[row.Policy.Name] = sparePen(len(p) - usual)
		}
	}
	return p
}

// curve is a line of a plot.
type curve struct {
	points []stalltest.Point
	pen    draw.LineStyle
}

func (p pens) curves(rows []stalltest.Row) (curves []curve) {
	for _, row := range rows {
		curves = append(curves, curve{row.Curve, p[row.Policy.Name]})
	}
	return curves
}

func cssColor(pen draw.LineStyle) template.CSS {
	r, g, b, _ := pen.Color.RGBA()
	return template.CSS(fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8))
}

// plotEnergy draws some curves on a scale that would hold them all, as does plotHeights.
func plotEnergy(all, some []curve) (template.HTML, error) {
	p := newPlot()
	p.Y.Scale, p.Y.Tick.Marker = signedLog{}, signedLog{}
	p.Y.Min, p.Y.Max = -1, 1
	return drawCurves(p, all, some, func(point stalltest.Point) float64 { return point.Gain })
}

func plotHeights(all, some []curve) (template.HTML, error) {
	p := newPlot()
	p.Y.Min, p.Y.Max = 0, 1
	p.Y.Tick.Marker = plot.TickerFunc(func(low, high float64) (ticks []plot.Tick) {
		for _, tick := range (plot.DefaultTicks{}).Ticks(low, high) {
			if !tick.IsMinor() {
				ticks = append(ticks, tickAt(tick.Value))
			}
		}
		return ticks
	})
	return drawCurves(p, all, some, func(point stalltest.Point) float64 { return point.Height })
}

func tickAt(value float64) plot.Tick {
	return plot.Tick{Value: value, Label: fmt.Sprintf("%.4g", value)}
}

func newPlot() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width, axis.Tick.Width, axis.Tick.Length, axis.Padding = 0, 0, 1, 2
		axis.Tick.Label.Font.Variant, axis.Tick.Label.Font.Size = "Sans", 8
	}
	rule := draw.LineStyle{Color: color.NRGBA{0x80, 0x88, 0x98, 0x48}, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: rule, Horizontal: rule})
	return p
}

func drawCurves(p *plot.Plot, all, some []curve, value func(stalltest.Point) float64) (template.HTML, error) {
	p.X.Tick.Marker = plot.ConstantTicks{{Value: 0, Label: "stall"}, {Value: 1, Label: "+1 s"}, {Value: 2, Label: "+2 s"}}
	p.X.Min, p.X.Max = -0.5, 2.02
	pointsOf := func(c curve) (points plotter.XYs) {
		for _, point := range c.points {
			if y := value(point); math.Abs(y) < offChart {
				points = append(points, plotter.XY{X: point.Time, Y: y})
			}
		}
		return points
	}
	for _, c := range all {
		for _, point := range c.points {
			if y := value(point); math.Abs(y) < offChart {
				p.Y.Min, p.Y.Max = min(p.Y.Min, y), max(p.Y.Max, y)
			}
		}
	}
	for _, c := range some {
		p.Add(&plotter.Line{XYs: pointsOf(c), LineStyle: c.pen})
	}
	return svgOf(p, plotWidth, plotHeight)
}

// svgOf returns a plot as an element. No text of a user's is in it.
func svgOf(p *plot.Plot, width, height vg.Length) (template.HTML, error) {
	canvas := vgsvg.New(width, height)
	p.Draw(draw.Crop(draw.New(canvas), 2, -4, 2, -4))
	var file strings.Builder
	_, err := canvas.WriteTo(&file)
	_, element, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + element), err
}

// signedLog is linear near zero and logarithmic far from it, so that a nudge and an explosion can
// share an axis.
type signedLog struct{}

func (signedLog) Normalize(low, high, x float64) float64 {
	return (math.Asinh(2*x) - math.Asinh(2*low)) / (math.Asinh(2*high) - math.Asinh(2*low))
}

func (signedLog) Ticks(low, high float64) []plot.Tick {
	ticks, step := []plot.Tick{tickAt(0)}, 10.0
	if high*-low > 1e4 {
		step = 100
	}
	for size := 1.0; size <= max(high, -low); size *= step {
		for _, value := range []float64{size, -size} {
			if value >= low && value <= high {
				ticks = append(ticks, tickAt(value))
			}
		}
	}
	return ticks
}
