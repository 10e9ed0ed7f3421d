package binding

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// Result is what [Check] found.
type Result struct {
	Checks []stalltest.Check
	Rows   []stalltest.Row // the trials behind the stall check

	// What the loop's motion showed. Each is NaN if it showed no such thing.
	Hz      float64
	Cap     float64 // seconds that a stall of StallSeconds added to the simulation, if it added less
	Dropped float64 // the rest of that stall
	Late    float64 // seconds by which the drawn pose trails the wall clock
}

// StallSeconds is the length of the stall from which the cap is read.
const StallSeconds = 3

// judge runs the checks in order. Each leaves behind what later ones need to tell a fault of their
// own from the symptom of an earlier one.
type judge struct {
	Result
	*pace
	loop   Loop
	scenes []*scene.Scene

	writeBack string  // how drawn poses were seen to reach the solver, which leaves the ball no clock
	keepsTime bool    // the ticks kept pace with the wall clock in the steady runs
	scale     float64 // the game's speed, if it is wrong by the same factor at every frame rate
	snaps     bool    // it rounds frames to a display's period
	smooths   bool    // it spreads a frame's time over later frames, and loses none
	bounded   bool    // the catch-up check passed
	blends    bool    // the interpolation check passed

	trajectories []*trajectory // all that a fixed loop ran with no fault
	steadyRuns   []*trajectory // those of them that stayed below the cap
	twin         *trajectory   // of catch-up's stalls
}

// checks lists the checks in the order that they run. Uptime is last, in case a load leaves the
// binding's clock as old as it was.
var checks = []struct {
	name string
	run  func(*judge) (stalltest.Check, error)
}{
	{"fixed-step", (*judge).fixedStep},
	{"remainder", (*judge).remainder},
	{"catch-up", (*judge).catchUp},
	{"interpolation", (*judge).interpolation},
	{"teleport", (*judge).teleport},
	{"determinism", (*judge).determinism},
	{"stall", (*judge).stall},
	{"low-fps", (*judge).lowFPS},
	{"input", (*judge).input},
	{"force", (*judge).force},
	{"pause", (*judge).pause},
	{"uptime", (*judge).uptime},
}

// Check judges a loop, and stalls it in each of the scenes. An error means that there is no verdict.
func Check(loop Loop, scenes ...*scene.Scene) (Result, error) {
	unknown := math.NaN()
	j := &judge{loop: loop, scenes: scenes, Result: Result{Hz: unknown, Cap: unknown, Dropped: unknown, Late: unknown}}
	var unmeasured error
	j.pace, unmeasured = measurePace(loop)
	for i, c := range checks {
		began := time.Now()
		check, err := stalltest.Check{}, unmeasured
		switch {
		case err != nil:
		case j.writeBack != "" && c.name != "interpolation":
			check = skip(unreadable)
		case j.unit == 0 && i > 0:
			check = skip("nothing moved")
		default:
			check, err = c.run(j)
		}
		if why, declined := errors.AsType[Unsupported](err); declined {
			check = skip(why.Error())
		} else if err != nil {
			return Result{}, err
		}
		check.Name, check.Took = c.name, time.Since(began)
		j.Checks = append(j.Checks, check)
	}
	for i := range j.Checks {
		if j.smooths && j.Checks[i].Status == stalltest.Fail {
			j.Checks[i].Evidence += "; " + smoothing
		}
	}
	return j.Result, nil
}

const (
	needsFixedStep = "it needs a fixed step"
	needsRemainder = "it needs a loop that keeps its remainder"
	smoothing      = "the loop smooths its frame times, and pays the difference back"
)

// rule is a heading of docs/reference.md, as an anchor.
type rule string

const (
	ruleFixedStep rule = "1-step-by-a-constant"
	ruleRemainder rule = "2-keep-the-remainder"
	ruleCap       rule = "3-cap-the-catch-up"
	ruleBlend     rule = "4-draw-between-two-ticks"
	ruleJump      rule = "5-never-blend-across-a-jump"
	ruleInTick    rule = "6-change-the-world-in-ticks"
	rulePress     rule = "7-give-each-press-one-tick"
	rulePause     rule = "8-feed-a-pause-no-time"
	ruleEveryTick rule = "9-run-every-tick-that-is-due"
	ruleClock     rule = "10-keep-time-in-64-bits"
)

// remedy is how to mend a fault, and the rule that says why.
type remedy struct {
	rule   rule
	advice string
}

func pass(evidence string) stalltest.Check {
	return stalltest.Check{Status: stalltest.Pass, Evidence: evidence}
}

func fail(evidence string, fix remedy) stalltest.Check {
	return stalltest.Check{Status: stalltest.Fail, Evidence: evidence, Fix: fix.advice, Rule: "docs/reference.md#" + string(fix.rule)}
}

func skip(why string) stalltest.Check { return stalltest.Check{Status: stalltest.Skip, Evidence: why} }

// span writes a time for a sentence of evidence.
func span(seconds float64) string { return stalltest.Seconds(seconds) }

// count writes "no tick", "one tick" or "15 ticks".
func count(n float64, noun string) string {
	switch n = math.Round(n); n {
	case 0:
		return "no " + noun
	case 1:
		return "one " + noun
	}
	return fmt.Sprintf("%.0f %ss", n, noun)
}
