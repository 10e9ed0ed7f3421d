package sandbox

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/render/view"
)

var (
	onCrate = mgl64.Vec3{0, 0.5, 0.5}
	onFloor = mgl64.Vec3{2, 0, 1}
)

func TestAGrabbedBodyFollowsTheCursorAndIsThrown(t *testing.T) {
	for _, size := range []image.Point{{1280, 720}, {640, 400}, {2560, 1440}} {
		u := sit(t, crateScene)
		u.size = size
		u.wait(0.1)
		u.pointAt(0, onCrate)
		u.do(view.Press, view.LeftButton)
		u.pointAt(0, mgl64.Vec3{0, 2, 0.5})
		u.wait(1)
		u.expect(u.state(crate).Position[1] > 1.3, "at %v it hangs at %v", size, u.state(crate).Position)
		for i := range 10 {
			u.pointAt(0, mgl64.Vec3{0.15 * float64(i), 2, 0.5})
			u.wait(0)
		}
		u.do(view.Release, view.LeftButton)
		u.wait(0.1)
		u.expect(u.me().Grab.Hand == 0 && u.state(crate).Velocity[0] > 2, "at %v it left at %v", size, u.state(crate).Velocity)
	}
}

func TestEachToolDoesItsJobAtTheCursor(t *testing.T) {
	for key, bodies := range map[string]int{"N": 14, "C": 1, "O": 1, "U": 1} {
		u := sit(t, crateScene)
		u.use(key, onFloor)
		off := u.state(2).Position.Sub(onFloor)
		u.expect(u.moving() == 1+bodies && off.Len() < 2 && off[1] > 0, "%s made %d bodies, %v from the cursor", key, u.moving()-1, off)
	}
	for key, aim := range map[string]mgl64.Vec3{"F": onCrate, "B": {0, 0, 1}} {
		u := sit(t, crateScene)
		u.use(key, aim)
		u.wait(0.6)
		u.expect(u.state(crate).Position[2] < -0.5, "%s left the crate at %v", key, u.state(crate).Position)
	}

	u := sit(t, crateScene)
	u.use("T", onCrate)
	u.use("T", onFloor)
	u.wait(1)
	u.expect(u.state(crate).Position.Sub(onFloor).Len() < 0.55, "teleported to %v", u.state(crate).Position)
	u.use("X", mgl64.Vec3{-2, 0, 0})
	u.expect(u.moving() == 1 && u.panes.Lead().Bodies[0].Entity != 0, "a click on the floor deleted something")
	u.use("X", u.state(crate).Position)
	u.expect(u.moving() == 0, "the crate is still there")
}

func TestEveryClickOfAFrameCountsOnceInEveryPane(t *testing.T) {
	u := sit(t, crateScene, compared)
	u.press("O")
	for pane := range u.panes.All {
		u.pointAt(pane, mgl64.Vec3{float64(pane) - 1, 0, 2})
		u.click()
	}
	u.frameOf(frame / 10) // too short for a fixed tick
	u.wait(0.1)
	for _, p := range u.panes.All {
		u.expect(len(p.Snapshot.Bodies) == 5, "%s has %d bodies, want 5", p.Title, len(p.Snapshot.Bodies))
	}
}

func TestAClickOnTheBarChoosesAToolAndNeverReachesTheWorld(t *testing.T) {
	u := sit(t, crateScene)
	u.press("C")
	for _, x := range []float64{110, 750} {
		u.moveTo(mgl64.Vec2{x, 700})
		u.click()
	}
	u.wait(0.1)
	u.expect(u.pointer.Tool.Name == "Shoot" && u.moving() == 1, "the tool is %s, with %d bodies", u.pointer.Tool.Name, u.moving())
}

func TestTheReportCardLetsClicksThroughExceptToCloseIt(t *testing.T) {
	u := sit(t, crateScene)
	u.press("C", "1")
	u.wait(2.2)
	for _, at := range []mgl64.Vec2{{1000, 200}, {1246, 34}} {
		u.expect(u.panes.First().Report() != nil, "the card is gone before the click at %v", at)
		u.moveTo(at)
		u.click()
		u.wait(0.1)
	}
	u.expect(u.moving() == 2 && u.panes.First().Report() == nil, "%d bodies, and the report %v", u.moving(), u.panes.First().Report())
}

func TestClickingABodySelectsItAndDraggingTheFloorOrbits(t *testing.T) {
	u := sit(t, crateScene)
	u.use("G", onCrate)
	u.expect(u.selected().Body == crate, "selected %+v", u.selected())
	before := u.viewport.Orbit.Shown
	u.pointAt(0, onFloor)
	u.do(view.Press, view.LeftButton)
	u.moveTo(u.cursor.Add(mgl64.Vec2{100, 0}))
	u.wait(1)
	u.expect(u.selected().Entity == 0, "the floor did not clear the selection")
	u.expect(mgl64.FloatEqualThreshold(before.Yaw-u.viewport.Orbit.Shown.Yaw, 0.6, 1e-3), "turned to %v", u.viewport.Orbit.Shown.Yaw)
}

func TestTheCharacterWalksAwayFromTheCameraThatFollowsIt(t *testing.T) {
	u := sit(t, crateScene)
	u.pointAt(0, onFloor)
	u.press("Enter")
	u.wait(0.5)
	u.do(view.Press, 'W')
	u.wait(1)
	u.do(view.Release, 'W')
	u.wait(1.5)
	at := u.state(u.player.character().Capsule).Position
	u.expect(at[2] < -1 && mgl64.FloatEqualThreshold(at[0], onFloor[0], 0.05), "walked to %v", at)
	u.expect(u.viewport.Orbit.Shown.Target.Sub(at).Len() < 1, "the camera looks at %v", u.viewport.Orbit.Shown.Target)
	u.press("Space")
	u.wait(0.25)
	u.expect(u.state(u.player.character().Capsule).Position[1] > at[1]+0.4, "it did not jump")
}

func TestAClickJustBesideABodyPicksIt(t *testing.T) {
	for off, picked := range map[float64]bool{5: true, 30: false} {
		u := sit(t, crateScene)
		u.pointAt(0, mgl64.Vec3{0.5, 0.5, 0.5})
		u.moveTo(u.cursor.Add(mgl64.Vec2{off, 0}))
		u.do(view.Press, view.LeftButton)
		u.wait(0)
		u.expect((u.me().Grab.Hand != 0) == picked, "%v pixels beside it, the hand is %v", off, u.me().Grab.Hand)
	}
}

func TestWalkingInAtTheSideOfABodyLeavesItBe(t *testing.T) {
	u := sit(t, crateScene)
	u.pointAt(0, onCrate)
	u.press("Enter")
	u.wait(1)
	u.expect(u.player.walking() && u.state(crate).Position.Sub(mgl64.Vec3{0, 0.5, 0}).Len() < 0.005, "the crate is at %v", u.state(crate).Position)
}
