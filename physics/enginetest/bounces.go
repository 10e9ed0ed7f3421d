package enginetest

import (
	"math"
	"strings"

	"github.com/stallbox/stallbox/physics"
)

func bouncy(body physics.Body, restitution float64) physics.Body {
	body.Restitution = restitution
	return body
}

// As many balls leave the far end of a row as came in, at their speed, whether the row touches or hangs.
func cradle(l *lab) {
	for _, c := range []struct {
		balls, thrown      int
		radius, gap, speed float64
		hung               bool
	}{{5, 1, 0.1, 1 * mm, 3, false}, {7, 2, 0.02, 0, 0.4, false}, {20, 3, 0.5, 0, 15, false}, {5, 1, 0.1, 0.2 * mm, 1, true}} {
		s, seconds := l.space(v3{}, "%+v", c), 3*c.radius/c.speed
		if c.hung {
			s, seconds = l.space(v3{0, -g, 0}, "%+v", c), 2.0/60
		}
		var balls []physics.BodyID
		for i := range c.balls {
			ball := bouncy(solid(physics.Sphere(c.radius), xAxis.Mul(float64(i)*(2*c.radius+c.gap)), 1), 1)
			if i < c.thrown {
				ball.Velocity = xAxis.Mul(c.speed)
				ball.Position[0] -= c.speed / 100
			}
			if c.hung {
				ball.Spin = zAxis.Mul(ball.Velocity.X() / 2)
			}
			ball.Friction, balls = 0, append(balls, physics.BodyID(len(s.bodies)))
			if id, top := s.add(ball), ball.Position.Add(v3{0, 2, 0}); c.hung {
				s.join(s.free(physics.Hinge, s.post(top), id, top, zAxis))
			}
		}
		s.run(seconds)
		for i, id := range balls {
			want := 0.0
			if i >= c.balls-c.thrown {
				want = 1
			}
			s.under("a ball's error as a share of the speed", math.Abs(s.state(id).Velocity.X()/c.speed-want), 0.01)
		}
	}
}

// However slowly a ball meets a wall, it leaves at its restitution times that speed.
func slowBounce(l *lab) {
	for _, c := range []struct{ speed, restitution float64 }{{0.5, 1}, {0.05, 0.6}, {0.2, 0.2}, {40, 0.9}} {
		for _, gravity := range []float64{0, g} {
			s := l.space(v3{0, -gravity, 0}, "%+v under %g m/s²", c, gravity)
			ball := bouncy(solid(physics.Sphere(0.1), v3{-0.1 - 0.31*c.speed, 0.1, 0}, 1), c.restitution)
			ball.Velocity, ball.Friction = xAxis.Mul(c.speed), 0
			s.add(ball)
			s.add(bouncy(solid(cube(4), v3{2, 0, 0}, 0), c.restitution))
			s.add(solid(cube(200), v3{0, -100, 0}, 0))
			s.run(1)
			s.near("the speed after the wall", -s.state(0).Velocity.X(), c.restitution*c.speed, 0.01)
		}
	}
}

func elasticBall(l *lab) {
	for _, c := range []struct{ height, radius, hz float64 }{{2, 0.2, 60}, {0.3, 0.02, 60}, {10, 1, 25}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.hz = c.hz
		s.add(bouncy(solid(cube(10), v3{0, -5, 0}, 0), 1))
		s.add(bouncy(solid(physics.Sphere(c.radius), v3{0, c.radius + c.height, 0}, 1), 1))
		gain := s.gain()
		s.run(60, gain.watch)
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the share of its height lost in a minute", -gain.measure()/(g*c.height), 0.02)
	}
}

// Elastic balls in a closed room keep their energy, however they pass and hit each other.
func elasticGas(l *lab) {
	for _, c := range []struct {
		balls   int
		gravity float64
	}{{12, 0}, {12, g}, {27, 1.6}} {
		s := l.space(v3{0, -c.gravity, 0}, "%+v", c)
		for _, axis := range []v3{xAxis, yAxis, zAxis, xAxis.Mul(-1), yAxis.Mul(-1), zAxis.Mul(-1)} {
			s.add(bouncy(solid(cube(4), axis.Mul(3.6), 0), 1))
		}
		for i := range c.balls {
			place, heading := v3{float64(i%3 - 1), float64(1 - i/9), float64(i/3%3 - 1)}, float64(i)
			ball := bouncy(solid(physics.Sphere(0.3), place, 2), 1)
			ball.Velocity, ball.Friction = v3{math.Cos(heading), math.Sin(3 * heading), math.Sin(heading)}.Mul(2), 0
			s.add(ball)
		}
		gain := s.gain()
		s.run(10, gain.watch)
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the energy lost", -gain.measure(), 0.05)
	}
}

