package ragdoll

import (
	"fmt"
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// Figure is a rig that can be posed and drawn: its parts form a tree, and it may have a skin and clips.
// It stands on y = 0 and faces +Z. Nothing changes it once it is in use, so every copy in a world shares one.
type Figure struct {
	Name   string
	Parts  []Part          // at rest; the first is the root
	Joints []physics.Joint // A and B index Parts
	Height float64

	Skin     *Skin   // nil if it has none, or its file is lost
	SkinFile string  // where the skin came from: a path, or BuiltIn
	Clips    []*Clip // those that need no model; [Figure.Clip] finds the rest

	holders []int // for each part but the first, the index of the joint that holds it
	model   *Model
	bones   []int // for each part, its bone in the model, or −1
}

// NewFigure returns a figure with no skin. Each part but the first must be the B of a joint whose A is an earlier part.
func NewFigure(name string, parts []Part, joints []physics.Joint) (*Figure, error) {
	if len(parts) == 0 || len(parts) > MaxSkinParts {
		return nil, fmt.Errorf("it has %d bodies, and a figure has from 1 to %d", len(parts), MaxSkinParts)
	}
	f := &Figure{Name: name, Parts: parts, Joints: joints, holders: make([]int, len(parts))}
	low, high := math.Inf(1), math.Inf(-1)
	for i := range parts {
		part := &parts[i]
		f.holders[i] = slices.IndexFunc(joints, func(j physics.Joint) bool { return int(j.B) == i && j.A < j.B })
		if !part.Dynamic() {
			return nil, fmt.Errorf("its body %q has no mass", part.Name)
		}
		if i > 0 && f.holders[i] < 0 {
			return nil, fmt.Errorf("its body %q must be the b of a joint whose a is listed before it", part.Name)
		}
		low, high = min(low, -reach(&part.Body, part.Pose, down)), max(high, reach(&part.Body, part.Pose, up))
	}
	f.Height = high - low
	return f, nil
}

// reach returns how far along a direction a body at a pose extends.
func reach(body *physics.Body, pose physics.Pose, direction vec.V) float64 {
	return vec.Of(pose.Position).Dot(direction) + body.Reach(pose.Rotation, direction.Mgl())
}

// Holder returns the joint that connects a part, other than the first, to its parent.
func (f *Figure) Holder(part int) *physics.Joint { return &f.Joints[f.holders[part]] }

// Mass returns the sum of the parts' masses.
func (f *Figure) Mass() (mass float64) {
	for i := range f.Parts {
		mass += f.Parts[i].Mass
	}
	return mass
}

// Dress gives the figure the skin and animations of a model, scaled to the figure's Height. A part moves the
// bone that it is named after, and every bone under that which has no part of its own.
func (f *Figure) Dress(m *Model) {
	f.bind(m)
	f.Skin = f.skinOf(m.fold(f.bones), nil)
}

// DressLike is Dress with the model that another figure wears. They share their vertices if they can.
func (f *Figure) DressLike(other *Figure) {
	f.SkinFile = other.SkinFile
	if other.model == nil {
		return
	}
	if f.bind(other.model); slices.Equal(f.bones, other.bones) {
		f.Skin = f.skinOf(other.Skin.Surfaces, other.Skin.Coarse)
	} else {
		f.Dress(other.model)
	}
}

// Strays returns the names of the parts that move no bone of the figure's model.
func (f *Figure) Strays() (names []string) {
	for part, bone := range f.bones {
		if bone < 0 {
			names = append(names, f.Parts[part].Name)
		}
	}
	return names
}

func (f *Figure) bind(m *Model) {
	f.model, f.bones = m, make([]int, len(f.Parts))
	for i := range f.Parts {
		f.bones[i] = slices.IndexFunc(m.Bones, func(b Bone) bool { return b.Name == f.Parts[i].Name })
	}
}

func (f *Figure) skinOf(surfaces, coarse []Surface) *Skin {
	rest := make([]physics.Pose, len(f.Parts))
	for i := range f.Parts {
		rest[i] = f.Parts[i].Pose
	}
	skin := NewSkin(surfaces, rest).scaled(f.Height / f.model.Height)
	skin.Coarse = coarse
	return skin
}

// PartAs returns the index of the part that has a role, or −1.
func (f *Figure) PartAs(role Role) int {
	return slices.IndexFunc(f.bones, func(bone int) bool { return bone >= 0 && f.model.Bones[bone].Role == role })
}

// Load is what hangs from a joint.
type Load struct {
	Mass    float64
	Moment  float64 // kg·m: times gravity, the torque that it takes to hold it out level
	Inertia float64 // kg·m², about the joint
}

// LoadOf returns the load of a part and all beyond it, about the joint that holds it. For the first part
// that is the whole figure, about the part itself.
func (f *Figure) LoadOf(part int) (load Load) {
	pivot := vec.Of(f.Parts[part].Position)
	if part > 0 {
		pivot = f.pivot(part)
	}
	var beyond [MaxSkinParts]bool
	for i := part; i < len(f.Parts); i++ {
		if beyond[i] = i == part || beyond[f.Holder(i).A]; beyond[i] {
			body := &f.Parts[i].Body
			inertia := body.Inertia()
			arm := vec.Of(inertia.Center(&body.Pose)).Sub(pivot).Len()
			load.Mass += body.Mass
			load.Moment += vec.Mul(body.Mass, arm)
			load.Inertia += vec.Mul(body.Mass*arm, arm) + slices.Max(inertia.Moments[:])
		}
	}
	return load
}

// pivot returns where a part's joint is at rest.
func (f *Figure) pivot(part int) vec.V {
	return vec.Of(f.Parts[part].Point(f.Holder(part).FrameB.Position))
}
