package watch

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// landing returns the lowest place that a body reaches in a run, if something stopped it there. A game
// shows no static geometry, so this is all that is known of its floors.
func (r *run) landing(t *track) (place vec.V, stopped bool) {
	const stays = 0.3 // s; a body that is lowest at its end is still falling
	lowest := t.extent(0, r.last()).low.Y
	for _, p := range t.points {
		if p.position.Y <= lowest+restWithin {
			return p.position, r.times[min(t.gone-1, r.last())]-r.times[p.frame] >= stays
		}
	}
	return place, false
}

// landings returns the box of the places at which some bodies are stopped in the controls.
func (s *stalled) landings(tracksOf func(control) []*track) (e extent) {
	for _, c := range s.controls {
		for _, t := range tracksOf(c) {
			if place, stopped := c.landing(t); stopped && len(t.points) > 1 {
				e = e.with(around(place))
			}
		}
	}
	return e
}

// sunk returns how far a body ends up under a floor, if the long frame itself put it there. One that
// falls only later may have rolled off an edge.
func (s *stalled) sunk(t *track, varies variation) float64 {
	const depth, berth = 0.1, 0.25 // m
	start, atOnce := t.at(s.origin).position, t.extent(s.origin, s.origin+3)
	floor := s.landings(func(c control) []*track { return c.byID[t.id] })
	switch {
	case varies.diverges:
		// Only the middle of where any body lands is surely floor.
		floor = varies.ground
		off, span := start.Sub(floor.low.Lerp(floor.high, 0.5)), floor.high.Sub(floor.low)
		if math.Abs(off.X) > span.X/4+berth || math.Abs(off.Z) > span.Z/4+berth {
			return 0
		}
	case !floor.seen && t.extent(0, s.origin).size() <= restWithin:
		floor = around(start) // it has lain there all along
	}
	if !floor.seen || start.Y < floor.low.Y-depth || atOnce.low.Y > floor.low.Y-depth {
		return 0
	}
	return floor.low.Y - t.extent(s.origin, s.last()).low.Y
}
