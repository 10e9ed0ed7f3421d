package netplay

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world"
)

// FuzzInput plays whatever a seat accepts in a real world, whose pictures must still reach others.
func FuzzInput(f *testing.F) {
	for action := world.Walk; action <= world.Reset; action++ {
		c := world.Command{Action: action, Entity: 2, Point: mgl64.Vec3{0, 1, 0}, Vector: mgl64.Vec3{0, 0, 1}}
		f.Add(message(1, 1, world.Command{Action: world.Enter}), message(2, 2, c))
	}
	f.Add([]byte{}, message(1, 1, world.Command{Action: world.SpawnRagdoll, Point: mgl64.Vec3{0, 10_000, 0}}))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		runner, s := newRunner(t, Yard, world.Options{}), &seat{player: 1}
		runner.Source = func(_ int64, commands []world.Command) []world.Command {
			now := runner.World().Snapshot()
			return s.play(&now, commands)
		}
		film := &film{TB: t}
		for _, data := range [][]byte{first, second} {
			if in, err := decodeInput(data); err != nil || len(data) > maxInputBytes || s.enqueue(in) != nil {
				continue
			}
			for range snapshotTicks {
				runner.Step()
				for _, c := range runner.LastTick().Commands {
					if c.Player != s.player || c.Action == world.Reset || c.Check() != nil {
						t.Fatalf("the world was given %+v", c)
					}
				}
			}
			film.next(runner)
		}
	})
}

// film sends a world's pictures through the encoding, as to player 1.
type film struct {
	testing.TB
	worldInfo        worldInfo
	earlier, picture *picture
	report           *report
}

func (f *film) next(runner *world.Runner) []byte { return f.send(runner.Store.Get()) }

func (f *film) send(now *world.Snapshot) []byte {
	next := takePicture(now, &f.worldInfo, f.picture)
	message, err := next.message(f.earlier, f.picture, 1, 0)
	if err == nil {
		f.report, err = decodeReport(message, f.report)
	}
	if f.earlier, f.picture = f.picture, next; err != nil {
		f.Fatal(err)
	}
	return message
}

// FuzzSnapshot predicts, draws and carries on from whatever a client accepts.
func FuzzSnapshot(f *testing.F) {
	for _, action := range []world.Action{world.Walk, world.GoLimp, world.Grab, world.Shoot, world.Delete, world.Leave} {
		runner, film := newRunner(f, Yard, world.Options{NoPlayer: true}), &film{TB: f}
		runner.Controls.Send(world.Command{Action: world.Enter, Player: 1})
		runner.Step()
		first := film.next(runner)
		runner.Controls.Send(world.Command{Action: action, Player: 1, Entity: 2, Vector: mgl64.Vec3{1, 0, 0}})
		runner.Step()
		f.Add(first, film.next(runner))
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		c := &Client{newEngine: NewFeather, link: &link{}}
		c.Controls.Press(world.ForwardButton)
		var last *report
		for _, data := range [][]byte{first, second} {
			next, err := decodeReport(data, last)
			if err != nil {
				return
			}
			last = next
			c.link.deliver(last)
			for range 4 {
				view := c.Frame(2 * frame)
				view.Pick(mgl64.Vec3{0, 5, 0}, mgl64.Vec3{0, -1, 0})
				view.JointGap()
				for id, body := range view.Bodies {
					if pose := (physics.State{Pose: view.Drawn(physics.BodyID(id))}); body.Visible && !pose.Finite() {
						t.Fatalf("body %d is drawn at %v", id, pose)
					}
				}
			}
			if s, err := c.Alone(); err == nil {
				world.NewRunner(world.New(s, world.Options{NewEngine: NewFeather}), nil).Step()
			}
		}
	})
}

func TestACutSnapshotIsRefused(t *testing.T) {
	whole := (&film{TB: t}).next(newRunner(t, Yard, world.Options{NoPlayer: true}))
	for size := range whole {
		if _, err := decodeReport(whole[:size], nil); err == nil {
			t.Fatalf("the first %d of %d bytes were accepted", size, len(whole))
		}
	}
}
