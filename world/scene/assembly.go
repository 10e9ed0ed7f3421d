package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

var origin = physics.At(vec.V{}.Mgl())

// assembly is bodies with the joints between them: a scene, a rig, or the one body that a layout repeats.
type assembly struct {
	bodies []Body
	joints []physics.Joint
	totals totals
}

// reserve makes room for more bodies and joints, unless reading has failed or they would pass a limit.
func (a *assembly) reserve(at *value, bodies, joints int) bool {
	switch {
	case len(a.bodies)+bodies > MaxBodies:
		at.fail("makes too many bodies; the limit is %d", MaxBodies)
	case len(a.joints)+joints > MaxJoints:
		at.fail("makes too many joints; the limit is %d", MaxJoints)
	}
	if at.failed() {
		return false
	}
	a.bodies, a.joints = slices.Grow(a.bodies, bodies), slices.Grow(a.joints, joints)
	return true
}

// add appends a body, and blames a place in the file if it is past a limit.
func (a *assembly) add(at *value, body Body) {
	if at.failed() {
		return
	}
	if why := cmp.Or(beyondLimits(&body), a.totals.add(&body)); why != "" {
		at.fail("makes a body that is past a limit: %s", why)
	}
	a.bodies = append(a.bodies, body)
}

func (a *assembly) readBodies(list *value) {
	items := list.list()
	if len(items) == 0 || !a.reserve(list, len(items), 0) {
		return
	}
	for _, item := range items {
		a.add(item, readBody(item.table(bodyFields)))
		if item.failed() {
			return
		}
	}
}

// builder gathers a scene's bodies and joints.
type builder struct {
	assembly
	rigNames         []string
	rigs             []assembly
	ragdolls, levels int // placed so far
	figureCache
}

func (b *builder) readRigs(list *value) {
	const mostRigs = 1000
	b.rigNames, b.rigs = []string{"humanoid"}, []assembly{humanoid()}
	items := list.list()
	if len(items) > mostRigs {
		list.fail("has more than %d entries", mostRigs)
	}
	parts := 0
	for _, item := range items {
		t := item.table(rigFields)
		name := t.need("name").label()
		if indexFold(b.rigNames, name) >= 0 {
			t.fail("there is already a rig named %q", name)
		}
		var rig assembly
		rig.readBodies(t.need("bodies"))
		if len(rig.bodies) == 0 {
			t.fail("needs at least one body")
		}
		if parts += len(rig.bodies); parts > MaxBodies {
			t.fail("the rigs have more than %d bodies in all", MaxBodies)
		}
		rig.readJoints(t.get("joints"))
		rig.dress(t, name)
		if t.failed() {
			return
		}
		b.rigNames, b.rigs = append(b.rigNames, name), append(b.rigs, rig)
	}
}

// pattern is what a layout makes copies of: one body or one rig.
type pattern struct {
	assembly
	physics.State // of the layout as a whole
	at            *value
	name          string
	rig           string // empty for a single body
	color         Color
	inertias      []physics.Inertia
	acts          int // placed so far
}

// readPattern reads a rig if the table names one or if rig is set, and otherwise a body.
func (b *builder) readPattern(t table, rig bool) *pattern {
	p := &pattern{at: t.value, State: readState(t), name: t.get("name").label(), color: t.get("color").color()}
	if rig || t.get("rig") != nil {
		b.readRigPattern(t, p)
		return p
	}
	t.refuse("to a single body", figureFields...)
	body := readBody(t)
	body.State = physics.State{Pose: origin}
	if body.Mover != nil {
		t.refuse("to copies; list each mover under bodies", "mover")
	}
	p.bodies = []Body{body}
	return p
}

// masses returns each body's inertia, which is worked out once for all the copies.
func (p *pattern) masses() []physics.Inertia {
	for i := len(p.inertias); i < len(p.bodies); i++ {
		p.inertias = append(p.inertias, p.bodies[i].Inertia())
	}
	return p.inertias
}

// centre returns the centre of mass, or the origin if nothing has mass.
func (p *pattern) centre() vec.V {
	var moment vec.V
	mass := 0.0
	for i, inertia := range p.masses() {
		moment, mass = moment.Add(vec.Of(inertia.Center(&p.bodies[i].Pose)).Scale(inertia.Mass)), mass+inertia.Mass
	}
	if mass == 0 {
		return vec.V{}
	}
	return moment.Scale(1 / mass)
}

// copyName returns the name of one of a layout's copies.
func (p *pattern) copyName(index int) string {
	if p.name == "" {
		return ""
	}
	return p.name + "/" + strconv.Itoa(index)
}

func numbered(kind string, number int) string { return kind + " " + strconv.Itoa(number) }

func partName(whole, part string) string { return strings.TrimSuffix(whole+"/"+part, "/") }

// place adds a copy of a pattern, with its origin at a pose. It spins about its centre of mass.
func (b *builder) place(p *pattern, pose physics.Pose, name string) {
	if p.at.failed() {
		return
	}
	first := physics.BodyID(len(b.bodies))
	turn := vec.OfQuat(pose.Rotation)
	motion := physics.State{Pose: physics.At(pose.Point(p.centre().Mgl())), Velocity: p.Velocity, Spin: p.Spin}
	group := ""
	if p.rig != "" {
		b.ragdolls++
		group = cmp.Or(name, numbered(p.rig, b.ragdolls))
	}
	for i, body := range p.bodies {
		body.Pose = pose.Mul(body.Pose)
		body.Rotation = vec.OfQuat(body.Rotation).Unit().Mgl()
		velocity, spin := turn.Rotate(vec.Of(body.Velocity)), turn.Rotate(vec.Of(body.Spin))
		if body.Dynamic() {
			velocity, spin = velocity.Add(vec.Of(motion.VelocityAt(p.masses()[i].Center(&body.Pose)))), spin.Add(vec.Of(p.Spin))
			body.Asleep = body.Asleep || p.Asleep
		} else if body.Kinematic {
			velocity, spin = velocity.Add(vec.Of(p.Velocity)), spin.Add(vec.Of(p.Spin))
		}
		body.Velocity, body.Spin = velocity.Mgl(), spin.Mgl()
		if m := body.Mover; m != nil {
			body.Mover = &Mover{From: pose.Point(m.From), To: pose.Point(m.To), Period: m.Period, Phase: m.Phase}
		}
		if body.Act != nil {
			body.Act = p.placedAct(body.Act, pose)
		}
		switch {
		case p.rig == "":
			body.Name = name
		case name != "" && body.Name != "":
			body.Name = partName(name, body.Name)
		}
		body.Group, body.Color = cmp.Or(group, body.Group), cmp.Or(p.color, body.Color)
		b.add(p.at, body)
	}
	for _, joint := range p.joints {
		joint.A, joint.B = joint.A+first, joint.B+first
		b.joints = append(b.joints, joint)
	}
}
