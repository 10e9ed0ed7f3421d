package picture

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

var (
	contactColor  = view.RGB(0xff5d73)
	velocityColor = view.RGB(0x7fe7ff)
	outlineColor  = view.RGB(0x0c1019)
	white         = view.RGB(0xffffff)
)

const (
	// mostQuads keeps the overlays of a crowd from costing more than the crowd.
	mostQuads = 30_000
	// velocityTime is the seconds of travel that a velocity's arrow shows.
	velocityTime = 0.15
)

// Pen draws lines that lie in the world, over the solids and within one pane.
type Pen struct {
	Canvas *view.Canvas
	Camera *view.Camera // in the canvas's units
}

// onScreen returns where a point appears, and whether that is within the pane.
func (p Pen) onScreen(point mgl64.Vec3) (mgl64.Vec2, bool) {
	at, inFront := p.Camera.Project(point)
	return at, inFront && p.Camera.Area.Contains(at) && len(p.Canvas.Quads) < mostQuads
}

func (p Pen) line(from, to mgl64.Vec3, width, head float64, color view.Color) {
	a, startShows := p.onScreen(from)
	if b, endShows := p.onScreen(to); startShows && endShows {
		p.Canvas.Arrow(a, b, width, head, color)
	}
}

// Line draws a line, unless an end is out of sight.
func (p Pen) Line(from, to mgl64.Vec3, color view.Color) { p.line(from, to, 1.4, math.Inf(1), color) }

// Dot marks a point.
func (p Pen) Dot(point mgl64.Vec3, color view.Color) {
	if at, ok := p.onScreen(point); ok {
		p.Canvas.Disc(at, 2.6, color)
	}
}

// Ring draws a level circle.
func (p Pen) Ring(centre mgl64.Vec3, radius float64, color view.Color) {
	p.curve(0, 2*math.Pi, 48, color, func(angle float64) mgl64.Vec3 {
		return centre.Add(mgl64.Vec3{math.Cos(angle), 0, math.Sin(angle)}.Mul(radius))
	})
}

func (p Pen) curve(from, to float64, pieces int, color view.Color, at func(float64) mgl64.Vec3) {
	last := at(from)
	for i := range pieces {
		next := at(from + (to-from)*float64(i+1)/float64(pieces))
		p.Line(last, next, color)
		last = next
	}
}

// Overlays draws what the options ask for, and the grip of everyone who is holding something.
func (b *Builder) Overlays(p Pen, s *world.Snapshot, contacts []physics.Contact, o *Options) {
	for _, player := range s.Players {
		if grip := player.Grab; grip.Hand != 0 {
			anchor := o.pose(s, grip.Body).Point(grip.Anchor)
			p.Line(anchor, grip.Target, white.Fade(0.7))
			p.Dot(anchor, white)
			p.Dot(grip.Target, white)
		}
	}
	for _, contact := range contacts {
		p.Dot(contact.Point, contactColor)
		p.Line(contact.Point, contact.Point.Add(contact.Normal.Mul(0.12)), contactColor)
	}
	p.joints(s, o, b.joints.of(s))
	p.breaks(s)
	for i := 0; o.Velocities && i < len(s.Bodies); i++ {
		if velocity := s.States[i].Velocity; s.Bodies[i].Visible && velocity.Len() > 0.05 {
			from := o.pose(s, physics.BodyID(i)).Position
			p.line(from, from.Add(velocity.Mul(velocityTime)), 1.4, 5, velocityColor)
		}
	}
}
