package world_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world"
)

func TestAForceOnAWorldIsNotOnItsClone(t *testing.T) {
	g := start(t, newFeather, ball)
	clone := g.World().Clone()
	g.do(world.Command{Action: world.SetForce, Entity: 1, Vector: mgl64.Vec3{6, 0, 0}})
	if now := clone.Snapshot(); now.Push(0) != (world.Push{}) || g.now().Push(0).Force.X() != 6 {
		t.Errorf("the world has %v, and its clone %v", g.now().Push(0), now.Push(0))
	}
}
