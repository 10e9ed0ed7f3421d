// Package collide is all of an engine but its solver: bodies, pairs, contact geometry, islands, sleep
// and queries.
//
// An engine holds a [World] and steps like this:
//
//	w.Begin(seconds)
//	// Move w.Awake() under w.Links(), and write the result to w.Principal().
//	w.End()
//
// Contacts are speculative: [World.Begin] reports every point that could touch within the step, with
// its present separation, and the solver lets it close by that much and no more.
//
// The work follows what moves, in the usual phases:
//
//   - Settling (settle.go) keeps a record of each body in single precision, for the kernels, and fit.go its fat bounds.
//   - The broad phase (broad.go) keeps the fat bounds in a tree. A body looks for new pairs only when it leaves them.
//   - Culling (cull.go) passes over each pair that cannot have changed, and all pairs of sleepers.
//   - The narrow phase (measure.go) finds how two convex solids meet, a pair to a lane: spheres, capsules and boxes in
//     primitives.go, and hulls and cylinders in measure_convex.go. What lanes cannot settle goes to convex.go, a pair at a time.
//   - The midphase (midphase.go) is for compounds, meshes, seams and fast turns. It meets every nearby part and
//     triangle, and may give a pair several contacts.
//
// Results are the same bits on every machine and for every number of threads.
package collide

//go:generate go run ./internal/kernels
