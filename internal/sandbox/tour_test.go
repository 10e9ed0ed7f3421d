package sandbox

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
)

// tourStep plays one step to its end on a display of the given rate, and returns the hash of each pane.
func tourStep(t *testing.T, name string, fps int) (u *user, hashes []uint64) {
	u = sit(t, crateScene, func(c *Config) { c.Tour = name })
	var blocked, stalls time.Duration
	for u.driver.Scripted() {
		blocked += u.driver.Blocking()
		u.Update(time.Second/time.Duration(fps)+u.driver.Blocking(), nil)
	}
	u.wait(0.1)
	for _, stall := range tour.Steps()[tour.Index(name)].Frames.Stalls {
		stalls += stall.Length
	}
	u.expect(blocked == stalls, "%s blocked the main thread for %v, and not %v", name, blocked, stalls)
	for _, runner := range u.panes.Runners() {
		hashes = append(hashes, runner.World().Hash())
	}
	return u, hashes
}

func TestEachStepShowsWhatItSaysAtAnyFrameRate(t *testing.T) {
	thrown := func(u *user) {
		ours, wrong := u.panes.All[0].Report(), u.panes.All[1].Report()
		u.expect(ours.Status == stalltest.Pass && ours.Moving == 0, "the scene was not at rest, or failed:\n%v", ours)
		u.expect(wrong.Status == stalltest.Fail && wrong.AtRest > 1, "nothing was thrown:\n%v", wrong)
	}
	claims := map[string]func(*user){
		"bug": thrown, "clamp": thrown,
		"accumulator": func(u *user) {
			l := u.mode.(*touring).run.Trace
			left := (l.Now - l.Spent) * float64(u.panes.Lead().Hz)
			u.expect(len(l.Dropped) == 1 && len(l.Ticks) == int(u.panes.Lead().Tick) && left-u.panes.Lead().Frame.Alpha < 1e-6 && left > -1e-6, "the picture leaves %v of a tick", left)
		},
		"spiral": func(u *user) {
			ours, wrong := u.panes.All[0].Snapshot.Frame.Ticks, u.panes.All[1].Snapshot.Frame.Ticks
			u.expect(ours <= 4 && wrong > 60, "their last frames ran %d and %d ticks", ours, wrong)
		},
		"interpolation": func(u *user) {
			u.expect(u.hash() == u.panes.All[1].Runner.World().Hash() && u.panes.All[1].Uninterpolated, "the panes differ in more than their drawing")
		},
		"input": func(u *user) { u.expect(u.moving() == 14+6, "there are %d bodies", u.moving()) },
		"yours": func(u *user) { u.expect(u.panes.Lead().Tick > 0, "nothing ran") },
	}
	for _, name := range tour.Names() {
		t.Run(name, func(t *testing.T) {
			u, slow := tourStep(t, name, 15)
			claims[name](u)
			if _, fast := tourStep(t, name, 144); !slices.Equal(slow, fast) {
				t.Error("it ends differently at 15 and at 144 frames a second")
			}
		})
	}
}

func TestTheTourGoesOnAndBackAndReturnsToTheWorldAsItWas(t *testing.T) {
	u := sit(t, crateScene)
	u.use("N", onFloor)
	hash := u.hash()
	u.press("F5", "F7", "Space", "Space", "3", "Tab")
	u.do(view.Press, view.Backspace)
	u.frameOf(0)
	u.expect(u.mode.(*touring).index == 1 && u.driver.Blocking() == 0 && !u.hideUI, "at step %d", u.mode.(*touring).index)
	for range 6 {
		u.press("Space")
	}
	u.frameOf(0)
	u.expect(u.mode == playing{} && u.hash() == hash, "it ended in %T, or in another world", u.mode)
}

func TestGoingOnDuringAStallDoesNotHandItToTheNextStep(t *testing.T) {
	u := sit(t, crateScene, func(c *Config) { c.Tour = "accumulator" })
	for u.driver.Blocking() == 0 {
		u.wait(0)
	}
	u.press("Space")
	u.wait(0.1)
	u.expect(u.panes.First().Dropped() < 0.1 && u.panes.First().Report() == nil, "the next step began with %v", u.panes.First().Report())
}

func TestAClickOnTheFirstScreenOrInTheMenuStartsTheTour(t *testing.T) {
	for name, find := range map[string]func(*user) mgl64.Vec2{
		"hint": func(u *user) mgl64.Vec2 { return mgl64.Vec2{u.ui.Area.W - 100, 30} },
		"menu": func(u *user) mgl64.Vec2 {
			u.press("Esc")
			u.wait(0)
			items := u.screens.Top().(*menuScreen).items
			return items[len(items)-1].area.Centre()
		},
	} {
		u := sit(t, crateScene)
		u.moveTo(find(u))
		u.click()
		u.wait(0.1)
		_, touring := u.mode.(*touring)
		u.expect(touring && !u.panes.Paused() && u.driver.Scripted(), "the %s led to %T", name, u.mode)
	}
}

func TestEveryCaptionIsShownWhole(t *testing.T) {
	u := sit(t, crateScene, func(c *Config) { c.Tour = "yours" })
	for _, u.size = range []image.Point{view.SmallestWindow, {800, 480}, {1024, 768}, {1280, 720}, {1920, 1080}, {700, 1000}} {
		u.frameOf(0)
		for _, step := range tour.Steps() {
			if lines := u.mode.(*touring).run.Slide(&u.ui).Wrap(step.Caption); strings.Join(lines, " ") != step.Caption {
				t.Errorf("at %v, the caption of %s is %q", u.size, step.Name, lines)
			}
		}
	}
}
