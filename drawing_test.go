//go:build cgo && linux

package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/stallbox/stallbox/world"
)

// redShapes are each about a metre across, and stand at the middle of the view of [onAMesh].
var redShapes = map[string]string{
	"cylinder": `shape = "cylinder", radius = 0.5, half_height = 0.5`,
	"hull":     `shape = "hull", points = [[-0.6, -0.5, -0.6], [0.6, -0.5, -0.6], [0.6, -0.5, 0.6], [-0.6, -0.5, 0.6], [-0.5, 0.5, 0], [0.5, 0.5, 0]]`,
	"compound": `colliders = [{shape = "box", half_extents = [0.5, 0.1, 0.5], position = [0, -0.4, 0]}, {shape = "sphere", radius = 0.4, position = [0, 0.1, 0]}]`,
}

// onAMesh writes a scene of one red body on a white mesh.
func (d *desktop) onAMesh(shape string) string {
	return d.write("shape.toml", fmt.Appendf(nil, `camera = {position = [0, 2, 5], target = [0, 0.5, 0]}
bodies = [
  {shape = "mesh", vertices = [[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]], triangles = [[0, 1, 2], [0, 2, 3]], mass = 0, color = "#ffffff"},
  {position = [0, 0.5, 0], mass = 10, color = "#ff0000", %s},
]`, shape))
}

// pixels returns the points of an area whose colours, from 0 to 255, pass a test.
func pixels(picture image.Image, area image.Rectangle, test func(r, g, b int) bool) map[image.Point]bool {
	found := map[image.Point]bool{}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if r, g, b, _ := picture.At(x, y).RGBA(); test(int(r>>8), int(g>>8), int(b>>8)) {
				found[image.Pt(x, y)] = true
			}
		}
	}
	return found
}

func isRed(r, g, b int) bool { return r > 100 && r > g+40 && r > b+40 }

var middle = image.Rect(220, 100, 440, 300)

func TestEachShapeIsDrawnWithItsShadowAndCanBeLifted(t *testing.T) {
	for name, shape := range redShapes {
		t.Run(name, func(t *testing.T) {
			d := newDesktop(t)
			picture := d.screenshot(d.onAMesh(shape), "--for", "0.1s", "--press", "F5")
			shaded := func(r, _, b int) bool { return r < 175 && r > 130 && b > r+15 }
			if red, shadow := len(pixels(picture, middle, isRed)), len(pixels(picture, image.Rect(340, 205, 440, 260), shaded)); red < 3000 || shadow < 100 {
				t.Errorf("%d pixels show the body, and %d its shadow", red, shadow)
			}
			p := d.open("shape.toml", "--record", "run.rec", "--fps", "15")
			d.xdotool("mousedown 1")
			p.point("320 60")
			d.await("it to be lifted", func() bool {
				_, s := d.recorded("run.rec")
				return s.Player(world.LocalPlayer).Grab.Hand != 0 && s.States[1].Position[1] > 1.3
			})
			p.quit()
		})
	}
}

func TestASkinCoversItsFallenColliders(t *testing.T) {
	d := newDesktop(t)
	args := []string{d.write("fallen.toml", []byte(`camera = {position = [0, 3, 1.5], target = [0, 0, 0]}
bodies = [{shape = "box", half_extents = [50, 1, 50], position = [0, -1, 0], mass = 0, color = "#00ff00"}]
ragdolls = [{position = [-0.8, 0.4, 0], angles = [0, 0, -80], color = "#ff0000"}]`)), "--for", "1.5s", "--no-sleep", "--press", "F5"}
	skinned := d.screenshot(args...)
	body := pixels(skinned, skinned.Bounds(), func(r, g, b int) bool { return g < r+20 || g < b+20 })
	colliders, covered := pixels(d.screenshot(append(args, "--press", "F6")...), skinned.Bounds(), isRed), 0
	for at := range colliders {
		if body[at] {
			covered++
		}
	}
	if red := len(pixels(skinned, skinned.Bounds(), isRed)); covered < len(colliders)*3/4 || len(body) > 2*len(colliders) || red == len(colliders) {
		t.Errorf("the skin has %d pixels, and covers %d of its colliders' %d", len(body), covered, len(colliders))
	}
}

func TestALevelIsDrawnWithItsTextureTheRightWayUp(t *testing.T) {
	d := newDesktop(t)
	texture, file := image.NewNRGBA(image.Rect(0, 0, 16, 16)), &bytes.Buffer{}
	for i := range 256 {
		texture.Set(i%16, i/16, [...]color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}}[i/128])
	}
	d.check(png.Encode(file, texture))
	d.write("wall.png", file.Bytes())
	d.write("wall.mtl", []byte("newmtl wall\nKd 1 1 1\nmap_Kd wall.png\n"))
	d.write("wall.obj", []byte("mtllib wall.mtl\nusemtl wall\nv -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"))
	picture := d.screenshot(d.write("wall.toml", []byte("camera = {position = [0, 0, 5]}\nlevels = [{file = \"wall.obj\"}]")), "--for", "0.1s", "--press", "F5")
	upper, lower := image.Rect(300, 100, 340, 140), image.Rect(300, 260, 340, 300)
	if len(pixels(picture, upper, isRed)) != 1600 || len(pixels(picture, lower, func(r, g, b int) bool { return isRed(g, r, b) })) != 1600 {
		t.Errorf("the wall is %v above and %v below, and should be red and green", picture.At(320, 120), picture.At(320, 280))
	}
}

func TestAPaneAtRestStaysRightWhileItsNeighbourIsDrawnAgain(t *testing.T) {
	d := newDesktop(t)
	args := []string{"compare", "bridge", "--policy", "fixed,raw", "--stall", "1s@10s", "--from", "10s", "--for", "11.3s", "--press", "F5", "--gif", "run.gif"}
	afterMany, afterFew := d.screenshot(args...), d.screenshot(append(args, "--from", "11.29s")...)
	differing := 0
	for y := range 400 {
		for x := range 640 {
			a, _, _, _ := afterMany.At(x, y).RGBA()
			if b, _, _, _ := afterFew.At(x, y).RGBA(); max(a, b)-min(a, b) > 0x800 {
				differing++
			}
		}
	}
	if red := len(pixels(afterMany, image.Rect(0, 0, 320, 400), isRed)); differing > 20 || red < 300 {
		t.Errorf("%d pixels depend on the pictures before, and %d show the bridge at rest", differing, red)
	}
}

func TestASunlitInsideCornerHasNoDarkSeam(t *testing.T) {
	d := newDesktop(t)
	picture := d.screenshot(d.write("step.toml", []byte(`camera = {position = [3, 4, 8], target = [0, 0, 0]}
bodies = [
  {shape = "box", half_extents = [9, 1, 3], position = [0, -1, 3], mass = 0, color = "#ffffff"},
  {shape = "box", half_extents = [9, 3, 1], position = [0, 2, -1], mass = 0, color = "#ffffff"},
]`)), "--for", "0.1s", "--press", "F5")
	wall, _, _, _ := picture.At(320, 180).RGBA()
	if dark := pixels(picture, image.Rect(240, 180, 400, 220), func(r, _, _ int) bool { return r < int(wall>>8)-3 }); len(dark) > 0 {
		t.Errorf("%d pixels are darker than both the wall and the ground", len(dark))
	}
}
