package stalltest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
)

const (
	paritySeconds = 60
	replaySeconds = 10
)

// jitter returns frames of 1 to 60 ms in no order.
func jitter() []time.Duration {
	random, frames := rand.New(rand.NewPCG(1, 2)), make([]time.Duration, 997)
	for i := range frames {
		frames[i] = time.Millisecond + time.Duration(random.Int64N(int64(59*time.Millisecond)))
	}
	return frames
}

// scriptedInput is a player who uses another tool twice a second, and starts again when all have had a
// turn. What it does follows from the tick's number and the world, never from the frames.
func scriptedInput(w *world.World) func(int64, []world.Command) []world.Command {
	actions := []world.Action{
		world.Grab, world.Drag, world.Release, world.Shoot, world.SpawnCrate, world.Blast, world.Teleport, world.SpawnBall,
		world.Delete, world.SleepOff, world.SleepOn, world.Reset, world.Enter, world.Walk, world.Jump, world.GoLimp, world.Leave,
	}
	return func(tick int64, commands []world.Command) []world.Command {
		s := w.Snapshot()
		every := int64(s.Hz / 2)
		if tick%every != 0 {
			return commands
		}
		random := rand.New(rand.NewPCG(uint64(tick), 0))
		command := world.Command{
			Action: actions[(tick/every-1)%int64(len(actions))],
			Vector: mgl64.Vec3{random.Float64() - 0.5, -random.Float64(), random.Float64() - 0.5},
		}
		for _, i := range random.Perm(len(s.Bodies)) {
			if s.Bodies[i].Inertia.Mass > 0 {
				command.Entity, command.Point = s.Bodies[i].Entity, vec.Of(s.States[i].Position).Add(vec.V{Y: 1}).Mgl()
				break
			}
		}
		return append(commands, command)
	}
}

// hashes plays the scripted input through a schedule, and returns the hash after each tick.
func (c candidate) hashes(schedule Schedule) (hashes []uint64) {
	runner, g := c.start()
	runner.Source = scriptedInput(runner.World())
	runner.Groups.EveryTick.Add(func(float64) { hashes = append(hashes, runner.World().Hash()) })
	// One tick too many is proof enough.
	runner.Halt = func() bool { return len(hashes) > paritySeconds*c.Options.Hz || runner.World().Err() != nil }
	for delta := range schedule.Frames() {
		g.Frame(delta)
	}
	return hashes
}

func (c candidate) parity() (Status, string) {
	const length = paritySeconds * time.Second
	stalled := Schedule{For: length, Stalls: []Stall{{3 * time.Second, time.Second}, {time.Second / 2, 20 * time.Second}, {9 * time.Second, 40 * time.Second}}}
	for _, stall := range stalled.Stalls {
		stalled.For += stall.Length - loop.MaxFrame
	}
	ways := []struct {
		name string
		Schedule
	}{
		{"at 60 fps", Schedule{FPS: 60, For: length}},
		{"at 30 fps", Schedule{FPS: 30, For: length}},
		{"at 45 fps", Schedule{FPS: 45, For: length}},
		{"at 144 fps", Schedule{FPS: 144, For: length}},
		{"uncapped, at 2500 fps", Schedule{FPS: 2500, For: length}},
		{"with jittered frames", Schedule{Trace: jitter(), For: length}},
		{"with stalls", stalled},
	}
	runs := make([][]uint64, len(ways))
	_ = inParallel(len(ways), func(i int) error {
		runs[i] = c.hashes(ways[i].Schedule)
		return nil
	})

	want := paritySeconds * c.Options.Hz
	for i, hashes := range runs {
		for tick := range min(len(hashes), len(runs[0])) {
			if hashes[tick] != runs[0][tick] {
				return Fail, fmt.Sprintf("Tick %d has one hash %s and another %s.", tick+1, ways[0].name, ways[i].name)
			}
		}
		switch {
		case len(hashes) > want:
			return Fail, fmt.Sprintf("The game runs fast %s: more than %d ticks.", ways[i].name, want)
		case len(hashes) < want:
			return Fail, fmt.Sprintf("The game runs slow %s: %d ticks, not %d.", ways[i].name, len(hashes), want)
		}
	}
	return Pass, fmt.Sprintf("One %d s command stream gave the same hash at each of %d ticks "+
		"at 30, 45, 60 and 144 fps, uncapped, jittered and stalled.", paritySeconds, want)
}

func (c candidate) replay() (Status, string) {
	header, err := replay.Header(c.Scene, replay.Settings{Engine: c.Engine, Hz: c.Options.Hz, KeepAwake: c.Options.KeepAwake})
	if err != nil {
		return Fail, "The scene cannot be recorded: " + err.Error() + "."
	}
	file := bytes.NewBuffer(header)
	runner, g := c.start()
	runner.Source = scriptedInput(runner.World())
	runner.Halt = func() bool { return runner.World().Err() != nil }
	replay.Record(runner, file)
	for delta := range (Schedule{Trace: jitter(), For: replaySeconds * time.Second}).Frames() {
		g.Frame(delta)
	}

	recording, err := replay.Read(file)
	if err != nil {
		return Fail, "The recording cannot be read: " + err.Error() + "."
	}
	player := world.NewRunner(world.New(recording.Scene, c.Options), nil)
	playback := recording.Play(player)
	for !player.Halt() && playback.FirstDifference == 0 {
		player.Frame(time.Second / 144)
	}
	switch {
	case playback.FirstDifference != 0:
		return Fail, fmt.Sprintf("Tick %d is the first that differs from the recording.", playback.FirstDifference)
	case player.World().Hash() != runner.World().Hash():
		return Fail, "The recording ends before the run did."
	}
	return Pass, fmt.Sprintf("%s recorded with jittered frames played back at 144 fps with the same hashes.", Count(recording.Ticks(), "tick"))
}
