package picture

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Builder puts snapshots on stages. It makes the model of each shape and skin once, and keeps it for
// as long as the scene is the same. The zero Builder is ready to use.
type Builder struct {
	scene  *scene.Scene
	shapes map[physics.Shape]*view.Model
	skins  map[*ragdoll.Surface]skinModels

	// Of the snapshot in hand.
	stage    *view.Stage
	snapshot *world.Snapshot
	options  *Options
	own      world.EntityID // the local player's character
	covered  []bool         // by body: a skin stands for it
	matrices []ragdoll.Matrix
	joints   jointIndex
}

// Stage adds every visible body to a stage.
func (b *Builder) Stage(stage *view.Stage, s *world.Snapshot, o *Options) {
	if b.scene != s.Scene {
		b.scene, b.shapes, b.skins = s.Scene, map[physics.Shape]*view.Model{}, map[*ragdoll.Surface]skinModels{}
	}
	b.stage, b.snapshot, b.options, b.own = stage, s, o, s.Player(world.LocalPlayer).Character.Entity
	b.covered = append(b.covered[:0], make([]bool, len(s.Bodies))...)
	if o.Mode != Colliders {
		for skin, bodies := range s.Skinned() {
			b.addSkin(skin, bodies)
		}
	}
	var pose physics.Pose
	for i := range s.Entities {
		for _, id := range s.Entities[i].Bodies {
			if b.covered[id] && !o.Ghosts || !s.Bodies[id].Visible {
				continue
			}
			if !b.covered[id] {
				o.blend(&pose, s, id)
				b.addBody(&s.Entities[i], id, &pose, view.Color{})
			}
			if o.Ghosts {
				b.addGhosts(&s.Entities[i], id)
			}
		}
	}
	b.addRopes()
	stage.NearestFirst()
	if goal := s.Scene.Goal; goal != nil {
		shape, pose := physics.Sphere(goal.Radius), physics.At(goal.Position)
		stage.Add(&shape, &pose, view.Material{Color: goalColor.Fade(0.8), Glow: 240})
	}
}

// material returns how one of a body's shapes is painted just now.
func (b *Builder) material(entity *world.Entity, id physics.BodyID, shape *physics.Shape) view.Material {
	material := materialOf(entity, b.snapshot.Bodies[id].Def, shape)
	if b.snapshot.States[id].Asleep {
		material.Sleep = 255
	}
	if entity.ID == b.own {
		material.Color = playerColor
	}
	if entity.ID == b.options.Selected {
		material.Glow = 150
	}
	return material
}

// addBody adds a body's colliders, as ghosts if they are given a colour.
func (b *Builder) addBody(entity *world.Entity, id physics.BodyID, pose *physics.Pose, ghost view.Color) {
	if !inRange(pose) {
		return
	}
	add := func(shape *physics.Shape, pose *physics.Pose) {
		if ghost == (view.Color{}) {
			b.addShape(shape, pose, b.material(entity, id, shape))
		} else {
			b.addShape(shape, pose, view.Material{Color: ghost, Glow: 120})
		}
	}
	// For a crowd, [physics.Body.AllColliders] and a product of poses would double the time.
	def := b.snapshot.Bodies[id].Def
	if len(def.Colliders) == 0 {
		add(&def.Shape, pose)
	}
	for i := range def.Colliders {
		placed := pose.Mul(def.Colliders[i].Pose)
		add(&def.Colliders[i].Shape, &placed)
	}
}

// addShape draws any shape from its own triangles, unless the stage has a quicker way.
func (b *Builder) addShape(shape *physics.Shape, pose *physics.Pose, material view.Material) {
	switch {
	case shape.Kind == physics.BoxKind && material.Color == floorColor:
		b.stage.AddFloor(shape, pose, material)
	case view.HasMesh(shape.Kind):
		b.stage.Add(shape, pose, material)
	default:
		// Shapes that differ only in their extents share one model, stretched.
		modelled, stretch := *shape, mgl64.Vec3{1, 1, 1}
		if modelled == (physics.Shape{Kind: shape.Kind, Core: shape.Core}) {
			modelled.Core, stretch = stretch, shape.Core
		}
		model := b.shapes[modelled]
		if model == nil {
			model = view.ShapeModel(modelled)
			b.shapes[modelled] = model
		}
		b.stage.AddModel(model, material, matrixOf(pose, stretch))
	}
}

func matrixOf(pose *physics.Pose, stretch mgl64.Vec3) (m ragdoll.Matrix) {
	turn := pose.Rotation.Mat4()
	for row := range m {
		for column, by := range stretch {
			m[row][column] = float32(turn.At(row, column) * by)
		}
		m[row][3] = float32(pose.Position[row])
	}
	return m
}

func (b *Builder) addGhosts(entity *world.Entity, id physics.BodyID) {
	const leastMove = 0.002 // m in a tick; a ghost nearer than that only flickers on its body
	earlier, later := &b.snapshot.Previous[id], &b.snapshot.States[id].Pose
	if later.Position.Sub(earlier.Position).Len() > leastMove {
		b.addBody(entity, id, earlier, earlierColor)
		b.addBody(entity, id, later, laterColor)
	}
}
