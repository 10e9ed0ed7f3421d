package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// BlastRadius is how far a blast reaches, in metres.
	BlastRadius = 4.0

	blastSpeed   = 11.0  // m/s, given to a light body at the centre
	blastImpulse = 600.0 // N·s, the most that one body takes, so that heavy ones fly less far
	blastDepth   = 0.5   // m; bodies fly from this far below the centre, and so upwards
)

// part returns the body that a command names.
func (s *Snapshot) part(c Command) (physics.BodyID, bool) {
	if e := s.Entity(c.Entity); e != nil && uint64(c.Part) < uint64(len(e.Bodies)) {
		return e.Bodies[c.Part], true
	}
	return 0, false
}

// movablePart is part for dynamic bodies only.
func (w *World) movablePart(c Command) (physics.BodyID, bool) {
	now := w.Snapshot()
	id, ok := now.part(c)
	return id, ok && w.bodies[id].Def.Dynamic()
}

// assembly returns a body with the dynamic ones that joints connect to it, and whether it or any of
// them is held by something that is not dynamic.
func (s *Snapshot) assembly(first physics.BodyID) (bodies []physics.BodyID, anchored bool) {
	links := make([][]physics.BodyID, len(s.Bodies))
	for i := range s.Joints {
		j := &s.Joints[i]
		links[j.A], links[j.B] = append(links[j.A], j.B), append(links[j.B], j.A)
	}
	seen := make([]bool, len(s.Bodies))
	for queue := []physics.BodyID{first}; len(queue) > 0; queue = queue[1:] {
		switch id := queue[0]; {
		case !s.Bodies[id].Def.Dynamic():
			anchored = true
		case !seen[id]:
			seen[id] = true
			bodies, queue = append(bodies, id), append(queue, links[id]...)
		}
	}
	return bodies, anchored
}

// Teleported returns the bodies that a [Teleport] command moves, and by how much: a whole character,
// or else all that is jointed to the named part, unless any of that is jointed to something fixed.
func (s *Snapshot) Teleported(c Command) (bodies []physics.BodyID, shift mgl64.Vec3) {
	id, ok := s.part(c)
	if !ok || c.Action != Teleport {
		return nil, shift
	}
	shift = vec.Of(c.Point).Sub(vec.Of(s.States[id].Position)).Mgl()
	if slices.ContainsFunc(s.Players, func(p Player) bool { return p.Character.Entity == c.Entity }) {
		return s.Entity(c.Entity).Bodies, shift
	}
	if bodies, anchored := s.assembly(id); !anchored {
		return bodies, shift
	}
	return nil, shift
}

func (w *World) teleport(c Command) {
	now := w.Snapshot()
	bodies, by := now.Teleported(c)
	shift := vec.Of(by)
	if p := w.playerOf(c.Entity); p != nil {
		p.Character.fallen.Shift(shift)
	}
	for _, body := range bodies {
		state := *w.state(body)
		state.Position = vec.Of(state.Position).Add(shift).Mgl()
		w.setState(body, state)
		w.previous[body] = state.Pose
		w.bodies[body].Teleports++
	}
	w.teleportActors(bodies, shift)
}

func (w *World) blast(centre vec.V) {
	source := centre.Sub(vec.V{Y: blastDepth})
	w.kickAround(centre, BlastRadius, 0, func(body *Body, position vec.V, distance float64) vec.V {
		speed := vec.Mul(min(blastSpeed, blastImpulse/body.Inertia.Mass), 1-distance/BlastRadius)
		return position.Sub(source).Unit().Scale(speed)
	})
}

// kickAround adds a velocity to each dynamic body within reach of a point, except one entity's.
// Characters there go limp first.
func (w *World) kickAround(centre vec.V, reach float64, spared EntityID, kick func(*Body, vec.V, float64) vec.V) {
	away := func(id physics.BodyID) float64 { return w.centre(id).Sub(centre).Len() }
	for i := range w.players {
		if c := &w.players[i].Character; c.Entity != 0 && c.Entity != spared && away(c.Capsule) < reach {
			w.goLimp(c, vec.V{})
		}
	}
	for i := range w.bodies {
		id, body := physics.BodyID(i), &w.bodies[i]
		if body.Inertia.Mass == 0 || body.Entity == spared {
			continue
		}
		if distance := away(id); distance < reach {
			state := *w.state(id)
			state.Velocity = vec.Of(state.Velocity).Add(kick(body, w.centre(id), distance)).Mgl()
			w.setState(id, state)
		}
	}
}
