package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// PausedRefusal is what the user is told of a command in a pause.
const PausedRefusal = "Paused: nothing reaches the world until you resume"

const flashTime = 0.35 // s for which a blast's ring spreads

// dragging is what moving the mouse does while a button is down.
type dragging uint8

const (
	notDragging dragging = iota
	turning
	panning
	holding
)

// Pointer is the mouse and what it is doing.
type Pointer struct {
	Tool *Tool

	panes *pane.Group
	view  *viewport.Viewport
	toast *ui.Toast

	at    mgl64.Vec2
	moved bool // the cursor has been over the window

	drag   dragging
	button view.Key // that drags
	pane   int      // in which the drag began
	depth  float64  // of what is held, along the view

	selected world.Hit // its Entity is zero if nothing is
	blast    mgl64.Vec3
	flash    float64 // seconds left of the blast's ring
}

// NewPointer returns a pointer that holds the first tool.
func NewPointer(panes *pane.Group, view *viewport.Viewport, toast *ui.Toast) Pointer {
	return Pointer{Tool: &All[0], panes: panes, view: view, toast: toast}
}

// Free reports whether the cursor is over the window, and drags nothing.
func (p *Pointer) Free() bool { return p.moved && p.drag == notDragging }

// Holding reports whether it drags a body.
func (p *Pointer) Holding() bool { return p.drag == holding }

// Selected returns the body that was clicked, and the pane in which. The hit's Entity is zero if none was.
func (p *Pointer) Selected() (world.Hit, *pane.Pane) {
	return p.selected, p.panes.All[min(p.pane, len(p.panes.All)-1)]
}

// Age lets a frame pass.
func (p *Pointer) Age(seconds float64) { p.flash -= seconds }

// ReleaseAll ends any drag, and lets go of every button in the worlds.
func (p *Pointer) ReleaseAll() {
	p.drag = notDragging
	p.panes.ReleaseAll()
}

// Deselect forgets the body that was clicked or held.
func (p *Pointer) Deselect() {
	if p.selected = (world.Hit{}); p.drag == holding {
		p.drag = notDragging
	}
}

// aimAtBody is for the tools that want a movable body. A limb can be a few pixels wide, so it
// forgives a near miss.
func (p *Pointer) aimAtBody() viewport.Aim {
	const slack = 7 // units of the canvas
	for _, off := range []mgl64.Vec2{{0, 0}, {0, 0.5}, {0, -0.5}, {0.5, 0}, {-0.5, 0}, {0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		if t := p.aimAt(p.at.Add(off.Mul(slack))); t.Movable {
			return t
		}
	}
	return p.Aim()
}

// Aim returns what the cursor is over.
func (p *Pointer) Aim() viewport.Aim { return p.aimAt(p.at) }

func (p *Pointer) aimAt(at mgl64.Vec2) viewport.Aim {
	if !p.moved {
		at = p.view.Area(0).Centre()
	}
	return p.view.AimAt(p.panes.All, at)
}

// DrawBlast draws the ring of a blast that has just been set off.
func (p *Pointer) DrawBlast(pen picture.Pen) {
	if left := p.flash / flashTime; left > 0 {
		for ring := range 3 {
			pen.Ring(p.blast, world.BlastRadius*(1-left*left)*(1-0.2*float64(ring)), ui.Amber.Fade(left))
		}
	}
}

// Handle answers an event of the mouse. Unless the world is editable, a click only selects and turns.
func (p *Pointer) Handle(e view.Event, editable bool) {
	switch e.Kind {
	case view.Move:
		p.dragBy(e.Cursor.Sub(p.at))
	case view.Scroll:
		if p.drag == holding {
			p.depth = mgl64.Clamp(p.depth*(1+0.08*e.Notches), 1, viewport.FarthestView)
		} else {
			p.view.Orbit.Zoom(e.Notches)
		}
	case view.Release:
		if e.Key == p.button {
			p.Update() // a throw goes where the cursor has come to
			p.panes.EachControls(func(c *world.Controls) { c.Release(world.GrabButton) })
			p.drag = notDragging
		}
	case view.Press:
		if p.drag != notDragging {
			break
		}
		p.at, p.moved, p.button = e.Cursor, true, e.Key
		switch {
		case e.Key == view.MiddleButton || e.Shift:
			p.drag = panning
		case e.Key == view.RightButton:
			p.drag = turning
		case e.Key == view.LeftButton:
			p.click(p.Aim(), editable)
		}
	}
	p.at, p.moved = e.Cursor, true
}

func (p *Pointer) dragBy(by mgl64.Vec2) {
	switch p.drag {
	case turning:
		p.view.Orbit.Turn(by)
	case panning:
		p.view.Orbit.Pan(p.view.Area(0), by)
	}
}

// Update gives the panes, once in a frame, the input that is held rather than pressed.
func (p *Pointer) Update() {
	if p.drag == holding && p.panes.Paused() {
		p.drag = notDragging
	}
	p.panes.EachControls(func(c *world.Controls) { c.Face(p.view.Orbit.Heading()) })
	if p.drag == holding {
		camera := p.view.Orbit.Camera(p.view.Area(p.pane))
		ray := camera.Ray(p.at)
		target := camera.Eye.Add(ray.Mul(p.depth / ray.Dot(camera.Forward())))
		p.panes.EachControls(func(c *world.Controls) { c.Aim(target) })
	}
}

func (p *Pointer) click(t viewport.Aim, editable bool) {
	action := p.Tool.Action
	if !editable {
		action = world.Grab
	}
	switch {
	case action == world.Grab:
		p.grab(p.aimAtBody(), editable)
	case p.panes.Paused():
		p.toast.Say(PausedRefusal)
	case action == world.Shoot:
		p.panes.Send(shot(t))
	case action == world.Delete:
		hit := p.aimAtBody().Hit
		p.panes.Send(world.Command{Action: action, Entity: hit.Entity, Part: hit.Part})
	case action == world.Teleport && p.selected.Entity != 0 && t.Hit.Entity != p.selected.Entity:
		if command, ok := teleport(p.selected, t); ok {
			p.panes.Send(command)
		}
		p.Deselect()
	case action == world.Teleport:
		p.choose(p.aimAtBody())
	default:
		p.panes.Send(world.Command{Action: action, Point: t.Point})
		if action == world.Blast {
			p.blast, p.flash = t.Point, flashTime
		}
	}
}

func (p *Pointer) choose(t viewport.Aim) {
	if p.selected, p.pane = (world.Hit{}), t.Pane; t.Movable {
		p.selected = t.Hit
	}
}

// grab takes hold of what can move. On anything else, the drag turns the camera.
func (p *Pointer) grab(t viewport.Aim, editable bool) {
	p.choose(t)
	if p.drag = turning; t.Movable && !p.panes.Paused() && editable {
		p.drag, p.depth = holding, t.Point.Sub(t.Camera.Eye).Dot(t.Camera.Forward())
		p.panes.EachControls(func(c *world.Controls) { c.Grab(t.Hit) })
	}
}
