package stalltest

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/world"
)

// Run is what came of playing a schedule.
type Run struct {
	Stalls []Report
	Flaw   *Flaw // looked for only if there was a stall to judge

	Frames, Stalled int // how many frames it had, and how many of them were the schedule's stalls
	Wall            time.Duration
	MostTicks       int
	JointGap        Figure // the widest
	End             *world.Snapshot
	Hash            uint64
}

// Status is the verdict on the run as a whole.
func (r Run) Status() Status {
	status := Skip
	for _, report := range r.Stalls {
		status = status.Worse(report.Status)
	}
	if r.Flaw != nil {
		return Fail
	}
	return status
}

// player takes a subject through a schedule.
type player struct {
	Run
	watcher        *Watcher
	afterFrame     func()
	soundnessCheck *soundnessCheck // nil once what it sees would no longer tell of soundness
}

// afterStep is shown every state that can be seen.
func (p *player) afterStep(s *world.Snapshot) {
	if p.JointGap = max(p.JointGap, Figure(s.JointGap())); p.soundnessCheck != nil {
		p.soundnessCheck.inspect(s)
		p.Flaw = p.soundnessCheck.flaw
	}
}

func (p *player) play(schedule Schedule) (err error) {
	s := p.watcher.run.now()
	policy, long := p.watcher.policy, func(delta time.Duration) bool { return delta > loop.MaxFrame }
	if !policy.Wrong && (len(schedule.Stalls) > 0 || slices.ContainsFunc(schedule.Trace, long)) {
		p.soundnessCheck = newSoundnessCheck(s)
	}
	p.JointGap = Figure(s.JointGap())
	for delta, stall := range schedule.Frames() {
		if policy.Varies && (stall || delta.Seconds() > straightFor) {
			p.soundnessCheck = nil
		}
		if s, err = p.watcher.Frame(delta, stall); err != nil {
			return err
		}
		p.afterFrame()
		p.MostTicks, p.Frames, p.Wall = max(p.MostTicks, s.Frame.Ticks), p.Frames+1, p.Wall+delta
		if stall {
			p.Stalled++
		}
	}
	return nil
}

// finish takes the reports. A stall that did no more than its twin does not pass if both break.
func (p *player) finish() {
	p.Stalls = append(p.Stalls, p.watcher.Finish()...)
	for i := 0; i < len(p.Stalls) && p.Flaw != nil; i++ {
		p.Stalls[i].fail(Unsound, p.Flaw.Sentence())
		p.Stalls[i].Flaw = p.Flaw
	}
}

// Play runs a schedule to its end on one of our worlds, whose runner steps by the given policy. It stops at an
// error of the engine's, which is then the Err of the run's End.
func Play(runner *world.Runner, policy Policy, schedule Schedule) Run {
	p := &player{watcher: Watch(runner, policy)}
	p.afterFrame = func() { p.Stalls = append(p.Stalls, p.watcher.Take()...) } // which frees their twins
	runner.Groups.EveryTick.Add(func(float64) { p.afterStep(new(runner.World().Snapshot())) })
	_ = p.play(schedule) // End has the error
	p.finish()
	p.End, p.Hash = runner.Store.Get(), runner.World().Hash()
	return p.Run
}
