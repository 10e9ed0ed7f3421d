package picture

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/render/view"
)

// A skin that has a coarse form goes by how many pixels a metre takes where it stands. A low-detail picture
// of a crowd keeps the fine one for the very near, and lets colliders stand for the far.
const (
	fineFrom                       = 45
	crowdFineFrom, crowdCoarseFrom = 135, 36
	crowdBodies                    = 500
)

// reachInRadii is how far the built-in person or its shadow may show from its first body, in that body's radii.
const reachInRadii = 16

// seeThrough is the opacity of a skin over its colliders.
const seeThrough = 0.42

type skinModels struct{ fine, coarse *view.Model }

// modelOf returns what to draw of a skin at a place, which is nil if its colliders will do.
func (b *Builder) modelOf(skin *ragdoll.Skin, at mgl64.Vec3) *view.Model {
	if len(skin.Surfaces) == 0 {
		return nil
	}
	key := &skin.Surfaces[0] // which a skin shares with its copies at other heights
	models, known := b.skins[key]
	if !known {
		if models.fine = view.NewModel(skin.Surfaces, skin.Parts()); skin.Coarse != nil {
			models.coarse = view.NewModel(skin.Coarse, skin.Parts())
		}
		b.skins[key] = models
	}
	size, crowd := b.stage.Camera.PixelsPerMetre(at), b.options.LowDetail && len(b.snapshot.Bodies) >= crowdBodies
	switch {
	case models.coarse == nil, size >= crowdFineFrom, size >= fineFrom && !crowd:
		return models.fine
	case crowd && size < crowdCoarseFrom:
		return nil
	}
	return models.coarse
}

// addSkin draws a skin between the last two ticks of the bodies that move it.
func (b *Builder) addSkin(skin *ragdoll.Skin, bodies []physics.BodyID) {
	s, first := b.snapshot, bodies[0]
	if skin.Coarse != nil && b.stage.Camera.WellOutside(s.States[first].Position, reachInRadii*s.Bodies[first].Radius) {
		b.cover(bodies)
		return
	}
	model := b.modelOf(skin, s.States[first].Position)
	if model == nil {
		return
	}
	var pose physics.Pose
	b.matrices = slices.Grow(b.matrices[:0], len(bodies))[:len(bodies)]
	for part, id := range bodies {
		if b.options.blend(&pose, s, id); !inRange(&pose) || !s.Bodies[id].Visible {
			return
		}
		skin.SetMatrix(&b.matrices[part], part, &pose)
	}
	def := s.Bodies[first].Def
	material := b.material(s.Entity(s.Bodies[first].Entity), first, &def.Shape)
	material.Marked, material.Tiled = 0, 0
	// A level's skin lies in its collider's very surface, and the two would flicker.
	if b.options.Mode == Both && (def.Dynamic() || len(bodies) > 1) {
		material.Color, material.Glow = white.Fade(seeThrough), max(material.Glow, 60)
	} else {
		b.cover(bodies)
	}
	b.stage.AddModel(model, material, b.matrices...)
}

// cover notes that a skin stands for some bodies.
func (b *Builder) cover(bodies []physics.BodyID) {
	for _, id := range bodies {
		b.covered[id] = true
	}
}
