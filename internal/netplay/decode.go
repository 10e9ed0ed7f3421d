package netplay

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// report is a picture as a client rebuilds it, in which its own player is [world.LocalPlayer]. It
// never changes.
type report struct {
	world.Snapshot
	mayStall, full bool
	player         world.PlayerID // what the server calls this client
	geometry       scene.Shared
	packings       packings
	earlier        moment // the report before this one
	acked          uint32 // the client's last tick that the server had played
}

var errCutShort = errors.New("it is cut short")

// reader takes a message apart. Past the end it gives zeros, and remembers.
type reader struct {
	data  []byte
	short *bool
}

func (r *reader) more() bool { return len(r.data) > 0 }

func (r *reader) take(size int) (taken []byte) {
	if size > len(r.data) {
		r.data, *r.short = nil, true
		return make([]byte, size)
	}
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}

func (r *reader) word() uint32 { return wire.Uint32(r.take(4)) }

func (r *reader) section() *reader {
	size := uint64(r.word())
	*r.short = *r.short || size > uint64(len(r.data))
	return &reader{r.take(int(min(size, uint64(len(r.data))))), r.short}
}

// decodeReport applies a snapshot to the last report, which is nil at first. It trusts nothing.
func decodeReport(message []byte, last *report) (*report, error) {
	in := &reader{message, new(bool)}
	player, acked := world.PlayerID(in.word()), in.word()
	var h header
	_, _ = binary.Decode(in.take(binary.Size(h)), wire, &h) // take gives enough
	gone, arrivals, text, breaks, states, packed := in.section(), in.section(), in.section(), in.section(), in.section(), in.section()
	if h.Fresh {
		last = &report{}
	}
	switch {
	case *in.short:
		return nil, errCutShort
	case h.Hz < world.MinHz || h.Hz > world.MaxHz || h.Slots > scene.MaxBodies || h.Tick < 0 || h.Tick > 1<<52 ||
		!(math.Abs(h.SceneTime)+math.Abs(h.Work) <= math.MaxFloat64):
		return nil, errors.New("its header is out of range")
	case last == nil || !h.Fresh && (h.Tick <= last.Tick || int(h.Hz) != last.Hz):
		return nil, errors.New("it does not follow from the one before")
	}

	r := &report{Snapshot: last.Snapshot, mayStall: h.MayStall, full: h.Full, player: player, acked: acked}
	r.geometry, r.earlier = last.geometry, moment{last.Tick, last.States}
	r.Hz, r.Tick, r.Time, r.SceneTime = int(h.Hz), h.Tick, float64(h.Tick)/float64(h.Hz), h.SceneTime
	if int(h.Resets) != r.Resets {
		r.Breaks = nil
	}
	r.Resets, r.Sleep, r.Work = int(h.Resets), h.Sleep, h.Work
	r.States = resized(r.States, h.Slots)
	recast := h.Fresh || gone.more() || arrivals.more() || int(h.Slots) != len(r.Bodies)
	if recast {
		if err := r.removeEntities(gone, h.Slots); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(r.breakJoints(breaks.data), r.addEntities(arrivals, text.data, h.Fresh)); err != nil {
		return nil, err
	}
	if r.packings = last.packings; recast || breaks.more() {
		r.packings = packingsOf(r.Bodies, r.Joints)
	}
	if err := cmp.Or(r.readStates(states), r.unpack(packed.data, last.earlier), r.readPlayers(in)); err != nil {
		return nil, err
	}
	if *in.short {
		return nil, errCutShort
	}
	if recast {
		r.TakeRole(world.Client)
		for id, body := range r.Bodies {
			if body.Def != nil && (id >= len(last.Bodies) || body.Def != last.Bodies[id].Def) {
				body.Def.State = r.States[id] // a definition travels without one
			}
		}
	}
	return r, nil
}

func resized[T any](items []T, length uint32) []T {
	next := make([]T, length)
	copy(next, items)
	return next
}

func (r *report) readStates(in *reader) error {
	for in.more() {
		id, flags := in.word(), in.take(1)[0]
		var n numbers
		count := poseNumbers
		if flags&movingFlag != 0 {
			count = len(n)
		}
		for i := range count {
			n[i] = math.Float32frombits(in.word())
		}
		if uint64(id) >= uint64(len(r.States)) || !n.sound() {
			return fmt.Errorf("body %d's state is out of range", id)
		}
		r.States[id] = n.state()
		r.States[id].Asleep = flags&asleepFlag != 0
	}
	return nil
}

func (r *report) readPlayers(in *reader) error {
	before := r.Players
	r.Players = nil
	for i := 0; in.more(); i++ {
		var p world.Player
		switch changed := in.take(1)[0] != 0; {
		case i > maxClients || !changed && i >= len(before):
			return errors.New("it has too many players")
		case changed:
			// The client and the host trade ids, since each is its own process's local player.
			switch p = world.DecodePlayer([world.PlayerSize]byte(in.take(world.PlayerSize))); p.ID {
			case r.player:
				p.ID = world.LocalPlayer
			case world.LocalPlayer:
				p.ID = r.player
			}
		default:
			p = before[i]
		}
		if err := r.CheckPlayer(&p); err != nil {
			return err
		}
		r.Players = append(r.Players, p)
	}
	return nil
}
