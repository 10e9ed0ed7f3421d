// Package softstep is the engine for large scenes.
//
// It follows the soft step method that Erin Catto describes in his Solver2D article: each step is cut
// into substeps, and each substep applies gravity and the last substep's impulses, solves the
// constraints once as damped springs, moves the bodies, and solves them once more as rigid to take
// back the speed that the springs added. profile.go has the number of substeps and the springs.
//
// The arithmetic is in internal/kernels, from which the kernels files are generated. The rest arranges
// for it to run sixteen lanes wide and on many threads:
//
//   - plan.go divides the awake bodies into parts that fit in a core's cache, and links.go their joints and contacts.
//   - colour.go and batch.go pack each part's constraints into blocks that share no body.
//   - hub.go splits the bodies that too many constraints share.
//   - rolling.go keeps the contacts' rolling friction.
//   - step.go has the order of a step, and transfer.go and substep.go its pieces.
//
// That order depends on the scene alone, so the results are the same bits for any instruction set and
// any number of threads.
package softstep

//go:generate go run ./internal/kernels
