package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene"
)

// step is one tick.
func (w *World) step(seconds float64, commands []Command) {
	w.keepPreviousPoses()

	for _, command := range commands {
		w.obey(command)
	}
	for i := range w.players {
		w.pull(&w.players[i].Grab, seconds)
	}
	w.eachCharacter(seconds, (*World).steer)
	w.steerMovers(seconds)
	w.steerActors(seconds)

	w.keep(w.engine.Step(seconds))
	w.work += w.engine.Work()
	w.stepped = append(w.stepped, w.engine.Moved()...)
	w.tick++
	w.dropBrokenMuscles()
	w.noteBreaks()
	w.drift += seconds - 1/float64(w.options.Hz)

	w.eachCharacter(seconds, (*World).react)
	if w.tick%int64(w.ticksIn(fallenEvery)) == 0 {
		w.findFallen()
	}

	w.runQueues()
	w.eachCharacter(seconds, (*World).countDown)
}

// keepPreviousPoses visits only what moved, so that sleepers cost nothing.
func (w *World) keepPreviousPoses() {
	states := w.engine.States()
	previous := w.previous
	for _, id := range w.stepped {
		previous[id] = states[id].Pose
	}
	w.stepped = w.stepped[:0]
}

// steerMovers gives each mover the velocity that ends this step on its path.
func (w *World) steerMovers(seconds float64) {
	for _, id := range w.movers {
		state := *w.state(id)
		target := w.bodies[id].Def.Mover.PositionAt(w.Time() - w.startedAt + seconds)
		state.Velocity = vec.Of(target).Sub(vec.Of(state.Position)).Scale(1 / seconds).Mgl()
		w.keep(w.engine.SetState(id, state))
	}
}

// runQueues creates and removes entities once nothing is iterating over them.
func (w *World) runQueues() {
	for _, id := range w.despawns {
		if p := w.playerOf(id); p != nil {
			w.respawn(&p.Character)
		} else {
			w.dismantle(id)
		}
	}
	if len(w.despawns) > 0 {
		w.sweep()
	}
	for _, command := range w.spawns {
		w.spawn(command)
	}
	w.spawns, w.despawns = w.spawns[:0], w.despawns[:0]
}

// fallenEvery is the time, in seconds, between two looks for what has fallen off.
const fallenEvery = 0.05

// leastFall is how far, in metres, a body must be below everything in its scene to be removed.
const leastFall = 100

// edge is the level at which a body has fallen off the world.
type edge struct {
	down  vec.V
	depth float64
}

// edgeOf leaves room for anything that hangs from the scene to swing under it. A scene with nothing
// to stand on has no edge: falling is all that happens there.
func edgeOf(s *scene.Scene) edge {
	down := vec.Of(s.Gravity).Unit()
	lowest, extent, ground := math.Inf(-1), 0.0, false
	for i := range s.Bodies {
		body := &s.Bodies[i]
		lowest = max(lowest, down.Dot(vec.Of(body.Position))+body.Reach(body.Rotation, down.Mgl()))
		if path := body.Mover; path != nil {
			lowest = max(lowest, down.Dot(vec.Of(path.From)), down.Dot(vec.Of(path.To)))
		}
		extent = max(extent, vec.Of(body.Position).Sub(vec.Of(s.Bodies[0].Position)).Len())
		ground = ground || !body.Dynamic()
	}
	for i := range s.Joints {
		if rope := s.Joints[i].Linear[0]; rope.Motion == physics.Coupled && rope.Max <= scene.MaxDistance {
			extent = max(extent, rope.Max)
		}
	}
	if !ground {
		return edge{}
	}
	return edge{down, lowest + max(leastFall, vec.Mul(2, extent))}
}

// findFallen judges by the previous pose, so that whoever measures has seen the body down there.
func (w *World) findFallen() {
	nearly := edge{w.edge.down, w.edge.depth - w.eccentricity} // which an origin has passed if its centre has
	for _, id := range w.stepped {
		if !nearly.passed(&w.previous[id].Position) {
			continue
		}
		if inertia := &w.bodies[id].Inertia; inertia.Mass > 0 && w.edge.passed(new(inertia.Center(&w.previous[id]))) {
			if entity, n := w.bodies[id].Entity, len(w.despawns); n == 0 || w.despawns[n-1] != entity {
				w.despawns = append(w.despawns, entity)
			}
		}
	}
}

func (e *edge) passed(point *mgl64.Vec3) bool {
	return e.down.Dot(vec.At(point)) > e.depth
}
