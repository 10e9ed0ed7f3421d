package collide

import (
	"slices"
	"unsafe"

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
		w.takeIn(ids, k)
		if w.fit(&fitMoved, ids, c, k); !w.keepAwake {
			timeRests[k.level](unsafe.Pointer(&k.fits), len(ids), &k.args)
		}
	}
}

// takeIn brings up to fitLanes bodies' records up to date, and leaves the worker ready to fit them.
func (w *World) takeIn(ids []physics.BodyID, k *worker) {
	records := w.records
	motions, states, proxies := w.motions[:len(records)], w.states[:len(records)], w.proxies[:len(records)]
	for i, id := range ids {
		r, m, s, p := &records[id], &motions[id], &states[id], &proxies[id]
		if p.role == kinematic {
			w.drive(s)
		}
		block, lane := &k.fits[uint(i)%fitLanes/simd.Width], uint(i)%simd.Width
		was := &block.Was
		was[0][lane], was[1][lane], was[2][lane], was[3][lane] = r.Rotation[0], r.Rotation[1], r.Rotation[2], r.Rotation[3]
		moved := r.shiftTo(&s.Position)
		if p.role == dynamic && (m.surprised(moved, p.thickness) && !p.ghost || w.meshes && p.mayCross(m, moved) && w.crushed(id, moved)) {
			w.stopAtWalls(id, s, k)
			moved = r.shiftTo(&s.Position)
		}
		narrow(&m.moved.shift, moved)
		if r.setState(s); p.framed || p.role != dynamic {
			w.placeSolid(id)
		}
		if block.IslandSize[lane] = 0; !w.keepAwake && p.role == dynamic {
			block.IslandSize[lane] = float32(w.IslandSize(w.Island(id)))
		}
	}
}

// drive moves a kinematic body on by one step.
func (w *World) drive(s *physics.State) {
	s.Position = vec.Of(s.Position).Add(vec.Of(s.Velocity).Scale(w.seconds)).Mgl()
	if spin := vec.Of(s.Spin); spin != (vec.V{}) {
		s.Rotation = rotation(spin, w.seconds).Mul(vec.OfQuat(s.Rotation)).Unit().Mgl()
	}
}
