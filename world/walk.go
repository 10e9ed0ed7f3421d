package world

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// A character's timers, in seconds. They run in whole ticks, so that no frame rate changes them.
const (
	jumpBufferTime = 0.1  // before landing, in which a jump may be asked for
	coyoteTime     = 0.1  // after leaving the ground, in which a jump still works
	shoveCooldown  = 0.75 // at least, from one shove to the next
)

// ticksIn returns the number of ticks that is nearest to a time, and at least one.
func (w *World) ticksIn(seconds float64) int {
	return max(1, int(math.Round(seconds*float64(w.options.Hz))))
}

const (
	walkSpeed          = 4.0  // m/s
	jumpSpeed          = 5.0  // m/s
	groundAcceleration = 40.0 // m/s²
	airAcceleration    = 16.0 // m/s²
	turnRate           = 12.0 // rad/s
	steepestGround     = 0.6  // the least y of a normal that it can stand on
	groundSlack        = 0.03 // m that the ground may be below its feet
	footSpread         = 0.2  // m from its middle within which an edge holds it
	takeOffSpeed       = 2.0  // m/s upwards at which it has left the ground, however near
	stillSpeed         = 1e-3 // m/s of change that is not worth waking it for

	shoveReach   = 1.0   // m, both to the middle of the shove and around that
	shoveSpeed   = 5.0   // m/s, given to a light body
	shoveImpulse = 300.0 // N·s, the most that one body takes
	shoveLift    = 0.35  // its slope upwards
)

// Motion is all that a walking character carries from one tick to the next, besides its capsule.
type Motion struct {
	Heading       float64 // radians about Y; zero faces +Z
	ShoveCooldown int     // ticks until it can shove again

	jumpBuffer, coyote int   // ticks left, this one included
	carried            vec.V // the velocity of what it last stood on
	intended           vec.V // the capsule's velocity before the step
	lastChange         vec.V // what the step before did to that
	stride             float64
	thrust             float64 // seconds for which a shove still shows in the arms
	pace, airborne     float64 // from 0 to 1, eased, for the gait
}

func (w *World) intend(c *Character, action Action) {
	if c.Entity == 0 || c.Phase != Walking || c.Outcome != Playing {
		return
	}
	switch {
	case action == Jump:
		c.jumpBuffer = w.ticksIn(jumpBufferTime) + 1
	case action == GoLimp:
		w.goLimp(c, vec.V{})
	case c.ShoveCooldown == 0:
		c.ShoveCooldown, c.thrust = w.ticksIn(shoveCooldown), thrustTime
		facing := vec.Turn(up, c.Heading).Rotate(vec.V{Z: 1})
		centre := vec.Of(w.state(c.Capsule).Position).Add(facing.Scale(shoveReach))
		w.kickAround(centre, shoveReach, c.Entity, func(body *Body, _ vec.V, _ float64) vec.V {
			return facing.Add(vec.V{Y: shoveLift}).Scale(min(shoveSpeed, shoveImpulse/body.Inertia.Mass))
		})
	}
}

// steer sets the capsule's velocity for the coming step. The capsule has no friction: this is its feet.
func (w *World) steer(p *Player, seconds float64) {
	c := &p.Character
	if c.Phase == Limp {
		return
	}
	state := *w.state(c.Capsule)
	velocity := vec.Of(state.Velocity)
	slope, grounded := w.findFooting(c, vec.Of(state.Position), velocity)
	w.brace(c, slope)

	walk, acceleration := vec.Of(p.Walk), airAcceleration
	if c.Phase != Walking || c.Outcome != Playing {
		walk = vec.V{}
	}
	if grounded {
		acceleration = groundAcceleration
	}
	change := walk.Scale(walkSpeed).Add(c.carried).Sub(velocity)
	change.Y = 0
	change = change.Limit(acceleration * seconds)
	if c.jumpBuffer > 0 && c.coyote > 0 {
		c.jumpBuffer, c.coyote = 0, 0
		change.Y = jumpSpeed + max(c.carried.Y, 0) - velocity.Y
	}

	c.intended = velocity.Add(change)
	if change.Len() > stillSpeed {
		state.Velocity = c.intended.Mgl()
		w.setState(c.Capsule, state)
	}
	if walk != (vec.V{}) {
		turn := math.Remainder(vec.Atan2(walk.X, walk.Z)-c.Heading, 2*math.Pi)
		most := vec.Mul(turnRate, seconds)
		c.Heading = math.Remainder(c.Heading+min(max(turn, -most), most), 2*math.Pi)
	}
	c.advanceGait(w.physique.moves.Run, grounded, seconds)
}

