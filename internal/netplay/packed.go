package netplay

import (
	"compress/flate"
	"encoding/binary"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// When many bodies move, their poses travel packed. Each is rounded to its grid, and what is sent is
// its difference from a guess that both ends can make. The client takes velocities from the poses.
//
// The section is compressed with Deflate, and holds a byte of flags for every body id, then the
// differences in rotation, then those in position, as varints. Each part has a code of its own.
const fewestPacked = 256

// The flags of a packed body. Without one that says otherwise, the guess is that it has not moved.
const (
	packedFlag   = 1 << iota
	sleepsFlag   // it is asleep
	turnsOnFlag  // it goes on turning as it did between the last two snapshots
	movesOnFlag  // it goes on moving so
	hangsOnFlag  // it is where its joint to an earlier body puts it
	flagsPastEnd // no flags are this high
)

// moment is the states at one tick.
type moment struct {
	tick   int64
	states []physics.State
}

// pace returns the share of the last interval between snapshots that the next one is.
func pace(before, from, to int64) float64 { return float64(to-from) / float64(from-before) }

// extrapolated returns the steps that follow two others.
func extrapolated(before, from vec.V, pace float64) vec.V {
	return from.Add(whole(from.Sub(before).Scale(pace)))
}

func pack(before, from, to *picture, ids []physics.BodyID) []byte {
	if len(ids) == 0 {
		return nil
	}
	if before == nil {
		before = &picture{}
	}
	all, pace := to.packings(), pace(before.Tick, from.Tick, to.Tick)
	flags, turns, moves := make([]byte, len(to.Bodies)), make([]byte, 0, 4*len(ids)), make([]byte, 0, 4*len(ids))
	for _, id := range ids {
		p, state, last := &all[id], &to.States[id], &from.States[id]
		move, turn := p.moveSteps(&state.Position), p.turnSteps(&state.Rotation)
		moveGuess, turnGuess := p.moveSteps(&last.Position), p.turnSteps(&last.Rotation)
		f := byte(packedFlag)
		if sameBody(before, to, id) && p.takes(&before.States[id]) {
			earlier := &before.States[id]
			if guess := extrapolated(p.turnSteps(&earlier.Rotation), turnGuess, pace); miss(guess, turn) < miss(turnGuess, turn) {
				turnGuess, f = guess, f|turnsOnFlag
			}
			if guess := extrapolated(p.moveSteps(&earlier.Position), moveGuess, pace); miss(guess, move) < miss(moveGuess, move) {
				moveGuess, f = guess, f|movesOnFlag
			}
		}
		if holder := &to.States[p.holder]; p.hangs && all[p.holder].takes(holder) {
			at, rotation := all[p.holder].snap(&holder.Pose)
			if guess := p.hung(at, rotation, p.rotation(turn)); miss(guess, move) < miss(moveGuess, move) {
				moveGuess, f = guess, f&^movesOnFlag|hangsOnFlag
			}
		}
		if state.Asleep {
			f |= sleepsFlag
		}
		flags[id], turns, moves = f, appendSteps(turns, turn.Sub(turnGuess)), appendSteps(moves, move.Sub(moveGuess))
	}
	return deflate(flate.HuffmanOnly, flags, turns, moves)
}

func miss(guess, truth vec.V) float64 {
	return math.Abs(guess.X-truth.X) + math.Abs(guess.Y-truth.Y) + math.Abs(guess.Z-truth.Z)
}

func appendSteps(data []byte, v vec.V) []byte {
	return binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(data, int64(v.X)), int64(v.Y)), int64(v.Z))
}
