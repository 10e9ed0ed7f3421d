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
		"stairs":        0x86ee3e45e93f5574,
		"course":        0x1b2fb348595578ac,
		"dominoes":      0xd4f6798ff8b97626,
		"wrecking-ball": 0xaad6249c8cf9beac,
		"walkers":       0xfe9a5dba98b6d6e2,
		"bridge":        0x5fefb32c3aa81489,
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
