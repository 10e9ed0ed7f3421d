package world

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	// obstacleMargin is how far, in metres, beyond the reach of a predicted walk bodies still count.
	obstacleMargin = 1.5
	// fastestObstacle is the speed in m/s above which a loose body is left out of a prediction: it
	// would hit with infinite mass, and what a blow does is for the server to say.
	fastestObstacle = 1.5 * walkSpeed
)

// NewPrediction returns a client's world, which is empty until [World.Correct] fills it. It never
// holds more than the local player's character and what that could walk into.
func NewPrediction(truth *Snapshot, options Options) *World {
	options.Hz, options.KeepAwake, options.NoPlayer, options.Role = truth.Hz, true, true, Client
	return New(&scene.Scene{Gravity: truth.Scene.Gravity, Player: truth.Scene.Player}, options)
}

// Correct starts a prediction again from the server's snapshot, and repeats the ticks that the
// server has yet to hear of. A character that is not walking is not predicted: the world is left empty.
func (w *World) Correct(truth *Snapshot, unheard [][]Command) {
	*w = *New(w.scene, w.options)
	player := truth.Player(LocalPlayer)
	own := truth.Entity(player.Character.Entity)
	if own == nil || !own.Mode.Has(Simulation) || player.Character.Phase != Walking || !player.Character.inBounds(truth) {
		return
	}
	seconds := 1 / float64(truth.Hz)
	centre := truth.States[player.Character.Capsule]

	e := w.addEntity(own.Name, true)
	w.embody(e, &player.Character, above(centre.Position, -w.physique.centreHeight), centre.Velocity)
	player.Grab = Hold{}
	w.players = []Player{player}
	// With no tick to repeat, drawing still needs somewhere to blend from.
	for _, id := range e.Bodies {
		w.previous[id].Position = vec.Of(w.previous[id].Position).Sub(vec.Of(centre.Velocity).Scale(seconds)).Mgl()
	}
	w.stepped = slices.Clone(e.Bodies)

	horizon := vec.Mul(float64(len(unheard)), seconds) + 0.25 // s, with time for the next snapshot to come
	w.addObstacles(truth, vec.Of(centre.Position), vec.Mul(vec.Of(centre.Velocity).Len()+walkSpeed, horizon)+obstacleMargin)
	for _, commands := range unheard {
		w.step(seconds, commands)
	}
}

// addObstacles copies the bodies near a point that this process does not simulate. They have no
// mass here: nothing moves them but the velocity that the server last gave them.
func (w *World) addObstacles(truth *Snapshot, centre vec.V, reach float64) {
	obstacles := w.addEntity("obstacles", false)
	for i := range truth.Bodies {
		body := &truth.Bodies[i]
		if body.Entity == 0 || vec.Of(truth.States[i].Position).Sub(centre).Len() > reach+body.Radius ||
			!stopsCharacters(body) || truth.Entity(body.Entity).Mode.Has(Simulation) {
			continue
		}
		state := truth.States[i]
		if !within(state.Velocity, scene.MaxSpeed) || !within(state.Spin, scene.MaxSpin) ||
			body.Def.Dynamic() && !within(state.Velocity, fastestObstacle) {
			continue
		}
		state.Rotation, state.Asleep = vec.OfQuat(state.Rotation).Unit().Mgl(), false
		state.Velocity = body.Inertia.VelocityAt(&state, state.Position) // without mass, it turns about its origin
		w.addBody(obstacles, &scene.Body{Body: physics.Body{
			Shape: body.Def.Shape, Colliders: body.Def.Colliders, State: state, Friction: body.Def.Friction, Restitution: body.Def.Restitution,
			Kinematic: body.Def.Kinematic || body.Def.Dynamic(),
		}})
	}
}

// inBounds reports whether an engine may be trusted with the character.
func (c *Character) inBounds(s *Snapshot) bool {
	centre := &s.States[c.Capsule]
	return within(centre.Position, scene.MaxDistance) && within(centre.Velocity, scene.MaxSpeed) && c.carried.Len() <= scene.MaxSpeed &&
		max(math.Abs(c.Heading), math.Abs(c.stride)) < 3*math.Pi && max(math.Abs(c.pace), math.Abs(c.airborne), math.Abs(c.thrust)) <= 1
}

// Carried returns the velocity of what the character last stood on.
func (m *Motion) Carried() vec.V { return m.carried }

// Predictable reports whether a client may act on the command before the server has.
func (c Command) Predictable() bool { return c.Action == Walk || c.Action == Jump || c.Action == Shove }
