package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/safefile"
	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/internal/sandbox/film"
	"github.com/stallbox/stallbox/render/view"
)

const (
	largestPicture = 4096 // pixels along a side
	longestGIF     = time.Minute
	gifEnding      = 2500 * time.Millisecond // for which its last picture stays, to be read

	// gcPercent is low because most of the heap is the timeline, which Go's default would let double.
	gcPercent = 33

	defaultScreenshotAt = 2 * time.Second
	defaultGIFLength    = 5 * time.Second

	withoutAWindow = "These commands need no window: run, stall, verify, margin, check, binding, watch, game, replay --verify, bench, scenes, serve, join --no-window"
)

// window is what package render gives, in a build that has it.
type window interface {
	sandbox.Window
	Capture(frame *view.Frame) *image.RGBA
	Close()
}

// windowFlags say where a sandbox is shown: in a window, or in a file.
type windowFlags struct {
	sizeText, screenshot, gif string
	from, length              time.Duration
	presses                   []string

	ownCues []sandbox.Cue // that the command adds to those of --press

	size image.Point
	cues []sandbox.Cue
}

func (f *windowFlags) registerSize(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.sizeText, "size", "1280x720", "of the window or picture, as `WIDTHxHEIGHT`")
}

func (f *windowFlags) register(cmd *cobra.Command) {
	f.registerSize(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.screenshot, "screenshot", "", "play on a virtual clock, and write the last picture to a PNG `FILE`")
	flags.StringVar(&f.gif, "gif", "", "play on a virtual clock, and write it all to a GIF `FILE`")
	flags.DurationVar(&f.length, "for", 0, "wall time that --screenshot or --gif plays, stalls included (default: what the stalls need, or 2s and 5s)")
	flags.DurationVar(&f.from, "from", 0, "leave the wall time before this out of the --gif")
	flags.StringArrayVar(&f.presses, "press", nil, "with --screenshot or --gif, press a key, as `KEY@TIME`, such as F3@1s (repeatable)")
}

func (f *windowFlags) filming() bool { return f.screenshot != "" || f.gif != "" }

func parseSize(text string, least image.Point) (size image.Point, err error) {
	if _, err := fmt.Sscanf(strings.ToLower(text)+"\n", "%dx%d\n", &size.X, &size.Y); err != nil ||
		size.X < least.X || size.Y < least.Y || max(size.X, size.Y) > largestPicture {
		return size, fmt.Errorf("--size is %q, and must be from %dx%d to %dx%[4]d", text, least.X, least.Y, largestPicture)
	}
	return size, nil
}

// check reads the flags that are text.
func (f *windowFlags) check() (err error) {
	if f.size, err = parseSize(f.sizeText, view.SmallestWindow); err != nil {
		return err
	}
	if err := checkFor(f.length); err != nil {
		return err
	}
	if !f.filming() && (f.length > 0 || f.presses != nil) {
		return errors.New("--for and --press script a --screenshot or a --gif; to run without a window, use stallbox run")
	}
	if f.from < 0 || f.from > 0 && f.gif == "" {
		return fmt.Errorf("--from is %v, and must be a time within a --gif", f.from)
	}
	f.cues = slices.Clone(f.ownCues)
	for _, text := range f.presses {
		name, moment, _ := strings.Cut(text, "@")
		event, keyErr := sandbox.ParseKey(name)
		at, timeErr := time.ParseDuration(cmp.Or(moment, "0s"))
		if err := cmp.Or(keyErr, timeErr); err != nil {
			return fmt.Errorf("--press %q: %w", text, err)
		}
		f.cues = append(f.cues, sandbox.Cue{At: at, Event: event})
	}
	slices.SortStableFunc(f.cues, func(a, b sandbox.Cue) int { return cmp.Compare(a.At, b.At) })
	return nil
}

// show plays a sandbox in a window, or into the files that the flags name.
func (f *windowFlags) show(cmd *cobra.Command, config sandbox.Config) error {
	if err := f.check(); err != nil {
		return err
	}
	if f.filming() {
		if config.Script.For = cmp.Or(f.length, config.Script.For, defaultScreenshotAt); f.gif != "" && f.length == 0 {
			config.Script.For = max(config.Script.For, defaultGIFLength)
		}
		switch length := config.Script.For - f.from; {
		case length <= 0:
			return fmt.Errorf("--from is %v, and the run ends at %v; lengthen it with --for", f.from, config.Script.For)
		case f.gif != "" && length > longestGIF:
			return fmt.Errorf("a GIF of %v is too long: the limit is %v; shorten it with --for", length, longestGIF)
		}
	}
	w, err := openWindow(f)
	if err != nil {
		return err
	}
	defer w.Close()
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	config.Out = cmd.OutOrStdout()
	app, err := sandbox.New(config)
	if err != nil {
		return err
	}
	defer app.Close()
	ctx, stop := untilInterrupted(cmd)
	defer stop()
	if !f.filming() {
		app.Run(ctx, w)
		return nil
	}

	var (
		movie  film.Film
		played time.Duration
	)
	app.Film(ctx, f.cues, func(length time.Duration) {
		if played += length; f.gif != "" && played > f.from {
			movie.Add(w.Capture(app.Draw(f.size)), min(length, played-f.from))
		}
	})
	if ctx.Err() != nil {
		return errors.New("interrupted; nothing was written")
	}
	if err := app.Err(); err != nil {
		return fmt.Errorf("%w; nothing was written", err)
	}
	return f.write(&movie, w.Capture(app.Draw(f.size)))
}

func (f *windowFlags) write(movie *film.Film, last *image.RGBA) error {
	if f.screenshot != "" {
		var file bytes.Buffer
		if err := png.Encode(&file, last); err != nil {
			return err
		}
		if err := safefile.Write(f.screenshot, file.Bytes()); err != nil || f.gif == "" {
			return err
		}
	}
	var file bytes.Buffer
	movie.Add(last, gifEnding)
	if err := movie.Encode(&file); err != nil {
		return err
	}
	return safefile.Write(f.gif, file.Bytes())
}
