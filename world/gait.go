package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
)

var (
	up       = vec.V{Y: 1}
	sideways = vec.V{X: 1}
)

const (
	gaitEasing = 12.0 // 1/s
	thrustTime = 0.27 // s for which a shove shows in the arms
)

// closed returns the share of a gap that closes in a time, at a rate in 1/s. It is within 1% of
// 1 − e^(−rate·seconds), so that many short ticks close as much as one long one.
func closed(rate, seconds float64) float64 {
	x := vec.Mul(rate, seconds)
	return 1 - 1/(1+vec.Mul(x, 1+vec.Mul(x, 0.5+x/5)))
}

func (m *Motion) advanceGait(run *ragdoll.Clip, grounded bool, seconds float64) {
	own := m.intended.Sub(m.carried)
	speed, airborne := min(vec.V{X: own.X, Z: own.Z}.Len(), walkSpeed), 1.0
	if grounded {
		airborne = 0
	}
	ease := closed(gaitEasing, seconds)
	m.pace += vec.Mul(speed/walkSpeed-m.pace, ease)
	m.airborne += vec.Mul(airborne-m.airborne, ease)
	m.stride = math.Remainder(m.stride+vec.Mul(speed/walkSpeed*seconds, 2*math.Pi/run.Seconds), 2*math.Pi)
}

// gait returns the local pose of a character that stands, runs, jumps or shoves.
func (w *World) gait(m *Motion, feet mgl64.Vec3) ragdoll.LocalPose {
	p := &w.physique
	s := p.moves.Stand.At(w.Time())
	s.Blend(new(p.moves.Run.At(m.stride/(2*math.Pi)*p.moves.Run.Seconds)), m.pace)
	s.Blend(new(p.moves.Jump.At(0)), m.airborne)
	if thrust, _ := vec.SinCos(vec.Mul(math.Pi/thrustTime, m.thrust)); thrust > 0 {
		p.BlendUpperBody(&s, new(p.moves.Shove.At(0)), thrust)
	}
	s.Root = m.place(feet).Mul(s.Root)
	return s
}

// place returns the pose of the figure's own space.
func (m *Motion) place(feet mgl64.Vec3) physics.Pose {
	return physics.Pose{Position: feet, Rotation: vec.Turn(up, m.Heading).Mgl()}
}
