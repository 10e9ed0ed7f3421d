package physics

import "github.com/go-gl/mathgl/mgl64"

// Engine simulates rigid bodies. The same calls in the same order give the same states, bit for bit.
//
// This is what every engine can do, even one in another process. What else it can do, it shows by
// implementing the other interfaces in this file. An engine is used from one goroutine at a time. A call that
// returns an error has changed nothing. Sizes, masses and limits are trusted to be as package scene checks them.
type Engine interface {
	// AddBody creates a body under an id that is not in use. If the body starts asleep, it stays so
	// until something wakes it.
	AddBody(id BodyID, body Body) error
	// RemoveBody deletes a body with its joints, and wakes whatever it touched or held.
	RemoveBody(id BodyID) error
	// AddJoint connects two bodies.
	AddJoint(joint Joint) (JointID, error)
	// RemoveJoint deletes a joint, and wakes its bodies.
	RemoveJoint(id JointID) error
	// SetState moves a body or changes its velocity, and wakes it and whatever it touched or held.
	SetState(id BodyID, state State) error

	// Step advances by the given time, which is positive. A long step gets no more substeps than a short one.
	Step(seconds float64) error
	// States returns every body's state, indexed by id. The slice is the engine's own: it is
	// read-only, and valid until the next call that changes the engine.
	States() []State

	// Close frees whatever the engine holds besides memory.
	Close() error
}

// Sleeper is an engine that stops simulating what has come to rest.
type Sleeper interface {
	// AllowSleep lets islands at rest fall asleep, which is the default, or wakes them all for good.
	AllowSleep(allow bool)
	// Moved lists the bodies whose state the last step may have changed, on the terms of [Engine.States].
	Moved() []BodyID
}

// Actuator is an engine whose bodies can be pushed, and whose drives can be changed. Each call wakes the bodies
// that it acts on, unless it changes nothing.
type Actuator interface {
	// SetForce replaces a body's constant force and torque, which act in world space at its centre of mass.
	SetForce(id BodyID, force, torque mgl64.Vec3) error
	// ApplyImpulse changes a body's momentum at once, by an impulse at a point in world space.
	ApplyImpulse(id BodyID, impulse, point mgl64.Vec3) error
	// SetDrives replaces a joint's drives.
	SetDrives(id JointID, drives Drives) error
}

// Inspector is an engine that can say what happened in its last step.
type Inspector interface {
	// Work returns the energy that kinematic bodies, drives and constant forces put into the dynamic bodies.
	// It is negative if they took more out.
	Work() float64
	// AppendContacts appends the points at which bodies touch.
	AppendContacts(contacts []Contact) []Contact
	// Load returns what a joint carried when it was last awake.
	Load(id JointID) Load
	// Broken lists the joints that broke, on the terms of [Engine.States]. They have been removed.
	Broken() []JointID
}

// Saver is an engine that can be rewound.
type Saver interface {
	// Save copies everything that later steps depend on.
	Save() Checkpoint
}

// Reserver is an engine that adds many bodies and joints faster if it is told of them first.
type Reserver interface {
	// Reserve sets memory aside for so many more. It changes no result.
	Reserve(bodies, joints int)
}

// FullEngine is an engine that can do everything, as feather and softstep can. The sandbox needs one.
type FullEngine interface {
	Engine
	Sleeper
	Actuator
	Inspector
	Saver
}

// Checkpoint is an engine's saved state.
type Checkpoint interface {
	// Restore returns a new engine that carries on exactly as the saved one did. It may be called
	// any number of times.
	Restore() FullEngine
	// Bytes returns about how much memory the checkpoint holds.
	Bytes() int
}

// Contact is a point at which two bodies touch.
type Contact struct {
	A, B   BodyID
	Point  mgl64.Vec3
	Normal mgl64.Vec3 // from A to B
}

// Load is the size of the force and of the torque that a joint passes from one body to the other.
type Load struct{ Force, Torque float64 }
