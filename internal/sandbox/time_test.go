package sandbox

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/hud"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

func TestOneStallKeyHitsEveryPaneAndOnlyFixedPasses(t *testing.T) {
	u := sit(t, "ragdoll", compared)
	u.wait(5)
	u.press("3")
	u.wait(2.2)
	for _, p := range u.panes.All {
		u.expect(p.Report() != nil && p.Report().Length >= 3*time.Second && (p.Report().Status == stalltest.Pass) != p.Wrong, "%s: %v", p.Title, p.Report())
	}
	u.expect(strings.Count(u.out.String(), "verdict") == 3 && strings.Contains(u.out.String(), "raw (wrong)"), "printed:\n%s", &u.out)
}

func TestALongFrameThatNobodyAskedForIsReportedButLoadingIsNot(t *testing.T) {
	u := sit(t, crateScene)
	u.press("E")
	u.wait(0)
	u.frameOf(time.Second) // spent in building the world
	u.wait(2.2)
	u.expect(u.out.Len() == 0 && u.panes.Lead().Frame.Dropped == 0, "loading was taken for a stall:\n%s", &u.out)
	u.frameOf(time.Second)
	u.wait(2.2)
	u.expect(strings.Contains(u.out.String(), "nobody asked for"), "printed:\n%s", &u.out)
}

func TestAStallIsNotLostToAPauseThatCameDuringIt(t *testing.T) {
	u := sit(t, crateScene)
	u.press("2")
	u.wait(0)
	before := u.panes.Lead().Tick
	u.do(view.Leave, 0)
	u.wait(0.5)
	u.expect(u.panes.Paused() && u.panes.Lead().Tick == before+15, "%d ticks ran", u.panes.Lead().Tick-before)
}

func TestNoScreenOverPlayLetsATickOrAPressThrough(t *testing.T) {
	for name, keys := range map[string][2]func(*user){
		"pause": {func(u *user) { u.press("P") }, func(u *user) { u.press("P") }},
		"menu":  {func(u *user) { u.press("Esc") }, func(u *user) { u.press("Esc") }},
		"away":  {func(u *user) { u.do(view.Leave, 0); u.do(view.Leave, 0) }, func(u *user) { u.do(view.Return, 0) }},
	} {
		u := sit(t, "ragdoll")
		u.press("C")
		u.frameOf(frame * 5 / 2)
		keys[0](u)
		u.frameOf(0)
		tick, pose := u.panes.Lead().Tick, u.panes.Lead().Drawn(1)
		u.moveTo(mgl64.Vec2{20, 500})
		u.click()
		u.press("3")
		u.wait(2)
		u.expect(u.panes.Lead().Tick == tick && u.panes.Lead().Drawn(1) == pose, "%s: the world moved", name)
		keys[1](u)
		u.frameOf(time.Minute)
		u.wait(0)
		u.expect(u.panes.Lead().Tick == tick+1 && u.moving() == 14, "%s: resumed with %d ticks and %d bodies", name, u.panes.Lead().Tick-tick, u.moving())
		u.click()
		u.wait(0)
		u.expect(u.moving() == 15, "%s: input is dead after resuming", name)
	}
}

func TestComingBackDoesNotEndAPauseThatTheUserChose(t *testing.T) {
	u := sit(t, crateScene)
	u.press("P")
	u.do(view.Leave, 0)
	u.do(view.Return, 0)
	u.wait(0)
	u.expect(u.panes.Paused(), "it resumed")
}

