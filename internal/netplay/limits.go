package netplay

import (
	"errors"
	"fmt"
	"time"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// protocol is the WebSocket subprotocol. It changes whenever a message does.
const protocol = "stallbox.2"

// What a host takes from its clients.
const (
	maxClients         = 32
	maxInputBytes      = 4 << 10 // in one message
	maxInputsPerSecond = 2000    // messages; further ones are read in the next second
	maxQueue           = 4096    // commands that wait for a tick
	maxCommandsPerTick = 16
	maxActionRate      = 30   // commands a second, and in a burst, besides walking and dragging
	maxAddedBodies     = 1000 // beyond the scene's own, after which clients cannot spawn or shoot
	maxStall           = 9 * time.Second
)

// maxSnapshotBytes is the largest message that a client takes: the largest scene, with every state.
const maxSnapshotBytes = scene.MaxFileBytes + 32<<20

const (
	heartbeat = time.Second      // an idle connection carries an empty message this often
	timeout   = 15 * time.Second // for a message to arrive or to be sent, before hanging up
)

// permit says why a player may not give a command, or returns nil. The host enforces it, and the
// client asks first so that it can tell its user.
func permit(c world.Command, s *world.Snapshot, full func() bool) error {
	switch c.Action {
	case world.Walk, world.Jump, world.Shove, world.GoLimp, world.Enter, world.Leave, world.Drag, world.Release, world.Blast, world.Wake:
	case world.Grab, world.Teleport, world.Delete:
		for i := range s.Players {
			if p := &s.Players[i]; p.ID != c.Player && p.Character.Entity == c.Entity {
				return errors.New("that is another player's character")
			}
		}
	case world.Shoot, world.SpawnRagdoll, world.SpawnCrate, world.SpawnBall, world.SpawnCapsule:
		if full() {
			return fmt.Errorf("the server's scene has grown by %d bodies: delete some first", maxAddedBodies)
		}
	default:
		return errors.New("only the host can do that")
	}
	return c.Check()
}

// isFull reports whether a host's world has no room for more of its clients' things.
func isFull(s *world.Snapshot) bool {
	bodies := 0
	for i := range s.Entities {
		bodies += len(s.Entities[i].Bodies)
	}
	return bodies >= len(s.Scene.Bodies)+maxAddedBodies
}
