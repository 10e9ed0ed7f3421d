package softstep

import (
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/simd"
)

// stage is one pass over a part's constraints. The generator numbers them.
type stage int

// kicks reports whether a stage changes velocities.
func (s stage) kicks() bool {
	return s == warmStage || s == leadStage || s == solveStage || s == relaxStage || s == bounceStage || s == warmRollStage || s == rollStage
}

// recipe is the kernels for one variant of joint or contact. A stage that does not apply has none.
type recipe struct {
	vectors int // in a block
	covers  int // how many of the variants after it it can stand in for
	kernels [stages]*simd.Kernel
}

// The variants of joints. Those of contacts are for up to four points, for two, and for one.
const (
	ballJoint = iota
	slackJoint
	hingeJoint
	yieldingBall
	yieldingHinge
	variants
)

var (
	variantOf = [collide.MaxPoints + 1]uint8{0, 2, 1, 0, 0} // by the number of points
	recipes   = [kinds][variants]recipe{
		contactKind: {{vectorsOfContacts4, 2, kernelsOfContacts4}, {vectorsOfContacts2, 1, kernelsOfContacts2}, {vectorsOfContacts1, 0, kernelsOfContacts1}},
		groundKind:  {{vectorsOfGrounds4, 2, kernelsOfGrounds4}, {vectorsOfGrounds2, 1, kernelsOfGrounds2}, {vectorsOfGrounds1, 0, kernelsOfGrounds1}},
		jointKind: {
			ballJoint:     {jointVectors, 1, kernelsOfBalls},
			slackJoint:    {jointVectors, 0, kernelsOfSlackBalls},
			hingeJoint:    {jointVectors, 0, kernelsOfHinges},
			yieldingBall:  {jointVectors, 0, kernelsOfYieldingBalls},
			yieldingHinge: {jointVectors, 0, kernelsOfYieldingHinges},
		},
	}
	ballRecipe, slackRecipe = &recipes[jointKind][ballJoint], &recipes[jointKind][slackJoint]
)
