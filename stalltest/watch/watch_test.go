package watch

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stallbox/stallbox/stalltest"
)

var usual = Options{Length: 3 * time.Second, Timeout: time.Minute}

func watched(t *testing.T, game Game, o Options) (Outcome, stalltest.Status, string) {
	t.Helper()
	outcome, err := Watch(t.Context(), game, o)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	results := outcome.Results("game", game)
	if err := results.Table(&text, false); err != nil {
		t.Fatal(err)
	}
	return outcome, results.Status(), text.String()
}

func TestFixedStepsPassAndALongStepFails(t *testing.T) {
	for name, base := range map[string]toy{
		"plain":             {fps: 60},
		"uneven frames":     {fps: 60, jitter: 0.5},
		"things for show":   {fps: 60, jitter: 0.3, extras: decorations},
		"another each load": {fps: 144, jitter: 0.3, random: true},
		"velocities":        {fps: 60, jitter: 0.3, tells: true},
		"thin floor":        {fps: 144, jitter: 0.3, thinFloor: true, sleeps: true},
	} {
		for seed := range uint64(4) {
			sound, unsound := base, base
			sound.seed, sound.dropFrom, sound.steps = seed, 1+float64(seed), capped
			unsound.seed, unsound.dropFrom, unsound.steps = seed, 1+float64(seed), clampedStep([]float64{0.5, math.Inf(1)}[seed%2])
			if _, status, text := watched(t, &sound, usual); status != stalltest.Pass {
				t.Errorf("%s, seed %d, fixed:\n%s", name, seed, text)
			}
			if _, status, text := watched(t, &unsound, usual); status != stalltest.Fail || !strings.Contains(text, "ball") || !strings.Contains(text, constantStepRule) {
				t.Errorf("%s, seed %d, one step a frame:\n%s", name, seed, text)
			}
		}
	}
}

func TestAStallThatDoesNotShowIsNoPass(t *testing.T) {
	game := toy{steps: clampedStep(0.5), fps: 60, dropFrom: 3, unstoppable: true}
	if _, status, text := watched(t, &game, usual); status != stalltest.Skip || !strings.Contains(text, "did not show") {
		t.Error(text)
	}
}

func TestFixedStepsPassOnASlowMachine(t *testing.T) {
	for seed := range uint64(20) {
		game := toy{steps: capped, seed: seed, fps: 8, jitter: 0.9, dropFrom: 3, extras: decorations, tells: seed%2 == 0}
		if _, status, text := watched(t, &game, usual); status != stalltest.Pass {
			t.Errorf("seed %d:\n%s", seed, text)
		}
	}
}

func TestChanceIsNotHarm(t *testing.T) {
	for seed := range uint64(12) {
		game := toy{steps: capped, seed: 100 * seed, fps: 20, jitter: 0.5, dropFrom: 3, extras: rain}
		if _, status, text := watched(t, &game, usual); status != stalltest.Pass {
			t.Errorf("seed %d:\n%s", seed, text)
		}
	}
}

// A machine so slow that it wrecks the controls too must not make the stall look harmless.
func TestWreckedControlsEarnNoPass(t *testing.T) {
	for seed := range uint64(12) {
		game := toy{steps: clampedStep(0.5), seed: seed, fps: 5, jitter: 0.9, dropFrom: 3}
		if _, status, text := watched(t, &game, usual); status == stalltest.Pass {
			t.Errorf("seed %d:\n%s", seed, text)
		}
	}
}

func TestGameTimeIsFoundFromPathsOrTakenFromTheGame(t *testing.T) {
	options := usual
	options.Stalls = []stalltest.Stall{{Length: 3 * time.Second, Start: time.Second}}
	for name, c := range map[string]struct {
		steps        func(*float64, float64) []float64
		became, pace float64
		fastForward  bool
	}{
		"capped":       {capped, 0.25, 1, false},
		"uncapped":     {fixedSteps(math.Inf(1), math.MaxInt), 3, 1, true},
		"keeps a debt": {fixedSteps(math.Inf(1), 8), 0.07, 4, true},
		"clamped step": {clampedStep(0.5), 0.5, 1, false},
		"raw step":     {clampedStep(math.Inf(1)), 3, 1, true},
	} {
		for _, tells := range []bool{false, true} {
			outcome, _, text := watched(t, &toy{steps: c.steps, fps: 60, dropFrom: 500, tells: tells}, options)
			trial := outcome.Trials[0]
			did, known := trial.FastForwarded()
			if g := trial.GameTime; !known || did != c.fastForward || math.Abs(g.Became-c.became) > 0.05+0.05*c.became || math.Abs(g.Pace-c.pace) > 0.25*c.pace {
				t.Errorf("%s, telling %v: %+v\n%s", name, tells, g, text)
			}
		}
	}
}

