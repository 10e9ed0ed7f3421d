package replay_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
	"github.com/stallbox/stallbox/world/scene"
)

const tickBytes, endBytes = 13, 5

func newRunner(s *scene.Scene, settings replay.Settings) *world.Runner {
	options := settings.Options()
	options.NewEngine = func(gravity mgl64.Vec3) physics.FullEngine { return feather.New(gravity) }
	return world.NewRunner(world.New(s, options), nil)
}

// record returns a recording of 100 ticks with tools, a reset and two rewinds, and its last hash.
func record(t testing.TB) (data []byte, hash uint64) {
	t.Helper()
	s, err := scene.Load("ragdoll")
	if err != nil {
		t.Fatal(err)
	}
	settings := replay.Settings{Engine: "feather", Hz: 50, KeepAwake: true}
	header, err := replay.Header(s, settings)
	if err != nil {
		t.Fatal(err)
	}
	file, runner := bytes.NewBuffer(header), newRunner(s, settings)
	runner.KeepTimeline()
	recorder := replay.Record(runner, file)
	play := func(action world.Action, until int64) {
		if action != 0 {
			runner.Controls.Send(world.Command{Action: action, Point: mgl64.Vec3{1, 0, 0}})
		}
		for runner.World().Tick() < until {
			runner.Step()
		}
	}
	play(world.SpawnRagdoll, 20)
	play(world.Reset, 40)
	play(world.SpawnCrate, 90)
	runner.ScrubTo(10)
	play(0, 30)
	runner.ScrubTo(60)
	play(world.Blast, 100)
	if err := recorder.Finish(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes(), runner.World().Hash()
}

func play(t *testing.T, data []byte, delta time.Duration) (*world.World, *replay.Playback) {
	t.Helper()
	recording := read(t, data)
	runner := newRunner(recording.Scene, recording.Settings)
	playback := recording.Play(runner)
	for !runner.Halt() {
		runner.Controls.Send(world.Command{Action: world.Blast}) // a viewer cannot change it
		runner.Frame(delta)
	}
	return runner.World(), playback
}

func TestARecordingPlaysAtAnyFrameRate(t *testing.T) {
	data, hash := record(t)
	for _, delta := range []time.Duration{3 * time.Millisecond, 33 * time.Millisecond, 5 * time.Second} {
		if w, playback := play(t, data, delta); playback.FirstDifference != 0 || w.Tick() != 100 || w.Hash() != hash {
			t.Errorf("frames of %v: tick %d, %+v", delta, w.Tick(), playback)
		}
	}
}

func TestARewindDropsTheCommandsOfTheFutureThatItLeft(t *testing.T) {
	s, err := scene.Load("ragdoll")
	if err != nil {
		t.Fatal(err)
	}
	settings := replay.Settings{Engine: "feather", Hz: 60}
	header, _ := replay.Header(s, settings)
	file, runner := bytes.NewBuffer(header), newRunner(s, settings)
	runner.KeepTimeline()
	replay.Record(runner, file)
	for _, action := range []world.Action{world.SpawnCrate, world.SpawnBall} {
		runner.ScrubTo(0)
		runner.Controls.Send(world.Command{Action: action, Point: mgl64.Vec3{1, 0, 0}})
		runner.Step()
	}
	if w, playback := play(t, file.Bytes(), time.Second); playback.FirstDifference != 0 || w.Hash() != runner.World().Hash() {
		t.Errorf("%+v, with %v", playback, w.Snapshot().Entities)
	}
}

// The samples were written by record. They must never be remade: they stand for users' files.
func TestEveryVersionOpensWholeAndPlaysItsCommands(t *testing.T) {
	for _, path := range []string{"testdata/version1.rec", "testdata/version2.rec"} {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		w, _ := play(t, data, time.Second)
		now := w.Snapshot()
		if last := now.Entities[len(now.Entities)-1].Name; now.Tick != 100 || now.Hz != 50 || now.Sleep || now.Resets != 1 ||
			len(now.Scene.Bodies) != 15 || len(now.Joints) != 13 || !strings.HasPrefix(last, "crate") {
			t.Errorf("%s: tick %d at %d Hz, %d resets, entities %v", path, now.Tick, now.Hz, now.Resets, now.Entities)
		}
		if read(t, data).CutShort || !read(t, data[:len(data)-1]).CutShort {
			t.Errorf("%s: a cut is not told from the end", path)
		}
	}
}

func read(t *testing.T, data []byte) *replay.Recording {
	t.Helper()
	recording, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return recording
}

func TestTheFirstDifferentTickIsNamed(t *testing.T) {
	data, _ := record(t)
	recording := read(t, data)
	runner := newRunner(recording.Scene, recording.Settings)
	playback := recording.Play(runner)
	recorded := runner.Source
	runner.Source = func(tick int64, commands []world.Command) []world.Command {
		if commands = recorded(tick, commands); tick == 93 {
			commands = append(commands, world.Command{Action: world.SpawnBall})
		}
		return commands
	}
	for !runner.Halt() {
		runner.Step()
	}
	if playback.FirstDifference != 93 {
		t.Errorf("got tick %d, want 93", playback.FirstDifference)
	}
}

func TestACrashLeavesEveryWholeTickAndIsNoticed(t *testing.T) {
	data, _ := record(t)
	for _, lost := range []int{0, 1, tickBytes, tickBytes + 1, 39*tickBytes + 20} {
		cut, want := data[:len(data)-endBytes-lost], int64(100-min((lost+tickBytes-1)/tickBytes, 40))
		if w, playback := play(t, cut, time.Second); playback.FirstDifference != 0 || w.Tick() != want || !read(t, cut).CutShort {
			t.Errorf("without %d bytes: tick %d, want %d, %+v", lost, w.Tick(), want, playback)
		}
	}
}

func TestAFlippedBitAnywhereIsDamage(t *testing.T) {
	data, _ := record(t)
	for at := range data {
		// Reading the scene is slow, so the middle of the file gets one bit of every few bytes.
		for bit := range 8 {
			if at < 40 || at >= len(data)-30 || at%5 == 0 && bit == at%8 {
				data[at] ^= 1 << bit
				if _, err := replay.Read(bytes.NewReader(data)); err == nil {
					t.Errorf("bit %d of byte %d of %d went unnoticed", bit, at, len(data))
				}
				data[at] ^= 1 << bit
			}
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	data, _ := record(t)
	changed := func(at int, to byte) []byte {
		damaged := bytes.Clone(data)
		damaged[at] = to
		return damaged
	}
	lastTick := len(data) - endBytes - tickBytes
	for want, damaged := range map[string][]byte{
		"not a stallbox recording":           []byte("gravity = [0, -9.81, 0]\nversion = 1\n"),
		"format version 3 needs a newer":     changed(19, 3),
		"ends within its header":             data[:200],
		"damaged header: the checksum":       changed(200, ^data[200]),
		"after tick 99: unknown record 0x58": changed(lastTick, 'X'),
		"which has not run":                  changed(lastTick, 'R'),
		"after tick 99: the checksum":        changed(lastTick+1, ^data[lastTick+1]),
		"after tick 98: the checksum":        slices.Delete(bytes.Clone(data), lastTick-tickBytes, lastTick),
		"more follows the end":               slices.Concat(data, data),
	} {
		if _, err := replay.Read(bytes.NewReader(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFailedWriteIsReportedAtOnceAndAtTheEnd(t *testing.T) {
	runner := newRunner(&scene.Scene{}, replay.Settings{})
	in, out := io.Pipe()
	in.Close()
	recorder, told := replay.Record(runner, out), 0
	recorder.Stopped = func(int64, error) { told++ }
	runner.Step()
	runner.Step()
	if err := recorder.Finish(); told != 1 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("told %d times, and got %v", told, err)
	}
}

// FuzzRead also plays what it reads, so it tries the world on any commands that a file can hold.
func FuzzRead(f *testing.F) {
	data, _ := record(f)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if recording, err := replay.Read(bytes.NewReader(data)); err == nil && recording.Ticks() < 200 {
			if w, _ := play(t, data, time.Second); w.Tick() != recording.Ticks() {
				t.Errorf("played %d ticks of %d", w.Tick(), recording.Ticks())
			}
		}
	})
}
