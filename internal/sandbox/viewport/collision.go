package viewport

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/world"
)

const (
	clearance  = 0.25 // m that the eye keeps from a wall, at the least
	extendRate = 5    // 1/s, at which the arm grows back
)

// springArm keeps the eye on the target's side of static geometry, by pulling it in along the line of sight.
//
// A camera that follows a character is pulled in by whatever comes between them. A free one is left
// alone until the eye itself would cross a surface, or a view from afar would jump at every lamp post.
type springArm struct {
	pulledIn float64 // m
	off      bool    // the camera is on its way to a view that the scene chose

	started bool
	last    Viewpoint
	eye     mgl64.Vec3 // where it was left in the last frame
}

func (a *springArm) update(seconds float64, v Viewpoint, s *world.Snapshot, following bool) {
	if a.off || a.started && v == a.last && a.pulledIn == 0 {
		return
	}
	back, needed := v.back(), 0.0
	if following {
		needed = overreach(s, v, 0)
	} else if a.started && (a.pulledIn > 0 || reachesWall(s, a.eye, v.Eye(), marginFor(v))) {
		needed = overreach(s, v, a.hiddenPart(s))
		if reachesWall(s, a.eye, v.Eye().Sub(back.Mul(needed)), 0) { // it is entering the very thing that it looked past
			needed = overreach(s, v, clearance)
		}
	}
	// In at once, and out gently.
	eased := min(a.pulledIn, v.Distance-nearestView) * (1 - loop.Smoothing(extendRate, seconds))
	if a.pulledIn = max(needed, eased); a.pulledIn < arrived*v.Distance {
		a.pulledIn = 0
	}
	a.started, a.last, a.eye = true, v, v.Eye().Sub(back.Mul(a.pulledIn))
}

// marginFor returns how far the eye keeps from a wall. The near plane, at a hundredth of the distance, must stay out of it too.
func marginFor(v Viewpoint) float64 { return max(clearance, v.Distance/40) }

// overreach returns how far a viewpoint's eye is past the first wall, leaving out so many metres next to the target.
func overreach(s *world.Snapshot, v Viewpoint, skipped float64) float64 {
	const shallowest = 0.1 // cosine; a wall that is grazed would otherwise pull the eye all the way in
	back := v.back()
	hit, found := s.PickStatic(v.Target.Add(back.Mul(skipped)), back, 2*v.Distance)
	if !found {
		return 0
	}
	short := min(marginFor(v)/max(-hit.Normal.Dot(back), shallowest), hit.Distance/2)
	return max(0, v.Distance-(skipped+hit.Distance-short))
}

// hiddenPart returns how much of the arm, from the target, to let pass through anything. A free camera's
// target may lie under a hill or behind a house, and the eye must not be pulled in there.
func (a *springArm) hiddenPart(s *world.Snapshot) float64 {
	length := a.last.Distance - a.pulledIn
	open := length
	if hit, found := s.PickStatic(a.eye, a.last.back().Mul(-1), length); found {
		open = hit.Distance
	}
	return length - open + min(1, open/4)
}

// reachesWall reports whether a move, carried on by a margin, meets static geometry.
func reachesWall(s *world.Snapshot, from, to mgl64.Vec3, margin float64) bool {
	move := to.Sub(from)
	if move.Len() == 0 {
		return false
	}
	_, found := s.PickStatic(from, move.Normalize(), move.Len()+margin)
	return found
}
