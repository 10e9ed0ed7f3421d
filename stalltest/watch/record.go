package watch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/stallbox/stallbox/stalltest"
)

// errNoBodies ends a run in which frames came, and no body.
var errNoBodies = errors.New("it showed no bodies")

// script says what to do in one run. Its functions are asked after each frame.
type script struct {
	stall time.Duration
	cue   func(*run) bool // whether to stall now; nil in a control
	// over says whether the run has lasted long enough. Once the stall is asked for, the run ends with
	// its aftermath instead.
	over func(*run) bool
}

// recorder plays one script.
type recorder struct {
	Options
	script
	session session
	run     *run

	lines    int
	first    time.Time // when the first line arrived
	zero     time.Time // when the run's clock started, on ours
	stalling <-chan error
	resumed  time.Time
}

func (o Options) record(ctx context.Context, game Game, s script, forShow map[string]bool) (*run, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	session, err := game.start(ctx)
	if err != nil {
		return nil, err
	}
	r := recorder{Options: o, script: s, session: session, run: newRun(o.Only)}
	r.run.setForShow(forShow)
	err = r.play(ctx)
	cancel()
	if r.stalling != nil {
		<-r.stalling //nolint:errcheck // the game is about to be killed, suspended or not
	}
	r.run.artifacts = session.stop()
	if err != nil && r.run.stallAsked > 0 && !errors.Is(err, context.Canceled) {
		err = fmt.Errorf("after the stall, %w", err)
	}
	return r.run, err
}

func (r *recorder) play(ctx context.Context) error {
	patience := time.NewTimer(r.Timeout + r.Scripted)
	defer patience.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-patience.C:
			return r.complain()
		case err := <-r.stalling:
			if r.stalling, r.resumed = nil, time.Now(); err != nil {
				return fmt.Errorf("cannot stall the game: %w", err)
			}
			patience.Reset(r.Timeout)
		case m := <-r.session.messages():
			if err := r.take(m); err != nil {
				return err
			}
			if len(r.run.tracks) == 0 {
				continue
			}
			if r.ended() {
				return nil
			}
			if r.run.stallAsked == 0 && r.cue != nil && r.cue(r.run) {
				r.run.stallAsked, r.stalling = len(r.run.times), r.session.stall(ctx, r.stall)
			}
			if patience.Reset(r.Timeout); r.stalling != nil {
				patience.Reset(r.Timeout + r.stall)
			}
		}
	}
}

func (r *recorder) take(m message) error {
	if m.err != nil {
		if r.run.started() {
			return fmt.Errorf("%s into a run, %w", stalltest.Seconds(time.Since(r.zero).Round(100*time.Millisecond).Seconds()), m.err)
		}
		return m.err
	}
	if r.lines++; r.lines == 1 {
		r.first = m.arrived
	}
	frame, err := parseFrame(m.text)
	// Scripted input may be what brings the bodies, so then the clock cannot wait for them.
	if err == nil && (r.run.started() || r.Scripted > 0 || slices.ContainsFunc(frame.Bodies, r.run.wants)) {
		clock := m.arrived.Sub(r.first).Seconds()
		if frame.T != nil {
			clock = *frame.T
		}
		if !r.run.started() {
			r.zero = m.arrived
		}
		if err = r.run.add(frame, clock, m.arrived); err == nil && frame.Real == nil {
			err = r.checkClock(m.arrived)
		}
		r.session.reach(seconds(r.run.elapsed))
	}
	if err != nil {
		return fmt.Errorf("the game's frame %d, %.80q: %w", r.lines, m.text, err)
	}
	return nil
}

// checkClock objects to a game's clock that is far from ours. Lines may be held up on their way, so
// the two never agree exactly.
func (r *recorder) checkClock(arrived time.Time) error {
	const ratio, slack = 3, 10
	theirs, ours := r.run.elapsed, arrived.Sub(r.zero).Seconds()
	if theirs > ratio*ours+slack || ours > ratio*theirs+slack+r.stall.Seconds() {
		return fmt.Errorf(`its "t" rose by %.4g in %.2g s: it must be a wall clock, in seconds`, theirs, ours)
	}
	return nil
}

func (r *recorder) ended() bool {
	switch {
	case r.run.blownUp != nil:
		return true
	case r.run.stallAsked == 0:
		return r.over(r.run)
	case r.stalling != nil:
		return false
	}
	frame, gap := r.run.gapAfterStall(r.stall.Seconds())
	if gap < 0.9*r.stall.Seconds() {
		return time.Since(r.resumed) > 2*stalltest.Aftermath // the stall never showed
	}
	return r.run.now()-r.run.times[frame+1] >= stalltest.Aftermath.Seconds()
}

func (r *recorder) complain() error {
	switch {
	case len(r.run.tracks) > 0:
		return fmt.Errorf("the game showed no frame for %v%s", r.Timeout, r.session.silence())
	case r.run.unwanted != "":
		return fmt.Errorf("%w whose id holds any of %q in %v; one of its ids is %.60q", errNoBodies, r.Only, r.Timeout, r.run.unwanted)
	case r.lines > 0:
		return fmt.Errorf("%w in %v%s", errNoBodies, r.Timeout, r.session.silence())
	}
	return fmt.Errorf("the game showed no frame in %v%s", r.Timeout, r.session.silence())
}
