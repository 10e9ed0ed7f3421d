package softstep

import (
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/prefetch"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// prepare packs the constraints into blocks and fills those.
func (w *worker) prepare() {
	p, contacts := w.part, w.world.Contacts()
	p.bouncy = w.world.AnyBouncy() && p.anyContact(func(c constraint) bool { return contacts[c.slot].Restitution > 0 })
	p.rolling = w.world.AnyRolling() && p.anyContact(func(c constraint) bool { return w.rolls[c.slot].Lever > 0 })
	w.blocks.list, w.blocks.vectors = w.blocks.list[:0], w.blocks.vectors[:0]
	w.taken = grow.To(w.taken, int(*p.rows)+1)
	if len(p.hubs) > 0 {
		w.sizeHubs()
	}
	if w.anySlack {
		w.noteSlack()
	}
	for kind := range kinds {
		constraints := p.constraints[kind]
		if kind == jointKind {
			prefetchRecords(w.joints, constraints)
		} else {
			prefetchRecords(contacts, constraints)
		}
		if len(p.hubs) > 0 && kind != groundKind {
			constraints = w.colourSpokes(kind, constraints)
		}
		w.pack(kind, constraints, &p.colourings[kind])
	}
	w.onConstraints(prepareStage)
	w.onConstraints(linearizeStage)
	if p.bouncy {
		w.onConstraints(prepareBounceStage)
	}
}

// prefetchRecords asks for some constraints' records all at once, and in about their order in memory. The kernels would
// wait for them a few at a time, in the order of their colours.
func prefetchRecords[T any](records []T, constraints []constraint) {
	for i := range constraints {
		prefetch.Whole(&records[constraints[i].slot])
	}
}

func (w *worker) warm() {
	w.roll(warmRollStage)
	w.onConstraints(warmStage)
}

func (w *worker) advance() {
	p := w.part
	// A joint that has been tracked once has to be from then on, even if its bodies come back.
	if p.activity = min(w.watch(&advanceBodies), max(p.activity, moved)); p.activity != still && p.holdsJoints() {
		if w.onBodies(&showPoses); p.activity == turned {
			w.onBodies(&showInertias)
		}
	}
}

// watch runs a kernel on the bodies, and returns their activity.
func (w *worker) watch(kernel *simd.Kernel) int {
	w.args.ResetLeast()
	w.onBodies(kernel)
	return int(w.args.Lowest())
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
	if p.untumbled++; p.activity != turned && w.substep < p.substeps()-1 {
		w.onBodies(&accelerateBodies)
		return
	}
	uniforms := (*stepUniforms)(unsafe.Pointer(&w.args.Uniforms))
	uniforms.Untumbled, p.untumbled = float32(p.untumbled)*uniforms.Substep, 0
	w.onBodies(&tumbleBodies)
}

// solve takes the joints first as well as last. A light limb that lands under a heavy body then passes the
// blow on within the substep.
func (w *worker) solve() {
	w.roll(rollStage)
	w.onConstraints(leadStage)
	w.onConstraints(solveStage)
}

func (w *worker) relax() {
	activity := w.part.activity
	for _, slice := range w.part.slices {
		activity = min(activity, slice.activity)
	}
	switch activity {
	case turned:
		w.onConstraints(relinearizeStage)
	case moved:
		w.onConstraints(trackStage)
	}
	w.roll(rollStage)
	w.onConstraints(relaxStage)
	if w.part.driven || w.part.bouncy {
		w.onConstraints(meterStage)
	}
	if w.substep == w.part.substeps()-1 {
		w.onConstraints(saveStage)
	}
}

func (w *worker) bounce() {
	if w.part.bouncy {
		w.onConstraints(bounceStage)
	}
}

// tally adds up the work of kinematic bodies.
func (w *worker) tally() {
	if !w.part.driven {
		return
	}
	for i := range w.blocks.list {
		b := &w.blocks.list[i]
		for lane := range b.lanes {
			w.part.work += float64(w.blocks.header(b, lane/simd.Width).Work[lane%simd.Width])
		}
	}
}
