package picture

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// Offscreen is something that began in view and has left it.
type Offscreen struct {
	At, Towards      mgl64.Vec2 // a point on the edge of the view, and the unit direction out of it
	Height, Distance float64    // above the ground, and from where it began
}

// FindOffscreen returns a few of the entities that have left the open part of a pane, the farthest
// first, and far enough apart to be labelled.
func FindOffscreen(s *world.Snapshot, camera *view.Camera, open view.Rect) []Offscreen {
	const most, apart, margin = 4, 170, 14
	sees := func(point mgl64.Vec3) bool {
		at, inFront := camera.Project(point)
		return inFront && open.Contains(at)
	}
	// What lies on the floor just past the edge needs no pointing at.
	nearby := func(point mgl64.Vec3) bool {
		return math.Abs(point[1]) < 1 && point.Sub(camera.Target).Len() < camera.Distance()
	}
	var found []Offscreen
	for i := range s.Entities {
		id := s.Entities[i].Bodies[0]
		def, pose := s.Bodies[id].Def, &s.States[id].Pose
		start := mgl64.Vec3{def.Position[0], camera.Target[1], def.Position[2]}
		if !def.Dynamic() || !inRange(pose) || sees(pose.Position) || !sees(start) || nearby(pose.Position) {
			continue
		}
		at, _ := camera.Project(pose.Position)
		towards, edge := at.Sub(open.Centre()).Normalize(), open.Inset(margin)
		reach := min(edge.W/2/math.Abs(towards[0]), edge.H/2/math.Abs(towards[1]))
		found = append(found, Offscreen{open.Centre().Add(towards.Mul(reach)), towards, pose.Position[1], pose.Position.Sub(def.Position).Len()})
	}
	slices.SortStableFunc(found, func(a, b Offscreen) int { return cmp.Compare(b.Distance, a.Distance) })

	var shown []Offscreen
	for _, next := range found {
		crowds := func(other Offscreen) bool { return other.At.Sub(next.At).Len() < apart }
		if len(shown) < most && !slices.ContainsFunc(shown, crowds) {
			shown = append(shown, next)
		}
	}
	return shown
}