func TestScrubbingAndSteppingGiveTheSameHashesInEveryPane(t *testing.T) {
	for _, change := range []func(*Config){func(*Config) {}, compared} {
		u := sit(t, "ragdoll", change)
		hashes := func() (all [3]uint64) {
			for i, runner := range u.panes.Runners() {
				all[i] = runner.World().Hash()
			}
			return all
		}
		seen := map[int64][3]uint64{}
		for range 90 {
			u.wait(0)
			seen[u.panes.Lead().Tick] = hashes()
		}
		for _, move := range []struct {
			key  string
			tick int64
		}{{"←", 76}, {"←", 61}, {",", 60}, {"→", 75}} {
			u.press(move.key)
			u.wait(0)
			want, known := seen[move.tick]
			u.expect(u.panes.Paused() && u.panes.Lead().Tick == move.tick && known && hashes() == want, "%s went to tick %d, want %d", move.key, u.panes.Lead().Tick, move.tick)
		}
		u.press(".", "P")
		u.wait(0.1)
		u.expect(u.panes.Lead().Tick > 76 && u.hash() == seen[u.panes.Lead().Tick][0], "it played on differently")

		u.moveTo(mgl64.Vec2{hud.Track(&u.ui).X, hud.Track(&u.ui).Centre()[1]})
		u.click()
		u.wait(0)
		u.expect(u.panes.Paused() && u.panes.Lead().Tick <= 1, "the start of the timeline is tick %d", u.panes.Lead().Tick)
	}
}

func TestSlowMotionChangesHowOftenTicksCome(t *testing.T) {
	u := sit(t, crateScene)
	u.press("[", "[")
	u.wait(2)
	u.expect(u.panes.Lead().Tick == 30, "%d ticks in 2 s at a quarter speed", u.panes.Lead().Tick)
}

func TestUnderSlowTicksUncappedSpiralsAndFixedSlowsDown(t *testing.T) {
	u := sit(t, crateScene, func(c *Config) { c.Lineup = specsOf(stalltest.Fixed, stalltest.Uncapped) })
	u.press("Y")
	var most [2]int
	for range 600 {
		u.wait(0)
		for i, p := range u.panes.All {
			most[i] = max(most[i], p.Snapshot.Frame.Ticks)
		}
	}
	u.expect(most[0] <= 4 && u.panes.Lead().Time < 8.5, "fixed ran %d ticks in a frame and %v s of 10", most[0], u.panes.Lead().Time)
	u.expect(most[1] > 60, "uncapped ran at most %d ticks in a frame", most[1])
}

func TestAScriptGivesTheRunThatItGivesWithoutAWindow(t *testing.T) {
	script := stalltest.Schedule{FPS: 45, Stalls: []stalltest.Stall{{Length: time.Second, Start: 300 * time.Millisecond}}, For: 1700 * time.Millisecond}
	u := sit(t, "ragdoll", func(c *Config) { c.Lineup, c.Script = specsOf(stalltest.Raw), script })
	var filmed time.Duration
	u.Film(t.Context(), nil, func(length time.Duration) { filmed += length })

	plain := world.NewRunner(world.New(u.config.Scene, world.Options{NewEngine: newFeather}), stalltest.Raw.New(60))
	for delta := range script.Frames() {
		plain.Frame(delta)
	}
	u.expect(u.hash() == plain.World().Hash(), "the hashes differ, after %d and %d steps", u.panes.Lead().Tick, plain.World().Tick())
	u.expect((filmed-script.For).Abs() <= 2*filmFrame, "the film lasts %v", filmed)
}

func TestSteppingOnAfterARewindShowsTheLongStepAgain(t *testing.T) {
	u := sit(t, crateScene, compared)
	u.wait(0.5)
	u.press("3")
	u.wait(0.5)
	raw := u.panes.All[2]
	end, last := raw.Runner.World().Hash(), u.panes.Lead().Tick
	u.press("←", "←", "←", "←")
	u.wait(0)
	longest := 0.0
	for u.panes.Lead().Tick < last {
		before := raw.Snapshot.Time
		u.press(".")
		u.wait(0)
		longest = max(longest, raw.Snapshot.Time-before)
	}
	u.expect(longest >= 3 && raw.Runner.World().Hash() == end, "the longest step was %v s, or it ended elsewhere", longest)
}

func TestTheTimelineMarksAStallUntilItIsPlayedOver(t *testing.T) {
	u := sit(t, crateScene, func(c *Config) { c.KeepAwake = true })
	u.wait(0.5)
	u.press("1")
	u.wait(0.2)
	u.press("←", "←", "←")
	u.wait(0)
	u.expect(slices.Equal(u.panes.First().Stalls(), []int64{31}), "stalls are marked at %v", u.panes.First().Stalls())
	u.press("P")
	u.wait(0.1)
	u.expect(len(u.panes.First().Stalls()) == 0, "stalls are still marked at %v", u.panes.First().Stalls())
}

