package enginetest

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

// sliders are bodies that rest on y = 0.
func sliders() []physics.Body {
	askew := turn(yAxis, 0.4)
	return []physics.Body{
		resting(physics.Sphere(0.1), askew, 0, 0, 1),
		resting(physics.Capsule(0.1, 0.3), askew.Mul(lying), 0, 0, 4),
		resting(physics.Box(0.3, 0.1, 0.2), mgl64.QuatIdent(), 0, 0, 10),
		resting(cube(0.5), askew, 0, 0, 500),
		resting(physics.Cylinder(0.3, 0.1), askew, 0, 0, 5),
		{Colliders: table(0.5), State: physics.State{Pose: physics.Pose{Rotation: askew}}, Mass: 10},
	}
}

// glide sends each slider, with no friction, over a level floor of any make.
func glide(l *lab, name string, floor []physics.Body) {
	for i, body := range sliders() {
		for _, c := range []struct{ speed, heading float64 }{{0.15, 0}, {2, 10}, {9, 0}, {30, -7}} {
			s := l.space(v3{0, -g, 0}, "slider %d, %+v, over %s", i, c, name)
			s.AllowSleep(false)
			for _, part := range floor {
				s.add(part)
			}
			body.Friction, body.Position[0], body.Position[2] = 0, -4.9, 0.1
			body.Velocity = turn(yAxis, c.heading*degree).Rotate(xAxis).Mul(c.speed)
			id := s.add(body)
			hop := s.heightError(id, yAxis)
			s.run(min(9/c.speed, 3), hop.watch)
			s.under("the change of velocity, as a share", s.state(id).Velocity.Sub(body.Velocity).Len()/c.speed, 0.01)
			s.under("the highest hop", hop.value, 1*mm)
		}
	}
}

func meshFloor(l *lab) {
	for name, mesh := range map[string]physics.Shape{
		"two triangles":  terrain(1, 14, 0, flat),
		"square cells":   terrain(28, 0.5, 0, flat),
		"crooked shreds": terrain(70, 0.2, 0.24, flat),
	} {
		glide(l, name, []physics.Body{solid(mesh, v3{}, 0)})
	}
}

func seams(l *lab) {
	const side = 1.5
	tiles := func(tile physics.Shape) (floor []physics.Body) {
		for x := -6.0; x < 6; x += side {
			for z := -3.0; z < 3; z += side {
				floor = append(floor, solid(tile, v3{x + side/2, -0.25, z + side/2}, 0))
			}
		}
		return floor
	}
	tile := physics.Box(0.75, 0.25, 0.75)
	whole := solid(tile, v3{}, 0)
	for _, part := range tiles(tile) {
		whole.Colliders = append(whole.Colliders, physics.Collider{Shape: part.Shape, Pose: part.Pose})
	}
	glide(l, "boxes", tiles(tile))
	glide(l, "boxes 1 mm apart", tiles(physics.Box(0.7495, 0.25, 0.7495)))
	glide(l, "closed meshes", tiles(meshOf(tile)))
	glide(l, "one body of many boxes", []physics.Body{whole})
}

// gentleHills slides bodies with no friction over a mesh that rises and dips, where each crease is a slight knock and none
// may be a stumble.
func gentleHills(l *lab) {
	hills := terrain(48, 0.5, 0.2, func(x, z float64) float64 { return 0.1 * (1 - math.Cos(0.5*(x+10))*math.Cos(0.2*z)) })
	for i, body := range sliders() {
		s := l.space(v3{0, -g, 0}, "slider %d", i)
		s.add(solid(hills, v3{}, 0))
		body.Friction, body.Position[0], body.Velocity[0] = 0, -10, 5
		body.Position[1] += 0.01
		s.add(body)
		gain, last := s.gain(), 0.0
		stumble := peak{measure: func() float64 {
			before := last
			last = gain.measure()
			return before - last
		}}
		s.run(3, stumble.watch)
		s.under("the share of its energy lost in one tick", stumble.value/(5*5/2.0), 0.015)
		s.under("the share of its energy lost", math.Abs(last)/(5*5/2.0), 0.1)
	}
}

// roughGround drops wide, thin bodies, whose centres lie behind the planes of many triangles that they touch.
func roughGround(l *lab) {
	ground := terrain(16, 0.3, 0.2, func(x, z float64) float64 { return 0.06*math.Sin(5*x)*math.Sin(7*z) - 0.04*(x*x+z*z) })
	shapes := []physics.Shape{physics.Box(0.3, 0.04, 0.3), physics.Box(0.5, 0.01, 0.4), physics.Cylinder(0.4, 0.02), physics.Box(0.02, 0.02, 0.6)}
	for drop := range 40 {
		s := l.space(v3{0, -g, 0}, "drop %d", drop)
		s.add(solid(ground, v3{}, 0))
		body := solid(shapes[drop%4], turn(yAxis, float64(drop)).Rotate(v3{0.02 * float64(drop), 0.6, 0}), 20)
		body.Rotation = turn(yAxis, 2*float64(drop)).Mul(turn(xAxis, 0.1*float64(drop%5)))
		s.add(body)
		rise := s.rise()
		s.run(1.2, rise.watch)
		s.under("the rise in energy", rise.value, 0.1)
	}
}

