package exact

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/vec"
)

// A rigid row's stiffness is this many times the island's mass, or its inertia. A contact is the softer, so that a
// wedged limb yields before its joint does.
const (
	jointRigidity   = 1e6
	contactRigidity = 1e5
)

// Island is bodies that touch or hold each other, with all their links, between collide's Begin and End.
type Island struct {
	World   *collide.World
	Gravity vec.V
	Joints  []Joint                    // all of the engine's, by slot
	Moments func(physics.BodyID) vec.V // principal
	Bodies  []physics.BodyID
	Links   []collide.Link
	// Heap marks many loose bodies that form no stack. Their contacts come and go all the time, and each
	// change would cost a factorization, so they are solved one by one.
	Heap bool
}

// Solver steps one island at a time. It holds only memory to work in, and the zero Solver is ready.
type Solver struct {
	gravity        vec.V
	seconds, h     float64 // the step and the substep
	substeps, left int
	mass           float64
	work           float64
	grounded       bool // a static or kinematic body has pushed in this substep
	anyBouncy      bool
	sweeping       bool // the last solve had work for its swept rows, so it was not exact
	iterative      bool // the matrix has only rows without bounds, since the line search would take a round for each other
	anySwept       bool

	bodies, fixed []body // the dynamic ones, and the others
	joints        []joint
	contacts      []contact
	stops         []stop
	drives        []drive

	rows, inMatrix []*row
	matrix         matrix
	stale          bool // the matrix is not that of the rows
	graph          graph

	places      []int32 // by id: one more than the index in bodies or fixed
	saved       []float64
	breakpoints []breakpoint
}

func (s *Solver) everyBody(yield func(*body) bool) {
	for _, bodies := range [...][]body{s.bodies, s.fixed} {
		for i := range bodies {
			if !yield(&bodies[i]) {
				return
			}
		}
	}
}

func (s *Solver) unbrokenJoints(yield func(*joint) bool) {
	for i := range s.joints {
		if j := &s.joints[i]; !j.kept.Broken && !yield(j) {
			return
		}
	}
}

func (s *Solver) everyStop(yield func(*stop) bool) {
	for j := range s.unbrokenJoints {
		for i := range j.stops {
			if j.holds(&j.limits[i]) && !yield(&j.stops[i]) {
				return
			}
		}
	}
	for i := range s.contacts {
		for c, k := &s.contacts[i], 0; k < c.count; k++ {
			if !yield(&c.all[k].stop) {
				return
			}
		}
	}
}

func (s *Solver) load(island *Island, seconds float64) {
	s.gravity, s.seconds = island.Gravity, seconds
	s.work, s.anyBouncy, s.inMatrix = 0, false, s.inMatrix[:0]
	s.loadBodies(island)

	// Everything is counted first, because rows point into these lists.
	joints, stops := 0, 0
	for _, link := range island.Links {
		if link.Points == 0 {
			kept := &island.Joints[link.Slot]
			if kept.model == nil {
				kept.model = newModel(kept.Def)
			}
			m := kept.model
			joints, stops = joints+1, stops+len(m.limits)
			a, b := s.body(island, link.A), s.body(island, link.B)
			a.reach, b.reach = max(a.reach, m.frameA.position.Dot(m.frameA.position)), max(b.reach, m.frameB.position.Dot(m.frameB.position))
		}
	}
	if s.substeps = usualSubsteps; joints == 0 && s.resting() {
		s.substeps = 1
	}
	s.left, s.h = s.substeps, seconds/float64(s.substeps)
	s.joints, s.contacts = sized(s.joints, joints)[:0], sized(s.contacts, len(island.Links)-joints)[:0]
	s.stops, s.drives = sized(s.stops, stops)[:0], sized(s.drives, 6*joints)[:0]
	weight := [2]float64{s.mass, mul(s.mass, s.extent())}
	for i := range island.Links {
		link := &island.Links[i]
		if bodies := (pair{a: s.body(island, link.A), b: s.body(island, link.B)}); link.Points == 0 {
			s.loadJoint(bodies, &island.Joints[link.Slot], weight)
		} else {
			s.loadContact(bodies, island.World, link)
		}
	}
	s.plan(island.Heap)
}

