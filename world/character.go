package world

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene"
)

// Phase is what a character is doing. It is the same entity in all of them.
type Phase uint8

// The phases, in the order in which they come round.
const (
	Walking Phase = iota // a capsule collides, and the limbs are posed around it
	Limp                 // the limbs are a ragdoll
	Rising               // as Walking, but blending from where it lay, and deaf to commands
)

// Outcome is how a round ended.
type Outcome uint8

// The outcomes.
const (
	Playing Outcome = iota
	Arrived
	Fell
)

const (
	hardHit     = 2.0  // m/s that a blow must leave it with to knock it down
	hardLanding = 12.0 // m/s that it must lose at once, as after falling 7 m
	restSpeed   = 0.25 // m/s under which every limb must stay for restTime
	restTime    = 0.6  // s
	riseTime    = 0.9  // s
)

// Character is a player's figure. Its entity has a figure's parts, in order, and then the capsule.
type Character struct {
	Entity     EntityID // zero if the player has none
	Capsule    physics.BodyID
	Start      scene.Player
	Phase      Phase
	Outcome    Outcome // always Playing in a scene with no goal
	RoundTicks int64   // since it entered, until the outcome
	Motion

	phaseTicks int               // spent at rest while limp, or rising
	fallen     ragdoll.LocalPose // how it lay
}

// eachCharacter runs one stage of a tick for the characters that this process simulates.
func (w *World) eachCharacter(seconds float64, stage func(*World, *Player, float64)) {
	for i := range w.players {
		if e := w.entity(w.players[i].Character.Entity); e != nil && e.Mode.Has(Simulation) {
			stage(w, &w.players[i], seconds)
		}
	}
}

func (w *World) enter(id PlayerID, feet mgl64.Vec3, heading float64) {
	c := &w.player(id).Character
	if c.Entity != 0 || !w.fits(len(w.physique.Parts)+1) {
		return
	}
	e := w.addEntity(fmt.Sprintf("player %d", id+1), id == LocalPlayer)
	*c = Character{Entity: e.ID, Start: scene.Player{Position: feet, Heading: heading}, Motion: Motion{Heading: heading}}
	w.embody(e, c, feet, mgl64.Vec3{})
	w.bodies[c.Capsule].Visible = false
}

// embody gives a character's entity its limbs and its capsule.
func (w *World) embody(e *Entity, c *Character, feet, velocity mgl64.Vec3) {
	poses := w.physique.Pose(new(w.gait(&c.Motion, feet)))
	for i := range w.physique.Parts {
		w.addBody(e, w.physique.posedLimb(e, i, poses[i]))
	}
	capsule := w.physique.capsule(e, feet)
	capsule.Velocity = velocity
	c.Entity, c.Capsule = e.ID, w.addBody(e, capsule)
}

func (w *World) feet(c *Character) mgl64.Vec3 {
	return above(w.state(c.Capsule).Position, -w.physique.centreHeight)
}

// respawn brings back a character that fell off the world.
func (w *World) respawn(c *Character) {
	c.Motion = Motion{Heading: c.Start.Heading}
	w.stand(c, c.Start.Position, Walking, new(w.physique.Pose(new(w.gait(&c.Motion, c.Start.Position)))))
}

// react answers what the step did to a character.
func (w *World) react(p *Player, seconds float64) {
	c := &p.Character
	if c.Phase == Limp {
		c.lastChange = vec.V{}
		w.lie(c, seconds)
	} else {
		w.poseLimbs(c, seconds)
		if w.wasHit(c, seconds) {
			w.goLimp(c, w.unseenBlow(c, seconds))
		}
	}
	w.judge(c)
}

// wasHit tells a blow from running into a wall, which only takes the character's own speed away.
func (w *World) wasHit(c *Character, seconds float64) bool {
	velocity := vec.Of(w.state(c.Capsule).Velocity)
	change := velocity.Sub(c.intended)
	push := change.Sub(vec.Of(w.scene.Gravity).Scale(seconds))
	// A blow that comes at the very end of a tick is shared with the next.
	if c.lastChange.Dot(push) > 0 {
		push = push.Add(c.lastChange)
	}
	c.lastChange = change
	if push.Unit().Y > steepestGround {
		return push.Len() > hardLanding
	}
	return min(push.Len(), velocity.Sub(c.carried).Dot(push.Unit())) > hardHit
}

func (w *World) poseLimbs(c *Character, seconds float64) {
	pose := w.gait(&c.Motion, w.feet(c))
	if c.Phase == Rising {
		w.bookClimb(c)
		c.phaseTicks++
		c.fallen.Shift(c.carried.Scale(seconds))
		part := min(float64(c.phaseTicks)*seconds/riseTime, 1)
		pose = w.rise(c, pose, part)
		if part == 1 {
			c.Phase = Walking
		}
	}
	poses, limbs := w.physique.Pose(&pose), w.physique.limbs(w.entity(c.Entity))
	for i, id := range limbs {
		w.keep(w.engine.SetState(id, moving(w.previous[id], poses[i], seconds)))
	}
	w.stepped = append(w.stepped, limbs...)
}

// lie keeps the idle capsule with the ragdoll, and gets up once that has been at rest for a while,
// as seen from what it lies on.
func (w *World) lie(c *Character, seconds float64) {
	var limbs ragdoll.Poses
	ids := w.physique.limbs(w.entity(c.Entity))
	pelvis := w.state(ids[0]).Position
	floor, grounded := w.groundUnder(c, vec.Of(pelvis), w.physique.centreHeight)
	c.phaseTicks++
	for i, id := range ids {
		limbs[i] = w.state(id).Pose
		beneath := Hit{Body: floor.Body, Entity: floor.Entity, Point: limbs[i].Position}
		if vec.Of(w.state(id).Velocity).Sub(w.carriedBy(beneath)).Len() > restSpeed {
			c.phaseTicks = 0
		}
	}
	if slices.ContainsFunc(w.players, func(p Player) bool { return w.holds(&p.Grab, c.Entity) }) {
		c.phaseTicks = 0
	}
	w.keep(w.engine.SetState(c.Capsule, physics.State{Pose: physics.At(pelvis)}))
	w.stepped = append(w.stepped, c.Capsule)
	if float64(c.phaseTicks)*seconds < restTime {
		return
	}
	feet := above(pelvis, -w.physique.Parts[0].Reach(limbs[0].Rotation, up.Scale(-1).Mgl()))
	if grounded {
		feet = floor.Point
	}
	c.fallen, c.Motion = w.physique.LocalPoseOf(&limbs), Motion{Heading: risingHeading(w.physique.Turned(0, limbs[0]))}
	w.stand(c, feet, Rising, &limbs)
}

// judge ends the round at the goal or below the course.
func (w *World) judge(c *Character) {
	goal := w.scene.Goal
	if goal == nil || c.Outcome != Playing {
		return
	}
	c.RoundTicks++
	switch centre := vec.Of(w.state(c.Capsule).Position); {
	case centre.Sub(vec.Of(goal.Position)).Len() < goal.Radius+w.physique.radius:
		c.Outcome = Arrived
	case centre.Y < goal.FallHeight:
		c.Outcome = Fell
	}
}
