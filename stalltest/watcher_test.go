package stalltest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// session is a watched run with sleep off.
type session struct {
	*world.Runner
	*Watcher
}

func newSession(subject Subject, policy Policy) session {
	subject.Options.KeepAwake = true
	runner := world.NewRunner(world.New(subject.Scene, subject.Options), policy.New(60))
	return session{runner, Watch(runner, policy)}
}

func (s session) frame(delta time.Duration, asked bool) { _, _ = s.Watcher.Frame(delta, asked) }

// distant hides a runner from its watcher.
type distant struct{ runner *world.Runner }

func (d distant) Frame(delta time.Duration) (*world.Snapshot, error) {
	return d.runner.Frame(delta), nil
}

func (s session) play(length time.Duration) {
	for ; length > 0; length -= frame {
		s.frame(frame, false)
	}
}

func (s session) stall(t *testing.T) Report {
	t.Helper()
	s.frame(3*time.Second, true)
	s.play(Aftermath)
	reports := s.Take()
	if len(reports) != 1 {
		t.Fatalf("%d reports", len(reports))
	}
	return reports[0]
}

func TestTheReportOfAHarmlessStall(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+crate)), Fixed)
	s.play(time.Second)
	text := s.stall(t).String()
	for _, want := range []string{"3 s stall under fixed", "15 ticks (0.25 s), dropped 2.75 s", "0 asleep, 1 resting, 0 moving", "PASS"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestTheReportNamesWhatMovedMost(t *testing.T) {
	s := newSession(afterLongStep(sceneOf(t, ground+","+crate), func(s *physics.State) { s.Position[2] += 0.5 }), slightlyLonger)
	s.play(time.Second)
	if r := s.stall(t); r.Status != Fail || r.MovedMost != "crate" || !near(r.AtRest, 0.5, 0.001) {
		t.Error(r)
	}
}

func TestABodyThatIsHitAfterAStallIsNotDisplacedByIt(t *testing.T) {
	const ball = `{"shape":"sphere","radius":0.3,"position":[-10,0.3,0],"velocity":[8,0,0],"mass":50}`
	s := newSession(subjectOf(sceneOf(t, ground+","+crate+","+ball)), Fixed)
	s.play(time.Second / 2)
	if r := s.stall(t); r.Status != Pass || r.Disturbed != 1 || s.Store.Get().States[1].Position[0] < 1 {
		t.Error(r)
	}
}

func TestTheWorkOfToolsIsNoGain(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+crate)), Fixed)
	s.play(time.Second)
	s.Controls.Send(world.Command{Action: world.Blast, Point: mgl64.Vec3{0.5, 0, 0}})
	if r := s.stall(t); r.Status != Pass || r.Work < 10 || r.EnergyGain > 0.1 {
		t.Error(r)
	}
}

func TestLongFramesThatNobodyAskedFor(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+crate)), Fixed)
	s.frame(250*time.Millisecond, false)
	if _, watching := s.Current(); watching {
		t.Fatal("a frame within the cap is being watched")
	}
	s.frame(time.Second, false)
	s.play(time.Second)
	s.frame(time.Second, false)
	s.play(Aftermath - 2*frame)
	if r, watching := s.Current(); !watching || r.Status != "" {
		t.Fatal("the second long frame did not get its own aftermath")
	}
	s.play(2 * frame)
	if reports := s.Take(); len(reports) != 1 || reports[0].Asked || reports[0].LaterLongFrames != 1 {
		t.Error(reports)
	}
}

func TestAPauseIsNoStallAndHoldsTheWatch(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+dropped)), Fixed)
	s.frame(time.Second, true)
	s.Pause()
	s.frame(time.Minute, false)
	s.Resume()
	s.frame(time.Minute, false)
	if reports := s.Finish(); len(reports) != 1 || reports[0].Watched != 0 || reports[0].Status != Pass {
		t.Error(reports)
	}
}

