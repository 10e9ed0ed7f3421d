package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	gripAcceleration = 45.0 // m/s² that the hand can give to all that it holds
	gripBraking      = 20.0 // m/s² that it plans with, so that it stops at the target
	gripRate         = 16.0 // 1/s at which it closes the distance
	gripSpeed        = 20.0 // m/s at most
	gripFriction     = 0.3  // N·m for each kg of the held body, so that it stops spinning
	gripLoad         = 60.0 // the most that it lifts by one body, in that body's masses
)

// Hold is a player's grip on a body: a joint of limited strength to an unseen kinematic hand, so
// that the solver itself carries the load and accounts for the work.
type Hold struct {
	Hand   EntityID // zero when nothing is held
	Body   physics.BodyID
	Anchor mgl64.Vec3 // in the body's own space
	Target mgl64.Vec3

	lastTarget, pace vec.V // pace is the target's smoothed velocity, which a throw takes on
}

func (w *World) grab(c Command) {
	w.release(&w.player(c.Player).Grab)
	if p := w.playerOf(c.Entity); p != nil && c.Entity != 0 {
		w.goLimp(&p.Character, vec.V{})
	}
	id, ok := w.movablePart(c)
	if !ok || !w.fits(1) {
		return
	}
	body, state := w.bodies[id], *w.state(id)
	// The body may have moved since the click, or be elsewhere in this pane.
	anchor := state.Inverse().Point(c.Point)
	for i := range anchor {
		var along mgl64.Vec3
		along[i] = 1
		anchor[i] = min(max(anchor[i], -body.Def.Reach(mgl64.QuatIdent(), along.Mul(-1))), body.Def.Reach(mgl64.QuatIdent(), along))
	}
	load, now := 0.0, w.Snapshot()
	held, _ := now.assembly(id)
	for _, other := range held {
		load += w.bodies[other].Inertia.Mass
	}

	def := &scene.Body{Body: physics.Body{Shape: physics.Sphere(0.05), Kinematic: true, Ghost: true}}
	def.Pose = state.Mul(physics.At(anchor))
	entity := w.addEntity("hand", false)
	hand := w.addBody(entity, def)
	w.bodies[hand].Visible = false
	_, err := w.engine.AddJoint(physics.Joint{
		A: hand, B: id, FrameA: physics.At(mgl64.Vec3{}), FrameB: physics.At(anchor),
		Friction: gripFriction * body.Inertia.Mass,
		Strength: gripAcceleration * min(load, gripLoad*body.Inertia.Mass),
	})
	w.keep(err)
	w.setState(id, state)
	w.player(c.Player).Grab = Hold{Hand: entity.ID, Body: id, Anchor: anchor, Target: c.Point, lastTarget: vec.Of(c.Point)}
}

// pull puts the hand back on its anchor and sends it towards the target. However far the target
// is, the joint is then never stretched by more than one tick's travel.
func (w *World) pull(h *Hold, seconds float64) {
	if h.Hand == 0 {
		return
	}
	hand := physics.State{Pose: w.state(h.Body).Mul(physics.At(h.Anchor))}
	target, share := vec.Of(h.Target), closed(gripRate, seconds)
	h.pace = h.pace.Lerp(target.Sub(h.lastTarget).Scale(1/seconds).Limit(gripSpeed), share)
	h.lastTarget = target
	toGo := target.Sub(vec.Of(hand.Position))
	stoppable := math.Sqrt(2 * gripBraking * toGo.Len())
	hand.Velocity = toGo.Scale(share / seconds).Limit(stoppable).Add(h.pace).Limit(gripSpeed).Mgl()
	w.keep(w.engine.SetState(w.entity(h.Hand).Bodies[0], hand))
}

func (w *World) release(h *Hold) {
	if hand := h.Hand; hand != 0 {
		*h = Hold{}
		w.removeEntity(hand)
	}
}

// releaseAll makes every player let go of an entity.
func (w *World) releaseAll(id EntityID) {
	for i := range w.players {
		if h := &w.players[i].Grab; w.holds(h, id) {
			w.release(h)
		}
	}
}

func (w *World) holds(h *Hold, id EntityID) bool { return h.Hand != 0 && w.bodies[h.Body].Entity == id }
