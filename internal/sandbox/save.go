package sandbox

import (
	"cmp"
	"regexp"

	"github.com/stallbox/stallbox/internal/safefile"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/internal/sandbox/viewport"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// saver writes scenes to files without holding up a frame.
type saver struct {
	config  *Config
	panes   *pane.Group
	camera  *viewport.Orbit
	console *console

	busy bool
	done chan saveResult
}

type saveResult struct {
	path    string
	leftOut int
	err     error
}

// save writes the first pane as it stands to a new file in the working directory.
func (s *saver) save() {
	if s.busy {
		s.console.Say("Still saving the last one")
		return
	}
	captured, leftOut := s.panes.Lead().Capture(), len(s.panes.Lead().Runaways())
	if v := s.camera.Wanted; max(v.Eye().Len(), v.Target.Len()) <= scene.MaxDistance {
		captured.Camera = &scene.Camera{Position: v.Eye(), Target: v.Target}
	}
	captured.Engine = cmp.Or(s.config.Engine, captured.Engine)
	format, extension := scene.TOML, ".toml"
	if captured.Handiest() == scene.JSON {
		format, extension = scene.JSON, ".json"
	}
	s.busy, s.done = true, make(chan saveResult, 1)
	go func() {
		path := safefile.Unused(fileStem(captured.Name)+"-saved-", extension, 1)
		data, err := captured.In(".").Encode(format)
		if err == nil {
			err = safefile.Write(path, data)
		}
		s.done <- saveResult{path, leftOut, err}
	}()
}

// poll reports on a save that has ended.
func (s *saver) poll(float64) {
	if len(s.done) > 0 {
		s.wait()
	}
}

// wait reports on the save in hand, once it has ended.
func (s *saver) wait() {
	if !s.busy {
		return
	}
	result := <-s.done
	if s.busy = false; result.err != nil {
		s.console.Complain(result.err)
		s.console.print(result.err.Error()) // the window may be closing
		return
	}
	without := ", without " + stalltest.Count(result.leftOut, "object") + " too far away or too fast for a scene"
	s.console.announce("Saved the scene as " + result.path + ui.When(result.leftOut > 0, without))
}

var notInFileNames = regexp.MustCompile(`[^\pL\pN_-]+|-saved-\d+$`)

// fileStem makes of a scene's name what any file system takes.
func fileStem(name string) string {
	const mostLetters = 48 // of up to 4 bytes each, within the usual limit of 255
	letters := []rune(notInFileNames.ReplaceAllString(name, ""))
	return cmp.Or(string(letters[:min(len(letters), mostLetters)]), "scene")
}