func TestFixedPassesWhateverThePlayerDoes(t *testing.T) {
	scenes := []*scene.Scene{builtin(t, "ragdoll"), sceneOf(t, ground+","+dropped)}
	rapid.Check(t, func(t *rapid.T) {
		s := newSession(subjectOf(rapid.SampledFrom(scenes).Draw(t, "scene")), Fixed)
		s.KeepTimeline()
		s.Source = scriptedInput(s.World())
		if rapid.Bool().Draw(t, "in the background") {
			s.Now = func() time.Time { return time.Time{} }
		}
		millis := func(most int) time.Duration {
			return time.Duration(rapid.IntRange(1, most).Draw(t, "ms")) * time.Millisecond
		}
		moves := []func(){
			func() { s.frame(millis(9000), true) },
			func() { s.frame(millis(600), false) },
			func() { s.play(millis(800)) },
			s.Pause, s.Resume, s.Step,
			func() { s.ScrubTo(s.World().Tick() - rapid.Int64Range(-20, 60).Draw(t, "back")) },
			func() { s.SetScale(rapid.SampledFrom([]float64{0.1, 1, 2}).Draw(t, "scale")) },
			func() { s.Controls.Send(world.Command{Action: world.Reset}) },
		}
		s.frame(time.Second, true)
		for range 12 {
			moves[rapid.IntRange(0, len(moves)-1).Draw(t, "move")]()
		}
		reports := s.Finish()
		if i := slices.IndexFunc(reports, func(r Report) bool { return r.Status != Pass }); i >= 0 {
			t.Fatal(reports)
		}
	})
}

func TestAStallOfSleepersTestsNothingUnlessTheyAreWoken(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+crate)), slightlyLonger)
	s.Controls.Send(world.Command{Action: world.SleepOn})
	s.play(3 * time.Second)
	if r := s.stall(t); r.Status != Skip || r.Asleep != 1 || !strings.Contains(r.String(), "nothing was tested") {
		t.Error(r)
	}
	s.Controls.Send(world.Command{Action: world.Wake})
	if r := s.stall(t); r.Status != Pass {
		t.Error(r)
	}
}

func TestAVariableStepThatNobodyWatchedIsNoPass(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+crate)), slightlyLonger)
	s.play(time.Second)
	s.frame(time.Second, true)
	if reports := s.Finish(); len(reports) != 1 || reports[0].Status != Skip {
		t.Error(reports)
	}
}

func TestARewindLeavesNoFiguresOfTheFuture(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+dropped)), Fixed)
	s.KeepTimeline()
	s.play(time.Second / 4)
	s.frame(time.Second, true)
	s.play(time.Second)
	s.ScrubTo(5)
	if r, watching := s.Current(); watching || len(s.Finish()) > 0 {
		t.Error(r)
	}
}

func TestAWatcherWithNoTwin(t *testing.T) {
	for policy, want := range map[*Policy]Status{&Fixed: Pass, &Raw: Fail} {
		s := newSession(subjectOf(builtin(t, "ragdoll")), *policy)
		s.Watcher = WatchSource(distant{s.Runner}, s.Store.Get())
		s.play(8 * time.Second)
		if r := s.stall(t); r.Status != want || r.HasTwin {
			t.Error(r)
		}
	}
}

func TestWithNoTwinABodyThatIsStillForAMomentIsNotAtRest(t *testing.T) {
	s := newSession(subjectOf(sceneOf(t, ground+","+dropped)), Fixed)
	s.Watcher = WatchSource(distant{s.Runner}, s.Store.Get())
	if r := s.stall(t); r.Status != Pass || r.Resting != 0 || r.AtRest.Measured() || r.Displacement.Measured() || strings.Contains(r.String(), "0 mm") || strings.Contains(r.String(), "tick") {
		t.Error(r)
	}
}

func TestWithNoTwinAReportSaysThatAKnockIsNotJudged(t *testing.T) {
	const ball = `{"shape":"sphere","radius":0.3,"position":[-15,0.3,0],"velocity":[8,0,0],"mass":50}`
	s := newSession(subjectOf(sceneOf(t, ground+","+crate+","+ball)), Fixed)
	s.Watcher = WatchSource(distant{s.Runner}, s.Store.Get())
	s.play(1500 * time.Millisecond)
	if r := s.stall(t); r.Status != Pass || r.Resting != 1 || r.AtRest < 1 || !strings.Contains(r.String(), "not judged") {
		t.Error(r)
	}
}

// BenchmarkProbe times all that a watch adds to a frame of one tick, on 14,000 moving bodies.
func BenchmarkProbe(b *testing.B) {
	s := newSession(subjectOf(builtin(b, "crowd")), Fixed).Runner.Frame(frame)
	o := newOrigin(s, func(physics.BodyID) bool { return false })
	t := &trial{probe: newProbe(o, s)}
	for b.Loop() {
		t.observe(s)
		t.endFrame(s, frame, 1)
		t.track = t.track[:0]
	}
}
