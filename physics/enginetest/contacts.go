package enginetest

import (
	"math"

	"github.com/stallbox/stallbox/physics"
)

func slope(l *lab) {
	for _, c := range []struct{ degrees, friction, size, heading float64 }{
		{20, 0.8, 1, 0}, {10, 0.2, 0.2, 30}, {30, 0.65, 3, 70},
		{20, 0.2, 1, 0}, {35, 0.5, 0.2, 30}, {15, 0, 3, 70},
	} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.AllowSleep(false)
		ramp := solid(physics.Box(100, 1, 100), v3{}, 0)
		ramp.Rotation, ramp.Friction = turn(zAxis, c.degrees*degree), c.friction
		box := solid(physics.Box(c.size/2, c.size/4, c.size/3), v3{}, 10)
		box.Pose = ramp.Mul(physics.Pose{Position: v3{0, 1 + c.size/4, 0}, Rotation: turn(yAxis, c.heading*degree)})
		box.Friction = c.friction
		s.add(ramp)
		id := s.add(box)

		sin, cos := math.Sincos(c.degrees * degree)
		if pull := g * (sin - c.friction*cos); pull > 0 {
			s.run(2)
			s.near("the acceleration", s.state(id).Velocity.Len()/2, pull, 0.02)
			continue
		}
		drift := s.drift()
		s.run(5, drift.watch)
		s.under("the slip", drift.value, 1*mm)
	}
}

func sliding(l *lab) {
	for _, c := range []struct{ speed, friction, size float64 }{{5, 0.5, 1}, {3, 0.2, 0.2}, {12, 0.8, 2}} {
		for _, heading := range []float64{0, 30, 45, 200} {
			s := l.earth("%+v heading %g°", c, heading)
			box := solid(physics.Box(c.size/2, c.size/4, c.size/3), v3{0, c.size / 4, 0}, 10)
			way := turn(yAxis, heading*degree).Rotate(xAxis)
			box.Velocity = way.Mul(c.speed)
			box.Friction = c.friction * c.friction / s.bodies[0].Friction // they mix as the geometric mean
			id := s.add(box)
			s.run(2)
			want := c.speed * c.speed / (2 * c.friction * g)
			miss := s.state(id).Position.Sub(box.Position).Sub(way.Mul(want))
			s.under("the miss as a share of v²/2μg", miss.Len()/want, 0.02)
		}
	}
}

func skidding(l *lab) {
	for _, c := range []struct{ radius, speed float64 }{{0.5, 5}, {0.11, 3}, {2, 14}} {
		s := l.earth("%+v", c)
		ball := solid(physics.Sphere(c.radius), v3{0, c.radius, 0}, 3)
		ball.Velocity = v3{0.6, 0, -0.8}.Mul(c.speed)
		id := s.add(ball)
		s.run(3)
		s.near("the speed", s.state(id).Velocity.Len(), c.speed*5/7, 0.02)
		s.near("the speed of its rim", s.state(id).Spin.Len()*c.radius, c.speed*5/7, 0.02)
	}
}

func bounce(l *lab) {
	for _, c := range []struct{ height, restitution, radius float64 }{
		{2, 0.5, 0.25}, {2.03, 0.5, 0.05}, {5, 0.8, 1}, {1, 0.9, 0.1}, {3, 1, 0.3},
	} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		ground, ball := solid(cube(10), v3{0, -5, 0}, 0), solid(physics.Sphere(c.radius), v3{0, c.radius + c.height, 0}, 1)
		// They mix as the mean.
		ground.Restitution = min(1, 2*c.restitution)
		ball.Restitution = 2*c.restitution - ground.Restitution
		s.add(ground)
		id := s.add(ball)
		fall, gain := math.Sqrt(2*c.height/g), s.gain()
		height := peak{measure: func() float64 { return s.state(id).Position.Y() - c.radius }}
		s.run(fall, gain.watch)
		s.run(1.5*fall, gain.watch, height.watch)
		s.near("the rebound", height.value, c.restitution*c.restitution*c.height, 0.05)
		s.under("the energy gained", gain.value, energyTolerance)
	}
}

