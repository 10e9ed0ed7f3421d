package netplay

import (
	"math"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// worldInfo is what a host's pictures of one world have in common.
type worldInfo struct {
	engine   string
	mayStall bool
	geometry scene.Shared // the scene's hulls and meshes, which a client is sent once
}

// picture is a snapshot that never changes, so that any goroutine may read it.
type picture struct {
	world.Snapshot
	*worldInfo
	full     bool
	packings packings
	deltas   sync.Map // from the ticks of the two pictures that a client has to the function that encodes the way here
}

// takePicture copies a snapshot. Unless bodies came or went or joints broke, only their states are new.
func takePicture(now *world.Snapshot, worldInfo *worldInfo, last *picture) *picture {
	p := &picture{Snapshot: *now, worldInfo: worldInfo}
	p.States, p.Players, p.Previous = slices.Clone(now.States), slices.Clone(now.Players), nil
	p.Detach()
	if last != nil && len(last.Breaks) == len(now.Breaks) && slices.Equal(last.Bodies, now.Bodies) {
		p.Bodies, p.Entities, p.Joints, p.full = last.Bodies, last.Entities, last.Joints, last.full
		p.packings = last.packings
	} else {
		p.Bodies, p.Entities, p.Joints, p.full = slices.Clone(now.Bodies), slices.Clone(now.Entities), slices.Clone(now.Joints), isFull(now)
		p.packings = packingsOf(p.Bodies, p.Joints)
	}
	return p
}

// message returns the snapshot for a client whose last two pictures were before and from. Either may be
// nil. Clients that keep up all need the same delta, and it is encoded once.
func (p *picture) message(before, from *picture, player world.PlayerID, acked uint32) ([]byte, error) {
	key := [2]int64{-1, -1}
	if from != nil && from.worldInfo == p.worldInfo {
		key[0] = from.Tick
	} else {
		from = nil
	}
	if from != nil && before != nil && before.worldInfo == p.worldInfo {
		key[1] = before.Tick
	} else {
		before = nil
	}
	encode, _ := p.deltas.LoadOrStore(key, sync.OnceValues(func() ([]byte, error) { return encodeDelta(before, from, p) }))
	delta, err := encode.(func() ([]byte, error))()
	return append(wire.AppendUint32(wire.AppendUint32(nil, uint32(player)), acked), delta...), err
}

// PoseHash sums up every body's entity and pose, in the least precision in which they travel. A client
// that has a server's snapshot has the same hash.
func PoseHash(s *world.Snapshot) uint64 {
	var data []byte
	for id := range s.Bodies {
		if entity := s.Bodies[id].Entity; entity != 0 {
			data = wire.AppendUint32(data, uint32(entity))
			on := gridFor(&s.Bodies[id])
			move, turn := on.moveSteps(&s.States[id].Position), on.turnSteps(&s.States[id].Rotation)
			for _, steps := range [...]float64{move.X, move.Y, move.Z, turn.X, turn.Y, turn.Z} {
				data = wire.AppendUint64(data, math.Float64bits(steps+0))
			}
		}
	}
	return xxh3.Hash(data)
}
