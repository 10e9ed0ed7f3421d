package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Q is a quaternion. As a rotation it has unit length.
type Q struct {
	V V
	W float64
}

// Identity returns the rotation that does nothing.
func Identity() Q { return Q{W: 1} }

// OfQuat converts from mathgl.
func OfQuat(q mgl64.Quat) Q { return Q{V{q.V[0], q.V[1], q.V[2]}, q.W} }

// Mgl converts to mathgl.
func (q Q) Mgl() mgl64.Quat { return mgl64.Quat{W: q.W, V: mgl64.Vec3{q.V.X, q.V.Y, q.V.Z}} }

// Turn returns the rotation by an angle in radians about a unit axis.
func Turn(axis V, angle float64) Q {
	sin, cos := SinCos(angle / 2)
	return Q{axis.Scale(sin), cos}
}

// Turned returns the rotation by a turn that is given as axis times angle.
func Turned(turn V) Q {
	const small = 0.125 // radians. Below it, the first terms left out of the series are under 2⁻⁵³.
	squared := turn.Dot(turn)
	if squared > small*small {
		angle := math.Sqrt(squared)
		return Turn(turn.Scale(1/angle), angle)
	}
	x := float64(squared / 4)
	xx := float64(x * x)
	sin := 1 - float64(x*(1.0/6)) + float64(xx*(1.0/120-float64(x*(1.0/5040))+float64(xx*(1.0/362880))))
	cos := 1 - float64(x*0.5) + float64(xx*(1.0/24-float64(x*(1.0/720))+float64(xx*(1.0/40320))))
	return Q{turn.Scale(sin / 2), cos}
}

// Arc returns the shortest rotation from one unit vector to another.
func Arc(from, to V) Q {
	const opposite = 1e-12
	if w := 1 + from.Dot(to); w > opposite {
		return Q{from.Cross(to), w}.Unit()
	}
	if math.Abs(from.X) < 0.9 {
		return Q{V: from.Cross(V{X: 1}).Unit()}
	}
	return Q{V: from.Cross(V{Y: 1}).Unit()}
}

// Mul returns the rotation r followed by q.
func (q Q) Mul(r Q) Q {
	return Q{r.V.Scale(q.W).Add(q.V.Scale(r.W)).Add(q.V.Cross(r.V)), float64(q.W*r.W) - q.V.Dot(r.V)}
}

// Inverse returns the opposite rotation.
func (q Q) Inverse() Q { return Q{V{-q.V.X, -q.V.Y, -q.V.Z}, q.W} }

// Dot returns the cosine of half the angle between two rotations.
func (q Q) Dot(r Q) float64 { return q.V.Dot(r.V) + float64(q.W*r.W) }

// Unit returns q scaled to unit length.
func (q Q) Unit() Q {
	s := 1 / math.Sqrt(q.Dot(q))
	return Q{q.V.Scale(s), float64(q.W * s)}
}

// Rotate applies the rotation to a vector.
func (q Q) Rotate(v V) V {
	t := q.V.Cross(v)
	t = t.Add(t)
	return v.Add(t.Scale(q.W)).Add(q.V.Cross(t))
}

// Slerp turns from q to r at a steady rate along the shortest arc; t runs from 0 to 1.
func (q Q) Slerp(r Q, t float64) Q {
	// Above this cosine (a turn of 11°) a normalized chord is within 0.002° of the arc.
	const nearlyEqual = 0.995
	cos, sign := q.Dot(r), 1.0
	if cos < 0 {
		cos, sign = -cos, -1
	}
	from, to := 1-t, t
	if cos < nearlyEqual {
		angle := Atan2(math.Sqrt(1-float64(cos*cos)), cos)
		from, _ = SinCos(float64(from * angle))
		to, _ = SinCos(float64(to * angle))
	}
	to = float64(to * sign)
	return Q{q.V.Scale(from).Add(r.V.Scale(to)), float64(q.W*from) + float64(r.W*to)}.Unit()
}
