package picture

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

// farthest is the distance in metres beyond which a body is not drawn. Nor is one at NaN.
const farthest = 1e6

// DrawMode says what stands for a body that has a skin.
type DrawMode uint8

// What can stand for it, in the order of the key that changes it.
const (
	Skins DrawMode = iota
	Colliders
	Both
	DrawModes
)

func (s DrawMode) String() string {
	return [...]string{"Showing skins", "Showing colliders", "Showing colliders through their skins"}[s]
}

// Options are the ways in which a snapshot can be shown.
type Options struct {
	Mode           DrawMode
	Uninterpolated bool // draw the last tick, without interpolation
	LowDetail      bool // triangles are dear, as they are to a software renderer
	Ghosts         bool // of the last two ticks

	Contacts, Joints, Velocities bool

	Selected world.EntityID // glows
}

// pose returns where a body is drawn.
func (o *Options) pose(s *world.Snapshot, id physics.BodyID) (pose physics.Pose) {
	o.blend(&pose, s, id)
	return pose
}

// blend gives what [world.Snapshot.Drawn] does, but number by number and in place: for a crowd,
// copying poses about costs more than the arithmetic.
func (o *Options) blend(pose *physics.Pose, s *world.Snapshot, id physics.BodyID) {
	from, to, alpha := &s.Previous[id], &s.States[id], s.Frame.Alpha
	if o.Uninterpolated || alpha == 1 || to.Asleep && *from == to.Pose {
		*pose = to.Pose
		return
	}
	p := vec.Of(from.Position).Lerp(vec.Of(to.Position), alpha)
	q := vec.OfQuat(from.Rotation).Slerp(vec.OfQuat(to.Rotation), alpha)
	pose.Position[0], pose.Position[1], pose.Position[2] = p.X, p.Y, p.Z
	pose.Rotation.V[0], pose.Rotation.V[1], pose.Rotation.V[2], pose.Rotation.W = q.V.X, q.V.Y, q.V.Z, q.W
}

func inRange(pose *physics.Pose) bool {
	p := &pose.Position
	return math.Abs(p[0])+math.Abs(p[1])+math.Abs(p[2])+math.Abs(pose.Rotation.W) < farthest
}
