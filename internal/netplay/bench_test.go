package netplay

import (
	"testing"
	"time"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// BenchmarkJoin times from dialling a running host on loopback to the first frame that can be drawn.
func BenchmarkJoin(b *testing.B) {
	for _, name := range []string{"stairs", "pile", "crowd"} {
		b.Run(name, func(b *testing.B) {
			host, err := Listen(Options{})
			if err != nil {
				b.Fatal(err)
			}
			runner := newRunner(b, name, world.Options{Role: world.Dedicated})
			runner.Pause() // so that the engine's cost is left out
			host.Attach(runner, "feather")
			defer host.Close()
			for b.Loop() {
				joined := make(chan *Client, 1)
				go func() {
					client, err := Join(host.URL(), NewFeather)
					if err != nil {
						b.Error(err)
					}
					joined <- client
				}()
				for host.last = nil; len(joined) == 0; time.Sleep(time.Millisecond) {
					runner.Frame(frame)
				}
				(<-joined).Close()
			}
			b.ReportMetric(float64(len(runner.Store.Get().Bodies)), "bodies")
			b.ReportMetric(float64(host.BytesSent())/float64(b.N)/1000, "kB/op")
		})
	}
}

// BenchmarkSnapshot times what a client does for one snapshot a second in, when every body is tumbling:
// it decodes it, corrects its prediction, and runs three frames.
func BenchmarkSnapshot(b *testing.B) {
	for _, name := range []string{"stairs", "crowd"} {
		b.Run(name, func(b *testing.B) {
			s, err := scene.Load(name)
			runner, film := softstepRunner(b, s, err), &film{TB: b}
			feet, _ := runner.Store.Get().Entrance()
			runner.Controls.Send(world.Command{Action: world.Enter, Player: 1, Point: feet})
			var (
				last    *report
				message []byte
			)
			for range 60 / snapshotTicks {
				for range snapshotTicks {
					runner.Step()
				}
				last = film.report
				message = film.next(runner)
			}
			c := &Client{newEngine: NewFeather, link: &link{}}
			for b.Loop() {
				next, err := decodeReport(message, last)
				if err != nil {
					b.Fatal(err)
				}
				next.acked = max(c.link.outbox.through, 6) - 6 // a round trip of 100 ms
				next.Time = float64(c.link.outbox.through) / 60
				c.link.deliver(next)
				for range snapshotTicks {
					c.Frame(frame)
				}
			}
		})
	}
}
