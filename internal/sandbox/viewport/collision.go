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
	blocked  bool

	started bool
	last    Viewpoint
	eye     mgl64.Vec3 // where it was left in the last frame
}

func (a *springArm) update(seconds float64, v Viewpoint, s *world.Snapshot, following bool) {
	if a.off || a.started && v == a.last && a.pulledIn == 0 {
		return
	}
	// The near plane lies at a hundredth of the distance, and must stay out of the wall too.
	back, margin := v.back(), max(clearance, v.Distance/40)
	a.blocked = a.blocked || following || a.started && reachesWall(s, a.eye, v.Eye(), margin)
	needed := 0.0
	if a.blocked {
		skipped := 0.0
		if !following { // a free target may lie in the ground
			skipped = min(1, (v.Distance-a.pulledIn)/4)
		}
		if hit, found := s.PickStatic(v.Target.Add(back.Mul(skipped)), back, 2*v.Distance); found {
			const shallowest = 0.1 // cosine; a wall that is grazed would otherwise pull the eye all the way in
			wall := skipped + hit.Distance
			needed = max(0, v.Distance-max(wall-margin/max(-hit.Normal.Dot(back), shallowest), wall/2))
		}
	}
	// In at once, and out gently.
	eased := min(a.pulledIn, v.Distance-nearestView) * (1 - loop.Smoothing(extendRate, seconds))
	if a.pulledIn = max(needed, eased); a.pulledIn < arrived*v.Distance {
		a.pulledIn = 0
	}
	a.blocked, a.started, a.last, a.eye = a.pulledIn > 0, true, v, v.Eye().Sub(back.Mul(a.pulledIn))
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
