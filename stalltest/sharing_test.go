package stalltest

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stallbox/stallbox/physics"
)

func TestPhasesShareTheirTicksAndTwins(t *testing.T) {
	var steps atomic.Int64
	subject := meddled(sceneOf(t, ground+","+dropped), func(physics.FullEngine, float64) { steps.Add(1) })
	found, err := Matrix{Policies: []Policy{Fixed, Uncapped}, Lengths: []time.Duration{time.Second, 6 * time.Second}}.try(subject, 0, false)
	if err != nil {
		t.Fatal(err)
	}
	// Two runs to 8 s past the last phase, of which the survey begins one.
	rest := int64(found.outcomes[Resting][0].start.Seconds()*60) + 1
	if got, most := steps.Load(), 2*(rest+8*60); got > most || got < 2*8*60 {
		t.Errorf("%d steps, want two runs in at most %d", got, most)
	}
}

func TestSharingChangesNoOutcome(t *testing.T) {
	attempts := attemptsOf(Policies(), []time.Duration{time.Second / 60, 200 * time.Millisecond, 3 * time.Second})
	subject := subjectOf(builtin(t, "ragdoll"))
	err := subject.withFixture(1, false, func(fx fixture) error {
		s, surveyErr := runSurvey(fx, rulesFor(subject.Scene, false))
		together, err := try(s.moments, attempts)
		for _, m := range s.moments {
			for i, a := range attempts {
				alone, err := try([]moment{m}, []attempt{a})
				if got, want := fmt.Sprint(together[m.Phase][i]), fmt.Sprint(alone[m.Phase][0]); err != nil || got != want {
					t.Errorf("%s, %s, %v: %v\n got %.300s\nwant %.300s", m.Phase, a.policy.Name, a.length, err, got, want)
				}
			}
		}
		return errors.Join(surveyErr, err)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestATwinIsTheSameWithOrWithoutTheSurveysHistory(t *testing.T) {
	// This ball misses the ground, and is removed in the midst of the survey.
	const lost = `{"shape":"sphere","radius":1,"position":[99,0,0],"velocity":[0,-150,0]}`
	attempts := attemptsOf(Policies(), []time.Duration{110 * time.Millisecond})
	subject := subjectOf(sceneOf(t, ground+","+dropped+","+lost))
	err := subject.withFixture(0, false, func(fx fixture) error {
		s, surveyErr := runSurvey(fx, rulesFor(subject.Scene, false))
		with, withErr := try(s.moments, attempts)
		remembered := len(fx.(*worldFixture).surveyed.ticks)
		fx.(*worldFixture).surveyed = history{}
		without, err := try(s.moments, attempts)
		if got, want := fmt.Sprint(with), fmt.Sprint(without); got != want || remembered == 0 || len(with) != 3 {
			t.Errorf("with %d ticks:\n got %.300s\nwant %.300s", remembered, got, want)
		}
		return errors.Join(surveyErr, withErr, err)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestNestedJobsEachRunOnceAndNoMoreThanThereAreCores(t *testing.T) {
	var (
		ran     [8][8]atomic.Int64
		running atomic.Int64
	)
	cores := int64(len(idleCores) + 1)
	err := inParallel(len(ran), func(i int) error {
		return inParallel(len(ran[i]), func(k int) error {
			defer running.Add(-1)
			if running.Add(1) > cores {
				return errors.New("more jobs than cores")
			}
			runtime.Gosched()
			ran[i][k].Add(1)
			return nil
		})
	})
	for i := range len(ran) * len(ran) {
		if times := ran[i/8][i%8].Load(); err != nil || times != 1 {
			t.Fatalf("job %d ran %d times: %v", i, times, err)
		}
	}
}

func TestAJobsErrorIsReturned(t *testing.T) {
	failure := errors.New("no")
	for _, each := range []func(int, func(int) error) error{inParallel, inTurn} {
		err := each(5, func(i int) error { return map[int]error{3: failure}[i] })
		if !errors.Is(err, failure) {
			t.Error(err)
		}
	}
}
