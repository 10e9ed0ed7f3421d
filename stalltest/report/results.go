package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/pacing"
)

// Results are all that one command found. Its text is printable: whoever takes a name from outside
// has spelt out its control characters.
type Results struct {
	Title  string            `json:"title"`
	Facts  []Fact            `json:"facts,omitempty"`
	Notes  []string          `json:"notes,omitempty"`
	Checks []stalltest.Check `json:"checks,omitempty"`
	// Inferred repeats facts as numbers, for programs.
	Inferred map[string]stalltest.Figure `json:"inferred,omitempty"`
	// Rows stand alone, or are the detail behind one of the checks.
	Rows    []stalltest.Row    `json:"rows,omitempty"`
	Margins []stalltest.Margin `json:"-"` // in JSON they are the rows
	// A watched game has a stall behind each check, and the pacing of each run with no stall.
	Stalls []Stall          `json:"stalls,omitempty"`
	Pacing []pacing.Summary `json:"pacing,omitempty"`
	// Baseline is set by [Results.HoldTo].
	Baseline *Comparison   `json:"baseline,omitempty"`
	Took     time.Duration `json:"-"`
}

// Fact is a setting or a finding that is neither right nor wrong.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// known stands in for the status of a failure that the baseline has too.
const known stalltest.Status = "known"

func shown(status stalltest.Status, isKnown bool) stalltest.Status {
	if isKnown {
		return known
	}
	return status
}

// tally counts verdicts.
type tally map[stalltest.Status]int

func (t tally) String() string {
	var parts []string
	for _, kind := range []struct {
		status stalltest.Status
		verb   string
	}{{stalltest.Pass, "passed"}, {stalltest.Fail, "failed"}, {known, "failed as in the baseline"}, {stalltest.Skip, "skipped"}} {
		if t[kind.status] > 0 {
			parts = append(parts, fmt.Sprint(t[kind.status], " ", kind.verb))
		}
	}
	return strings.Join(parts, ", ")
}

// tallies counts the verdicts that decide the outcome, and those of the counter-examples.
func (r Results) tallies() (decisive, wrong tally) {
	decisive, wrong = tally{}, tally{}
	for _, check := range r.Checks {
		decisive[shown(check.Status, check.Known)]++
	}
	for _, margin := range r.Margins {
		decisive[shown(margin.Status, margin.Known)]++
	}
	for _, row := range r.Rows {
		if row.Policy.Wrong {
			wrong[row.Status]++
		} else if len(r.Checks) == 0 {
			decisive[shown(row.Status, row.Known)]++
		}
	}
	return decisive, wrong
}

// Status is the outcome. A wrong policy's failure is no part of it, unless the baseline passed there.
func (r Results) Status() stalltest.Status {
	decisive, _ := r.tallies()
	tested := decisive[stalltest.Pass]+decisive[known] > 0
	if len(r.Rows) > 0 && len(r.Checks) == 0 {
		tested = proves(r.Rows)
	}
	switch {
	case decisive[stalltest.Fail] > 0, r.Baseline != nil && len(r.Baseline.Worse) > 0:
		return stalltest.Fail
	case tested && (r.Baseline == nil || r.Baseline.Compared > 0):
		return stalltest.Pass
	}
	return stalltest.Skip
}

// proves reports whether any stall met bodies that were awake.
func proves(rows []stalltest.Row) bool {
	return slices.ContainsFunc(rows, func(row stalltest.Row) bool { return row.Proves() || row.Has(stalltest.Unsound) })
}

// Summary gives the answer in a sentence or two.
func (r Results) Summary() string {
	return strings.TrimSpace(r.Baseline.summary() + " " + r.ownSummary())
}

func (r Results) ownSummary() string {
	decisive, wrong := r.tallies()
	switch {
	case len(r.Margins) > 0:
		return r.marginSummary()
	case len(r.Checks) > 0 && decisive[stalltest.Skip] == len(r.Checks):
		return "Nothing was judged: " + decisive.String() + "."
	case len(r.Checks) > 0:
		return decisive.String() + "."
	case !proves(r.Rows) && slices.ContainsFunc(r.grids(), grid.Broken):
		return "Nothing was judged: a scene breaks with no stall, and only wrong policies were asked for."
	case !proves(r.Rows):
		return "Nothing was judged: no stall met a body that was awake."
	}
	summary := "Sound with no stall. No fixed row was asked for."
	if len(decisive) > 0 {
		summary = r.decidingRows() + ": " + decisive.String() + "."
	}
	if slices.ContainsFunc(r.Rows, func(row stalltest.Row) bool { return row.Has(stalltest.Unsound) && !row.Known }) {
		summary = "Unsound: a scene breaks with no stall at all. " + summary
	}
	if wrong[stalltest.Pass]+wrong[stalltest.Fail] > 0 {
		summary += " Wrong policies, shown for contrast: " + wrong.String() + "."
	}
	return summary + r.neverReached()
}

func (r Results) neverReached() string {
	var phases, untested []string
	for _, g := range r.grids() {
		for _, p := range g.Phases() {
			if !p.Tried() && !g.Broken() && !slices.Contains(phases, string(p.Phase)) {
				phases = append(phases, string(p.Phase))
			}
		}
		if !proves(g.rows()) && !g.Broken() {
			untested = append(untested, g.Title)
		}
	}
	switch {
	case len(untested) > 0:
		return " Nothing was judged of " + strings.Join(untested, " or ") + "."
	case len(phases) > 0:
		return " Never reached: " + strings.Join(phases, ", ") + "."
	}
	return ""
}

func (r Results) decidingRows() string {
	under := func(policy stalltest.Policy) bool {
		return slices.ContainsFunc(r.Rows, func(row stalltest.Row) bool { return row.Policy.Name == policy.Name })
	}
	switch own := under(stalltest.Own); {
	case own && under(stalltest.Fixed):
		return "Own and fixed rows"
	case own:
		return "Rows of the binding's own loop"
	}
	return "Fixed rows"
}

// JSON writes one object.
func (r Results) JSON(out io.Writer) error {
	type whole struct {
		Status   stalltest.Status `json:"status"`
		Summary  string           `json:"summary"`
		NotTried []string         `json:"not_tried,omitempty"`
		Results
	}
	encoder, all := json.NewEncoder(out), whole{r.Status(), r.Summary(), r.Skips(), r}
	encoder.SetIndent("", "  ")
	if len(r.Margins) == 0 {
		return encoder.Encode(all)
	}
	return encoder.Encode(struct {
		whole
		Advice string             `json:"advice,omitempty"`
		Rows   []stalltest.Margin `json:"rows"`
	}{all, r.advice().Sentence, r.Margins})
}
