package scene

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene/model"
)

// What a body has when its file does not say.
const (
	defaultDensity  = 500 // kg/m³, as wood
	defaultFriction = model.Friction
)

var (
	// placeFields say where a body or a ragdoll is, and how it starts and looks.
	placeFields = []string{"position", "rotation", "velocity", "spin", "name", "angles", "color", "asleep"}
	// dynamicFields apply only to a body with mass.
	dynamicFields = []string{"center_of_mass", "inertia", "linear_damping", "angular_damping", "force", "torque"}
	// solidFields make up a single body.
	solidFields = slices.Concat(shapeFields, []string{"colliders", "mass", "friction", "rolling_friction", "restitution"}, dynamicFields,
		[]string{"layer", "collides_with", "kinematic", "upright", "ghost", "group", "mover"})
	bodyFields = slices.Concat(placeFields, solidFields)
)

func readState(t table) physics.State {
	return physics.State{
		Pose:     t.pose(),
		Velocity: t.get("velocity").vector(mgl64.Vec3{}, speeds),
		Spin:     t.get("spin").vector(mgl64.Vec3{}, spins),
		Asleep:   t.get("asleep").flag(),
	}
}

func readBody(t table) Body {
	b := Body{
		Body: physics.Body{
			State:           readState(t),
			Friction:        t.get("friction").number(defaultFriction, frictions),
			Restitution:     t.get("restitution").number(0, shares),
			RollingFriction: t.get("rolling_friction").number(0, frictions),
			Layer:           uint8(t.get("layer").whole(0, layers)),
			Ignores:         t.get("collides_with").ignored(),
			Kinematic:       t.get("kinematic").flag() || t.get("mover") != nil,
			Upright:         t.get("upright").flag(),
			Ghost:           t.get("ghost").flag(),
		},
		Name:  t.get("name").label(),
		Group: t.get("group").label(),
		Color: t.get("color").color(),
	}
	readSolid(t, &b.Body)
	if !b.Kinematic && convex(&b.Body) {
		b.Mass = min(max(defaultDensity*b.Volume(), MinMass), MaxMass)
	}
	b.Mass = t.get("mass").number(b.Mass, span{0, MaxMass})
	switch {
	case b.Dynamic() && b.Mass < MinMass:
		t.get("mass").fail("must be at least %g, or 0 for a static body", MinMass)
	case b.Dynamic() && b.Kinematic:
		t.get("mass").fail("must be 0 or left out, because the body is kinematic")
	case !b.Dynamic() && b.Asleep:
		t.get("asleep").fail("does not apply to a body without mass")
	case !b.Dynamic() && !b.Kinematic && (b.Velocity != mgl64.Vec3{} || b.Spin != mgl64.Vec3{}):
		cmp.Or(t.get("mass"), t.value).fail("the body is static, so it cannot have a velocity or spin; give it a mass, or set kinematic = true")
	}
	readDynamics(t, &b.Body)
	if err := b.Check(); err != nil {
		t.fail("%v", err)
	}
	if mover := t.get("mover"); mover != nil {
		readMover(mover, &b)
	}
	return b
}

func convex(b *physics.Body) bool {
	for c := range b.AllColliders() {
		if !c.Shape.Convex() {
			return false
		}
	}
	return true
}

func readDynamics(t table, b *physics.Body) {
	if !b.Dynamic() {
		t.refuse("to a body without mass", dynamicFields...)
		return
	}
	b.LinearDamping, b.AngularDamping = t.get("linear_damping").number(0, dampings), t.get("angular_damping").number(0, dampings)
	b.Force, b.Torque = t.get("force").vector(mgl64.Vec3{}, loads), t.get("torque").vector(mgl64.Vec3{}, loads)
	if field := t.get("center_of_mass"); field != nil {
		b.CenterOfMass = new(field.vector(mgl64.Vec3{}, distances))
	}
	if field := t.get("inertia"); field != nil {
		readInertia(field, b)
	}
}

var layers = span{0, physics.Layers - 1}

// ignored returns the mask of the layers that a list leaves out. With no list, none is.
func (v *value) ignored() (mask uint32) {
	if v == nil {
		return 0
	}
	for _, item := range v.list() {
		mask |= 1 << item.whole(0, layers)
	}
	return ^mask
}

func readMover(v *value, b *Body) {
	const onPath = 0.001 // m; a saved position this close to the path's start is kept bit for bit
	t := v.table([]string{"from", "to", "period", "phase"})
	m := &Mover{
		From:   t.get("from").vector(b.Position, distances),
		To:     t.need("to").vector(b.Position, distances),
		Period: t.get("period").number(4, periods),
		Phase:  t.get("phase").number(0, components),
	}
	if peak := math.Pi * vec.Of(m.To).Sub(vec.Of(m.From)).Len() / m.Period; peak > MaxSpeed {
		t.fail("would reach %.0f m/s, and the limit is %d m/s; lengthen its period", peak, MaxSpeed)
	}
	if start := m.PositionAt(0); vec.Of(start).Sub(vec.Of(b.Position)).Len() > onPath {
		b.Position = start
	}
	b.Mover = m
}

const colorGiven Color = 1 << 24

func (v *value) color() Color {
	if !v.is(textKind) {
		return 0
	}
	digits := strings.TrimPrefix(v.text, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		v.fail(`must be a colour such as "#e07a5f", not %s`, v.describe())
	}
	return Color(rgb) | colorGiven
}
