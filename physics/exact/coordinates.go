package exact

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// configuration is how a joint's frames stand to each other.
type configuration struct {
	frame      vec.Q // A's, in world axes
	armA, armB vec.V
	apart      vec.V
	values     [coordinates]float64
}

// measure finds a joint's configuration for bodies at two poses. The twist is taken within half a turn of an angle.
func (j *joint) measure(s *configuration, a, b *pose, nearTwist float64) {
	s.frame = a.rotation.Mul(j.frameA.rotation)
	s.armA, s.armB = a.rotation.Rotate(j.frameA.position), b.rotation.Rotate(j.frameB.position)
	s.apart = b.position.Sub(a.position).Add(s.armB.Sub(s.armA))
	linear := s.frame.Inverse().Rotate(s.apart)
	var angles vec.V
	if j.angled {
		angles = j.angles(s.frame.Inverse().Mul(b.rotation.Mul(j.frameB.rotation)))
	}
	angles.Z = physics.Unwind(angles.Z, nearTwist)
	(*spatial)(s.values[:]).set(linear, angles)
	s.values[linearLength], s.values[angularLength] = 0, 0
	for i, coupled := range j.coupled {
		if coupled {
			s.values[linearLength+i/3] += mul(s.values[i], s.values[i])
		}
	}
	s.values[linearLength], s.values[angularLength] = math.Sqrt(s.values[linearLength]), math.Sqrt(s.values[angularLength])
}

// differentiate finds the gradient of each coordinate.
func (j *joint) differentiate(gradients *[coordinates]gradient) {
	s := &j.configuration
	axes := axesOf(s.frame)
	for i, axis := range &axes {
		gradients[i].along(axis, s.armA.Add(s.apart), s.armB)
	}
	if j.angled {
		for i, axis := range j.angleAxes(vec.V{X: s.values[3], Y: s.values[4]}) {
			gradients[3+i].about(axes[0].Scale(axis.X).Add(axes[1].Scale(axis.Y)).Add(axes[2].Scale(axis.Z)))
		}
	}
	gradients[linearLength], gradients[angularLength] = gradient{}, gradient{}
	for i, coupled := range j.coupled {
		if length := s.values[linearLength+i/3]; coupled && length > 0 {
			gradients[linearLength+i/3].add(&gradients[i], s.values[i]/length)
		}
	}
}

func (m *model) angles(between vec.Q) vec.V {
	if m.gimbal != nil {
		return m.gimbal.angles(between)
	}
	return physics.SwingTwist(between)
}

func (m *model) angleAxes(swing vec.V) [3]vec.V {
	if m.gimbal != nil {
		return m.gimbal.axes(swing)
	}
	return swingTwistAxes(swing)
}

// swingTwistAxes returns, in frame A, the vectors whose products with the spin are the rates of the swing's two
// parts and of the twist. For a swing of θ about n, with m = z × n:
//
//	swing′ = n·(n·ω) + m·(θ/sin θ)·((m·cos θ + z·sin θ)·ω)    twist′ = (z − m·tan(θ/2))·ω
func swingTwistAxes(swing vec.V) [3]vec.V {
	const (
		straight = 1e-9 // radians
		// widest keeps the rates finite near half a turn, where the twist has no meaning.
		widest = 3.0
	)
	angle := swing.Len()
	if angle < straight {
		return units
	}
	n := swing.Scale(1 / angle)
	m := units[2].Cross(n)
	angle = min(angle, widest)
	sin, cos := vec.SinCos(angle)
	sideways := m.Scale(cos).Add(units[2].Scale(sin)).Scale(angle / sin)
	return [3]vec.V{n.Scale(n.X).Add(sideways.Scale(m.X)), n.Scale(n.Y).Add(sideways.Scale(m.Y)), units[2].Sub(m.Scale(sin / (1 + cos)))}
}
