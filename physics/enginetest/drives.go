package enginetest

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
)

// ledger follows the work that the engine reports, and the most energy, in J/kg, that this does not account for.
type ledger struct {
	s                 *sim
	start, mass       float64
	work, unexplained float64
}

func (s *sim) ledger() *ledger {
	l := &ledger{s: s}
	l.start, l.mass = s.energy()
	return l
}

func (l *ledger) watch() {
	l.work += l.s.Work()
	l.unexplained = max(l.unexplained, (l.gained()-l.work)/l.mass)
}

func (l *ledger) gained() float64 {
	now, _ := l.s.energy()
	return now - l.start
}

func damping(l *lab) {
	for _, hz := range []float64{10, 60, 500} {
		for _, c := range []struct{ linear, angular float64 }{{0.5, 2}, {3, 0}, {0, 0.1}} {
			s := l.space(v3{}, "%+v at %g Hz", c, hz)
			s.hz = hz
			ball := solid(physics.Sphere(0.5), v3{}, 4)
			ball.Velocity, ball.Spin, ball.LinearDamping, ball.AngularDamping = v3{8, 0, 6}, v3{0, 5, 0}, c.linear, c.angular
			s.add(ball)
			s.run(1)
			s.near("the speed", s.state(0).Velocity.Len(), 10*math.Exp(-c.linear), 0.001)
			s.near("the spin", s.state(0).Spin.Len(), 5*math.Exp(-c.angular), 0.001)
		}
	}
}

func constantForce(l *lab) {
	for _, hz := range []float64{10, 60, 500} {
		for _, c := range []struct{ mass, force, torque float64 }{{2, 6, 0}, {500, 1, 0}, {3, 4, 0.5}} {
			s := l.space(v3{}, "%+v at %g Hz", c, hz)
			s.hz = hz
			box := solid(physics.Box(0.3, 0.2, 0.5), v3{}, c.mass)
			box.Force, box.Torque = v3{0.6, 0, 0.8}.Mul(c.force), zAxis.Mul(c.torque)
			s.add(box)
			books := s.ledger()
			s.run(2, books.watch)
			s.near("the speed", s.state(0).Velocity.Len(), 2*c.force/c.mass, 0.001)
			s.near("the spin", s.state(0).Spin.Len(), 2*c.torque/box.Inertia().Moments.Z(), 0.001)
			s.near("the work", books.work, books.gained(), 0.02)

			s.accept(s.SetForce(0, box.Force.Mul(-1), v3{}))
			s.run(1)
			s.near("the speed once the force is reversed", s.state(0).Velocity.Len(), c.force/c.mass, 0.002)
		}
	}

	// Friction holds a crate against a push of less than μ·m·g, and it falls asleep. A greater one wakes and moves it.
	s := l.earth("a pushed crate")
	crate := solid(physics.Box(0.5, 0.2, 0.5), v3{0, 0.2, 0}, 10)
	crate.Force = xAxis.Mul(0.5 * 10 * g)
	id := s.add(crate)
	s.settle(2)
	s.accept(s.SetForce(id, xAxis.Mul(0.8*10*g), v3{}))
	s.run(1)
	s.near("the speed", s.state(id).Velocity.X(), 0.2*g, 0.02)
}

func impulse(l *lab) {
	for _, off := range []v3{{}, {0, 0.1, 0}, {0.2, -0.1, 0}} {
		s := l.space(v3{}, "struck at %v", off)
		box := solid(physics.Box(0.3, 0.2, 0.5), v3{1, 2, 3}, 4)
		box.Asleep = true
		s.add(box)
		blow := zAxis.Mul(6)
		s.accept(s.ApplyImpulse(0, blow, box.Position.Add(off)))
		moments, moment := box.Inertia().Moments, off.Cross(blow)
		s.under("the error in its spin", s.state(0).Spin.Sub(v3{moment[0] / moments[0], moment[1] / moments[1], 0}).Len(), 1e-9)
		s.run(1)
		s.near("the distance", s.state(0).Position.Z()-3, 1.5, 0.001)
	}
}

