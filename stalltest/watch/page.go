package watch

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"image"
	"net/http"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

var (
	//go:embed page.js
	pageScript string
	//go:embed clock.js
	clockScript string
)

const (
	bindingName = "stallboxSend"
	// pictureEvery is seldom enough not to slow a page that is drawn without a GPU.
	pictureEvery = 200 * time.Millisecond
)

// Page is a game in a browser.
type Page struct {
	Browser   *Browser
	URL       string
	Size      image.Point
	Inputs    []Input
	Hide      bool // whether a stall hides the tab, in place of blocking its main thread
	RealClock bool // whether the page sees every long frame, and not just the stall
	Pictures  bool
}

// Stalling implements [Game].
func (p Page) Stalling() string {
	if p.Hide {
		return "the tab is hidden"
	}
	return "the main thread is blocked"
}

// tab is a page that is open.
type tab struct {
	Page
	mailbox
	ctx     context.Context
	close   func()
	reached time.Duration // negative before the first frame

	mutex  sync.Mutex
	loaded bool
	artifacts
}

func (p Page) start(ctx context.Context) (session, error) {
	// A context of its own gives each load empty storage, so that no run resumes a saved game.
	tabContext, cancel := chromedp.NewContext(p.Browser.ctx, chromedp.WithNewBrowserContext())
	t := &tab{Page: p, mailbox: newMailbox(ctx), ctx: tabContext, close: cancel, reached: -1}
	script := pageScript
	if !p.RealClock {
		script = clockScript + script
	}
	err := chromedp.Listen(t.ctx, t.onEvent)
	if err == nil {
		err = cmp.Or(
			call(t, runtime.AddBinding, runtime.AddBindingParams{Name: bindingName}),
			call(t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}),
			chromedp.Do(t.ctx, chromedp.EmulateViewport(int64(p.Size.X), int64(p.Size.Y))))
	}
	if err != nil {
		cancel()
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	go t.load()
	return t, nil
}

func call[P, R any](t *tab, command cdp.Command[P, R], params P) error {
	_, err := chromedp.Call(t.ctx, command, params)
	return err
}

// load opens the page, and stays to say if its tab is closed.
func (t *tab) load() {
	result, err := chromedp.Call(t.ctx, page.Navigate, page.NavigateParams{URL: t.URL})
	if err == nil && result.ErrorText != "" {
		err = errors.New(result.ErrorText)
	}
	if err != nil {
		t.send(nil, fmt.Errorf("cannot load %s: %w", t.URL, err))
		return
	}
	detached, _ := chromedp.Detached(t.ctx)
	select {
	case <-detached:
	case <-t.ctx.Done():
	}
	t.send(nil, errors.New("the page's tab or browser was closed"))
}

// onEvent runs on chromedp's own goroutine, which must not wait for a command.
func (t *tab) onEvent(event any) {
	switch e := event.(type) {
	case *runtime.EventBindingCalled:
		t.send([]byte(e.Payload), nil)
	case *inspector.EventTargetCrashed:
		t.send(nil, errors.New("the page crashed"))
	case *page.EventJavascriptDialogOpening:
		go t.try(func() error {
			return call(t, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		})
	case *network.EventResponseReceived:
		t.noteResponse(e)
	case *runtime.EventExceptionThrown:
		t.noteProblem((&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *page.EventScreencastFrame:
		t.mutex.Lock()
		defer t.mutex.Unlock()
		t.pictures = append(t.pictures, picture{jpeg: e.Data, arrived: time.Now()})
		// The browser sends the next only once this one is acknowledged.
		time.AfterFunc(pictureEvery, func() { _ = call(t, page.ScreencastFrameAck, page.ScreencastFrameAckParams{SessionID: e.SessionID}) })
	}
}

// try ends the run if an action fails.
func (t *tab) try(action func() error) {
	if err := action(); err != nil && t.ctx.Err() == nil {
		t.send(nil, err)
	}
}

func (t *tab) noteResponse(e *network.EventResponseReceived) {
	t.mutex.Lock()
	first := !t.loaded
	t.loaded = true
	t.mutex.Unlock()
	switch status := int(e.Response.Status); {
	case status < http.StatusBadRequest:
	case first:
		t.send(nil, fmt.Errorf("cannot load %s: the server answered %d %s", t.URL, status, http.StatusText(status)))
	case e.Type == network.ResourceTypeScript:
		t.noteProblem(fmt.Sprintf("%d for %s", status, e.Response.URL))
	}
}

func (t *tab) noteProblem(text string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.problem = cmp.Or(t.problem, text)
}

func (t *tab) reach(now time.Duration) {
	for _, input := range t.Inputs {
		if input.At > t.reached && input.At <= now {
			go t.try(func() error { return input.dispatch(t) })
		}
	}
	first := t.reached < 0
	if t.reached = now; first && t.Pictures {
		go t.try(func() error {
			return call(t, page.StartScreencast, page.StartScreencastParams{
				Format: page.StartScreencastFormatJpeg, Quality: new(int64(80)), MaxWidth: 640, MaxHeight: 640, MaxFramesInFlight: 1,
			})
		})
	}
}

func (t *tab) stall(ctx context.Context, length time.Duration) <-chan error {
	return inBackground(func() error { return t.blockOrHide(ctx, length) })
}

func (t *tab) blockOrHide(ctx context.Context, length time.Duration) error {
	waiting, cancel := context.WithCancel(t.ctx)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	if !t.Hide {
		return chromedp.Do(waiting, chromedp.Evaluate[chromedp.Void](fmt.Sprintf("stallboxBlock(%d)", length.Milliseconds()), chromedp.EvalAwaitPromise))
	}
	window, err := chromedp.Call(waiting, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
	if err != nil {
		return err
	}
	become := func(state browser.WindowState) error {
		return call(t, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
	}
	if err := become(browser.WindowStateMinimized); err != nil {
		return err
	}
	pause(waiting, length)
	return become(browser.WindowStateNormal)
}

func (t *tab) silence() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	switch {
	case !t.loaded:
		return ": " + t.URL + " never loaded"
	case t.problem != "":
		return fmt.Sprintf("; the page's first error was %.300q", t.problem)
	}
	return "; a page must draw with three.js or define window.stallboxBodies(), and --press or --click gets past a menu"
}

func (t *tab) stop() artifacts {
	t.close()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.artifacts
}
