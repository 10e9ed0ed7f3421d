package softstep

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// part is bodies and constraints that one thread works on at a time.
type part struct {
	members                     []member
	dynamic                     int // how many of the first members are; the rest are stand-ins
	constraints                 [kinds][]constraint
	colourings, spokeColourings [kinds]colouring
	hubs                        []hub
	seam                        *part // of a slice
	profile                     profile
	driven                      bool // it has a kinematic body
	bouncy                      bool // it has a contact with restitution
	turned                      bool // some body has turned by more than a little
	untumbled                   int  // the substeps since the gyroscopic torque was applied
	work                        float64
	rows                        *rowCount // a pack's are its own, and lie in its worker's tables
	ownRows                     rowCount

	batches // of a slice or seam; a pack borrows its worker's, which are in the cache already
}

type member struct {
	id  physics.BodyID
	row uint32
}

func (p *part) reset() {
	p.members, p.hubs, p.driven, p.work, p.ownRows = p.members[:0], p.hubs[:0], false, 0, 0
	for kind := range p.constraints {
		p.constraints[kind] = p.constraints[kind][:0]
	}
}

// worker is a thread's own memory, and the part that it is working on.
type worker struct {
	*Engine
	part    *part
	blocks  *batches
	tables  *tables
	substep int

	args      simd.Args
	ownBlocks batches
	ownTables tables
	palette
	hubAt  []*hub // by row
	spokes []constraint
}

// turnTo makes the worker work on a part.
func (w *worker) turnTo(p *part, blocks *batches, t *tables) {
	w.part, w.blocks, w.tables = p, blocks, t
	*(*stepUniforms)(unsafe.Pointer(&w.args.Uniforms)) = w.uniforms[p.profile]
	for table := range t {
		w.args.Tables[table] = unsafe.Pointer(&t[table][0])
	}
}

func (w *worker) onBodies(kernel *simd.Kernel) {
	kernel[w.level](unsafe.Pointer(&w.blocks.bodies[0]), len(w.part.members), &w.args)
}

func (w *worker) onConstraints(s stage) {
	for i := range w.blocks.list {
		b := &w.blocks.list[i]
		kernel := b.kernels[s]
		if kernel == nil || s == lead && kernel == &leadSlackBalls && w.part.profile == net {
			continue
		}
		if b.splits {
			w.splitHubs()
		}
		w.onBatch(b, kernel)
		switch kernel {
		case &aimSlackBalls, &reaimSlackBalls, &followSlackBalls:
			w.tighten(b)
		case &saveBalls, &saveSlackBalls:
			w.findSlack(b)
		}
		if b.merges && s.kicks() {
			w.mergeHubs()
		}
	}
}

func (w *worker) onBatch(b *batch, kernel *simd.Kernel) {
	kernel[w.level](unsafe.Pointer(&w.blocks.vectors[b.start]), b.lanes, &w.args)
}

// load fills the tables and body blocks from the states.
func (w *worker) load() {
	members, states := w.part.members, w.world.Principal()
	velocities, poses, origins := w.tables[travelTable], w.tables[poseTable], w.tables[originTable]
	for _, who := range members {
		s := &states[who.id]
		v, pose, origin := rowOf[velocityRow](velocities, who.row), rowOf[poseRow](poses, who.row), rowOf[originRow](origins, who.row)
		pose.Rotation[3] = float32(s.Rotation.W)
		for axis := range 3 {
			v.Linear[axis], v.Angular[axis] = float32(s.Velocity[axis]), float32(s.Spin[axis])
			pose.Rotation[axis], pose.Shift[axis] = float32(s.Rotation.V[axis]), 0
			coarse := float32(s.Position[axis])
			origin.Coarse[axis], origin.Fine[axis] = coarse, float32(s.Position[axis]-float64(coarse))
		}
	}
	w.blocks.bodies = sized(w.blocks.bodies, blocks(len(members)))
	for block := range w.blocks.bodies {
		b, rest := &w.blocks.bodies[block], members[block*simd.Width:]
		for lane := range simd.Width {
			who := rest[min(lane, len(rest)-1)]
			b.Row[lane], b.Record[lane] = who.row, uint32(who.id)*uint32(unsafe.Sizeof(massRecord{}))
		}
	}
	w.onBodies(&beginBodies)
	w.part.untumbled = 0
	w.watchTurns()
}

