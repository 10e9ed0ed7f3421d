package view

import (
	"image"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
)

func TestRaysProjectionsAndTheMatrixAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(name string, low, high float64) float64 { return rapid.Float64Range(low, high).Draw(t, name) }
		area := Rect{number("x", 0, 900), number("y", 0, 100), number("w", 100, 2000), number("h", 100, 2000)}
		camera := NewCamera(mgl64.Vec3{number("east", -9, 9), number("up", -9, 9), 3}, mgl64.Vec3{}, area)
		across, down := number("across", 0, 1), number("down", 0, 1)
		cursor := mgl64.Vec2{area.X + across*area.W, area.Y + down*area.H}

		point := camera.Eye.Add(camera.Ray(cursor).Mul(7))
		at, inFront := camera.Project(point)
		clip := mgl64.TransformCoordinate(point, camera.Matrix()).Vec2()
		if !inFront || at.Sub(cursor).Len() > 1e-6 || clip.Sub(mgl64.Vec2{2*across - 1, 1 - 2*down}).Len() > 1e-6 {
			t.Fatalf("the point under %v projects to %v, and is drawn at %v", cursor, at, clip)
		}
	})
}

func TestAnyTextWrapsWithinItsWidthAndLines(t *testing.T) {
	var canvas Canvas
	style := Style{Size: 14}
	rapid.Check(t, func(t *rapid.T) {
		canvas.Reset(image.Pt(1280, 720))
		text := strings.Join(rapid.SliceOf(rapid.String()).Draw(t, "words"), " ")
		width, most := rapid.Float64Range(30, 400).Draw(t, "width"), rapid.IntRange(1, 4).Draw(t, "lines")
		lines := canvas.Wrap(style, text, width, most)
		for _, line := range lines {
			if end := canvas.Text(0, 0, style, line); end > width+0.02 || len(lines) > most || !utf8.ValidString(line) {
				t.Fatalf("%d lines, and %q is %v wide", len(lines), line, end)
			}
		}
	})
}

func TestAFullAtlasStartsAgain(t *testing.T) {
	var canvas Canvas
	canvas.Reset(image.Pt(1280, 720))
	for size := 100.0; !canvas.Atlas.full; size++ {
		canvas.Text(0, 0, Style{Size: size}, "stall")
	}
	canvas.Reset(image.Pt(1280, 720))
	if canvas.Text(0, 0, Style{Size: 300}, "box"); len(canvas.Quads) != 3 {
		t.Errorf("%d of 3 glyphs were drawn", len(canvas.Quads))
	}
}

func TestStagesAreEqualUntilSomethingMovesEnoughToShow(t *testing.T) {
	stageWith := func(x float64) *Stage {
		stage, box, pose := &Stage{}, physics.Box(1, 1, 1), physics.At(mgl64.Vec3{x, 0, 0})
		stage.Reset(NewCamera(mgl64.Vec3{0, 1, 5}, mgl64.Vec3{}, Rect{W: 1280, H: 720}))
		stage.Add(&box, &pose, Material{Color: RGB(0xff0000)})
		return stage
	}
	for moved, want := range map[float64]bool{0: true, 1e-5: true, 2e-4: false, math.NaN(): false} {
		if stageWith(0).Equal(stageWith(moved)) != want {
			t.Errorf("after a move of %v m, Equal is %v", moved, !want)
		}
	}
}
