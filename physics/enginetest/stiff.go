package enginetest

import (
	"math"

	"github.com/stallbox/stallbox/physics"
)

// A small body far from its joint has almost no inertia of its own, compared with its lever.
func longLever(l *lab) {
	for _, c := range []struct{ radius, length float64 }{{0.05, 2}, {0.002, 5}, {0.01, 0.3}} {
		for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge} {
			s := l.space(v3{0, -g, 0}, "%v %+v", kind, c)
			bob := solid(physics.Sphere(c.radius), v3{c.length, 0, 0}, 1)
			bob.Velocity = zAxis.Mul(0.1)
			s.join(s.free(kind, s.post(v3{}), s.add(bob), v3{}, zAxis))
			gap, gain := peak{measure: s.widestGap}, s.gain()
			s.run(6, gap.watch, gain.watch)
			s.under("the widest gap", gap.value, 1*mm)
			s.under("the energy gained", gain.value, energyTolerance)
			s.under("the share of its fall that it has lost", -gain.measure()/(g*c.length), 0.02)
		}
	}
}

// line adds links that are jointed end to end from a body's point, and returns the last link and its far end.
func (s *sim) line(kind physics.JointKind, last physics.BodyID, from, pitch v3, links int, mass float64) (physics.BodyID, v3) {
	for range links {
		link := solid(physics.Capsule(pitch.Len()/10, 0.35*pitch.Len()), from.Add(pitch.Mul(0.5)), mass)
		link.Rotation = turn(zAxis, math.Atan2(-pitch.X(), pitch.Y()))
		next := s.add(link)
		s.join(s.free(kind, last, next, from, zAxis))
		last, from = next, from.Add(pitch)
	}
	return last, from
}

// swing runs a chain that hangs from x = 0. No joint may open by the given gap, no energy may be gained, and its load
// must get so far past the hook.
func (s *sim) swing(load physics.BodyID, seconds, widest, past float64) {
	gap, gain := peak{measure: s.widestGap}, s.gain()
	across := peak{measure: func() float64 { return -s.state(load).Position.X() }}
	s.run(seconds, gap.watch, gain.watch, across.watch)
	s.under("the widest gap", gap.value, widest)
	s.under("the energy gained", gain.value, energyTolerance)
	s.over("the swing to the far side", across.value, past)
}

// A load is let go level with its hook, on links that are far lighter.
func heavyChain(l *lab) {
	for _, c := range []struct {
		kind              physics.JointKind
		links             int
		pitch, link, load float64
	}{
		{physics.Ball, 10, 0.4, 1, 1000}, {physics.Hinge, 6, 0.5, 0.1, 5000}, {physics.Ball, 60, 0.1, 0.03, 5},
		{physics.Ball, 25, 0.15, 0.5, 40},
		// Links as light as these whip about by chance, so one load would prove little.
		{physics.Ball, 3, 0.2, 0.001, 1000}, {physics.Ball, 3, 0.2, 0.001, 1010}, {physics.Ball, 3, 0.2, 0.001, 1020},
		{physics.Ball, 3, 0.2, 0.001, 1030}, {physics.Ball, 3, 0.2, 0.001, 1040}, {physics.Ball, 3, 0.2, 0.001, 1050},
	} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		last, end := s.line(c.kind, s.post(v3{}), v3{}, xAxis.Mul(c.pitch), c.links, c.link)
		load := s.add(solid(physics.Sphere(c.pitch), end.Add(xAxis.Mul(c.pitch)), c.load))
		s.join(s.free(c.kind, last, load, end, zAxis))
		s.swing(load, 3, 5*mm, 0.93*s.bodies[load].Position.X())
	}

	for mass := 800.0; mass < 806; mass++ {
		s := l.space(v3{0, -g, 0}, "%g kg that falls until its chain snaps taut", mass)
		last, end := s.line(physics.Ball, s.post(v3{}), v3{}, v3{0.1, -0.3, 0}, 5, 0.5)
		last, end = s.line(physics.Ball, last, end, v3{0.15, 0.3, 0}, 5, 0.5)
		s.join(s.free(physics.Ball, last, s.add(solid(physics.Sphere(0.2), end.Add(v3{0.25, 0, 0}), mass)), end, zAxis))
		gap, gain := peak{measure: s.widestGap}, s.gain()
		s.run(2, gap.watch, gain.watch)
		s.under("the widest gap", gap.value, 10*mm)
		s.under("the energy gained", gain.value, energyTolerance)
	}

	s := l.space(v3{0, -g, 0}, "a load between two chains")
	load := s.add(solid(physics.Sphere(0.2), v3{}, 500))
	for _, side := range []float64{-1, 1} {
		last, end := s.line(physics.Ball, load, v3{0.2 * side, 0, 0}, v3{0.3 * side, 0.2, 0}, 6, 0.3)
		s.join(s.free(physics.Ball, last, s.post(end), end, zAxis))
	}
	s.setVelocity(load, zAxis.Mul(3))
	gap := peak{measure: s.widestGap}
	s.run(3, gap.watch)
	s.under("the widest gap", gap.value, 5*mm)
}

