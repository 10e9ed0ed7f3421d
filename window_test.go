//go:build cgo && linux

package main

import (
	"image"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
)

// crateScene has a red crate in the middle of the view.
const crateScene = `
camera = {position = [0, 2, 5], target = [0, 0.5, 0]}
bodies = [
  {shape = "box", half_extents = [50, 1, 50], position = [0, -1, 0], mass = 0},
  {shape = "box", half_extents = [0.5, 0.5, 0.5], position = [0, 0.5, 0], mass = 10, color = "#ff0000"},
]`

// aReport matches a report, and captures the stall's length, its verdict, its ticks and its sleepers.
const aReport = `([\d.]+) s stall under fixed\n  verdict +(\w+).*\n  ran +(\d+) tick.*\n  bodies +(\d+) asleep`

func (d *desktop) writeCrateScene() string { return d.write("crate.toml", []byte(crateScene)) }

// recorded plays a recording as far as it has been written, and returns its commands and its end.
func (d *desktop) recorded(name string) (commands []world.Command, end *world.Snapshot) {
	d.Helper()
	recording, err := replay.Open(d.path(name))
	d.check(err)
	options := recording.Settings.Options()
	options.NewEngine = func(gravity mgl64.Vec3) physics.FullEngine { return feather.New(gravity) }
	runner := world.NewRunner(world.New(recording.Scene, options), nil)
	for playback := recording.Play(runner); !runner.Halt(); {
		runner.Step()
		if commands = append(commands, runner.LastTick().Commands...); playback.FirstDifference != 0 {
			d.Fatalf("the recording differs at tick %d", playback.FirstDifference)
		}
	}
	return commands, runner.Store.Get()
}

func (d *desktop) count(action world.Action) int {
	commands, _ := d.recorded("run.rec")
	return len(slices.DeleteFunc(commands, func(c world.Command) bool { return c.Action != action }))
}

func TestTheStallKeyBlocksARealWindowAndLosesNoInput(t *testing.T) {
	d := newDesktop(t)
	p := d.open("--record", "run.rec")

	// Twenty clicks that each begin and end in no time, and a second stall, all during the first.
	d.xdotool("key f key 1 click --repeat 20 --delay 1 1 key 2")
	for _, asked := range []float64{1, 2} {
		report := p.awaitOutput(aReport)
		length, _ := strconv.ParseFloat(report[1], 64)
		if ticks, _ := strconv.Atoi(report[3]); length < asked || ticks > 15 || report[2] != "PASS" || report[4] != "0" {
			t.Errorf("a stall of %v s gave:\n%s", asked, report[0])
		}
	}
	p.quit()
	if shots := d.count(world.Shoot); shots != 20 {
		t.Errorf("20 clicks fired %d balls", shots)
	}
}

func TestTheMainRouteWithRealEvents(t *testing.T) {
	d := newDesktop(t)
	d.startWindowManager()
	p := d.open(d.writeCrateScene(), "--record", "run.rec")
	awaitWorld := func(what string, holds func(s *world.Snapshot, me world.Player) bool) {
		t.Helper()
		d.await(what, func() bool { _, s := d.recorded("run.rec"); return holds(s, s.Player(world.LocalPlayer)) })
	}

	d.xdotool("mousedown 1")
	p.point("320 60")
	awaitWorld("the crate to be lifted", func(s *world.Snapshot, _ world.Player) bool { return s.States[1].Position[1] > 1.5 })
	d.xdotool("key 1")
	if report := p.awaitOutput(aReport); report[2] != "PASS" {
		t.Errorf("a stall in mid-drag gave:\n%s", report[0])
	}
	p.point("600 60")
	awaitWorld("the crate to follow", func(s *world.Snapshot, me world.Player) bool {
		return me.Grab.Hand != 0 && s.States[1].Position[0] > 0.3
	})
	d.xdotool("mouseup 1")
	awaitWorld("the crate to land", func(s *world.Snapshot, me world.Player) bool { return me.Grab.Hand == 0 && s.States[1].Position[1] < 1 })

	p.point("200 250")
	d.xdotool("key Return keydown w")
	awaitWorld("the character to walk", func(_ *world.Snapshot, me world.Player) bool { return me.Character.Entity != 0 && me.Walk.Len() > 0 })
	d.xdotool("windowminimize " + p.window)
	p.awaitTitle(`crate \(paused\)`)
	_, before := d.recorded("run.rec")
	d.xdotool("keyup w sleep 0.3") // the window never hears of this
	if _, after := d.recorded("run.rec"); after.Tick != before.Tick {
		t.Errorf("%d ticks ran while the window was away", after.Tick-before.Tick)
	}
	d.xdotool("windowactivate --sync " + p.window)
	p.awaitTitle("crate")
	awaitWorld("the character to stop", func(_ *world.Snapshot, me world.Player) bool { return me.Walk.Len() == 0 })
	d.xdotool("key space")
	d.await("a jump", func() bool { return d.count(world.Jump) == 1 })

	d.xdotool("key Escape")
	p.awaitTitle(`crate \(paused\)`)
	d.xdotool("key Right key Return")
	p.awaitTitle("stairs")
	p.quit()
	d.recorded("run-2.rec")
}

