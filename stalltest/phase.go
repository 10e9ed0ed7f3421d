package stalltest

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Phase is the state that a scene is in when it is stalled.
type Phase string

// The phases. A sleeping body ignores every policy, so the first alone would prove nothing.
const (
	Asleep  Phase = "asleep"
	Resting Phase = "resting" // settled, and kept awake
	Falling Phase = "falling" // just before landing
	Moving  Phase = "moving"  // in the midst of whatever the scene does
)

// phaseRule is all that the matrix knows of a phase.
type phaseRule struct {
	Phase
	finder  func() finder
	missed  string                  // why a scene never reached it
	atRest  bool                    // every body counts as being at rest
	applies func(*scene.Scene) bool // nil if every scene gets rows for it
}

var phaseRules = []phaseRule{
	{Phase: Asleep, finder: findSleep, atRest: true, missed: "the scene is not asleep within " + Seconds(surveyTimeout.Seconds())},
	{Phase: Resting, finder: findRest, atRest: true, missed: "the scene does not settle within " + Seconds(surveyTimeout.Seconds())},
	{Phase: Falling, finder: findLanding, missed: "nothing falls"},
	{Phase: Moving, finder: findMotion, missed: "nothing moves"},
	handOverRule,
}

// rulesFor returns the phases of a scene that are tried with sleep on, or those tried with it off.
func rulesFor(s *scene.Scene, sleep bool) []phaseRule {
	return slices.DeleteFunc(slices.Clone(phaseRules), func(r phaseRule) bool {
		return r.Sleep() != sleep || r.applies != nil && !r.applies(s)
	})
}

// When returns the phase as part of a sentence, such as "while falling".
func (p Phase) When() string {
	if p == HandOver {
		return "at the handover"
	}
	return "while " + string(p)
}

// Sleep reports whether bodies may fall asleep in the phase.
func (p Phase) Sleep() bool { return p == Asleep }

const (
	surveyTimeout = 30 * time.Second // for a scene to reach a phase

	stillFor    = 1.0    // s for which a settled scene has stayed within stillWithin
	stillWithin = 0.0004 // m: at that pace nothing creeps by maxDisplacement while the probe watches

	fallSpeed     = 0.5 // m/s downwards; a landing takes at least half of it away in one frame
	landingsFor   = 1.0 // s after the first landing in which a faster one may take its place
	muchFaster    = 3   // times as fast
	beforeLanding = 0.1 // s

	motionFor = 2.0 // s of a scene's motion whose middle is the moving phase
)

// finder is shown each frame until it is done. It returns the simulated time at which to stall, or
// a negative one while there is none.
type finder func(s *world.Snapshot) (at float64, done bool)

func findSleep() finder {
	return func(s *world.Snapshot) (float64, bool) {
		if s.Awake() > 0 {
			return -1, false
		}
		return s.Time, true
	}
}

func findRest() finder {
	var (
		since  float64
		places []physics.State
	)
	return func(s *world.Snapshot) (float64, bool) {
		moved := len(places) != len(s.States)
		for i := 0; i < len(places) && !moved; i++ {
			off := vec.Of(s.States[i].Position).Sub(vec.Of(places[i].Position))
			moved = s.Bodies[i].Inertia.Mass > 0 && !(off.Len() <= stillWithin)
		}
		if moved {
			since, places = s.Time, append(places[:0], s.States...)
		}
		if s.Time-since < stillFor {
			return -1, false
		}
		return s.Time, true
	}
}

// findLanding picks the first landing that is not dwarfed by one soon after it. In a scene that has
// none, such as a pendulum, it picks the first moment at which something is on its way down.
func findLanding() finder {
	type landing struct{ time, speed float64 }
	var (
		settled  = findRest()
		speeds   []float64
		landings []landing
		chosen   int
		at       = -1.0
	)
	return func(s *world.Snapshot) (float64, bool) {
		speeds = append(speeds, make([]float64, max(len(s.States)-len(speeds), 0))...)
		up, fastest := upOf(s), 0.0
		for i := range s.Bodies {
			if s.Bodies[i].Inertia.Mass == 0 {
				continue
			}
			speed := -up.Dot(vec.Of(s.States[i].Velocity))
			if speed > fallSpeed && at < 0 {
				at = s.Time
			}
			if speed < speeds[i]/2 {
				fastest = max(fastest, speeds[i])
			}
			speeds[i] = speed
		}
		if fastest > fallSpeed {
			landings = append(landings, landing{s.Time, fastest})
			for landings[chosen].speed*muchFaster < fastest {
				chosen++
			}
			at = max(landings[chosen].time-beforeLanding, 0)
		}
		_, still := settled(s)
		return at, still || len(landings) > 0 && s.Time > landings[0].time+landingsFor
	}
}

// findMotion picks the middle of the frames, among the first motionFor of them, in which something moves.
// In a scene that only drifts, too slowly for that, it picks the middle of its first motionFor.
func findMotion() finder {
	var (
		settled   = findRest()
		times     []float64
		everStill bool
		drifting  = -1.0
	)
	return func(s *world.Snapshot) (float64, bool) {
		moving := false
		for i := 0; i < len(s.Bodies) && !moving; i++ {
			moving = s.Bodies[i].Inertia.Mass > 0 && !slow(s, physics.BodyID(i))
		}
		if moving {
			times = append(times, s.Time)
		}
		_, still := settled(s)
		if len(times) == 0 {
			if everStill = everStill || still; !everStill && s.Time >= motionFor {
				drifting = motionFor / 2
			}
			return drifting, still && !machineryMoves(s)
		}
		return times[len(times)/2], !moving && still || s.Time >= times[0]+motionFor
	}
}
