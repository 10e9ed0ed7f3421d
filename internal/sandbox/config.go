package sandbox

import (
	"cmp"
	"io"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/binding"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Config is how a sandbox starts.
type Config struct {
	Scene *scene.Scene
	File  string // that the scene came from, which is watched for changes
	Seed  uint64 // for every scene loaded later

	Engines   []Engine // the default first
	Engine    string   // empty leaves the choice to each scene
	Hz        int
	KeepAwake bool
	NoPlayer  bool       // leave the scene's player out, as the server that made a recording did
	Lineup    []PaneSpec // one for each pane

	Script stalltest.Schedule // frames to play before the real ones
	Tour   string             // the step of the tour to open on, if any
	FPS    float64            // the frame cap; zero follows the display
	Out    io.Writer          // for reports

	// Started, if set, is told of each new world in the first pane, before its first frame. It may
	// return a note for the user.
	Started func(runner *world.Runner, engine string) (note string, err error)

	// At most one of these is set.
	Replay Replay
	Host   Host
	Remote Remote
}

// Engine is a physics engine by name.
type Engine struct {
	Name string
	New  func(gravity mgl64.Vec3) physics.FullEngine
}

// PaneSpec says what a pane runs.
type PaneSpec struct {
	Policy stalltest.Policy
	Engine string // empty for the sandbox's own

	Binding binding.Loop // if set, this runs instead
	Name    string       // of the binding
}

func (e PaneSpec) isBinding() bool { return e.Binding != nil }

func (e PaneSpec) title() string { return e.Policy.Name + ui.When(e.Engine != "", " on "+e.Engine) }

func ignoreStart(*world.Runner, string) (string, error) { return "", nil }

// engineOf returns a pane's own engine, or else the user's choice, or else the scene's.
func (c *Config) engineOf(spec PaneSpec) Engine {
	name := cmp.Or(spec.Engine, c.Engine, c.Scene.Engine)
	return c.Engines[max(0, slices.IndexFunc(c.Engines, func(e Engine) bool { return e.Name == name }))]
}

// newPanes starts a scene in each pane of the lineup.
func (c *Config) newPanes(s *scene.Scene) (panes []*pane.Pane) {
	for _, spec := range c.Lineup {
		w := world.New(s, world.Options{NewEngine: c.engineOf(spec).New, Hz: c.Hz, KeepAwake: c.KeepAwake, NoPlayer: c.NoPlayer || spec.isBinding()})
		if spec.isBinding() {
			panes = append(panes, pane.Binding(spec.Name, spec.Binding, w))
		} else {
			panes = append(panes, pane.Local(spec.title(), w, spec.Policy))
		}
	}
	return panes
}
