package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/prefetch"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// load fills the tables and body blocks from the bodies' records.
func (w *worker) load() {
	members := w.part.members
	records := w.world.Records()
	for _, who := range members {
		prefetch.Starts(&records[who.id], &records[who.id].Principal, &w.masses[who.id])
	}
	w.blocks.bodies = grow.To(w.blocks.bodies, simd.Blocks(len(members)))
	for block := range w.blocks.bodies {
		b, rest := &w.blocks.bodies[block], members[block*simd.Width:]
		for lane := range simd.Width {
			who := rest[min(lane, len(rest)-1)]
			b.Row[lane], b.Record[lane] = who.row, uint32(who.id)*uint32(unsafe.Sizeof(massRecord{}))
			b.State[lane] = uint32(who.id) * uint32(unsafe.Sizeof(collide.BodyRecord{}))
		}
	}
	if w.part.activity = w.watch(&beginBodies); w.part.holdsJoints() {
		w.onBodies(&showOrigins)
	}
	w.part.untumbled = 0
}

// store writes the dynamic bodies back to the states.
func (w *worker) store() {
	states, velocities := w.world.Principal(), w.tables[velocityTable]
	members := w.part.members[:w.part.dynamic]
	for i, who := range members {
		const ahead = 12
		prefetch.Whole(&states[members[min(i+ahead, len(members)-1)].id])
		s, v, b, lane := &states[who.id], rowOf[velocityRow](velocities, who.row), &w.blocks.bodies[uint(i)/simd.Width], uint(i)%simd.Width
		wide := func(v *[3]simd.Vector) vec.V {
			return vec.V{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane])}
		}
		q := vec.Q{V: wide((*[3]simd.Vector)(b.Rotation[:3])), W: float64(b.Rotation[3][lane])}
		// One step of Newton's method takes the length from single precision to double.
		scale := 1.5 - vec.Mul(0.5, q.Dot(q))
		s.Rotation.W = q.W * scale
		q.V.Scale(scale).Store(&s.Rotation.V)
		vec.At(&s.Position).Add(wide(&b.Shift)).Store(&s.Position)
		collide.Wide(v.Linear).Store(&s.Velocity)
		collide.Wide(v.Angular).Store(&s.Spin)
	}
}