// A box that lands flat comes back up without turning, and in the end lies still.
func flatBounce(l *lab) {
	for _, c := range []struct {
		half        v3
		restitution float64
	}{{v3{0.5, 0.3, 0.4}, 0.8}, {v3{0.05, 0.4, 0.1}, 0.5}, {v3{1, 0.02, 0.3}, 0.7}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.add(bouncy(solid(cube(40), v3{0, -20, 0}, 0), c.restitution))
		box := bouncy(solid(physics.Box(c.half[0], c.half[1], c.half[2]), v3{0, 2 + c.half[1], 0}, 10), c.restitution)
		box.Rotation = turn(yAxis, 0.4)
		id := s.add(box)
		s.run(0.7)
		height := peak{measure: func() float64 { return s.state(id).Position.Y() - c.half[1] }}
		s.run(0.55, height.watch)
		s.under("the spin", s.state(id).Spin.Len(), 0.01)
		s.near("the rebound", height.value, 2*c.restitution*c.restitution, 0.02)
		s.settle(8)
	}

	row := l.space(v3{}, "a blow along 30 elastic boxes")
	for i := range 30 {
		box := bouncy(solid(physics.Box(0.2, 0.1, 0.15), xAxis.Mul(0.401*float64(i)), 1), 1)
		box.Friction = 0
		row.add(box)
	}
	row.setVelocity(0, xAxis.Mul(3))
	row.run(0.2)
	row.near("the last one's speed", row.state(29).Velocity.X(), 3, 0.01)
	for _, state := range row.dynamic {
		row.under("a spin", state.Spin.Len(), 0.01)
	}

	s := l.space(v3{0, -g, 0}, "a tower of elastic crates")
	s.add(bouncy(solid(cube(40), v3{0, -20, 0}, 0), 1))
	for i := range 5 {
		s.add(bouncy(solid(cube(0.5), v3{0.02 * float64(i%2), 0.25 + 0.5*float64(i), 0}, 10), 1))
	}
	s.settle(2)
}

// Sleep changes no outcome: what moves slowly and steadily ends where it would with sleep off.
func slowMotion(l *lab) {
	cases := map[string]func(*sim){
		"a drifter":        func(s *sim) { s.setVelocity(s.add(solid(physics.Sphere(0.3), v3{}, 1)), v3{0.03, 0, 0}) },
		"a slower drifter": func(s *sim) { s.setVelocity(s.add(solid(cube(1), v3{}, 50)), v3{0, 0.001, 0}) },
		"a drifting ragdoll": func(s *sim) {
			s.drop(1, v3{})
			for id := range s.dynamic {
				s.setVelocity(id, v3{0.004, 0, 0})
			}
		},
		"a ball on a gentle slope": func(s *sim) {
			ramp := solid(physics.Box(50, 1, 50), v3{}, 0)
			ramp.Rotation = turn(zAxis, 0.05*degree)
			s.add(ramp)
			s.add(solid(physics.Sphere(0.25), ramp.Point(v3{0, 1.25, 0}), 1))
		},
		"a crate on ice": func(s *sim) {
			s.add(solid(cube(20), v3{0, -10, 0}, 0))
			crate := solid(cube(0.5), v3{0, 0.25, 0}, 10)
			crate.Friction, crate.Velocity = 0, v3{0.003, 0, 0}
			s.add(crate)
		},
		"a slow pendulum": func(s *sim) {
			s.join(s.free(physics.Hinge, s.post(v3{}), s.add(solid(physics.Sphere(0.5), v3{0.015, -1, 0}, 3)), v3{}, zAxis))
		},
	}
	for name, build := range cases {
		gravity := v3{0, -g, 0}
		if strings.Contains(name, "drift") {
			gravity = v3{}
		}
		s, twin := l.space(gravity, "%s", name), l.space(gravity, "%s", name)
		twin.AllowSleep(false)
		for _, each := range []*sim{s, twin} {
			build(each)
			each.run(5)
		}
		for id, state := range s.dynamic {
			s.under("the distance from where it is with sleep off", state.Position.Sub(twin.state(id).Position).Len(), 1*mm)
		}
	}
}
