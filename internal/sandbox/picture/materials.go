package picture

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Warm colours move and cool ones stand still.
var (
	floorColor   = view.RGB(0x4d5668)
	staticColor  = view.RGB(0x808ba1)
	moverColor   = view.RGB(0x5f9fb4)
	playerColor  = view.RGB(0xfff1d6)
	goalColor    = view.RGB(0x5ee6a0)
	earlierColor = view.RGB(0x6fc3ff).Fade(0.3)
	laterColor   = view.RGB(0xffffff).Fade(0.3)

	figureColors = colors(0x62b3f7, 0xf77f64, 0xf5c84e, 0x8fd669, 0xd98ef0)
	// Loose bodies take these by their kind of shape, round and round.
	looseColors = [...][]view.Color{
		colors(0x3cc7b0, 0xf26d8d, 0xf79a4b),
		colors(0xa992f5, 0xe58ad0),
		colors(0xe6a850, 0xd9924a, 0xefbc6b),
		colors(0xe8705a, 0x54b8d6),
		colors(0xc9a384, 0xb08d78, 0xd8bd98),
	}
)

func colors(hexes ...uint32) (list []view.Color) {
	for _, hex := range hexes {
		list = append(list, view.RGB(hex))
	}
	return list
}

const (
	leastFloor    = 6   // m from the middle to the edge, for a static box to get the grid
	leastPlatform = 0.9 // m, likewise, for it to get edges and tiles
)

// materialOf returns how one of a body's shapes is painted.
func materialOf(entity *world.Entity, def *scene.Body, shape *physics.Shape) (material view.Material) {
	// An entity's first body id survives a reset, so its colour does too.
	choice, box := int(entity.Bodies[0]), shape.Kind == physics.BoxKind
	switch {
	case def.Color != 0:
		material.Color = view.RGB(uint32(def.Color))
	case len(entity.Bodies) > 1 && (def.Dynamic() || def.Ghost):
		material.Color = figureColors[choice%len(figureColors)]
	case def.Dynamic():
		kind := shape.Kind
		if len(def.Colliders) > 0 { // a compound is one thing, of one colour
			kind = def.Colliders[0].Shape.Kind
		}
		palette := looseColors[int(kind)%len(looseColors)]
		material.Color = palette[choice%len(palette)]
	case def.Kinematic:
		material.Color = moverColor
	case box && min(shape.Core[0], shape.Core[2]) >= leastFloor:
		material.Color = floorColor
	default:
		material.Color = staticColor
	}
	// Other static boxes are steps and walls, whose seams would only be noise.
	platform := box && !def.Dynamic() && min(shape.Core[0], shape.Core[2]) >= max(leastPlatform, shape.Core[1])
	loose := len(entity.Bodies) == 1 && len(def.Colliders) <= 1
	rolls := loose && shape.Kind == physics.SphereKind || shape.Kind == physics.CylinderKind
	if platform || def.Dynamic() && (box || rolls) || def.Kinematic && loose {
		material.Marked = 255
	}
	if platform || !shape.Convex() {
		material.Tiled = 255
	}
	return material
}
