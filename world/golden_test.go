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
		"stairs":        0x083c7a7c70f3593f,
		"course":        0xfc583697034e6407,
		"dominoes":      0x07404676f5dad54d,
		"wrecking-ball": 0x00c69249873d2b20,
		"walkers":       0x0e7103dbe908e384,
		"bridge":        0xe08c03feacaaf131,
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
