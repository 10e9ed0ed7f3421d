package netplay

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

const (
	coarsestStep = 1.0 / 2048 // m; a power of two, so that single precision holds every multiple that it can reach
	stepsAcross  = 64         // at least, in a body's radius
	// stepsPerTurn is the steps in a unit of rotation for each metre of a body's radius. Rounding then turns no
	// point of the body by over 0.57 mm, and moves its origin by at most 0.43 mm.
	stepsPerTurn = 6100
	fewestTurns  = 512
)

// grid is the size of one body's steps. A pose on the grid rounds to itself, so a server and its
// clients can each work out the same steps from the poses that they have.
//
// A rotation's steps are of its modified Rodrigues parameters. Those are the quaternion's x, y and z
// over 1 + w: three numbers that change smoothly as a body turns.
type grid struct{ perMetre, perTurn float64 }

func gridFor(body *world.Body) grid {
	g := grid{1 / coarsestStep, max(math.Ceil(vec.Mul(body.Radius, stepsPerTurn)), fewestTurns)}
	for vec.Mul(g.perMetre, body.Radius) < stepsAcross && body.Radius > 0 {
		g.perMetre *= 2
	}
	return g
}

// single rounds to single precision, which is all that a client may have.
func single(x float64) float64 { return float64(float32(x)) }

// nearest gives what [math.Round] does, without its branches.
func nearest(x float64) float64 {
	const underHalf = 0.5 - 0x1p-54
	return math.Trunc(x + math.Copysign(underHalf, x))
}

func whole(v vec.V) vec.V { return vec.V{X: nearest(v.X), Y: nearest(v.Y), Z: nearest(v.Z)} }

// moveSteps returns a position in whole steps.
func (g grid) moveSteps(p *mgl64.Vec3) vec.V {
	return whole(vec.V{X: single(p[0]), Y: single(p[1]), Z: single(p[2])}.Scale(g.perMetre))
}

// turnSteps returns a rotation in whole steps.
func (g grid) turnSteps(q *mgl64.Quat) vec.V {
	v, w := vec.V{X: single(q.V[0]), Y: single(q.V[1]), Z: single(q.V[2])}.Scale(g.perTurn), single(q.W)
	// A quaternion and its negative are one rotation. The margin keeps rounding from changing the choice.
	const margin = 1.05
	if q.W >= -0.5 {
		steps := whole(vec.V{X: v.X / (1 + w), Y: v.Y / (1 + w), Z: v.Z / (1 + w)})
		if q.W > 0 || steps.Len() <= vec.Mul(margin, g.perTurn) {
			return steps
		}
	}
	return whole(vec.V{X: -v.X / (1 - w), Y: -v.Y / (1 - w), Z: -v.Z / (1 - w)})
}

func (g grid) position(steps vec.V) vec.V { return steps.Scale(1 / g.perMetre) }

func (g grid) rotation(steps vec.V) vec.Q {
	p := steps.Scale(1 / g.perTurn)
	square := p.Dot(p)
	return vec.Q{V: p.Scale(2 / (1 + square)), W: (1 - square) / (1 + square)}
}

// snap returns the nearest pose on the grid.
func (g grid) snap(pose *physics.Pose) (vec.V, vec.Q) {
	return g.position(g.moveSteps(&pose.Position)), g.rotation(g.turnSteps(&pose.Rotation))
}
