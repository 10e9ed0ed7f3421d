package stalltest

import (
	"time"

	"github.com/stallbox/stallbox/world"
)

// watch is one stall of a live run: its trial, with what its twin will need.
type watch struct {
	*trial
	report       Report
	until        time.Duration
	framesBefore int
	tested       bool // some body was awake for the stall's frame
	twin         *world.World
	commands     []timedCommand
	judged       chan struct{}
}

type timedCommand struct {
	world.Command
	at float64 // the simulated time at which its step began
}

// runTwin gives the twin the commands that the world had.
func (b *watch) runTwin() {
	defer close(b.judged)
	if b.diverged {
		return
	}
	twin := simulate(b.twin)
	twin.Source = func(_ int64, commands []world.Command) []world.Command {
		for ; len(b.commands) > 0 && b.commands[0].at <= b.twin.Time()+sameTime; b.commands = b.commands[1:] {
			commands = append(commands, b.commands[0].Command)
		}
		return commands
	}
	_ = runTwin(twin, newProbe(b.origin, twin.now()), b.trial) // the world has taken the same calls, and reports any refusal
}

// conclude gives the verdict, which is no pass unless the stall could have done harm and was seen not to.
func (b *watch) conclude() Report {
	r := b.describe(b.report)
	r.Verdict = b.judge()
	switch {
	case r.Status == Fail:
	case len(b.bodies) == 0:
		r.Status, r.Reason = Skip, "nothing was tested: the scene has no body that can move"
	case !b.tested:
		r.Status, r.Reason = Skip, "nothing was tested: every body was asleep, and a sleeper ignores any step; try it with sleep off"
	case b.watched < beforeChaos && b.hash == nil:
		r.Status, r.Reason = Skip, "nothing was judged: the run ended before the stall's effects could show"
	}
	return r
}
