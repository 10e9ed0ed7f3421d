package collide

import "github.com/stallbox/stallbox/physics"

// A group is bodies that joints hold together, or a body with none. An island is groups that touch. Groups seldom
// change, so a step has only to join them into islands. Each is a tree in a union-find forest, and is named by its
// root, which is its lowest body.

// island is a group's place in the forest. Until the groups are known, it is a body's.
type island struct {
	parent   physics.BodyID
	size     int32 // of a root
	members  int32 // of the group
	restless bool  // of a root: the island cannot sleep
	jointed  bool  // of a root: the island has a joint
}

// group is an awake group, and the island that it was last in.
type group struct {
	head, island physics.BodyID
	size         int32
	jointed      bool
}

// Island returns the body that stands for an awake body's island, between Begin and End. Bodies in
// different islands cannot affect each other in this step.
func (w *World) Island(id physics.BodyID) physics.BodyID { return w.islands[w.heads[id]].parent }

// Islands lists the bodies that stand for the islands.
func (w *World) Islands() []physics.BodyID { return w.roots }

// IslandSize returns the number of bodies in the island that a body stands for.
func (w *World) IslandSize(id physics.BodyID) int { return int(w.islands[id].size) }

// IslandHasJoints reports whether there is a joint in the island that a body stands for.
func (w *World) IslandHasJoints(id physics.BodyID) bool { return w.islands[id].jointed }

// Group returns the body that stands for an awake body's group, which joints hold together, and how many that has.
func (w *World) Group(id physics.BodyID) (head physics.BodyID, size int) {
	return w.heads[id], int(w.islands[w.heads[id]].members)
}

// Rearranged reports whether this step may differ from the last in [World.Awake], [World.Spatial], the islands or the
// joints among the links. A solver can otherwise keep what it has made of those.
func (w *World) Rearranged() bool { return w.rearranged }

// Dynamic reports whether the solver moves a body.
func (w *World) Dynamic(id physics.BodyID) bool { return w.heads[id] != none }

func root(islands []island, id physics.BodyID) physics.BodyID {
	for {
		at := &islands[id]
		grandparent := islands[at.parent].parent
		if grandparent == at.parent {
			return grandparent
		}
		at.parent, id = grandparent, grandparent
	}
}

// unite joins the trees of the bodies at the ends of each link, which stand in the forest as the given heads.
func unite(islands []island, heads []physics.BodyID, links []Link) {
	for i := range links {
		a, b := heads[links[i].A], heads[links[i].B]
		if a|b < 0 {
			continue
		}
		// Most links join bodies that have one parent already.
		if one, other := &islands[a], &islands[b]; one.parent != other.parent {
			a, b = root(islands, a), root(islands, b)
			lowest := min(a, b)
			islands[max(a, b)].parent, one.parent, other.parent = lowest, lowest, lowest
		}
	}
}

func (w *World) findGroups() {
	for _, id := range w.awake {
		w.islands[id], w.heads[id] = island{parent: id}, id
	}
	joints := w.links[:w.joints]
	unite(w.islands, w.heads, joints)
	for _, id := range w.awake {
		w.heads[id] = root(w.islands, id)
		w.islands[w.heads[id]].members++
	}
	for _, link := range joints {
		w.islands[max(w.heads[link.A], w.heads[link.B])].jointed = true
	}
	w.groups = w.groups[:0]
	for _, id := range w.awake {
		if own := &w.islands[id]; w.heads[id] == id {
			w.groups = append(w.groups, group{id, none, own.members, own.jointed})
		}
	}
}

func (w *World) findIslands() {
	if !w.grouped {
		w.findGroups()
	}
	islands, rearranged := w.islands, w.rearranged || !w.grouped
	for i := range w.groups {
		g := &w.groups[i]
		islands[g.head] = island{parent: g.head, members: g.size}
	}
	unite(islands, w.heads, w.links[w.joints:])
	w.roots = w.roots[:0]
	for i := range w.groups {
		g := &w.groups[i]
		at := root(islands, g.head)
		if at == g.head {
			w.roots = append(w.roots, at)
		}
		rearranged, g.island, islands[g.head].parent = rearranged || g.island != at, at, at
		whole := &islands[at]
		whole.size, whole.jointed = whole.size+g.size, whole.jointed || g.jointed
	}
	w.grouped, w.rearranged = true, rearranged
}
