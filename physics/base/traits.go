package base

import (
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// A body that is not slender may turn by t radians in a step while its ratio, less one, times t² is under
	// maxPrecession. Beyond that, the inertia that a contact was prepared with is too far from the true one.
	// A limb is allowed more, because its joints steady it. In a group of over largestMechanism bodies it has no limit.
	maxPrecession     = 2
	maxLimbPrecession = 60
	largestMechanism  = 8
	// fastTurn is the most radians in a step for any body with corners or joints, and topTurn for a top or gyroscope.
	fastTurn = 2.0
	topTurn  = 0.2
)

// traits are what choosing a solver needs to know of a dynamic body.
type traits struct {
	mass        float64
	moments     vec.V
	turnLimit   float64 // the square of the most radians in a step that the engines' own solvers can follow
	travelLimit float64 // the square of the most metres in a step that a blow cannot make into such a turn
	thickness   float64 // of its thinnest collider
	size        float64
	ratio       float64 // of its greatest moment to its least
	round       bool    // it is a plain sphere
	rocks       bool    // it has a round side that is not centred on its centre of mass
	torqued     bool    // it has a constant torque
	bouncy      bool
	external    bool     // it is damped or pushed
	stiff       bool     // its group of jointed bodies needs the exact solver
	limb        bool     // its group has over largestMechanism bodies
	topology    Topology // of its group
	jointed     bool
	taken       bool // the exact solver had it when it was last awake, or it is slender and new
	fast        bool // it is past its travel limit in this step
	classified  bool
}

func newTraits(def *physics.Body, inertia *physics.Inertia) traits {
	t := traits{mass: def.Mass, moments: vec.Of(inertia.Moments), size: def.BoundingRadius(), thickness: math.Inf(1), ratio: 1, bouncy: def.Restitution > 0}
	if m := t.moments; def.Dynamic() && !def.Upright {
		t.ratio = max(m.X, m.Y, m.Z) / min(m.X, m.Y, m.Z)
	}
	t.round = len(def.Colliders) == 0 && def.Shape.Kind == physics.SphereKind && def.CenterOfMass == nil
	for c := range def.AllColliders() {
		t.thickness = min(t.thickness, vec.Mul(2, c.Shape.Thickness()))
		offCentre := vec.Of(c.Position).Sub(vec.Of(inertia.Frame.Position)) != vec.V{}
		t.rocks = t.rocks || offCentre && (c.Shape.Radius > 0 || c.Shape.Kind == physics.CylinderKind)
	}
	t.taken = t.ratio > slender // so that its added inertia starts with no spin
	t.limitSpin(1)
	t.noteForces(def)
	return t
}

// noteTraits follows any change in a body's traits.
func (e *Engine) noteTraits(id physics.BodyID) {
	switch t := &e.traits[id]; {
	case t.taken || t.external || t.torqued || t.stiff || t.ratio > slender:
		e.notable[id] = math.MaxInt32
	case t.limb && t.topology != Laden:
		e.notable[id] = 0
	default:
		e.notable[id] = max(smallIsland, largestStack, fewLaden)
	}
}

// noteForces takes in what can change about a body.
func (t *traits) noteForces(def *physics.Body) {
	t.external = def.LinearDamping != 0 || def.AngularDamping != 0 || vec.Of(def.Force) != vec.V{}
	t.torqued = vec.Of(def.Torque) != vec.V{}
}

// limitSpin takes the number of bodies in the body's jointed group.
func (t *traits) limitSpin(group int) {
	t.limb, t.fast = group > largestMechanism, false
	switch t.turnLimit = maxPrecession / (t.ratio - 1); {
	case group > smallGroup:
		t.turnLimit = min(maxLimbPrecession/(t.ratio-1), fastTurn*fastTurn)
	case t.jointed:
		t.turnLimit = min(t.turnLimit, topTurn*topTurn)
	case !t.round:
		t.turnLimit = min(t.turnLimit, fastTurn*fastTurn)
	}
	if t.travelLimit = t.turnLimit * t.size * t.size; t.jointed {
		t.travelLimit = math.Inf(1)
	}
}
