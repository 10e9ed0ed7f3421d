// Package base is what feather and softstep have in common above package collide: it checks calls, keeps joints,
// damps bodies, and hands the islands that neither can solve well to package exact.
//
// route.go makes that choice, with bounces.go, stacks.go, slender.go, articulation.go and census.go. divide.go carries
// it out.
//
// An engine embeds an [Engine], keeps the [Stepper] that comes with it, and steps like this:
//
//	if err := s.Begin(seconds); err != nil {
//		return err
//	}
//	// Move s.Awake() under s.Links(), and write the result to s.Principal().
//	s.End(seconds, work)
package base
