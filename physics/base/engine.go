package base

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/exact"
	"github.com/stallbox/stallbox/physics/vec"
)

// Engine has the methods of [physics.FullEngine] that need no solver. Its exported methods are those alone,
// so that an engine can embed it.
type Engine struct {
	world       *collide.World
	gravity     vec.V
	rolls       bool          // see [Options]
	traits      []traits      // by body id
	notable     []int32       // by body id: the size of island up to which its traits can matter to the choice of solver
	joints      []exact.Joint // by id, which is the slot that collide gave it
	jointTraits []jointTraits // likewise
	loaded      []int32       // joints whose load is the exact solver's
	broken      []physics.JointID
	work        float64

	unclassified []physics.BodyID // bodies whose joints have changed
	walk         articulation
	census       census

	// Of all that was ever added. They spare most scenes a pass over their links.
	anyBouncy, anyRolling, anyFilterOnly, anyLong bool
	lightest, heaviest                            float64
}

// Options suit the base to its engine.
type Options struct {
	collide.Options
	// Rolls says that the engine's own solver has rolling friction.
	Rolls bool
}

// New returns an empty engine, and its solver's side.
func New(gravity mgl64.Vec3, options Options) (*Engine, *Stepper) {
	e := &Engine{world: collide.New(gravity, options.Options), gravity: vec.Of(gravity), rolls: options.Rolls, lightest: math.Inf(1)}
	return e, newStepper(e)
}

// AddBody implements [physics.Engine].
func (e *Engine) AddBody(id physics.BodyID, body physics.Body) error {
	if id < 0 || e.world.Has(id) {
		return fmt.Errorf("cannot add body %d: the id is negative or in use", id)
	}
	inertia, err := body.CheckedInertia()
	if err != nil {
		return fmt.Errorf("cannot add body %d: %w", id, err)
	}
	e.world.AddBody(id, body)
	e.traits = append(e.traits, make([]traits, len(e.States())-len(e.traits))...)
	e.traits[id], e.anyBouncy = newTraits(&body, &inertia), e.anyBouncy || body.Restitution > 0
	e.anyRolling = e.anyRolling || body.RollingFriction > 0
	e.notable = append(e.notable, make([]int32, len(e.traits)-len(e.notable))...)
	if e.noteTraits(id); body.Dynamic() {
		e.lightest, e.heaviest = min(e.lightest, body.Mass), max(e.heaviest, body.Mass)
	}
	return nil
}

// Reserve implements [physics.Reserver].
func (e *Engine) Reserve(bodies, joints int) {
	e.world.Reserve(bodies, joints)
	e.traits, e.joints = slices.Grow(e.traits, bodies), slices.Grow(e.joints, joints)
	e.jointTraits = slices.Grow(e.jointTraits, joints)
}

// RemoveBody implements [physics.Engine].
func (e *Engine) RemoveBody(id physics.BodyID) error {
	if !e.world.Has(id) {
		return noBody(id)
	}
	for slot := range e.world.Joints(id) {
		e.forget(slot)
	}
	e.census.count(&e.traits[id], -1)
	e.world.RemoveBody(id)
	return nil
}

// SetState implements [physics.Engine].
func (e *Engine) SetState(id physics.BodyID, state physics.State) error {
	if !e.world.Has(id) {
		return noBody(id)
	}
	e.world.SetState(id, state)
	return nil
}

func noBody(id physics.BodyID) error { return fmt.Errorf("there is no body %d", id) }

// States implements [physics.Engine].
func (e *Engine) States() []physics.State { return e.world.States() }

// Close implements [physics.Engine]. There is nothing to free.
func (e *Engine) Close() error { return nil }

// AllowSleep implements [physics.Sleeper].
func (e *Engine) AllowSleep(allow bool) { e.world.AllowSleep(allow) }

// Moved implements [physics.Sleeper].
func (e *Engine) Moved() []physics.BodyID { return e.world.Moved() }

// Work implements [physics.Inspector].
func (e *Engine) Work() float64 { return e.work }

// AppendContacts implements [physics.Inspector].
func (e *Engine) AppendContacts(contacts []physics.Contact) []physics.Contact {
	return e.world.AppendContacts(contacts)
}

// Stages returns the time spent so far in each stage of the steps.
func (e *Engine) Stages() collide.Stages { return e.world.Stages() }