func (s *Solver) loadBodies(island *Island) {
	world := island.World
	s.places = append(s.places, make([]int32, max(0, len(world.Principal())-len(s.places)))...)
	s.bodies, s.fixed, s.mass = s.bodies[:0], s.fixed[:0], 0
	for i, id := range island.Bodies {
		b := newBody(world, id)
		b.index, b.mass, b.moments = int32(i), b.def.Mass, island.Moments(id)
		b.force.set(vec.Of(b.def.Force), vec.Of(b.def.Torque))
		if b.def.Upright {
			b.moments = vec.V{X: 1, Y: 1, Z: 1}.Scale(unturnable * b.mass)
		}
		s.bodies, s.mass, s.places[id] = append(s.bodies, b), s.mass+b.mass, int32(i+1)
	}
	for _, link := range island.Links {
		for _, id := range [...]physics.BodyID{link.A, link.B} {
			if s.places[id] == 0 {
				s.fixed = append(s.fixed, newBody(world, id))
				s.places[id] = int32(len(s.fixed))
			}
		}
	}
}

func newBody(world *collide.World, id physics.BodyID) body {
	state := &world.Principal()[id]
	velocity := spatialOf(vec.Of(state.Velocity), vec.Of(state.Spin))
	return body{id: id, def: world.Body(id), index: -1, pose: pose{vec.Of(state.Position), vec.OfQuat(state.Rotation)}, velocity: velocity, before: velocity}
}

func (s *Solver) body(island *Island, id physics.BodyID) *body {
	if island.World.Dynamic(id) {
		return &s.bodies[s.places[id]-1]
	}
	return &s.fixed[s.places[id]-1]
}

// extent returns the square of the island's size.
func (s *Solver) extent() (squared float64) {
	for i := range s.bodies {
		b := &s.bodies[i]
		apart, own := b.position.Sub(s.bodies[0].position), 1.0
		if !b.def.Upright {
			own = (b.moments.X + b.moments.Y + b.moments.Z) / b.mass
		}
		squared = max(squared, apart.Dot(apart)+own, b.reach)
	}
	return squared
}

// loadJoint takes the island's mass and inertia, by which to scale linear and angular rows.
func (s *Solver) loadJoint(bodies pair, kept *Joint, weight [2]float64) {
	s.joints = s.joints[:len(s.joints)+1]
	j := &s.joints[len(s.joints)-1]
	*j = joint{pair: bodies, model: kept.model, kept: kept}
	j.a.joints, j.b.joints, j.a.levered, j.b.levered = j.a.joints+1, j.b.joints+1, true, true
	j.a.geared, j.b.geared = j.a.mostlyRotor(), j.b.mostlyRotor()
	rigid := func(isAngular bool) float64 {
		if isAngular {
			return mul(jointRigidity, weight[1])
		}
		return mul(jointRigidity, weight[0])
	}

	first := len(s.stops)
	for _, l := range j.limits {
		p := newStop(&j.pair, rigid(angular(l.coordinate)), l.locked)
		p.angular = angular(l.coordinate)
		p.firm = p.locked || !p.angular
		s.stops, j.angled = append(s.stops, p), j.angled || p.angular
	}
	j.stops, first = s.stops[first:], len(s.drives)
	for axis := 0; axis < 6 && kept.Drives != nil; axis++ {
		if d := kept.Drives[axis]; d.Acts() {
			r := row{pair: &j.pair, angular: axis >= 3, driven: true}
			s.drives, j.angled = append(s.drives, drive{r, d, j.driven[axis], rigid(r.angular)}), j.angled || r.angular
		}
	}
	j.drives = s.drives[first:]

	switch {
	case j.def.Friction == 0:
	case j.turns > 1:
		j.friction.init(&j.pair, 3, true, kept.friction.Scale(1/s.keptScale()))
	case j.turns == 1 || j.slides == 1:
		j.friction.init(&j.pair, 1, j.turns == 1, kept.friction.Scale(1/s.keptScale()))
	}
	if j.yields() {
		j.strength.init(&j.pair, 3, false, kept.strength.Scale(1/s.keptScale()))
		for i := range j.strength.rows {
			j.strength.rows[i].driven = true
		}
	}
}

