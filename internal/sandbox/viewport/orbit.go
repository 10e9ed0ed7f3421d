package viewport

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// FarthestView is how far the camera can be from its target, in metres.
const FarthestView = 5000

const (
	turnPerUnit  = 0.006 // radians for each unit that the cursor is dragged
	zoomPerNotch = 1.12
	steepest     = 1.5  // radians of pitch, short of straight down
	nearestView  = 0.3  // m
	turnRate     = 22   // 1/s, at which the camera catches up with the mouse
	followRate   = 7    // 1/s, at which it catches up with what it follows
	arrived      = 1e-5 // of its distance: far less than a pixel, and a still picture need not be drawn again
)

// Viewpoint is a place on a sphere around a target.
type Viewpoint struct {
	Target               mgl64.Vec3
	Yaw, Pitch, Distance float64
}

// back returns the unit direction from the target to the eye.
func (v Viewpoint) back() mgl64.Vec3 {
	level := math.Cos(v.Pitch)
	return mgl64.Vec3{level * math.Sin(v.Yaw), math.Sin(v.Pitch), level * math.Cos(v.Yaw)}
}

// Eye returns the place.
func (v Viewpoint) Eye() mgl64.Vec3 { return v.Target.Add(v.back().Mul(v.Distance)) }

func (v *Viewpoint) limit() {
	v.Pitch, v.Distance = mgl64.Clamp(v.Pitch, -steepest, steepest), mgl64.Clamp(v.Distance, nearestView, FarthestView)
}

// StartingView returns the scene's own camera, or else one that takes in its moving bodies.
func StartingView(s *scene.Scene) Viewpoint {
	v := Viewpoint{Yaw: 0.6, Pitch: 0.35, Distance: 6}
	if s.Camera != nil {
		back := s.Camera.Position.Sub(s.Camera.Target)
		v = Viewpoint{s.Camera.Target, math.Atan2(back[0], back[2]), math.Atan2(back[1], math.Hypot(back[0], back[2])), back.Len()}
	} else if low, high, found := movingBounds(s); found {
		v.Target, v.Distance = low.Add(high).Mul(0.5), 1.25*high.Sub(low).Len()+3
	}
	v.limit()
	return v
}

// movingBounds returns a box around the dynamic bodies and the level that they are likely to land on.
func movingBounds(s *scene.Scene) (low, high mgl64.Vec3, found bool) {
	const likelyFall = 10 // m
	for i := range s.Bodies {
		if body := &s.Bodies[i]; body.Dynamic() {
			if !found {
				low, high, found = body.Position, body.Position, true
			}
			radius := body.BoundingRadius()
			for axis, x := range body.Position {
				low[axis], high[axis] = min(low[axis], x-radius), max(high[axis], x+radius)
			}
		}
	}
	if low[1] < likelyFall {
		low[1] = min(low[1], 0)
	}
	return low, high, found
}

// Orbit is the camera. Input moves the wanted viewpoint, and the shown one glides after it.
type Orbit struct {
	Wanted, Shown Viewpoint

	following bool
	arm       springArm
}

// JumpTo shows a viewpoint at once.
func (o *Orbit) JumpTo(v Viewpoint) { *o = Orbit{Wanted: v, Shown: v} }

// GlideTo moves to a viewpoint, through any wall on the way.
func (o *Orbit) GlideTo(v Viewpoint) { o.Wanted, o.arm = v, springArm{off: true} }

// Follow keeps a moving point in the middle of the view, and in sight.
func (o *Orbit) Follow(target mgl64.Vec3) {
	o.Wanted.Target, o.following, o.arm.off = target, true, false
}

// StopFollowing goes back to a scene's own view, if the camera was following something.
func (o *Orbit) StopFollowing(s *scene.Scene) {
	if o.following {
		o.following = false
		o.GlideTo(StartingView(s))
	}
}

// Turn answers a drag across the screen.
func (o *Orbit) Turn(drag mgl64.Vec2) {
	o.Wanted.Yaw -= drag[0] * turnPerUnit
	o.Wanted.Pitch += drag[1] * turnPerUnit
	o.Wanted.limit()
	o.arm.off = false
}

// Zoom answers the wheel.
func (o *Orbit) Zoom(notches float64) {
	if o.arm.pulledIn > 0 { // from where a wall holds the eye, or the wheel would wind up and then seem dead
		o.Wanted.Distance = o.Shown.Distance - o.arm.pulledIn
	}
	o.Wanted.Distance *= math.Pow(zoomPerNotch, -notches)
	o.Wanted.limit()
	o.arm.off = false
}

// Pan slides the view so that what is at the target's distance stays under the cursor.
func (o *Orbit) Pan(area view.Rect, drag mgl64.Vec2) {
	camera := o.Camera(area)
	shift := camera.Forward().Sub(camera.Ray(area.Centre().Add(drag))).Mul(o.Shown.Distance)
	o.Wanted.Target, o.Shown.Target, o.arm.off = o.Wanted.Target.Add(shift), o.Shown.Target.Add(shift), false
}

// Update moves the shown viewpoint on by a frame, and keeps it on this side of a world's walls.
func (o *Orbit) Update(seconds float64, s *world.Snapshot) {
	turn, shown, wanted := loop.Smoothing(turnRate, seconds), &o.Shown, &o.Wanted
	shown.Yaw += (wanted.Yaw - shown.Yaw) * turn
	shown.Pitch += (wanted.Pitch - shown.Pitch) * turn
	shown.Distance += (wanted.Distance - shown.Distance) * turn
	shown.Target = shown.Target.Add(wanted.Target.Sub(shown.Target).Mul(loop.Smoothing(followRate, seconds)))
	if shown.Eye().Sub(wanted.Eye()).Len()+shown.Target.Sub(wanted.Target).Len() < arrived*wanted.Distance {
		*shown = *wanted
	}
	o.arm.update(seconds, *shown, s, o.following)
}

// Camera returns the view for an area. Where a wall pushes the eye in, the focus moves with it, so
// that fog and shadows keep their reach.
func (o *Orbit) Camera(area view.Rect) view.Camera {
	pushed := o.Shown.back().Mul(o.arm.pulledIn)
	return view.NewCamera(o.Shown.Eye().Sub(pushed), o.Shown.Target.Sub(pushed), area)
}

// Heading returns the way that the camera faces, as the world counts it.
func (o *Orbit) Heading() float64 { return o.Wanted.Yaw + math.Pi }
