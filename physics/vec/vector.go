package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// V is a vector.
type V struct{ X, Y, Z float64 }

// Of converts from mathgl.
func Of(v mgl64.Vec3) V { return V{v[0], v[1], v[2]} }

// Mgl converts to mathgl.
func (a V) Mgl() mgl64.Vec3 { return mgl64.Vec3{a.X, a.Y, a.Z} }

// At is [Of] in place, which spares a copy of the array.
func At(v *mgl64.Vec3) V { return V{v[0], v[1], v[2]} }

// Store writes a to a mathgl vector in place. Assigning [V.Mgl] builds an array and copies it, which stalls the processor.
func (a V) Store(to *mgl64.Vec3) { to[0], to[1], to[2] = a.X, a.Y, a.Z }

// Mul returns a·b rounded, so that it cannot fuse with a sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Clamp keeps x within a range. It is quicker than min and max, which take care over NaN and the sign of zero.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Add returns a + b.
func (a V) Add(b V) V { return V{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a V) Sub(b V) V { return V{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a·s.
func (a V) Scale(s float64) V { return V{float64(a.X * s), float64(a.Y * s), float64(a.Z * s)} }

// Times multiplies component by component.
func (a V) Times(b V) V { return V{float64(a.X * b.X), float64(a.Y * b.Y), float64(a.Z * b.Z)} }

// Dot returns a·b.
func (a V) Dot(b V) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

// Cross returns a × b.
func (a V) Cross(b V) V {
	return V{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// Len returns the length.
func (a V) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns the direction of a, or the zero vector if it has none.
func (a V) Unit() V {
	if length := a.Len(); length > 0 {
		return a.Scale(1 / length)
	}
	return V{}
}

// Limit shortens a to at most the given length.
func (a V) Limit(most float64) V {
	if length := a.Len(); length > most {
		return a.Scale(most / length)
	}
	return a
}

// Lerp returns the point a fraction t of the way from a to b.
func (a V) Lerp(b V, t float64) V { return a.Add(b.Sub(a).Scale(t)) }

// Finite reports whether no component is infinite or NaN.
func (a V) Finite() bool { return math.Abs(a.X)+math.Abs(a.Y)+math.Abs(a.Z) <= math.MaxFloat64 }
