package viewport

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestNoDragTakesTheCameraOverThePole(t *testing.T) {
	for _, drag := range []float64{500, -500} {
		var o Orbit
		o.JumpTo(Viewpoint{Distance: 5})
		o.Turn(mgl64.Vec2{0, drag})
		if pitch := o.Wanted.Pitch; math.Abs(pitch) >= math.Pi/2 || pitch*drag <= 0 {
			t.Errorf("a drag of %g gave a pitch of %g", drag, pitch)
		}
	}
}
