package stalltest

import (
	"fmt"
	"slices"
	"time"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// collectActions returns where the actions that reach a runner's ticks are collected.
func collectActions(runner *world.Runner) *[]world.Action {
	var heard []world.Action
	runner.Groups.EveryTick.Add(func(float64) {
		for _, command := range runner.LastTick().Commands {
			heard = append(heard, command.Action)
		}
	})
	return &heard
}

func click(g game, button world.Button) {
	g.Press(button)
	g.Release(button)
}

func drawnPoses(s *world.Snapshot) (poses []physics.Pose) {
	for id := range s.Bodies {
		poses = append(poses, s.Drawn(physics.BodyID(id)))
	}
	return poses
}

func (c candidate) pause() (Status, string) {
	const frames = 120
	runner, g := c.start()
	heard, w := collectActions(runner), runner.World()
	// Half way between two ticks is where a picture would tremble.
	g.Frame(2 * c.tick())
	poses, paused := drawnPoses(g.Frame(c.tick()/2)), w.Tick()

	g.Pause()
	for _, delta := range jitter()[:frames] {
		click(g, world.JumpButton)
		switch s := g.Frame(delta); {
		case s.Tick != paused:
			return Fail, "A tick ran in the pause."
		case !slices.Equal(drawnPoses(s), poses):
			return Fail, "The drawn pose changed in the pause."
		}
	}
	g.Resume()
	click(g, world.ShoveButton)
	// The first of these was spent in the pause, as when a window was minimized.
	after := []time.Duration{3 * time.Second, c.tick(), c.tick()}
	for _, delta := range after {
		g.Frame(delta)
	}
	switch ran := w.Tick() - paused; {
	case ran > int64(len(after)):
		return Fail, fmt.Sprintf("Resuming made up for the pause with a burst of %d ticks.", ran)
	case slices.Contains(*heard, world.Jump):
		return Fail, "A press made in the pause reached the world."
	case !slices.Contains(*heard, world.Shove):
		return Fail, "The first press after the pause was lost."
	}
	return Pass, fmt.Sprintf("%d paused frames ran no tick, drew one pose and let no press through, and resuming brought no burst.", frames)
}

// inputCase plays some input, and says what the ticks must then have seen.
type inputCase struct {
	name string
	play func(g game, tick time.Duration)
	want []world.Action
}

var inputCases = []inputCase{
	{"A click in a frame with no tick", func(g game, tick time.Duration) {
		click(g, world.JumpButton)
		g.Frame(tick / 8)
		g.Frame(tick / 8)
	}, []world.Action{world.Jump}},
	{"A press in a frame of several ticks", func(g game, tick time.Duration) {
		g.Press(world.JumpButton)
		g.Frame(3 * tick)
		g.Release(world.JumpButton)
	}, []world.Action{world.Jump}},
	{"A double click between two ticks", func(g game, _ time.Duration) {
		click(g, world.JumpButton)
		click(g, world.JumpButton)
	}, []world.Action{world.Jump, world.Jump}},
	{"A held button that repeats", func(g game, tick time.Duration) {
		for range 10 {
			g.Press(world.ShoveButton)
			g.Frame(tick)
		}
		g.Release(world.ShoveButton)
	}, []world.Action{world.Shove}},
	{"Three inputs in one frame", func(g game, _ time.Duration) {
		click(g, world.ShoveButton)
		g.Send(world.Command{Action: world.SleepOff})
		click(g, world.JumpButton)
	}, []world.Action{world.Shove, world.SleepOff, world.Jump}},
	{"A click during a stall", func(g game, _ time.Duration) {
		click(g, world.JumpButton)
		g.Frame(3 * time.Second)
	}, []world.Action{world.Jump}},
}

func (c candidate) input() (Status, string) {
	for _, test := range inputCases {
		runner, g := c.start()
		heard := collectActions(runner)
		test.play(g, c.tick())
		for range 3 {
			g.Frame(c.tick())
		}
		switch {
		case len(*heard) != len(test.want):
			return Fail, fmt.Sprintf("%s became %s, not %d.", test.name, Count(len(*heard), "command"), len(test.want))
		case !slices.Equal(*heard, test.want):
			return Fail, test.name + " reached the world out of order."
		}
	}
	return Pass, "Quick clicks, held buttons and several inputs in one frame each counted once, in frames of no tick and of many."
}
