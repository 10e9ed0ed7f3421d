// Package physics is the vocabulary that engines and their users share.
//
// A [Body] has a [Shape] and a [State]; a [Joint] connects two bodies; an [Engine] steps them.
// [Energy], [Joint.Gap] and [Joint.PastLimit] measure a state without asking any engine.
//
// Units are metres, kilograms, seconds and radians. Y is up.
package physics