// store writes the dynamic bodies back to the states.
func (w *worker) store() {
	states, velocities := w.world.Principal(), w.tables[velocityTable]
	for i, who := range w.part.members[:w.part.dynamic] {
		s, v, b, lane := &states[who.id], rowOf[velocityRow](velocities, who.row), &w.blocks.bodies[uint(i)/simd.Width], uint(i)%simd.Width
		wide := func(v *[3]simd.Vector) vec.V {
			return vec.V{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane])}
		}
		q := vec.Q{V: wide((*[3]simd.Vector)(b.Rotation[:3])), W: float64(b.Rotation[3][lane])}
		// One step of Newton's method takes the length from single precision to double.
		scale := 1.5 - vec.Mul(0.5, q.Dot(q))
		s.Rotation.W = q.W * scale
		put(&s.Rotation.V, q.V.Scale(scale))
		put(&s.Position, vec.V{X: s.Position[0], Y: s.Position[1], Z: s.Position[2]}.Add(wide(&b.Shift)))
		put(&s.Velocity, vec.V{X: float64(v.Linear[0]), Y: float64(v.Linear[1]), Z: float64(v.Linear[2])})
		put(&s.Spin, vec.V{X: float64(v.Angular[0]), Y: float64(v.Angular[1]), Z: float64(v.Angular[2])})
	}
}

// put writes in place. Go would build an array on the stack and copy it, which stalls the processor.
func put(to *mgl64.Vec3, v vec.V) { to[0], to[1], to[2] = v.X, v.Y, v.Z }

// prepare packs the constraints into blocks and fills those.
func (w *worker) prepare() {
	p, contacts := w.part, w.world.Contacts()
	bouncy := func(c constraint) bool { return contacts[c.slot].Restitution > 0 }
	p.bouncy = w.world.AnyBouncy() && (slices.ContainsFunc(p.constraints[groundKind], bouncy) || slices.ContainsFunc(p.constraints[contactKind], bouncy))
	w.blocks.list, w.blocks.vectors = w.blocks.list[:0], w.blocks.vectors[:0]
	w.taken = sized(w.taken, int(*p.rows)+1)
	if len(p.hubs) > 0 {
		w.sizeHubs()
	}
	for kind := range kinds {
		constraints := p.constraints[kind]
		if len(p.hubs) > 0 && kind != groundKind {
			constraints = w.colourSpokes(kind, constraints)
		}
		w.pack(kind, constraints, &p.colourings[kind])
	}
	w.onConstraints(prepare)
	w.onConstraints(aim)
	if p.bouncy {
		w.onConstraints(foresee)
	}
}

func (w *worker) warm() { w.onConstraints(warm) }

func (w *worker) advance() {
	w.onBodies(&advanceBodies)
	if w.watchTurns(); w.part.jointed() || w.part.seam != nil && w.part.seam.jointed() {
		if w.onBodies(&showPoses); w.part.turned {
			w.onBodies(&showInertias)
		}
	}
}

// watchTurns notes whether any body has used up its leeway.
func (w *worker) watchTurns() {
	w.part.turned = true
	for block := range w.blocks.bodies {
		if anyNegative(&w.blocks.bodies[block].Leeway, len(w.part.members)-block*simd.Width) {
			return
		}
	}
	w.part.turned = false
}

// anyNegative looks at no more than so many lanes, because the portable kernels do not compute the spare ones.
func anyNegative(v *simd.Vector, lanes int) bool {
	if lanes < simd.Width {
		return slices.ContainsFunc(v[:lanes], func(x float32) bool { return x < 0 })
	}
	const signs = 1<<63 | 1<<31
	p := (*[simd.Width / 2]uint64)(unsafe.Pointer(v))
	return (p[0]|p[1]|p[2]|p[3]|p[4]|p[5]|p[6]|p[7])&signs != 0
}

// accelerate applies the gyroscopic torque only when some body has turned, and before the step ends.
func (w *worker) accelerate() {
	p := w.part
	if p.untumbled++; !p.turned && w.substep < p.substeps()-1 {
		w.onBodies(&accelerateBodies)
		return
	}
	uniforms := (*stepUniforms)(unsafe.Pointer(&w.args.Uniforms))
	uniforms.Untumbled, p.untumbled = float32(p.untumbled)*uniforms.Substep, 0
	w.onBodies(&tumbleBodies)
}

func (p *part) substeps() int { return settings[p.profile].substeps }

func (p *part) jointed() bool { return len(p.constraints[jointKind]) > 0 }

// solve takes the joints first as well as last. A light limb that lands under a heavy body then passes the
// blow on within the substep.
func (w *worker) solve() {
	w.onConstraints(lead)
	w.onConstraints(solve)
}

func (w *worker) relax() {
	if w.part.turned || len(w.part.members) == 0 { // a seam has no bodies of its own to tell by
		w.onConstraints(reaim)
	} else {
		w.onConstraints(follow)
	}
	w.onConstraints(relax)
	if w.part.driven || w.part.bouncy {
		w.onConstraints(meter)
	}
	if w.substep == w.part.substeps()-1 {
		w.onConstraints(save)
	}
}

func (w *worker) bounce() {
	if w.part.bouncy {
		w.onConstraints(bounce)
	}
}

// tally adds up the work of kinematic bodies.
func (w *worker) tally() {
	if !w.part.driven {
		return
	}
	for _, b := range w.blocks.list {
		for lane := range b.lanes {
			w.part.work += float64(w.blocks.header(b, lane/simd.Width).Work[lane%simd.Width])
		}
	}
}
