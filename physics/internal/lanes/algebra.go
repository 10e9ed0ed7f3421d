package lanes

// tiny stands in for zero under a division.
const tiny = 1e-20

// Inverse returns 1/a for a positive a, and otherwise zero.
func (a F) Inverse() F { return Const(tiny).Less(a).Pick(Const(1).Div(a), F{}) }

// Clamp returns the nearest number to a from low to high, and low for NaN.
func (a F) Clamp(low, high F) F { return a.Max(low).Min(high) }

// Sign returns −1 for a negative a, and otherwise 1.
func (a F) Sign() F { return a.Less(F{}).Pick(Const(-1), Const(1)) }

// V is a vector.
type V struct{ X, Y, Z F }

// Axes returns the unit vectors along X, Y and Z.
func Axes() Matrix { return Matrix{{X: Const(1)}, {Y: Const(1)}, {Z: Const(1)}} }

// Map applies a function to each component.
func (a V) Map(f func(F) F) V { return V{f(a.X), f(a.Y), f(a.Z)} }

func (a V) zip(b V, f func(F, F) F) V { return V{f(a.X, b.X), f(a.Y, b.Y), f(a.Z, b.Z)} }

// Add returns a + b.
func (a V) Add(b V) V { return a.zip(b, F.Add) }

// Sub returns a − b.
func (a V) Sub(b V) V { return a.zip(b, F.Sub) }

// Times multiplies component by component.
func (a V) Times(b V) V { return a.zip(b, F.Mul) }

// Scale returns a·s.
func (a V) Scale(s F) V { return a.Map(s.Mul) }

// Dot returns a·b.
func (a V) Dot(b V) F { return a.X.Mul(b.X).Add(a.Y.Mul(b.Y)).Add(a.Z.Mul(b.Z)) }

// Cross returns a × b.
func (a V) Cross(b V) V {
	return V{a.Y, a.Z, a.X}.Times(V{b.Z, b.X, b.Y}).Sub(V{a.Z, a.X, a.Y}.Times(V{b.Y, b.Z, b.X}))
}

// Neg returns −a.
func (a V) Neg() V { return a.Map(F.Neg) }

// Abs returns each component's magnitude.
func (a V) Abs() V { return a.Map(F.Abs) }

// Min returns the lesser of each two components.
func (a V) Min(b V) V { return a.zip(b, F.Min) }

// Max returns the greater of each two components.
func (a V) Max(b V) V { return a.zip(b, F.Max) }

// Least returns the least component.
func (a V) Least() F { return a.X.Min(a.Y).Min(a.Z) }

// Most returns the greatest component.
func (a V) Most() F { return a.X.Max(a.Y).Max(a.Z) }

// Sum adds up the components.
func (a V) Sum() F { return a.X.Add(a.Y).Add(a.Z) }

// Splat returns the vector whose components are all a.
func (a F) Splat() V { return V{a, a, a} }

// PickV is [Condition.Pick] for vectors.
func (c Condition) PickV(then, otherwise V) V { return then.zip(otherwise, c.Pick) }

// Unit returns a scaled to unit length, or zero if it is zero.
func (a V) Unit() V { return a.Scale(Const(1).Div(a.Len().Max(Const(tiny)))) }

// Len returns the length.
func (a V) Len() F { return a.Dot(a).Sqrt() }

// Limit shortens a to at most the given length.
func (a V) Limit(most F) V { return a.Scale(most.Div(a.Len().Max(Const(tiny))).Min(Const(1))) }

// Q is a quaternion.
type Q struct {
	V V
	W F
}

// Mul returns the rotation r followed by q.
func (q Q) Mul(r Q) Q {
	return Q{r.V.Scale(q.W).Add(q.V.Scale(r.W)).Add(q.V.Cross(r.V)), q.W.Mul(r.W).Sub(q.V.Dot(r.V))}
}

// Inverse returns the opposite rotation.
func (q Q) Inverse() Q { return Q{q.V.Map(F.Neg), q.W} }

// Unit returns q scaled to unit length.
func (q Q) Unit() Q {
	s := Const(1).Div(q.V.Dot(q.V).Add(q.W.Mul(q.W)).Sqrt())
	return Q{q.V.Scale(s), q.W.Mul(s)}
}

// Rotate applies the rotation to a vector.
func (q Q) Rotate(v V) V {
	t := q.V.Add(q.V).Cross(v)
	return v.Add(t.Scale(q.W)).Add(q.V.Cross(t))
}

// Matrix returns the rotated axes.
func (q Q) Matrix() Matrix { return Axes().Map(q.Rotate) }

// Matrix is three columns.
type Matrix [3]V

// Map applies a function to each column.
func (m Matrix) Map(f func(V) V) Matrix { return Matrix{f(m[0]), f(m[1]), f(m[2])} }

// Mul returns m·v: for a set of axes, it takes v out of them.
func (m Matrix) Mul(v V) V { return m[0].Scale(v.X).Add(m[1].Scale(v.Y)).Add(m[2].Scale(v.Z)) }

// Project returns mᵀ·v: for a set of axes, it takes v into them.
func (m Matrix) Project(v V) V { return V{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// Symmetric is a symmetric matrix.
type Symmetric struct{ XX, XY, XZ, YY, YZ, ZZ F }

// SymmetricOf returns the matrix of a linear map that is known to be symmetric.
func SymmetricOf(f func(V) V) Symmetric {
	m := Axes().Map(f)
	return Symmetric{m[0].X, m[0].Y, m[0].Z, m[1].Y, m[1].Z, m[2].Z}
}

// Mul returns s·v.
func (s Symmetric) Mul(v V) V {
	return Matrix{{s.XX, s.XY, s.XZ}, {s.XY, s.YY, s.YZ}, {s.XZ, s.YZ, s.ZZ}}.Mul(v)
}

// Factors is a positive semidefinite matrix as L·D·Lᵀ. Solving with it costs as little as multiplying
// by an inverse, and stays accurate when the matrix is badly conditioned.
type Factors struct {
	YX, ZX, ZY F // L under its diagonal
	Inverse    V // of D
}

// Factor returns the factors of s.
func (s Symmetric) Factor() (f Factors) {
	f.Inverse.X = s.XX.Inverse()
	f.YX, f.ZX = s.XY.Mul(f.Inverse.X), s.XZ.Mul(f.Inverse.X)
	f.Inverse.Y = s.YY.Sub(f.YX.Mul(s.XY)).Inverse()
	zy := s.YZ.Sub(f.ZX.Mul(s.XY))
	f.ZY = zy.Mul(f.Inverse.Y)
	f.Inverse.Z = s.ZZ.Sub(f.ZX.Mul(s.XZ)).Sub(f.ZY.Mul(zy)).Inverse()
	return f
}

// Solve returns the vector that the matrix takes to v.
func (f Factors) Solve(v V) V {
	v.Y = v.Y.Sub(f.YX.Mul(v.X))
	v.Z = v.Z.Sub(f.ZX.Mul(v.X)).Sub(f.ZY.Mul(v.Y))
	v = v.Times(f.Inverse)
	v.Y = v.Y.Sub(f.ZY.Mul(v.Z))
	v.X = v.X.Sub(f.ZX.Mul(v.Z)).Sub(f.YX.Mul(v.Y))
	return v
}
