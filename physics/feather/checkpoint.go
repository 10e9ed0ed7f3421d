package feather

import (
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
)

// checkpoint is an engine that nobody steps.
type checkpoint struct{ frozen *Engine }

// Save implements [physics.Saver].
func (e *Engine) Save() physics.Checkpoint { return checkpoint{e.clone()} }

func (c checkpoint) Restore() physics.FullEngine { return c.frozen.clone() }

func (c checkpoint) Bytes() int {
	e := c.frozen
	return e.world.Bytes() + len(e.jointCaches)*int(unsafe.Sizeof(jointCache{})) + len(e.contactCaches)*int(unsafe.Sizeof(contactCache{}))
}

// clone copies what later steps depend on. Poses and velocities are not enough: friction remembers
// where it took hold.
func (e *Engine) clone() *Engine {
	c := &Engine{gravity: e.gravity, jointCaches: slices.Clone(e.jointCaches), contactCaches: slices.Clone(e.contactCaches)}
	c.common, c.world = e.world.Clone()
	return c
}
