package world

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	dropHeight = 0.6 // m between a spawn's point and the lowest that the new thing can reach
	mostLean   = 0.9 // rad from upright, for a new ragdoll or capsule
)

type prop struct {
	name string
	body physics.Body
}

var props = map[Action]prop{
	Shoot:        {"shot", physics.Body{Shape: physics.Sphere(0.15), Mass: 10, Friction: 0.6, Restitution: 0.3}},
	SpawnCrate:   {"crate", physics.Body{Shape: physics.Box(0.3, 0.3, 0.3), Mass: 15, Friction: 0.6}},
	SpawnBall:    {"ball", physics.Body{Shape: physics.Sphere(0.3), Mass: 8, Friction: 0.6, Restitution: 0.6}},
	SpawnCapsule: {"capsule", physics.Body{Shape: physics.Capsule(0.2, 0.3), Mass: 10, Friction: 0.6}},
}

// spawn carries out a queued command that creates something or takes a player out.
func (w *World) spawn(c Command) {
	switch c.Action {
	case Enter:
		heading := 0.0
		if w.scene.Player != nil {
			heading = w.scene.Player.Heading
		}
		w.enter(c.Player, c.Point, heading)
	case Leave:
		w.leave(c.Player)
	case SpawnRagdoll:
		w.spawnRagdoll(c.Point)
	default:
		w.spawnProp(c)
	}
}

func (w *World) spawnProp(c Command) {
	if !w.fits(1) {
		return
	}
	kind := props[c.Action]
	def := &scene.Body{Body: kind.body, Name: w.nextName(kind.name)}
	def.Pose = physics.At(above(c.Point, dropHeight+def.BoundingRadius()))
	switch c.Action {
	case Shoot:
		def.Position, def.Velocity = c.Point, c.Vector
	case SpawnCapsule:
		def.Rotation = w.randomLean()
	}
	w.addBody(w.addEntity(def.Name, false), def)
}

func (w *World) spawnRagdoll(point mgl64.Vec3) {
	f := ragdoll.HumanoidFigure()
	if !w.fits(len(f.Parts)) {
		return
	}
	entity := w.addEntity(w.nextName("ragdoll"), false)
	at := physics.Pose{Position: above(point, dropHeight), Rotation: w.randomLean()}
	for i, part := range f.Parts {
		part.Pose = at.Mul(part.Pose)
		w.addBody(entity, limb(entity, f, i, part.Body))
	}
	w.joinLimbs(entity, f)
}

func limb(e *Entity, f *ragdoll.Figure, part int, body physics.Body) *scene.Body {
	def := &scene.Body{Body: body, Name: e.Name + "/" + f.Parts[part].Name, Group: e.Name, Skin: f.Skin, Part: part}
	if part == 0 {
		def.Figure = f
	}
	return def
}

func (w *World) joinLimbs(e *Entity, f *ragdoll.Figure) {
	for _, joint := range f.Joints {
		joint.A, joint.B = e.Bodies[joint.A], e.Bodies[joint.B]
		w.addJoint(joint)
	}
}

func (w *World) nextName(kind string) string { return fmt.Sprintf("%s #%d", kind, w.lastEntity+1) }

func above(point mgl64.Vec3, height float64) mgl64.Vec3 {
	return vec.Of(point).Add(vec.V{Y: height}).Mgl()
}

// randomLean returns a rotation to any heading, tipped forwards or backwards.
func (w *World) randomLean() mgl64.Quat {
	return vec.Turn(up, w.randomUpTo(math.Pi)).Mul(vec.Turn(sideways, w.randomUpTo(mostLean))).Mgl()
}

// randomUpTo returns a number from −most to most.
func (w *World) randomUpTo(most float64) float64 {
	return vec.Mul(float64(int32(w.random.Uint64()>>32)), most/(1<<31))
}
