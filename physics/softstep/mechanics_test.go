package softstep_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics/enginetest"
	"github.com/stallbox/stallbox/physics/softstep"
	"github.com/stallbox/stallbox/ragdoll"
)

func TestMechanics(t *testing.T) {
	enginetest.Run(t, func(gravity mgl64.Vec3) *softstep.Engine { return newEngine(gravity, softstep.Options{}) }, ragdoll.Humanoid())
}

func TestMechanicsWithHulls(t *testing.T) {
	enginetest.RunWithHulls(t, func(gravity mgl64.Vec3) *softstep.Engine { return newEngine(gravity, softstep.Options{}) }, ragdoll.Humanoid())
}

func newEngine(gravity mgl64.Vec3, options softstep.Options) *softstep.Engine {
	e, err := softstep.New(gravity, options)
	if err != nil {
		panic(err)
	}
	return e
}