// A torque of c·r·m·g slows a solid ball by 5/7·c·g.
func rollingFriction(l *lab) {
	for _, c := range []struct{ radius, friction, speed float64 }{{0.1, 0.05, 1}, {0.1, 0.05, 2}, {1, 0.2, 3}, {0.03, 0.01, 0.3}} {
		s := l.earth("%+v", c)
		ball := solid(physics.Sphere(c.radius), v3{0, c.radius, 0}, 2)
		way := v3{0.6, 0, -0.8}
		ball.RollingFriction, ball.Velocity, ball.Spin = c.friction, way.Mul(c.speed), yAxis.Cross(way).Mul(c.speed/c.radius)
		id := s.add(ball)
		s.settle(8)
		s.near("the distance", s.state(id).Position.Dot(way), c.speed*c.speed/(2*5.0/7*c.friction*g), 0.02)
	}

	// On a slope it holds up to tan θ = μ, and beyond that speeds up at g·(sin θ − μ·cos θ)/(1 + I/(m·r²)).
	for _, shape := range []physics.Shape{physics.Sphere(0.2), physics.Cylinder(0.2, 0.5), physics.Capsule(0.2, 0.5)} {
		for _, slope := range []float64{0.08, 0.25} {
			const friction = 0.1
			down := v3{slope, -1, 0}.Normalize().Mul(g)
			s := l.space(down, "a %v on a slope of %g", shape.Kind, slope)
			s.AllowSleep(false)
			s.add(solid(cube(40), v3{0, -20, 0}, 0))
			roller := solid(shape, v3{0, 0.2, 0}, 3)
			roller.Rotation, roller.RollingFriction = turn(xAxis, math.Pi/2), friction
			id := s.add(roller)
			s.run(3)
			if slope < friction {
				s.under("the creep", math.Abs(s.state(id).Position.X()), 1*mm)
				continue
			}
			turning := roller.Inertia().Moments.Y() / (3 * 0.2 * 0.2)
			s.near("the speed", s.state(id).Velocity.X(), 3*(down.X()+friction*down.Y())/(1+turning), 0.02)
		}
	}

	s := l.space(v3{0, -g, 0}, "a ball on a turntable's axis")
	table, ball := solid(physics.Box(2, 0.5, 2), v3{0, -0.5, 0}, 0), solid(physics.Sphere(0.3), v3{0, 0.3, 0}, 10)
	table.Kinematic, table.Spin, ball.RollingFriction = true, yAxis.Mul(6), 0.1
	s.add(table)
	id, books := s.add(ball), s.ledger()
	s.run(0.5, books.watch)
	s.near("the spin", s.state(id).Spin.Y(), 0.5*0.1*g/(0.4*0.3), 0.02)
	s.near("the table's work", books.work, 0.5*0.1*10*g*0.3*6, 0.02)
}

// A mass on a spring sags by m·g/k, and swings with period 2π·√(m/k).
func spring(l *lab) {
	for _, c := range []struct{ mass, stiffness float64 }{{1, 40}, {80, 20000}, {0.05, 30}} {
		for _, damped := range []bool{true, false} {
			s := l.space(v3{0, -g, 0}, "%+v, damped %v", c, damped)
			slider, drive := physics.SliderJoint(-5, 5), physics.Drive{Stiffness: c.stiffness}
			if slider.Linear[2].Drive = &drive; damped {
				drive.Damping = 2 * math.Sqrt(c.mass*c.stiffness)
			}
			post, load := s.post(v3{}), s.add(solid(cube(0.2), v3{}, c.mass))
			s.join(s.between(slider, post, load, v3{}, yAxis))
			sag, period, books := c.mass*g/c.stiffness, 2*math.Pi*math.Sqrt(c.mass/c.stiffness), s.ledger()
			if damped {
				s.settle(5, books.watch)
				s.near("the sag", -s.state(load).Position.Y(), sag, 0.01)
				s.near("the work", books.work, books.gained(), 0.02)
				continue
			}
			var crossings []float64
			time, above := 0.0, sag
			s.run(10.5*period, books.watch, func() {
				now := s.state(load).Position.Y() + sag
				if time += 1 / s.hz; above > 0 && now <= 0 {
					crossings = append(crossings, time-now/(now-above)/s.hz)
				}
				above = now
			})
			if s.expect(len(crossings) == 11, "it swung %d times, want 11", len(crossings)); len(crossings) == 11 {
				s.near("the period", (crossings[10]-crossings[0])/10, period, 0.02)
			}
			s.near("its depth after ten swings", -s.state(load).Position.Y(), 2*sag, 0.05)
			s.under("the energy gained beyond the work", books.unexplained, energyTolerance)
		}
	}
}

// A servo takes an arm to its target against gravity, and follows when the target changes.
func servo(l *lab) {
	for _, axis := range []int{3, 4, 5} {
		for _, stiffness := range []float64{2e3, 1e8} {
			s := l.space(v3{0, -g, 0}, "axis %d at %g N·m/rad", axis, stiffness)
			post, arm := s.post(v3{}), s.add(solid(physics.Box(0.2, 0.05, 0.05), v3{0.2, 0, 0}, 2))
			id := s.join(s.free(physics.Ball, post, arm, v3{}, zAxis))
			books := s.ledger()
			for _, target := range []float64{0.8, -1.5} {
				var drives physics.Drives
				for i := 3; i < 6; i++ {
					drives[i] = physics.Drive{Stiffness: stiffness, Damping: stiffness / 10, Max: 30}
				}
				drives[axis].Target = target
				s.accept(s.SetDrives(id, drives))
				s.run(2, books.watch)
				s.near("the angle", s.joints[0].Rotation(&s.States()[post].Pose, &s.States()[arm].Pose)[axis-3], target, 0.01)
			}
			s.under("the energy gained beyond the work", books.unexplained, energyTolerance)
		}
	}
}

