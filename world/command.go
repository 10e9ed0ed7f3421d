package world

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world/scene"
)

// Action is what a command does. Recordings store these numbers, so new ones go at the end.
type Action uint8

// The actions, with the fields of [Command] that each reads.
const (
	Walk         Action = iota + 1 // keep walking along Vector, whose length is a share of full speed
	Jump                           // jump now, or on landing within the jump buffer
	Shove                          // push what is in front of the character
	GoLimp                         // turn the character into a ragdoll
	Enter                          // give the player a character, with its feet at Point
	Leave                          // remove the player, with its character
	Grab                           // take hold of Entity's Part at Point
	Drag                           // pull what is held towards Point
	Release                        // let go, and leave it its velocity
	Shoot                          // launch a ball from Point at the velocity Vector
	Blast                          // throw what is near Point away from it
	SpawnRagdoll                   // drop one from just above Point, as do the next three
	SpawnCrate
	SpawnBall
	SpawnCapsule
	Delete    // remove Entity, if it is dynamic and nobody's character
	Teleport  // move Entity, with all that is jointed to it, so that Part's origin is at Point
	SleepOn   // let bodies at rest fall asleep
	SleepOff  // wake every body, and keep it awake
	Reset     // start the scene again
	Kick      // add Vector to the velocity of Entity's Part
	Wake      // wake every body, which may then fall asleep again
	Impulse   // give Entity's Part the impulse Vector, in N·s, at Point
	SetForce  // from now on push Entity's Part with the force Vector, in N, at its centre of mass
	SetTorque // from now on turn Entity's Part with the torque Vector, in N·m
	actionsEnd
)

// Command is the only way to change a world. It is in world space, so it needs no camera. One that
// no longer makes sense when its tick comes, such as grabbing what has been deleted, does nothing.
type Command struct {
	Action Action
	Player PlayerID
	Entity EntityID
	Part   uint32 // an index into the entity's bodies
	Point  mgl64.Vec3
	Vector mgl64.Vec3
}

// Check returns an error if the command is not one that a world would obey.
func (c Command) Check() error {
	switch {
	case c.Action == 0 || c.Action >= actionsEnd:
		return fmt.Errorf("unknown action %d", c.Action)
	case !within(c.Point, scene.MaxDistance):
		return fmt.Errorf("the point %v is not within %v m of the origin", c.Point, float64(scene.MaxDistance))
	case c.Action == Impulse || c.Action == SetForce || c.Action == SetTorque:
		if !within(c.Vector, maxEffort) {
			return fmt.Errorf("the impulse, force or torque %v is not within %g", c.Vector, maxEffort)
		}
	case !within(c.Vector, scene.MaxSpeed):
		return fmt.Errorf("the velocity %v is not within %v m/s", c.Vector, float64(scene.MaxSpeed))
	}
	return nil
}

// within is false of NaN.
func within(v mgl64.Vec3, limit float64) bool { return vec.Of(v).Len() <= limit }

// CommandSize is the length in bytes of an encoded command.
const CommandSize = 1 + 3*4 + 6*8

// Append appends the command's encoding: its fields in order, little-endian.
func (c Command) Append(data []byte) []byte {
	data = append(data, byte(c.Action))
	for _, n := range [...]uint32{uint32(c.Player), uint32(c.Entity), c.Part} {
		data = binary.LittleEndian.AppendUint32(data, n)
	}
	return appendVector(appendVector(data, &c.Point), &c.Vector)
}

// DecodeCommand reverses [Command.Append], and checks the result.
func DecodeCommand(data [CommandSize]byte) (Command, error) {
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(data[1+4*i:]) }
	number := func(i int) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(data[13+8*i:])) }
	c := Command{
		Action: Action(data[0]), Player: PlayerID(word(0)), Entity: EntityID(word(1)), Part: word(2),
		Point:  mgl64.Vec3{number(0), number(1), number(2)},
		Vector: mgl64.Vec3{number(3), number(4), number(5)},
	}
	return c, c.Check()
}

func appendNumber(data []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
}

func appendVector(data []byte, v *mgl64.Vec3) []byte {
	return appendNumber(appendNumber(appendNumber(data, v[0]), v[1]), v[2])
}

func (w *World) obey(c Command) {
	if c.Check() != nil {
		return
	}
	switch c.Action {
	case Walk:
		w.player(c.Player).Walk = vec.V{X: c.Vector[0], Z: c.Vector[2]}.Limit(1).Mgl()
	case Jump, Shove, GoLimp:
		w.intend(&w.player(c.Player).Character, c.Action)
	case Grab:
		w.grab(c)
	case Drag:
		w.player(c.Player).Grab.Target = c.Point
	case Release:
		w.release(&w.player(c.Player).Grab)
	case Kick, Impulse, SetForce, SetTorque:
		w.exert(c)
	case Blast:
		w.blast(vec.Of(c.Point))
	case Enter, Leave, Shoot, SpawnRagdoll, SpawnCrate, SpawnBall, SpawnCapsule:
		w.spawns = append(w.spawns, c)
	case Delete:
		if _, ok := w.movablePart(c); ok && w.playerOf(c.Entity) == nil {
			w.despawns = append(w.despawns, c.Entity)
		}
	case Teleport:
		w.teleport(c)
	case SleepOn, SleepOff:
		w.options.KeepAwake = c.Action == SleepOff
		w.engine.AllowSleep(c.Action == SleepOn)
	case Wake:
		w.engine.AllowSleep(false)
		w.engine.AllowSleep(!w.options.KeepAwake)
	case Reset:
		w.reset()
	}
}
