package stalltest

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene"
)

// rowsOf returns, for each policy, the rows of a 3 s stall: asleep, resting, falling and moving.
func rowsOf(subject Subject, policies ...Policy) []Row {
	return rowsAt(3*time.Second, subject, policies...)
}

func rowsAt(length time.Duration, subject Subject, policies ...Policy) []Row {
	rows, err := Matrix{Policies: policies, Lengths: []time.Duration{length}, Seeds: 1}.Run([]Subject{subject})
	if err != nil {
		panic(err)
	}
	return rows[0]
}

func statusesOf(rows []Row) string {
	var statuses []string
	for _, row := range rows {
		statuses = append(statuses, string(row.Status))
	}
	return strings.Join(statuses, " ")
}

func TestOnlyFixedSurvivesEveryPhase(t *testing.T) {
	for _, hz := range []int{60, 50} {
		subject := subjectOf(builtin(t, "ragdoll"))
		subject.Options.Hz = hz
		rows := rowsOf(subject, Policies()...)
		// Whether a long step harms the end of a tumble is luck, so those two rows are left out.
		if got, want := statusesOf(slices.Concat(rows[:11], rows[12:15])), "pass pass pass pass fail fail fail fail pass fail fail pass fail fail"; got != want {
			t.Errorf("at %d Hz: %s, want %s", hz, got, want)
		}
		for _, row := range rows[4:8] {
			if !slices.Equal(row.Faults, []Fault{Burst}) || row.MostTicks != Figure(3*hz) {
				t.Errorf("uncapped when %s: %v, %v ticks", row.Phase, row.Faults, row.MostTicks)
			}
		}
	}
}

