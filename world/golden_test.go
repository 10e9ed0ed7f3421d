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
		"stairs":        0x839d5766c731d283,
		"course":        0x682d52fa1aef7572,
		"dominoes":      0x9a543cb675fb816b,
		"wrecking-ball": 0x67b99b4dfe1d7fd9,
		"walkers":       0xc3df8aa534168530,
		"bridge":        0xa4a5324149ffc42f,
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
