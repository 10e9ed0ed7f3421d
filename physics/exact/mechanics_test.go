package exact_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/enginetest"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/ragdoll"
)

// insisting gives every body a trace of rolling friction, which only the exact solver has.
type insisting struct{ physics.FullEngine }

func (e insisting) AddBody(id physics.BodyID, body physics.Body) error {
	body.RollingFriction = max(body.RollingFriction, math.SmallestNonzeroFloat32)
	return e.FullEngine.AddBody(id, body)
}

// Any island may come here, so this solver must obey every law by itself.
func TestMechanics(t *testing.T) {
	enginetest.Run(t, func(gravity mgl64.Vec3) insisting { return insisting{feather.New(gravity)} }, ragdoll.Humanoid())
}
