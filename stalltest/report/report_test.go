package report

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stallbox/stallbox/stalltest"
)

const hostile = `<script>alert("&")</script>]]>`

func row(policy stalltest.Policy, phase stalltest.Phase, status stalltest.Status) stalltest.Row {
	r := stalltest.Row{Scene: hostile, Engine: "feather", Policy: policy, Phase: phase, Length: 3 * time.Second}
	r.Status = status
	switch status {
	case stalltest.Skip:
		r.Reason = "nothing falls"
		return r
	case stalltest.Fail:
		r.Faults, r.Reason, r.Displacement = []stalltest.Fault{stalltest.Displaced}, "it moved", 12.34
		r.Command = "stallbox '" + hostile + "'"
	}
	r.Seeds = 1
	r.Curve = []stalltest.Point{{Time: -0.5}, {Gain: 1e5, Height: 12}, {Time: 1, Gain: math.NaN(), Height: math.Inf(1)}}
	return r
}

func matrix(fixed stalltest.Status) Results {
	return Results{Title: "Stall matrix", Rows: []stalltest.Row{
		row(stalltest.Fixed, stalltest.Resting, fixed), row(stalltest.Fixed, stalltest.Falling, stalltest.Skip),
		row(stalltest.Raw, stalltest.Resting, stalltest.Fail), row(stalltest.Raw, stalltest.Falling, stalltest.Skip),
	}}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOnlyFixedRowsDecide(t *testing.T) {
	for fixed, failures := range map[stalltest.Status]int{stalltest.Pass: 0, stalltest.Fail: 1, stalltest.Skip: 0} {
		results := matrix(fixed)
		var suites struct {
			Tests    int `xml:"tests,attr"`
			Failures int `xml:"failures,attr"`
			Suites   []struct {
				Name     string `xml:"name,attr"`
				Failures int    `xml:"failures,attr"`
			} `xml:"testsuite"`
		}
		if err := xml.Unmarshal([]byte(written(t, results.JUnit)), &suites); err != nil {
			t.Fatal(err)
		}
		if fixed == stalltest.Skip {
			results.Rows = results.Rows[:2]
		}
		if results.Status() != fixed || suites.Tests != 4 || suites.Failures != failures || suites.Suites[0].Failures != failures ||
			suites.Suites[0].Name != hostile+" on feather" {
			t.Errorf("fixed %s: %s, %+v", fixed, results.Status(), suites)
		}
	}
}

func TestASkippedRowNeitherPassesNorFails(t *testing.T) {
	var got struct{ Rows []struct{ Pass *bool } }
	if err := json.Unmarshal([]byte(written(t, matrix(stalltest.Pass).JSON)), &got); err != nil {
		t.Fatal(err)
	}
	if !*got.Rows[0].Pass || got.Rows[1].Pass != nil || *got.Rows[2].Pass {
		t.Errorf("%+v", got)
	}
}

func TestTheTable(t *testing.T) {
	text := written(t, func(out io.Writer) error { return matrix(stalltest.Pass).Table(out, false) })
	for _, want := range []string{"resting  FAIL 12.3 m", "(wrong)  falling", "stallbox '" + hostile, "was not tried falling: nothing falls.", "1 passed, 1 skipped"} {
		if strings.Count(text, want) != 1 || strings.Contains(text, "\x1b") {
			t.Errorf("want one %q, and no colour, in\n%s", want, text)
		}
	}
}

func TestThePageStandsAloneAndKeepsNamesAsText(t *testing.T) {
	results := matrix(stalltest.Fail)
	results.Title, results.Notes, results.Facts = hostile, []string{hostile}, []Fact{{hostile, hostile}}
	results.Checks = []stalltest.Check{{Name: hostile, Status: stalltest.Fail, Evidence: hostile, Fix: hostile}}
	page := written(t, results.HTML)
	for _, unwanted := range []string{"<script", "<link", "src=", "url(", "NaN", "ZgotmplZ"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	if plots := strings.Count(page, "<svg"); plots != 2 || !strings.Contains(page, "&lt;script&gt;") {
		t.Errorf("%d plots in\n%s", plots, page)
	}
}

func TestSleepersAloneAreNoPass(t *testing.T) {
	results := Results{Rows: []stalltest.Row{row(stalltest.Fixed, stalltest.Asleep, pass), row(stalltest.Fixed, stalltest.Falling, skip)}}
	if results.Status() != skip || !strings.HasPrefix(results.Summary(), "Nothing was judged") || strings.Count(written(t, results.JUnit), "<skipped") != 2 {
		t.Errorf("%s: %s", results.Status(), results.Summary())
	}
}

func TestEachDistinctFaultGetsOneCommand(t *testing.T) {
	results := matrix(pass)
	for i, fault := range []stalltest.Fault{stalltest.Displaced, stalltest.Burst, stalltest.Burst} {
		extra := row(stalltest.Clamp, stalltest.Phase(fmt.Sprint(i)), fail)
		extra.Faults, extra.Displacement, extra.Command = []stalltest.Fault{fault, stalltest.Parted}, 99, fmt.Sprint("command ", i)
		results.Rows = append(results.Rows, extra)
	}
	text := written(t, func(out io.Writer) error { return results.Table(out, false) })
	_, after, _ := strings.Cut(text, "╰")
	if !strings.HasPrefix(text, "Stall matrix: pass") || strings.Count(after, "command 0")+strings.Count(after, "command 1") != 2 || strings.Contains(text, "command 2") {
		t.Error(text)
	}
}

// The attributes that Jenkins's xUnit schema allows, of those that could be ours.
var allowedInJUnit = map[string]string{
	"testsuites": "name time tests failures errors",
	"testsuite":  "name time tests failures errors skipped",
	"testcase":   "name time classname",
	"failure":    "message",
	"skipped":    "message",
	"system-out": "",
}

func TestJUnitKeepsToJenkinssSchemaAndCarriesTime(t *testing.T) {
	results := matrix(fail)
	results.Rows[0].Took = 1234567 * time.Microsecond
	text := written(t, results.JUnit)
	for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if err != nil {
			break
		}
		if element, ok := token.(xml.StartElement); ok {
			var names []string
			for _, attribute := range element.Attr {
				names = append(names, attribute.Name.Local)
			}
			allowed, known := allowedInJUnit[element.Name.Local]
			if !known || !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(strings.FieldsSeq(allowed))) {
				t.Errorf("%s has %v", element.Name.Local, names)
			}
		}
	}
	if strings.Count(text, `time="1.235"`) != 3 {
		t.Error(text)
	}
}

