package stalltest

import (
	"slices"

	"github.com/stallbox/stallbox/world"
)

// mostRemembered is how many body states a survey's history holds, which take about 40 MB.
const mostRemembered = 250_000

// history is each tick of a survey, as far as a probe reads it. A survey has no stall, so it is the first
// part of every twin.
type history struct {
	ticks    []pastTick
	tooLarge bool
}

type pastTick struct {
	snapshot world.Snapshot
	hash     uint64
}

func (h *history) add(w *world.World) {
	s := w.Snapshot()
	if h.tooLarge = h.tooLarge || len(h.ticks)*len(s.Bodies) > mostRemembered; h.tooLarge {
		h.ticks = nil
		return
	}
	kept := world.Snapshot{
		Scene: s.Scene, Hz: s.Hz, Tick: s.Tick, Time: s.Time, Sleep: s.Sleep, Work: s.Work, Joints: s.Joints, Frame: world.Frame{Ticks: 1},
		States: slices.Clone(s.States), Previous: slices.Clone(s.Previous),
	}
	if last := len(h.ticks) - 1; last >= 0 && slices.Equal(h.ticks[last].snapshot.Bodies, s.Bodies) {
		kept.Bodies = h.ticks[last].snapshot.Bodies
	} else {
		kept.Bodies = slices.Clone(s.Bodies)
	}
	h.ticks = append(h.ticks, pastTick{kept, w.Hash()})
}

// rerun is a twin that goes through what is left of a history, and then carries on from where that ended.
type rerun struct {
	simulation // at the history's last tick
	left       []pastTick
}

func (r *rerun) now() *world.Snapshot {
	if len(r.left) > 0 {
		return &r.left[0].snapshot
	}
	return r.simulation.now()
}

func (r *rerun) hash() uint64 {
	if len(r.left) > 0 {
		return r.left[0].hash
	}
	return r.simulation.hash()
}

func (r *rerun) toward(seconds float64) error {
	if len(r.left) > 0 {
		r.left = r.left[1:]
		return nil
	}
	return r.simulation.toward(seconds)
}
