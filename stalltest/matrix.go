package stalltest

import (
	"cmp"
	"errors"
	"slices"
	"time"
)

// DefaultLengths returns the stall lengths that are tried unless others are asked for: two hitches
// such as games really have, then a tab switch and worse.
func DefaultLengths() []time.Duration {
	const ms = time.Millisecond
	return []time.Duration{50 * ms, 200 * ms, 500 * ms, 2 * time.Second, 3 * time.Second, 6 * time.Second}
}

// Matrix is every combination of subject, policy, length, phase and seed.
type Matrix struct {
	Policies []Policy // each subject is tried under those that it can take
	Lengths  []time.Duration
	Seeds    int // from 0, the scene as written
	// Progress, if set, is called from any goroutine as each of the [Matrix.Jobs] ends.
	Progress func()
}

// Jobs returns how many pieces of work there are for one subject: each seed with sleep off and on.
func (m Matrix) Jobs() int { return 2 * m.Seeds }

// findings are what one variation of a scene showed, with sleep off or on.
type findings struct {
	outcomes map[Phase][]outcome // by attempt
	unsound  *Verdict
	took     time.Duration
}

// Run tries the subjects on all cores, and returns each one's rows, by policy, phase and length.
// An error is an engine's: it refused the scene or a tick, or its process failed.
func (m Matrix) Run(subjects []Subject) ([][]Row, error) {
	found := make([]findings, len(subjects)*m.Jobs()) // by subject, sleep and seed
	err := inParallel(len(found), func(job int) (err error) {
		began := time.Now()
		found[job], err = m.try(subjects[job/m.Jobs()], uint64(job%m.Seeds), job%m.Jobs() >= m.Seeds)
		if found[job].took = time.Since(began); m.Progress != nil {
			m.Progress()
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	rows := make([][]Row, len(subjects))
	for i, subject := range subjects {
		rows[i] = m.rowsOf(subject, found[i*m.Jobs():][:m.Jobs()])
	}
	return rows, nil
}

func (m Matrix) policiesOf(subject Subject) []Policy {
	return slices.DeleteFunc(slices.Clone(m.Policies), func(p Policy) bool { return !subject.Takes(p) })
}

func (m Matrix) try(subject Subject, seed uint64, sleep bool) (findings, error) {
	var f findings
	rules, attempts := rulesFor(subject.Scene, sleep), attemptsOf(m.policiesOf(subject), m.Lengths)
	err := subject.withFixture(seed, sleep, func(fx fixture) error {
		s, err := runSurvey(fx, rules)
		if f.unsound = s.unsound; err == nil {
			f.outcomes, err = try(s.moments, attempts)
		}
		return err
	})
	if why, declined := errors.AsType[Declined](err); declined {
		f.outcomes = map[Phase][]outcome{}
		for _, rule := range rules {
			f.outcomes[rule.Phase] = slices.Repeat([]outcome{{Verdict: skipped(why.reason())}}, len(attempts))
		}
		return f, nil
	}
	return f, err
}

// rowsOf gathers a subject's findings: first each seed's with sleep off, then with it on.
func (m Matrix) rowsOf(subject Subject, found []findings) (rows []Row) {
	var (
		phases = slices.Concat(rulesFor(subject.Scene, true), rulesFor(subject.Scene, false))
		took   time.Duration
	)
	for p, policy := range m.policiesOf(subject) {
		for _, phase := range phases {
			for l, length := range m.Lengths {
				row := Row{Scene: subject.Scene.Name, Engine: subject.Engine, Policy: policy, Length: length, Phase: phase.Phase}
				if !subject.OwnLoop {
					row.Hz = subject.Options.Hz
				}
				seeds := make([]outcome, m.Seeds)
				for seed := range seeds {
					seeds[seed] = outcomeOf(found[seed], found[m.Seeds+seed], policy, phase.Phase, p*len(m.Lengths)+l)
				}
				row.sumUp(seeds)
				rows = append(rows, row)
			}
		}
	}
	for _, f := range found {
		took += f.took
	}
	for i := range rows {
		rows[i].Took = took / time.Duration(len(rows))
	}
	return rows
}

// outcomeOf returns one attempt on one seed. A scene that breaks with no stall fails the policies
// that decide, in every phase, and leaves nothing to hold the wrong ones against.
func outcomeOf(awake, asleep findings, policy Policy, phase Phase, attempt int) outcome {
	switch unsound := cmp.Or(awake.unsound, asleep.unsound); {
	case unsound != nil && policy.Wrong:
		v := skipped("the scene is unsound")
		v.Flaw = unsound.Flaw
		return outcome{Verdict: v}
	case unsound != nil:
		return outcome{Verdict: *unsound}
	case phase.Sleep():
		return asleep.outcomes[phase][attempt]
	}
	return awake.outcomes[phase][attempt]
}
