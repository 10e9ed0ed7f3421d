package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

// A kernel in internal/kernels/rest.go times each body's rest.
const (
	// restTime is how many seconds a whole island has to rest before it sleeps. It allows for the rounding in a sum of ticks.
	restTime = 0.5 - 1e-5
	// A body that has drifted or rolled for over steadyTime seconds is not at rest, however slow it is.
	steadyTime = 0.25
)

// Stir starts an awake body's wait for sleep again.
func (w *World) Stir(id physics.BodyID) { w.rests[id].Rested = 0 }

// sleep stops every island that has rested long enough, unless a kinematic body is moving against it.
func (w *World) sleep() {
	for _, id := range w.awake {
		if r := &w.rests[id]; r.Rested < restTime || r.Steady > steadyTime {
			w.islands[w.Island(id)].restless = true
		}
	}
	if !slices.ContainsFunc(w.roots, func(root physics.BodyID) bool { return !w.islands[root].restless }) {
		return
	}
	for _, id := range w.driven {
		for other := range w.linkedTo(id) {
			if w.Dynamic(other) {
				w.islands[w.Island(other)].restless = true
			}
		}
	}
	w.awake = slices.DeleteFunc(w.awake, func(id physics.BodyID) bool {
		if w.islands[w.Island(id)].restless {
			return false
		}
		s := &w.states[id]
		s.Velocity, s.Spin, s.Asleep = mgl64.Vec3{}, mgl64.Vec3{}, true
		w.Restate(id)
		w.stop(id)
		w.invalidate(id)
		return true
	})
}

// AllowSleep lets islands at rest fall asleep, or wakes them all for good.
func (w *World) AllowSleep(allow bool) {
	if allow != w.keepAwake {
		return
	}
	w.keepAwake = !allow
	for id := range w.bodies {
		w.rests[id].Rested = 0
		w.wake(physics.BodyID(id))
	}
}

// wake wakes a body's island, if it sleeps.
func (w *World) wake(id physics.BodyID) {
	if !w.states[id].Asleep {
		return
	}
	w.states[id].Asleep = false
	for w.stack = append(w.stack[:0], id); len(w.stack) > 0; {
		id, w.stack = w.stack[len(w.stack)-1], w.stack[:len(w.stack)-1]
		w.rests[id].Rested = 0
		w.start(id, &w.awake)
		w.invalidate(id)
		for other := range w.linkedTo(id) {
			if s := &w.states[other]; s.Asleep {
				s.Asleep, w.stack = false, append(w.stack, other)
			}
		}
	}
}

// disturb wakes a body and whatever it touches or holds.
func (w *World) disturb(id physics.BodyID) {
	if w.unpaired {
		w.findPairs()
		w.options.Team.Rest()
	}
	w.wake(id)
	for other := range w.linkedTo(id) {
		w.wake(other)
		w.rests[other].Rested = 0
	}
}
