package collide

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/vec"
)

// MaxPoints is the most points in a contact.
const MaxPoints = 4

// touching is the separation in metres under which a point is reported as touching.
const touching = 0.005

// Link is a joint or a contact that the solver has to honour in this step.
type Link struct {
	A, B   physics.BodyID // B is dynamic in a contact
	Slot   int32          // for a joint, as [World.Join] gave it; for a contact, an index into [World.Contacts]
	Points int32          // zero for a joint
}

// Contact is where a pair of bodies touch, or may within the step. Vectors are in world axes, and short
// enough for single precision wherever the bodies are.
type Contact struct {
	Normal      [3]float32 // from A to B
	Friction    float32
	Delta       [3]float32 // from A's centre to B's, with B moved across A to where they will touch
	Restitution float32
	Points      [MaxPoints]Point // those not in use are out of reach, so that solving them does nothing
}

// Point is one point of a contact.
type Point struct {
	Offset [3]float32 // from B's centre to B's surface
	// Was is the index of the last step's point that this one carries on, or −1.
	Was int32
	// Impulse is the solver's to keep. When the points change, each passes it on to the nearest new one.
	Impulse [3]float32
	// Separation is the distance from A's surface along the normal, negative in an overlap. The solver
	// brings it up to date at the end of its step.
	Separation float32
}

// Contacts returns the contacts, by slot. A slot lasts as long as its contact has points.
func (w *World) Contacts() []Contact { return w.contacts }

// Radii returns the radii on which a contact's bodies roll there. Each is zero at a corner, an edge or a flat face.
func (w *World) Radii(link *Link) (a, b float64) {
	radii := &w.patches[link.Slot].radii
	return float64(radii[0]), float64(radii[1])
}

// RollingLever returns a contact's resistance to rolling, as the torque for each newton of its load.
func (w *World) RollingLever(link *Link) float64 {
	radiusA, radius := w.Radii(link)
	if w.Dynamic(link.A) {
		radius = max(radius, radiusA)
	}
	return vec.Mul(radius, max(w.definitions[link.A].RollingFriction, w.definitions[link.B].RollingFriction))
}

// Cores returns the two points that stay with a contact's bodies as they turn, for one of its points. Each is
// measured from its body's centre, in world axes, and lies its radius under the surface.
func (w *World) Cores(link *Link, point int) (a, b vec.V) {
	c := &w.contacts[link.Slot]
	normal, p := Wide(c.Normal).Unit(), &c.Points[point]
	radiusA, radiusB := w.Radii(link)
	b = Wide(p.Offset).Add(normal.Scale(radiusB))
	apart := normal.Scale(radiusA + float64(p.Separation) + radiusB)
	a = b.Add(Wide(c.Delta)).Sub(apart)
	if ahead := w.patches[link.Slot].ahead; ahead > 0 {
		return rotation(w.turn(link.A), -float64(ahead)).Rotate(a), b
	}
	// Along the normal, Delta's single precision is too coarse.
	missing := w.apart(link.A, link.B).Sub(Wide(c.Delta))
	return a.Add(normal.Scale(normal.Dot(missing))), b
}

// apart returns the way from one body's centre to another's when the step began.
func (w *World) apart(a, b physics.BodyID) vec.V {
	return w.records[b].centre().Sub(w.records[a].centre())
}

// renew replaces a contact's points, of which so many were in use.
func (c *Contact) renew(used int, m *manifold, delta vec.V) {
	narrow(&c.Normal, m.normal)
	narrow(&c.Delta, delta.Add(m.slip))
	if used == 1 && m.count == 1 { // most are, and the point is its own heir
		c.Points[0].place(&m.points[0], 0)
		return
	}
	var impulses [MaxPoints][3]float32
	var claimed [MaxPoints]float64
	was := [MaxPoints]int32{-1, -1, -1, -1}
	for i := range used {
		heir, least := m.nearest(Wide(c.Points[i].Offset))
		for axis, impulse := range &c.Points[i].Impulse {
			impulses[heir][axis] += impulse
		}
		if was[heir] < 0 || least < claimed[heir] {
			was[heir], claimed[heir] = int32(i), least
		}
	}
	for i := range m.count {
		c.Points[i].place(&m.points[i], was[i])
		c.Points[i].Impulse = impulses[i]
	}
	for i := m.count; i < used || used == 0 && i < MaxPoints; i++ {
		c.Points[i] = Point{Separation: tuning.Unreachable, Was: -1}
	}
}

func (p *Point) place(at *manifoldPoint, was int32) {
	narrow(&p.Offset, at.offset)
	p.Separation, p.Was = float32(at.separation), was
}

// AppendContacts appends the points at which bodies touch.
func (w *World) AppendContacts(contacts []physics.Contact) []physics.Contact {
	for slot := range w.pairs {
		p := &w.pairs[slot]
		for contact, points := range w.chain(p) {
			c := &w.contacts[contact]
			for _, point := range c.Points[:points] {
				if point.Separation < touching {
					at := vec.Of(w.states[p.b].Position).Add(Wide(point.Offset))
					contacts = append(contacts, physics.Contact{A: p.a, B: p.b, Point: at.Mgl(), Normal: Wide(c.Normal).Mgl()})
				}
			}
		}
	}
	return contacts
}
