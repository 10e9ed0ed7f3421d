// Package tuning has the tolerances that package collide shares with its kernels.
package tuning

const (
	// Alongside is the cosine (of 14°) above which two directions count as the same, so that one solid
	// lies along another and needs more than the nearest point.
	Alongside = 0.97
	// Nearly is the cosine (of 2.5°) above which a face's own normal may be as good as the best.
	Nearly = 0.999
	// Askew is the cosine (of 32°) under which two capsules cross squarely enough to rest on one point.
	Askew = 0.85
	// Distinct is the share of a capsule's radius within which two of its points are one.
	Distinct = 0.05

	// Level is the share of the near distance within which two points are equally deep.
	Level = 0.02
	// Crowded is the share of the near distance within which two points are as good as one.
	Crowded = 4 * Level

	// Flush is the share of the near distance by which something can stand above a floor and be level with it.
	Flush = 0.04

	// Favour is the share of the thinner solid's thickness by which an axis must beat an earlier one, so
	// that rounding does not flip between them. An overlap this narrow is no contact either, which lets
	// a box slide over the seam between two others.
	Favour = 0.004
	// MaxFavour caps that length, in metres.
	MaxFavour = 0.001

	// Graze is the share of the near distance by which a body can pass another and still be said to hit it.
	Graze = 0.02
	// Horizon is the number of steps for which a plane must be true. A solver looks a substep past the end.
	Horizon = 1.25
	// MaxReach is how far ahead, in metres, a step of any length may look.
	MaxReach = 3.0

	// Unreachable is the separation of an unused point, in metres.
	Unreachable = 1e12
)
