package collide

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// restSpeed is the speed in m/s under which a body's surface is at rest.
	restSpeed = 0.05
	// restMemory is the time in seconds over which that speed is averaged, so that a body can tremble by
	// a few millimetres and still be at rest.
	restMemory = 0.15
	// Among thousands of bodies some wedged limb always rattles, so the memory grows by as much again with
	// each bodiesPerMemory in the island, up to maxMemories times.
	bodiesPerMemory = 800
	maxMemories     = 4
	// restTime is how many seconds a whole island has to rest before it sleeps.
	restTime = 0.5

	// An island of fewBodies does not tremble, and may be a slow pendulum, so it is at rest only under stillSpeed.
	fewBodies  = 3
	stillSpeed = 0.004
	// A body that has kept steadyShare of its recent velocity for steadyTime seconds is drifting or rolling, and is
	// not at rest, unless it is so slow that this may be the solver's own creep: creepSpeed, in m/s, for each body in
	// its island, or without gravity leastSpeed.
	steadyShare = 0.85
	steadyTime  = 0.25
	creepSpeed  = 5e-4
	leastSpeed  = 1e-5
)

// rest is how near a body is to sleep.
type rest struct {
	meanVelocity, meanSpin [3]float32 // of late
	rested                 float64    // seconds
	steady                 float32    // seconds for which it has moved slowly without slowing down
}

// rest times how long a body has been at rest. It goes by how far the body went, because one that is eased
// out of an overlap has no velocity.
func (w *World) rest(id physics.BodyID, moved, spin vec.V) {
	r, size, islandSize := &w.rests[id], float64(w.proxies[id].size), w.islands[w.Island(id)].size
	limit, creep := restSpeed, vec.Mul(creepSpeed, float64(islandSize))
	if islandSize <= fewBodies {
		limit = stillSpeed
	}
	if w.gravity == (vec.V{}) {
		creep = 0
	}
	velocity := moved.Scale(1 / w.seconds)
	blend := min(1, w.seconds/(restMemory*float64(1+min(islandSize/bodiesPerMemory, maxMemories))))
	meanVelocity, meanSpin := Wide(r.meanVelocity).Lerp(velocity, blend), Wide(r.meanSpin).Lerp(spin, blend)
	r.rested += w.seconds
	switch speed, area := meanVelocity.Len()+vec.Mul(meanSpin.Len(), size), vec.Mul(size, size); {
	case !(speed < limit):
		// How much too fast it was is forgotten, so that a body that stops dead does not sleep late.
		r.rested, r.steady, meanVelocity, meanSpin = 0, 0, meanVelocity.Scale(limit/speed), meanSpin.Scale(limit/speed)
	case speed > max(creep, leastSpeed) &&
		velocity.Dot(meanVelocity)+vec.Mul(area, spin.Dot(meanSpin)) > steadyShare*(meanVelocity.Dot(meanVelocity)+vec.Mul(area, meanSpin.Dot(meanSpin))):
		r.steady += float32(w.seconds)
	default:
		r.steady = 0
	}
	narrow(&r.meanVelocity, meanVelocity)
	narrow(&r.meanSpin, meanSpin)
}

// Stir starts an awake body's wait for sleep again.
func (w *World) Stir(id physics.BodyID) { w.rests[id].rested = 0 }

// sleep stops every island that has rested long enough, unless a kinematic body is moving against it.
func (w *World) sleep() {
	for _, id := range w.awake {
		if r := &w.rests[id]; r.rested < restTime || r.steady > steadyTime {
			w.islands[w.Island(id)].restless = true
		}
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
		w.rests[id].rested = 0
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
		w.rests[id].rested = 0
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
		w.rests[other].rested = 0
	}
}
