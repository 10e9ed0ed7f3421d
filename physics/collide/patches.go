package collide

import (
	"iter"
	"math"
	"slices"
	"sort"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// sameContact is the cosine (of 45°) above which a new normal can carry on an old contact.
const sameContact = 0.7

// patch is what the world keeps beside each contact. A pair's contacts form a chain, from the slot in the pair.
type patch struct {
	radii  [2]float32
	ahead  float32    // as in manifold
	part   int32      // of B
	next   int32      // or none
	points uint8      // the pair has those of its first contact
	torque [3]float32 // the solver's to keep
}

// Torque returns where a solver may keep a contact's angular impulse from step to step.
func (w *World) Torque(link *Link) *[3]float32 { return &w.patches[link.Slot].torque }

// chain visits the slots of a pair's contacts, each with its number of points.
func (w *World) chain(p *pair) iter.Seq2[int32, uint8] {
	return func(yield func(int32, uint8) bool) {
		if p.points == 0 || !yield(p.slot, p.points) || !p.chained {
			return
		}
		for slot := w.patches[p.slot].next; slot != none && yield(slot, w.patches[slot].points); {
			slot = w.patches[slot].next
		}
	}
}

// needsMidphase reports whether a pair is more than two simple solids that meet at one plane.
func (w *World) needsMidphase(p *pair, margin float64) bool {
	one, other, swing := &w.proxies[p.a], &w.proxies[p.b], w.motions[p.b].ahead.swing
	if p.chained || p.route == byMidphase || swing > tumble*other.size && other.kind > shape.CapsuleKind {
		return true
	}
	if one.role == dynamic || w.adjacencies[p.b].walls <= 1 {
		return false
	}
	a := &w.bodies[p.a]
	// There may be a seam, unless the body is well inside one face of a box.
	over, inside := abs(a.local(w.apart(p.a, p.b))).Sub(vec.Of(a.core)), -float64(other.size)-margin
	withinFace := over.X < inside && (over.Y < inside || over.Z < inside) || over.Y < inside && over.Z < inside
	return a.kind != shape.BoxKind || !withinFace
}

// searchPair searches a pair's second body. All that is static or kinematic around it is searched at once, to find
// the seams, and that serves each of those pairs in turn.
func (w *World) searchPair(p *pair, s *midphase) (gap float64) {
	s.world, s.last = w, nil
	if w.Dynamic(p.a) {
		s.others, s.shared, s.last = append(s.others[:0], p.a), false, p
		s.run(p.b)
		return s.gaps[0]
	}
	if !s.shared || s.body != p.b {
		s.others = s.others[:0]
		for wall := range w.walls(p.b) {
			s.others = append(s.others, w.pairs[wall].a)
		}
		if s.shared = len(s.others) > 1; s.shared {
			slices.Sort(s.others)
		} else {
			s.last = p
		}
		s.run(p.b)
	}
	i, _ := slices.BinarySearch(s.others, p.a)
	return s.gaps[i]
}

// lastNormal returns the normal with which the part at hand last met a body of one part, if the midphase can tell.
func (s *midphase) lastNormal(other *body) vec.V {
	if s.last != nil && s.last.points > 0 && other.single() && s.whole.single() {
		return Wide(s.world.contacts[s.last.slot].Normal).Unit()
	}
	return vec.V{}
}

// measureAny measures any pair.
func (w *World) measureAny(slot int32, c *chunk, k *worker) {
	p := &w.pairs[slot]
	gap := w.searchPair(p, &k.midphase)
	k.old = k.old[:0]
	for contact, points := range w.chain(p) {
		w.patches[contact].points, k.old = points, append(k.old, contact)
	}
	if !k.whole.single() {
		slices.SortStableFunc(k.old, func(a, b int32) int { return int(w.patches[a].part - w.patches[b].part) })
	}
	p.gap, p.points, p.chained = float32(gap), 0, false
	old, count, delta := k.old, 0, w.apart(p.a, p.b)
	first := 0
	if k.shared {
		first = sort.Search(len(k.results), func(i int) bool { return k.results[i].other >= p.a })
	}
	for i := first; i < len(k.results) && k.results[i].other == p.a; i++ {
		r := &k.results[i]
		count++
		p.chained = p.chained || count > 1 || r.ahead > 0
		var fresh patch
		fresh.radii[0], fresh.radii[1], fresh.ahead, fresh.part, fresh.next, fresh.points = float32(r.radii[0]), float32(r.radii[1]), float32(r.ahead), r.part, none, uint8(r.count)
		for len(old) > 0 && w.patches[old[0]].part < r.part {
			c.parted, old = append(c.parted, old[0]), old[1:]
		}
		if heir := w.likest(old, r, k.whole.size); heir == none {
			w.begin(slot, &r.manifold, &fresh, c)
		} else {
			contact := old[heir]
			old[heir], old = old[0], old[1:]
			w.contacts[contact].renew(int(w.patches[contact].points), &r.manifold, delta)
			fresh.torque = w.patches[contact].torque
			w.prepend(p, contact, &fresh)
		}
	}
	if w.noteGap(slot, count > 0); w.presses(p) {
		c.bodies = append(c.bodies, p.b)
	}
	c.parted = append(c.parted, old...)
}

// likest returns which of the old contacts of a result's part is most like it in normal and place, if any is like it.
func (w *World) likest(old []int32, r *result, size float64) (index int) {
	index, best := none, sameContact
	for i, slot := range old {
		if w.patches[slot].part != r.part {
			break
		}
		c := &w.contacts[slot]
		likeness := Wide(c.Normal).Dot(r.normal)
		if len(old) > 1 {
			_, squared := r.nearest(Wide(c.Points[0].Offset))
			likeness -= squared / (20 * size * size)
		}
		if likeness > best {
			index, best = i, likeness
		}
	}
	return index
}

// newContact is a contact that has no slot yet.
type newContact struct {
	pair  int32
	patch patch
	Contact
}

// begin tells a chunk of a pair's new contact.
func (w *World) begin(slot int32, m *manifold, fresh *patch, c *chunk) {
	a, b := &w.bodies[w.pairs[slot].a], &w.bodies[w.pairs[slot].b]
	c.met = append(c.met, newContact{pair: slot, patch: *fresh})
	met := &c.met[len(c.met)-1]
	met.Friction, met.Restitution = float32(math.Sqrt(float64(a.friction)*float64(b.friction))), (a.restitution+b.restitution)/2
	met.renew(0, m, w.apart(w.pairs[slot].a, w.pairs[slot].b))
}

// prepend puts a contact at the head of a pair's chain.
func (w *World) prepend(p *pair, slot int32, fresh *patch) {
	if w.patches[slot] = *fresh; p.points > 0 {
		w.patches[slot].next = p.slot
	}
	p.slot, p.points = slot, fresh.points
}

// recordContacts frees and gives out slots for the contacts that ended and began in a chunk.
func (w *World) recordContacts(c *chunk) {
	w.freeContacts = append(w.freeContacts, c.parted...)
	w.churn += len(c.met)
	for _, id := range c.bodies {
		w.proxies[id].pressed = true
	}
	for i := range c.met {
		met := &c.met[i]
		slot, reused := pop(&w.freeContacts)
		if !reused {
			slot, w.contacts, w.patches = int32(len(w.contacts)), grow.To(w.contacts, len(w.contacts)+1), grow.Append(w.patches, patch{})
		}
		w.contacts[slot] = met.Contact
		w.prepend(&w.pairs[met.pair], slot, &met.patch)
	}
	// So many begin at once only when a large scene does, and their memory is as large as the contacts'.
	if len(c.met) > 2*blocksPerChunk && len(w.contacts) > sparePairs {
		c.met = nil
	}
}

// margin returns the distance within which two bodies get contact points in this step. The second is dynamic.
func (w *World) margin(a, b physics.BodyID) float64 {
	one, other := &w.motions[a].ahead, &w.motions[b].ahead
	return float64(min(w.proxies[a].near, w.proxies[b].near)+one.swing+other.swing) + w.travel(a, b).Len() + w.fall.Len()
}
