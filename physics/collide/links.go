package collide

import (
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// findLinks brings the active pairs up to date and lists those that constrain something. A link to a sleeper wakes its
// island, whose pairs then get the same treatment.
func (w *World) findLinks() {
	chunks := w.share(len(w.blocks), blocksPerChunk, w.examineTask)
	for i := range chunks {
		w.recordContacts(&chunks[i])
	}
	w.listLinks()
	if len(w.awake) == w.dynamics {
		return
	}
	awake, next := len(w.awake), 0
	if w.grouped { // these joints have been through this before
		next = w.joints
	}
	for ; next < len(w.links) && len(w.awake) < w.dynamics; next++ {
		w.wakeEnd(w.links[next].A)
		w.wakeEnd(w.links[next].B)
	}
	if len(w.awake) > awake {
		w.listLinks()
	}
}

// listLinks keeps the joints of the last step, if its groups still hold.
func (w *World) listLinks() {
	links := w.links[:0]
	if w.grouped {
		links = w.links[:w.joints]
	} else {
		for block, flags := range w.flags {
			for slot := range slots(block, flags.active&flags.linked&flags.jointed) {
				links = append(links, w.pairs[slot].firstLink())
			}
		}
	}
	w.joints = len(links)
	chunks := w.share(len(w.blocks), blocksPerChunk, w.listTask)
	for i := range chunks {
		links = append(links, chunks[i].found...)
	}
	w.links, w.woken = links, w.woken[:0]
}

// listContacts lists the links of the contacts in a chunk of the blocks. The thread that measured them has them at hand.
func (w *World) listContacts(task, worker int) {
	c, k := &w.chunks[task], &w.workers[worker]
	touching, links := k.due[:0], c.found
	for i, flags := range w.flags[c.start:c.end] {
		if lanes := flags.colliding() & flags.linked; lanes != 0 {
			touching = simd.AppendLanes(touching, int32((c.start+i)*simd.Width), lanes)
		}
	}
	for _, slot := range touching {
		if p := &w.pairs[slot]; p.chained {
			links = w.appendLinks(links, p)
		} else {
			links = append(links, p.firstLink())
		}
	}
	k.due, c.found = touching, links
}

// wakeEnd wakes the island of a body at the end of a link, and lists its links.
func (w *World) wakeEnd(id physics.BodyID) {
	if p := &w.proxies[id]; p.moving || p.role != dynamic {
		return
	}
	w.wake(id)
	slices.Sort(w.woken)
	for _, slot := range w.woken {
		if p := &w.pairs[slot]; !p.jointed {
			w.measureAlone(slot, w.margin(p.a, p.b))
			w.links = w.appendLinks(w.links, p)
		}
	}
	w.woken = w.woken[:0]
}

// appendLinks appends the links of a pair's contacts.
func (w *World) appendLinks(links []Link, p *pair) []Link {
	for slot, points := range w.chain(p) {
		links = append(links, Link{A: p.a, B: p.b, Slot: slot, Points: int32(points)})
	}
	return links
}