func TestEachPressOfTheSleepKeyCountsWithinOneFrame(t *testing.T) {
	u := sit(t, crateScene)
	for _, keys := range []string{"Z Z", "Z Z Z", "Z Z", "Z"} {
		want := u.panes.Lead().Sleep == (strings.Count(keys, "Z")%2 == 0)
		u.press(strings.Fields(keys)...)
		u.wait(0)
		u.expect(u.panes.Lead().Sleep == want, "after %s, sleep is %v", keys, !want)
	}
}

func TestTheEndOfAReplayIsNotOverload(t *testing.T) {
	u := sit(t, crateScene)
	u.panes.First().Runner.Halt = func() bool { return u.panes.First().Runner.World().Tick() >= 31 }
	for range 25 {
		u.frameOf(3 * frame)
		u.expect(u.driver.Meter.Dropping == 0, "it drops %v s a second", u.driver.Meter.Dropping)
	}
}

func TestAHitchDoesNotReplaceTheVerdictOfComparedPanes(t *testing.T) {
	u := sit(t, crateScene, compared)
	want := time.Second
	for _, stall := range []string{"", "3", "", "2"} {
		if stall == "" {
			u.frameOf(time.Second)
		} else {
			u.press(stall)
			want = time.Duration(stall[0]-'0')*time.Second + frame
		}
		u.wait(2.2)
		u.expect(u.panes.All[2].Report().Length == want, "the footer shows %v, want %v", u.panes.All[2].Report().Headline(), want)
	}
	u.expect(strings.Count(u.out.String(), "nobody asked for") == 6, "printed:\n%s", &u.out)
}

func TestTheStallKeyWakesTheSleepersFirstByACommand(t *testing.T) {
	for _, policy := range []stalltest.Policy{stalltest.Fixed, stalltest.Raw} {
		u := sit(t, "ragdoll", func(c *Config) { c.Lineup = specsOf(policy) })
		u.wait(8)
		u.expect(u.panes.Lead().Awake() == 0, "the ragdoll never slept")
		wakes, runner := 0, u.panes.First().Runner
		runner.Groups.EveryTick.Add(func(float64) {
			if slices.Contains(runner.LastTick().Commands, world.Command{Action: world.Wake}) {
				wakes++
			}
		})
		u.press("[", "[", "3") // so that several frames pass before a tick obeys
		u.wait(2.4)
		r := u.panes.First().Report()
		u.expect(wakes == 1 && r.Asleep == 0 && r.Resting+r.Moving == 14 && (r.Status == stalltest.Fail) == policy.Wrong, "%d wakes, and then %v", wakes, r)
	}
}

func TestARewindShowsNoFigureFromTheFuture(t *testing.T) {
	u := sit(t, "ragdoll", compared)
	u.wait(1)
	before, plots := u.panes.Lead().Tick, [][]pane.Sample{}
	for _, p := range u.panes.All {
		plots = append(plots, slices.Clone(p.Plot()))
	}
	u.press("3")
	u.wait(2.2)
	u.timeline.pause()
	u.panes.ScrubTo(before)
	u.wait(0)
	for i, p := range u.panes.All {
		u.expect(p.Report() == nil && p.Dropped() == 0 && slices.Equal(p.Plot(), plots[i]) && p.Energy == p.Snapshot.Energy(),
			"before the stall, %s has dropped %v s and shows %v", p.Title, p.Dropped(), p.Report())
	}
	u.timeline.scrubTo(1)
	u.expect(u.panes.First().Report() != nil && u.panes.First().Dropped() > 2.7, "the figures did not come back with their time")
	u.panes.ScrubTo(before)
	u.press("P")
	u.wait(3)
	u.expect(u.panes.First().Report() == nil && u.panes.First().Dropped() == 0, "a stall that was played over is still shown")
}

