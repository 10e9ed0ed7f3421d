package watch

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/report"
)

// The rules that mend what is found.
const (
	constantStepRule = "docs/reference.md#1-step-by-a-constant"
	catchUpRule      = "docs/reference.md#3-cap-the-catch-up"
)

// Trial is one stall, judged.
type Trial struct {
	stalltest.Report
	Name, Phase string
	Start       float64 // the seconds into its run at which the stall came; NaN if it never did
	LongFrame   float64 // the seconds that the stall's frame really took
	GameTime    GameTime

	MovingBody string // one of those that were moving
	RoseMost   string // the body that got furthest above where it was, and by how much
	Rise       stalltest.Figure

	illustration report.Stall
	sawMotion    bool // something was clearly moving
	gross        bool // the harm is far beyond anything that chance does
	mayBeChance  bool
	doubtful     bool // it was skipped, and may have done harm
}

func untried(p plan, reason string) Trial {
	nan := math.NaN()
	t := Trial{Report: stalltest.Measure(nil, nil, func(func([]physics.State) bool) {}).Report, Name: p.String(), Phase: p.phase}
	t.Length, t.Start, t.LongFrame, t.GameTime, t.Rise = p.stall, nan, nan, GameTime{Became: nan, Pace: nan}, stalltest.NotMeasured
	t.withhold(reason)
	return t
}

func (t *Trial) tried() bool { return !math.IsNaN(t.Start) }

func (t *Trial) fail(fault stalltest.Fault, reason string) {
	if t.Status == stalltest.Fail {
		reason = t.Reason + "; " + reason
	}
	t.Status, t.Faults, t.Reason = stalltest.Fail, append(t.Faults, fault), reason
}

func (t *Trial) withhold(reason string) { t.Status, t.Faults, t.Reason = stalltest.Skip, nil, reason }

// FastForwarded reports whether the game made up the lost time, at once or by running fast.
func (t *Trial) FastForwarded() (did, known bool) {
	const hurried, most = 1.3, 0.75
	atOnce := t.GameTime.Became > max(most*t.Length.Seconds(), most)
	return atOnce || t.GameTime.Pace > hurried, !math.IsNaN(t.GameTime.Became)
}

// Check returns the verdict and its evidence.
func (t *Trial) Check() stalltest.Check {
	c := stalltest.Check{Name: t.Name, Status: t.Status, Evidence: t.Reason}
	switch {
	case t.Status == stalltest.Pass && t.MovingBody == "" && t.AtRest <= stalltest.MaxDisplacement:
		c.Evidence = "what was at rest stayed put"
	case t.Status == stalltest.Pass:
		c.Evidence = "every body did much as it does with no stall"
	case t.Status == stalltest.Fail && !t.Has(stalltest.Unsound):
		c.Fix = "Give every physics step the same length. Let a long frame decide only how many steps run, up to a cap."
		c.Rule = constantStepRule
	}
	if t.tried() {
		c.Took = seconds(t.Start+t.LongFrame) + t.Watched
	}
	return c
}

// Detail returns the figures, the plot and the pictures.
func (t *Trial) Detail() report.Stall {
	detail := t.illustration
	detail.Marshaler, detail.Name = t, t.Name
	if !t.tried() {
		return detail
	}
	add := func(label, text string) {
		detail.Lines = append(detail.Lines, stalltest.Line{Label: label, Text: text})
	}
	add("long frame", fmt.Sprintf("%s, %s into the run", roughly(t.LongFrame), roughly(t.Start)))
	add("became", t.becameText())
	add("fast-forward", t.fastForwardText())
	add("bodies", fmt.Sprintf("%d at rest, %d moving%s", t.Resting, t.Moving, aside("such as ", t.MovingBody)))
	if t.Resting > 0 {
		add("at rest", "moved "+stalltest.Metres(t.AtRest)+aside("most: ", t.MovedMost))
	}
	add("highest rise", stalltest.Metres(t.Rise)+aside("", t.RoseMost))
	if t.PeakHeight.Finite() {
		add("heights", stalltest.Metres(t.LowestHeight)+" to "+stalltest.Metres(t.PeakHeight))
	}
	if t.EnergyGain.Measured() {
		add("energy gain", stalltest.Joules(t.EnergyGain))
	}
	return detail
}

func (t *Trial) becameText() string {
	switch g := t.GameTime; {
	case !math.IsNaN(g.Became) && g.ToldBy == "":
		return stalltest.Seconds(g.Became) + " of game time"
	case !math.IsNaN(g.Became):
		return "about " + roughly(g.Became) + " of game time, by the path of " + g.ToldBy
	case t.MovingBody == "":
		return "not measured: no body was on its way anywhere, to tell the time by"
	}
	return "not measured: no body kept to a known path"
}

func (t *Trial) fastForwardText() string {
	switch did, known := t.FastForwarded(); {
	case !known:
		return "not measured"
	case !did:
		return "no"
	case t.GameTime.Became < t.Length.Seconds()/2:
		return fmt.Sprintf("yes, at %.2g times normal speed; see %s", t.GameTime.Pace, catchUpRule)
	}
	return "yes, all in one frame; see " + catchUpRule
}

// MarshalJSON adds to what run prints for a stall.
func (t *Trial) MarshalJSON() ([]byte, error) {
	var fastForwarded *bool
	if did, known := t.FastForwarded(); known {
		fastForwarded = &did
	}
	shared, err := json.Marshal(t.Report)
	if err != nil {
		return nil, err
	}
	own, err := json.Marshal(struct {
		Phase         string           `json:"phase"`
		Start         stalltest.Figure `json:"start_s"`
		LongFrame     stalltest.Figure `json:"long_frame_s"`
		Pace          stalltest.Figure `json:"pace_after"`
		FastForwarded *bool            `json:"fast_forwarded"`
		Rise          stalltest.Figure `json:"rise_m"`
		RoseMost      string           `json:"rose_most,omitempty"`
		Rule          string           `json:"rule,omitempty"`
	}{
		t.Phase, stalltest.Figure(t.Start), stalltest.Figure(t.LongFrame), stalltest.Figure(t.GameTime.Pace),
		fastForwarded, t.Rise, t.RoseMost, t.Check().Rule,
	})
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(own[:len(own)-1], ",%s", shared[1:]), nil
}

func roughly(s float64) string { return stalltest.Seconds(math.Round(s*100) / 100) }

func aside(lead, name string) string {
	if name == "" {
		return ""
	}
	return " (" + lead + name + ")"
}

// printable shortens a game's name for a body, and spells out its control characters.
func printable(id string) string {
	quoted := strconv.Quote(fmt.Sprintf("%.80s", id))
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}
