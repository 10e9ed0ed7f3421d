package exact

import (
	"testing"

	"github.com/stallbox/stallbox/physics/vec"
)

func TestOnlyARotorsInertiaCountsAsGeared(t *testing.T) {
	for name, c := range map[string]struct {
		moments vec.V
		geared  bool
	}{
		"pole":  {vec.V{X: 1, Y: 1e-5, Z: 1}, false},
		"disc":  {vec.V{X: 1, Y: 2, Z: 1}, false},
		"ankle": {vec.V{X: 9e-6, Y: 1e-2, Z: 6e-5}, true},
	} {
		if b := (body{moments: c.moments}); b.mostlyRotor() != c.geared {
			t.Errorf("the %s counts as geared: %t", name, !c.geared)
		}
	}
}

func TestAGearedBodyTurnsAsFastAsItSpins(t *testing.T) {
	spin := vec.V{X: 1, Y: 2, Z: 2}
	b := body{moments: vec.V{X: 9e-6, Y: 1e-2, Z: 6e-5}, geared: true, velocity: spatialOf(vec.V{}, spin)}
	b.rotation = vec.Identity()
	b.updateInertia()
	if b.integrate(1.0 / 240); b.turningRate() != 3 || b.spun != spin {
		t.Errorf("it turns at %g rad/s, and its spin goes from %v to %v", b.turningRate(), spin, b.spun)
	}
}
