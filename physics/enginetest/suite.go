package enginetest

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

// Ragdoll is a jointed figure of about a person's size and weight, such as ragdoll.Humanoid(). Its joints
// are balls and hinges, all with limits.
type Ragdoll interface {
	// Place returns its bodies with its origin at a pose, and its joints, whose A and B index those bodies.
	Place(at physics.Pose) ([]physics.Body, []physics.Joint)
}

// Run puts an engine through every law, each as a parallel subtest. The laws that need a ragdoll use the one given.
func Run[E physics.FullEngine](t *testing.T, newEngine func(gravity mgl64.Vec3) E, ragdoll Ragdoll) {
	for _, law := range laws {
		t.Run(law.name, func(t *testing.T) {
			t.Parallel()
			law.check(&lab{
				newEngine: func(gravity mgl64.Vec3) physics.FullEngine { return newEngine(gravity) },
				ragdoll:   ragdoll,
				fail:      func(message string) { t.Error(message) },
			})
		})
	}
}

// RunWithHulls is [Run] with every box given to the engine as the hull of its corners.
func RunWithHulls[E physics.FullEngine](t *testing.T, newEngine func(gravity mgl64.Vec3) E, ragdoll Ragdoll) {
	Run(t, func(gravity mgl64.Vec3) hulled { return hulled{newEngine(gravity)} }, ragdoll)
}

type law struct {
	name  string
	check func(*lab)
}

var laws = append([]law{
	{"free fall", freeFall},
	{"steady spin", steadySpin},
	{"tumbling", tumbling},
	{"slope", slope},
	{"sliding", sliding},
	{"skidding", skidding},
	{"bounce", bounce},
	{"elastic hit", elasticHit},
	{"stacks stand", stacksStand},
	{"stacks sleep", stacksSleep},
	{"heavy on light", heavyOnLight},
	{"capsule on a beam", capsuleOnBeam},
	{"thin wall", thinWall},
	{"extreme sizes", extremeSizes},
	{"overlap", overlap},
	{"pendulum", pendulum},
	{"joint limits", jointLimits},
	{"joint past its limit", jointPastItsLimit},
	{"joint friction", jointFriction},
	{"joint strength", jointStrength},
	{"chain", chain},
	{"bridge", bridge},
	{"ragdoll drops", ragdollDrops},
	{"hard landings", hardLandings},
	{"tangle", tangle},
	{"ragdoll at rest", ragdollAtRest},
	{"tick rates", tickRates},
	{"platform", platform},
	{"rollers", rollers},
	{"work", work},
	{"grab", grab},
	{"upright", upright},
	{"ghost", ghost},
	{"waking", waking},
	{"starting asleep", startingAsleep},
	{"allow sleep", allowSleep},
	{"id reuse", idReuse},
	{"moved", moved},
	{"contacts", contacts},
	{"save and restore", saveAndRestore},
	{"extreme steps", extremeSteps},
	{"zero joint", zeroJoint},
	{"distance joint", distanceJoint},
	{"slider", slider},
	{"generic joint", genericJoint},
	{"joint removal", jointRemoval},
	{"loads", loads},
	{"breaking", breaking},
	{"spring", spring},
	{"servo", servo},
	{"motor", motor},
	{"axles", axles},
	{"damping", damping},
	{"constant force", constantForce},
	{"impulse", impulse},
	{"rolling friction", rollingFriction},
	{"long lever", longLever},
	{"heavy chain", heavyChain},
	{"many chains", manyChains},
	{"welded beam", weldedBeam},
	{"stiff hose", stiffHose},
	{"gyroscope", gyroscope},
	{"crushing load", crushingLoad},
	{"tall stacks", tallStacks},
	{"heap of poles", heapOfPoles},
	{"cradle", cradle},
	{"slow bounce", slowBounce},
	{"elastic ball", elasticBall},
	{"elastic gas", elasticGas},
	{"flat bounce", flatBounce},
	{"slow motion", slowMotion},
	{"nothing explodes", nothingExplodes},
	{"refusals", refusals},
}, geometryLaws...)

// lab makes the simulations that a law needs, and hears of each breach.
type lab struct {
	newEngine func(gravity mgl64.Vec3) physics.FullEngine
	ragdoll   Ragdoll
	fail      func(message string)
}

func (s *sim) expect(holds bool, format string, args ...any) {
	if !holds {
		s.lab.fail(s.name + ": " + fmt.Sprintf(format, args...))
	}
}

// under, over and near all fail on NaN.
func (s *sim) under(what string, got, limit float64) {
	s.expect(got < limit, "%s is %.4g, want under %.4g", what, got, limit)
}

func (s *sim) over(what string, got, limit float64) {
	s.expect(got > limit, "%s is %.4g, want over %.4g", what, got, limit)
}

func (s *sim) near(what string, got, want, share float64) {
	s.expect(math.Abs(got-want) <= share*math.Abs(want), "%s is %.4g, want %.4g within %g%%", what, got, want, 100*share)
}
