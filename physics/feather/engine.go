package feather

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/akmonengine/feather/constraint"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/base"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// Revision goes up whenever a release changes the engine's results. Recordings name it.
const Revision = 6

// MaxDynamic is the most dynamic bodies that the engine steps. Packed together, so many take about 2 GB.
const MaxDynamic = 40_000

// substeps is how many pieces a step is cut into, whatever its length. Stiffness grows with the
// square of this, but each substep pays for moving every body and setting up every constraint.
const substeps = 4

// sweeps is how often a substep goes through its constraints in each direction. Stiffness grows in proportion.
const sweeps = 2

// warmStart is the share of a pin's or a contact's impulse that the next substep starts from, which makes it
// stiffer by 1/(1 − warmStart). From one half on it would feed a tall stack's sway.
const warmStart = 0.4

// common is an alias so that the embedded field is not exported.
type common = base.Engine

// Engine is a [physics.FullEngine]. The methods that need no solver are its base.Engine's.
type Engine struct {
	*common
	world         *base.Stepper
	gravity       vec.V
	jointCaches   []jointCache   // by the slot that collide gave the joint
	contactCaches []contactCache // by the contact's slot

	// The rest is rebuilt when needed, so a checkpoint leaves it out.
	bodies   []*body // by id; nil until a step first needs it
	active   []*body
	joints   []joint
	contacts []contact
	parts    []constraint.Constraint
}

// New returns an empty engine.
func New(gravity mgl64.Vec3) *Engine {
	e := &Engine{gravity: vec.Of(gravity)}
	e.common, e.world = base.New(gravity, base.Options{Options: collide.Options{Reuse: true, SIMD: simd.Best()}})
	return e
}

// AddBody implements [physics.Engine].
func (e *Engine) AddBody(id physics.BodyID, def physics.Body) error {
	err := e.common.AddBody(id, def)
	if err == nil {
		*slot(&e.bodies, int(id)) = nil
	}
	return err
}

// AddJoint implements [physics.Engine].
func (e *Engine) AddJoint(def physics.Joint) (physics.JointID, error) {
	id, err := e.common.AddJoint(def)
	if err == nil {
		states := e.world.Principal()
		*slot(&e.jointCaches, int(id)) = newJointCache(e.world.Joint(id), &states[def.A].Pose, &states[def.B].Pose)
	}
	return id, err
}

// Load implements [physics.Inspector].
func (e *Engine) Load(id physics.JointID) physics.Load {
	if !e.world.HasJoint(id) {
		return physics.Load{}
	}
	return cmp.Or(e.world.ExactLoad(id), e.jointCaches[id].load)
}

// Step implements [physics.Engine]. It trusts the length that it is given: keeping that fixed is
// the caller's job, and package loop's.
func (e *Engine) Step(seconds float64) error {
	if count := e.world.Dynamics(); count > MaxDynamic {
		return fmt.Errorf("the scene has %d dynamic bodies, and feather takes up to %d: use the softstep engine", count, MaxDynamic)
	}
	h := seconds / substeps
	if err := e.world.Begin(seconds); err != nil {
		return err
	}
	e.gather(h)
	for range substeps {
		e.substep(h)
	}
	e.world.End(seconds, e.scatter(h))
	return nil
}

// substep predicts where the bodies go, corrects their positions, derives their velocities from how
// far they moved, and corrects those.
func (e *Engine) substep(h float64) {
	for _, b := range e.active {
		b.predict(h)
	}
	e.parts = e.parts[:0]
	for i := range e.joints {
		e.parts = e.joints[i].appendParts(e.parts, h)
	}
	for i := range e.contacts {
		e.parts = e.contacts[i].appendParts(e.parts, h)
	}

	// There and back: sweeping one way only makes the solver lopsided, and a tall stack starts to sway.
	// Turning round after every sweep would waste the constraints at the ends, which had just been solved.
	for range sweeps {
		for _, part := range e.parts {
			part.SolvePosition(h)
		}
	}
	for range sweeps {
		for _, part := range slices.Backward(e.parts) {
			part.SolvePosition(h)
		}
	}
	for _, b := range e.active {
		b.commitPose()
	}
	for _, b := range e.active { // a second loop, so that Update does not wait on what was just written
		b.deriveVelocity(h)
	}

	for _, part := range slices.Backward(e.parts) {
		part.SolveVelocity(h)
	}
	for _, b := range e.active {
		b.commitVelocity(h)
	}
}

// gather lists this step's bodies, joints and contacts in collide's order, which never varies.
func (e *Engine) gather(h float64) {
	e.active, e.joints, e.contacts = e.active[:0], e.joints[:0], e.contacts[:0]
	for _, id := range e.world.Awake() {
		e.activate(id)
	}
	e.contacts = slices.Grow(e.contacts, max(0, len(e.world.Links())-len(e.jointCaches))) // at once, since they are large
	slot(&e.contactCaches, len(e.world.Contacts()))                                       // grown first, because contacts point into it
	for link := range e.world.TakenLinks {
		if link.Points == 0 {
			e.jointCaches[link.Slot].forget()
		} else {
			e.contactCaches[link.Slot] = contactCache{}
		}
	}
	// A substep ends with the first constraints, so those are met best: joints, and then contacts with scenery.
	for _, link := range e.world.Links() {
		if link.Points == 0 {
			extend(&e.joints).begin(e.pair(&link), &e.jointCaches[link.Slot], h)
		}
	}
	for _, movable := range [...]bool{false, true} {
		for _, link := range e.world.Links() {
			if link.Points > 0 && e.world.Dynamic(link.A) == movable {
				extend(&e.contacts).begin(e.pair(&link), &e.contactCaches[link.Slot], e.world.World, &link, h)
			}
		}
	}
}

func (e *Engine) pair(link *collide.Link) pair { return pair{e.activate(link.A), e.activate(link.B)} }

// activate makes a body part of this step, unless it is already.
func (e *Engine) activate(id physics.BodyID) *body {
	b := *slot(&e.bodies, int(id))
	if b == nil {
		b = newBody(id, e.world.Body(id), e.world.Moments(id))
		e.bodies[id] = b
	}
	if b.rigid.IsSleeping {
		b.wake(e.world.Body(id), &e.world.Principal()[id], e.gravity)
		b.limb, e.active = e.world.Limb(id), append(e.active, b)
	}
	return b
}

// scatter hands the step's results back to collide, and returns the work that kinematic bodies did.
func (e *Engine) scatter(h float64) (work float64) {
	for i := range e.joints {
		e.joints[i].end(h)
	}
	for i := range e.contacts {
		e.contacts[i].end(h)
	}
	for _, b := range e.active {
		work += b.work / (h * h)
		b.sleep(&e.world.Principal()[b.id])
	}
	return work
}

// extend lengthens a list by one, and returns the new element. It holds whatever was last in its place.
func extend[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}

// slot returns the place of element i, growing the list to hold it.
func slot[T any](list *[]T, i int) *T {
	if missing := i + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return &(*list)[i]
}
