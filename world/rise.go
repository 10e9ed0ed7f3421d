package world

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
)

// risingHeading returns the way that a fallen character gets up: off its back towards its feet, and
// off its front towards its head. It is given how its root is turned from rest.
func risingHeading(turn vec.Q) float64 {
	front := turn.Rotate(vec.V{Z: 1})
	way := front.Sub(turn.Rotate(up).Scale(front.Y))
	return vec.Atan2(way.X, way.Z)
}

func eased(t float64) float64 { return vec.Mul(t*t, 3-vec.Mul(2, t)) }

// rise returns the local pose part of the way from lying to standing, which leads through a squat.
func (w *World) rise(c *Character, standing ragdoll.LocalPose, part float64) ragdoll.LocalPose {
	p, feet := &w.physique, w.feet(c)
	squat := p.moves.Squat.At(0)
	squat.Root = c.place(feet).Mul(squat.Root)
	s := c.fallen
	s.Blend(&squat, eased(min(part/0.6, 1)))
	s.Blend(&standing, eased(max(part-0.5, 0)/0.5))

	// Blending alone would swing its legs through the ground, or leave them in the air.
	lay := p.Lowest(&c.fallen) // on stairs, that is not where it will stand
	s.Shift(vec.V{Y: lay + vec.Mul(p.Lowest(&standing)-lay, eased(part)) - p.Lowest(&s)})
	return s
}

// bookClimb counts what a step gave a rising character as its own work. The capsule is wider than the
// figure was, so it may start inside a stair and be lifted onto it. A platform's work is booked already.
func (w *World) bookClimb(c *Character) {
	if c.carried == (vec.V{}) {
		before := physics.State{Pose: w.previous[c.Capsule], Velocity: c.intended.Mgl()}
		w.work += max(0, w.energy(c.Capsule, w.state(c.Capsule))-w.energy(c.Capsule, &before))
	}
}
