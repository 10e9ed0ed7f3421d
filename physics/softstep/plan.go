package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/base"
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
)

// plan divides a step's work. Each step makes it anew, and only its memory is kept.
//
// Small islands are packed whole into parts that run their steps on their own. A large island is cut
// into slices, and the links between its slices form a seam; slices and seams take turns.
type plan struct {
	packs, slices, seams []*part

	placements []placement // by body id
	shared     tables      // of all slices and seams
	sharedRows rowCount

	uniforms [profiles]stepUniforms
	workers  []worker
	phase    phase // that the slices or seams are taking

	packTask, phaseTask team.Task
}

// tables has a row for each body, in each of the kernels' tables that do not outlast a step.
type tables [massTable][]row

func (t *tables) resize(rows rowCount) {
	for i := range t {
		t[i] = sized(t[i], int(rows)+1)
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

// placement is an awake body's place in the plan.
type placement struct {
	part  *part
	row   uint32 // as an offset in bytes
	links uint32 // to other dynamic bodies

	// For the body that stands for an island:
	topology     base.Topology
	size, placed uint32
	home, slices uint32 // its pack, or its first slice and their number
}

func (e *Engine) equip() *Engine {
	e.plan = plan{workers: make([]worker, e.world.Team().Size()), packTask: e.stepPack, phaseTask: e.runPhase}
	return e
}

// addPart adds an empty part to a list, with the memory of the one that was last in that place.
func addPart(list *[]*part, profile profile) *part {
	*list = sized(*list, len(*list)+1)
	last := &(*list)[len(*list)-1]
	if *last == nil {
		*last = new(part)
	}
	(*last).reset()
	(*last).profile = profile
	return *last
}

// divide makes the plan for the awake bodies and their links.
func (e *Engine) divide() {
	e.packs, e.slices, e.seams = e.packs[:0], e.slices[:0], e.seams[:0]
	e.placements, e.sharedRows = sized(e.placements, len(e.masses)), 0
	awake := e.world.Awake()
	for _, id := range awake {
		e.placements[id] = placement{size: uint32(e.world.IslandSize(id))}
	}
	for _, id := range awake {
		if topology := e.world.Topology(id); topology != base.Limbs {
			island := &e.placements[e.world.Island(id)]
			island.topology = max(island.topology, topology)
		}
	}
	var open [profiles]openPack
	for _, id := range awake {
		if e.placements[id].size > 0 {
			profile := e.profileOf(id)
			e.placeIsland(&e.placements[id], profile, &open[profile])
		}
	}
	if len(e.slices) > 0 {
		e.slice()
	}
	for _, id := range awake {
		s, island := &e.placements[id], &e.placements[e.world.Island(id)]
		if s.part == nil {
			s.part = e.deal(island)
		}
		s.part.members = append(s.part.members, member{id: id})
	}
	for _, parts := range [...][]*part{e.packs, e.slices} {
		for _, p := range parts {
			p.dynamic = len(p.members)
			for i := range p.members {
				p.members[i].row = p.rows.next()
				e.placements[p.members[i].id].row = p.members[i].row
			}
		}
	}
	e.placeLinks()
	for link := range e.world.TakenLinks {
		if link.Points == 0 {
			clear(e.joints[link.Slot].State[:])
		}
	}
	e.shared.resize(e.sharedRows)
}

// openPack is the pack that takes the next small island of some profile.
type openPack struct{ index, bodies uint32 }

// placeIsland finds an island its parts.
func (e *Engine) placeIsland(island *placement, profile profile, open *openPack) {
	if island.size <= largeIsland {
		if open.bodies == 0 || open.bodies >= packSize {
			*open = openPack{index: uint32(len(e.packs))}
			pack := addPart(&e.packs, profile)
			pack.rows = &pack.ownRows
		}
		island.home, island.slices, open.bodies = open.index, 0, open.bodies+island.size
		return
	}
	// An even number of slices suits most machines. It must not depend on this one.
	island.home, island.slices = uint32(len(e.slices)), (island.size+2*sliceSize-1)/(2*sliceSize)*2
	seam := addPart(&e.seams, profile)
	seam.rows = &e.sharedRows
	for range island.slices {
		slice := addPart(&e.slices, profile)
		slice.seam, slice.rows = seam, &e.sharedRows
	}
}

// slice deals out the bodies of large islands in spatial order, so that few links cross between slices.
func (e *Engine) slice() {
	for _, id := range e.world.Spatial() {
		if id < 0 || !e.world.IsAwake(id) || e.world.Taken(id) {
			continue
		}
		if island := &e.placements[e.world.Island(id)]; island.slices > 0 {
			e.placements[id].part = e.deal(island)
		}
	}
}

// deal returns the part for an island's next body.
func (p *plan) deal(island *placement) *part {
	if island.slices == 0 {
		return p.packs[island.home]
	}
	island.placed++
	return p.slices[island.home+(island.placed-1)*island.slices/island.size]
}

func (e *Engine) placeLinks() {
	for _, link := range e.world.Links() {
		a, b := &e.placements[link.A], &e.placements[link.B]
		rowA, rowB, home, kind := a.row, b.row, b.part, contactKind
		switch {
		case !e.world.Dynamic(link.A) && link.Points > 0 && !e.world.Body(link.A).Kinematic:
			rowA, kind = stillRow, groundKind
		case !e.world.Dynamic(link.A):
			rowA = e.standIn(home, link.A)
		case !e.world.Dynamic(link.B):
			home = a.part
			rowB = e.standIn(home, link.B)
		default:
			a.countLink()
			b.countLink()
			if a.part != home {
				home = home.seam
			}
		}
		variant := variantOf[link.Points]
		if link.Points == 0 {
			kind, variant = jointKind, e.jointVariants[link.Slot]
		}
		list := &home.constraints[kind]
		*list = append(*list, constraint{})
		c := &(*list)[len(*list)-1]
		c.a, c.b, c.slot, c.variant = rowA, rowB, uint32(link.Slot), uint32(variant)
	}
}

// standIn gives a part a private copy of a body that the solver does not move, so that no two lanes or
// threads share it.
func (e *Engine) standIn(p *part, id physics.BodyID) (row uint32) {
	row = p.rows.next()
	p.members = append(p.members, member{id, row})
	p.driven = p.driven || e.world.Body(id).Kinematic
	return row
}
