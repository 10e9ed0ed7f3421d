// Package exact is the solver that both engines hand their hard islands to.
//
// feather and softstep visit one constraint at a time, which is quick, and good enough while neighbouring bodies
// are alike. This solver takes all of an island's constraints at once, by factoring its matrix, so a joint holds
// whatever it carries. It also has the joint's whole model, drives, rolling friction and true bounces.
//
// A substep is RATTLE (Andersen, "Rattle: A velocity version of the Shake algorithm", 1983):
//
//	impacts     bodies that bounce within the substep do so, in order of time
//	first half  half of the forces, and the impulses with which every constraint still holds after the move
//	move        each body flies and tumbles freely
//	second half the other half of the forces, and the impulses with which every constraint holds from there on
//
// Neither half mends an error that was there before. Projection does that once a step, by moving bodies without
// giving them speed.
//
// The files, from the top down:
//
//	step.go       a step and its substeps
//	impact.go     bounces
//	project.go    overlaps and open joints
//	tension.go    light bodies under heavy loads
//	energy.go     work, and the bound on energy
//	island.go     loading and storing an island
//	joint.go      a joint's rows, from model.go, coordinates.go, gimbal.go and drive.go
//	contact.go    a contact's rows
//	stop.go       a row that keeps a gap from closing
//	friction.go   rows that resist a motion
//	row.go        one equation
//	solve.go      which rows push, and how hard
//	search.go     the line search
//	order.go      the order of elimination
//	cholesky.go   the factors
//	body.go       a body's inertia and free motion
//
// Nothing is kept from step to step but each contact's last impulse, and every product is rounded, so results are
// the same bits on every machine.
package exact
