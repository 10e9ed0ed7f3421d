package netplay

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/zeebo/xxh3"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// A server and a client of different releases must make the very same guesses. The motion is scripted, so that no engine matters.
func TestPackedPosesKeepTheirReleasedBits(t *testing.T) {
	const released = 0x9d3015f49a83ee59
	runner, film := filmOf(t, `rows = [{radius = 0.1, count = 300, step = [0.3, 0, 0], link = {}}, {radius = 0.004, count = 50, position = [0, 0, 9000], step = [3, 0, 0]}]`)
	film.next(runner)
	start, hash := film.picture.States, xxh3.New()
	for n := 1; n <= 40; n++ {
		now := *runner.Store.Get()
		now.Tick, now.States = film.picture.Tick+int64(3+n%4/3*3), slices.Clone(start)
		for id := range now.States {
			seconds := float64(now.Tick) / 60
			turn := vec.Turn(vec.V{X: 1, Y: float64(id / 20), Z: -2}.Unit(), vec.Mul(seconds, float64(id/20%7)))
			place := turn.Rotate(vec.Of(start[id].Position)).Add(vec.V{Y: -vec.Mul(seconds, seconds)})
			if id%11 != n%11 {
				now.States[id].Pose = physics.Pose{Position: place.Mgl(), Rotation: turn.Mgl()}
			}
			now.States[id].Asleep = id%13 == n%13
		}
		in := &reader{film.send(&now), new(bool)}
		in.take(8 + binary.Size(header{}))
		for range 5 {
			in.section()
		}
		packed, err := inflate(in.section().data, 1<<20)
		if err != nil || PoseHash(&now) != PoseHash(&film.report.Snapshot) {
			t.Fatalf("snapshot %d did not arrive packed and whole: %v", n, err)
		}
		_, _ = hash.Write(binary.LittleEndian.AppendUint64(packed, PoseHash(&now)))
	}
	if hash.Sum64() != released {
		t.Errorf("the hash is %#x: change the protocol's name if that was meant", hash.Sum64())
	}
}