// A world of many chains may give each less care than one alone would get. They must still hold, and swing.
func manyChains(l *lab) {
	for _, c := range []struct {
		links       int
		pitch, load float64
	}{{19, 0.4, 1}, {8, 0.4, 22}, {28, 0.1, 2}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		var load physics.BodyID
		for i := range 16 {
			hook := zAxis.Mul(float64(i))
			last, end := s.line(physics.Ball, s.post(hook), hook, xAxis.Mul(c.pitch), c.links, 1)
			load = s.add(solid(physics.Sphere(c.pitch/2), end.Add(xAxis.Mul(c.pitch/2)), c.load))
			s.join(s.free(physics.Ball, last, load, end, zAxis))
		}
		s.swing(load, 2.5, 30*mm, 0.85*s.bodies[load].Position.X())
	}
}

func weldedBeam(l *lab) {
	for _, c := range []struct {
		blocks    int
		pitch     float64
		tip       float64
		zeroHinge bool
	}{{8, 0.5, 10, true}, {30, 0.2, 10, false}, {5, 1, 2000, false}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.AllowSleep(false)
		last, weld := s.post(v3{}), physics.WeldJoint()
		if c.zeroHinge {
			weld = physics.HingeJoint(0, 0)
		}
		for i := range c.blocks {
			block := solid(physics.Box(c.pitch/2, 0.1, 0.1), xAxis.Mul(c.pitch*(float64(i)+0.5)), 10)
			if i == c.blocks-1 {
				block.Mass = c.tip
			}
			next := s.add(block)
			s.join(s.between(weld, last, next, xAxis.Mul(c.pitch*float64(i)), zAxis))
			last = next
		}
		drift := s.drift()
		s.run(3, drift.watch)
		s.under("the droop", drift.value, 2*mm)
	}
}

// A hose of joints with narrow cones sticks out from a wall, and bends no further than they allow.
func stiffHose(l *lab) {
	for _, c := range []struct {
		links          int
		pitch, degrees float64
	}{{20, 0.3, 2}, {14, 0.3, 5}, {16, 0.1, 3}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		last, cone := s.post(v3{}), physics.BallJoint(c.degrees*degree, -c.degrees*degree, c.degrees*degree)
		lowest := 0.0
		for i := range c.links {
			link := solid(physics.Box(0.4*c.pitch, c.pitch/4, c.pitch/4), xAxis.Mul(c.pitch*(float64(i)+0.5)), 3)
			link.Velocity = zAxis.Mul(0.005 * float64(i))
			next := s.add(link)
			s.join(s.between(cone, last, next, xAxis.Mul(c.pitch*float64(i)), xAxis))
			last, lowest = next, lowest+c.pitch*math.Sin(float64(i+1)*c.degrees*degree)
		}
		drop := peak{measure: func() float64 { return -s.state(last).Point(xAxis.Mul(c.pitch / 2)).Y() }}
		s.run(3, drop.watch)
		s.near("the tip's drop", drop.value, lowest, 0.02)
	}
}

