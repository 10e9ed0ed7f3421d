package collide

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// AddBody creates a body under an id that is not in use.
func (w *World) AddBody(id physics.BodyID, definition physics.Body) {
	for int(id) >= len(w.bodies) {
		unused := physics.State{Pose: physics.At(mgl64.Vec3{})}
		if w.definitions, w.states = append(w.definitions, nil), append(w.states, unused); w.origins != nil {
			w.origins = append(w.origins, unused)
		}
		w.bodies, w.proxies, w.islands = append(w.bodies, body{}), append(w.proxies, proxy{}), append(w.islands, island{})
		w.lists, w.fatBounds, w.motions = append(w.lists, list{first: none}), append(w.fatBounds, nowhere), append(w.motions, motion{})
	}
	w.definitions[id] = &definition
	b, m := &w.bodies[id], &w.proxies[id]
	*b, w.layered = newBody(&definition), w.layered || definition.Ignores != 0
	w.meshes = w.meshes || b.hasMesh()
	*m = proxy{role: static, ghost: definition.Ghost, placed: m.placed}
	m.near, m.size, m.tolerance = float32(b.near), float32(b.size), float32(min(recycleShare*b.thickness, maxRecycle))
	w.islands[id].parent = none
	if definition.Dynamic() {
		m.role, w.islands[id].parent = dynamic, id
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
	for l := &w.lists[id]; l.first != none; {
		w.unlink(l.first / 2)
	}
	if w.halt(id); w.proxies[id].role == dynamic {
		w.dynamics--
	}
	if leaf := w.bodies[id].leaf; leaf != none {
		w.tree.remove(leaf)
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
	b, m, s := &w.bodies[id], &w.proxies[id], &w.states[id]
	if m.role == static || state.Asleep {
		state.Velocity, state.Spin = mgl64.Vec3{}, mgl64.Vec3{}
	}
	w.setState(id, state)
	b.place(&s.Pose)
	b.rested, b.meanVelocity, b.meanSpin = 0, [3]float32{}, [3]float32{}
	switch {
	case m.role == dynamic && !s.Asleep:
		w.start(id, &w.awake)
	case s.Velocity != mgl64.Vec3{} || s.Spin != mgl64.Vec3{}:
		w.start(id, &w.driven)
	default:
		w.halt(id)
	}
	w.invalidate(id)
	if w.refit(id, vec.V{}, 0, b.leaf == none) {
		w.notePlaced(id)
	}
}

func (w *World) start(id physics.BodyID, list *[]physics.BodyID) {
	if m := &w.proxies[id]; !m.moving {
		m.moving, *list = true, append(*list, id)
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

func (w *World) stop(id physics.BodyID) { w.motions[id], w.proxies[id].moving = motion{}, false }

// predict works out how far a chunk of the moving bodies are set to go, and lists those that outgrow their boxes.
func (w *World) predict(task, _ int) {
	c, fall := &w.chunks[task], float32(w.fall.Len())
	for _, id := range w.moved[c.start:c.end] {
		b, m, s, p := &w.bodies[id], &w.motions[id], &w.states[id], &w.proxies[id]
		ahead := vec.Of(s.Velocity).Scale(w.seconds)
		if ahead.Dot(ahead) > maxReach*maxReach {
			ahead = ahead.Limit(max(maxReach, foresight*min(vec.Of(s.Velocity).Len(), topSpeed)))
		}
		turning := vec.Clamp(b.sweep(vec.Of(s.Spin).Scale(w.seconds)), 0, b.size)
		m.ahead.set(ahead, turning)
		// The leeway also wears away, so that bounds which have become too large are noticed.
		if p.leeway -= m.moved.bound() + float32(p.near/16); !(p.leeway > m.ahead.bound()+fall) && w.refit(id, ahead, turning, false) {
			c.bodies = append(c.bodies, id)
		}
	}
}

func (w *World) settleAwake(task, worker int) {
	c := &w.chunks[task]
	w.settle(w.awake[c.start:c.end], worker)
}

// settle takes in the new states of some moving bodies.
func (w *World) settle(ids []physics.BodyID, worker int) {
	for _, id := range ids {
		b, m, s, p := &w.bodies[id], &w.motions[id], &w.states[id], &w.proxies[id]
		moved := vec.Of(s.Position).Sub(b.centre)
		if p.role == kinematic {
			moved = w.drive(s)
		} else if b.surprised(m, moved) && !p.ghost || w.meshes && w.crushed(id, moved) {
			w.stopAtWalls(id, &s.Pose, &w.workers[worker])
			moved = vec.Of(s.Position).Sub(b.centre)
		}
		before := b.axes
		b.place(&s.Pose)
		swung := b.axes[1].Sub(before[1]).Scale(b.core[1])
		squared := swung.Dot(swung)
		if b.compound != nil || b.kind > shape.BoxKind {
			x, y, z := b.axes[0].Sub(before[0]), b.axes[1].Sub(before[1]), b.axes[2].Sub(before[2])
			squared = vec.Mul(x.Dot(x)+y.Dot(y)+z.Dot(z), b.size*b.size/2)
		} else if b.angular() {
			x, z := b.axes[0].Sub(before[0]).Scale(b.core[0]), b.axes[2].Sub(before[2]).Scale(b.core[2])
			squared = 3 * (squared + x.Dot(x) + z.Dot(z))
		}
		m.moved.set(moved, math.Sqrt(squared))
		if !w.keepAwake && p.role == dynamic {
			w.rest(b, moved, vec.Of(s.Spin), w.islands[w.Island(id)].size)
		}
	}
}

// drive moves a kinematic body on by one step, and returns how far it went.
func (w *World) drive(s *physics.State) vec.V {
	moved := vec.Of(s.Velocity).Scale(w.seconds)
	s.Position = vec.Of(s.Position).Add(moved).Mgl()
	if spin := vec.Of(s.Spin); spin != (vec.V{}) {
		s.Rotation = vec.Turn(spin.Unit(), vec.Mul(spin.Len(), w.seconds)).Mul(vec.OfQuat(s.Rotation)).Unit().Mgl()
	}
	return moved
}
