package stalltest

import (
	"slices"
	"testing"
	"time"

	"github.com/stallbox/stallbox/world"
)

func handOverRows(t *testing.T, subject Subject, policy string) []Row {
	t.Helper()
	p, err := ParsePolicy(policy)
	if err != nil {
		t.Fatal(err)
	}
	rows, err := Matrix{Policies: []Policy{p}, Lengths: []time.Duration{3 * time.Second}, Seeds: 1}.Run([]Subject{subject})
	if err != nil {
		t.Fatal(err)
	}
	return slices.DeleteFunc(rows[0], func(r Row) bool { return r.Phase != HandOver })
}

func TestAStallOnTheFrameOfTheHandOver(t *testing.T) {
	if rows := handOverRows(t, subjectOf(sceneOf(t, ground+","+crate)), "fixed"); len(rows) != 0 {
		t.Errorf("a scene with no player has the rows %v", rows)
	}
	subject := subjectOf(parse(t, `{"player":{},"bodies":[`+ground+`]}`))
	if row := handOverRows(t, subject, "fixed")[0]; row.Status != Pass || row.Displacement != 0 {
		t.Errorf("under a fixed step: %+v", row.Verdict)
	}
	// Only a ragdoll has joints to tear, so this shows that the long step was its first.
	raw := handOverRows(t, subject, "raw")[0]
	if raw.Status != Fail || raw.JointGap < 0.25 {
		t.Errorf("under a raw step: %+v", raw.Verdict)
	}

	subject.Options.KeepAwake = true
	runner := world.NewRunner(world.New(subject.Scene, subject.Options), raw.Policy.New(60))
	GoLimpAt(runner, raw.Start)
	run := Play(runner, raw.Policy, Schedule{FPS: 60, For: 7 * time.Second, Stalls: []Stall{{Length: raw.Length, Start: raw.Start}}})
	if again := run.Stalls[0].JointGap; !near(again, float64(raw.JointGap), 0.01) {
		t.Errorf("run again by itself, its joints open by %v m and not %v", again, raw.JointGap)
	}
}
