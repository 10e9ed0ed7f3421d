package softstep

import (
	"unsafe"

	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/physics/internal/grow"
)

// roll is as large as a contact, so that the kernels find both at one offset.
type roll struct {
	rollRecord
	_ [unsafe.Sizeof(collide.Contact{}) - unsafe.Sizeof(rollRecord{})]byte
}

// loadRolls starts each contact's rolling friction from the torque that it last had.
func (e *Engine) loadRolls(seconds float64) {
	_, contacts := e.world.LinksByKind()
	e.rolls = grow.To(e.rolls, len(e.world.Contacts()))
	for i := range contacts {
		link := &contacts[i]
		r := &e.rolls[link.Slot]
		r.Lever = float32(e.world.RollingLever(link))
		// What stopped something in a short step says nothing of the torque in a long one.
		r.Impulse = collide.Narrow(collide.Wide(*e.world.Torque(link)).Scale(min(seconds, e.step) / e.substepsOf(link)))
	}
}

// storeRolls keeps the torques for the next step.
func (e *Engine) storeRolls(seconds float64) {
	_, contacts := e.world.LinksByKind()
	for i := range contacts {
		link := &contacts[i]
		*e.world.Torque(link) = collide.Narrow(collide.Wide(e.rolls[link.Slot].Impulse).Scale(e.substepsOf(link) / seconds))
	}
}

func (e *Engine) substepsOf(link *collide.Link) float64 {
	return float64(e.parts[e.seats[link.B].part].substeps())
}

// roll comes before the contacts are solved, so that their grip has the last word.
func (w *worker) roll(s stage) {
	if w.part.rolling {
		w.onConstraints(s)
	}
}
