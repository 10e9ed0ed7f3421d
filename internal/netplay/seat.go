package netplay

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

// A seat's timing, in seconds of the host's ticks.
const (
	standStillAfter = 0.25 // of silence, so that a stalled client's character does not walk off a cliff
	longestBacklog  = 0.5  // of input, beyond which it is all played at once
	trimEvery       = 2.0  // input that has waited throughout this time is only delay, and is caught up on
)

// seat is a client as the host sees it. The host's mutex guards it.
//
// It plays one of the client's ticks in each of the host's, which is what the client predicts. Input
// that comes late leaves a backlog behind it, and that absorbs the next delay.
type seat struct {
	player  world.PlayerID
	socket  socket
	entered bool  // whether the world knows of it
	gone    error // why the connection ended

	queue            []stamped
	received, played uint32 // the client's last tick to have arrived, and to have been consumed
	silent           int    // ticks for which there has been nothing to play
	spare            uint32 // the least backlog since the last trim
	spent            float64
	walk             mgl64.Vec3

	latest *picture // for its writer to send next
	acked  uint32   // played, when latest was taken
}

// enqueue queues a message's commands.
func (s *seat) enqueue(in input) error {
	earliest := s.received + 1
	for _, c := range in.commands {
		if c.tick < earliest || c.tick-1 > in.through {
			return errOutOfOrder
		}
		earliest = c.tick
	}
	switch {
	case in.through < s.received:
		return errOutOfOrder
	case len(s.queue)+len(in.commands) > maxQueue:
		return fmt.Errorf("more than %d of its commands were waiting", maxQueue)
	}
	s.received, s.queue = in.through, append(s.queue, in.commands...)
	return nil
}

// play appends the seat's commands for the tick that follows now.
func (s *seat) play(now *world.Snapshot, commands []world.Command) []world.Command {
	hz := float64(now.Hz)
	through := s.due(now.Tick, hz)
	if s.silent++; through > s.played {
		s.silent = 0
	} else if float64(s.silent) > standStillAfter*hz {
		s.walk = mgl64.Vec3{}
	}

	s.spent = max(s.spent-maxActionRate/hz, 0)
	for taken := 0; len(s.queue) > 0 && s.queue[0].tick <= through; taken++ {
		c := s.queue[0].Command
		steers := c.Action == world.Walk || c.Action == world.Drag
		if taken == maxCommandsPerTick || !steers && s.spent+1 > maxActionRate {
			through = s.queue[0].tick - 1 // the rest wait their turn
			break
		}
		if s.queue, c.Player = s.queue[1:], s.player; !steers {
			s.spent++
		}
		if c.Action == world.Walk {
			s.walk = c.Vector
		} else if permit(c, now, func() bool { return isFull(now) }) == nil {
			commands = append(commands, c)
		}
	}
	s.played = through

	// Walking is held state, which clients repeat. The world need only hear of a change.
	if !s.walk.ApproxEqual(now.Player(s.player).Walk) {
		commands = append(commands, world.Command{Action: world.Walk, Player: s.player, Vector: s.walk})
	}
	return commands
}

// due returns the last of the client's ticks to play now.
func (s *seat) due(tick int64, hz float64) uint32 {
	backlog := s.received - s.played
	if backlog == 0 || float64(backlog) > longestBacklog*hz || s.gone != nil {
		s.spare = 0
		return s.received
	}
	s.spare = min(s.spare, backlog-1)
	var extra uint32
	if tick%int64(trimEvery*hz) == 0 {
		extra = max(s.spare, 1) - 1
		s.spare = backlog - 1 - extra
	}
	return s.played + 1 + extra
}