func TestAPassNeedsSomethingThatMoves(t *testing.T) {
	const settled = -9.81 / 900
	late := usual
	late.Stalls = []stalltest.Stall{{Length: time.Second, Start: 8 * time.Second}}
	for _, c := range []struct {
		game    toy
		options Options
		want    stalltest.Status
	}{
		{toy{steps: capped, dropFrom: settled}, usual, stalltest.Skip},
		{toy{steps: clampedStep(0.5), dropFrom: settled, sleeps: true}, usual, stalltest.Skip},
		{toy{steps: clampedStep(0.5), dropFrom: 2, sleeps: true}, late, stalltest.Skip},
		{toy{steps: clampedStep(0.5), dropFrom: settled}, usual, stalltest.Fail},
	} {
		c.game.fps = 60
		if _, status, text := watched(t, &c.game, c.options); status != c.want {
			t.Errorf("want %s:\n%s", c.want, text)
		}
	}
}

func TestOnlyPicksBodies(t *testing.T) {
	options := usual
	options.Only = []string{"COIN"}
	if outcome, status, text := watched(t, &toy{steps: clampedStep(0.5), fps: 60, dropFrom: 2, extras: decorations}, options); status == stalltest.Fail || outcome.Trials[0].Moving != 1 {
		t.Error(text)
	}
}

func TestAStateThatIsNotFiniteFailsWithOrWithoutAStall(t *testing.T) {
	for fault, when := range map[stalltest.Fault]func(*toyRun) bool{
		stalltest.Unsound:  func(g *toyRun) bool { return g.wall > 1 },
		stalltest.Diverged: func(g *toyRun) bool { return g.wall-g.simulated > 1 },
	} {
		game := toy{steps: capped, fps: 60, dropFrom: 2, extras: func(g *toyRun) []Body {
			if when(g) {
				return []Body{{ID: "crate", Position: &Vector{X: math.NaN()}}}
			}
			return []Body{{ID: "crate", Position: &Vector{}}, {ID: "hidden", Position: &Vector{Y: math.Inf(1)}}}
		}}
		if outcome, _, text := watched(t, &game, usual); !outcome.Trials[0].Has(fault) || !strings.Contains(text, "crate") {
			t.Errorf("want %s:\n%s", fault, text)
		}
	}
}

func TestEveryReportIsWrittenAndNamesStayText(t *testing.T) {
	const hostile = "<script>\x1b[2J]]>"
	game := toy{steps: clampedStep(0.5), fps: 60, dropFrom: 2, extras: func(g *toyRun) []Body {
		return []Body{{ID: hostile, Position: &Vector{Y: 2 * g.y}}}
	}}
	options := usual
	options.Only = []string{"script"}
	outcome, _, text := watched(t, &game, options)
	results := outcome.Results(hostile, &game)
	var page, junit, data bytes.Buffer
	for _, err := range []error{results.HTML(&page), results.JUnit(&junit), results.JSON(&data)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if all := page.String() + junit.String(); strings.Contains(all, "<script>") || strings.Contains(all+text, "\x1b") || !strings.Contains(all, "<svg") {
		t.Error(text, all)
	}
	var got struct {
		Status string
		Stalls []struct {
			Status, Phase string
			Length        float64  `json:"stall_s"`
			Energy        *float64 `json:"energy_gain_j"`
			Displacement  *float64 `json:"displacement_m"`
		}
		Pacing []struct {
			Clean float64 `json:"clean_share"`
		}
	}
	if err := json.Unmarshal(data.Bytes(), &got); err != nil || got.Status != "fail" || len(got.Stalls) != 2 || fmt.Sprint(got.Pacing) != "[{1} {1}]" {
		t.Fatalf("%v: %s", err, &data)
	}
	if rest := got.Stalls[1]; rest.Phase != "resting" || rest.Length != 3 || rest.Energy != nil || rest.Displacement == nil {
		t.Errorf("%s", &data)
	}
}

func TestLinesAsGamesPrintThem(t *testing.T) {
	for text, want := range map[string]string{
		`{"bodies":[{"id":7,"position":[1,2],"rotation":[0,0,0,1]}]}`: "7 {1 2 0}",
		`{"bodies":[{"id":"a","position":[NaN, -inf, 1e999]}]}`:       "a {NaN NaN +Inf}",
		`{"bodies":[{"id":"a","position":[0,-nan(ind),Infinity]}]}`:   "a {0 NaN NaN}",
		`{"bodies":[{"id":"a","position":[0,1,5,0]}]}`:                "not a list of three numbers",
		`{"bodies":[{"id":"a","position":{"x":1,"y":2}}]}`:            "not a list of three numbers",
		`{"bodies":[{"id":"a"}]}`:                                     `"a" has no "position"`,
		`{"bodies":[{"position":[0,0,0]}]}`:                           `has no "id"`,
		`{"t":"now","bodies":[]}`:                                     `"t" cannot be a JSON string`,
		`{"t":1}`:                                                     `no list of "bodies"`,
		`{"bodies":[`:                                                 "unexpected end",
	} {
		frame, err := parseFrame([]byte(text))
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(frame.Bodies[0].ID, " ", *frame.Bodies[0].Position)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
