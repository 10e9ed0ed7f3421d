package binding

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// The clock: a ball that rolls along a frictionless track of its own, clear of the scene.
const (
	clockSpeed  = 2   // m/s: too fast to fall asleep
	clockRadius = 0.5 // m
	trackLength = 200 // m: a trial is over before the ball gets to the end
	trackMargin = 20  // m from the scene

	// leastRun is the metres a tick below which damping has left the ball too slow to read.
	leastRun = 1e-4
)

// clocked is a loop that can say how much time it has simulated, by a ball added to each scene.
type clocked struct {
	*judge
	bodies    int // of the scene itself
	ball      physics.State
	simulated float64
}

func (c *clocked) Load(s *scene.Scene, sleep bool) error {
	if s.Gravity.X() != 0 || s.Gravity.Z() != 0 || s.Gravity.Y() > 0 {
		return stalltest.Declined("the gravity of " + s.Name + " does not point down")
	}
	z := 0.0
	for i := range s.Bodies {
		z = max(z, s.Bodies[i].Position.Z()+s.Bodies[i].BoundingRadius())
	}
	z += trackMargin
	track := physics.Body{Shape: physics.Box(trackLength/2, 5, 5), State: physics.State{Pose: physics.At(mgl64.Vec3{trackLength/2 - 5, -5, z})}}
	c.ball = physics.State{
		Pose:     physics.At(mgl64.Vec3{0, clockRadius, z}),
		Velocity: mgl64.Vec3{clockSpeed, 0, 0},
		Spin:     mgl64.Vec3{0, 0, -clockSpeed / clockRadius},
	}
	c.simulated = 0
	timed := *s
	timed.Bodies, c.bodies = slices.Clip(s.Bodies), len(s.Bodies)
	// A scene of free bodies gets a clock that falls with them, so that a loop with no contacts can take it.
	if slices.ContainsFunc(s.Bodies, func(b scene.Body) bool { return !b.Dynamic() }) {
		timed.Bodies = append(timed.Bodies, scene.Body{Body: track})
	}
	timed.Bodies = append(timed.Bodies, scene.Body{Body: physics.Body{Shape: physics.Sphere(clockRadius), State: c.ball, Mass: 1}})
	return asDeclined(c.loop.Load(&timed, sleep))
}

func (c *clocked) Frame(delta time.Duration) ([]physics.State, float64, error) {
	frame, err := c.loop.Frame(delta)
	if err != nil {
		return nil, 0, asDeclined(err)
	}
	l := segment{from: c.ball, to: frame.Bodies[len(frame.Bodies)-1]}
	c.ball = l.to
	switch {
	case l.to.Finite() && l.to.Velocity.X()*c.tick > leastRun:
		c.simulated += c.pace.simulated(l)
	case math.IsNaN(c.Cap):
		c.simulated += delta.Seconds()
	default:
		c.simulated += min(delta.Seconds(), max(c.Cap, c.tick))
	}
	return frame.Bodies[:c.bodies], c.simulated, nil
}