func TestAJoinedWindowCarriesOnAloneWhenTheServerGoes(t *testing.T) {
	d := newDesktop(t)
	server := d.run("serve", d.writeCrateScene(), "--listen", "127.0.0.1:0", "--allow-stall")
	p := d.open("join", server.awaitOutput(`ws://\S+`)[0])
	d.xdotool("key shift+1")
	server.awaitOutput(aReport)

	d.check(server.cmd.Process.Kill())
	d.await("the offer to carry on alone to be taken", func() bool {
		d.xdotool("key Return")
		return strings.Contains(p.output(), "Carrying on alone")
	})
	d.xdotool("key 1")
	p.awaitOutput(aReport)
	p.quit()
}

func TestAWindowHostsWhilePlaying(t *testing.T) {
	d := newDesktop(t)
	p := d.open(d.writeCrateScene(), "--listen", "--allow-stall")
	d.run("join", p.awaitOutput(`ws://\S+`)[0], "--stall-server", "1s@0.5s")
	p.awaitOutput(aReport)
	p.quit()
}

func TestPicturesShowTheSceneAndRepeatExactly(t *testing.T) {
	d := newDesktop(t)
	scene := d.writeCrateScene()
	for _, name := range []string{"a", "b"} {
		p := d.run("compare", scene, "--stall", "1s@0.1s", "--for", "1.2s", "--from", "0.1s", "--size", "1100x500", "--screenshot", name+".png", "--gif", name+".gif")
		d.check(p.cmd.Wait())
	}
	open := func(name string) *os.File {
		file, err := os.Open(d.path(name))
		d.check(err)
		t.Cleanup(func() { file.Close() })
		return file
	}
	picture, err := png.Decode(open("a.png"))
	d.check(err)
	if size := picture.Bounds().Size(); size != image.Pt(1100, 500) {
		t.Fatalf("the picture is %v", size)
	}
	if r, g, _, _ := picture.At(183, 205).RGBA(); r < 0x8000 || g > 0x3000 {
		t.Errorf("the middle of the first pane is %v, and not the red crate", picture.At(183, 205))
	}
	movie, err := gif.DecodeAll(open("a.gif"))
	d.check(err)
	if !slices.Contains(movie.Delay[:2], 100) {
		t.Errorf("the GIF does not open on a frame as long as the stall: %v", movie.Delay)
	}
	a, _ := os.ReadFile(d.path("a.gif"))
	if b, _ := os.ReadFile(d.path("b.gif")); string(a) != string(b) {
		t.Error("the same flags gave two different GIFs")
	}
}

func TestTheTourWithRealKeys(t *testing.T) {
	d := newDesktop(t)
	p := d.open("demo", "input")
	p.awaitOutput(aReport)
	d.xdotool("key BackSpace")
	p.awaitOutput("Step 5 of 7")
	d.xdotool("key space key Next")
	p.awaitOutput("Step 7 of 7")
	p.quit()
}

func TestAPictureOfAWorldThatItsEngineRefusesIsAnError(t *testing.T) {
	d := newDesktop(t)
	scene := d.write("big.toml", []byte(`engine = "feather"
grids = [{shape = "sphere", radius = 0.1, count = [201, 1, 200], position = [0, 1, 0], spacing = [1, 0, 1]}]`))
	p := d.run(scene, "--for", "0.1s", "--size", "640x400", "--screenshot", "big.png")
	ended := p.cmd.Wait()
	if _, err := os.Stat(d.path("big.png")); p.cmd.ProcessState.ExitCode() != 2 || err == nil || !strings.Contains(p.output(), "feather takes up to") {
		t.Errorf("it ended with %v, and printed:\n%s", ended, p.output())
	}
}
