package ragdoll

import (
	"slices"
	"sync"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

var (
	shirtColor   = [4]uint8{255, 255, 255, 255} // tinted
	skinColor    = [4]uint8{222, 178, 144, 255}
	hairColor    = [4]uint8{74, 54, 44, 255}
	trouserColor = [4]uint8{66, 80, 108, 255}
	shoeColor    = [4]uint8{236, 234, 228, 255}
)

// BuiltIn is the name of the built-in humanoid, as a rig and as a skin.
const BuiltIn = "humanoid"

// HumanoidFigure returns [Humanoid] with its body: a person whose shirt takes the colour of the parts.
func HumanoidFigure() *Figure { return humanoidFigure() }

var humanoidFigure = sync.OnceValue(func() *Figure {
	rig := Humanoid()
	_, joints := rig.Place(physics.At(vec.V{}.Mgl()))
	f, _ := NewFigure(BuiltIn, rig.Parts, joints) // they are a tree
	f.SkinFile, f.Height = BuiltIn, 1.75

	lofts := slices.Concat(trunkLofts(rig), headLofts(rig), armLofts(rig, "left ", 1), armLofts(rig, "right ", -1),
		legLofts(rig, "left ", 1), legLofts(rig, "right ", -1))
	surfaces := stretch(lofts, false)
	f.bind(modelOf(f, surfaces))
	f.Skin = f.skinOf(surfaces, stretch(lofts, true))
	return f
})

// modelOf makes a bone of each part, so that a rig with other bodies can wear the same skin.
func modelOf(f *Figure, surfaces []Surface) *Model {
	m := &Model{Height: f.Height}
	for i, part := range f.Parts {
		bone := Bone{Name: part.Name, Parent: -1, Position: vec.Of(part.Position), Role: Role(part.Name)}
		if i > 0 {
			bone.Parent, bone.Position = int(f.Holder(i).A), f.pivot(i)
		}
		m.Bones = append(m.Bones, bone)
	}
	for _, surface := range surfaces {
		mesh := Mesh{surface, make([]Influence, len(surface.Vertices))}
		for i, v := range surface.Vertices {
			for j, part := range v.Parts {
				mesh.Influences[i].Bones[j], mesh.Influences[i].Weights[j] = uint16(part), float32(v.Weights[j])/255
			}
		}
		m.Meshes = append(m.Meshes, mesh)
	}
	return m
}

func stretch(lofts []loft, coarse bool) []Surface {
	shirt, rest := Surface{Material: Material{Tinted: true}}, Surface{}
	for _, l := range lofts {
		if l.color == shirtColor {
			l.addTo(&shirt, coarse)
		} else {
			l.addTo(&rest, coarse)
		}
	}
	shirt.SmoothNormals()
	rest.SmoothNormals()
	return []Surface{shirt, rest}
}

// bold and fine return a rib that is centred on x = 0; the coarse body has only the bold ones.
func bold(y, z, width, depth float64) rib { return rib{y: y, z: z, width: width, depth: depth} }

func fine(y, z, width, depth float64) rib {
	return rib{y: y, z: z, width: width, depth: depth, detail: true}
}

func (r rib) sloped(slope float64) rib {
	r.slope = slope
	return r
}

func (r rib) aside(x float64) rib {
	r.x = x
	return r
}

func trunkLofts(rig Rig) []loft {
	spine := []seam{{1.515, 0.035, rig.Index("chest")}, {1.225, 0.085, rig.Index("abdomen")}, {1.06, 0.075, rig.Index("pelvis")}}
	shirt := loft{turn: vec.Identity(), sides: 16, color: shirtColor, top: rig.Index("chest"), seams: spine[1:], ribs: []rib{
		fine(0.985, 0, 0.15, 0.1), bold(0.975, 0, 0.168, 0.115), fine(1.03, 0.002, 0.16, 0.11), fine(1.08, 0.004, 0.152, 0.105),
		bold(1.14, 0.006, 0.148, 0.103), fine(1.21, 0.008, 0.154, 0.108), fine(1.28, 0.008, 0.166, 0.118),
		bold(1.35, 0.006, 0.178, 0.122), fine(1.41, 0, 0.192, 0.113), bold(1.452, -0.005, 0.205, 0.092),
		fine(1.478, -0.008, 0.165, 0.074), bold(1.507, -0.008, 0.048, 0.048).sloped(-0.01),
	}}
	seat := loft{turn: vec.Identity(), sides: 16, color: trouserColor, top: rig.Index("pelvis"), ribs: []rib{
		bold(0.825, 0, 0, 0), fine(0.84, -0.002, 0.075, 0.066), bold(0.885, -0.006, 0.152, 0.1), fine(0.94, -0.004, 0.163, 0.109),
		bold(1, 0, 0.15, 0.1),
	}}
	head := loft{turn: vec.Identity(), sides: 14, color: skinColor, top: rig.Index("head"), seams: spine[:1], ribs: []rib{
		bold(1.47, -0.01, 0.058, 0.054), fine(1.51, -0.006, 0.048, 0.05), bold(1.548, 0, 0.047, 0.052).sloped(-0.016),
		fine(1.556, 0.016, 0.058, 0.072).sloped(-0.026), bold(1.585, 0.014, 0.07, 0.087).sloped(-0.015),
		fine(1.625, 0.008, 0.078, 0.095), bold(1.675, 0.005, 0.08, 0.097), fine(1.715, 0.003, 0.064, 0.08), bold(1.74, 0, 0, 0),
	}}
	return []loft{shirt, seat, head}
}

// headLofts returns the hair and the features, which show which way the head is turned.
func headLofts(rig Rig) []loft {
	onHead := func(sides int, color [4]uint8, ribs ...rib) loft {
		return loft{turn: vec.Identity(), sides: sides, color: color, top: rig.Index("head"), ribs: ribs}
	}
	bead := func(color [4]uint8, centre, half vec.V) loft {
		at := func(height, size float64) rib {
			return fine(centre.Y+half.Y*height, centre.Z, half.X*size, half.Z*size).aside(centre.X)
		}
		return onHead(6, color, at(-1, 0), at(-0.5, 1), at(0.5, 1), at(1, 0))
	}
	lofts := []loft{
		onHead(14, hairColor, fine(1.644, 0.004, 0.07, 0.084).sloped(0.052), bold(1.646, 0.002, 0.086, 0.101).sloped(0.052),
			fine(1.688, 0.001, 0.088, 0.106).sloped(0.032), bold(1.725, 0, 0.072, 0.09).sloped(0.016),
			fine(1.748, 0, 0.04, 0.052).sloped(0.005), bold(1.755, 0, 0, 0)),
		onHead(6, skinColor, fine(1.603, 0.102, 0, 0), fine(1.611, 0.102, 0.015, 0.018), fine(1.655, 0.098, 0, 0)),
	}
	for _, mirror := range []float64{1, -1} {
		lofts = append(lofts,
			bead(hairColor, vec.V{X: 0.032 * mirror, Y: 1.648, Z: 0.092}, vec.V{X: 0.009, Y: 0.009, Z: 0.006}),
			bead(skinColor, vec.V{X: 0.079 * mirror, Y: 1.63, Z: 0.004}, vec.V{X: 0.009, Y: 0.023, Z: 0.014}))
	}
	return lofts
}

// armLofts measures from the shoulder, along the arm.
func armLofts(rig Rig, side string, mirror float64) []loft {
	upperArm, forearm := rig.Index(side+"upper arm"), rig.Index(side+"forearm")
	shoulder := rig.Joints[upperArm-1]
	along := func(sides int, color [4]uint8, ribs ...rib) loft {
		return loft{
			origin: vec.Of(shoulder.Anchor), turn: vec.Arc(down, vec.Of(shoulder.Axis)), sides: sides, color: color, ribs: ribs,
			top: rig.Index("chest"), seams: []seam{{0.02, 0.06, upperArm}, {-0.3, 0.045, forearm}},
		}
	}
	inwards := -mirror
	return []loft{
		along(10, shirtColor, fine(-0.15, 0, 0.04, 0.04), bold(-0.16, 0, 0.051, 0.054), fine(-0.09, 0, 0.054, 0.058),
			bold(-0.02, -0.002, 0.056, 0.063).aside(0.003*inwards), fine(0.018, -0.004, 0.046, 0.056).aside(0.009*inwards),
			bold(0.046, -0.006, 0, 0).aside(0.02*inwards)),
		along(10, skinColor, bold(-0.705, 0.002, 0, 0).aside(0.014*inwards), fine(-0.688, 0.002, 0.011, 0.03).aside(0.009*inwards),
			bold(-0.635, 0.002, 0.017, 0.043), fine(-0.585, 0.002, 0.02, 0.038), bold(-0.545, 0, 0.021, 0.026),
			fine(-0.46, 0, 0.03, 0.034), fine(-0.37, 0, 0.039, 0.042), fine(-0.325, 0, 0.038, 0.04), bold(-0.3, 0, 0.038, 0.04),
			fine(-0.27, 0, 0.039, 0.041), fine(-0.21, 0, 0.043, 0.046), bold(-0.14, 0, 0.044, 0.047)),
		along(6, skinColor, fine(-0.648, 0.062, 0, 0).aside(0.014*inwards), fine(-0.632, 0.056, 0.01, 0.011).aside(0.012*inwards),
			fine(-0.59, 0.034, 0.014, 0.016).aside(0.006*inwards), fine(-0.555, 0.012, 0, 0)),
	}
}

func legLofts(rig Rig, side string, mirror float64) []loft {
	thigh, shin, foot := rig.Index(side+"thigh"), rig.Index(side+"shin"), rig.Index(side+"foot")
	under := vec.V{X: rig.Joints[thigh-1].Anchor[0]}
	leg := loft{
		origin: under, turn: vec.Identity(), sides: 12, color: trouserColor,
		top: rig.Index("pelvis"), seams: []seam{{0.92, 0.08, thigh}, {0.5, 0.06, shin}},
		ribs: []rib{
			fine(0.085, -0.004, 0, 0), bold(0.08, -0.004, 0.043, 0.048), fine(0.18, -0.004, 0.044, 0.048), fine(0.35, -0.008, 0.056, 0.062),
			fine(0.45, -0.002, 0.054, 0.058), bold(0.5, 0.003, 0.056, 0.06), fine(0.55, 0.003, 0.06, 0.064), fine(0.68, 0.003, 0.072, 0.079),
			bold(0.82, 0, 0.082, 0.09).aside(-0.005 * mirror), fine(0.9, -0.003, 0.082, 0.094).aside(-0.01 * mirror),
			fine(0.96, -0.003, 0.07, 0.08).aside(-0.016 * mirror), bold(1, 0, 0, 0).aside(-0.03 * mirror),
		},
	}
	shoe := loft{origin: under, turn: vec.Identity(), sides: 12, color: shoeColor, top: foot, ribs: []rib{
		bold(0, 0.06, 0, 0), bold(0, 0.06, 0.046, 0.123), fine(0.012, 0.06, 0.051, 0.129), bold(0.042, 0.056, 0.048, 0.122),
		fine(0.068, 0.026, 0.042, 0.085), fine(0.1, 0, 0.036, 0.046), bold(0.11, -0.004, 0, 0),
	}}
	return []loft{leg, shoe}
}
