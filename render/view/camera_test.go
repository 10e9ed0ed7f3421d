package view

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAPointBehindTheEyeIsNotInFront(t *testing.T) {
	camera := NewCamera(mgl64.Vec3{0, 0, 3}, mgl64.Vec3{}, Rect{W: 800, H: 600})
	for z, want := range map[float64]bool{-5: true, 2.9: true, 3: false, 5: false} {
		if _, inFront := camera.Project(mgl64.Vec3{0.1, 0, z}); inFront != want {
			t.Errorf("at z = %g, in front is %v", z, inFront)
		}
	}
}