func TestPhasesThatAreNeverReachedAreSkipped(t *testing.T) {
	for want, s := range map[string]*scene.Scene{
		"pass pass skip skip": sceneOf(t, ground+","+crate),
		"skip skip pass pass": sceneOf(t, crate),
		"skip skip skip pass": parse(t, `{"gravity":[0,0,0],"bodies":[{"shape":"sphere","radius":1,"velocity":[1,0,0]}]}`),
	} {
		if got := statusesOf(rowsOf(subjectOf(s), Fixed)); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
	drifter := parse(t, `{"gravity":[0,0,0],"bodies":[{"radius":1,"velocity":[0.002,0,0]}]}`)
	if got := rowsOf(subjectOf(drifter), Fixed)[3]; got.Status != Pass {
		t.Errorf("a slow drift: %+v", got.Verdict)
	}
	if got := statusesOf(rowsOf(subjectOf(sceneOf(t, ground)), Fixed)); got != "skip skip skip skip" {
		t.Errorf("with nothing that can move: %s", got)
	}
}

func TestFallingIsJustBeforeLanding(t *testing.T) {
	s := sceneOf(t, ground+","+dropped)
	landing := math.Sqrt(2 / s.Gravity.Len())
	if early := landing - rowsOf(subjectOf(s), Fixed)[2].Start.Seconds(); early <= 0 || early > beforeLanding+frame.Seconds() {
		t.Errorf("the stall starts %v s before the landing", early)
	}
}

// Each engine here takes a long step as a short one, and then does one thing wrong.
func TestEachFaultIsMeasured(t *testing.T) {
	for _, test := range []struct {
		name   string
		meddle func(*physics.State)
		faults []Fault
		right  func(Row) bool
	}{
		{"nothing", func(*physics.State) {}, nil, func(r Row) bool { return r.Status == Pass }},
		{"a nudge within the limit", func(s *physics.State) { s.Position[0] += 0.0008 }, nil,
			func(r Row) bool { return near(r.Displacement, 0.0008, 0.0001) }},
		{"a nudge", func(s *physics.State) { s.Position[0] += 0.002 }, []Fault{Displaced},
			func(r Row) bool { return near(r.Displacement, 0.002, 0.0001) }},
		{"a kick", func(s *physics.State) { s.Velocity[1] = 4 }, []Fault{Displaced, GainedEnergy},
			func(r Row) bool { return near(r.EnergyGain, 10*4*4/2, 0.1) && near(r.PeakHeight, 0.3+0.8, 0.03) }},
		{"a spin", func(s *physics.State) { s.Spin[1] = 1 }, []Fault{GainedEnergy},
			func(r Row) bool { return near(r.EnergyGain, 10*0.6*0.6/6/2, 0.01) }},
		{"a fall through the floor", func(s *physics.State) { s.Position[1] = -5 }, []Fault{ThroughFloor, Displaced},
			func(r Row) bool { return r.LowestHeight < -5 }},
		{"NaN", func(s *physics.State) { s.Spin[2] = math.NaN() }, []Fault{Diverged}, func(r Row) bool {
			text, _ := json.Marshal(r)
			return strings.Contains(string(text), `"pass":false,"status":"fail","skipped":false,"diverged":true`) &&
				strings.Contains(string(text), `"displacement_m":null,"energy_gain_j":null`)
		}},
	} {
		row := rowsOf(afterLongStep(sceneOf(t, ground+","+crate), test.meddle), slightlyLonger)[1]
		if !slices.Equal(row.Faults, test.faults) || !test.right(row) {
			t.Errorf("%s: %+v", test.name, row.Verdict)
		}
	}
}

// slightlyLonger is a clamp that no solver minds.
var slightlyLonger = Clamped(17 * time.Millisecond)

func afterLongStep(s *scene.Scene, meddle func(*physics.State)) Subject {
	return meddled(s, func(e physics.FullEngine, seconds float64) {
		if seconds > 1.0/60 {
			state := e.States()[1]
			meddle(&state)
			_ = e.SetState(1, state)
		}
	})
}

func TestATornJointIsAFault(t *testing.T) {
	s := parse(t, `{"bodies":[`+ground+","+crate+`],"joints":[{"type":"ball","a":0,"b":1,"anchor":[0,0.3,0]}]}`)
	row := rowsOf(afterLongStep(s, func(s *physics.State) { s.Position[0] += 0.02 }), slightlyLonger)[1]
	if !slices.Contains(row.Faults, TornJoint) || !near(row.JointGap, 0.02, 0.001) {
		t.Errorf("%+v", row.Verdict)
	}
}

func TestFixedMustEndOnItsTwinsHash(t *testing.T) {
	// The count is shared by every copy of the engine, so no two run alike.
	var steps atomic.Int64
	subject := meddled(sceneOf(t, crate), func(e physics.FullEngine, _ float64) {
		state := e.States()[0]
		state.Position[0] = float64(steps.Add(1)) * 1e-9
		_ = e.SetState(0, state)
	})
	if v := rowsOf(subject, Fixed)[2].Verdict; !slices.Equal(v.Faults, []Fault{OtherHash}) {
		t.Errorf("%+v", v)
	}
}

func TestEnergyThatTheTwinGainsTooIsNotTheStalls(t *testing.T) {
	subject := meddled(sceneOf(t, crate), func(e physics.FullEngine, _ float64) {
		state := e.States()[0]
		state.Velocity[0] += 0.1
		_ = e.SetState(0, state)
	})
	subject.Scene.Limits.EnergyGain = 1e9
	if row := rowsOf(subject, Fixed)[2]; row.Status != Pass || row.EnergyGain < 100 {
		t.Errorf("%+v", row.Verdict)
	}
}

func TestRowsKeepTheWorstAndTheMedian(t *testing.T) {
	of := func(status Status, x Figure) outcome {
		return outcome{Verdict: Verdict{Status: status, Measures: Measures{Displacement: x, LowestHeight: x}}}
	}
	var row Row
	row.sumUp([]outcome{of(Pass, 1), {Verdict: skipped("")}, of(Fail, 8), of(Fail, 2), of(Pass, 4)})
	if row.Status != Fail || row.Seed != 2 || row.Seeds != 4 || row.Failed != 2 ||
		row.Displacement != 8 || row.LowestHeight != 1 || row.Median.Displacement != 3 || row.Median.LowestHeight != 3 {
		t.Errorf("%+v", row)
	}
}

// Whether a ragdoll parts is chance, so a falling crate is also made to.
func TestATumbleThatOnlyPartsFromItsTwinPasses(t *testing.T) {
	nudged := rowsOf(afterLongStep(sceneOf(t, ground+","+dropped), func(s *physics.State) { s.Position[0] += 0.01 }), slightlyLonger)[2]
	if !nudged.Has(Parted) {
		t.Errorf("%+v", nudged.Verdict)
	}
	for _, row := range append(rowsAt(17*time.Millisecond, subjectOf(builtin(t, "ragdoll")), Raw)[2:], nudged) {
		text, _ := json.Marshal(row)
		if row.Status != Pass || strings.Contains(string(text), `"parted":true`) != (row.Displacement > maxDisplacement) {
			t.Errorf("%s: %s", row.Phase, text)
		}
	}
}

func TestARestingBodyIsHeldStillBesideOneThatFalls(t *testing.T) {
	const ball = `{"shape":"sphere","radius":0.3,"position":[9,2,0]}`
	subject := afterLongStep(sceneOf(t, ground+","+crate+","+ball), func(s *physics.State) { s.Position[0] += 0.01 })
	if row := rowsOf(subject, slightlyLonger)[2]; !row.Has(Displaced) || !strings.Contains(row.Reason, "crate was at rest and moved 10 mm") {
		t.Errorf("%+v", row.Verdict)
	}
}

func TestALandingThatIsThrownBackUpIsHarm(t *testing.T) {
	var stalled sync.Map // of engines, since the matrix runs its copies at the same time
	subject := meddled(sceneOf(t, ground+","+dropped), func(e physics.FullEngine, seconds float64) {
		state := e.States()[1]
		if seconds > 1.0/60 {
			stalled.Store(e, true)
		}
		if math.Abs(state.Velocity[1]) < 0.01 && stalled.CompareAndDelete(e, true) {
			state.Velocity[1] = 3 // less than it landed with
			_ = e.SetState(1, state)
		}
	})
	m := Matrix{Policies: []Policy{slightlyLonger}, Lengths: []time.Duration{time.Second}}
	found, err := m.try(subject, 0, false)
	if v := found.outcomes[Falling][0].Verdict; err != nil || !v.Has(GainedEnergy) || !near(v.EnergyGain, 10*3*3/2, 1) {
		t.Errorf("%+v, %v", v, err)
	}
}

func TestSharingARunChangesNoRow(t *testing.T) {
	subject := subjectOf(sceneOf(t, ground+","+dropped))
	lengths := []time.Duration{5 * time.Millisecond, 40 * time.Millisecond, 500 * time.Millisecond, 3 * time.Second}
	together, err := Matrix{Policies: Policies(), Lengths: lengths, Seeds: 1}.Run([]Subject{subject})
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range together[0] {
		got, _ := json.Marshal(row)
		want, _ := json.Marshal(rowsAt(row.Length, subject, Policies()[i/16])[i/4%4])
		if string(got) != string(want) {
			t.Errorf("among others %s\nalone %s", got, want)
		}
	}
}

func TestAFigureThatNoSeedMeasuredStaysUnmeasured(t *testing.T) {
	var row Row
	row.sumUp([]outcome{{Verdict: Verdict{Status: Pass, Measures: unmeasured()}}, {Verdict: Verdict{Status: Pass, Measures: unmeasured()}}})
	if got := Joules(row.EnergyGain) + ", " + Metres(row.Median.Displacement); got != "not measured, not measured" {
		t.Error(got)
	}
}
