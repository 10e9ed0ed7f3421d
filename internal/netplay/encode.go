package netplay

import (
	"compress/flate"
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// A snapshot is the client's player and its last tick that was played, and then a delta:
//
//	header
//	the ids of the entities that are gone
//	each new entity's id and bodies' ids, and then their definitions and joints as a compressed JSON scene
//	each joint that broke
//	the state of each body that is new or changed, unless it is in the next section
//	packed poses, if many bodies moved: see packed.go
//	each player, or a zero byte for one that has not changed
//
// Each section but the last starts with its length in bytes. An entity that changes in any way but
// its state goes, and comes again.
type header struct {
	Fresh           bool // the delta starts from an empty world
	Sleep           bool
	MayStall, Full  bool
	Hz              uint16
	Resets          uint32
	Slots           uint32 // body ids in use or free
	Tick            int64
	SceneTime, Work float64
}

// The flags of a body's state.
const (
	asleepFlag = 1 << iota
	movingFlag // velocity and spin follow the pose
)

func encodeDelta(before, from, to *picture) ([]byte, error) {
	fresh := from == nil
	if fresh {
		from = &picture{}
	}
	data, err := binary.Append(nil, wire, header{
		fresh, to.Sleep, to.mayStall, to.full, uint16(to.Hz), uint32(to.Resets), uint32(len(to.Bodies)), to.Tick, to.SceneTime, to.Work,
	})
	if err != nil {
		return nil, err
	}
	kept := keptBodies(from, to)
	if data, err = appendRoster(data, from, to, kept, fresh); err != nil {
		return nil, err
	}
	breaks := to.Breaks
	if to.Resets == from.Resets {
		breaks = breaks[len(from.Breaks):]
	}
	section, err := binary.Append(nil, wire, breaks)
	exact, packed := sortChanges(from, to, kept)
	data = appendStates(appendSection(data, section), to, exact)
	return appendPlayers(appendSection(data, pack(before, from, to, packed)), from.Players, to.Players), err
}

// sameBody reports whether an id means the same body in two pictures. Most pictures share their bodies.
func sameBody(from, to *picture, id physics.BodyID) bool {
	return int(id) < len(from.Bodies) && (&from.Bodies[id] == &to.Bodies[id] || from.Bodies[id] == to.Bodies[id])
}

// keptBodies says, by id, which bodies belong to entities that the client can keep. Joints travel
// with the bodies at both their ends, so whatever is jointed to a new entity is sent again too.
func keptBodies(from, to *picture) []bool {
	kept := make([]bool, len(to.Bodies))
	for _, e := range to.Entities {
		if !slices.ContainsFunc(e.Bodies, func(id physics.BodyID) bool { return !sameBody(from, to, id) }) {
			for _, id := range e.Bodies {
				kept[id] = true
			}
		}
	}
	for i := range to.Joints {
		if j := &to.Joints[i]; kept[j.A] != kept[j.B] {
			clear(kept) // too rare to be worth following the chain
			break
		}
	}
	return kept
}

func appendRoster(data []byte, from, to *picture, kept []bool, fresh bool) ([]byte, error) {
	var gone, arrivals []byte
	for _, e := range from.Entities {
		if first := e.Bodies[0]; int(first) >= len(kept) || !kept[first] {
			gone = wire.AppendUint32(gone, uint32(e.ID))
		}
	}

	added := scene.Scene{Name: "delta"}
	if fresh {
		added = *to.Scene
		added.Engine, added.Bodies, added.Joints = to.engine, nil, nil
	}
	indexes := map[physics.BodyID]physics.BodyID{}
	for _, e := range to.Entities {
		if kept[e.Bodies[0]] {
			continue
		}
		arrivals = wire.AppendUint32(wire.AppendUint32(arrivals, uint32(e.ID)), uint32(len(e.Bodies)))
		for _, id := range e.Bodies {
			arrivals = wire.AppendUint32(arrivals, uint32(id))
			def := *to.Bodies[id].Def
			def.State = placeholder(len(added.Bodies))
			indexes[id], added.Bodies = physics.BodyID(len(added.Bodies)), append(added.Bodies, def)
		}
	}
	var text []byte
	if fresh || len(arrivals) > 0 {
		for _, joint := range to.Joints {
			if !kept[joint.A] {
				joint.A, joint.B = indexes[joint.A], indexes[joint.B]
				added.Joints = append(added.Joints, joint)
			}
		}
		var err error
		if text, err = to.geometry.Encode(&added, fresh); err != nil {
			return nil, err
		}
		text = deflate(flate.BestSpeed, text)
	}
	return appendSection(appendSection(appendSection(data, gone), arrivals), text), nil
}

// placeholder returns the state that the nth definition travels with. The real one follows, and may
// be past a scene's limits. Each has a place of its own, since a scene with a crowd in one is refused.
func placeholder(n int) physics.State {
	const side, spacing = 64, 150 // room for scene.MaxBodies within scene.MaxDistance
	place := mgl64.Vec3{float64(n % side * spacing), float64(n / side % side * spacing), float64(n / side / side * spacing)}
	return physics.State{Pose: physics.At(place)}
}

func appendSection(data, section []byte) []byte {
	return append(wire.AppendUint32(data, uint32(len(section))), section...)
}

// sortChanges lists the bodies whose states travel, by how. It leaves out what the client already has:
// sleepers, and everything else that is still.
func sortChanges(from, to *picture, kept []bool) (exact, packed []physics.BodyID) {
	all := to.packings()
	for i := range to.Bodies {
		switch id := physics.BodyID(i); {
		case to.Bodies[id].Entity == 0 || kept[id] && to.States[id] == from.States[id]:
		case kept[id] && all[id].takes(&from.States[id]) && all[id].takes(&to.States[id]):
			packed = append(packed, id)
		default:
			exact = append(exact, id)
		}
	}
	if len(packed) < fewestPacked {
		return append(exact, packed...), nil
	}
	return exact, packed
}

func appendStates(data []byte, to *picture, ids []physics.BodyID) []byte {
	var section []byte
	for _, id := range ids {
		state := &to.States[id]
		numbers, flags, count := numbersOf(state), byte(0), poseNumbers
		if !numbers.sound() {
			numbers = numbersOf(&physics.State{Pose: physics.At(mgl64.Vec3{})})
		}
		if state.Asleep {
			flags |= asleepFlag
		}
		if [6]float32(numbers[poseNumbers:]) != [6]float32{} {
			flags, count = flags|movingFlag, len(numbers)
		}
		section = appendNumbers(append(wire.AppendUint32(section, uint32(id)), flags), numbers[:count])
	}
	return appendSection(data, section)
}

func appendNumbers(data []byte, numbers []float32) []byte {
	for _, x := range numbers {
		data = wire.AppendUint32(data, math.Float32bits(x+0)) // −0 is left out as equal to 0, so it must travel as 0
	}
	return data
}

func appendPlayers(data []byte, before, players []world.Player) []byte {
	for i := range players {
		if encoded := players[i].Encode(); i < len(before) && encoded == before[i].Encode() {
			data = append(data, 0)
		} else {
			data = append(append(data, 1), encoded[:]...)
		}
	}
	return data
}

// numbers is a body's state as it travels: position, rotation, velocity and spin.
type numbers [13]float32

const (
	poseNumbers   = 7
	unitTolerance = 0.01 // of a rotation's squared length
)

func numbersOf(s *physics.State) (n numbers) {
	for i := range 3 {
		n[i], n[3+i], n[7+i], n[10+i] = float32(s.Position[i]), float32(s.Rotation.V[i]), float32(s.Velocity[i]), float32(s.Spin[i])
	}
	n[6] = float32(s.Rotation.W)
	return n
}

func (n *numbers) state() (s physics.State) {
	for i := range 3 {
		s.Position[i], s.Rotation.V[i], s.Velocity[i], s.Spin[i] = float64(n[i]), float64(n[3+i]), float64(n[7+i]), float64(n[10+i])
	}
	s.Rotation.W = float64(n[6])
	return s
}

// sound reports whether all the numbers are finite, and the rotation is one.
func (n *numbers) sound() bool {
	sum := 0.0
	for _, x := range n {
		sum += float64(x)
	}
	return sum-sum == 0 && math.Abs(float64(n[3]*n[3]+n[4]*n[4]+n[5]*n[5]+n[6]*n[6]-1)) < unitTolerance
}