func elasticHit(l *lab) {
	for _, c := range []struct{ mass, speed, offset float64 }{{3, 4, 0}, {0.1, 10, 0}, {20, 3, 0.2}, {2, 30, 0.1}} {
		s := l.space(v3{}, "%+v", c)
		a, b := solid(physics.Sphere(0.2), v3{-2, c.offset, 0}, 1), solid(physics.Sphere(0.4), v3{}, c.mass)
		a.Velocity = xAxis.Mul(c.speed)
		a.Restitution, b.Restitution, a.Friction = 1, 1, 0
		s.add(a)
		s.add(b)
		before, _ := s.energy()
		s.run(1)
		after, _ := s.energy()
		momentum := s.state(0).Velocity.Add(s.state(1).Velocity.Mul(c.mass))
		s.over("the struck ball's speed", s.state(1).Velocity.Len(), c.speed/(1+c.mass))
		s.under("the share of momentum changed", momentum.Sub(a.Velocity).Len()/c.speed, 0.001)
		s.near("the energy", after, before, 0.05)
	}
}

var stacks = []struct {
	name    string
	seconds float64 // how long it is watched awake
	build   func(*sim)
}{
	{"tower of 1 m boxes", 60, func(s *sim) { s.tower(10, 1, 0.02) }},
	{"tower of 0.5 m boxes", 10, func(s *sim) { s.tower(10, 0.5, 0.02) }},
	{"pyramid of 1 m boxes", 60, func(s *sim) { s.pyramid(5, 1) }},
	{"pyramid of 0.2 m boxes", 10, func(s *sim) { s.pyramid(4, 0.2) }},
}

func stacksStand(l *lab) {
	for _, stack := range stacks {
		s := l.earth("%s", stack.name)
		s.AllowSleep(false)
		stack.build(s)
		settling := s.drift()
		s.run(3, settling.watch)
		s.under("the settling", settling.value, 30*mm)
		creep, gain := s.drift(), s.gain()
		s.run(stack.seconds-3, creep.watch, gain.watch)
		s.under("the creep", creep.value, 1*mm)
		s.under("the energy gained", gain.value, energyTolerance)
	}
}

func stacksSleep(l *lab) {
	for _, stack := range stacks {
		s := l.earth("%s", stack.name)
		stack.build(s)
		s.settle(2)
	}
}

func heavyOnLight(l *lab) {
	for _, c := range []struct{ side, mass float64 }{{1, 1}, {0.5, 20}, {2, 0.1}} {
		s := l.earth("%+v", c)
		s.AllowSleep(false)
		s.add(solid(cube(c.side), v3{0, c.side / 2, 0}, c.mass))
		s.add(solid(cube(c.side), v3{0, 1.5 * c.side, 0}, 50*c.mass))
		drift := s.drift()
		s.run(5, drift.watch)
		s.under("the settling", drift.value, 30*mm)
	}
}

func capsuleOnBeam(l *lab) {
	for _, c := range []struct{ radius, halfHeight, beam, degrees float64 }{
		{0.1, 0.5, 0.1, 0}, {0.04, 0.2, 0.04, 20}, {0.3, 2, 0.3, 45},
	} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.AllowSleep(false)
		s.add(solid(physics.Box(c.beam/2, 0.5, 3), v3{0, -0.5, 0}, 0))
		capsule := solid(physics.Capsule(c.radius, c.halfHeight), v3{c.beam / 10, c.radius, 0}, 5)
		capsule.Rotation = turn(yAxis, c.degrees*degree).Mul(turn(zAxis, 90*degree))
		s.add(capsule)
		drift := s.drift()
		s.run(5, drift.watch)
		s.under("the drift", drift.value, 5*mm)
	}
}

