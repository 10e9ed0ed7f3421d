package sandbox

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/tools"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// followDistance is the farthest, in metres, that the camera stays when a character walks in.
const followDistance = 7

// player is the user's character: its keys, the camera that follows it, and the end of its round.
type player struct {
	panes   *pane.Group
	pointer *tools.Pointer
	camera  *viewport.Orbit
	screens *screens
	console *console

	outcome world.Outcome // as last seen
}

// character returns the character in the first pane. Its Entity is zero if there is none.
func (p *player) character() world.Character {
	return p.panes.Lead().Player(world.LocalPlayer).Character
}

func (p *player) walking() bool { return p.character().Entity != 0 }

// enter brings a character in at the cursor, or takes it out.
func (p *player) enter() {
	switch {
	case p.panes.Paused():
		p.console.Say(tools.PausedRefusal)
	case p.walking() && p.panes.Lead().Scene.Goal == nil:
		p.panes.Send(world.Command{Action: world.Leave})
	case !p.walking():
		const clearance = 0.35 // m from a wall that the cursor is on
		t := p.pointer.Aim()
		p.panes.Send(world.Command{Action: world.Enter, Point: t.Point.Add(mgl64.Vec3{clearance * t.Hit.Normal[0], 0.05, clearance * t.Hit.Normal[2]})})
		p.camera.Wanted.Distance = min(p.camera.Wanted.Distance, followDistance)
	}
}

// hold passes on a key that works one of the character's buttons.
func (p *player) hold(button world.Button, kind view.EventKind) {
	switch {
	case kind == view.Release:
		p.panes.EachControls(func(c *world.Controls) { c.Release(button) })
	case kind == view.Press || button <= world.RightButton: // a walk key held through a pause walks again
		p.panes.EachControls(func(c *world.Controls) { c.Press(button) })
		if !p.walking() {
			p.console.Say("Press Enter to walk in at the cursor")
		}
	}
}

// moveCamera runs late in the frame, so that it follows the pose that is drawn.
func (p *player) moveCamera(seconds float64) {
	now := p.panes.Lead()
	switch c := p.character(); {
	case c.Entity == 0:
		p.camera.StopFollowing(now.Scene)
	case !p.pointer.Holding() && p.panes.First().Failure == "": // following a body that the cursor drags would drag it on for ever
		target := now.Drawn(c.Capsule).Position.Add(mgl64.Vec3{0, 0.8, 0})
		if goal := now.Scene.Goal; goal != nil { // watch a fall from above, with the course still in sight
			target[1] = max(target[1], (min(c.Start.Position[1], goal.Position[1])+goal.FallHeight)/2)
		}
		p.camera.Follow(target)
	}
	p.camera.Update(seconds, now)
}

// checkRound ends the round when the character arrives or falls.
func (p *player) checkRound() {
	c := p.character()
	if c.Outcome != world.Playing && p.outcome == world.Playing && !p.panes.Paused() {
		over := roundScreen{c.Outcome, c.RoundTicks}
		p.screens.Push(over)
		p.console.print(fmt.Sprintf("%s after %d ticks", over.headline(), c.RoundTicks))
	}
	p.outcome = c.Outcome
}
