package watch

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stallbox/stallbox/stalltest"
)

// holdFor is long enough for a game that looks at its keys once a frame.
const holdFor = 150 * time.Millisecond

// Input is a key press or a click that a page gets on each load.
type Input struct {
	At       time.Duration
	dispatch func(*tab) error
}

// ParsePress reads KEY@TIME. KEY is a character, or a browser's name for a key, such as Enter or KeyW.
func ParsePress(text string) (Input, error) {
	name, at, err := cutTime(text, "Enter@1s")
	if err != nil {
		return Input{}, err
	}
	key, ok := keyNamed(name)
	if !ok {
		return Input{}, fmt.Errorf("%q is not a key: give a character, or a name such as Enter, Space, Escape or ArrowUp", name)
	}
	return Input{at, func(t *tab) error {
		for _, event := range kb.Encode(key) {
			if event.Type == kb.KeyUp {
				pause(t.ctx, holdFor)
			}
			if err := call(t, input.DispatchKeyEvent, *event); err != nil {
				return fmt.Errorf("cannot press %s: %w", name, err)
			}
		}
		return nil
	}}, nil
}

func keyNamed(name string) (key rune, ok bool) {
	if characters := []rune(name); len(characters) == 1 {
		return characters[0], true
	}
	for _, key := range slices.Sorted(maps.Keys(kb.Keys)) {
		if k := kb.Keys[key]; name != "" && !k.Shift && (strings.EqualFold(k.Code, name) || strings.EqualFold(k.Key, name)) {
			return key, true
		}
	}
	return 0, false
}

// ParseClick reads X,Y@TIME, in pixels from the top left of a page of some size.
func ParseClick(text string, size image.Point) (Input, error) {
	place, at, err := cutTime(text, "320,180@1s")
	if err != nil {
		return Input{}, err
	}
	var p image.Point
	if _, err := fmt.Sscanf(place+"\n", "%d,%d\n", &p.X, &p.Y); err != nil || !p.In(image.Rectangle{Max: size}) {
		return Input{}, fmt.Errorf("%q is not a point X,Y in the page's %dx%d pixels", place, size.X, size.Y)
	}
	x, y := float64(p.X), float64(p.Y)
	return Input{at, func(t *tab) error {
		return chromedp.Do(t.ctx,
			chromedp.MouseEvent(chromedp.MouseMoved, x, y),
			chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
			chromedp.Sleep(holdFor),
			chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	}}, nil
}

func cutTime(text, example string) (what string, at time.Duration, err error) {
	i := strings.LastIndex(text, "@")
	if i < 0 {
		return "", 0, errors.New("it needs a time, as in " + example)
	}
	at, err = stalltest.ParseTime(text[i+1:])
	return text[:i], at, err
}
