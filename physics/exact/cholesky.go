package exact

import (
	"math"
	"slices"
)

// leastPivot is the share of a diagonal entry under which what is left of it is rounding.
const leastPivot = 1e-14

// block is the part of the matrix between two bodies.
type block [6]spatial

// matrix is the bodies' inertia plus stiffness·JᵀJ for each row that is within its bounds, and then the Cholesky
// factor of that.
type matrix struct {
	columns []column // by body
	order   []int32
	below   []int32 // for each block, the body of its rows
	blocks  []block
	filled  []bool
}

// column is a body's diagonal block, and where the blocks under that lie.
type column struct {
	diagonal   block // its lower half; once factored, with the inverse of each entry on the diagonal
	floor      spatial
	start, end int32
	rank       int32   // in the order
	value      spatial // of the right-hand side, and then of the solution
}

func (m *matrix) reset(bodies int) {
	m.columns, m.order, m.below = sized(m.columns, bodies), m.order[:0], m.below[:0]
	for i := range m.columns {
		m.columns[i].rank = -1
	}
}

func (m *matrix) addColumn(body int32, below []int32) {
	c := &m.columns[body]
	c.rank, c.start, c.end = int32(len(m.order)), int32(len(m.below)), int32(len(m.below)+len(below))
	m.order, m.below = append(m.order, body), append(m.below, below...)
}

// find returns the block between a body and one that is eliminated after it.
func (m *matrix) find(first, later int32) int32 {
	c := &m.columns[first]
	return c.start + int32(slices.Index(m.below[c.start:c.end], later))
}

// place tells a pair where its block is.
func (m *matrix) place(p *pair) {
	if p.outside || !p.a.dynamic() || !p.b.dynamic() {
		return
	}
	first, later := p.a.index, p.b.index
	if m.columns[later].rank < m.columns[first].rank {
		first, later = later, first
	}
	p.block = m.find(first, later)
}

// use returns a block, cleared if this is its first use.
func (m *matrix) use(i int32) *block {
	if !m.filled[i] {
		m.filled[i], m.blocks[i] = true, block{}
	}
	return &m.blocks[i]
}

func (m *matrix) assemble(bodies []body, rows []*row) {
	clear(m.filled)
	for i := range bodies {
		b := &bodies[i]
		mass, t := b.mass+b.added.linear, &b.inertia
		d := &m.columns[i].diagonal
		clear(d[:])
		d[0][0], d[1][1], d[2][2] = mass, mass, mass
		d[3][3], d[4][3], d[4][4], d[5][3], d[5][4], d[5][5] = t[0].X, t[1].X, t[1].Y, t[2].X, t[2].Y, t[2].Z
	}
	for _, r := range rows {
		if r.factored == 0 {
			continue
		}
		a, b := r.a.index, r.b.index
		if a >= 0 {
			m.columns[a].diagonal.addSquare(&r.onA, r)
		}
		if b >= 0 {
			m.columns[b].diagonal.addSquare(&r.onB, r)
		}
		switch {
		case a < 0 || b < 0:
		case m.below[r.block] == b:
			m.use(r.block).addOuter(&r.onB, &r.onA, r)
		default:
			m.use(r.block).addOuter(&r.onA, &r.onB, r)
		}
	}
}

