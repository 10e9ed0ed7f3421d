package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// scenes opens scenes, and reloads the open one when its file changes.
type scenes struct {
	config  *Config
	camera  *viewport.Orbit
	console *console
	leave   func() bool // asks the mode to get ready for another scene
	restart func()

	file watchedFile
}

// open switches to a built-in scene or a file, and reports whether it could.
func (s *scenes) open(name string) bool {
	loaded, err := scene.Load(name)
	if err != nil {
		s.console.Complain(err)
		return false
	}
	if !s.leave() {
		return false
	}
	s.file.watch(ui.When(name == s.config.File, name))
	s.camera.JumpTo(viewport.StartingView(loaded))
	s.start(loaded)
	return true
}

// openDropped makes a dropped file the user's own, which is watched and is first in the menu.
func (s *scenes) openDropped(path string) {
	if s.open(path) {
		s.config.File = path
		s.file.watch(path)
	}
}

// poll starts the scene again if its file has changed. The view stays where the user put it, unless the file moves it.
func (s *scenes) poll(seconds float64) {
	if !s.file.changed(seconds) {
		return
	}
	loaded, err := scene.Load(s.file.path)
	if s.file.mistake = err; err != nil {
		return
	}
	if old := s.config.Scene.Camera; loaded.Camera != nil && (old == nil || *old != *loaded.Camera) {
		s.camera.GlideTo(viewport.StartingView(loaded))
	}
	s.console.Say("Reloaded " + filepath.Base(s.file.path))
	s.start(loaded)
}

// start plays a scene, and passes on what reading its models left out, repaired or assumed.
func (s *scenes) start(loaded *scene.Scene) {
	s.config.Scene = loaded.Seeded(s.config.Seed)
	s.restart()
	for _, note := range loaded.Notes {
		s.console.print(note)
	}
	if more := len(loaded.Notes) - 1; more >= 0 {
		s.console.Say(loaded.Notes[0] + ui.When(more > 0, fmt.Sprintf(" (and %s on standard output)", stalltest.Count(more, "more note"))))
	}
}

// watchedFile is a file that is looked at a few times a second. With no path it never changes.
type watchedFile struct {
	path    string
	mistake error // in the file as it stands
	seen    fileStamp
	gate    loop.Gate
}

type fileStamp struct {
	modified time.Time
	size     int64
}

func stampOf(path string) (s fileStamp) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		s = fileStamp{info.ModTime(), info.Size()}
	}
	return s
}

func (f *watchedFile) watch(path string) { *f = watchedFile{path: path, seen: stampOf(path)} }

// changed lets a frame pass, and reports whether the file was found changed.
func (f *watchedFile) changed(seconds float64) bool {
	const pollHz = 5
	before := f.seen
	if f.path != "" && f.gate.Pass(time.Duration(seconds*float64(time.Second)), pollHz) {
		f.seen = stampOf(f.path)
	}
	return f.seen != before
}
