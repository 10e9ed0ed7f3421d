package collide

import (
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// Options suit a world to its engine. The zero value is one thread and fresh geometry in every step.
type Options struct {
	// Team shares the work among threads.
	Team *team.Team
	// SIMD is the instruction set for the kernels. It never changes a result.
	SIMD simd.Level
	// Reuse keeps a contact's points, with the separations that the solver left in them, for as long as
	// its bodies have hardly moved.
	Reuse bool
	// Repack lets contacts change slots between steps, for an engine that keeps nothing else by slot.
	Repack bool
}

// World holds an engine's bodies and what links them. It has all the methods of [physics.Engine] that
// need no solver.
type World struct {
	options   Options
	gravity   vec.V
	fall      vec.V   // how far gravity takes a body from rest in a step, at most
	seconds   float64 // the length of this step or the last
	dynamics  int     // bodies
	keepAwake bool
	meshes    bool // some body has had a mesh
	layered   bool // some body has ignored a layer
	// unpaired is set while a body that was added asleep has not yet looked for what it touches.
	unpaired bool

	// By body id.
	definitions []*physics.Body
	states      []physics.State // in the principal frame
	origins     []physics.State // the same at each body's origin; nil until that differs for some body
	bodies      []body          // a dynamic one has no place here: see [World.posed]
	records     []BodyRecord
	proxies     []proxy
	motions     []motion
	fatBounds   []fatBox
	heads       []physics.BodyID // of the groups; none for a body that is not dynamic
	islands     []island
	rests       []rest
	adjacencies []adjacency

	pairs      []pair
	neighbours []neighbour // two to a pair, and gaps
	blocks     []pairBlock // a lane to a pair
	flags      []pairFlags // one to a block
	contacts   []Contact
	patches    []patch // one to a contact

	freePairs, freeContacts, freeJoints []int32
	colliding                           []bool // by joint slot: its bodies collide all the same
	churn                               int    // the pairs and contacts that began since the pairs were sorted

	tree     bvh.Tree
	awake    []physics.BodyID // dynamic bodies that do not sleep
	driven   []physics.BodyID // kinematic bodies that move
	unfitted []physics.BodyID // moving bodies that were changed since the last step
	placed   []physics.BodyID // bodies whose box is new since the last search for pairs

	scratch
}

// scratch is what a later step can do without.
type scratch struct {
	links      []Link
	joints     int // how many of the first links are
	groups     []group
	roots      []physics.BodyID // of the islands
	grouped    bool             // those joints, and the groups, still hold from the last step
	rearranged bool             // see [World.Rearranged]

	moved   []physics.BodyID
	stack   []physics.BodyID
	chunks  []chunk
	workers []worker
	stages  Stages
	lastLap time.Time

	builder       bvh.Builder
	ranks         []int32
	sparePairs    []pair
	spareContacts []Contact
	sparePatches  []patch
	unstepped     chunk   // for pairs that are measured outside a step
	seekers       int     // the placed bodies that are dynamic
	sceneryWaits  bool    // the others do not search
	woken         []int32 // pairs that have become active
	spareDrifts   []float32

	searchTask, reorderTask, examineTask, listTask, settleTask team.Task
}

// body is what the geometry needs of a body. It fills three cache lines.
type body struct {
	solid
	compound              *compound // or nil
	frames                *frames   // or nil
	friction, restitution float32
}

// proxy is the little that finding and culling pairs needs of a body.
type proxy struct {
	near, size, thickness float32    // as in solid
	tolerance             float32    // a drift too small to change a contact
	leaf                  int32      // in the tree, or none
	kind                  shape.Kind // or compoundKind
	role                  role
	moving                bool // listed in awake or driven
	placed                bool // listed in placed
	ghost                 bool
	framed                bool // its solid is turned against its principal frame
	pressed               bool // it may be so far into a mesh that a small move takes its centre through
}

// motion is a body's movement in the last step, and as it is set to in this one. It is a row for the kernels.
type motion struct{ moved, ahead displacement }

// displacement is a body's movement in one step.
type displacement struct {
	shift [3]float32 // of its centre
	swing float32    // how far turning moves its surface
}

type role uint8

const (
	absent role = iota
	static
	kinematic
	dynamic
)

// none is the index of nothing.
const none = -1

// New returns an empty world.
func New(gravity mgl64.Vec3, options Options) *World {
	return (&World{gravity: vec.Of(gravity)}).equip(options)
}

func (w *World) equip(options Options) *World {
	if options.Team == nil {
		options.Team = team.New(1)
	}
	w.options = options
	w.scratch = scratch{
		workers:    make([]worker, options.Team.Size()),
		builder:    bvh.Builder{Level: options.SIMD},
		searchTask: w.search, reorderTask: w.reorder, examineTask: w.examine, listTask: w.listContacts, settleTask: w.settleAwake,
	}
	for i := range w.workers {
		w.workers[i].level, w.workers[i].searcher.Level = options.SIMD, options.SIMD
	}
	return w
}

// Clone returns a world that carries on exactly as this one does, on a team of its own of the same size.
func (w *World) Clone() *World {
	c := *w
	c.definitions, c.states, c.adjacencies = slices.Clone(w.definitions), slices.Clone(w.states), slices.Clone(w.adjacencies)
	c.bodies, c.proxies, c.islands = slices.Clone(w.bodies), slices.Clone(w.proxies), slices.Clone(w.islands)
	c.pairs, c.neighbours, c.contacts = slices.Clone(w.pairs), slices.Clone(w.neighbours), slices.Clone(w.contacts)
	c.freePairs, c.freeContacts, c.freeJoints = slices.Clone(w.freePairs), slices.Clone(w.freeContacts), slices.Clone(w.freeJoints)
	c.awake, c.driven = slices.Clone(w.awake), slices.Clone(w.driven)
	c.rests, c.unfitted, c.heads = slices.Clone(w.rests), slices.Clone(w.unfitted), slices.Clone(w.heads)
	c.records, c.colliding, c.patches = slices.Clone(w.records), slices.Clone(w.colliding), slices.Clone(w.patches)
	c.placed, c.motions, c.blocks, c.flags = slices.Clone(w.placed), slices.Clone(w.motions), slices.Clone(w.blocks), slices.Clone(w.flags)
	c.origins, c.fatBounds, c.tree = slices.Clone(w.origins), slices.Clone(w.fatBounds), w.tree.Clone()
	c.options.Team = team.New(w.options.Team.Size())
	c.equip(c.options).moved = slices.Clone(w.moved)
	return &c
}

// Team returns the threads that the world works on, for its solver to use too.
func (w *World) Team() *team.Team { return w.options.Team }

// Bytes returns about how much memory a clone holds.
func (w *World) Bytes() int {
	total := bytes(w.definitions) + bytes(w.states) + bytes(w.origins) + bytes(w.bodies) + bytes(w.proxies) + bytes(w.islands) + bytes(w.adjacencies) + bytes(w.fatBounds) +
		bytes(w.pairs) + bytes(w.neighbours) + bytes(w.contacts) + bytes(w.patches) + bytes(w.awake) + bytes(w.rests) + bytes(w.motions) + bytes(w.blocks)
	return total + bytes(w.records) + bytes(w.heads) + w.tree.Bytes() + int(unsafe.Sizeof(*w)+unsafe.Sizeof(team.Team{}))
}

func bytes[T any](s []T) int { return len(s) * int(unsafe.Sizeof(s[0])) }

// Redefine returns a body's definition for changing what no contact depends on, such as its force.
func (w *World) Redefine(id physics.BodyID) *physics.Body {
	own := *w.definitions[id]
	w.definitions[id] = &own
	return &own
}

// Body returns a body as it was added, which clones share. Its present state is in [World.States].
func (w *World) Body(id physics.BodyID) *physics.Body { return w.definitions[id] }

// Moved lists the bodies whose state the last step may have changed.
func (w *World) Moved() []physics.BodyID { return w.moved }

// Dynamics returns the number of dynamic bodies.
func (w *World) Dynamics() int { return w.dynamics }

// Awake lists the dynamic bodies that do not sleep.
func (w *World) Awake() []physics.BodyID { return w.awake }

// Spatial lists the bodies that can collide, with neighbours in space mostly close together. It also
// holds negative ids, which mean nothing.
func (w *World) Spatial() []int32 { return w.tree.Items() }

// Links lists the joints of the awake bodies and then their contacts, between Begin and End.
func (w *World) Links() []Link { return w.links }

// Begin finds the contacts for a step of the given length, and wakes whatever they reach.
func (w *World) Begin(seconds float64) {
	w.lastLap = time.Now()
	w.fitChanged(seconds)
	w.listMoved()
	w.findPairs()
	w.sortPairs()
	w.lap(&w.stages.Pairs)
	w.findLinks()
	w.forgetPlaced()
	w.findIslands()
	w.listMoved()
	w.lap(&w.stages.Geometry)
}

// End takes in the states that the solver wrote, moves the kinematic bodies, and puts islands to sleep.
func (w *World) End() {
	w.lap(&w.stages.Solve)
	w.rearranged = false
	w.settleAll()
	if !w.keepAwake {
		w.sleep()
	}
	if w.origins != nil {
		for _, id := range w.moved {
			w.publish(id)
		}
	}
	w.options.Team.Rest()
	w.lap(&w.stages.Settle)
}

func (w *World) listMoved() { w.moved = append(append(w.moved[:0], w.awake...), w.driven...) }