// brace holds the character against the slope that it stands on, given by its normal, or by zero in
// the air. Setting its velocity alone would let it slide by a little in every tick.
func (w *World) brace(c *Character, slope vec.V) {
	const level = 1e-6 // m/s² along the ground that are put down to rounding
	var push Push
	if downhill := slope.Cross(vec.Of(w.scene.Gravity).Cross(slope)); downhill.Len() > level {
		push.Force = downhill.Scale(-w.bodies[c.Capsule].Inertia.Mass).Mgl()
	}
	if push != w.pushes[c.Capsule] {
		w.setPush(c.Capsule, push)
	}
}

// findFooting returns the normal of what the character stands on, if anything, and then renews its coyote time.
func (w *World) findFooting(c *Character, centre, velocity vec.V) (normal vec.V, grounded bool) {
	ground, ok := w.groundUnder(c, centre, w.physique.centreHeight+groundSlack+footSpread/2)
	if !ok {
		return vec.V{}, false
	}
	carried := w.carriedBy(ground)
	// The round foot of the capsule sits higher on a slope than on the flat.
	onSlope := w.physique.centreHeight - w.physique.radius + w.physique.radius/ground.Normal[1]
	if ground.Distance > onSlope+groundSlack || velocity.Sub(carried).Dot(vec.Of(ground.Normal)) > takeOffSpeed {
		return vec.V{}, false
	}
	c.carried, c.coyote = carried, w.ticksIn(coyoteTime)+1
	return vec.Of(ground.Normal), true
}

// carriedBy returns the velocity of the ground at a hit. Only what nothing can push counts as moving.
func (w *World) carriedBy(ground Hit) vec.V {
	if ground.Entity == 0 || !w.bodies[ground.Body].Def.Kinematic {
		return vec.V{}
	}
	return vec.Of(w.state(ground.Body).VelocityAt(ground.Point))
}

// stopsCharacters reports whether a body collides with those on layer 0, where characters are.
func stopsCharacters(body *Body) bool { return body.Def.CollidesWith(&physics.Body{}) }

// groundUnder returns the nearest ground below a point or below a ring around it.
func (w *World) groundUnder(c *Character, from vec.V, reach float64) (Hit, bool) {
	now := w.Snapshot()
	solid := func(body *Body) bool { return body.Entity != c.Entity && stopsCharacters(body) }
	var nearest Hit
	found := false
	for _, offset := range [...]vec.V{{}, {X: footSpread}, {X: -footSpread}, {Z: footSpread}, {Z: -footSpread}} {
		hit, ok := now.cast(from.Add(offset), up.Scale(-1), reach, solid)
		if ok && hit.Normal[1] > steepestGround && (!found || hit.Distance < nearest.Distance) {
			nearest, found = hit, true
			if offset == (vec.V{}) && hit.Distance < w.physique.centreHeight+groundSlack {
				break
			}
		}
	}
	nearest.Point[0], nearest.Point[2] = from.X, from.Z
	return nearest, found
}

func (w *World) countDown(p *Player, seconds float64) {
	c := &p.Character
	c.thrust = max(c.thrust-seconds, 0)
	c.jumpBuffer, c.coyote, c.ShoveCooldown = max(c.jumpBuffer-1, 0), max(c.coyote-1, 0), max(c.ShoveCooldown-1, 0)
}
