// Package feather is the default [physics.Engine], and the worked example of a binding.
//
// The solver is our own extended position-based dynamics (XPBD). It runs on the rigid bodies, integrator,
// shapes, materials and constraint interface of github.com/akmonengine/feather. Package collide finds the
// contacts and decides who sleeps.
//
// To bind an engine of your own, the first two files are enough. The rest are the solver.
//
//	engine.go      the step and its substeps
//	checkpoint.go  save and restore
//	body.go        a feather RigidBody through one substep
//	shape.go       feather's shapes, and the capsule that it lacks
//	pair.go        how two bodies answer an impulse
//	joint.go       a joint, made of the parts in pin.go, and hinge.go or socket.go
//	contact.go     a contact, made of the parts in patch.go and friction.go
//	scaling.go     why a thin limb can bear a body's weight
//	matrix.go      the 3×3 arithmetic
//
// Each part is a constraint.Constraint that is set up afresh in every substep, and is headed by its
// equation. There h is the length of a substep and C is the error that the substep would end with.
// Everything is measured in distance: a velocity v as the travel v·h, and a force f as the
// positional impulse λ = f·h². Constraints are rigid: their compliance is zero.
//
// "Müller" in a comment is Müller, Macklin, Chentanez, Jeschke and Kim, "Detailed Rigid Body
// Simulation with Extended Position Based Dynamics", 2020.
package feather