// lowKerb checks that what removes a seam leaves a real edge alone.
func lowKerb(l *lab) {
	for _, kerb := range []physics.Shape{physics.Box(1, 0.505, 2), meshOf(physics.Box(1, 0.505, 2))} {
		for _, speed := range []float64{0.5, 3} {
			s := l.earth("a %v at %g m/s", kerb.Kind, speed)
			s.add(solid(kerb, v3{2, -0.5, 0}, 0))
			puck := resting(physics.Box(0.5, 0.01, 0.5), mgl64.QuatIdent(), 0, 0, 5)
			puck.Friction, puck.Velocity[0] = 0, speed
			id := s.add(puck)
			s.run(1.5)
			s.under("how far a flat box got past a kerb of 5 mm", s.state(id).Position.X()-0.5, 5*mm)
		}
	}
}

func meshWall(l *lab) {
	bumpy := func(x, z float64) float64 { return 0.2 * math.Sin(2*x) * math.Sin(3*z) }
	for name, height := range map[string]func(x, z float64) float64{"flat": flat, "bumpy": bumpy} {
		mesh := terrain(80, 0.5, 0.2, height)
		lowest := func(s *sim, side float64) *peak {
			return &peak{value: -1, measure: func() float64 {
				depth := -1.0
				for id, state := range s.dynamic {
					inertia := s.bodies[id].Inertia()
					if distance, _, under := s.bodies[0].Ray(&s.States()[0].Pose, inertia.Center(&state.Pose), yAxis.Mul(side)); under {
						depth = max(depth, distance)
					}
				}
				return depth
			}}
		}
		for _, shape := range []physics.Shape{physics.Sphere(0.02), physics.Capsule(0.03, 0.3), cube(0.1), physics.Cylinder(0.1, 0.01), rock(1, 0.1)} {
			for shot := range 6 {
				s, side := l.space(v3{}, "a %v at 150 m/s against a %s mesh, shot %d", shape.Kind, name, shot), float64(1-2*(shot%2))
				wall := solid(mesh, v3{}, 0)
				if wall.Kinematic = shot >= 4; wall.Kinematic {
					wall.Velocity[1] = 3 * side
				}
				s.add(wall)
				bullet := solid(shape, v3{0.5 * float64(shot), side * (1 + 0.61*float64(shot)), 0}, 1)
				bullet.Velocity, bullet.Rotation = turn(zAxis, 0.1*float64(shot)).Rotate(yAxis).Mul(-150*side), turn(xAxis, float64(shot))
				s.add(bullet)
				depth := lowest(s, side)
				s.run(0.15, depth.watch)
				s.under("the depth of its centre", depth.value, 0)
			}
		}
		for seed := range uint64(4) {
			s := l.space(v3{0, -g, 0}, "a ragdoll at 30 m/s against a %s mesh, seed %d", name, seed)
			s.add(solid(mesh, v3{}, 0))
			s.drop(seed, v3{0, 0.3, 0})
			for id := range s.dynamic {
				s.setVelocity(id, turn(zAxis, 0.15*float64(seed)).Rotate(v3{0, -30, 0}))
			}
			depth := lowest(s, 1)
			s.run(1, depth.watch)
			s.under("the depth of a centre", depth.value, 0)
		}
	}
}

func crushedOnAMesh(l *lab) {
	for _, shape := range []physics.Shape{physics.Sphere(0.02), physics.Box(0.3, 0.01, 0.3)} {
		s := l.space(v3{0, -g, 0}, "a %v", shape.Kind)
		s.add(solid(terrain(4, 1, 0.2, flat), v3{}, 0))
		id := s.add(resting(shape, mgl64.QuatIdent(), 0, 0, 0.01))
		press := solid(cube(1), v3{0, 0.6, 0}, 0)
		press.Kinematic, press.Velocity[1] = true, -0.2
		s.add(press)
		depth := peak{value: -1, measure: func() float64 { return -s.state(id).Position.Y() }}
		s.run(1, depth.watch)
		s.under("the depth of its centre", depth.value, 0)
	}
}

func movingMesh(l *lab) {
	for _, c := range []struct{ velocity, spin v3 }{{v3{0.5, 0.3, 0}, v3{}}, {v3{}, v3{0, 0.5, 0}}} {
		s := l.space(v3{0, -g, 0}, "%+v", c)
		deck := solid(terrain(12, 0.5, 0.2, flat), v3{}, 0)
		deck.Kinematic, deck.Velocity, deck.Spin = true, c.velocity, c.spin
		s.add(deck)
		crate := resting(cube(0.4), mgl64.QuatIdent(), 2, 0, 5)
		crate.Velocity, crate.Spin = deck.VelocityAt(crate.Position), c.spin
		id := s.add(crate)
		s.run(3)
		s.under("the crate's slip", s.state(0).Point(crate.Position).Sub(s.state(id).Position).Len(), 20*mm)
	}
}
