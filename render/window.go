//go:build cgo

package render

import (
	"errors"
	"image"
	"regexp"
	"time"

	rl "github.com/gen2brain/raylib-go/raylib"

	"github.com/stallbox/stallbox/render/view"
)

// ErrNoDisplay means that there is no display, or none with OpenGL 3.3.
var ErrNoDisplay = errors.New("cannot open a window: found no display with OpenGL 3.3")

// quality is what the picture may cost.
type quality struct {
	samples    int       // for each pixel; zero for no multisampling
	shadowSide int       // in texels
	shadowTaps int       // along each side of the filter
	casters    view.Mesh // the coarsest round mesh that casts a shadow
}

var (
	highQuality   = quality{samples: 4, shadowSide: 2048, shadowTaps: 3, casters: view.DistantRound}
	mediumQuality = quality{samples: 4, shadowSide: 1024, shadowTaps: 2, casters: view.DistantRound}
	lowQuality    = quality{samples: 0, shadowSide: 1024, shadowTaps: 1, casters: view.CoarseRound}

	softwareRenderers = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|software|basic render`)
)

// Window is the program's one window.
type Window struct {
	renderer *renderer
	software bool
	synced   bool
	drawn    bool // there is a new picture to present
	capture  target

	refresh   time.Duration // of the monitor that the window was on
	refreshAt time.Time     // when that was looked up
	sync      view.SyncWatch
}

// Open opens a window, at the quality that its renderer can afford.
func Open(size image.Point) (*Window, error) {
	w, err := open(size, rl.FlagWindowResizable|rl.FlagWindowHighdpi)
	if err != nil {
		return nil, err
	}
	rl.SetWindowMinSize(view.SmallestWindow.X, view.SmallestWindow.Y)
	listen()
	showFitted(size)
	if w.software {
		return w, w.equip(lowQuality)
	}
	return w, w.equip(highQuality)
}

// OpenHidden opens a window for [Window.Capture] alone, at the best quality. For many pictures, a
// software renderer gets coarser shadows, which halves its time.
func OpenHidden(many bool) (*Window, error) {
	w, err := open(view.SmallestWindow, 0)
	if err != nil {
		return nil, err
	}
	if many && w.software {
		return w, w.equip(mediumQuality)
	}
	return w, w.equip(highQuality)
}

func open(size image.Point, flags uint32) (*Window, error) {
	rl.SetTraceLogLevel(rl.LogNone)
	rl.SetConfigFlags(flags | rl.FlagWindowHidden | rl.FlagWindowAlwaysRun) // or polling blocks while minimized
	choosePlatform()
	rl.InitWindow(int32(size.X), int32(size.Y), "stallbox")
	if !rl.IsWindowReady() {
		return nil, ErrNoDisplay
	}
	lookUpCalls()
	waitForDisplay(false)
	return &Window{software: softwareRenderers.MatchString(rendererName())}, nil
}

func (w *Window) equip(q quality) (err error) {
	if w.renderer, err = newRenderer(q); err != nil {
		w.Close()
	}
	return err
}

// Close closes the window, which frees all that it drew with.
func (w *Window) Close() { rl.CloseWindow() }

// Software reports whether the processor draws, for want of a graphics card.
func (w *Window) Software() bool { return w.software }

// SetTitle renames the window.
func (w *Window) SetTitle(title string) { rl.SetWindowTitle(title) }

// Draw draws a frame, ready for [Window.Present]. A software renderer is spared one that is already on screen.
func (w *Window) Draw(frame *view.Frame) {
	spared := w.software && !queue.damaged && w.renderer.drewLast(frame)
	if w.drawn = !queue.minimized && !spared; !w.drawn {
		return
	}
	queue.damaged = false
	w.renderer.render(frame, 0)
	if w.software {
		finishDrawing() // or it would only start in Present, after the caller's wait
	}
}

// Present shows what was drawn. If synced, it waits for the display's next refresh.
func (w *Window) Present(synced bool) {
	// A Wayland compositor keeps a hidden window waiting for as long as it is hidden, which would stall
	// a host's game. It never tears a picture, so the caller's own pacing is enough there.
	if synced = synced && !waylandSession(); synced != w.synced {
		w.synced, w.sync = synced, view.SyncWatch{}
		waitForDisplay(synced)
	}
	if w.drawn {
		if rl.SwapScreenBuffer(); synced {
			w.sync.Presented(w.Now(), w.refresh)
		}
	} else if queue.minimized {
		time.Sleep(w.Refresh()) // nothing else would hold an uncapped loop back
	}
}

// Refresh returns the shortest time that a synced frame should take. A driver may ignore the request
// to wait for the display, and a virtual display never waits, so the caller sleeps off what is left.
func (w *Window) Refresh() time.Duration {
	if now := w.Now(); w.refresh == 0 || now.Sub(w.refreshAt) > time.Second { // asking costs a trip to the display server
		if refresh := time.Second / time.Duration(refreshRate()); refresh != w.refresh {
			w.refresh, w.sync = refresh, view.SyncWatch{}
		}
		w.refreshAt = now
	}
	if w.software || w.sync.Ignored || waylandSession() {
		return w.refresh
	}
	return w.refresh * 9 / 10 // early, so as never to miss a real refresh
}

// Now reads the system's finest monotonic clock. On Windows, time.Now can stand still for a whole frame.
func (w *Window) Now() time.Time {
	return time.Unix(0, int64(rl.GetTime()*float64(time.Second)))
}

// Capture draws a frame of any size off screen and returns it.
func (w *Window) Capture(frame *view.Frame) *image.RGBA {
	w.capture.fit(frame.Size, 0)
	w.renderer.render(frame, w.capture.framebuffer)
	return w.capture.read()
}