func TestComparingKeepsTheWorldAndItsTimeline(t *testing.T) {
	for _, keys := range []string{"Tab Tab", "Shift+Tab Shift+Tab Tab", "Shift+Tab Shift+Tab Shift+Tab Tab"} {
		u := sit(t, crateScene)
		u.use("N", onFloor)
		u.wait(0.5)
		tick, hash := u.panes.Lead().Tick, u.hash()
		for _, key := range strings.Fields(keys) {
			u.press(key)
			u.wait(0.1)
			for _, p := range u.panes.All {
				u.expect(len(p.Snapshot.Bodies) == 16 && p.Snapshot.Sleep != u.panes.Several(), "%s: %s has %d bodies, and sleep %v", keys, p.Title, len(p.Snapshot.Bodies), p.Snapshot.Sleep)
			}
		}
		u.timeline.pause()
		u.panes.ScrubTo(tick)
		u.expect(!u.panes.Several() && u.panes.Lead().Tick == tick && u.hash() == hash, "%s: the timeline reaches tick %d, and not %d", keys, u.panes.Lead().Tick, tick)
	}
}

func TestTheCardShowsNoFigureThatWasNotMeasured(t *testing.T) {
	u := sit(t, `bodies = [{shape = "sphere", radius = 1, velocity = [1, 0, 0]}]`, func(c *Config) { c.Lineup = specsOf(stalltest.Clamp) })
	u.wait(0.2)
	u.press("1")
	for _, seconds := range []float64{0.5, 2} { // while it is watched, and once it is judged
		u.wait(seconds)
		moved := hud.Headline(u.panes.First().Report())[0]
		u.expect(moved.Value == "not measured" && moved.Color == ui.Muted, "with nothing at rest, it shows %v", moved)
	}
}

func TestTheCardSaysSoWhenNothingWasTested(t *testing.T) {
	// A scripted stall wakes nobody, and by then the crate is asleep.
	stall := stalltest.Stall{Length: time.Second, Start: 2 * time.Second}
	u := sit(t, crateScene, func(c *Config) { c.Script = stalltest.Schedule{Stalls: []stalltest.Stall{stall}, For: 6 * time.Second} })
	u.wait(5)
	r := u.panes.First().Report()
	u.expect(r.Status == stalltest.Skip && r.Asleep == 1 && hud.VerdictColor(r) == ui.Amber, "the report is %v", r)
	for _, figure := range hud.Headline(r) {
		u.expect(figure.Value == "not tested" && figure.Color == ui.Muted, "it shows %v", figure)
	}
	for _, quad := range u.frameOf(0).Quads {
		if quad.Color == ui.Green {
			t.Fatal("something on screen has the colour of a pass")
		}
	}
}

func TestTheTimelineCanBeDraggedFromPlay(t *testing.T) {
	u := sit(t, crateScene)
	u.wait(2)
	track := hud.Track(&u.ui)
	u.moveTo(track.Centre())
	u.do(view.Press, view.LeftButton)
	u.frameOf(0)
	u.moveTo(mgl64.Vec2{track.X + track.W/4, 300})
	u.wait(0)
	u.expect(u.panes.Paused() && u.panes.Lead().Tick == 30, "it was dragged to tick %d", u.panes.Lead().Tick)
	u.do(view.Release, view.LeftButton)
	u.moveTo(track.Centre())
	u.wait(0)
	u.expect(u.panes.Lead().Tick == 30, "it followed the cursor on, to tick %d", u.panes.Lead().Tick)
}

func TestHitchesNeverHideAStallThatIsStillBeingJudged(t *testing.T) {
	u := sit(t, crateScene, compared)
	u.frameOf(time.Second)
	u.press("3")
	u.wait(0.1)
	for range 30 {
		u.frameOf(400 * time.Millisecond)
		for _, p := range u.panes.All {
			u.expect(p.Report().Asked, "%s shows %s", p.Title, p.Report().Headline())
		}
	}
	u.expect(u.panes.First().Report().Status == stalltest.Pass, "it ended on %v", u.panes.First().Report())
}
