// Package tools turns the mouse into commands for the worlds, and into moves of the camera.
package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// Tool is what a click does.
type Tool struct {
	Key         view.Key
	Name, About string
	Action      world.Action
}

// All are the tools, in the order of the bar.
var All = []Tool{
	{'G', "Grab", "Drag, throw or inspect a body", world.Grab},
	{'F', "Shoot", "Fire a ball at the cursor", world.Shoot},
	{'B', "Blast", "Set off a blast", world.Blast},
	{'N', "Ragdoll", "Drop a new ragdoll", world.SpawnRagdoll},
	{'C', "Crate", "Drop a crate", world.SpawnCrate},
	{'O', "Ball", "Drop a ball", world.SpawnBall},
	{'U', "Capsule", "Drop a capsule", world.SpawnCapsule},
	{'T', "Teleport", "Click a body, then where it should go", world.Teleport},
	{'X', "Delete", "Remove a body or a whole ragdoll", world.Delete},
}

const shotSpeed = 28.0 // m/s

// shot viewport.Aims above the cursor by as much as the ball will fall on its way.
func shot(t viewport.Aim) world.Command {
	const longestFlight = 1.0 // s; from farther away the ball starts nearer
	distance := t.Point.Sub(t.Camera.Eye).Len()
	flight := min(distance*0.85/shotSpeed, longestFlight)
	return world.Command{
		Action: world.Shoot,
		Point:  t.Point.Sub(t.Ray.Mul(flight * shotSpeed)),
		Vector: t.Ray.Mul(shotSpeed).Sub(t.Snapshot.Scene.Gravity.Mul(flight / 2)),
	}
}

// teleport sets an entity down just above the point viewport.Aimed at.
func teleport(chosen world.Hit, t viewport.Aim) (world.Command, bool) {
	const clearance = 0.3 // m
	s := t.Snapshot
	id, ok := BodyOf(s, chosen)
	if !ok {
		return world.Command{}, false
	}
	depth, up := 0.0, mgl64.Vec3{0, 1, 0}
	for _, part := range s.Entity(chosen.Entity).Bodies {
		pose := s.States[part].Pose
		depth = max(depth, s.States[id].Position[1]-pose.Position[1]+s.Bodies[part].Def.Reach(pose.Rotation, up))
	}
	return world.Command{Action: world.Teleport, Entity: chosen.Entity, Part: chosen.Part, Point: t.Point.Add(up.Mul(depth + clearance))}, true
}

// BodyOf finds the body that an earlier hit named, if it is still there.
func BodyOf(s *world.Snapshot, hit world.Hit) (physics.BodyID, bool) {
	if entity := s.Entity(hit.Entity); entity != nil && int(hit.Part) < len(entity.Bodies) {
		return entity.Bodies[hit.Part], true
	}
	return 0, false
}
