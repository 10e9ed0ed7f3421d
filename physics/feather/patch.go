package feather

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// patchRounds is how often a patch goes round its points. After one, the first point would carry
	// more than its share, and a tower would lean.
	patchRounds = 2
	// dampingKept is the share of a point's damping that carries over to the next substep. The
	// velocity pass alone is too weak for a whole stack, which would sway for many seconds.
	dampingKept = 0.9
)

// patch keeps two bodies apart at up to four points, which it solves together (Müller's contact
// constraint, with its velocity pass for restitution). With aᵢ = rᵢ × n on each body:
//
//	Cᵢ = gapᵢ + n·travelᵢ ≥ 0    λᵢ ≥ 0    Δλᵢ = −Cᵢ/Kᵢᵢ    Kᵢⱼ = Σ 1/m + aᵢᵀ·I⁻¹·aⱼ
type patch struct {
	pair
	normal vec.V
	offset vec.V // r × n on a, less r × n on b: the same at every point
	points [collide.MaxPoints]*point
	count  int

	// For friction.
	centre         arms    // of pressure
	load, leverage float64 // Σ λᵢ and Σ λᵢ·distanceᵢ
	pushed         bool    // in the position pass

	coupling [collide.MaxPoints]perPoint // Kᵢⱼ/Kⱼⱼ: by how much an impulse at i relieves j
}

type perPoint = [collide.MaxPoints]float64

// point is one point of a contact. It is fixed to each body's core, a radius beneath the surface, so
// that it stays underneath a ball that rolls.
type point struct {
	about    vec.V   // r × n on b
	gap      float64 // at the start of the substep
	mass     float64 // 1/Kᵢᵢ
	impulse  float64
	distance float64 // from the centre of pressure
	rebound  float64 // the travel that restitution asks for
	damping  float64 // the impulse that recent velocity passes added

	coreA, coreB vec.V // in each body's own axes
	arms         arms
}

// closing returns what two motions do to the patch. They close a point by lift + about·tilt.
func (c *patch) closing(a, b *motion) (lift float64, tilt vec.V) {
	return c.normal.Dot(a.shift.Sub(b.shift)) + c.offset.Dot(a.turn), a.turn.Sub(b.turn)
}

// set prepares the patch once its points are chosen.
func (c *patch) set() {
	c.findCentre()
	var impulses perPoint
	for i, p := range c.points[:c.count] {
		turnA, turnB := c.a.inverseInertia.times(p.about.Add(c.offset)), c.b.inverseInertia.times(p.about)
		linear, turn := c.a.inverseMass+c.b.inverseMass+turnA.Dot(c.offset), turnA.Add(turnB)
		p.mass = 1 / (linear + turn.Dot(p.about))
		for j, q := range c.points[:i] {
			k := linear + turn.Dot(q.about)
			c.coupling[i][j], c.coupling[j][i] = k*q.mass, k*p.mass
		}
		p.damping *= dampingKept
		impulses[i], p.impulse = warmStart*p.impulse+p.damping, 0
	}
	c.change(&impulses)
	c.load = 0 // friction waits for a load that has been solved for
}

// findCentre weighs the points by the last substep's impulses, or alike if there were none.
func (c *patch) findCentre() {
	const trace = 1e-30
	if p := c.points[0]; c.count == 1 {
		c.centre.a, c.centre.b, p.distance = p.arms.a, p.arms.b, 0
		return
	}
	var a, b vec.V
	total := 0.0
	for _, p := range c.points[:c.count] {
		weight := p.impulse + trace
		a, b, total = a.Add(p.arms.a.Scale(weight)), b.Add(p.arms.b.Scale(weight)), total+weight
	}
	c.centre.a, c.centre.b = a.Scale(1/total), b.Scale(1/total)
	for _, p := range c.points[:c.count] {
		p.distance = p.arms.b.Sub(c.centre.b).Len()
	}
}

func (c *patch) SolvePosition(float64) {
	c.solve()
	c.pushed = c.load > 0
}

// SolveVelocity makes each point that pushed leave at its rebound, and no faster.
func (c *patch) SolveVelocity(float64) {
	points := c.points[:c.count]
	for _, p := range points {
		if p.gap, p.damping = -p.rebound, p.damping-p.impulse; p.impulse == 0 {
			p.gap = math.Inf(1)
		}
	}
	if c.pushed {
		c.solve()
	}
	for _, p := range points {
		if p.damping += p.impulse; p.impulse == 0 || p.rebound > 0 {
			p.damping = 0
		}
	}
}

// solve works out each point's λ, with K standing in for the bodies, and then applies them all.
func (c *patch) solve() {
	var wanted, impulses perPoint // wanted is −Cᵢ/Kᵢᵢ
	lift, tilt := c.closing(&c.a.travel, &c.b.travel)
	for i, p := range c.points[:c.count] {
		wanted[i], impulses[i] = (lift+p.about.Dot(tilt)-p.gap)*p.mass, p.impulse
	}
	if c.count == 1 {
		relax(&impulses[0], wanted[0])
	} else {
		// Written out, so that the four stay in registers.
		w0, w1, w2, w3, k := wanted[0], wanted[1], wanted[2], wanted[3], &c.coupling
		for range patchRounds {
			step := relax(&impulses[0], w0)
			w0, w1, w2, w3 = w0-step, w1-k[0][1]*step, w2-k[0][2]*step, w3-k[0][3]*step
			step = relax(&impulses[1], w1)
			w0, w1, w2, w3 = w0-k[1][0]*step, w1-step, w2-k[1][2]*step, w3-k[1][3]*step
			if c.count == 2 {
				continue
			}
			step = relax(&impulses[2], w2)
			w0, w1, w2, w3 = w0-k[2][0]*step, w1-k[2][1]*step, w2-step, w3-k[2][3]*step
			if c.count == 3 {
				continue
			}
			step = relax(&impulses[3], w3)
			w0, w1, w2, w3 = w0-k[3][0]*step, w1-k[3][1]*step, w2-k[3][2]*step, w3-step
		}
	}
	c.change(&impulses)
}

// relax adds a step to an impulse, as far as that leaves it pushing, and returns what it added.
func relax(impulse *float64, step float64) float64 {
	if step < -*impulse {
		step = -*impulse
	}
	*impulse += step
	return step
}

// change gives the points new impulses, and the bodies the difference.
func (c *patch) change(impulses *perPoint) {
	var total, load, leverage float64
	var about vec.V
	for i, p := range c.points[:c.count] {
		step := impulses[i] - p.impulse
		p.impulse = impulses[i]
		total, about = total+step, about.Add(p.about.Scale(step))
		load, leverage = load+p.impulse, leverage+p.impulse*p.distance
	}
	c.load, c.leverage = load, leverage
	c.apply(c.normal.Scale(total), about.Add(c.offset.Scale(total)), about)
}
