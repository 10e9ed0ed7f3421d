package binding

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	gravity    = 9.81 // m/s²
	throwSpeed = 8    // m/s along X: under engines' speed limits, and far above their rounding
	throwSpin  = 2    // rad/s about Y
	ballGap    = 4    // m along Z between the two balls
)

// throwScene holds two spinning balls, thrown level. The first starts at the origin, where a
// float32 is finest, and is the one that is measured. The second is there to be teleported and pushed.
func throwScene() *scene.Scene {
	s := &scene.Scene{Name: "throw", Gravity: mgl64.Vec3{0, -gravity, 0}}
	for _, z := range []float64{0, ballGap} {
		state := physics.State{
			Pose:     physics.At(mgl64.Vec3{0, 0, z}),
			Velocity: mgl64.Vec3{throwSpeed, 0, 0},
			Spin:     mgl64.Vec3{0, throwSpin, 0},
		}
		s.Bodies = append(s.Bodies, scene.Body{Body: physics.Body{Shape: physics.Sphere(0.5), State: state, Mass: 1, Friction: 0.5}})
	}
	return s
}

// trajectory is one throw, frame by frame.
type trajectory struct {
	loop     Loop
	segments []segment
	ball     physics.State
}

// segment is what one frame did to the first ball.
type segment struct {
	Frame
	delta    float64 // the frame's length in seconds
	from, to physics.State
}

// throw loads the balls afresh and runs frames of the given lengths in seconds.
func throw(loop Loop, deltas ...float64) (*trajectory, error) {
	s := throwScene()
	if err := loop.Load(s, false); err != nil {
		return nil, err
	}
	f := &trajectory{loop: loop, ball: s.Bodies[0].State}
	return f, f.extend(deltas...)
}

func (f *trajectory) extend(deltas ...float64) error {
	for _, seconds := range deltas {
		// A nanosecond over, so that no sum of frames ends on a tick, where rounding would decide.
		delta := time.Duration(math.Ceil(seconds*1e9)) + 1
		frame, err := f.loop.Frame(delta)
		if err != nil {
			return err
		}
		for i := range frame.Bodies {
			if !frame.Bodies[i].Finite() || frame.Drawn != nil && !(&physics.State{Pose: frame.Drawn[i]}).Finite() {
				return fmt.Errorf("the binding failed on a frame of %s: body %d, a ball in free flight, has a number that is null or not finite", span(seconds), i)
			}
		}
		f.segments = append(f.segments, segment{frame, delta.Seconds(), f.ball, frame.Bodies[0]})
		f.ball = frame.Bodies[0]
	}
	return nil
}

func (f *trajectory) last() *segment { return &f.segments[len(f.segments)-1] }

// second returns what a frame, not the first, did to the second ball.
func (f *trajectory) second(i int) segment {
	return segment{delta: f.segments[i].delta, from: f.segments[i-1].Bodies[1], to: f.segments[i].Bodies[1]}
}

// ticking returns the segments from the first tick on. Before it there is no earlier pose to draw from.
func (f *trajectory) ticking() []segment {
	return f.segments[max(slices.IndexFunc(f.segments, func(l segment) bool { return l.stepped() }), 0):]
}

func (f *trajectory) steady() bool { return f.segments[0].delta == f.segments[1].delta }

func (f *trajectory) undrawn() bool {
	return slices.ContainsFunc(f.segments, func(l segment) bool { return l.Drawn == nil })
}

// wall returns how long some frames lasted.
func wall(segments []segment) (seconds float64) {
	for i := range segments {
		seconds += segments[i].delta
	}
	return seconds
}

// decay returns by how much damping slowed the ball, as a natural logarithm. An engine may move the
// ball before it damps it or after, so times read from the segment are uncertain by this share.
func (l *segment) decay() float64 {
	if ratio := l.from.Velocity.X() / l.to.Velocity.X(); ratio > 0 && !math.IsInf(ratio, 0) {
		return math.Abs(math.Log(ratio))
	}
	return 0
}

// speed returns the ball's mean speed along X, were it damped evenly.
func (l *segment) speed() float64 {
	from, to := l.from.Velocity.X(), l.to.Velocity.X()
	if decay := l.decay(); decay > 1e-6 {
		return math.Copysign(from-to, from) / decay
	}
	return cmp.Or(from, throwSpeed)
}

func (l *segment) run() float64 { return l.to.Position.X() - l.from.Position.X() }

// elapsed returns the time that the frame simulated.
func (l *segment) elapsed() float64 { return l.run() / l.speed() }

// stepped reports whether the solver ran. Noise on the position alone is not a step.
func (l *segment) stepped() bool {
	const leastStep = 1e-6 // s
	return l.elapsed() > leastStep && (l.to.Velocity.Y() != l.from.Velocity.Y() || l.to.Velocity.Y() == 0)
}

// slope is the direction of flight. Damping does not change it; only gravity does.
func slope(s *physics.State) float64 { return s.Velocity.Y() / s.Velocity.X() }

// gravityTime returns for how long gravity acted.
func (l *segment) gravityTime() float64 { return (slope(&l.from) - slope(&l.to)) * l.speed() / gravity }

// deflection returns how much the direction of flight turned towards +Z.
func (l *segment) deflection() float64 {
	return l.to.Velocity.Z()/l.to.Velocity.X() - l.from.Velocity.Z()/l.from.Velocity.X()
}

// sag returns how far gravity pulled the ball below a straight line, had it been integrated exactly.
func (l *segment) sag() float64 { return (slope(&l.from) - slope(&l.to)) * l.run() / 2 }

// overshoot returns how much further than that the ball fell. A first-order integrator errs by a
// fixed share of the bend in one step, and by 1/n of that share in n steps.
func (l *segment) overshoot() float64 {
	return slope(&l.from)*l.run() - (l.to.Position.Y() - l.from.Position.Y()) - l.sag()
}

// fellFreely reports whether gravity acted throughout. If not, the fall says nothing about steps.
func (l *segment) fellFreely() bool {
	const gravitySlack = 0.15 // as a share: another g, or damping
	return math.Abs(l.gravityTime()/l.elapsed()-1) < gravitySlack
}
