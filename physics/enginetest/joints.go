package enginetest

import (
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
)

// post adds a static body to attach joints to.
func (s *sim) post(position v3) physics.BodyID {
	return s.add(solid(physics.Sphere(0.01), position, 0))
}

func pendulum(l *lab) {
	for _, c := range []struct{ length, degrees, mass float64 }{{1, 10, 1}, {0.3, 5, 0.1}, {4, 30, 80}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		swing := c.degrees * degree
		bob := solid(physics.Sphere(c.length/10), turn(zAxis, swing).Rotate(v3{0, -c.length, 0}), c.mass)
		pivot, id := s.post(v3{}), s.add(bob)
		s.join(s.free(physics.Hinge, pivot, id, v3{}, zAxis))

		inertia := bob.Inertia().Moments.Z() + c.mass*c.length*c.length
		period := 2 * math.Pi * math.Sqrt(inertia/(c.mass*g*c.length)) * (1 + swing*swing/16)
		var crossings []float64
		time, x := 0.0, bob.Position.X()
		s.run(3.5*period, func() {
			now := s.state(id).Position.X()
			time += 1 / s.hz
			if x > 0 && now <= 0 {
				crossings = append(crossings, time-now/(now-x)/s.hz)
			}
			x = now
		})
		s.expect(len(crossings) == 4, "it swung %d times, want 4", len(crossings))
		if len(crossings) == 4 {
			s.near("the period", (crossings[3]-crossings[0])/3, period, 0.01)
		}
		reach := peak{measure: func() float64 { return s.state(id).Position.X() }}
		s.run(period, reach.watch)
		s.near("the share of its swing kept in each period", math.Pow(reach.value/bob.Position.X(), 1.0/4), 1, 0.02)
	}
}

// spinner returns a weightless ball that spins in a joint at its own centre. The joint's frames are given in
// world space.
func (l *lab) spinner(name string, joint physics.Joint, spin v3) *sim {
	s := l.space(v3{}, "%s spun at %.2g", name, spin)
	ball := solid(physics.Sphere(0.3), joint.FrameB.Position, 5)
	ball.Spin = spin
	joint.A, joint.B = s.add(solid(physics.Sphere(0.1), ball.Position, 0)), s.add(ball)
	joint.FrameA.Position, joint.FrameB.Position = v3{}, v3{}
	s.join(joint)
	return s
}

func (s *sim) spinnerAngles() (swing, twist float64) {
	return s.joints[0].Angles(&s.States()[0].Pose, &s.States()[1].Pose)
}

// Each joint of the ragdoll is spun into each of its limits.
func jointLimits(l *lab) {
	const tolerance = 2 * degree
	bodies, joints := l.ragdoll.Place(physics.At(v3{}))
	for i, joint := range joints {
		joint.FrameA, joint.FrameB, joint.Friction = bodies[joint.A].Mul(joint.FrameA), bodies[joint.B].Mul(joint.FrameB), 0
		axis := joint.FrameB.Rotation.Rotate(zAxis)
		low, high := joint.Twist()
		ways := []v3{axis}
		if joint.Kind() == physics.Ball {
			across := axis.Cross(v3{0.3, 0.1, 0.9}).Normalize()
			ways = append(ways, across, axis.Cross(across))
		}
		for _, way := range ways {
			for _, rate := range []float64{1, -1, 4, -4} {
				s := l.spinner(fmt.Sprintf("%v %d", joint.Kind(), i), joint, way.Mul(rate))
				past := peak{measure: s.pastLimits}
				reached := peak{value: -math.Pi, measure: func() float64 {
					swing, twist := s.spinnerAngles()
					switch {
					case way != axis:
						return max(swing-joint.Swing(), twist-high, low-twist)
					case rate > 0:
						return twist - high
					}
					return low - twist
				}}
				s.run(3/math.Abs(rate), past.watch, reached.watch)
				s.over("the nearest approach to the limit", reached.value, -tolerance)
				s.under("the angle past a limit", past.value, tolerance)
			}
		}
	}
}

// A joint that is made past its limit comes back without flinging its body.
func jointPastItsLimit(l *lab) {
	for _, degrees := range []float64{10, 60} {
		s := l.space(v3{}, "%g° past", degrees)
		post, arm := s.post(v3{}), s.add(solid(physics.Box(0.2, 0.05, 0.05), v3{0.2, 0, 0}, 2))
		hinge := s.free(physics.Hinge, post, arm, v3{}, zAxis)
		hinge.Angular[2] = physics.AngleRange(degrees*degree, 120*degree)
		s.join(hinge)
		speed := peak{measure: s.fastest}
		s.run(2, speed.watch)
		s.under("the top speed", speed.value, gentleSpeed)
		s.under("the angle past a limit", s.pastLimits(), 2*degree)
	}
}

