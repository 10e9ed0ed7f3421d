package robot

import (
	"cmp"
	"fmt"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene/model"
)

// builder holds the bodies while they are being made.
type builder struct {
	*Robot
	parts  []part
	joints []physics.Joint // between parts
	places []place         // of each link
	drawn  int             // triangles
}

// part is a body to be: links that move as one, or a pivot between two of a link's joints.
type part struct {
	Link                // all its links as one, in the space of the first
	pose   physics.Pose // in the world, with Z up
	parent int          // the part that it hangs from, past any pivots; −1 for none
	tree   int          // the first of the parts that its joints connect it to
	moves  bool
	pivot  bool

	lifted   float64 // kg whose weight is cancelled
	armature Mass    // only its tensor
	free     *Joint  // if it moves in every way
}

// place says where a link is within a part.
type place struct {
	part int
	pose physics.Pose
}

// Build returns the robot's bodies and joints, with Y up.
func (r *Robot) Build() (*model.Model, error) {
	if err := r.pastLimit(); err != nil {
		return nil, err
	}
	b := &builder{Robot: r, places: []place{{World, Origin}}, parts: []part{{Link: r.Links[World], pose: Origin, parent: -1}}}
	for i := range r.Links[1:] {
		b.addLink(&r.Links[i+1])
	}
	b.addLoops()
	b.addStandIns()
	m := &model.Model{Bodies: make([]model.Body, len(b.parts))}
	filters := make([]model.Filter, len(b.parts))
	for i := range b.parts {
		var err error
		if m.Bodies[i], filters[i], err = b.shaped(&b.parts[i]); err != nil {
			return nil, fmt.Errorf("link %.60q: %w", b.parts[i].Name, err)
		}
	}
	b.weigh(m.Bodies)
	b.raiseOverFloor(m.Bodies)
	if r.Collide != nil {
		m.SetLayers(filters, r.Collide)
	}
	if err := b.keepApart(m.Bodies); err != nil {
		return nil, err
	}
	b.finish(m)
	return m, nil
}

// addLink makes a link part of its parent's body, or gives it one. Each fixed child of the world has its own.
func (b *builder) addLink(link *Link) {
	at := b.places[link.Parent]
	at.pose = at.pose.Mul(link.Pose)
	switch {
	case len(link.Joints) > 0:
		at = place{b.hang(link, at), Origin}
	case link.Parent == World:
		b.parts = append(b.parts, part{Link: Link{Name: link.Name}, pose: at.pose, parent: -1, tree: len(b.parts)})
		at = place{len(b.parts) - 1, Origin}
	}
	b.places = append(b.places, at)
	p := &b.parts[at.part]
	p.Mass, p.Incomplete = p.Mass.Add(link.Mass.At(at.pose)), p.Incomplete || link.Incomplete
	p.lifted += vec.Mul(link.Lift, link.Mass.Kg)
	p.Solids, p.Visuals = appendAt(p.Solids, link.Solids, at.pose), appendAt(p.Visuals, link.Visuals, at.pose)
}

func appendAt(list, geoms []Geom, pose physics.Pose) []Geom {
	for _, g := range geoms {
		g.Pose = pose.Mul(g.Pose)
		list = append(list, g)
	}
	return list
}

func (b *builder) addLoops() {
	for _, loop := range b.Loops {
		a, other := b.places[loop.A], b.places[loop.B]
		if a.part == other.part || !b.parts[a.part].moves && !b.parts[other.part].moves {
			b.Add("left out joints between links that cannot move against each other", loop.Name)
			continue
		}
		joint := loop.Between(physics.BodyID(a.part), a.pose.Mul(loop.FrameA), physics.BodyID(other.part), other.pose.Mul(loop.FrameB))
		joint.Collide = true
		b.joints = append(b.joints, joint)
	}
}

// raiseOverFloor lifts each free tree that starts in the floor, which would otherwise throw it out.
func (b *builder) raiseOverFloor(bodies []model.Body) {
	const slop = 0.002 // m
	if b.Floor == nil {
		return
	}
	sunk := make([]float64, len(bodies))
	for i := range bodies {
		if body, tree := &bodies[i], b.parts[i].tree; b.parts[tree].free != nil && !body.Ghost {
			sunk[tree] = max(sunk[tree], *b.Floor-body.Position[2]+body.Reach(body.Rotation, vec.V{Z: -1}.Mgl()))
		}
	}
	for i := range bodies {
		if tree := b.parts[i].tree; sunk[tree] > slop {
			if bodies[i].Position[2] += sunk[tree]; i == tree {
				b.Add("lifted what started in the floor", fmt.Sprintf("%s by %.0f mm", b.parts[i].Name, sunk[tree]*1000))
			}
		}
	}
}

// finish turns the model to Y up, and drops the fixed bodies that nothing touches, sees or hangs from.
func (b *builder) finish(m *model.Model) {
	gravity := *cmp.Or(b.Gravity, &vec.V{Z: -9.81})
	up := vec.V{X: gravity.X, Y: gravity.Z, Z: 0 - gravity.Y}
	if b.Gravity != nil {
		m.Gravity = new(up.Mgl())
	}
	held, ids := make([]bool, len(m.Bodies)), make([]physics.BodyID, len(m.Bodies))
	for i := range b.joints {
		held[b.joints[i].A], held[b.joints[i].B] = true, true
	}
	kept := m.Bodies[:0]
	for i, body := range m.Bodies {
		if !held[i] && !body.Dynamic() && body.Ghost && body.Skin == nil {
			continue
		}
		if body.Pose = zUp.Mul(body.Pose); body.Dynamic() && b.parts[i].lifted != 0 {
			body.Force = up.Scale(-b.parts[i].lifted).Mgl()
		}
		if !held[i] && !body.Dynamic() && len(body.Colliders) == 1 && body.Skin == nil {
			body.Pose, body.Shape, body.Colliders = body.Mul(body.Colliders[0].Pose), body.Colliders[0].Shape, nil
		}
		body.Pose = model.Tidy(body.Pose)
		ids[i], kept = physics.BodyID(len(kept)), append(kept, body)
	}
	for _, joint := range b.joints {
		joint.A, joint.B = ids[joint.A], ids[joint.B]
		m.Joints = append(m.Joints, joint)
	}
	m.Bodies, m.Notes = kept, append(b.Lines(), m.Notes...)
	m.GroupJointed()
}
