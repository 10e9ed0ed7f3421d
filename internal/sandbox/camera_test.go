package sandbox

import (
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
)

// Each has a floor, and a wall whose near face is at x = 3.
var walledScenes = map[string]string{
	"box": `bodies = [
  {shape = "box", half_extents = [50, 1, 50], position = [0, -1, 0], mass = 0},
  {shape = "box", half_extents = [0.2, 20, 30], position = [3.2, 20, 0], mass = 0},
]`,
	"mesh": `bodies = [{shape = "mesh", mass = 0, triangles = [[0, 1, 2], [0, 2, 3], [3, 2, 4], [3, 4, 5]], vertices = [
  [-30, 0, -30], [-30, 0, 30], [3, 0, 30], [3, 0, -30], [3, 40, 30], [3, 40, -30]]}]`,
}

func (u *user) eye() mgl64.Vec3 { return u.viewport.Orbit.Camera(u.viewport.Area(0)).Eye }

// orbit drags the camera for a second, and returns the box that the eye kept to.
func (u *user) orbit(by mgl64.Vec2) (mostX, leastY float64) {
	mostX, leastY = math.Inf(-1), math.Inf(1)
	u.do(view.Press, view.RightButton)
	for range 60 {
		u.moveTo(u.cursor.Add(by.Mul(1.0 / 60)))
		u.wait(0)
		mostX, leastY = max(mostX, u.eye()[0]), min(leastY, u.eye()[1])
	}
	u.do(view.Release, view.RightButton)
	return mostX, leastY
}

func TestTheCameraStaysOnItsSideOfWallsAndFloors(t *testing.T) {
	for name, bodies := range walledScenes {
		for _, following := range []bool{false, true} {
			u := sit(t, "camera = {position = [0, 2, 6], target = [0, 0.8, 0]}\n"+bodies)
			if u.pointAt(0, mgl64.Vec3{}); following {
				u.press("Enter")
			}
			u.wait(0.5)
			mostX, _ := u.orbit(mgl64.Vec2{-math.Pi / 0.006, 0}) // half a turn, by way of the wall
			u.expect(mostX > 2 && mostX < 2.9, "%s, following %v: the eye went to x = %v", name, following, mostX)
			u.wait(3)
			u.expect(u.eye() == u.viewport.Orbit.Wanted.Eye(), "%s, following %v: clear of the wall, it stays at %v", name, following, u.eye())
			_, leastY := u.orbit(mgl64.Vec2{0, -200})
			u.expect(leastY > 0.05 && leastY < 0.5, "%s, following %v: the eye went to y = %v", name, following, leastY)
		}
	}
}

func TestAFreeCameraIsNotPulledInByWhatItOnlyLooksPast(t *testing.T) {
	u := sit(t, "camera = {position = [20, 9, 3], target = [0, 0.8, 0]}\n"+walledScenes["box"])
	u.orbit(mgl64.Vec2{30, 0})
	u.expect(u.eye()[0] > 15, "the eye jumped to %v", u.eye())
}

func TestTheFloorDoesNotPushTheCameraThroughAWallThatItLooksPast(t *testing.T) {
	u := sit(t, "camera = {position = [20, 9, 3], target = [0, 0.8, 0]}\n"+strings.ReplaceAll(walledScenes["mesh"], "}]",
		`}, {shape = "box", half_extents = [50, 1, 50], position = [0, -1, 0], mass = 0}]`))
	_, leastY := u.orbit(mgl64.Vec2{0, -85})
	u.expect(leastY > 0 && leastY < 1 && u.eye()[0] > 3, "the eye went down to %v, and is at %v", leastY, u.eye())
}

func TestZoomingInStepsOverASolidAndNeverIntoIt(t *testing.T) {
	u := sit(t, `camera = {position = [12, 1, 0], target = [0, 1, 0]}
bodies = [{shape = "box", half_extents = [2, 5, 5], position = [6, 0, 0], mass = 0}]`)
	for range 120 {
		u.events = append(u.events, view.Event{Kind: view.Scroll, Notches: 0.1})
		if u.wait(0); u.eye()[0] > 4 && u.eye()[0] < 8 {
			t.Fatalf("the eye is inside, at %v", u.eye())
		}
	}
	u.expect(u.eye()[0] < 4, "the eye stopped at %v", u.eye())
}
