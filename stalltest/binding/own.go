package binding

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// Own returns stallbox's own loop, under a policy, so that it can be judged like anybody else's. It
// takes every optional request.
func Own(options world.Options, policy stalltest.Policy) Loop {
	return &own{options: options, policy: policy}
}

type own struct {
	options world.Options
	policy  stalltest.Policy

	runner *world.Runner
	bare   *world.Runner // of the same world; it takes each frame as one step
}

func (o *own) Load(s *scene.Scene, sleep bool) error {
	o.options.KeepAwake = !sleep
	w := world.New(s, o.options)
	o.runner = world.NewRunner(w, o.policy.New(o.options.Hz))
	o.bare = world.NewRunner(w, stalltest.Raw.New(o.options.Hz))
	o.bare.Source = func(_ int64, commands []world.Command) []world.Command { return o.runner.Controls.Take(commands) }
	return w.Err()
}

func (o *own) Frame(delta time.Duration) (Frame, error) { return frameOf(o.runner, delta) }
func (o *own) Step(length time.Duration) (Frame, error) { return frameOf(o.bare, length) }

func frameOf(runner *world.Runner, delta time.Duration) (Frame, error) {
	snapshot := runner.Frame(delta)
	bodies := len(snapshot.Scene.Bodies)
	frame := Frame{make([]physics.State, bodies), make([]physics.Pose, bodies)}
	for i := range bodies {
		state, present := runner.World().SceneState(i)
		frame.Bodies[i], frame.Drawn[i] = state, state.Pose
		if present {
			frame.Drawn[i] = snapshot.Drawn(physics.BodyID(i))
		}
	}
	return frame, snapshot.Err
}

func (o *own) Teleport(body int, position mgl64.Vec3) error {
	o.send(body, world.Command{Action: world.Teleport, Point: position})
	return nil
}

func (o *own) Press(body int) error {
	o.send(body, world.Command{Action: world.Kick, Vector: mgl64.Vec3{0, 0, PressSpeed}})
	return nil
}

func (o *own) Push(body int, force mgl64.Vec3) error {
	o.send(body, world.Command{Action: world.SetForce, Vector: force})
	return nil
}

func (o *own) Pause(on bool) error {
	if on {
		o.runner.Pause()
	} else {
		o.runner.Resume()
	}
	return nil
}

// send queues a command for a body. Like every other, it waits for the next tick.
func (o *own) send(body int, command world.Command) {
	for _, entity := range o.runner.World().Snapshot().Entities {
		if part := slices.Index(entity.Bodies, physics.BodyID(body)); part >= 0 {
			command.Entity, command.Part = entity.ID, uint32(part)
			o.runner.Controls.Send(command)
		}
	}
}