func (s *Solver) loadContact(bodies pair, world *collide.World, link *collide.Link) {
	s.contacts = s.contacts[:len(s.contacts)+1]
	c := &s.contacts[len(s.contacts)-1]
	c.pair, c.found, c.count, c.listed = bodies, &world.Contacts()[link.Slot], int(link.Points), false
	c.normal = collide.Wide(c.found.Normal).Unit()
	c.radiusA, c.radiusB = world.Radii(link)
	s.anyBouncy = s.anyBouncy || c.bouncy()

	var total vec.V
	for i := range c.points() {
		p := &c.all[i]
		p.lever = 0
		coreA, coreB := world.Cores(link, i)
		p.coreA, p.coreB = c.a.rotation.Inverse().Rotate(coreA), c.b.rotation.Inverse().Rotate(coreB)
		c.a.levered, c.b.levered = c.a.levered || coreA.Len() > slop, c.b.levered || coreB.Len() > slop
		impulse := collide.Wide(c.found.Points[i].Impulse).Scale(1 / s.keptScale())
		p.stop, total = newStop(&c.pair, mul(contactRigidity, s.mass), false), total.Add(impulse)
		if p.impulse = max(0, impulse.Dot(c.normal)); p.impulse > 0 {
			p.side = within
		}
	}

	c.torque = world.Torque(link)
	torque := collide.Wide(*c.torque).Scale(1 / s.keptScale())
	c.slide.count, c.twist.count, c.roll.count = 0, 0, 0
	if c.found.Friction > 0 {
		if c.slide.init(&c.pair, 2, false, total.Sub(c.normal.Scale(total.Dot(c.normal)))); c.count > 1 {
			c.twist.init(&c.pair, 1, true, torque)
		}
	}
	if c.rolling = world.RollingLever(link); c.rolling > 0 {
		c.roll.init(&c.pair, 3-c.twist.count, true, torque)
	}
	c.boundFriction()
}

// keptScale turns the impulse of half a substep into the force that is kept for the next step.
func (s *Solver) keptScale() float64 { return 2 / s.h }

func (s *Solver) store(island *Island) {
	states := island.World.Principal()
	for b := range s.everyBody {
		s.places[b.id] = 0
		if state := &states[b.id]; b.dynamic() {
			state.Position, state.Rotation = b.position.Mgl(), b.rotation.Mgl()
			state.Velocity, state.Spin = b.velocity.linear().Mgl(), b.velocity.angular().Mgl()
		}
	}
	for j := range s.unbrokenJoints {
		j.latest = spatial{}
		j.kept.Load = j.load(s.seconds)
		j.kept.friction, j.kept.strength = j.friction.total().Scale(s.keptScale()), j.strength.total().Scale(s.keptScale())
	}
	for i := range s.contacts {
		c := &s.contacts[i]
		load := 0.0
		for k := range c.points() {
			load += max(0, c.all[k].impulse)
		}
		*c.torque = collide.Narrow(c.twist.total().Add(c.roll.total()).Scale(s.keptScale()))
		// Each point takes its share of the friction.
		perLoad := c.normal
		if load > 0 {
			perLoad = perLoad.Add(c.slide.total().Scale(1 / load))
		}
		for k := range c.points() {
			p, impulse := &c.found.Points[k], perLoad.Scale(mul(max(0, c.all[k].impulse), s.keptScale()))
			p.Separation, p.Impulse = float32(c.all[k].gap), collide.Narrow(impulse)
		}
	}
}
