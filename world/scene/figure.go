package scene

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene/model"
)

// Act is a clip that a figure's muscles follow.
type Act = model.Act

var (
	// actFields say what a figure does.
	actFields = []string{"clip", "muscle", "speed", "circle", "time"}
	// figureFields apply to copies of a rig, and not to those of a body. Both have a mass.
	figureFields = slices.Concat([]string{"height"}, actFields)

	heights = span{0.05, 100}
)

// figureCache remembers what has been made of a scene's rigs, so that copies share it.
type figureCache struct {
	imported map[*model.Model]assembly
	sizes    map[resizing]assembly
	figures  map[*Body]*ragdoll.Figure
	clips    map[playing]*ragdoll.Clip
}

// A rig is known by the address of its first body.
type (
	resizing struct {
		rig          *Body
		height, mass float64
	}
	playing struct {
		figure *ragdoll.Figure
		clip   string
	}
)

func remembered[K comparable, V any](known *map[K]V, key K, compute func() V) V {
	v, ok := (*known)[key]
	if !ok {
		if v = compute(); *known == nil {
			*known = map[K]V{}
		}
		(*known)[key] = v
	}
	return v
}

func humanoid() assembly {
	f := ragdoll.HumanoidFigure()
	return assembly{bodies: model.BodiesOf(f, ""), joints: f.Joints}
}

// readRig returns the rig that a table's "rig" names, at its "height" and "mass". After a mistake it is the humanoid.
func (b *builder) readRig(t table) (name string, rig assembly) {
	field := t.get("rig")
	if field.is(textKind) && isModel(field.text) && indexFold(b.rigNames, field.text) < 0 {
		m := field.model(model.Options{Use: model.AsRig, Sized: t.get("height") != nil})
		name, rig = titleOf(field.text), remembered(&b.imported, m, func() assembly { return rigOf(m) })
		if len(rig.bodies) == 0 {
			field.fail("%s holds nothing that moves; list it under levels", field.describe())
		}
	} else {
		i := field.choice(0, b.rigNames)
		name, rig = b.rigNames[i], b.rigs[i]
	}
	height, mass := t.get("height").number(0, heights), t.get("mass").number(0, span{0.001, MaxMass})
	if t.failed() {
		return name, b.rigs[0]
	}
	if height == 0 && mass == 0 {
		return name, rig
	}
	return name, remembered(&b.sizes, resizing{&rig.bodies[0], height, mass}, func() assembly { return rig.resized(t.value, height, mass) })
}

// figureOf returns a rig as a figure, or fails if it cannot be one.
func (b *builder) figureOf(at *value, name string, rig assembly) *ragdoll.Figure {
	if f := rig.bodies[0].Figure; f != nil {
		return f
	}
	return remembered(&b.figures, &rig.bodies[0], func() *ragdoll.Figure {
		f, err := rig.figure(name)
		if err != nil {
			at.fail("the rig %q cannot be posed: %v", name, err)
			return ragdoll.HumanoidFigure()
		}
		return f
	})
}

func (a *assembly) figure(name string) (*ragdoll.Figure, error) {
	var parts []ragdoll.Part
	for i := range a.bodies {
		parts = append(parts, ragdoll.Part{Name: a.bodies[i].Name, Body: a.bodies[i].Body})
	}
	return ragdoll.NewFigure(name, parts, a.joints)
}

// readAct returns nil if the table asks for no muscle. The act's place is left to the caller.
func (b *builder) readAct(t table, figure func() *ragdoll.Figure) *Act {
	name := t.get("clip")
	if name == nil && t.get("muscle") == nil {
		t.refuse("without a clip or muscle", actFields...)
		return nil
	}
	act := &Act{
		Muscle: t.get("muscle").number(1, shares), Speed: t.get("speed").number(0, span{-100, 100}),
		Circle: t.get("circle").number(0, distances), Time: t.get("time").number(0, span{0, 1e12}),
	}
	if act.Circle != 0 && math.Abs(act.Circle) < 0.01 {
		t.get("circle").fail("must be 0, for a straight path, or at least 0.01 m")
	}
	f, wanted := figure(), cmp.Or(name.label(), "rest")
	act.Clip = remembered(&b.clips, playing{f, wanted}, func() *ragdoll.Clip {
		clip, err := f.Clip(wanted)
		if errors.Is(err, ragdoll.ErrNoClip) {
			name.fail("%s has no clip %s%s", f.Name, name.describe(), advice(wanted, f.ClipNames()))
		} else if err != nil {
			cmp.Or(name, t.value).fail("the clip cannot be played: %v", err)
		}
		return clip
	})
	if act.Muscle == 0 || t.failed() {
		return nil
	}
	return act
}

