package sandbox

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// touring plays the guided tour, on scripted frames alone. What was on screen before waits for its end.
type touring struct {
	steps   []tour.Step
	index   int
	starts  map[startKey]*world.World
	ledger  *tour.Ledger
	pressed int // of the step's presses

	before struct {
		mode    mode
		panes   pane.Group
		camera  orbit
		options picture.Options
		file    string
	}
}

type startKey struct {
	scene string
	hz    int
}

func (a *App) startTour(index int) {
	a.spendFrame()
	a.releaseAll()
	t := &touring{steps: tour.Steps(), starts: map[startKey]*world.World{}}
	b := &t.before
	b.mode, b.panes, b.camera, b.options, b.file = a.mode, a.panes, a.camera, a.options, a.files.path
	a.mode, a.panes, a.options, a.files.path = t, pane.Group{Reported: a.printReport}, picture.Options{}, ""
	t.goTo(a, index)
}

func (t *touring) leave(a *App) bool {
	b := &t.before
	a.mode, a.panes, a.camera, a.options, a.files.path = b.mode, b.panes, b.camera, b.options, b.file
	a.stalls.waiting = nil
	a.resume()
	return true
}

func (t *touring) step() *tour.Step { return &t.steps[t.index] }

func (t *touring) goTo(a *App, index int) {
	if index >= len(t.steps) {
		t.leave(a)
		return
	}
	t.index = max(index, 0)
	fmt.Fprintf(a.config.Out, "Step %d of %d: %s\n", t.index+1, len(t.steps), t.step().Title)
	t.reset(a)
	a.camera = orbit{}
	a.camera.jumpTo(startingView(a.lead().Scene))
}

func (t *touring) reset(a *App) {
	a.stalls.waiting = nil
	a.restart()
	a.panes.SetSlowTicks(t.step().SlowTicks)
	t.ledger, t.pressed = tour.NewLedger(a.panes.First().Runner), 0
	a.script.start(t.step().Frames, func(length time.Duration, stall bool) { t.play(a, length, stall) })
}

func (t *touring) start(a *App) (panes []*pane.Pane, err error) {
	step := t.step()
	key := startKey{step.Scene, step.Hz}
	if t.starts[key] == nil {
		s, err := scene.Load(step.Scene)
		if err != nil {
			return nil, err
		}
		s.Camera = cmp.Or(step.Camera, s.Camera)
		runner := world.NewRunner(world.New(s, world.Options{NewEngine: a.config.engineOf(Entry{Engine: tour.Engine}).New, Hz: step.Hz, KeepAwake: true}), nil)
		for runner.World().Time() < step.Settle.Seconds() {
			runner.Step()
		}
		t.starts[key] = runner.World()
	}
	for _, wanted := range step.Panes {
		p := pane.Local(cmp.Or(wanted.Title, wanted.Policy.Name), t.starts[key].Clone(), wanted.Policy)
		p.About, p.Stepwise = cmp.Or(wanted.About, p.About), wanted.Stepwise
		panes = append(panes, p)
	}
	return panes, nil
}

// play runs one of the script's frames, after the presses that came during it.
func (t *touring) play(a *App, length time.Duration, stall bool) {
	const apart = 0.8 // m
	for presses := t.step().Presses; t.pressed < len(presses) && presses[t.pressed] <= a.script.played+length; t.pressed++ {
		across := apart * (float64(t.pressed) - float64(len(presses)-1)/2)
		camera := a.lead().Scene.Camera
		right := camera.Target.Sub(camera.Position).Cross(mgl64.Vec3{0, 1, 0}).Normalize()
		a.panes.Send(world.Command{Action: world.SpawnCrate, Point: right.Mul(across).Add(right.Cross(mgl64.Vec3{0, -1.6, 0}))})
	}
	t.ledger.Frame(length, stall, func() { a.advance(length, stall) })
}

// playOn stands still after the script, but for collecting verdicts. A film shows each step once.
func (t *touring) playOn(a *App, _ bool) {
	if t.step().Loops && a.frame.now != nil {
		t.reset(a)
	} else {
		a.advance(0, false)
	}
}

func (*touring) abilities() (ability, string) { return simulating | owningTime, "on the tour" }
func (*touring) update(*App)                  {}
func (*touring) status() (string, bool)       { return "", true }

// intercept takes every key but the few that cannot change what a step shows. A presenter's remote
// control sends the arrows or Page Up and Page Down.
func (t *touring) intercept(a *App, e view.Event) bool {
	switch {
	case pressed(e, ' ', view.Right, view.PageDown):
		t.goTo(a, t.index+1)
	case pressed(e, view.Backspace, view.Left, view.PageUp):
		t.goTo(a, t.index-1)
	case pressed(e, view.Escape):
		t.leave(a)
	default:
		return isKey(e) && !pressed(e, 'P', 'R', view.Home, view.F5, view.F6) && !e.Ctrl
	}
	return true
}
