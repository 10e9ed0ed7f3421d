package enginetest

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

func rollingCylinder(l *lab) {
	for _, ramp := range []physics.Shape{physics.Box(40, 1, 40), terrain(40, 2, 0.2, func(_, _ float64) float64 { return 1 })} {
		for _, c := range []struct{ degrees, radius, halfHeight float64 }{{10, 0.5, 0.5}, {25, 0.3, 0.08}, {5, 0.05, 0.4}} {
			s := l.space(v3{0, -g, 0}, "%+v on a %v", c, ramp.Kind)
			slope := solid(ramp, v3{}, 0)
			slope.Rotation = turn(yAxis, c.degrees).Mul(turn(zAxis, c.degrees*degree))
			wheel := solid(physics.Cylinder(c.radius, c.halfHeight), v3{}, 7)
			wheel.Pose = slope.Mul(physics.Pose{Position: v3{10, 1 + c.radius, 0}, Rotation: lying})
			s.add(slope)
			id := s.add(wheel)
			bump := s.heightError(id, slope.Rotation.Rotate(yAxis))
			s.run(3, bump.watch)
			s.near("the acceleration", s.state(id).Velocity.Len()/3, 2.0/3*g*math.Sin(c.degrees*degree), 0.02)
			s.under("the highest bump", bump.value, 0.5*mm)
		}
	}
}

func cylindersRest(l *lab) {
	upright := mgl64.QuatIdent()
	for name, build := range map[string]func(*sim){
		"a stack of drums": func(s *sim) {
			for i := range 4 {
				s.add(solid(physics.Cylinder(0.4, 0.3), v3{0.03 * float64(i%2), 0.3 + 0.6*float64(i), 0}, 20))
			}
		},
		"a crate at the rim of a platform": func(s *sim) {
			s.add(resting(physics.Cylinder(8, 0.25), upright, 0, 0, 0))
			s.add(solid(cube(0.3), v3{7.2, 0.65, 2.9}, 5))
		},
		"a log on two others": func(s *sim) {
			s.add(resting(physics.Cylinder(0.3, 1), lying, -0.35, 0, 0))
			s.add(resting(physics.Cylinder(0.3, 1), lying, 0.35, 0, 0))
			log := resting(physics.Cylinder(0.3, 1), lying, 0, 0.4, 30)
			log.Position[1] += math.Sqrt(0.6*0.6 - 0.35*0.35)
			s.add(log)
		},
		"a log in a gap": func(s *sim) {
			s.add(resting(cube(2), upright, -1.2, 0, 0))
			s.add(resting(cube(2), upright, 1.2, 0, 0))
			log := resting(physics.Cylinder(0.3, 0.8), lying, 0, 0.5, 30)
			log.Position[1] = 2 + math.Sqrt(0.3*0.3-0.2*0.2)
			s.add(log)
		},
	} {
		s := l.earth("%s", name)
		build(s)
		drift := s.drift()
		s.settle(2, drift.watch)
		s.under("the drift", drift.value, 5*mm)
	}
}

// heapOfShapes drops every kind of shape, one on another, into a bowl.
func heapOfShapes(l *lab) {
	bowl := func(x, z float64) float64 { return 0.15 * (x*x + z*z) }
	for seed := range uint64(3) {
		rolls := seed == 0 // and so may never stop
		s := l.space(v3{0, -g, 0}, "seed %d", seed)
		s.add(solid(terrain(20, 0.5, 0.2, bowl), v3{}, 0))
		for i := range 15 {
			shapes := []physics.Shape{rock(seed+uint64(i), 0.3), cube(0.35)}
			if rolls {
				shapes = append(shapes, physics.Cylinder(0.2, 0.15), physics.Capsule(0.12, 0.2))
			}
			body := solid(shapes[i%len(shapes)], v3{0.7 * float64(i%2), 1 + 0.7*float64(i/2), 0.1 * float64(i%3)}, 10)
			if body.Rotation = turn(v3{0.6, 0, 0.8}, float64(i)+float64(seed)); i%5 == 4 {
				body.Colliders = table(0.25)
			}
			s.add(body)
		}
		gain := s.gain()
		sunk := peak{measure: func() (depth float64) {
			for id, state := range s.dynamic {
				inertia := s.bodies[id].Inertia()
				centre := inertia.Center(&state.Pose)
				depth = max(depth, bowl(centre.X(), centre.Z())-centre.Y())
			}
			return depth
		}}
		if s.run(4, gain.watch, sunk.watch); !rolls {
			s.settle(8)
		}
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the depth of a centre under the bowl", sunk.value, 1*mm)
	}
}

// table returns a top and four legs. Its origin is on the floor, and it is as high as half its length.
func table(height float64) []physics.Collider {
	colliders := []physics.Collider{{Shape: physics.Box(height, 0.05*height, 0.6*height), Pose: physics.At(v3{0, 0.95 * height, 0})}}
	for _, corner := range []v3{{1, 1, 1}, {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}} {
		at := v3{0.9 * corner.X(), 0.45, 0.5 * corner.Z()}.Mul(height)
		colliders = append(colliders, physics.Collider{Shape: physics.Box(0.05*height, 0.45*height, 0.05*height), Pose: physics.At(at)})
	}
	return colliders
}

