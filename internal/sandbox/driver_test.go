package sandbox

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	crateScene = `
camera = {position = [0, 3, 7], target = [0, 0.5, 0]}
bodies = [
  {shape = "box", half_extents = [50, 1, 50], position = [0, -1, 0], mass = 0},
  {name = "crate", shape = "box", half_extents = [0.5, 0.5, 0.5], position = [0, 0.5, 0], mass = 10},
]`
	crate = 1

	frame = (time.Second + 59) / 60
)

// user sits at a sandbox that has no window.
type user struct {
	*testing.T
	*App
	out    strings.Builder
	size   image.Point
	cursor mgl64.Vec2
	events []view.Event
}

func newFeather(gravity mgl64.Vec3) physics.FullEngine { return feather.New(gravity) }

// sit opens a built-in scene, or one given as TOML.
func sit(t *testing.T, source string, changes ...func(*Config)) *user {
	t.Helper()
	s, err := scene.Load(source)
	if strings.Contains(source, "=") {
		s, err = scene.Parse("test.toml", []byte(source), scene.TOML)
	}
	if err != nil {
		t.Fatal(err)
	}
	u := &user{T: t, size: image.Pt(1280, 720)}
	config := Config{Scene: s, Engines: []Engine{{"feather", newFeather}, {"softstep", newSoftstep}}, Hz: 60, Lineup: specsOf(stalltest.Fixed), Out: &u.out}
	for _, change := range changes {
		change(&config)
	}
	if u.App, err = New(config); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(u.Close)
	u.frameOf(0)
	return u
}

func compared(c *Config) { c.Lineup, c.KeepAwake = Compared(), true }

func (u *user) frameOf(delta time.Duration) *view.Frame {
	u.Update(delta+u.driver.Blocking(), u.events)
	u.events = nil
	return u.Draw(u.size)
}

// wait plays at 60 frames a second. Stalls come on top.
func (u *user) wait(seconds float64) {
	for range max(1, int(seconds*60)) {
		u.frameOf(frame)
	}
}

func (u *user) do(kind view.EventKind, key view.Key) {
	u.events = append(u.events, view.Event{Kind: kind, Key: key, Cursor: u.cursor})
}

func (u *user) press(names ...string) {
	u.Helper()
	for _, name := range names {
		event, err := ParseKey(name)
		if err != nil {
			u.Fatal(err)
		}
		u.events = append(u.events, event)
		u.do(view.Release, event.Key)
	}
}

func (u *user) moveTo(at mgl64.Vec2) {
	u.cursor = at.Mul(u.ui.Scale)
	u.do(view.Move, 0)
}

func (u *user) pointAt(pane int, point mgl64.Vec3) {
	camera := u.viewport.Orbit.Camera(u.viewport.Area(pane))
	at, _ := camera.Project(point)
	u.moveTo(at)
}

func (u *user) click() {
	u.do(view.Press, view.LeftButton)
	u.do(view.Release, view.LeftButton)
}

func (u *user) use(tool string, point mgl64.Vec3) {
	u.press(tool)
	u.pointAt(0, point)
	u.click()
	u.wait(0)
}

func (u *user) state(id physics.BodyID) physics.State { return u.panes.Lead().States[id] }
func (u *user) hash() uint64                          { return u.panes.First().Runner.World().Hash() }

func (u *user) moving() (count int) {
	for _, body := range u.panes.Lead().Bodies {
		if body.Inertia.Mass > 0 {
			count++
		}
	}
	return count
}

func (u *user) selected() world.Hit { hit, _ := u.pointer.Selected(); return hit }

func (u *user) me() world.Player { return u.panes.Lead().Player(world.LocalPlayer) }

func (u *user) expect(holds bool, format string, args ...any) {
	u.Helper()
	if !holds {
		u.Errorf(format, args...)
	}
}
