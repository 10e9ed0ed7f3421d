package world_test

import (
	"testing"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// TestGolden pins softstep's hashes through scene building, seeding, movers, every tool and the
// character. They are the same on every machine. If they change for any reason but an edit to
// one of these scenes, raise world.Revision or softstep.Revision.
func TestGolden(t *testing.T) {
	for name, want := range map[string]uint64{
		"stairs":        0x5a38993a077efdbb,
		"course":        0x61abad9e3e21f85b,
		"dominoes":      0x48bbaa967724963a,
		"wrecking-ball": 0x857c5469b72b287a,
		"walkers":       0xdffb471a0027774c,
		"bridge":        0x473138017b514c5f,
	} {
		s, err := scene.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		g := game{world.NewRunner(world.New(s.Seeded(1), world.Options{NewEngine: newSoftstep}), nil)}
		g.meddle(6)
		var sum uint64
		for range 900 {
			g.Step()
			sum ^= g.World().Hash()
		}
		if sum != want {
			t.Errorf("%q: %#016x, want %#016x", name, sum, want)
		}
	}
}
