package netplay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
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

// predictor makes the guesses for one snapshot, from what a client has.
type predictor struct {
	now          *world.Snapshot // only the states before the body in hand are read
	before, from moment
	hangsFrom    []*physics.Joint // by body
}

func newGuesser(before, from moment, now *world.Snapshot) *predictor {
	g := &predictor{now, before, from, make([]*physics.Joint, len(now.Bodies))}
	for i := range now.Joints {
		if j := &now.Joints[i]; j.A < j.B && g.hangsFrom[j.B] == nil {
			g.hangsFrom[j.B] = j
		}
	}
	return g
}

// extrapolated returns where a body would be if it kept its pace.
func (g *predictor) extrapolated(id physics.BodyID, on grid, from *steps) steps {
	guess := on.round(&g.before.states[id].Pose)
	share := float64(g.now.Tick-g.from.tick) / float64(g.from.tick-g.before.tick)
	for i := range guess {
		guess[i] = from[i] + math.Round(vec.Mul(from[i]-guess[i], share))
	}
	return guess
}

// hung returns where a body's joint puts it, given its rotation.
func (g *predictor) hung(id physics.BodyID, on grid, turned *steps) [3]float64 {
	j := g.hangsFrom[id]
	above := gridFor(&g.now.Bodies[j.A])
	holder := above.pose(new(above.round(&g.now.States[j.A].Pose)))
	arm := vec.OfQuat(on.pose(turned).Rotation).Rotate(vec.Of(j.FrameB.Position))
	place := vec.Of(holder.Point(j.FrameA.Position)).Sub(arm).Scale(on.perMetre)
	return [3]float64{math.Round(place.X), math.Round(place.Y), math.Round(place.Z)}
}

func pack(before, from, to *picture, ids []physics.BodyID) []byte {
	if len(ids) == 0 {
		return nil
	}
	var earlier moment
	if before != nil {
		earlier = moment{before.Tick, before.States}
	}
	g := newGuesser(earlier, moment{from.Tick, from.States}, &to.Snapshot)
	flags, turns, moves := make([]byte, len(to.Bodies)), []byte(nil), []byte(nil)
	for _, id := range ids {
		body := &to.Bodies[id]
		on := gridFor(body)
		pose, still := on.round(&to.States[id].Pose), on.round(&from.States[id].Pose)
		move, turn := [3]float64(still[:3]), [3]float64(still[3:])
		consider := func(flag byte, best *[3]float64, guess [3]float64, confirmed []float64) {
			if miss(guess, confirmed) < miss(*best, confirmed) {
				*best, flags[id] = guess, flags[id]|flag
			}
		}
		if int(id) < len(earlier.states) && before.Bodies[id] == *body && packable(body, &before.States[id]) {
			extrapolated := g.extrapolated(id, on, &still)
			consider(turnsOnFlag, &turn, [3]float64(extrapolated[3:]), pose[3:])
			consider(movesOnFlag, &move, [3]float64(extrapolated[:3]), pose[:3])
		}
		if j := g.hangsFrom[id]; j != nil && packable(&to.Bodies[j.A], &to.States[j.A]) {
			consider(hangsOnFlag, &move, g.hung(id, on, &pose), pose[:3])
		}
		if flags[id] |= packedFlag; flags[id]&hangsOnFlag != 0 {
			flags[id] &^= movesOnFlag
		}
		if to.States[id].Asleep {
			flags[id] |= sleepsFlag
		}
		for i := range 3 {
			moves, turns = binary.AppendVarint(moves, int64(pose[i]-move[i])), binary.AppendVarint(turns, int64(pose[3+i]-turn[i]))
		}
	}
	return deflate(flate.HuffmanOnly, flags, turns, moves)
}

func miss(guess [3]float64, confirmed []float64) float64 {
	return math.Abs(guess[0]-confirmed[0]) + math.Abs(guess[1]-confirmed[1]) + math.Abs(guess[2]-confirmed[2])
}

// unpack reverses pack. The exact states have been read, so every state before the one in hand is new.
func (r *report) unpack(section []byte, before moment) error {
	if len(section) == 0 {
		return nil
	}
	data, err := inflate(section, len(r.Bodies)*(1+len(steps{})*binary.MaxVarintLen64))
	if err != nil || len(data) < len(r.Bodies) {
		return errors.New("its packed poses are damaged")
	}
	flags, rest := data[:len(r.Bodies)], bytes.NewReader(data[len(r.Bodies):])
	differences := make([]int64, len(steps{})*(len(flags)-bytes.Count(flags, []byte{0})))
	for i := range differences {
		if differences[i], err = binary.ReadVarint(rest); err != nil {
			return errCutShort
		}
	}
	turns, moves := differences[:len(differences)/2], differences[len(differences)/2:]
	g := newGuesser(before, r.earlier, &r.Snapshot)
	for i, f := range flags {
		if f == 0 {
			continue
		}
		if !g.apply(physics.BodyID(i), f, turns[:3], moves[:3]) {
			return fmt.Errorf("body %d's packed pose is out of range", i)
		}
		turns, moves = turns[3:], moves[3:]
	}
	return nil
}

// apply sets a body's state, unless the flags ask for a guess that cannot be made or the result is unsound.
func (g *predictor) apply(id physics.BodyID, flags byte, turn, move []int64) bool {
	body, goesOn := &g.now.Bodies[id], flags&(turnsOnFlag|movesOnFlag) != 0
	if flags >= flagsPastEnd || body.Entity == 0 || int(id) >= len(g.from.states) ||
		goesOn && int(id) >= len(g.before.states) || flags&hangsOnFlag != 0 && g.hangsFrom[id] == nil {
		return false
	}
	on := gridFor(body)
	still := on.round(&g.from.states[id].Pose)
	pose, extrapolated := still, still
	if goesOn {
		extrapolated = g.extrapolated(id, on, &still)
	}
	if flags&turnsOnFlag != 0 {
		copy(pose[3:], extrapolated[3:])
	}
	for i, difference := range turn {
		pose[3+i] += float64(difference)
	}
	if flags&hangsOnFlag != 0 {
		*(*[3]float64)(pose[:3]) = g.hung(id, on, &pose)
	} else if flags&movesOnFlag != 0 {
		copy(pose[:3], extrapolated[:3])
	}
	for i, difference := range move {
		pose[i] += float64(difference)
	}

	state := physics.State{Pose: on.pose(&pose), Asleep: flags&sleepsFlag != 0}
	if !state.Asleep {
		state.Velocity, state.Spin = motion(&body.Inertia, on.pose(&still), state.Pose, float64(g.now.Hz)/float64(g.now.Tick-g.from.tick))
	}
	g.now.States[id] = state
	return packable(body, &state)
}
