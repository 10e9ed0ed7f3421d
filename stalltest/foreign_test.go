package stalltest

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// borrowed is one of our own loops, seen as a stranger's.
type borrowed struct {
	policy Policy
	hz     int
	load   func(*scene.Scene) (*scene.Scene, error) // what it makes of a scene, if not nil
	runner *world.Runner
}

func (b *borrowed) Load(s *scene.Scene, sleep bool) (err error) {
	if b.load != nil {
		if s, err = b.load(s); err != nil {
			return err
		}
	}
	b.runner = world.NewRunner(world.New(s, world.Options{NewEngine: newEngine, Hz: b.hz, KeepAwake: !sleep}), b.policy.New(b.hz))
	return nil
}

func (b *borrowed) Frame(delta time.Duration) ([]physics.State, float64, error) {
	s := b.runner.Frame(delta)
	return s.States, s.Time, nil
}

func (b *borrowed) Step(length time.Duration) ([]physics.State, error) {
	return b.runner.Frame(length).States, nil
}

// subject lends copies of the loop. Under Raw its frames are bare steps, so it can be a solver.
func (b borrowed) subject(s *scene.Scene, ownLoop bool) Subject {
	return Subject{Scene: s, Options: world.Options{Hz: b.hz}, OwnLoop: ownLoop, Binding: func() (Foreign, func(), error) {
		lent := b
		f := Foreign{Loop: &lent, Solver: &lent}
		if !b.policy.Varies {
			f.Tick = 1 / float64(b.hz)
		}
		return f, func() {}, nil
	}}
}

func changed(s *scene.Scene, change func(bodies []scene.Body)) *scene.Scene {
	c := *s
	c.Bodies = slices.Clone(s.Bodies)
	change(c.Bodies)
	return &c
}

func TestALoopOfItsOwnIsJudgedAtAnyTickRate(t *testing.T) {
	s := sceneOf(t, ground+","+dropped)
	for _, hz := range []int{25, 64, 144, 1000} {
		if got := statusesOf(rowsOf(borrowed{policy: Fixed, hz: hz}.subject(s, true), Own, Raw)); got != "pass pass pass pass" {
			t.Errorf("at %d Hz: %s", hz, got)
		}
	}
	if row := rowsOf(borrowed{policy: Uncapped, hz: 60}.subject(s, true), Own)[2]; !slices.Equal(row.Faults, []Fault{Burst}) {
		t.Errorf("uncapped: %+v", row.Verdict)
	}
	if row := rowsOf(borrowed{policy: Raw, hz: 60}.subject(builtin(t, "ragdoll"), true), Own)[1]; !row.Has(Displaced) {
		t.Errorf("raw: %+v", row.Verdict)
	}
}

func TestASolverGetsTheVerdictsOfTheSameEngineAtHome(t *testing.T) {
	s := builtin(t, "ragdoll")
	home, away := rowsOf(subjectOf(s), Policies()...), rowsOf(borrowed{policy: Raw, hz: 60}.subject(s, false), Policies()...)
	for i := range home {
		if !slices.Equal(home[i].Faults, away[i].Faults) || !near(away[i].Displacement, float64(home[i].Displacement), 1e-9) {
			t.Errorf("at home %+v\naway %+v", home[i].Verdict, away[i].Verdict)
		}
	}
}

func TestAnEngineWithNoFloorIsUnsound(t *testing.T) {
	b := borrowed{policy: Fixed, hz: 60, load: func(s *scene.Scene) (*scene.Scene, error) {
		return changed(s, func(bodies []scene.Body) { bodies[0].Ghost = true }), nil
	}}
	if row := rowsOf(b.subject(sceneOf(t, ground+","+dropped), true), Own)[0]; !row.Has(Unsound) || !strings.Contains(row.Reason, "crate went through ground") {
		t.Errorf("%+v", row.Verdict)
	}
}

func TestAnEngineThatNeverRepeatsItselfIsNotHeldToItsTwin(t *testing.T) {
	var loads atomic.Int64
	b := borrowed{policy: Raw, hz: 60, load: func(s *scene.Scene) (*scene.Scene, error) {
		return changed(s, func(bodies []scene.Body) { bodies[1].Velocity[0] = 0.01 * float64(loads.Add(1)) }), nil
	}}
	if row := rowsOf(b.subject(sceneOf(t, ground+","+dropped), false), Fixed)[2]; row.Status != Pass || !row.Has(Parted) {
		t.Errorf("%+v", row.Verdict)
	}
}

func TestADeclinedSceneIsSkippedAndABrokenBindingIsAnError(t *testing.T) {
	s := sceneOf(t, ground+","+dropped)
	refusing := func(why error) Subject {
		return borrowed{policy: Fixed, hz: 60, load: func(*scene.Scene) (*scene.Scene, error) { return nil, why }}.subject(s, true)
	}
	if rows := rowsOf(refusing(Declined("no boxes")), Own); statusesOf(rows) != "skip skip skip skip" || !strings.Contains(rows[3].Reason, "no boxes") {
		t.Errorf("%+v", rows)
	}
	crash := errors.New("crashed")
	if _, err := (Matrix{Policies: []Policy{Own}, Lengths: DefaultLengths(), Seeds: 2}).Run([]Subject{refusing(crash)}); !errors.Is(err, crash) {
		t.Error(err)
	}
}

func TestWorkThatABindingDoesNotReportLeavesEnergyUnmeasured(t *testing.T) {
	s := sceneOf(t, `{"half_extents":[5,1,5],"position":[0,-1,0],"kinematic":true,"velocity":[0,0.5,0]},`+crate)
	if row := rowsOf(borrowed{policy: Fixed, hz: 60}.subject(s, true), Own)[3]; row.Status != Pass || row.EnergyGain.Measured() {
		t.Errorf("%+v", row.Verdict)
	}
}

// brittle is a solver that fails on a step of over a second.
type brittle struct{ Solver }

func (b brittle) Step(length time.Duration) ([]physics.State, error) {
	if length > time.Second {
		return nil, errors.New("out of memory")
	}
	return b.Solver.Step(length)
}

func TestAnEngineThatGivesUpOnALongStepFailsOnlyThatRow(t *testing.T) {
	subject := Subject{Scene: sceneOf(t, ground+","+dropped), Options: world.Options{Hz: 60}, Binding: func() (Foreign, func(), error) {
		return Foreign{Solver: brittle{&borrowed{policy: Raw, hz: 60}}}, func() {}, nil
	}}
	if rows := rowsOf(subject, Fixed, Raw); rows[2].Status != Pass || rows[6].Reason != "the engine gave up: out of memory" {
		t.Errorf("%+v\n%+v", rows[2].Verdict, rows[6].Verdict)
	}
}
