// Package viewport shows panes side by side through one camera, and finds what lies under a point.
package viewport

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// Viewport is the camera, and how the worlds are drawn through it.
type Viewport struct {
	Orbit     Orbit
	Options   picture.Options
	LowDetail bool // the renderer is a software one

	areas    []view.Rect // of the panes, as last drawn
	builder  picture.Builder
	stages   []*view.Stage
	contacts []physics.Contact
}

// Draw shares an area out among the panes, and returns what is in each.
func (v *Viewport) Draw(panes []*pane.Pane, area view.Rect, scale float64) []*view.Stage {
	const gap = 2
	width := (area.W + gap) / float64(len(panes))
	v.areas = v.areas[:0]
	for i, p := range panes {
		if v.areas = append(v.areas, view.Rect{X: float64(i) * width, Y: area.Y, W: width - gap, H: area.H}); i == len(v.stages) {
			v.stages = append(v.stages, &view.Stage{})
		}
		options := v.Options
		options.Uninterpolated, options.LowDetail = options.Uninterpolated || p.Uninterpolated, v.LowDetail
		v.stages[i].Reset(v.Orbit.Camera(v.areas[i].Pixels(scale)))
		v.builder.Stage(v.stages[i], p.Snapshot, &options)
	}
	return v.stages[:len(panes)]
}

// DrawOverlays draws the lines that lie in a pane's world, and returns the pen for more.
func (v *Viewport) DrawOverlays(c *view.Canvas, p *pane.Pane, area view.Rect) picture.Pen {
	pen := picture.Pen{Canvas: c, Camera: new(v.Orbit.Camera(area))}
	if v.contacts = v.contacts[:0]; v.Options.Contacts {
		v.contacts = p.AppendContacts(v.contacts)
	}
	v.builder.Overlays(pen, p.Snapshot, v.contacts, &v.Options)
	return pen
}

// Area returns where a pane was last drawn.
func (v *Viewport) Area(pane int) view.Rect {
	if pane < len(v.areas) {
		return v.areas[pane]
	}
	return view.Rect{W: 1, H: 1} // not drawn yet
}

// Aim is what a point of the window looks at.
type Aim struct {
	Pane     int
	Camera   view.Camera
	Ray      mgl64.Vec3
	Point    mgl64.Vec3 // on a body, or in the air if there is none
	Hit      world.Hit
	Movable  bool
	Snapshot *world.Snapshot
}

// AimAt casts a ray through a point of the window.
func (v *Viewport) AimAt(panes []*pane.Pane, at mgl64.Vec2) Aim {
	t := Aim{Pane: min(max(0, slices.IndexFunc(v.areas, func(r view.Rect) bool { return r.Contains(at) })), len(panes)-1)}
	t.Camera, t.Snapshot = v.Orbit.Camera(v.Area(t.Pane)), panes[t.Pane].Snapshot
	t.Ray = t.Camera.Ray(at)
	t.Point = t.Camera.Eye.Add(t.Ray.Mul(t.Camera.Distance()))
	if hit, ok := t.Snapshot.Pick(t.Camera.Eye, t.Ray); ok {
		// A walking character's limbs have no mass until it goes limp.
		walks := slices.ContainsFunc(t.Snapshot.Players, func(p world.Player) bool { return p.Character.Entity == hit.Entity })
		t.Hit, t.Point, t.Movable = hit, hit.Point, walks || t.Snapshot.Bodies[hit.Body].Def.Dynamic()
	}
	return t
}
