package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/bvh"
)

// AddBody creates a body under an id that is not in use.
func (w *World) AddBody(id physics.BodyID, definition physics.Body) {
	for int(id) >= len(w.bodies) {
		unused := physics.State{Pose: physics.At(mgl64.Vec3{})}
		if w.definitions, w.states = append(w.definitions, nil), append(w.states, unused); w.origins != nil {
			w.origins = append(w.origins, unused)
		}
		w.bodies, w.proxies, w.islands = append(w.bodies, body{}), append(w.proxies, proxy{}), append(w.islands, island{})
		w.heads = append(w.heads, none)
		w.rests, w.records = append(w.rests, rest{}), append(w.records, BodyRecord{})
		w.adjacencies, w.fatBounds, w.motions = append(w.adjacencies, adjacency{}), append(w.fatBounds, fatBox{}), append(w.motions, motion{})
	}
	w.definitions[id] = &definition
	b, m := &w.bodies[id], &w.proxies[id]
	*b, w.layered = newBody(&definition), w.layered || definition.Ignores != 0
	w.meshes = w.meshes || b.hasMesh()
	*m = proxy{role: static, leaf: none, ghost: definition.Ghost, placed: m.placed}
	m.near, m.size, m.thickness = float32(b.near), float32(b.size), float32(b.thickness)
	if m.kind, m.tolerance = b.kind, float32(min(recycleShare*b.thickness, maxRecycle)); b.compound != nil {
		m.kind = compoundKind
	}
	w.records[id], w.fatBounds[id].Box = newRecord(b), bvh.Nowhere
	w.heads[id], m.framed = none, b.frames != nil
	if definition.Dynamic() {
		m.role, w.heads[id] = dynamic, id
		w.dynamics++
	} else if definition.Kinematic {
		m.role = kinematic
	}
	state := definition.State
	state.Asleep = state.Asleep && m.role == dynamic && !w.keepAwake
	w.unpaired = w.unpaired || state.Asleep
	w.put(id, &state)
}

// RemoveBody deletes a body with its joints, and wakes whatever it touched or held.
func (w *World) RemoveBody(id physics.BodyID) {
	w.disturb(id)
	for _, n := range slices.Backward(w.neighboursOf(id)) {
		w.unlink(n.slot)
	}
	if w.halt(id); w.proxies[id].role == dynamic {
		w.dynamics--
	}
	if leaf := w.proxies[id].leaf; leaf != none {
		w.tree.Remove(leaf)
	}
	w.proxies[id].role, w.states[id].Asleep = absent, false
	w.publishAwake(id)
}

// SetState moves a body or changes its velocity, and wakes it and whatever it touched or held.
func (w *World) SetState(id physics.BodyID, state physics.State) {
	w.disturb(id)
	state.Asleep = false
	w.put(id, &state)
}

// put gives a body a state that does not follow from its last.
func (w *World) put(id physics.BodyID, state *physics.State) {
	m, s := &w.proxies[id], &w.states[id]
	if m.role == static || state.Asleep {
		state.Velocity, state.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	}
	w.setState(id, state)
	w.Restate(id)
	w.rests[id] = rest{}
	switch {
	case m.role == dynamic && !s.Asleep:
		w.start(id, &w.awake)
	case s.Velocity != mgl64.Vec3{} || s.Spin != mgl64.Vec3{}:
		w.start(id, &w.driven)
	default:
		w.halt(id)
	}
	w.invalidate(id)
	w.fitAlone(id)
}

func (w *World) start(id physics.BodyID, list *[]physics.BodyID) {
	w.unfitted = append(w.unfitted, id)
	if m := &w.proxies[id]; !m.moving {
		m.moving, *list, w.grouped = true, append(*list, id), false
		w.publishAwake(id)
	}
}

// halt takes a body off its list of moving ones.
func (w *World) halt(id physics.BodyID) {
	m, list := &w.proxies[id], &w.driven
	if m.role == dynamic {
		list = &w.awake
	}
	if m.moving {
		at := slices.Index(*list, id)
		*list = slices.Delete(*list, at, at+1)
	}
	w.stop(id)
}

func (w *World) stop(id physics.BodyID) {
	m := &w.proxies[id]
	w.motions[id], w.grouped, m.moving = motion{}, w.grouped && !m.moving, false
}
