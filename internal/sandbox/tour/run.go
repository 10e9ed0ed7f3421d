package tour

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/driver"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Worlds keeps the worlds that steps start from, so that each scene settles only once.
type Worlds struct {
	NewEngine func(gravity mgl64.Vec3) physics.FullEngine // makes an [Engine]
	settled   map[worldKey]*world.World
}

type worldKey struct {
	scene  string
	camera *scene.Camera
	hz     int
}

// Panes returns a step's panes, ready to play.
func (w *Worlds) Panes(step *Step) (panes []*pane.Pane, err error) {
	key := worldKey{step.Scene, step.Camera, step.Hz}
	if w.settled[key] == nil {
		s, err := scene.Load(step.Scene)
		if err != nil {
			return nil, err
		}
		s.Camera = cmp.Or(step.Camera, s.Camera)
		runner := world.NewRunner(world.New(s, world.Options{NewEngine: w.NewEngine, Hz: step.Hz, KeepAwake: true}), nil)
		for runner.World().Time() < step.Settle.Seconds() {
			runner.Step()
		}
		if w.settled == nil {
			w.settled = map[worldKey]*world.World{}
		}
		w.settled[key] = runner.World()
	}
	for _, wanted := range step.Panes {
		p := pane.Local(cmp.Or(wanted.Title, wanted.Policy.Name), w.settled[key].Clone(), wanted.Policy)
		p.About, p.Uninterpolated = cmp.Or(wanted.About, p.About), wanted.Uninterpolated
		panes = append(panes, p)
	}
	return panes, nil
}

// Run is one playing of a step, with what its diagram needs to know.
type Run struct {
	Step  *Step
	Trace *Trace

	driver  *driver.Driver
	played  time.Duration
	pressed int         // of the step's presses
	paths   [][]float64 // in each pane, how far across the tracked body was drawn in each frame
}

// Start plays a step's script in the driver's panes, which must be the step's own.
func Start(step *Step, d *driver.Driver) *Run {
	r := &Run{Step: step, Trace: newTrace(d.Panes.First().Runner), driver: d, paths: make([][]float64, len(d.Panes.All))}
	d.Panes.SetSlowTicks(step.SlowTicks)
	d.Play(driver.Script{Frames: step.Frames, Frame: r.frame, Hold: true})
	return r
}

// frame runs one of the script's frames, after the presses that came during it.
func (r *Run) frame(length time.Duration, stall bool) {
	panes := r.driver.Panes
	for r.played += length; r.pressed < len(r.Step.Presses) && r.Step.Presses[r.pressed] <= r.played; r.pressed++ {
		const apart, behind = 0.8, 1.6 // m
		across := apart * (float64(r.pressed) - float64(len(r.Step.Presses)-1)/2)
		panes.Send(world.Command{Action: world.SpawnCrate, Point: mgl64.Vec3{-behind, 0, -across}})
	}
	r.Trace.frame(length, stall, func() { r.driver.Advance(length, stall) })
	for i, p := range panes.All {
		for id, body := range p.Snapshot.Bodies {
			if r.Step.Tracked == "" || body.Def.Name != r.Step.Tracked {
				continue
			}
			drawn := p.Snapshot.Drawn(physics.BodyID(id))
			if p.Uninterpolated {
				drawn = p.Snapshot.States[id].Pose
			}
			r.paths[i] = append(r.paths[i], drawn.Position[0])
		}
	}
}
