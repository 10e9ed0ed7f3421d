package watch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stallbox/stallbox/stalltest"
)

// Options say how to watch a game.
type Options struct {
	Stalls   []stalltest.Stall // each gets a run of its own; with none, Watch chooses two moments
	Length   time.Duration     // of the stalls that Watch chooses
	Only     []string          // follow only the bodies whose ids hold one of these
	Scripted time.Duration     // when the game has had its last scripted input, or zero
	Timeout  time.Duration     // how long the game may show nothing
	Progress func(doing string)
}

// Outcome is all that was found.
type Outcome struct {
	Trials []Trial
	// Intervals are the lengths of the frames in each of two runs with no stall.
	Intervals [][]time.Duration
	// Speed is the share of real time that the slower of them was shown.
	Speed   float64
	Problem string // the first error that a page had with no stall
}

// Watch runs a game with no stall, then once for each stall, and then with no stall again. A game that
// shows no bodies is no error: it gets one trial, which is skipped.
func Watch(ctx context.Context, game Game, o Options) (Outcome, error) {
	w := watcher{Options: o, ctx: ctx, game: game}
	outcome, err := w.watch()
	if errors.Is(err, errNoBodies) {
		return Outcome{Trials: []Trial{untried(plan{phase: whileMoving, script: script{stall: o.Length}}, err.Error())}}, nil
	}
	return outcome, err
}

type watcher struct {
	Options
	ctx      context.Context
	game     Game
	controls []*run
	forShow  map[string]bool
}

func (w *watcher) play(doing string, s script) (*run, error) {
	if w.Progress != nil {
		w.Progress(doing)
	}
	return w.record(w.ctx, w.game, s, w.forShow)
}

func (w *watcher) addControl(over func(*run) bool) error {
	control, err := w.play("with no stall", script{over: over})
	w.controls = append(w.controls, control)
	return err
}

func (w *watcher) watch() (outcome Outcome, err error) {
	if err := w.addControl(w.firstControlOver()); err != nil {
		return outcome, err
	}
	w.forShow = w.controls[0].mayBeForShow()
	w.controls[0].setForShow(w.forShow)
	plans := w.plans(w.controls[0])
	runs := make([]*run, len(plans))
	for i, p := range plans {
		if p.impossible == "" && w.controls[0].blownUp == nil {
			if runs[i], err = w.play(p.String(), p.script); err != nil {
				return outcome, err
			}
		}
	}
	if err := w.addControl(outlasting(runs)); err != nil {
		return outcome, err
	}
	outcome.Problem, outcome.Speed = w.controls[0].problem, 1
	for _, control := range w.controls {
		outcome.Intervals, outcome.Speed = append(outcome.Intervals, control.intervals), min(outcome.Speed, control.speed())
	}

	for i, p := range plans {
		trial, err := w.conclude(p, runs[i])
		if err != nil {
			return outcome, err
		}
		outcome.Trials = append(outcome.Trials, trial)
	}
	withholdUnearned(outcome.Trials)
	return outcome, nil
}

func (w *watcher) firstControlOver() func(*run) bool {
	if w.Stalls == nil {
		return w.surveyed
	}
	end := 0.0
	for _, stall := range w.Stalls {
		end = max(end, (stall.Start+stall.Length).Seconds()+aftermath)
	}
	return func(r *run) bool { return r.now() >= end }
}

// outlasting ends a control once it has shown all that a game could have reached in some stalled runs,
// even one that keeps to the wall clock.
func outlasting(runs []*run) func(*run) bool {
	const spare = 0.5
	end := aftermath
	for _, r := range runs {
		if r != nil {
			end = max(end, r.now()-r.alignmentTime()+spare)
		}
	}
	return func(r *run) bool { return r.now()-r.alignmentTime() >= end }
}

// conclude judges a run. In a game that differs from load to load, what looks like harm may be chance,
// so the stall and a control are run once more, and harm must show both times.
func (w *watcher) conclude(p plan, stalled *run) (Trial, error) {
	first := judge(p, stalled, w.controls)
	if !first.mayBeChance {
		return first, nil
	}
	again, err := w.play(p.String()+", again", p.script)
	if err == nil {
		err = w.addControl(outlasting([]*run{stalled, again}))
	}
	if err != nil {
		return first, err
	}
	first, second := judge(p, stalled, w.controls), judge(p, again, w.controls)
	if first.Status != stalltest.Fail {
		first, second = second, first
	}
	if first.Status == stalltest.Fail && second.Status != stalltest.Fail && !first.gross {
		first.withhold("in one of two tries " + first.Reason + ", but this game differs from load to load, so that may be chance")
		first.doubtful = true
	}
	return first, nil
}

// withholdUnearned keeps a pass from resting on stalls at rest alone, or beside one that may have done harm.
func withholdUnearned(trials []Trial) {
	reason := ""
	switch {
	case slices.ContainsFunc(trials, func(t Trial) bool { return t.Status == stalltest.Fail }):
	case slices.ContainsFunc(trials, func(t Trial) bool { return t.doubtful }):
		reason = "no harm was seen here, but another stall could not be cleared"
	case !slices.ContainsFunc(trials, func(t Trial) bool { return t.Status == stalltest.Pass && t.sawMotion && t.Phase != whileResting }):
		reason = "what was at rest stayed put; but sleeping bodies ignore every stall, so a pass needs one in which something moves"
	}
	for i := range trials {
		if trials[i].Status == stalltest.Pass && reason != "" {
			trials[i].withhold(reason)
		}
	}
}

// String says what is done, such as "3 s stall while moving".
func (p plan) String() string {
	length := stalltest.Seconds(p.stall.Seconds())
	if p.phase == whenAsked {
		return fmt.Sprintf("%s stall at %s", length, stalltest.Seconds(p.start.Seconds()))
	}
	return length + " stall while " + p.phase
}