// addSquare adds the lower half of a row's stiffness times u·uᵀ.
func (b *block) addSquare(u *spatial, r *row) {
	k3, k4, k5 := mul(r.factored, u[3]), mul(r.factored, u[4]), mul(r.factored, u[5])
	b[3][3] += mul(u[3], k3)
	b[4][3], b[4][4] = b[4][3]+mul(u[3], k4), b[4][4]+mul(u[4], k4)
	b[5][3], b[5][4], b[5][5] = b[5][3]+mul(u[3], k5), b[5][4]+mul(u[4], k5), b[5][5]+mul(u[5], k5)
	if r.angular {
		return
	}
	k0, k1, k2 := mul(r.factored, u[0]), mul(r.factored, u[1]), mul(r.factored, u[2])
	b[0][0] += mul(u[0], k0)
	b[1][0], b[1][1] = b[1][0]+mul(u[0], k1), b[1][1]+mul(u[1], k1)
	b[2][0], b[2][1], b[2][2] = b[2][0]+mul(u[0], k2), b[2][1]+mul(u[1], k2), b[2][2]+mul(u[2], k2)
	b[3][0], b[3][1], b[3][2] = b[3][0]+mul(u[0], k3), b[3][1]+mul(u[1], k3), b[3][2]+mul(u[2], k3)
	b[4][0], b[4][1], b[4][2] = b[4][0]+mul(u[0], k4), b[4][1]+mul(u[1], k4), b[4][2]+mul(u[2], k4)
	b[5][0], b[5][1], b[5][2] = b[5][0]+mul(u[0], k5), b[5][1]+mul(u[1], k5), b[5][2]+mul(u[2], k5)
}

// addOuter adds a row's stiffness times u·vᵀ.
func (b *block) addOuter(u, v *spatial, r *row) {
	if !r.angular {
		for i := range b {
			b[i].add(v, mul(r.factored, u[i]))
		}
		return
	}
	for i := 3; i < 6; i++ {
		times, to := mul(r.factored, u[i]), &b[i]
		to[3], to[4], to[5] = to[3]+mul(v[3], times), to[4]+mul(v[4], times), to[5]+mul(v[5], times)
	}
}

// factor turns the matrix into L, where it was L·Lᵀ.
func (m *matrix) factor() {
	for i := range m.columns {
		c := &m.columns[i]
		for k := range c.floor {
			c.floor[k] = mul(leastPivot, c.diagonal[k][k])
		}
	}
	for _, body := range m.order {
		c := &m.columns[body]
		c.factor()
		for k := c.start; k < c.end; k++ {
			if !m.filled[k] {
				continue
			}
			w, other := &m.blocks[k], m.below[k]
			for i := range w {
				c.forward(&w[i])
			}
			for i := range w {
				row, from := &w[i], &m.columns[other].diagonal[i]
				for j := range i + 1 {
					from[j] -= row.dot(&w[j])
				}
			}
			for l := c.start; l < k; l++ {
				if m.filled[l] {
					m.subtract(k, l)
				}
			}
		}
	}
}

// subtract takes the product of two blocks of one column from the block between their bodies.
func (m *matrix) subtract(first, later int32) {
	if m.columns[m.below[later]].rank < m.columns[m.below[first]].rank {
		first, later = later, first
	}
	from, u, v := m.use(m.find(m.below[first], m.below[later])), &m.blocks[later], &m.blocks[first]
	for i := range from {
		for j := range from[i] {
			from[i][j] -= u[i].dot(&v[j])
		}
	}
}

// factor does the same for the diagonal block. It is written out because each entry waits for the last, and a loop's
// branches would add to the wait.
func (c *column) factor() {
	d := &c.diagonal
	r := c.pivot(0, d[0][0])
	l10, l20, l30, l40, l50 := mul(d[1][0], r), mul(d[2][0], r), mul(d[3][0], r), mul(d[4][0], r), mul(d[5][0], r)
	d[1][0], d[2][0], d[3][0], d[4][0], d[5][0] = l10, l20, l30, l40, l50

	r = c.pivot(1, d[1][1]-mul(l10, l10))
	l21, l31, l41, l51 := mul(d[2][1]-mul(l20, l10), r), mul(d[3][1]-mul(l30, l10), r), mul(d[4][1]-mul(l40, l10), r), mul(d[5][1]-mul(l50, l10), r)
	d[2][1], d[3][1], d[4][1], d[5][1] = l21, l31, l41, l51

	r = c.pivot(2, d[2][2]-mul(l20, l20)-mul(l21, l21))
	l32, l42 := mul(d[3][2]-mul(l30, l20)-mul(l31, l21), r), mul(d[4][2]-mul(l40, l20)-mul(l41, l21), r)
	l52 := mul(d[5][2]-mul(l50, l20)-mul(l51, l21), r)
	d[3][2], d[4][2], d[5][2] = l32, l42, l52

	r = c.pivot(3, d[3][3]-mul(l30, l30)-mul(l31, l31)-mul(l32, l32))
	l43, l53 := mul(d[4][3]-mul(l40, l30)-mul(l41, l31)-mul(l42, l32), r), mul(d[5][3]-mul(l50, l30)-mul(l51, l31)-mul(l52, l32), r)
	d[4][3], d[5][3] = l43, l53

	r = c.pivot(4, d[4][4]-mul(l40, l40)-mul(l41, l41)-mul(l42, l42)-mul(l43, l43))
	l54 := mul(d[5][4]-mul(l50, l40)-mul(l51, l41)-mul(l52, l42)-mul(l53, l43), r)
	d[5][4] = l54

	c.pivot(5, d[5][5]-mul(l50, l50)-mul(l51, l51)-mul(l52, l52)-mul(l53, l53)-mul(l54, l54))
}