// A torque τ stops a spin ω after Iω²/2τ: 20.6° in the first case.
func jointFriction(l *lab) {
	for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge} {
		for _, c := range []struct{ torque, rate float64 }{{1, 2}, {0.1, -1}, {3, 6}} {
			joint, axis := physics.BallJoint(80*degree, -80*degree, 80*degree), yAxis
			if kind == physics.Hinge {
				joint, axis = physics.HingeJoint(-80*degree, 80*degree), xAxis
			}
			joint.FrameA, joint.FrameB = physics.JointFrames(physics.At(v3{}), physics.At(v3{}), v3{}, axis, axis)
			joint.Friction = c.torque
			s := l.spinner(kind.String(), joint, xAxis.Mul(c.rate))
			s.run(3)
			swing, twist := s.spinnerAngles()
			s.near("the angle turned", swing+math.Abs(twist), s.bodies[1].Inertia().Moments.X()*c.rate*c.rate/(2*c.torque), 0.03)
		}

		s := l.space(v3{0, -g, 0}, "%v holding an arm out", kind)
		s.AllowSleep(false)
		post, arm := s.post(v3{}), s.add(solid(physics.Box(0.2, 0.05, 0.05), v3{0.2, 0, 0}, 2))
		joint := s.free(kind, post, arm, v3{}, zAxis)
		joint.Friction = 1.5 * 2 * g * 0.2
		s.join(joint)
		drift := s.drift()
		s.run(5, drift.watch)
		s.under("the droop", drift.value, 1*mm)
	}
}

func jointStrength(l *lab) {
	for _, mass := range []float64{0.5, 80} {
		for _, share := range []float64{0.25, 0.75, 1.5, 10} {
			s := l.space(v3{0, -g, 0}, "%g kg held by %g of its weight", mass, share)
			post, load := s.post(v3{}), s.add(solid(cube(0.3), v3{}, mass))
			joint := s.free(physics.Ball, post, load, v3{}, yAxis)
			joint.Strength = share * mass * g
			s.join(joint)
			s.run(1)
			if share > 1 {
				s.under("the gap", s.widestGap(), 5*mm)
			} else {
				s.near("the speed of its fall", -s.state(load).Velocity.Y(), (1-share)*g, 0.03)
			}
		}
	}
}

// A chain of 2 kg links hangs still, or swings down from 60°, with a ball on its end.
func chain(l *lab) {
	for _, c := range []struct {
		links              int
		ball, degrees, gap float64
	}{{20, 2, 0, 5 * mm}, {12, 2, 60, 15 * mm}, {8, 100, 0, 15 * mm}, {8, 100, 60, 40 * mm}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.AllowSleep(false)
		const pitch = 0.4
		lean := turn(zAxis, c.degrees*degree)
		along := func(distance float64) v3 { return lean.Rotate(v3{0, -distance, 0}) }
		last := s.post(v3{})
		for i := range c.links + 1 {
			top := pitch * float64(i)
			body := solid(physics.Capsule(0.05, 0.15), along(top+pitch/2), 2)
			if i == c.links {
				body = solid(physics.Sphere(0.4), along(top+0.4), c.ball)
			}
			body.Rotation = lean
			next := s.add(body)
			s.join(s.free(physics.Ball, last, next, along(top), yAxis))
			last = next
		}
		s.swing(last, 4, c.gap, 0.85*s.bodies[last].Position.X()-mm)
	}
}

// A crate lands on hinged planks that hang in an arc between two posts.
func bridge(l *lab) {
	for _, c := range []struct {
		planks int
		load   float64
	}{{9, 20}, {15, 75}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		const pitch, sweep = 0.5, 50 * degree
		step := sweep / float64(c.planks)
		radius := pitch / 2 / math.Sin(step/2)
		pin := func(i int) v3 {
			return turn(zAxis, step*float64(i)-sweep/2).Rotate(v3{0, -radius, 0}).Add(v3{0, radius, 0})
		}
		last := s.post(pin(0))
		for i := range c.planks + 1 {
			body := solid(physics.Sphere(0.01), pin(i), 0)
			if i < c.planks {
				body = solid(physics.Box(0.23, 0.04, 0.6), pin(i).Add(pin(i+1)).Mul(0.5), 8)
				body.Rotation = turn(zAxis, step*(float64(i)+0.5)-sweep/2)
			}
			next := s.add(body)
			hinge := s.free(physics.Hinge, last, next, pin(i), zAxis)
			hinge.Friction = 2
			s.join(hinge)
			last = next
		}
		crate := s.add(solid(cube(0.4), v3{0, 0.5, 0}, c.load))
		gap, gain := peak{measure: s.widestGap}, s.gain()
		s.settle(15, gap.watch, gain.watch)
		s.under("the widest gap", gap.value, 40*mm)
		s.under("the gap at rest", s.widestGap(), 10*mm)
		s.under("the energy gained", gain.value, energyTolerance)
		s.over("the crate's height", s.state(crate).Position.Y(), -0.2)
	}
}
