package netplay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/stallbox/stallbox/physics/vec"
)

// unpacker sets a report's packed states, in the order of their ids.
type unpacker struct {
	*report
	all          []packing
	before       moment
	pace, rate   float64
	flags        []byte
	turns, moves varints
}

// unpack reverses pack. The exact states have been read, so every state before the one in hand is new.
func (r *report) unpack(section []byte, before moment) error {
	if len(section) == 0 {
		return nil
	}
	data, err := inflate(section, len(r.Bodies)*(1+6*binary.MaxVarintLen64))
	if err != nil || len(data) < len(r.Bodies) {
		return errors.New("its packed poses are damaged")
	}
	u := unpacker{report: r, all: r.packings(), before: before, flags: data[:len(r.Bodies)], turns: varints{data: data[len(r.Bodies):]}}
	u.pace, u.rate = pace(before.tick, r.earlier.tick, r.Tick), float64(r.Hz)/float64(r.Tick-r.earlier.tick)
	u.moves = u.turns.after(3 * (len(u.flags) - bytes.Count(u.flags, []byte{0})))
	for id, flags := range u.flags {
		if flags != 0 && !u.apply(id, flags) {
			return fmt.Errorf("body %d's packed pose is out of range", id)
		}
	}
	if u.turns.damaged || u.moves.damaged {
		return errCutShort
	}
	return nil
}

// apply sets a body's state, unless the flags ask for a guess that cannot be made or the result is unsound.
func (u *unpacker) apply(id int, flags byte) bool {
	p := &u.all[id]
	if flags >= flagsPastEnd || !p.allowed || id >= len(u.earlier.states) ||
		flags&(turnsOnFlag|movesOnFlag) != 0 && id >= len(u.before.states) || flags&hangsOnFlag != 0 && !p.hangs {
		return false
	}
	last := &u.earlier.states[id].Pose
	turn := p.turnSteps(&last.Rotation)
	if flags&turnsOnFlag != 0 {
		turn = extrapolated(p.turnSteps(&u.before.states[id].Rotation), turn, u.pace)
	}
	rotation := p.rotation(turn.Add(u.turns.steps()))

	var move vec.V
	if flags&hangsOnFlag != 0 {
		holder := &u.States[p.holder].Pose
		holderAt, holderRotation := vec.Of(holder.Position), vec.OfQuat(holder.Rotation)
		if u.flags[p.holder] == 0 { // or it is on its grid already
			holderAt, holderRotation = u.all[p.holder].snap(holder)
		}
		move = p.hung(holderAt, holderRotation, rotation)
	} else if move = p.moveSteps(&last.Position); flags&movesOnFlag != 0 {
		move = extrapolated(p.moveSteps(&u.before.states[id].Position), move, u.pace)
	}
	at := p.position(move.Add(u.moves.steps()))

	var velocity, spin vec.V
	s := &u.States[id]
	if s.Asleep = flags&sleepsFlag != 0; !s.Asleep {
		velocity, spin = p.motion(last, at, rotation, u.rate)
	}
	at.Store(&s.Position)
	rotation.V.Store(&s.Rotation.V)
	velocity.Store(&s.Velocity)
	spin.Store(&s.Spin)
	s.Rotation.W = rotation.W
	return p.takes(s)
}

// varints reads numbers one after another. Past the end it gives zeros, and remembers.
type varints struct {
	data    []byte
	at      int
	damaged bool
}

// after returns a reader of what follows so many numbers.
func (v varints) after(count int) varints {
	for ; count > 0 && v.at < len(v.data); v.at++ {
		count -= 1 - int(v.data[v.at]>>7)
	}
	return v
}

func (v *varints) next() float64 {
	x, size := binary.Varint(v.data[v.at:])
	v.at, v.damaged = v.at+max(size, 0), v.damaged || size <= 0
	return float64(x)
}

func (v *varints) steps() vec.V {
	if d := v.data[v.at:]; len(d) >= 3 && d[0]|d[1]|d[2] < 0x80 { // as nearly all are: a byte each
		v.at += 3
		signed := func(b byte) float64 { return float64(int(b>>1) ^ -int(b&1)) }
		return vec.V{X: signed(d[0]), Y: signed(d[1]), Z: signed(d[2])}
	}
	return vec.V{X: v.next(), Y: v.next(), Z: v.next()}
}
