package world

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// PickStatic is [Snapshot.Pick] for the bodies that never move, within a reach. A camera keeps out of them by it.
func (s *Snapshot) PickStatic(origin, direction mgl64.Vec3, reach float64) (Hit, bool) {
	return s.cast(vec.Of(origin), vec.Of(direction), reach, func(body *Body) bool {
		return body.Visible && !body.Def.Dynamic() && !body.Def.Kinematic && !body.Def.Ghost
	})
}
