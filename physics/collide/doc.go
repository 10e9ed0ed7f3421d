// Package collide is all of an engine but its solver: bodies, pairs, contact geometry, islands, sleep
// and queries.
//
// An engine embeds a [World] and steps like this:
//
//	w.Begin(seconds)
//	// Move w.Awake() under w.Links(), and write the result to w.Principal().
//	w.End()
//
// Contacts are speculative: [World.Begin] reports every point that could touch within the step, with
// its present separation, and the solver lets it close by that much and no more.
//
// The work follows what moves. Each body has a roomy box in a tree, and looks for new neighbours only
// when it leaves that box. Each pair remembers its gap, and is looked at again only when its bodies
// may have moved that far. A pair of sleepers is not visited at all.
//
// Two simple solids meet by the routine that gauge.go picks for their kinds. Compounds, meshes, seams and fast turns
// take a survey (survey.go), which meets every nearby part and triangle, and may give a pair several contacts.
//
// Results are the same bits on every machine and for every number of threads.
package collide

//go:generate go run ./internal/kernels
