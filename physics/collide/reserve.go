package collide

import "slices"

// Reserve sets memory aside for so many more bodies and joints.
func (w *World) Reserve(bodies, joints int) {
	w.definitions, w.states = slices.Grow(w.definitions, bodies), slices.Grow(w.states, bodies)
	w.bodies, w.proxies = slices.Grow(w.bodies, bodies), slices.Grow(w.proxies, bodies)
	w.motions, w.fatBounds = slices.Grow(w.motions, bodies), slices.Grow(w.fatBounds, bodies)
	w.islands, w.adjacencies = slices.Grow(w.islands, bodies), slices.Grow(w.adjacencies, bodies)
	w.rests, w.records = slices.Grow(w.rests, bodies), slices.Grow(w.records, bodies)
	w.heads = slices.Grow(w.heads, bodies)
	pairs := joints + 2*bodies // few bodies have fewer neighbours
	w.pairs, w.neighbours = slices.Grow(w.pairs, pairs), slices.Grow(w.neighbours, 4*pairs)
}
