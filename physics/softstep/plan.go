package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/base"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
)

const (
	// packSize is the number of bodies at which a part takes no further island: enough to fill the
	// lanes, and few enough for all its substeps to stay in a core's own cache.
	packSize = 512
	// largeIsland is the number of bodies above which an island is worth cutting into slices.
	largeIsland = 768
	// coldRows is the number of bodies in slices from which their blocks outgrow the processor's caches.
	coldRows = 8000
	// sliceSize is the most bodies in one slice.
	sliceSize = 1024
	// leastHalf is the fewest slices in half an island that have enough links between them to fill a seam's lanes.
	leastHalf = 3
	// wholeGroup is the most jointed bodies that are kept in one slice. A seam is solved before its slices, so their
	// contacts would have the last word over its joints.
	wholeGroup = 64
)

// plan divides a step's work. It follows from the world alone, so a step keeps the last one's only where it would
// make the same again.
//
// Small islands are packed whole into parts that run their steps on their own. A large island is cut
// into slices. The links between the slices of each half form a seam, and those between the halves a last one. Slices
// and seams take turns.
type plan struct {
	parts    []*part // all of them
	packs    []*part
	tiers    [tiers][]*part // the parts of large islands
	reusable bool           // the bodies and joints are where a next step with the same islands would put them

	seats      []seat // by body id
	homes      []home // by the body that stands for an island
	links      linkCounts
	rolls      []roll // by contact slot
	shared     tables // of all slices and seams
	sharedRows rowCount

	uniforms [profiles]stepUniforms
	workers  []worker
	phase    phase // that the slices or seams are taking

	packTask, phaseTask team.Task
}

// tier is parts of large islands that share no body.
type tier int

const (
	sliceTier tier = iota
	seamTier
	lastSeamTier
	tiers
)

// tables has a row for each body, in each of the kernels' tables that do not outlast a step.
type tables [massTable][]row

func (t *tables) resize(rows rowCount) {
	for i := range t {
		t[i] = grow.To(t[i], int(rows)+1)
	}
}

// rowCount counts the rows that were given out after stillRow.
type rowCount uint32

// next returns the offset of a new row.
func (r *rowCount) next() uint32 {
	*r++
	return uint32(*r) * simd.RowBytes
}

// row is one body's share of a table.
type row [simd.RowBytes / 4]float32

// rowOf returns the row at an offset in a table.
func rowOf[T any](table []row, offset uint32) *T {
	return (*T)(unsafe.Pointer(&table[offset/simd.RowBytes]))
}

// stillRow stands for every static body in contacts. It is never written.
const stillRow = 0

// seat is an awake body's place in the plan.
type seat struct {
	part int32  // an index into parts
	row  uint32 // as an offset in bytes
}

// These stand in a seat for the part of a body that has none.
const (
	staticBody    = -1
	kinematicBody = -2
	undealt       = -3 // for now
)

// home is an island's place in the plan.
type home struct {
	topology     base.Topology
	size, dealt  uint32
	first, parts uint32 // its pack, or its slices
}

func (e *Engine) equip() *Engine {
	e.plan = plan{workers: make([]worker, e.world.Team().Size()), packTask: e.stepPack, phaseTask: e.runPhase}
	return e
}

// addPart adds an empty part to a list, with the memory of the one that last had its index.
func (p *plan) addPart(list *[]*part, profile profile) *part {
	p.parts = grow.To(p.parts, len(p.parts)+1)
	last := &p.parts[len(p.parts)-1]
	if *last == nil {
		*last = new(part)
	}
	(*last).reset(profile, &p.sharedRows)
	*list = append(*list, *last)
	return *last
}

// divide makes the plan for the awake bodies and their links.
func (e *Engine) divide() {
	joints, contacts := e.world.LinksByKind()
	if !e.reusable || e.world.Rearranged() {
		e.placeIslands()
		e.seatBodies()
		e.placeJoints(joints)
	}
	for _, p := range e.parts {
		p.dropContacts()
	}
	e.placeContacts(contacts)
	e.reusable = true
	for _, p := range e.parts {
		e.reusable = e.reusable && len(p.hubs) == 0 // their joints get shares
	}
	for link := range e.world.TakenLinks {
		if link.Points == 0 {
			clear(e.joints[link.Slot].State[:])
		}
	}
	e.shared.resize(e.sharedRows)
}

