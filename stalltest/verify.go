package stalltest

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/stallbox/stallbox/world"
)

// Verify runs the loop's own checks under a policy. Each gets its worst verdict over the subjects. If an engine
// refuses a call, nothing is judged.
func Verify(subjects []Subject, policy Policy) ([]Check, error) {
	var (
		candidates []candidate
		refusal    firstError
	)
	for _, subject := range subjects {
		candidates = append(candidates, candidate{subject, policy, asGame, &refusal})
	}
	checks := make([]Check, len(loopChecks))
	err := inParallel(len(checks), func(i int) error {
		began := time.Now()
		checks[i] = loopChecks[i].run(candidates)
		checks[i].Took = time.Since(began)
		return refusal.get()
	})
	if err != nil {
		return nil, err
	}
	return checks, nil
}

// firstError keeps the first error that any goroutine gives it.
type firstError struct{ first atomic.Pointer[error] }

func (f *firstError) keep(err error) {
	if err != nil {
		f.first.CompareAndSwap(nil, new(err))
	}
}

func (f *firstError) get() error {
	if err := f.first.Load(); err != nil {
		return *err
	}
	return nil
}

type loopCheck struct {
	name string
	try  func(candidate) (Status, string)
	fix  string
}

var loopChecks = []loopCheck{
	{"parity", candidate.parity, "Step only by fixed ticks from a capped accumulator, and keep its remainder."},
	{"replay", candidate.replay, "Let nothing but the recorded commands change the world, and step it by fixed ticks."},
	{"pause", candidate.pause, "In a pause give the clock no time, and drop the presses made meanwhile."},
	{"input", candidate.input, "Queue each press and release, and hand each to exactly one tick."},
	{"stall", candidate.stall, "Cap the time that enters the accumulator, and never lengthen a step."},
}

const unsoundScene = "The scene is unsound: with no stall, "

func (l loopCheck) run(candidates []candidate) Check {
	check := Check{Name: l.name, Status: Skip}
	for _, c := range candidates {
		switch status, evidence := l.try(c); {
		case status == Fail && strings.HasPrefix(evidence, unsoundScene):
			return Check{Name: l.name, Status: Fail, Evidence: "On " + c.Engine + ": " + evidence, Fix: "The loop is not at fault: mend the scene, or loosen its [limits]."}
		case status == Fail:
			return Check{Name: l.name, Status: Fail, Evidence: "On " + c.Engine + ": " + evidence, Fix: l.fix}
		case status == Pass || check.Evidence == "":
			check.Status, check.Evidence = status, evidence
		}
	}
	return check
}

// game is a loop as a player meets it. The tests put broken ones in its place.
type game interface {
	Frame(delta time.Duration) *world.Snapshot
	Pause()
	Resume()
	Press(button world.Button)
	Release(button world.Button)
	Send(command world.Command)
}

type runnerGame struct {
	*world.Runner
	*world.Controls
}

func asGame(r *world.Runner) game { return runnerGame{r, &r.Controls} }

// candidate is a loop to be checked.
type candidate struct {
	Subject
	policy  Policy
	wrap    func(*world.Runner) game
	refusal *firstError // of any of its engines
}

func (c candidate) start() (*world.Runner, game) {
	runner := world.NewRunner(world.New(c.Scene, c.Options), c.policy.New(c.Options.Hz))
	runner.Groups.EveryTick.Add(func(float64) { c.refusal.keep(runner.World().Err()) })
	return runner, c.wrap(runner)
}

// tick is a frame that is just long enough to run one.
func (c candidate) tick() time.Duration { return time.Second/time.Duration(c.Options.Hz) + 1 }

func (c candidate) stall() (Status, string) {
	lengths := []time.Duration{500 * time.Millisecond, 3 * time.Second, 9 * time.Second}
	var tried []Row
	rows, err := Matrix{Policies: []Policy{c.policy}, Lengths: lengths, Seeds: 1}.Run([]Subject{c.Subject})
	if c.refusal.keep(err); err != nil {
		return Skip, err.Error()
	}
	for _, row := range rows[0] {
		switch {
		case row.Flaw != nil:
			return Fail, unsoundScene + row.Flaw.Reason + "."
		case row.Status == Fail:
			return Fail, fmt.Sprintf("After a stall of %s %s, %s.", Seconds(row.Length.Seconds()), row.Phase.When(), row.Reason)
		case row.Status == Pass:
			tried = append(tried, row)
		}
	}
	if !slices.ContainsFunc(tried, Row.Proves) {
		return Skip, "The scene never rests, falls or moves."
	}
	var moved, gained Figure
	for _, row := range tried {
		moved, gained = max(moved, row.Displacement), max(gained, row.EnergyGain)
	}
	return Pass, fmt.Sprintf("%s of %s to %s displaced nothing by more than %s, and added at most %s.", Count(len(tried), "stall"),
		Seconds(lengths[0].Seconds()), Seconds(lengths[len(lengths)-1].Seconds()), Metres(moved), Joules(gained))
}