func thinWall(l *lab) {
	for _, shape := range []physics.Shape{physics.Sphere(0.05), physics.Capsule(0.05, 0.1), cube(0.1)} {
		for _, speed := range []float64{20, 150, 300} {
			for shot := range 5 {
				s := l.space(v3{}, "%v at %g m/s, shot %d", shape.Kind, speed, shot)
				s.add(solid(physics.Box(0.05, 500, 500), v3{}, 0))
				bullet := solid(shape, v3{-1 - 0.61*float64(shot), 0, 0}, 1)
				bullet.Velocity = turn(yAxis, 0.1*float64(shot)).Rotate(xAxis).Mul(speed)
				bullet.Rotation = turn(zAxis, 0.4*float64(shot))
				id := s.add(bullet)
				beyond := peak{measure: func() float64 { return s.state(id).Position.X() }, value: -1}
				s.run(0.5, beyond.watch)
				s.under("the furthest x", beyond.value, 0)
			}
		}
	}

	// A ball at rest gains its speed in mid-step, when nothing foretold that it would reach the wall.
	for _, speed := range []float64{40, 150} {
		s := l.space(v3{}, "struck at %g m/s", speed)
		s.add(solid(physics.Box(0.05, 5, 5), v3{}, 0))
		id := s.add(solid(physics.Sphere(0.05), v3{-0.4, 0, 0}, 1))
		hammer := solid(physics.Sphere(0.05), v3{-0.6, 0, 0}, 1)
		hammer.Velocity, hammer.Restitution = xAxis.Mul(speed), 1
		s.add(hammer)
		s.run(0.5)
		s.under("the struck ball's x", s.state(id).Position.X(), 0)
	}
}

func extremeSizes(l *lab) {
	for _, c := range []struct{ radius, ground, x float64 }{{0.005, 10, 0}, {0.01, 1000, 0}, {0.5, 1000, 450}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.add(solid(cube(c.ground), v3{0, -c.ground / 2, 0}, 0))
		mass := 1000 * physics.Sphere(c.radius).Volume()
		ball := solid(physics.Sphere(c.radius), v3{c.x, c.radius, 0}, mass)
		ball.Velocity = xAxis.Mul(0.7)
		rolling := s.add(ball)
		dropped := s.add(solid(physics.Sphere(c.radius), v3{c.x, 1, 3}, mass))
		s.run(2)
		s.near("the rolling speed", s.state(rolling).Velocity.Len(), 0.5, 0.02)
		s.under("the dropped ball's miss", s.state(dropped).Position.Sub(v3{c.x, c.radius, 3}).Len(), 1*mm)
		s.expect(s.state(dropped).Asleep, "the dropped ball is awake")
	}
}

func overlap(l *lab) {
	for _, shape := range []physics.Shape{physics.Sphere(0.5), physics.Capsule(0.5, 0.4), cube(1)} {
		for _, apart := range []float64{0.9, 0.5, 0.1} {
			s := l.space(v3{}, "%v with centres %g m apart", shape.Kind, apart)
			a, b := s.add(solid(shape, v3{}, 10)), s.add(solid(shape, v3{apart, 0, 0}, 10))
			speed := peak{measure: s.fastest}
			s.run(3, speed.watch)
			s.under("the top speed", speed.value, gentleSpeed)
			s.over("the distance", s.state(a).Position.Sub(s.state(b).Position).Len(), 0.99)
		}

		for _, gravity := range []float64{0, g} {
			s := l.space(v3{0, -gravity, 0}, "a bouncy %v in flight under %g m/s²", shape.Kind, gravity)
			a, b := s.add(bouncy(solid(shape, v3{}, 10), 0.8)), s.add(bouncy(solid(shape, v3{0.7, 0, 0}, 10), 0.8))
			s.run(2)
			s.over("the distance", s.state(a).Position.Sub(s.state(b).Position).Len(), 0.99)
		}

		s := l.earth("%v half in the ground", shape.Kind)
		id := s.add(solid(shape, v3{0, 0.05, 0}, 10))
		hop := peak{measure: func() float64 { return s.state(id).Position.Y() - shape.Core.Y() - shape.Radius }}
		s.run(3, hop.watch)
		s.under("the hop", hop.value, 0.1)
		s.under("the depth left", s.sunk(), 3*mm)
	}
}