// placeIslands finds each island its parts.
func (e *Engine) placeIslands() {
	e.parts, e.packs = e.parts[:0], e.packs[:0]
	for tier := range e.tiers {
		e.tiers[tier] = e.tiers[tier][:0]
	}
	e.homes, e.sharedRows = grow.To(e.homes, len(e.masses)), 0
	for _, island := range e.world.Islands() {
		e.homes[island] = home{size: uint32(e.world.IslandSize(island))}
	}
	for id, topology := range e.world.Topologies {
		h := &e.homes[e.world.Island(id)]
		h.topology = max(h.topology, topology)
	}
	var open [profiles]struct{ part, bodies uint32 } // the pack that takes the next small island
	for _, island := range e.world.Islands() {
		if e.world.Taken(island) {
			continue
		}
		h, profile := &e.homes[island], e.profileOf(island)
		if h.size > largeIsland {
			e.addSlices(h, profile)
			continue
		}
		pack := &open[profile]
		if pack.bodies == 0 || pack.bodies >= packSize {
			pack.part, pack.bodies = uint32(len(e.parts)), 0
			added := e.addPart(&e.packs, profile)
			added.rows = &added.ownRows
		}
		h.first, h.parts, pack.bodies = pack.part, 1, pack.bodies+h.size
	}
}

func (p *plan) addSlices(h *home, profile profile) {
	// An even number of slices suits most machines. It must not depend on this one.
	half := (h.size + 2*sliceSize - 1) / (2 * sliceSize)
	last := p.addPart(&p.tiers[lastSeamTier], profile)
	seams := [2]*part{last, last}
	if half >= leastHalf {
		for i := range seams {
			seams[i] = p.addPart(&p.tiers[seamTier], profile)
			seams[i].seam = last
		}
	}
	h.first, h.parts = uint32(len(p.parts)), 2*half
	for i := range h.parts {
		slice := p.addPart(&p.tiers[sliceTier], profile)
		slice.seam = seams[i/half]
		for seam := slice.seam; seam != nil; seam = seam.seam {
			seam.slices = append(seam.slices, slice)
		}
	}
}

// seatBodies gives each body a part and a row. Those of large islands are dealt out in spatial order, so that few
// links cross between slices.
func (e *Engine) seatBodies() {
	awake := e.world.Awake()
	for len(e.seats) < len(e.masses) {
		e.seats = append(e.seats, e.emptySeat(physics.BodyID(len(e.seats))))
	}
	seats, homes := e.seats, e.homes
	for _, id := range awake {
		h := &homes[e.world.Island(id)]
		if seats[id].part = int32(h.first); h.parts > 1 {
			seats[id].part = undealt
		}
	}
	if len(e.tiers[sliceTier]) > 0 {
		for _, item := range e.world.Spatial() {
			if id := physics.BodyID(item); id >= 0 && seats[id].part == undealt {
				if head, size := e.world.Group(id); head == id || size > wholeGroup {
					e.deal(id)
				}
			}
		}
	}
	for _, id := range awake {
		s := &seats[id]
		if s.part == undealt { // it follows its group's head, or collides with nothing
			e.deal(id)
		}
		p := e.parts[s.part]
		p.members = append(p.members, member{id: id})
	}
	for _, p := range e.parts {
		p.dynamic = len(p.members)
		rows := *p.rows
		for i := range p.members {
			m := &p.members[i]
			m.row = rows.next()
			seats[m.id].row = m.row
		}
		*p.rows = rows
	}
}

// emptySeat returns the seat of a body that has not been awake.
func (e *Engine) emptySeat(id physics.BodyID) seat {
	switch {
	case !e.world.Has(id) || e.world.Dynamic(id):
		return seat{}
	case e.world.Body(id).Kinematic:
		return seat{part: kinematicBody}
	}
	return seat{staticBody, stillRow}
}

// deal gives a body of a large island its slice: the island's next, or its small group's.
func (e *Engine) deal(id physics.BodyID) {
	head, size := e.world.Group(id)
	if size > wholeGroup {
		head, size = id, 1
	}
	if first := &e.seats[head]; first.part == undealt {
		h := &e.homes[e.world.Island(id)]
		first.part, h.dealt = int32(h.first+uint32(uint64(h.dealt)*uint64(h.parts)/uint64(h.size))), h.dealt+uint32(size)
	}
	e.seats[id].part = e.seats[head].part
}
