package enginetest

import (
	"flag"
	"math"
	"math/rand/v2"

	"github.com/stallbox/stallbox/physics"
)

var (
	scenes    = flag.Uint64("scenes", 60, "how many random scenes the law that nothing explodes tries")
	firstSeed = flag.Uint64("first-scene", 0, "the seed of the first of them")
)

// With nothing to drive it, no scene gains energy, whatever its sizes, masses, spins and levers. Each seed is a few
// awkward bodies, some of them jointed, thrown at a floor and at each other.
func nothingExplodes(l *lab) {
	// A body that is pushed out of the floor rises by as much as it had sunk, and rounding grows with the energy.
	const tolerance, share = 0.05, 0.002
	seeds := []uint64{631, 2151} // jointed masses that differ by 10⁸, and a marble that turns 3 rad in a substep
	for i := range *scenes {
		seeds = append(seeds, *firstSeed+i)
	}
	for _, seed := range seeds {
		s := l.space(v3{0, -g, 0}, "scene %d", seed)
		s.fillAtRandom(generator{rand.New(rand.NewPCG(seed, 13))})
		energy, mass := s.energy()
		gain := s.gain()
		s.run(2, gain.watch)
		s.under("the energy gained", gain.value, tolerance+share*energy/mass)
	}
}

type generator struct{ *rand.Rand }

// logUniform returns a number between two others, with every order of magnitude as likely.
func (c generator) logUniform(low, high float64) float64 {
	return low * math.Pow(high/low, c.Float64())
}

func (c generator) oneIn(n int) bool { return c.IntN(n) == 0 }

func (c generator) direction() v3 { return scatter(c.Rand, 1).Normalize() }

// shape returns one whose longest half extent is about a size, and which may be hundreds of times thinner.
func (c generator) shape(size float64) physics.Shape {
	thinner := func() float64 {
		if c.oneIn(2) {
			return max(1*mm, size*c.logUniform(0.3, 1))
		}
		return max(1*mm, size*c.logUniform(0.003, 1))
	}
	switch c.IntN(6) {
	case 0:
		return physics.Sphere(size)
	case 1, 2:
		return physics.Capsule(thinner(), size)
	case 3:
		return physics.Cylinder(thinner(), thinner())
	}
	return physics.Box(size, thinner(), thinner())
}

// fillAtRandom fills a simulation. Its bodies start clear of the floor and of each other.
func (s *sim) fillAtRandom(c generator) {
	s.hz = []float64{60, 60, 60, 30, 144}[c.IntN(5)]
	scale := c.logUniform(0.01, 30)
	ground := solid(physics.Box(5000, 50, 5000), v3{0, -50, 0}, 0)
	s.add(ground)
	post := s.post(v3{0, -10, 0}) // not the ground, which a body that was jointed to it would fall through
	uneven, lively, height := c.oneIn(2), c.oneIn(4), 0.0
	for i := range 1 + c.IntN(6) {
		body := solid(c.shape(scale*c.logUniform(0.2, 1)), v3{}, 1)
		if body.Mass = 500 * body.Volume(); uneven {
			body.Mass *= c.logUniform(1e-2, 1e2)
		}
		body.Mass = min(max(body.Mass, 1e-6), 1e9)
		radius := body.BoundingRadius()
		height += radius * (1 + c.logUniform(0.01, 2))
		body.Position = v3{0.3 * radius * c.NormFloat64(), height, 0.3 * radius * c.NormFloat64()}
		height += radius
		body.Rotation = turn(c.direction(), 7*c.Float64())
		body.Velocity = c.direction().Mul(c.logUniform(0.1, 30))
		body.Spin = c.direction().Mul(min(c.logUniform(0.3, 1000), 300/radius))
		if body.Friction = c.logUniform(0.05, 2); lively {
			body.Restitution = min(1, 1.2*c.Float64())
		}
		id := s.add(body)
		if c.oneIn(2) {
			continue
		}
		other, anchor := id-1, body.Position.Add(c.direction().Mul(radius*c.logUniform(0.3, 3)))
		if i == 0 || c.oneIn(5) {
			other, anchor = post, body.Position.Add(c.direction().Mul(radius*c.logUniform(0.5, 100)))
		}
		s.join(s.between(c.joint(radius), other, id, anchor, c.direction()))
	}
}

func (c generator) joint(size float64) physics.Joint {
	low, high := -math.Pi, math.Pi
	if c.oneIn(2) {
		low, high = -2*c.Float64(), 2*c.Float64()
	}
	switch c.IntN(10) {
	case 0:
		return physics.WeldJoint()
	case 1:
		return physics.SliderJoint(low*size, high*size)
	case 2:
		return physics.DistanceJoint(0, high*size)
	case 3, 4, 5:
		return physics.HingeJoint(low, high)
	}
	return physics.BallJoint(high, low, high)
}
