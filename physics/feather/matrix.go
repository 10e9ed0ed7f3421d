package feather

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
)

// Go keeps a vec.V in registers, and arrays and larger structs in memory, where a copy of one that was just
// written makes the processor wait. So matrices, and the library's vectors, are written in place.

func loadQuat(q *mgl64.Quat) vec.Q { return vec.Q{V: vec.At(&q.V), W: q.W} }

func storeQuat(to *mgl64.Quat, q vec.Q) { to.V[0], to.V[1], to.V[2], to.W = q.V.X, q.V.Y, q.V.Z, q.W }

// basis is a rotation held as its three axes, which turns a vector faster than a quaternion does.
type basis struct{ x, y, z vec.V }

func (m *basis) set(q vec.Q) {
	x, y, z, w := q.V.X, q.V.Y, q.V.Z, q.W
	m.x = vec.V{X: 1 - 2*(y*y+z*z), Y: 2 * (x*y + w*z), Z: 2 * (x*z - w*y)}
	m.y = vec.V{X: 2 * (x*y - w*z), Y: 1 - 2*(x*x+z*z), Z: 2 * (y*z + w*x)}
	m.z = vec.V{X: 2 * (x*z + w*y), Y: 2 * (y*z - w*x), Z: 1 - 2*(x*x+y*y)}
}

func (m *basis) toWorld(v vec.V) vec.V {
	return vec.V{
		X: m.x.X*v.X + m.y.X*v.Y + m.z.X*v.Z,
		Y: m.x.Y*v.X + m.y.Y*v.Y + m.z.Y*v.Z,
		Z: m.x.Z*v.X + m.y.Z*v.Y + m.z.Z*v.Z,
	}
}

func (m *basis) toLocal(v vec.V) vec.V {
	return vec.V{
		X: m.x.X*v.X + m.x.Y*v.Y + m.x.Z*v.Z,
		Y: m.y.X*v.X + m.y.Y*v.Y + m.y.Z*v.Z,
		Z: m.z.X*v.X + m.z.Y*v.Y + m.z.Z*v.Z,
	}
}

// symmetric is a symmetric 3×3 matrix.
type symmetric struct{ xx, yy, zz, xy, xz, yz float64 }

// setRotated makes m = R·diag(d)·Rᵀ.
func (m *symmetric) setRotated(r *basis, d vec.V) {
	x, y, z := r.x.Scale(d.X), r.y.Scale(d.Y), r.z.Scale(d.Z)
	m.xx = x.X*r.x.X + y.X*r.y.X + z.X*r.z.X
	m.yy = x.Y*r.x.Y + y.Y*r.y.Y + z.Y*r.z.Y
	m.zz = x.Z*r.x.Z + y.Z*r.y.Z + z.Z*r.z.Z
	m.xy = x.X*r.x.Y + y.X*r.y.Y + z.X*r.z.Y
	m.xz = x.X*r.x.Z + y.X*r.y.Z + z.X*r.z.Z
	m.yz = x.Y*r.x.Z + y.Y*r.y.Z + z.Y*r.z.Z
}

// setScalar makes m = s·1.
func (m *symmetric) setScalar(s float64) { m.xx, m.yy, m.zz, m.xy, m.xz, m.yz = s, s, s, 0, 0, 0 }

func (m *symmetric) setSum(a, b *symmetric) {
	m.xx, m.yy, m.zz = a.xx+b.xx, a.yy+b.yy, a.zz+b.zz
	m.xy, m.xz, m.yz = a.xy+b.xy, a.xz+b.xz, a.yz+b.yz
}

// addCrossed adds [r×]ᵀ·a·[r×], where [r×] is the matrix that crosses r with a vector.
func (m *symmetric) addCrossed(a *symmetric, r vec.V) {
	xx, yy, zz, xy, xz, yz := r.X*r.X, r.Y*r.Y, r.Z*r.Z, r.X*r.Y, r.X*r.Z, r.Y*r.Z
	m.xx += a.yy*zz + a.zz*yy - 2*a.yz*yz
	m.yy += a.xx*zz + a.zz*xx - 2*a.xz*xz
	m.zz += a.xx*yy + a.yy*xx - 2*a.xy*xy
	m.xy += a.xz*yz + a.yz*xz - a.xy*zz - a.zz*xy
	m.xz += a.xy*yz + a.yz*xy - a.xz*yy - a.yy*xz
	m.yz += a.xy*xz + a.xz*xy - a.yz*xx - a.xx*yz
}

// setInverse makes m the inverse of a, or zero if it has none. They may be the same matrix.
func (m *symmetric) setInverse(a *symmetric) {
	xx, yy, zz := a.yy*a.zz-a.yz*a.yz, a.xx*a.zz-a.xz*a.xz, a.xx*a.yy-a.xy*a.xy
	xy, xz, yz := a.xz*a.yz-a.xy*a.zz, a.xy*a.yz-a.xz*a.yy, a.xy*a.xz-a.xx*a.yz
	s := reciprocal(a.xx*xx + a.xy*xy + a.xz*xz)
	m.xx, m.yy, m.zz, m.xy, m.xz, m.yz = s*xx, s*yy, s*zz, s*xy, s*xz, s*yz
}

func (m *symmetric) times(v vec.V) vec.V {
	return vec.V{
		X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z,
		Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z,
		Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z,
	}
}

func (m *symmetric) trace() float64 { return m.xx + m.yy + m.zz }

// reciprocal returns 1/x for a positive x, and otherwise zero: what cannot move takes no impulse.
func reciprocal(x float64) float64 {
	if x > 0 {
		return 1 / x
	}
	return 0
}
