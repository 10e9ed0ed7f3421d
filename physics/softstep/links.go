package softstep

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/grow"
)

// placeJoints makes each joint a constraint of some part, and notes how the parts then stand.
func (e *Engine) placeJoints(links []collide.Link) {
	e.links.now = grow.To(e.links.now, len(e.seats))
	clear(e.links.now)
	for i := range links {
		link := &links[i]
		p, a, b := e.place(link)
		p.constraints[jointKind] = append(p.constraints[jointKind], constraint{uint32(link.Slot), a, b, uint32(e.jointVariants[link.Slot])})
	}
	e.links.joints = append(e.links.joints[:0], e.links.now...)
	for _, p := range e.parts {
		p.beforeContacts = mark{len(p.members), *p.rows, p.driven}
	}
}

// placeContacts does the same for contacts.
func (e *Engine) placeContacts(links []collide.Link) {
	copy(e.links.now, e.links.joints)
	seats, parts, counts := e.seats, e.parts, e.links.now
	for i := range links {
		link := &links[i]
		a, b := seats[link.A], seats[link.B]
		p, kind := parts[b.part], contactKind
		switch {
		case a.part == staticBody:
			kind = groundKind
		case a.part == b.part && max(counts[link.A], counts[link.B]) < hubLinks-1: // only a shortcut through place
			counts[link.A]++
			counts[link.B]++
		default:
			p, a.row, b.row = e.place(link)
		}
		list := &p.constraints[kind]
		*list = append(*list, constraint{})
		c := &(*list)[len(*list)-1]
		c.slot, c.a, c.b, c.variant = uint32(link.Slot), a.row, b.row, uint32(variantOf[link.Points])
	}
}

// place returns the part that solves a link, and its bodies' rows there.
func (e *Engine) place(link *collide.Link) (p *part, rowA, rowB uint32) {
	a, b := e.seats[link.A], e.seats[link.B]
	switch {
	case a.part < 0:
		p = e.parts[b.part]
		return p, p.standIn(link.A, a), b.row
	case b.part < 0:
		p = e.parts[a.part]
		return p, a.row, p.standIn(link.B, b)
	}
	e.countLink(link.A)
	e.countLink(link.B)
	if p = e.parts[b.part]; a.part != b.part {
		if p = p.seam; p != e.parts[a.part].seam {
			p = p.seam
		}
	}
	return p, a.row, b.row
}

// standIn gives a part a private copy of a body that the solver does not move, so that no two lanes or
// threads share it.
func (p *part) standIn(id physics.BodyID, s seat) (row uint32) {
	row = p.rows.next()
	p.members = append(p.members, member{id, row})
	p.driven = p.driven || s.part == kinematicBody
	return row
}
