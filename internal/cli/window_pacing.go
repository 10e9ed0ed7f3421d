package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/pacing"
	"github.com/stallbox/stallbox/stalltest/report"
)

const (
	pacingRuns   = 2  // one run alone cannot tell a loop's fault from a busy moment
	pacingWarmUp = 20 // frames, in which the driver is still compiling shaders
)

// timedWindow notes the moment at which each frame has been presented, and ends the run in time.
type timedWindow struct {
	window
	warmUp   int
	length   time.Duration
	end      time.Time
	stop     func()
	recorder pacing.Recorder
}

func (w *timedWindow) Present(synced bool) {
	w.window.Present(synced)
	now := w.Now()
	if w.warmUp > 0 {
		w.warmUp, w.end = w.warmUp-1, now.Add(w.length)
		return
	}
	w.recorder.Presented(now)
	if now.After(w.end) {
		w.stop()
	}
}

// Events keeps back all but closing: a pause or a key would change what is being measured.
func (w *timedWindow) Events() []view.Event {
	return slices.DeleteFunc(w.window.Events(), func(e view.Event) bool { return e.Kind != view.Close })
}

// pacingFlags are bench's flags for measuring a window.
type pacingFlags struct {
	wanted bool
	window windowFlags
	fps    float64
}

func (f *pacingFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.wanted, "pacing", false, "measure the time from present to present in a window, twice")
	cmd.Flags().Float64Var(&f.fps, "fps", 0, "with --pacing, cap the frame rate, which otherwise follows the display")
	f.window.registerSize(cmd)
}

// run plays a scene in a window for the given time, twice, and prints how evenly its frames came.
func (f *pacingFlags) run(cmd *cobra.Command, s setup, length time.Duration, asJSON bool) error {
	if err := cmp.Or(checkFrameCap(f.fps), f.window.check()); err != nil {
		return err
	}
	w, err := openWindow(&f.window)
	if err != nil {
		return err
	}
	defer w.Close()
	interrupted, stop := untilInterrupted(cmd)
	defer stop()

	var runs []pacing.Summary
	for range pacingRuns {
		app, err := sandbox.New(sandbox.Config{
			Scene: s.scene, Engines: []sandbox.Engine{{Name: s.engine.name, New: s.engine.create}},
			Hz: s.options.Hz, KeepAwake: s.options.KeepAwake, Lineup: []sandbox.PaneSpec{{Policy: stalltest.Fixed}}, FPS: f.fps, Out: io.Discard,
		})
		if err != nil {
			return err
		}
		ctx, end := context.WithCancel(interrupted)
		timed := &timedWindow{window: w, warmUp: pacingWarmUp, length: length, stop: end}
		app.Run(ctx, timed)
		whole := ctx.Err() != nil && interrupted.Err() == nil
		end()
		app.Close()
		if err := app.Err(); err != nil {
			return err
		}
		if !whole {
			return errors.New("stopped before the measurement was complete")
		}
		runs = append(runs, timed.recorder.Summary())
	}
	if asJSON {
		return printJSON(cmd.OutOrStdout(), map[string][]pacing.Summary{"runs": runs})
	}
	printPacing(cmd.OutOrStdout(), runs)
	return nil
}

func printPacing(out io.Writer, runs []pacing.Summary) {
	t := report.NewTable()
	t.AppendHeader(table.Row{"run", "intervals", "median", "99th", "maximum", "clean", "lag-1"})
	ms := func(x float64) string { return fmt.Sprintf("%.2f ms", x) }
	for i, r := range runs {
		t.AppendRow(table.Row{i + 1, r.Intervals, ms(r.Median), ms(r.P99), ms(r.Max), fmt.Sprintf("%.1f%%", 100*r.Clean), fmt.Sprintf("%+.2f", r.Lag1)})
	}
	fmt.Fprintf(out, "%s\nPresent to present. A clean interval is within %.0f%% of the median.\n", t.Render(), 100*pacing.CleanWithin)
	fmt.Fprintln(out, "A lag-1 autocorrelation near -0.5 would mean that the wrong moment was measured.")
}
