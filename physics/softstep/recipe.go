package softstep

import (
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// stage is one pass over a part's constraints.
type stage int

const (
	prepare stage = iota
	warm
	solve
	relax
	save
	meter
	// Contacts only.
	foresee
	bounce
	// Joints only.
	aim
	reaim
	follow
	lead
	stages
)

// kicks reports whether a stage changes velocities.
func (s stage) kicks() bool { return s == warm || s == solve || s == relax || s == bounce || s == lead }

// recipe is the kernels for one layout of block. A stage that does not apply has none.
type recipe struct {
	vectors int // in a block
	covers  int // how many of the recipes after it it can stand in for
	kernels [stages]*simd.Kernel
}

func contactRecipe(vectors, covers int, kernels ...*simd.Kernel) recipe {
	r := recipe{vectors: vectors, covers: covers}
	copy(r.kernels[:], kernels)
	return r
}

// The sizes of joints. Those of contacts are for up to four points, for two, and for one.
const (
	ballJoint = iota
	slackJoint
	hingeJoint
	yieldingBall
	yieldingHinge
	sizes
)

var (
	sizeOf  = [collide.MaxPoints + 1]uint8{0, 2, 1, 0, 0}
	recipes = [kinds][sizes]recipe{
		jointKind: {
			{jointVectors, 1, [stages]*simd.Kernel{prepare: &prepareBalls, warm: &warmBalls, solve: &solveBalls, relax: &relaxBalls, save: &saveBalls, meter: &meterBalls, aim: &aimBalls, reaim: &reaimBalls, follow: &followBalls, lead: &leadBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareSlackBalls, warm: &warmSlackBalls, solve: &leadSlackBalls, relax: &relaxSlackBalls, save: &saveSlackBalls, meter: &meterSlackBalls, aim: &aimSlackBalls, reaim: &reaimSlackBalls, follow: &followSlackBalls, lead: &leadSlackBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareHinges, warm: &warmHinges, solve: &solveHinges, relax: &relaxHinges, save: &saveHinges, meter: &meterHinges, aim: &aimHinges, reaim: &reaimHinges, follow: &followHinges, lead: &leadHinges}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareYieldingBalls, warm: &warmYieldingBalls, solve: &solveYieldingBalls, relax: &relaxYieldingBalls, save: &saveYieldingBalls, meter: &meterYieldingBalls, aim: &aimYieldingBalls, reaim: &reaimYieldingBalls, follow: &followYieldingBalls, lead: &leadYieldingBalls}},
			{jointVectors, 0, [stages]*simd.Kernel{prepare: &prepareYieldingHinges, warm: &warmYieldingHinges, solve: &solveYieldingHinges, relax: &relaxYieldingHinges, save: &saveYieldingHinges, meter: &meterYieldingHinges, aim: &aimYieldingHinges, reaim: &reaimYieldingHinges, follow: &followYieldingHinges, lead: &leadYieldingHinges}},
		},
		contactKind: {
			contactRecipe(vectorsOfContacts4, 2, &prepareContacts4, &warmContacts4, &solveContacts4, &relaxContacts4, &saveContacts4, &meterContacts4, &foreseeContacts4, &bounceContacts4),
			contactRecipe(vectorsOfContacts2, 1, &prepareContacts2, &warmContacts2, &solveContacts2, &relaxContacts2, &saveContacts2, &meterContacts2, &foreseeContacts2, &bounceContacts2),
			contactRecipe(vectorsOfContacts1, 0, &prepareContacts1, &warmContacts1, &solveContacts1, &relaxContacts1, &saveContacts1, &meterContacts1, &foreseeContacts1, &bounceContacts1),
		},
		groundKind: {
			contactRecipe(vectorsOfGrounds4, 2, &prepareGrounds4, &warmGrounds4, &solveGrounds4, &relaxGrounds4, &saveGrounds4, &meterGrounds4, &foreseeGrounds4, &bounceGrounds4),
			contactRecipe(vectorsOfGrounds2, 1, &prepareGrounds2, &warmGrounds2, &solveGrounds2, &relaxGrounds2, &saveGrounds2, &meterGrounds2, &foreseeGrounds2, &bounceGrounds2),
			contactRecipe(vectorsOfGrounds1, 0, &prepareGrounds1, &warmGrounds1, &solveGrounds1, &relaxGrounds1, &saveGrounds1, &meterGrounds1, &foreseeGrounds1, &bounceGrounds1),
		},
	}
)