func tableOfBoxes(l *lab) {
	for _, height := range []float64{0.75, 3} {
		furniture := physics.Body{Colliders: table(height), State: physics.State{Pose: physics.At(v3{})}, Mass: 30, Friction: 0.6}
		s := l.earth("%g m high", height)
		id := s.add(furniture)
		ball := resting(physics.Sphere(0.2*height), lying, -2*height, 0, 1)
		ball.Velocity, ball.Spin = v3{2 * height, 0, 0}, v3{0, 0, -10}
		rolling := s.add(ball)
		s.run(2)
		s.near("how far the ball under it has come", s.state(rolling).Position.X(), 2*height, 0.01)
		s.under("how far it has moved", s.state(id).Position.Len(), 2*mm)
		s.expect(s.state(id).Asleep, "it is awake")

		// By the parallel axis theorem, in units of its height: the top has 0.24 of volume, and each leg 0.009.
		const top, legs = 0.24 / 0.276, 0.036 / 0.276
		const centre = top*0.95 + legs*0.45
		const moment = top*((1+0.05*0.05)/3+(0.95-centre)*(0.95-centre)) + legs*((0.05*0.05+0.45*0.45)/3+0.9*0.9+(0.45-centre)*(0.45-centre))
		s = l.space(v3{}, "%g m high, struck at its origin", height)
		id = s.add(furniture)
		s.accept(s.ApplyImpulse(id, v3{6, 0, 0}, v3{}))
		s.run(1)
		end := s.state(id)
		s.near("the spin", end.Spin.Z(), 6*centre/(30*moment*height), 0.005)
		s.under("its centre's miss", end.Point(v3{0, centre * height, 0}).Sub(v3{0.2, centre * height, 0}).Len(), 1*mm)
	}
}

func lowCentre(l *lab) {
	for _, c := range []struct{ radius, low, tilt float64 }{{0.3, 0.1, 150}, {0.05, 0.03, 60}, {1, 0.2, 100}} {
		s := l.earth("%+v", c)
		s.AllowSleep(false)
		toy := resting(physics.Sphere(c.radius), turn(v3{0.6, 0, 0.8}, c.tilt*degree), 0, 0, 2)
		toy.CenterOfMass = &v3{0, -c.low, 0}
		id := s.add(toy)
		gain, bob := s.gain(), s.heightError(id, yAxis)
		upright := peak{measure: func() float64 { return s.state(id).Rotation.Rotate(yAxis).Y() }}
		s.run(3, upright.watch, gain.watch, bob.watch)
		s.over("the cosine of its least tilt", upright.value, 0.99)
		s.under("how far its middle left its height", bob.value, 2*mm)
		s.under("the energy gained", gain.value, energyTolerance)
	}
}

// offCentre hangs a body from a joint at its origin, far from its mass and askew to its principal axes.
func offCentre(l *lab) {
	for _, length := range []float64{0.4, 1.5} {
		s := l.space(v3{0, -g, 0}, "%g m long", length)
		s.AllowSleep(false)
		pivot := s.add(solid(physics.Sphere(0.01), v3{}, 0))
		weight := physics.Collider{Shape: cube(0.2), Pose: physics.Pose{Position: v3{0, -length, 0}, Rotation: turn(v3{0.6, 0.8, 0}, 1)}}
		bob := physics.Body{Colliders: []physics.Collider{weight}, Mass: 3, InertiaTensor: &mgl64.Mat3{0.2, 0.05, 0.03, 0.05, 0.3, 0, 0.03, 0, 0.25}}
		bob.Rotation = turn(zAxis, 5*degree)
		id := s.add(bob)
		s.join(s.free(physics.Hinge, pivot, id, v3{}, zAxis))
		gap, elapsed := peak{measure: s.widestGap}, 0.0
		for ; elapsed < 2 && s.state(id).Rotation.V.Z() > 0; elapsed += 1 / s.hz {
			s.run(1/s.hz, gap.watch)
		}
		elapsed -= 2 * s.state(id).Rotation.V.Z() / s.state(id).Spin.Z()
		s.near("the period", 4*elapsed, 2*math.Pi*math.Sqrt((0.25+3*length*length)/(3*g*length)), 0.02)
		s.under("the joint's gap", gap.value, 1*mm)
	}
}

func layers(l *lab) {
	for _, c := range []struct {
		shelfIgnores, ballIgnores uint32
		passes                    bool
	}{{0, 0, false}, {1 << 3, 0, true}, {0, 1 << 31, true}, {^uint32(1 << 3), 1 << 3, false}} {
		for _, speed := range []float64{0, 60} {
			s := l.earth("%+v at %g m/s", c, speed)
			shelf, ball := solid(physics.Box(1, 0.05, 1), v3{0, 1, 0}, 0), solid(physics.Sphere(0.1), v3{0, 2, 0}, 1)
			shelf.Layer, shelf.Ignores, ball.Layer, ball.Ignores, ball.Velocity[1] = 31, c.shelfIgnores, 3, c.ballIgnores, -speed
			s.add(shelf)
			id, want := s.add(ball), 1.15
			if s.run(1.5); c.passes {
				want = 0.1
			}
			s.near("the ball's height", s.state(id).Position.Y(), want, 0.01)
		}
	}
}
