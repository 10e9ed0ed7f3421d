package collide

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// predictAll works out how far the moving bodies are set to go in a step. That was done as they settled, while their
// data was at hand, so it is left to do only for a step of another length, and for bodies that were changed since.
func (w *World) predictAll(seconds float64) {
	if seconds != w.seconds {
		w.seconds, w.fall = seconds, w.gravity.Scale(seconds*seconds).Limit(maxReach)
		w.unpredicted = append(append(w.unpredicted[:0], w.awake...), w.driven...)
	}
	fall := w.fall.Len()
	for _, id := range w.unpredicted {
		if w.proxies[id].moving && w.predict(id, fall) {
			w.notePlaced(id)
		}
	}
	w.unpredicted = w.unpredicted[:0]
}

// predict works out how far a body is set to go, and reports whether it got new fat bounds for that.
func (w *World) predict(id physics.BodyID, fall float64) bool {
	b, m, s := &w.bodies[id], &w.motions[id], &w.states[id]
	ahead := vec.Of(s.Velocity).Scale(w.seconds)
	if ahead.Dot(ahead) > maxReach*maxReach {
		ahead = ahead.Limit(max(maxReach, foresight*min(vec.Of(s.Velocity).Len(), topSpeed)))
	}
	turning := least(b.sweep(vec.Of(s.Spin).Scale(w.seconds)), b.size)
	m.ahead.set(ahead, turning)
	spare := float64(w.proxies[id].leeway) - fall - turning
	return !(spare > 0 && spare*spare > ahead.Dot(ahead)) && w.refit(id, ahead, turning, false)
}

// settleAll takes in the new states, those of kinematic bodies first.
func (w *World) settleAll() {
	w.unstepped.clear()
	w.settle(w.driven, &w.unstepped, 0)
	for _, id := range w.unstepped.bodies {
		w.notePlaced(id)
	}
	for _, c := range w.share(len(w.awake), bodiesPerChunk, w.settleTask) {
		for _, id := range c.bodies {
			w.notePlaced(id)
		}
	}
	w.unpredicted = w.unpredicted[:0]
}

func (w *World) settleAwake(task, worker int) {
	c := &w.chunks[task]
	w.settle(w.awake[c.start:c.end], c, worker)
}

// settle takes in the new states of some moving bodies, and lists in a chunk those that get new fat bounds.
func (w *World) settle(ids []physics.BodyID, c *chunk, worker int) {
	fall := w.fall.Len()
	for _, id := range ids {
		b, m, s, p := &w.bodies[id], &w.motions[id], &w.states[id], &w.proxies[id]
		moved := vec.Of(s.Position).Sub(b.centre)
		if p.role == kinematic {
			moved = w.drive(s)
		} else if b.surprised(m, moved) && !p.ghost || w.meshes && w.crushed(id, moved) {
			w.stopAtWalls(id, &s.Pose, &w.workers[worker])
			moved = vec.Of(s.Position).Sub(b.centre)
		}
		before := b.axes
		b.place(&s.Pose)
		swung := b.axes[1].Sub(before[1]).Scale(b.core[1])
		squared := swung.Dot(swung)
		if b.compound != nil || b.kind > shape.BoxKind {
			x, y, z := b.axes[0].Sub(before[0]), b.axes[1].Sub(before[1]), b.axes[2].Sub(before[2])
			squared = vec.Mul(x.Dot(x)+y.Dot(y)+z.Dot(z), b.size*b.size/2)
		} else if b.angular() {
			x, z := b.axes[0].Sub(before[0]).Scale(b.core[0]), b.axes[2].Sub(before[2]).Scale(b.core[2])
			squared = 3 * (squared + x.Dot(x) + z.Dot(z))
		}
		swing := math.Sqrt(squared)
		m.moved.set(moved, swing)
		if !w.keepAwake && p.role == dynamic {
			w.rest(id, moved, vec.Of(s.Spin))
		}
		// The leeway also wears away, so that bounds which have become too large are noticed.
		if p.leeway -= float32(moved.Len() + swing + vec.Mul(b.near, 1.0/64)); w.predict(id, fall) {
			c.bodies = append(c.bodies, id)
		}
	}
}

// drive moves a kinematic body on by one step, and returns how far it went.
func (w *World) drive(s *physics.State) vec.V {
	moved := vec.Of(s.Velocity).Scale(w.seconds)
	s.Position = vec.Of(s.Position).Add(moved).Mgl()
	if spin := vec.Of(s.Spin); spin != (vec.V{}) {
		s.Rotation = vec.Turn(spin.Unit(), vec.Mul(spin.Len(), w.seconds)).Mul(vec.OfQuat(s.Rotation)).Unit().Mgl()
	}
	return moved
}
