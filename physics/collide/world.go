package collide

import (
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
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
	bodies      []body
	proxies     []proxy
	motions     []motion
	fatBounds   []bounds // hold the bodies with a margin to move in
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

	tree        tree
	awake       []physics.BodyID // dynamic bodies that do not sleep
	driven      []physics.BodyID // kinematic bodies that move
	unpredicted []physics.BodyID // moving bodies that were changed since the last step
	placed      []physics.BodyID // bodies whose box is new since the last search for pairs

	scratch
}

// scratch is what no later step depends on.
type scratch struct {
	links   []Link
	moved   []physics.BodyID
	stack   []physics.BodyID
	chunks  []chunk
	workers []worker
	stages  Stages
	lastLap time.Time

	ranks         []int32
	sparePairs    []pair
	spareContacts []Contact
	sparePatches  []patch
	unstepped     chunk   // for pairs that are measured outside a step
	seekers       int     // the placed bodies that are dynamic
	sceneryWaits  bool    // the others do not search
	woken         []int32 // pairs that have become active
	spareDrifts   []float32

	searchTask, examineTask, settleTask team.Task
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
	near, size float32 // as in solid
	tolerance  float32 // a drift too small to change a contact
	leeway     float32 // how far its surface can still move in any direction and stay in its fat bounds
	leaf       int32   // in the tree, or none
	role       role
	moving     bool // listed in awake or driven
	placed     bool // listed in placed
	ghost      bool
}

// motion is a body's movement in the last step, and as it is set to in this one. It is a row for the cull kernel.
type motion struct{ moved, ahead displacement }

// displacement is a body's movement in one step.
type displacement struct {
	shift [3]float32 // of its centre
	swing float32    // how far turning moves its surface
}

func (d *displacement) set(shift vec.V, swing float64) {
	narrow(&d.shift, shift)
	d.swing = float32(swing)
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
		searchTask: w.search, examineTask: w.examine, settleTask: w.settleAwake,
	}
	for i := range w.workers {
		w.workers[i].level = options.SIMD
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
	c.rests, c.unpredicted = slices.Clone(w.rests), slices.Clone(w.unpredicted)
	c.colliding, c.patches = slices.Clone(w.colliding), slices.Clone(w.patches)
	c.placed, c.motions, c.blocks, c.flags = slices.Clone(w.placed), slices.Clone(w.motions), slices.Clone(w.blocks), slices.Clone(w.flags)
	c.origins, c.fatBounds, c.tree = slices.Clone(w.origins), slices.Clone(w.fatBounds), w.tree.clone()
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
	for _, level := range w.tree.levels {
		total += bytes(level)
	}
	return total + int(unsafe.Sizeof(*w)+unsafe.Sizeof(team.Team{}))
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
func (w *World) Spatial() []physics.BodyID { return w.tree.leaves }

// Links lists the joints and contacts of the awake bodies, between Begin and End.
func (w *World) Links() []Link { return w.links }

// Begin finds the contacts for a step of the given length, and wakes whatever they reach.
func (w *World) Begin(seconds float64) {
	w.lastLap = time.Now()
	w.predictAll(seconds)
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

// Chunks are long enough to be worth a thread's while.
const (
	bodiesPerChunk   = 512
	searchesPerChunk = 192
	blocksPerChunk   = 96
)

// chunk is a range of a list, and what a task found in it. Chunks are read in order, whoever ran them.
type chunk struct {
	start, end int
	bodies     []physics.BodyID
	found      []Link  // new pairs
	dropped    []int32 // pairs
	parted     []int32 // contacts
	met        []newContact
	_          [56]byte // keeps threads off each other's cache lines
}

func (c *chunk) clear() {
	c.bodies, c.found, c.dropped, c.parted, c.met = c.bodies[:0], c.found[:0], c.dropped[:0], c.parted[:0], c.met[:0]
}

// share runs a task on each chunk of a list of the given length.
func (w *World) share(length, perChunk int, task team.Task) []chunk {
	count := (length + perChunk - 1) / perChunk
	if len(w.moved) <= bodiesPerChunk { // waking a thread would cost a small scene more than it saves
		count = min(count, 1)
	}
	for len(w.chunks) < count {
		w.chunks = append(w.chunks, chunk{})
	}
	for i := range count {
		c := &w.chunks[i]
		c.start, c.end = i*length/count, (i+1)*length/count
		c.clear()
	}
	w.options.Team.Run(count, task)
	return w.chunks[:count]
}
