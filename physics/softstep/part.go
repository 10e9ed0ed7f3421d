package softstep

import (
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// part is bodies and constraints that one thread works on at a time.
type part struct {
	members                     []member
	dynamic                     int // how many of the first members are; the rest are stand-ins
	constraints                 [kinds][]constraint
	colourings, spokeColourings [kinds]colouring
	hubs                        []hub
	seam                        *part   // that has its bodies' other links, or nil
	slices                      []*part // of a seam
	profile                     profile
	driven                      bool // it has a kinematic body
	bouncy                      bool // it has a contact with restitution
	rolling                     bool // or one with rolling friction
	activity                    int  // how far its bodies have gone
	untumbled                   int  // the substeps since the gyroscopic torque was applied
	work                        float64
	rows                        *rowCount // a pack's are its own, and lie in its worker's tables
	ownRows                     rowCount
	beforeContacts              mark

	batches // of a slice or seam; a pack borrows its worker's, which are in the cache already
}

type member struct {
	id  physics.BodyID
	row uint32
}

// mark is how far a part had got at some point in the making of the plan.
type mark struct {
	members int
	rows    rowCount
	driven  bool
}

func (p *part) reset(profile profile, rows *rowCount) {
	p.members, p.hubs, p.constraints[jointKind] = p.members[:0], p.hubs[:0], p.constraints[jointKind][:0]
	p.profile, p.rows, p.seam, p.driven, p.ownRows = profile, rows, nil, false, 0
	p.slices, p.activity = p.slices[:0], still
}

// dropContacts leaves the part with only its bodies and joints.
func (p *part) dropContacts() {
	p.members, *p.rows, p.driven = p.members[:p.beforeContacts.members], p.beforeContacts.rows, p.beforeContacts.driven
	p.constraints[contactKind], p.constraints[groundKind], p.work = p.constraints[contactKind][:0], p.constraints[groundKind][:0], 0
}

// anyContact reports whether any of the part's contacts passes a test.
func (p *part) anyContact(test func(constraint) bool) bool {
	return slices.ContainsFunc(p.constraints[groundKind], test) || slices.ContainsFunc(p.constraints[contactKind], test)
}

func (p *part) substeps() int { return settings[p.profile].substeps }

func (p *part) jointed() bool { return len(p.constraints[jointKind]) > 0 }

// holdsJoints reports whether any joint may act on the part's bodies.
func (p *part) holdsJoints() bool { return p.jointed() || p.seam != nil && p.seam.holdsJoints() }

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

// switchTo makes the worker work on a part.
func (w *worker) switchTo(p *part, blocks *batches, t *tables) {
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
		if kernel == nil || s == leadStage && b.recipe == slackRecipe && w.part.profile == net {
			continue
		}
		if b.splits {
			w.splitHubs()
		}
		w.onBatch(b, kernel)
		switch {
		case b.recipe == slackRecipe && (s == linearizeStage || s == relinearizeStage):
			w.tighten(b)
		case s == saveStage && w.anySlack && (b.recipe == slackRecipe || b.recipe == ballRecipe):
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
