package view

import (
	"image"
	"testing"
	"time"
)

func TestAWindowFitsItsScreenAtEveryScale(t *testing.T) {
	asked := image.Pt(1280, 720)
	for _, c := range []struct{ scaled, room, want image.Point }{
		{asked, image.Pt(1920, 1020), asked},
		{asked, asked, asked},
		{asked, image.Pt(1024, 740), image.Pt(1024, 576)},
		{image.Pt(1920, 1080), image.Pt(1920, 1000), image.Pt(1600, 900)},
		{image.Pt(2240, 1260), image.Pt(1920, 1000), image.Pt(1600, 900)},
		{image.Pt(2560, 1440), image.Pt(3840, 2100), image.Pt(2560, 1440)},
	} {
		if got := FitWindow(asked, c.scaled, c.room); got != c.want {
			t.Errorf("scaled to %v in a room of %v, it is %v and not %v", c.scaled, c.room, got, c.want)
		}
	}
}

func TestFramesFollowTheMonitorThatShowsTheWindow(t *testing.T) {
	monitors := []Monitor{{image.Rect(0, 0, 1920, 1080), 60}, {image.Rect(1920, 0, 4480, 1440), 144}, {image.Rect(-1920, 0, 0, 1080), 0}}
	for window, want := range map[image.Rectangle]int{
		image.Rect(700, 0, 1980, 720): 60, image.Rect(1500, 0, 2780, 720): 144, image.Rect(-1500, 0, -220, 720): 60, {}: 144,
	} {
		if got := RefreshRate(window, monitors); got != want {
			t.Errorf("a window at %v gets %d Hz, and not %d", window, got, want)
		}
	}
}

func TestOnlyADriverThatIgnoresTheDisplayIsFoundOut(t *testing.T) {
	const refresh = time.Second / 60
	for name, c := range map[string]struct {
		cost    time.Duration // of a frame, with the caller's own wait
		queue   int           // how many frames the driver lets ahead of the display
		ignored bool
	}{
		"never waits":           {refresh * 9 / 10, 1 << 20, true},
		"waits at once":         {refresh * 9 / 10, 0, false},
		"queues three frames":   {refresh * 9 / 10, 3, false},
		"too slow to tell":      {refresh * 2, 1 << 20, false},
		"never waits, but slow": {refresh * 94 / 100, 1 << 20, true},
	} {
		var (
			watch SyncWatch
			now   time.Duration
		)
		for frame := range 1000 {
			now = max(now+c.cost, time.Duration(frame-c.queue)*refresh)
			if watch.Presented(time.Time{}.Add(now), refresh); watch.Ignored {
				c.cost = refresh // the caller now waits for all of it, and must go on doing so
			}
		}
		if watch.Ignored != c.ignored {
			t.Errorf("%s: ignored is %v", name, watch.Ignored)
		}
	}
}
