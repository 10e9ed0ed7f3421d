package world

import (
	"cmp"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene"
)

// EntityID names an entity for life and is never used again. Zero is no entity.
type EntityID uint32

// Entity is one thing in the world: a crate, a ragdoll, a character.
type Entity struct {
	ID     EntityID
	Name   string
	Mode   Mode
	Bodies []physics.BodyID // its parts
}

// Body is what the world knows of a body besides its state. A free id has the zero Body.
type Body struct {
	Entity    EntityID
	Def       *scene.Body // as it was created, so the state in it is not the current one
	Inertia   physics.Inertia
	Radius    float64 // of a sphere around it
	Teleports int     // so far, for readers that skip ticks: nothing is blended across one
	Visible   bool    // false of helpers, such as a character's capsule, and where nothing is shown
}

func findEntity(entities []Entity, id EntityID) (index int, found bool) {
	return slices.BinarySearchFunc(entities, id, func(e Entity, id EntityID) int { return cmp.Compare(e.ID, id) })
}

// entity returns nil if there is no such entity. The pointer lasts until entities come or go.
func (w *World) entity(id EntityID) *Entity {
	if i, found := findEntity(w.entities, id); found {
		return &w.entities[i]
	}
	return nil
}

func (w *World) addEntity(name string, own bool) *Entity {
	w.lastEntity++
	w.entities = append(w.entities, Entity{ID: w.lastEntity, Name: name, Mode: w.options.Role.mode(own)})
	return &w.entities[len(w.entities)-1]
}

func (w *World) addBody(e *Entity, def *scene.Body) physics.BodyID {
	id := physics.BodyID(len(w.bodies))
	if last := len(w.free) - 1; last >= 0 {
		id, w.free = w.free[last], w.free[:last]
	} else {
		w.bodies, w.previous = append(w.bodies, Body{}), append(w.previous, physics.Pose{})
	}
	e.Bodies = append(e.Bodies, id)
	w.bodies[id] = Body{Entity: e.ID, Visible: e.Mode.Has(Presentation)}
	if def.Mover != nil && e.Mode.Has(Simulation) {
		w.movers = append(w.movers, id)
	}
	w.create(id, def)
	return id
}

// create puts a body into the engine. Its pose is a boundary: nothing is blended from before it.
func (w *World) create(id physics.BodyID, def *scene.Body) {
	body := &w.bodies[id]
	body.Def, body.Inertia, body.Radius = def, def.Inertia(), def.BoundingRadius()
	w.previous[id], w.eccentricity = def.Pose, max(w.eccentricity, body.Inertia.Frame.Position.Len())
	w.keep(w.engine.AddBody(id, def.Body))
	w.work += w.energy(id, &def.State)
}

// destroy takes a body out of the engine, and leaves its id and its place in w.joints taken.
func (w *World) destroy(id physics.BodyID) {
	w.work -= w.energy(id, w.state(id))
	w.keep(w.engine.RemoveBody(id))
	delete(w.pushes, id)
}

func (w *World) removeEntity(id EntityID) {
	w.dismantle(id)
	w.sweep()
}

// dismantle removes an entity's bodies. A sweep must follow before any body is added.
func (w *World) dismantle(id EntityID) {
	w.releaseAll(id)
	e := w.entity(id)
	if e == nil {
		return
	}
	for _, body := range e.Bodies {
		if _, gone := w.departed[body]; !gone && int(body) < len(w.scene.Bodies) {
			w.departed[body] = *w.state(body)
		}
		w.destroy(body)
		w.bodies[body] = Body{}
		w.free = append(w.free, body)
	}
	e.Bodies = nil
}

// sweep forgets what has been dismantled, in one pass however much that is.
func (w *World) sweep() {
	w.forgetJoints(0)
	w.movers = slices.DeleteFunc(w.movers, func(body physics.BodyID) bool { return w.bodies[body].Entity == 0 })
	w.actors = slices.DeleteFunc(w.actors, func(a actor) bool { return w.bodies[a.puppeteer].Entity == 0 })
	w.entities = slices.DeleteFunc(w.entities, func(e Entity) bool { return e.Bodies == nil })
}

// fits reports whether that many more bodies fit in the world.
func (w *World) fits(bodies int) bool { return len(w.bodies)-len(w.free)+bodies <= scene.MaxBodies }

// state returns the engine's own copy, which lasts until the engine changes.
func (w *World) state(id physics.BodyID) *physics.State { return &w.engine.States()[id] }

// centre returns a body's centre of mass, which may be far from its origin.
func (w *World) centre(id physics.BodyID) vec.V {
	return vec.Of(w.bodies[id].Inertia.Center(&w.state(id).Pose))
}

// setState changes a body by hand, and books the energy that this adds as work.
func (w *World) setState(id physics.BodyID, state physics.State) {
	w.work += w.energy(id, &state) - w.energy(id, w.state(id))
	state.Asleep = false
	w.keep(w.engine.SetState(id, state))
}

func (w *World) energy(id physics.BodyID, state *physics.State) float64 {
	return physics.Energy(&w.bodies[id].Inertia, state, w.scene.Gravity)
}
