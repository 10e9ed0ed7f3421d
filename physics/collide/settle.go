package collide

import (
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// settleAll takes in the new states, those of kinematic bodies first.
func (w *World) settleAll() {
	w.unstepped.clear()
	w.settle(w.driven, &w.unstepped, &w.workers[0])
	w.notePlaced(w.unstepped.bodies...)
	chunks := w.share(len(w.awake), bodiesPerChunk, w.settleTask)
	for i := range chunks {
		w.notePlaced(chunks[i].bodies...)
	}
	w.unfitted = w.unfitted[:0]
}

func (w *World) settleAwake(task, worker int) {
	c := &w.chunks[task]
	w.settle(w.awake[c.start:c.end], c, &w.workers[worker])
}

// settle takes in the new states of some moving bodies, and lists in a chunk those that get new fat bounds.
func (w *World) settle(all []physics.BodyID, c *chunk, k *worker) {
	for ids := range slices.Chunk(all, fitLanes) {
		for i, id := range ids {
			r, m, s, p := &w.records[id], &w.motions[id], &w.states[id], &w.proxies[id]
			moved := vec.Of(s.Position).Sub(r.centre())
			if p.role == kinematic {
				moved = w.drive(s)
			} else if m.surprised(moved, p.thickness) && !p.ghost || w.meshes && p.mayCross(m, moved) && w.crushed(id, moved) {
				w.stopAtWalls(id, s, k)
				moved = vec.Of(s.Position).Sub(r.centre())
			}
			narrow(&m.moved.shift, moved)
			was, lane := &k.fits[uint(i)/simd.Width].Was, uint(i)%simd.Width
			was[0][lane], was[1][lane], was[2][lane], was[3][lane] = r.Rotation[0], r.Rotation[1], r.Rotation[2], r.Rotation[3]
			w.place(id)
			if !w.keepAwake && p.role == dynamic {
				w.rest(id, moved, vec.Of(s.Spin))
			}
		}
		w.fit(&fitMoved, ids, c, k)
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
