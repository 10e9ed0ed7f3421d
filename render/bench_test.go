//go:build cgo && linux

package render_test

import (
	"flag"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/physics/engines"
	"github.com/stallbox/stallbox/render"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// BenchmarkFrame times the parts of a frame in a real window, on some scenes or on those named after -args.
// It needs a display of 3840x2160, and a count of frames, such as -benchtime 180x.
func BenchmarkFrame(b *testing.B) {
	names := flag.Args()
	if len(names) == 0 {
		names = []string{scene.Default, "compare", "testdata/skins.toml", "crowd", "testdata/terrain.toml"}
	}
	for _, name := range names {
		for _, size := range []image.Point{{1280, 720}, {1920, 1080}, {3840, 2160}} {
			b.Run(fmt.Sprintf("%s/%dx%d", filepath.Base(name), size.X, size.Y), func(b *testing.B) { timeFrames(b, name, size) })
		}
	}
}

func timeFrames(b *testing.B, name string, size image.Point) {
	runtime.LockOSThread() // OpenGL belongs to the thread that opened the window
	defer runtime.UnlockOSThread()
	w, err := render.Open(size)
	if err != nil {
		b.Fatal(err)
	}
	defer w.Close()
	if w.Events(); w.Size() != size {
		b.Skip("the display is too small")
	}
	b.Log("drawn by", render.RendererName())
	app := play(b, name)
	defer app.Close()

	var frame *view.Frame
	parts := []struct {
		name  string
		run   func()
		times []time.Duration
	}{
		{name: "build", run: func() { frame = app.Draw(size) }},
		{name: "submit", run: func() { w.ForgetPicture(); w.Draw(frame) }},
		{name: "finish", run: render.FinishDrawing},
		{name: "present", run: func() { w.Present(false); render.FinishDrawing() }},
	}
	var wholes []time.Duration // of all but presenting, which times the display server
	for b.Loop() {
		w.Events()
		app.Update(time.Second/60, nil)
		began := time.Now()
		for i, part := range parts {
			start := time.Now()
			if part.name == "present" {
				wholes = append(wholes, start.Sub(began))
			}
			part.run()
			parts[i].times = append(parts[i].times, time.Since(start))
		}
	}
	report := func(name string, d time.Duration) { b.ReportMetric(1000*d.Seconds(), name+"-ms") }
	b.ReportMetric(0, "ns/op") // which would count the ticks
	for _, part := range parts {
		report(part.name, median(part.times))
	}
	report("first", wholes[0])
	report("slowest", slices.Max(wholes[min(1, len(wholes)-1):]))
	report("whole", median(wholes))
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// play starts a scene with every body awake. The name compare stands for that command's three panes.
func play(b *testing.B, name string) *sandbox.App {
	config := sandbox.Config{Hz: 60, KeepAwake: true, Lineup: []sandbox.PaneSpec{{Policy: stalltest.Fixed}}, Out: io.Discard}
	if name == "compare" {
		name, config.Lineup = "heap", sandbox.Compared()
	}
	for _, e := range engines.All() {
		create, _ := e.For(engines.Machine{}) // the default machine suits every engine
		config.Engines = append(config.Engines, sandbox.Engine{Name: e.Name, New: create})
	}
	var err error
	if config.Scene, err = scene.Load(name); err != nil {
		b.Fatal(err)
	}
	app, err := sandbox.New(config)
	if err != nil {
		b.Fatal(err)
	}
	return app
}
