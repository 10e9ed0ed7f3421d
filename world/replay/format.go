package replay

import (
	"bytes"
	"fmt"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	magic   = "stallbox recording\n"
	version = 2

	commandRecord = 'C'
	tickRecord    = 'T'
	rewindRecord  = 'R'
	endRecord     = 'E' // no two of these differ by just one bit

	checksumSize = 4

	// MaxFileBytes is the size of the largest recording that is read: two days of dragging at 60 Hz.
	MaxFileBytes = 1 << 30
	// maxRecordBytes leaves room for the header, so that nothing is written that could not be read.
	maxRecordBytes = MaxFileBytes - scene.MaxFileBytes
)

// Settings are what a recording needs, besides its scene and commands, to run the same way again.
type Settings struct {
	Scene     string `json:"scene"` // its name
	Engine    string `json:"engine"`
	Hz        int    `json:"hz"`
	KeepAwake bool   `json:"no_sleep"`
	Dedicated bool   `json:"dedicated"` // made by a server with no player of its own
	Solver
}

// Solver identifies the arithmetic that made a recording's hashes.
type Solver struct {
	WorldRevision  int    `json:"world_revision"`
	EngineRevision int    `json:"engine_revision"`
	Target         string `json:"target"` // the build target; empty if the engine's results do not depend on it
}

// String describes the solver for a message.
func (s Solver) String() string {
	text := fmt.Sprintf("solver revision %d.%d", s.WorldRevision, s.EngineRevision)
	if s.Target != "" {
		text += fmt.Sprintf(" built for %q", s.Target)
	}
	return text
}

// Options returns the world options that the settings hold, without an engine.
func (s Settings) Options() world.Options {
	return world.Options{Hz: s.Hz, KeepAwake: s.KeepAwake, NoPlayer: s.Dedicated}
}

// IsRecording reports whether a file that starts with these bytes is a recording, of any version.
func IsRecording(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }
