package sandbox

import (
	"image"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/binding"
	"github.com/stallbox/stallbox/world/scene"
)

func TestTheMenuOpensAScene(t *testing.T) {
	u := sit(t, "stairs")
	u.press("Esc", "→", "Enter")
	u.wait(0.1)
	u.expect(u.Title() == "stallbox: ragdoll", "the title is %q", u.Title())
	u.press("Esc")
	u.wait(0)
	u.moveTo(u.screens.Top().(*menuScreen).items[4].area.Centre())
	u.click()
	u.wait(0.1)
	u.expect(u.Title() == "stallbox: "+scene.Builtin()[4], "the title is %q", u.Title())
}

func TestFallingOffEndsTheRoundAndEnterStartsAnother(t *testing.T) {
	u := sit(t, "course")
	u.do(view.Press, 'A')
	u.wait(6)
	over, ended := u.screens.Top().(roundScreen)
	u.expect(ended && u.panes.Paused() && strings.Contains(u.out.String(), "Fell off after"), "on %T, printed %q", u.screens.Top(), &u.out)
	u.press("Enter")
	u.wait(0.5)
	u.expect(!u.panes.Paused() && u.player.character().RoundTicks < min(over.ticks, 31), "the new round is at tick %d", u.player.character().RoundTicks)
}

func TestAKeyClosesHelpAndStillActs(t *testing.T) {
	u := sit(t, crateScene)
	u.press("H", "Z")
	u.wait(0.1)
	u.expect(!u.panes.Paused() && !u.panes.Lead().Sleep, "paused %v, sleep %v", u.panes.Paused(), u.panes.Lead().Sleep)
}

func TestEveryScreenStaysWithinTheWindow(t *testing.T) {
	for _, size := range []image.Point{view.SmallestWindow, {1280, 720}, {700, 1000}, {3840, 2160}} {
		for _, keys := range []string{"1", "H", "Esc", "I V J Y [ M P", "Tab 1", "Shift+Tab Shift+Tab Y 1", "F7 Space Space", "F7 Space Space Space", "F7 Space Space Space Space Space Space"} {
			u := sit(t, `name = "`+strings.Repeat("long name ", 6)+`"`+crateScene)
			u.press(strings.Fields(keys)...)
			u.wait(2.2)
			u.size = size
			for _, quad := range u.frameOf(frame).Quads {
				box := quad.Box
				if quad.Form[0] == 1 && (box[0] < box[2]-1 || box[1] < box[3]-1 || box[0]+box[2] > float32(size.X+1) || box[1]+box[3] > float32(size.Y+1)) {
					t.Fatalf("at %v, after %s, a quad lies at %v", size, keys, box)
				}
			}
		}
	}
}

func TestEachKeyIsBoundOnceAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/sandbox.md")
	if err != nil {
		t.Fatal(err)
	}
	keys := usKeys()
	for b := range keys.All() {
		if !strings.Contains(string(manual), "| `"+strings.Join(strings.Fields(keys.Name(b)), " ")+"` |") {
			t.Errorf("the manual has no row for %s", keys.Name(b))
		}
		for _, key := range b.Keys {
			if found := keys.Find(key, b.Shift, b.Ctrl); found != b {
				t.Errorf("%s is taken by %q", keys.Name(b), found.About)
			}
		}
	}
}

func TestAChangedFileReloadsAndAMistakeLeavesTheOldSceneRunning(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(text string) {
		if err := os.WriteFile("mine.toml", []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(crateScene)
	u := sit(t, "mine.toml", func(c *Config) { c.File = "mine.toml" })
	write(strings.Replace(crateScene, "mass = 10", "mas = 10", 1))
	u.wait(1)
	u.expect(u.scenes.file.mistake != nil && u.panes.Lead().Tick == 60, "mistake %v at tick %d", u.scenes.file.mistake, u.panes.Lead().Tick)
	write(strings.Replace(crateScene, "mass = 10", "mass = 250", 1))
	u.wait(0.3)
	u.expect(u.scenes.file.mistake == nil && u.panes.Lead().Bodies[crate].Inertia.Mass == 250, "mistake %v, or the old scene", u.scenes.file.mistake)
}

func TestADroppedFileOpensAndIsWatchedAndABadOneChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"mine.toml": crateScene, "notes.txt": "hello"} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	u := sit(t, "ragdoll")
	u.do(view.Leave, 0) // for the file manager
	u.events = append(u.events, view.Event{Kind: view.Drop, Path: "notes.txt"})
	u.wait(0)
	u.expect(u.panes.Lead().Scene.Name == "ragdoll" && u.console.Color == ui.Red && strings.Contains(u.console.Text, "notes.txt"), "it said %q", u.console.Text)
	u.events = append(u.events, view.Event{Kind: view.Drop, Path: "mine.toml"})
	u.wait(0.1)
	u.expect(u.Title() == "stallbox: mine" && u.scenes.file.path == "mine.toml", "it shows %q and watches %q", u.Title(), u.scenes.file.path)
}

func TestASavedSceneOpensAsItStoodAndOverwritesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, `name = "../a b"`+crateScene)
	for _, name := range []string{"ab-saved-1.toml", "ab-saved-2.toml"} {
		u.use("N", onFloor)
		u.wait(0.5)
		u.press("Ctrl+S")
		u.frameOf(0)
		u.Close()
		saved, err := scene.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for i, state := range u.panes.Lead().States {
			u.expect(saved.Bodies[i].State == state, "%s: body %d differs", name, i)
		}
	}
}

func TestSavingSurvivesARunawayBodyAndALongName(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, `name = "`+strings.Repeat("𐐀", scene.MaxText)+`"
gravity = [0, 0, 0]
bodies = [
  {name = "stays", shape = "sphere", radius = 1},
  {name = "leaves", shape = "sphere", radius = 1, position = [9990, 0, 0], velocity = [100, 0, 0]},
]`)
	u.wait(0.5)
	u.press("Ctrl+S")
	u.frameOf(0)
	u.Close()
	saved, err := scene.Load(strings.Repeat("𐐀", 48) + "-saved-1.toml")
	if err != nil {
		t.Fatalf("%v; printed %s", err, &u.out)
	}
	u.expect(len(saved.Bodies) == 1 && saved.Bodies[0].Name == "stays", "saved %d bodies", len(saved.Bodies))
	u.expect(strings.Contains(u.out.String(), "without 1 object"), "printed %s", &u.out)
}

// brokenLoop is a binding whose bodies blow up on a long frame.
type brokenLoop struct{ states []physics.State }

func (l *brokenLoop) Load(s *scene.Scene, _ bool) error {
	l.states = nil
	for _, body := range s.Bodies {
		l.states = append(l.states, body.State)
	}
	return nil
}

func (l *brokenLoop) Frame(delta time.Duration) (binding.Frame, error) {
	if delta > time.Second {
		l.states[crate].Position[1] = math.NaN()
	}
	return binding.Frame{Bodies: l.states}, nil
}

func (l *brokenLoop) Teleport(body int, position mgl64.Vec3) error {
	l.states[body].Position = position
	return nil
}

func TestABindingFillsAPaneAndBlowsUpAlone(t *testing.T) {
	u := sit(t, crateScene, func(c *Config) { c.Lineup = append(c.Lineup, PaneSpec{Binding: &brokenLoop{}, Name: "broken"}) })
	u.use("T", onCrate)
	u.use("T", mgl64.Vec3{1.5, 0, 0})
	u.expect(u.panes.All[1].Snapshot.Drawn(crate).Position[0] > 1.4, "the teleport did not reach it")
	u.wait(1)
	u.press("2")
	u.wait(2.2)
	theirs := u.panes.All[1]
	u.expect(strings.Contains(theirs.Failure, "Blown up") && theirs.Report().Status == stalltest.Fail, "failure %q, report %v", theirs.Failure, theirs.Report())
	u.expect(u.panes.First().Report().Status == stalltest.Pass, "ours: %v", u.panes.First().Report())
	u.press("R")
	u.wait(0.1)
	u.expect(u.panes.All[1].Failure == "", "a reset left %q", u.panes.All[1].Failure)
}

// Whatever is pressed, in whatever order, the sandbox goes on drawing finite quads and can be resumed.
func TestNoSequenceOfEventsBreaksTheSandbox(t *testing.T) {
	t.Chdir(t.TempDir())
	keys := []view.Key{view.LeftButton, view.LeftButton, view.LeftButton, view.RightButton, view.MiddleButton, -1}
	for b := range usKeys().All() {
		keys = append(keys, b.Keys[:min(len(b.Keys), 2)]...)
	}
	keys = slices.DeleteFunc(keys, func(key view.Key) bool { return key == view.F7 }) // its heap takes long to settle
	kinds := []view.EventKind{view.Press, view.Press, view.Press, view.Press, view.Release, view.Repeat, view.Move, view.Scroll, view.Leave, view.Return}
	rapid.Check(t, func(r *rapid.T) {
		u := sit(t, crateScene)
		u.size = rapid.SampledFrom([]image.Point{{1280, 720}, view.SmallestWindow, {1, 1}}).Draw(r, "size")
		for range 30 {
			cursor := mgl64.Vec2{rapid.Float64Range(-50, 1300).Draw(r, "x"), rapid.Float64Range(-50, 750).Draw(r, "y")}
			event := view.Event{Kind: rapid.SampledFrom(kinds).Draw(r, "kind"), Key: rapid.SampledFrom(keys).Draw(r, "key"), Shift: rapid.IntRange(0, 5).Draw(r, "shift") == 5, Cursor: cursor, Notches: 3}
			if _, inMenu := u.screens.Top().(*menuScreen); inMenu {
				event.Key = view.Escape // the large scenes would only make this slow
			}
			u.events = append(u.events, event)
			for _, quad := range u.frameOf(rapid.SampledFrom([]time.Duration{0, frame}).Draw(r, "delta")).Quads {
				if !stalltest.Figure(quad.Box.Len()).Finite() {
					r.Fatalf("a quad is at %v", quad.Box)
				}
			}
		}
		for range 4 {
			if _, inMenu := u.screens.Top().(*menuScreen); inMenu {
				u.press("Esc")
			}
			u.press("R")
			u.wait(0)
		}
		if u.panes.Paused() || u.panes.Lead().Tick == 0 && u.config.Hz == 60 && u.panes.Speed() == 1 && !u.panes.Several() {
			r.Fatalf("stuck on %T", u.screens.Top())
		}
	})
}

func TestTheCameraGoesHomeWithTheCharacterGoneAndComesToRest(t *testing.T) {
	for _, key := range []string{"Enter", "E"} {
		u := sit(t, crateScene)
		home := u.viewport.Orbit.Shown
		u.pointAt(0, onFloor)
		u.press("Enter")
		u.wait(0.5)
		u.press(key)
		u.wait(2.5)
		u.expect(u.viewport.Orbit.Shown == home, "after %s the view is %v, and not %v", key, u.viewport.Orbit.Shown, home)
	}
}
