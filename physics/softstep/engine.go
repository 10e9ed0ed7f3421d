package softstep

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/base"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/grow"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
	"github.com/stallbox/stallbox/physics/vec"
)

// Revision changes whenever the same calls give other results, so that a recording can tell.
const Revision = 6

// Options say how the engine may use the machine. They never change a result.
type Options struct {
	Threads int    // zero for one on each core
	SIMD    string // "off", "avx2", "avx512" or "neon"; empty for the best that the processor has
}

// common is an alias so that the embedded field is not exported.
type common = base.Engine

// Engine is a [physics.FullEngine].
type Engine struct {
	*common
	world         *base.Stepper
	level         simd.Level
	gravity       vec.V
	masses        []massRecord  // by body id
	joints        []jointRecord // by slot
	jointVariants []uint8       // by slot: the recipe that each needs
	anySlack      bool          // some joint has been one that can go slack
	step          float64       // the last one's length. The saved impulses are its last substep's, times the number of its substeps.

	plan
}

// New returns an empty engine, or an error if the processor lacks the instruction set.
func New(gravity mgl64.Vec3, options Options) (*Engine, error) {
	level, err := simd.Parse(options.SIMD)
	if err != nil {
		return nil, err
	}
	if options.Threads < 0 {
		return nil, fmt.Errorf("cannot run on %d threads", options.Threads)
	}
	if options.Threads == 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	e := &Engine{level: level, gravity: vec.Of(gravity)}
	e.common, e.world = base.New(gravity, base.Options{
		Options: collide.Options{Team: team.New(options.Threads), SIMD: level, Reuse: true, Repack: true},
		Rolls:   true,
	})
	return e.equip(), nil
}

// AddBody creates a body under an id that is not in use.
func (e *Engine) AddBody(id physics.BodyID, body physics.Body) error {
	if err := e.common.AddBody(id, body); err != nil {
		return err
	}
	m := massRecord{PerSize: 1 / min(e.world.Records()[id].Size, 1)}
	if body.Dynamic() {
		m.Inverse = float32(1 / body.Mass)
	}
	if moments := e.world.Moments(id).Mgl(); body.Dynamic() && !body.Upright {
		for i, moment := range moments {
			m.InverseMoments[i] = float32(1 / moment)
			m.Moments[i] = float32(moment / moments[0])
			m.Tumble[i] = float32((moments[(i+1)%3] - moments[(i+2)%3]) / moment)
		}
	}
	e.masses = grow.To(e.masses, len(e.States()))
	e.masses[id] = m
	if e.accelerate(id); int(id) < len(e.seats) {
		e.seats[id] = e.emptySeat(id)
	}
	e.reusable = false
	return nil
}

// Reserve implements [physics.Reserver].
func (e *Engine) Reserve(bodies, joints int) {
	e.common.Reserve(bodies, joints)
	e.masses, e.joints = slices.Grow(e.masses, bodies), slices.Grow(e.joints, joints)
}

// SetForce replaces a body's constant force and torque.
func (e *Engine) SetForce(id physics.BodyID, force, torque mgl64.Vec3) error {
	err := e.common.SetForce(id, force, torque)
	if err == nil {
		e.accelerate(id)
	}
	return err
}

// accelerate notes what gravity and its constant force do to a body.
func (e *Engine) accelerate(id physics.BodyID) {
	if e.world.Dynamic(id) {
		e.masses[id].Acceleration = collide.Narrow(e.world.Acceleration(id))
	}
}

// Load returns what a joint carried when it was last awake.
func (e *Engine) Load(id physics.JointID) physics.Load {
	if !e.world.HasJoint(id) || e.step == 0 {
		return physics.Load{}
	}
	impulses := &e.joints[id].State
	pin, friction, limits := collide.Wide([3]float32(impulses[:3])), collide.Wide([3]float32(impulses[3:6])), collide.Wide([3]float32(impulses[6:9]))
	// The limits' impulses are about the joint's own axes, so the two torques are added as if at right angles.
	torque := vec.V{X: friction.Len(), Y: limits.Len()}.Len()
	return cmp.Or(e.world.ExactLoad(id), physics.Load{Force: pin.Len() / e.step, Torque: torque / e.step})
}

// AddJoint joins two bodies together.
func (e *Engine) AddJoint(def physics.Joint) (physics.JointID, error) {
	// narrowest is the swing in radians under which a cone is a hinge.
	const narrowest = 1e-3
	id, err := e.common.AddJoint(def)
	if err != nil {
		return id, err
	}
	joint := e.world.Joint(id)
	low, high := joint.Twist()
	middle := vec.Turn(vec.V{Z: 1}, (low+high)/2)
	r := jointRecord{
		AnchorA: single(joint.FrameA.Position), AnchorB: single(joint.FrameB.Position),
		FrameA: singleQuat(vec.OfQuat(joint.FrameA.Rotation).Mul(middle).Mgl()), FrameB: singleQuat(joint.FrameB.Rotation),
		Swing: limit(joint.Swing()), Twist: limit((high - low) / 2),
		Strength: float32(joint.Strength), Friction: float32(joint.Friction),
	}
	variant := uint8(ballJoint)
	switch hinge := joint.Swing() < narrowest; {
	case hinge && joint.Strength > 0:
		variant = yieldingHinge
	case joint.Strength > 0:
		variant = yieldingBall
	case hinge:
		variant = hingeJoint
	case joint.Friction == 0:
		lesser := limit(min(joint.Swing(), (high-low)/2))
		r.Narrowest, e.anySlack = [2]float32(lesser[:2]), true
	}
	slots := max(len(e.joints), int(id)+1)
	e.joints, e.jointVariants = grow.To(e.joints, slots), grow.To(e.jointVariants, slots)
	e.joints[id], e.jointVariants[id] = r, variant
	return id, nil
}

// limit returns the sine and cosine of half an angle, and the slack that makes half a turn no limit at all.
func limit(angle float64) [3]float32 {
	const (
		rounding = 1e-9 // radians, for a limit that was given in degrees
		endless  = 1e9
	)
	if angle >= math.Pi-rounding {
		return [3]float32{1, 0, endless}
	}
	sin, cos := vec.SinCos(angle / 2)
	return [3]float32{float32(sin), float32(cos), 0}
}

// Save copies everything that later steps depend on.
func (e *Engine) Save() physics.Checkpoint { return checkpoint{e.clone()} }

func (e *Engine) clone() *Engine {
	c := *e
	c.common, c.world = e.world.Clone()
	c.masses, c.joints = slices.Clone(e.masses), slices.Clone(e.joints)
	c.jointVariants = slices.Clone(e.jointVariants)
	return c.equip()
}

type checkpoint struct{ saved *Engine }

func (c checkpoint) Restore() physics.FullEngine { return c.saved.clone() }

func (c checkpoint) Bytes() int {
	return c.saved.world.Bytes() + len(c.saved.masses)*int(unsafe.Sizeof(massRecord{})) + len(c.saved.joints)*int(unsafe.Sizeof(jointRecord{}))
}

func single(v mgl64.Vec3) [3]float32 { return collide.Narrow(vec.Of(v)) }

func singleQuat(q mgl64.Quat) [4]float32 {
	return [4]float32{float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W)}
}