func TestPlotsSideBySideShareTheirScale(t *testing.T) {
	low, high := row(stalltest.Raw, stalltest.Resting, fail), row(stalltest.Raw, stalltest.Resting, fail)
	low.Length, low.Curve = time.Second, []stalltest.Point{{}, {Time: 1, Gain: 0.1, Height: 0.1}}
	plots := strings.Split(written(t, Results{Rows: []stalltest.Row{low, high}}.HTML), "<svg")[1:]
	labels := func(plot string) []string {
		plot, _, _ = strings.Cut(plot, "</svg>")
		return regexp.MustCompile(`>[^<>]+</text>`).FindAllString(plot, -1)
	}
	if len(plots) != 4 || len(labels(plots[0])) < 5 || !slices.Equal(labels(plots[0]), labels(plots[1])) || !slices.Equal(labels(plots[2]), labels(plots[3])) {
		t.Errorf("%d plots, labelled %v and %v", len(plots), labels(plots[0]), labels(plots[1]))
	}
}

func TestTheAdvisedClampIsSoundAsATickToo(t *testing.T) {
	breach := &stalltest.Breach{Verdict: stalltest.Verdict{Reason: "it tore", Flaw: &stalltest.Flaw{}}, Command: "stallbox mine"}
	results := Results{Margins: []stalltest.Margin{
		{Engine: "a", Hz: 60, Status: pass, LongestSafe: 0.1, LowestHz: 25, TooSlow: breach},
		{Engine: "b", Hz: 60, Status: pass, LongestSafe: 0.06, LowestHz: 10, TooLong: breach},
	}}
	if a := results.advice(); !strings.Contains(a.Sentence, "at 25 Hz or more, or if the step must vary, clamp it to 40 ms: on b,") || a.Command != "stallbox mine" {
		t.Errorf("%+v", a)
	}
}
