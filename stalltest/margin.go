package stalltest

import (
	"errors"
	"time"
)

// Margin is how much a subject can take.
type Margin struct {
	Scene, Engine string
	Hz            int    // zero under a binding's own loop, whose steps are not ours to choose
	Policy        Policy // that made one step, or one frame, of each length
	Status        Status // Fail if the scene is unsound as it is, Skip if no step could be tried
	Reason        string

	LongestSafe Figure  // seconds; every shorter step that was tried was safe too
	TooLong     *Breach // the next step up; nil if none did harm
	LowestHz    int     // zero if no rate is sound, or none could be tried
	TooSlow     *Breach // the next rate down; nil if every one was sound
	Unsound     *Breach // at Hz

	Untried []string // the phases that no seed reached, and why: a step might do harm there
	Curve   []HarmPoint
	Took    time.Duration
	Known   bool // it was unsound in the baseline too
}

// Breach is the first trial that failed.
type Breach struct {
	Verdict
	Stall   Stall // zero if it failed with none
	Phase   Phase
	Hz      int
	Seed    uint64
	Command string // that shows it
}

// HarmPoint is the worst that one length of step did.
type HarmPoint struct {
	Step   float64 `json:"step_s"`
	Harm   Figure  `json:"harm"`
	Failed bool    `json:"failed"`
}

// MarginSearch finds margins. A step is judged as the [Matrix] judges a stall of that length under
// [Raw], in every phase that is awake.
type MarginSearch struct {
	Seeds int
	// Progress, if set, is called as each subject is finished.
	Progress func()
}

// Run returns each subject's margin. Its errors are those of [Matrix.Run].
func (m MarginSearch) Run(subjects []Subject) ([]Margin, error) {
	margins := make([]Margin, len(subjects))
	err := inParallel(len(subjects), func(i int) (err error) {
		began := time.Now()
		margins[i], err = m.find(subjects[i])
		if margins[i].Took = time.Since(began); m.Progress != nil {
			m.Progress()
		}
		return err
	})
	return margins, err
}

func (m MarginSearch) find(subject Subject) (Margin, error) {
	margin := Margin{Scene: subject.Scene.Name, Engine: subject.Engine, Hz: subject.Options.Hz, Policy: Raw, LongestSafe: NotMeasured}
	if subject.OwnLoop {
		margin.Hz, margin.Policy = 0, Own
	}
	err := m.findStep(subject, &margin)
	if err == nil && !subject.OwnLoop && margin.Status != Skip {
		err = m.findRate(subject, &margin)
	}
	if why, declined := errors.AsType[Declined](err); declined {
		margin.Status, margin.Reason, err = Skip, why.reason(), nil
	}
	return margin, err
}

// findRate goes down from the subject's tick rate or, if that is unsound, from a multiple that is sound.
func (m MarginSearch) findRate(subject Subject, margin *Margin) error {
	const highestTried = 500
	top := margin.Hz
	if margin.Unsound != nil {
		top *= 2
	}
	for ; top == margin.Hz || top <= highestTried; top *= 2 {
		var first firstBreach
		rates := ratesFrom(top)
		// Every seed tries a rate before any tries the next, so none goes far below the first that fails.
		err := inParallel(len(rates)*m.Seeds, func(job int) error {
			rung, seed, slower := job/m.Seeds, uint64(job%m.Seeds), subject
			if !first.reaches(rung) || rates[rung] == margin.Hz && rung == 0 { // the search for a step has seen to that one
				return nil
			}
			slower.Options.Hz = rates[rung]
			return slower.withFixture(seed, false, func(fx fixture) error {
				s, err := runSurvey(fx, rulesFor(subject.Scene, false))
				if s.unsound != nil {
					first.offer(rung, Breach{Verdict: *s.unsound, Hz: rates[rung], Seed: seed})
				}
				return err
			})
		})
		if first.breach == nil {
			first.rung = len(rates)
		}
		if err != nil || first.rung > 0 {
			margin.LowestHz, margin.TooSlow = rates[max(first.rung-1, 0)], first.breach
			return err
		}
	}
	return nil
}