// A fast wheel on a level axle precesses at m·g·r/(I·ω), and does not drop.
func gyroscope(l *lab) {
	for _, c := range []struct {
		wheel      physics.Shape
		axle, spin float64
	}{{physics.Sphere(0.12), 0.2, 300}, {physics.Box(0.03, 0.4, 0.4), 0.3, 60}, {physics.Box(0.005, 0.03, 0.03), 0.04, 900}} {
		s := l.space(v3{0, -g, 0}, "a %v at %g rad/s", c.wheel.Kind, c.spin)
		wheel := solid(c.wheel, xAxis.Mul(c.axle), 1)
		rate := g * c.axle / (wheel.Inertia().Moments.X() * c.spin)
		wheel.Spin, wheel.Velocity = v3{c.spin, rate, 0}, zAxis.Mul(-rate*c.axle)
		post, id := s.post(v3{}), s.add(wheel)
		s.join(s.free(physics.Ball, post, id, v3{}, xAxis))
		drop, turned := peak{measure: func() float64 { return math.Abs(s.state(id).Position.Y()) }}, 0.0
		s.run(4, drop.watch, func() {
			at := s.state(id).Position
			turned = physics.Unwind(math.Atan2(-at.Z(), at.X()), turned)
		})
		s.under("the drop as a share of the axle", drop.value/c.axle, 0.03)
		s.near("the rate of precession", turned/4, rate, 0.02)
	}
}

// A body rests on one that is thousands of times lighter.
func crushingLoad(l *lab) {
	for _, c := range []struct{ side, ratio float64 }{{1, 200}, {0.3, 1e4}, {2, 1e6}} {
		s := l.earth("%+v", c)
		s.AllowSleep(false)
		s.add(solid(cube(c.side), v3{0, c.side / 2, 0}, 1))
		s.add(solid(cube(c.side), v3{0.1 * c.side, 1.5 * c.side, 0}, c.ratio))
		drift := s.drift()
		s.run(3, drift.watch)
		s.under("the settling", drift.value, 2*mm)
	}
}

// Poles rain down on each other, too many for each to get the care that one alone would.
func heapOfPoles(l *lab) {
	for seed, pole := range []physics.Shape{physics.Capsule(0.03, 0.77), physics.Capsule(0.01, 0.8), physics.Box(0.02, 0.7, 0.03)} {
		s := l.earth("%v %v", pole.Kind, pole.Core)
		for i := range 160 {
			angle := float64(i + 1000*seed)
			body := solid(pole, v3{0.4 * math.Sin(angle), 0.5 + 0.08*float64(i), 0.4 * math.Cos(3*angle)}, 1)
			body.Rotation = turn(yAxis, 2.4*angle).Mul(turn(xAxis, math.Pi/2))
			s.add(body)
		}
		gain := s.gain()
		s.run(2.5, gain.watch)
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the depth in the floor", s.sunk(), pole.Thickness())
	}
}

// Tall columns of thin things stand, wherever they are.
func tallStacks(l *lab) {
	for _, c := range []struct {
		levels int
		half   v3
		far    float64
	}{{30, v3{0.15, 0.01, 0.1}, 0}, {8, v3{0.15, 0.15, 0.15}, 9000}, {50, v3{0.04, 0.001, 0.03}, -300}, {25, v3{0.5, 0.5, 0.5}, 0}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		s.AllowSleep(false)
		s.add(solid(physics.Box(20, 1, 20), v3{c.far, -1, c.far}, 0))
		for i := range c.levels {
			s.add(solid(physics.Box(c.half[0], c.half[1], c.half[2]), v3{c.far, c.half[1] * float64(2*i+1), c.far}, 0.5))
		}
		drift := s.drift()
		s.run(3, drift.watch)
		s.under("the drift", drift.value, 2*mm)
	}
}
