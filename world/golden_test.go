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
		"stairs":        0x204a7b23bbde1575,
		"course":        0x6c8b9cc02750ce36,
		"dominoes":      0x21615d4f06478f9e,
		"wrecking-ball": 0x66edae997cb916df,
		"walkers":       0x0906a7b5240a6603,
		"bridge":        0xc1f03e2bdbf84f96,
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