// pivot takes what is left of an entry on the diagonal, and sets and returns the inverse of its root.
func (c *column) pivot(i int, left float64) float64 {
	if !(left > c.floor[i]) {
		left = max(c.floor[i], -left)
	}
	c.diagonal[i][i] = mul(math.Sqrt(left), 1/left) // the processor works on both at once
	return c.diagonal[i][i]
}

// forward replaces v by L⁻¹·v, for the diagonal block.
func (c *column) forward(v *spatial) {
	d := &c.diagonal
	v0 := mul(v[0], d[0][0])
	v1 := mul(v[1]-mul(d[1][0], v0), d[1][1])
	v2 := mul(v[2]-mul(d[2][0], v0)-mul(d[2][1], v1), d[2][2])
	v3 := mul(v[3]-mul(d[3][0], v0)-mul(d[3][1], v1)-mul(d[3][2], v2), d[3][3])
	v4 := mul(v[4]-mul(d[4][0], v0)-mul(d[4][1], v1)-mul(d[4][2], v2)-mul(d[4][3], v3), d[4][4])
	v5 := mul(v[5]-mul(d[5][0], v0)-mul(d[5][1], v1)-mul(d[5][2], v2)-mul(d[5][3], v3)-mul(d[5][4], v4), d[5][5])
	v[0], v[1], v[2], v[3], v[4], v[5] = v0, v1, v2, v3, v4, v5
}

// backward replaces v by L⁻ᵀ·v.
func (c *column) backward(v *spatial) {
	d := &c.diagonal
	v5 := mul(v[5], d[5][5])
	v4 := mul(v[4]-mul(d[5][4], v5), d[4][4])
	v3 := mul(v[3]-mul(d[5][3], v5)-mul(d[4][3], v4), d[3][3])
	v2 := mul(v[2]-mul(d[5][2], v5)-mul(d[4][2], v4)-mul(d[3][2], v3), d[2][2])
	v1 := mul(v[1]-mul(d[5][1], v5)-mul(d[4][1], v4)-mul(d[3][1], v3)-mul(d[2][1], v2), d[1][1])
	v0 := mul(v[0]-mul(d[5][0], v5)-mul(d[4][0], v4)-mul(d[3][0], v3)-mul(d[2][0], v2)-mul(d[1][0], v1), d[0][0])
	v[0], v[1], v[2], v[3], v[4], v[5] = v0, v1, v2, v3, v4, v5
}

// solve replaces the columns' values by the solution for them.
func (m *matrix) solve() {
	for _, body := range m.order {
		c := &m.columns[body]
		c.forward(&c.value)
		for k := c.start; k < c.end; k++ {
			if to := &m.columns[m.below[k]].value; m.filled[k] {
				for i := range to {
					to[i] -= m.blocks[k][i].dot(&c.value)
				}
			}
		}
	}
	for _, body := range slices.Backward(m.order) {
		c := &m.columns[body]
		for k := c.start; k < c.end; k++ {
			if from := &m.columns[m.below[k]].value; m.filled[k] {
				for i := range from {
					c.value.add(&m.blocks[k][i], -from[i])
				}
			}
		}
		c.backward(&c.value)
	}
}
