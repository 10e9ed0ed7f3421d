package world

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene"
)

// Revision changes whenever the same commands would give a world another hash.
const Revision = 5

// The range of tick rates.
const (
	MinHz = 10
	MaxHz = 1000
)

// Options are what a world needs besides its scene.
type Options struct {
	NewEngine func(gravity mgl64.Vec3) physics.FullEngine
	Hz        int // zero means loop.DefaultHz
	KeepAwake bool
	NoPlayer  bool // leave the scene's player out, as a server with nobody at its keyboard does
	Role      Role
}

// World is a running scene. Equal scenes, options and commands give equal worlds.
type World struct {
	scene   *scene.Scene
	options Options
	engine  physics.FullEngine
	err     error // the first that the engine returned
	random  rand.PCG

	tick      int64
	drift     float64 // seconds by which steps differed from 1/Hz: always zero on a fixed clock
	startedAt float64 // the time of the last reset
	resets    int
	work      float64

	entities   []Entity // in order of id
	lastEntity EntityID
	bodies     []Body // indexed by id, like previous
	previous   []physics.Pose
	free       []physics.BodyID
	movers     []physics.BodyID
	joints     []physics.Joint   // only ever appended to or replaced, like the next two
	jointIDs   []physics.JointID // the engine's, in the same order
	breaks     []Break
	pushes     map[physics.BodyID]Push // that commands have set
	players    []Player
	physique   physique
	actors     []actor
	edge       edge
	departed   map[physics.BodyID]physics.State // how each of the scene's own bodies was last seen

	eccentricity float64          // metres from a body's origin to its centre of mass, at most
	stepped      []physics.BodyID // whose previous pose is out of date
	spawns       []Command
	despawns     []EntityID
}

// New builds a world at tick 0. The scene's bodies keep their indexes as ids. The world reads the
// scene for as long as it lives, and never changes it.
func New(s *scene.Scene, options Options) *World {
	options.Hz = cmp.Or(options.Hz, loop.DefaultHz)
	w := &World{scene: s, options: options, edge: edgeOf(s), physique: physiqueOf(s)}
	w.build()
	if s.Player != nil && !options.NoPlayer {
		w.enter(LocalPlayer, s.Player.Position, s.Player.Heading)
	}
	w.work = 0
	return w
}

// build fills the world from its scene.
func (w *World) build() {
	s := w.scene
	w.engine = w.options.NewEngine(s.Gravity)
	w.engine.AllowSleep(!w.options.KeepAwake)
	if engine, can := w.engine.(physics.Reserver); can {
		engine.Reserve(len(s.Bodies), len(s.Joints))
	}
	w.bodies = make([]Body, 0, len(s.Bodies))
	w.previous = make([]physics.Pose, 0, len(s.Bodies))
	w.joints, w.jointIDs = make([]physics.Joint, 0, len(s.Joints)), make([]physics.JointID, 0, len(s.Joints))
	w.entities, w.free, w.movers, w.players, w.stepped = nil, nil, nil, nil, nil
	w.breaks, w.pushes = nil, map[physics.BodyID]Push{}
	w.departed = map[physics.BodyID]physics.State{}

	groups := map[string]int{}
	for i := range s.Bodies {
		def := &s.Bodies[i]
		index, known := groups[def.Group]
		if !known {
			index = len(w.entities)
			w.addEntity(cmp.Or(def.Group, def.Name), false)
			if def.Group != "" {
				groups[def.Group] = index
			}
		}
		w.addBody(&w.entities[index], def)
	}
	for _, joint := range s.Joints {
		w.addJoint(joint)
	}
	w.castActors()
}

// reset starts the scene again with new entities. Ticks go on counting, and players stay.
func (w *World) reset() {
	players := w.players
	before := w.Snapshot()
	w.work -= before.Energy()
	w.startedAt = w.Time()
	w.resets++
	w.spawns = slices.DeleteFunc(w.spawns, func(c Command) bool { return c.Action != Enter && c.Action != Leave })
	w.build()
	for _, p := range players {
		if c := p.Character; c.Entity != 0 {
			w.enter(p.ID, c.Start.Position, c.Start.Heading)
			w.player(p.ID).Walk = p.Walk
		}
	}
}

// keep remembers the engine's first refusal.
func (w *World) keep(err error) { w.err = cmp.Or(w.err, err) }

// Err returns the first error that the engine gave. From then on the world is not the one that was asked for.
func (w *World) Err() error { return w.err }

// Tick returns how many ticks the world has run.
func (w *World) Tick() int64 { return w.tick }

// Time returns the simulated time in seconds.
func (w *World) Time() float64 { return float64(w.tick)/float64(w.options.Hz) + w.drift }

// SceneState returns the state of the scene's body at an index. If that body has been removed, it
// returns its last state and false.
func (w *World) SceneState(index int) (state physics.State, present bool) {
	if last, gone := w.departed[physics.BodyID(index)]; gone {
		return last, false
	}
	return w.engine.States()[index], true
}

// Clone returns a world that carries on exactly as this one would, and shares nothing changeable
// with it.
func (w *World) Clone() *World { return w.copyWith(w.engine.Save().Restore()) }

// copyWith returns a world that shares nothing changeable with w, on the given engine.
func (w *World) copyWith(engine physics.FullEngine) *World {
	c := *w
	c.engine = engine
	c.entities, c.bodies, c.previous = slices.Clone(w.entities), slices.Clone(w.bodies), slices.Clone(w.previous)
	c.free, c.movers, c.stepped = slices.Clone(w.free), slices.Clone(w.movers), slices.Clone(w.stepped)
	c.joints, c.jointIDs, c.breaks = slices.Clip(w.joints), slices.Clip(w.jointIDs), slices.Clip(w.breaks)
	c.players, c.departed, c.pushes = slices.Clone(w.players), maps.Clone(w.departed), maps.Clone(w.pushes)
	c.actors, c.spawns, c.despawns = slices.Clone(w.actors), nil, nil
	return &c
}
