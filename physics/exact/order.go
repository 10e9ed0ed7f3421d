package exact

import "slices"

// The matrix may cost this many block products to factor, for each body and besides. That takes in trees, ladders
// and walls of bricks, and leaves out deep piles and wide nets.
const (
	productsPerBody = 8
	spareProducts   = 400
)

// The attempts at a matrix, each sparser than the last.
const (
	withAllPairs = iota
	withoutDistant
	withoutContacts
	withoutLoops
)

// graph is which dynamic bodies share a block of the matrix.
type graph struct {
	neighbours [][]int32
	queue      []int32
	root       []int32
}

// plan chooses the pairs that are solved through the matrix, and the order in which to eliminate the bodies. It
// takes all pairs if that is cheap enough. Otherwise it leaves out contacts that are unlikely to close, then all
// contacts, and last the joints that close loops.
func (s *Solver) plan(heap bool) {
	g := &s.graph
	attempt := withAllPairs
	if heap {
		attempt = withoutContacts
	}
	for ; ; attempt++ {
		g.reset(len(s.bodies))
		s.anySwept, s.iterative = attempt > withAllPairs, attempt >= withoutContacts
		for i := range s.joints {
			j := &s.joints[i]
			j.outside = attempt == withoutLoops && g.closesLoop(&j.pair)
			g.connect(&j.pair)
		}
		for i := range s.contacts {
			c := &s.contacts[i]
			c.outside = attempt == withoutDistant && c.distant(s.seconds) || attempt >= withoutContacts
			g.connect(&c.pair)
		}
		if g.eliminate(&s.matrix) {
			break
		}
	}
	for i := range s.joints {
		s.matrix.place(&s.joints[i].pair)
	}
	for i := range s.contacts {
		s.matrix.place(&s.contacts[i].pair)
	}
}

func (g *graph) reset(bodies int) {
	g.neighbours, g.root = sized(g.neighbours, bodies), sized(g.root, bodies)
	for i := range g.neighbours {
		g.neighbours[i], g.root[i] = g.neighbours[i][:0], int32(i)
	}
}

func (g *graph) closesLoop(p *pair) bool {
	if !p.a.dynamic() || !p.b.dynamic() {
		return false
	}
	find := func(i int32) int32 {
		for g.root[i] != i {
			g.root[i] = g.root[g.root[i]]
			i = g.root[i]
		}
		return i
	}
	a, b := find(p.a.index), find(p.b.index)
	g.root[a] = b
	return a == b
}

func (g *graph) connect(p *pair) {
	if !p.outside && p.a.dynamic() && p.b.dynamic() {
		g.link(p.a.index, p.b.index)
	}
}

func (g *graph) link(a, b int32) {
	if len(g.neighbours[b]) < len(g.neighbours[a]) {
		a, b = b, a
	}
	if !slices.Contains(g.neighbours[a], b) {
		g.neighbours[a], g.neighbours[b] = append(g.neighbours[a], b), append(g.neighbours[b], a)
	}
}

// eliminate lays out the matrix by minimum degree: the body with the fewest neighbours goes next, and they all
// become neighbours of each other. A tree gains no block that way (Baraff, "Linear-Time Dynamics using Lagrange
// Multipliers", 1996). It gives up if the factors would cost too much.
func (g *graph) eliminate(m *matrix) bool {
	bodies := len(g.neighbours)
	m.reset(bodies)
	budget := productsPerBody*bodies + spareProducts
	for degree := 1; len(m.order) < bodies; degree++ {
		g.queue = g.queue[:0]
		for i := range int32(bodies) {
			g.queue = append(g.queue, i)
		}
		for next := 0; next < len(g.queue); next++ {
			i := g.queue[next]
			around := g.neighbours[i]
			if m.columns[i].rank >= 0 || len(around) > degree {
				continue
			}
			if budget -= len(around) * (len(around) + 1) / 2; budget < 0 {
				return false
			}
			m.addColumn(i, around)
			for k, other := range around {
				list := g.neighbours[other]
				list[slices.Index(list, i)] = list[len(list)-1]
				g.neighbours[other] = list[:len(list)-1]
				for _, earlier := range around[:k] {
					g.link(other, earlier)
				}
			}
			g.queue = append(g.queue, around...)
		}
	}
	m.blocks = sized(m.blocks, len(m.below))
	m.filled = sized(m.filled, len(m.below))
	return true
}

// sized returns s at the given length. Whatever was once in its spare capacity is still there.
func sized[T any](s []T, length int) []T {
	if length > cap(s) {
		s = slices.Grow(s[:cap(s)], length-cap(s))
	}
	return s[:length]
}