func motor(l *lab) {
	for _, c := range []struct{ mass, torque, speed float64 }{{10, 2, 4}, {0.5, 3, -120}, {300, 1, 0.02}} {
		s := l.space(v3{}, "%+v", c)
		wheel := solid(physics.Box(0.5, 0.5, 0.1), v3{}, c.mass)
		hinge := physics.HingeJoint(-math.Pi, math.Pi)
		hinge.Angular[2].Drive = &physics.Drive{Speed: c.speed, Max: c.torque}
		post, id := s.post(v3{}), s.add(wheel)
		s.join(s.between(hinge, post, id, v3{}, zAxis))
		books := s.ledger()
		s.run(0.5, books.watch)
		s.near("the early spin", math.Abs(s.state(id).Spin.Z()), 0.5*c.torque/wheel.Inertia().Moments.Z(), 0.01)
		s.run(4, books.watch)
		s.near("the final spin", s.state(id).Spin.Z(), c.speed, 0.001)
		s.near("the work", books.work, books.gained(), 0.01)
	}

	// A winch lifts a load at its speed, unless the load is above its greatest force.
	for _, share := range []float64{0.9, 1.1} {
		s := l.space(v3{0, -g, 0}, "a winch with %g of the load's weight", share)
		slider := physics.SliderJoint(0, 10)
		slider.Linear[2].Drive = &physics.Drive{Speed: 0.3, Max: share * 20 * g}
		post, load := s.post(v3{}), s.add(solid(cube(0.3), v3{}, 20))
		s.join(s.between(slider, post, load, v3{}, yAxis))
		books := s.ledger()
		if s.run(2, books.watch); share < 1 {
			s.under("the height", math.Abs(s.state(load).Position.Y()), 1*mm)
			continue
		}
		s.near("the speed", s.state(load).Velocity.Y(), 0.3, 0.001)
		s.near("the work", books.work, books.gained(), 0.01)
	}
}

func breaking(l *lab) {
	const mass, lever = 10, 0.5
	for _, kind := range []physics.Joint{physics.WeldJoint(), {}, physics.DistanceJoint(0, 0)} {
		for _, share := range []float64{110.0 / 98, 90.0 / 98} {
			for _, bent := range []bool{false, true} {
				joint, centre := kind, v3{0, -lever, 0}
				if joint.BreakForce = share * mass * g; bent {
					joint, centre = physics.WeldJoint(), v3{lever, 0, 0}
					joint.BreakTorque = share * mass * g * lever
				}
				s := l.space(v3{0, -g, 0}, "a %v that breaks at %.2f of its load, bent %v", joint.Kind(), share, bent)
				post, load := s.post(v3{}), s.add(solid(cube(0.2), centre, mass))
				id := s.join(s.between(joint, post, load, v3{}, yAxis))
				var broken []physics.JointID
				if s.run(1, func() { broken = append(broken, s.Broken()...) }); share > 1 {
					s.expect(len(broken) == 0, "it broke")
					s.near("its load", s.Load(id).Force, mass*g, 0.01)
					continue
				}
				s.expect(slices.Equal(broken, []physics.JointID{id}), "the broken joints are %v, want it once", broken)
				s.near("the speed of the fall", -s.state(load).Velocity.Y(), g, 0.03)
			}
		}
	}

	// A blow that breaks a joint goes on, as if the joint had hardly been there.
	s := l.space(v3{}, "a pane struck by a ball")
	post, pane := s.post(v3{0, 5, 0}), s.add(solid(physics.Box(0.05, 0.5, 0.5), v3{}, 1))
	weld := physics.WeldJoint()
	weld.BreakForce = 50
	s.join(s.between(weld, post, pane, v3{}, yAxis))
	ball := solid(physics.Sphere(0.2), v3{-1, 0, 0}, 9)
	ball.Velocity = xAxis.Mul(10)
	id := s.add(ball)
	s.run(0.5)
	s.near("the ball's speed", s.state(id).Velocity.X(), 9, 0.02)
}

// Every joint reports the weight that hangs from it.
func loads(l *lab) {
	for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge} {
		s := l.space(v3{0, -g, 0}, "a chain of %v joints", kind)
		last := s.post(v3{})
		var ids []physics.JointID
		for i := range 3 {
			next := s.add(solid(cube(0.3), v3{0, -0.2 - 0.4*float64(i), 0}, 5))
			ids, last = append(ids, s.join(s.free(kind, last, next, v3{0, -0.4 * float64(i), 0}, zAxis))), next
		}
		s.settle(3)
		for i, id := range ids {
			s.near("a joint's load", s.Load(id).Force, float64(3-i)*5*g, 0.03)
		}
	}
}