// readRigPattern fills in a pattern that makes copies of a rig.
func (b *builder) readRigPattern(t table, p *pattern) {
	t.refuse("to a rig", slices.DeleteFunc(slices.Clone(solidFields), func(field string) bool { return field == "mass" })...)
	p.rig, p.assembly = b.readRig(t)
	var f *ragdoll.Figure
	act := b.readAct(t, func() *ragdoll.Figure { f = b.figureOf(t.value, p.rig, p.assembly); return f })
	if act != nil {
		p.bodies = slices.Clone(p.bodies)
		p.bodies[0].Figure, p.bodies[0].Act = f, act
	}
}

// placedAct returns an act for a copy that stands at a pose. The copies of one layout are out of step.
func (p *pattern) placedAct(act *Act, pose physics.Pose) *Act {
	const lag = 0.382 // of the clip, from one copy to the next; no two come near each other
	placed, front := *act, vec.OfQuat(pose.Rotation).Rotate(vec.V{Z: 1})
	placed.Start, placed.Heading = vec.Of(pose.Position), vec.Atan2(front.X, front.Z)
	placed.Time += vec.Mul(lag*float64(p.acts), act.Clip.Seconds)
	p.acts++
	return &placed
}

// readFigures makes figures of bodies that the scene lists one by one, as a saved state does.
func (b *builder) readFigures(list *value) {
	taken := make([]bool, len(b.bodies))
	for _, item := range list.list() {
		t := item.table(slices.Concat([]string{"rig", "first", "position", "heading"}, actFields))
		name, rig := b.readRig(t)
		f, first := b.figureOf(t.value, name, rig), t.need("first").whole(0, span{0, MaxBodies})
		act := b.readAct(t, func() *ragdoll.Figure { return f })
		end := first + len(f.Parts)
		if end > len(b.bodies) || slices.Contains(taken[first:end], true) || !oneThing(b.bodies[first:end], act != nil) {
			t.fail("the rig %q needs %d bodies of its own from body %d on, all in one group; to follow a clip they need mass", name, len(f.Parts), first)
		}
		if t.failed() {
			return
		}
		if act != nil {
			act.Start = vec.Of(t.get("position").vector(mgl64.Vec3{}, span{-1e12, 1e12}))
			act.Heading = t.get("heading").number(0, span{-7, 7})
		}
		copy(taken[first:], slices.Repeat([]bool{true}, len(f.Parts)))
		model.Enrol(f, b.bodies[first:])
		b.bodies[first].Act = act
	}
}

func oneThing(bodies []Body, dynamic bool) bool {
	return !slices.ContainsFunc(bodies, func(b Body) bool {
		return b.Group != bodies[0].Group || b.Group == "" && len(bodies) > 1 || dynamic && !b.Dynamic()
	})
}

// readPlayerRig gives the player the figure that its table names, if it names one.
func (b *builder) readPlayerRig(v *value, p *Player) {
	if v == nil {
		return
	}
	t := v.table(playerFields)
	name, rig := b.readRig(t)
	if f := b.figureOf(t.value, name, rig); f != ragdoll.HumanoidFigure() && !t.failed() {
		p.Figure, p.Moves = f, f.Moves()
	}
}

// isBuiltIn reports whether a name is that of the built-in skin.
func isBuiltIn(name string) bool { return strings.EqualFold(name, ragdoll.BuiltIn) }
