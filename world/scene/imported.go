package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene/model"
)

// checkModel holds what a reader made to the rules of a scene file, and repairs what has one obvious
// repair. It writes the model and reads it back, so that whatever passes can be saved and recorded too.
func checkModel(m *model.Model) error {
	switch {
	case len(m.Bodies) == 0:
		return errors.New("it holds nothing to simulate")
	case len(m.Bodies) > MaxBodies || len(m.Joints) > MaxJoints:
		return fmt.Errorf("it has %d bodies and %d joints; the limit is %d of each", len(m.Bodies), len(m.Joints), MaxBodies)
	}
	bare := &Scene{Gravity: *cmp.Or(m.Gravity, &earthGravity)}
	for i := range m.Bodies {
		b := &m.Bodies[i]
		b.Name, b.Group = printable(excerpt(b.Name)), printable(excerpt(b.Group))
		if why := enlargeSpecks(m, b); why != "" {
			return fmt.Errorf("body %d, %q: %s", i, b.Name, why)
		}
		bare.Bodies = append(bare.Bodies, Body{Body: b.Body, Mover: b.Mover})
	}
	bare.Joints = m.Joints
	shared := Share(bare)
	if shared.detail() > maxDetail {
		return fmt.Errorf("its hulls and meshes have more than %d triangles in all", maxDetail)
	}
	text, err := shared.Encode(bare, false)
	if err == nil {
		bare, _, err = shared.Parse("", text)
	}
	if err != nil {
		return inModelTerms(m, err)
	}
	for i := range m.Bodies {
		m.Bodies[i].Body = bare.Bodies[i].Body
	}
	m.Joints = bare.Joints
	return nil
}

// enlargeSpecks brings what is too small or too light up to the limits. It names any that a shape still breaks.
func enlargeSpecks(m *model.Model, b *Body) (why string) {
	enlarged := func(s physics.Shape) physics.Shape {
		was := s
		switch {
		case detail(s) > 0 && s.BoundingRadius() < 2*MinSize:
			s = physics.Sphere(MinSize)
		case detail(s) == 0 && s.Radius > 0:
			s.Radius = max(s.Radius, MinSize)
		case detail(s) == 0:
			s.Core = mgl64.Vec3{max(s.Core[0], MinSize), max(s.Core[1], MinSize), max(s.Core[2], MinSize)}
		}
		if s != was {
			m.Note("some shapes were under %g mm thick, and were made that thick", 2*MinSize*1000)
		}
		why = cmp.Or(why, sizeBeyondLimits(s))
		return s
	}
	if len(b.Colliders) == 0 {
		b.Shape = enlarged(b.Shape)
	}
	b.Colliders = slices.Clone(b.Colliders)
	for i := range b.Colliders {
		b.Colliders[i].Shape = enlarged(b.Colliders[i].Shape)
	}
	if b.Dynamic() && b.Mass < MinMass {
		b.Mass = MinMass
		m.Note("some bodies weighed under %g kg, and were given that mass", MinMass)
	}
	if raiseInertia(&b.Body) {
		m.Note("%s", inertiaRaised)
	}
	return why
}

// inModelTerms names the bodies that a mistake is about, since the model's author knows no numbers for them.
func inModelTerms(m *model.Model, err error) error {
	mistake, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	place, field, _ := strings.Cut(mistake.Path, ".")
	var i int
	if _, err := fmt.Sscanf(place, "bodies[%d]", &i); err == nil {
		place = fmt.Sprintf("body %d, %q", i, m.Bodies[i].Name)
	} else if _, err := fmt.Sscanf(place, "joints[%d]", &i); err == nil {
		if a, b := m.Joints[i].A, m.Joints[i].B; min(a, b) >= 0 && int(max(a, b)) < len(m.Bodies) {
			place = fmt.Sprintf("the joint of %q and %q", m.Bodies[a].Name, m.Bodies[b].Name)
		}
	}
	return errors.New(strings.Join(slices.DeleteFunc([]string{place, field, mistake.Cause}, func(s string) bool { return s == "" }), ": "))
}

// ground says, for each body, whether it is fixed, solid and jointed to nothing.
func (a *assembly) ground() []bool {
	ground := make([]bool, len(a.bodies))
	for i := range a.bodies {
		ground[i] = !a.bodies[i].Dynamic() && !a.bodies[i].Ghost
	}
	for i := range a.joints {
		ground[a.joints[i].A], ground[a.joints[i].B] = false, false
	}
	return ground
}

// rigOf returns a model without its ground.
func rigOf(m *model.Model) (rig assembly) {
	whole := assembly{bodies: m.Bodies, joints: m.Joints}
	ids := make([]physics.BodyID, len(m.Bodies))
	for i, isGround := range whole.ground() {
		if !isGround {
			ids[i], rig.bodies = physics.BodyID(len(rig.bodies)), append(rig.bodies, m.Bodies[i])
		}
	}
	for _, joint := range m.Joints {
		joint.A, joint.B = ids[joint.A], ids[joint.B]
		rig.joints = append(rig.joints, joint)
	}
	return rig
}
