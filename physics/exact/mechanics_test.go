package exact_test

import (
	"cmp"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/enginetest"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/ragdoll"
)

// insisting gives every body a trace of torque, which only the exact solver has.
type insisting struct{ physics.FullEngine }

func orTrace(torque mgl64.Vec3) mgl64.Vec3 {
	return cmp.Or(torque, mgl64.Vec3{math.SmallestNonzeroFloat64}) // its impulse rounds to zero
}

func (e insisting) AddBody(id physics.BodyID, body physics.Body) error {
	body.Torque = orTrace(body.Torque)
	return e.FullEngine.AddBody(id, body)
}

func (e insisting) SetForce(id physics.BodyID, force, torque mgl64.Vec3) error {
	return e.FullEngine.SetForce(id, force, orTrace(torque))
}

// Any island may come here, so this solver must obey every law by itself.
func TestMechanics(t *testing.T) {
	enginetest.Run(t, func(gravity mgl64.Vec3) insisting { return insisting{feather.New(gravity)} }, ragdoll.Humanoid())
}
