package world

import (
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene"
)

// Snapshot is a read-only view of a world between ticks. It copies nothing, so its cost is what its
// readers compute from it, and it lasts only until the world's next tick: copy what you keep.
type Snapshot struct {
	Scene     *scene.Scene // what the world started from
	Hz        int
	Tick      int64
	Time      float64 // simulated seconds
	SceneTime float64 // simulated seconds since the last reset
	Resets    int     // when this changes, every body is new
	Sleep     bool    // whether bodies may fall asleep
	Work      float64 // all the energy that tools, movers, drives, forces, spawns and removals have put in
	Err       error   // see [World.Err]

	// Indexed by body id. An id is free if its Body's Entity is zero.
	Bodies   []Body
	States   []physics.State
	Previous []physics.Pose // one tick earlier, or the same pose after a spawn, teleport or reset

	Entities []Entity // in order of id
	Joints   []physics.Joint
	Breaks   []Break // since the last reset, oldest first
	Players  []Player

	Frame Frame

	loads  loads
	pushes map[physics.BodyID]Push
}

// Frame describes the frame that published a snapshot.
type Frame struct {
	Delta   time.Duration
	Ticks   int     // that it ran
	Alpha   float64 // how far to blend from Previous to States
	Dropped float64 // seconds never simulated, over the whole run
	Paused  bool
}

// Snapshot returns a view of the world as its last tick left it.
func (w *World) Snapshot() Snapshot {
	return Snapshot{
		Scene: w.scene, Hz: w.options.Hz, Tick: w.tick, Time: w.Time(), SceneTime: w.Time() - w.startedAt, Resets: w.resets,
		Sleep: !w.options.KeepAwake, Work: w.work, Err: w.err,
		Bodies: w.bodies, States: w.engine.States(), Previous: w.previous,
		Entities: w.entities, Joints: w.joints, Breaks: w.breaks, Players: w.players,
		Frame: Frame{Alpha: 1}, loads: loads{w.engine, w.jointIDs}, pushes: w.pushes,
	}
}

// AppendContacts appends the points at which bodies touch.
func (w *World) AppendContacts(contacts []physics.Contact) []physics.Contact {
	return w.engine.AppendContacts(contacts)
}

// Drawn returns where to draw a body: between its last two ticks.
func (s *Snapshot) Drawn(id physics.BodyID) physics.Pose {
	from, to := &s.Previous[id], &s.States[id].Pose
	if s.Frame.Alpha == 1 || *from == *to {
		return *to
	}
	return from.Blend(*to, s.Frame.Alpha)
}

// Entity returns the entity with an id, or nil.
func (s *Snapshot) Entity(id EntityID) *Entity {
	if i, found := findEntity(s.Entities, id); found {
		return &s.Entities[i]
	}
	return nil
}

// Player returns a player's state, which is empty if the player has done nothing.
func (s *Snapshot) Player(id PlayerID) Player {
	for i := range s.Players {
		if s.Players[i].ID == id {
			return s.Players[i]
		}
	}
	return Player{ID: id}
}

// Energy returns the kinetic and potential energy of all dynamic bodies.
func (s *Snapshot) Energy() (joules float64) {
	for i := range s.Bodies {
		if inertia := &s.Bodies[i].Inertia; inertia.Mass > 0 {
			joules += physics.Energy(inertia, &s.States[i], s.Scene.Gravity)
		}
	}
	return joules
}

// JointGap returns the widest gap between a joint's two anchors.
func (s *Snapshot) JointGap() (metres float64) {
	for i := range s.Joints {
		j := &s.Joints[i]
		metres = max(metres, j.Gap(&s.States[j.A].Pose, &s.States[j.B].Pose))
	}
	return metres
}

// Awake returns how many dynamic bodies are awake.
func (s *Snapshot) Awake() (count int) {
	for i := range s.Bodies {
		if s.Bodies[i].Inertia.Mass > 0 && !s.States[i].Asleep {
			count++
		}
	}
	return count
}
