package ragdoll_test

import (
	"math"
	"testing"

	"github.com/stallbox/stallbox/ragdoll"
)

func TestAClipLoopsBeforeItsStartAsAfterItsEnd(t *testing.T) {
	clip := ragdoll.Clip{Seconds: 2, Keys: [][]float64{{0, 0, 0, 0, 0, 0, 1}, {8, 0, 0, 0, 0, 0, 1}}}
	for _, seconds := range []float64{-3.5, -1.5, 0.5, 4.5} {
		if x := clip.At(seconds).Root.Position.X(); math.Abs(x-2) > 1e-9 {
			t.Errorf("at %g s its root is at %g, want 2", seconds, x)
		}
	}
}
