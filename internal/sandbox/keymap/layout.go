package keymap

import (
	"slices"
	"unicode"

	"github.com/stallbox/stallbox/render/view"
)

// Follow fits the map to the user's layout. A key goes to where its character is printed, or else to
// a place that is left over, and is then shown by what that place prints.
func (m *Map) Follow(layout view.Layout) {
	if layout == m.layout {
		return
	}
	m.layout, m.keys, m.places = layout, map[view.Key]view.Key{}, map[view.Key]view.Key{}
	put := func(key, place view.Key) {
		if m.places[key] == 0 && m.keys[place] == 0 {
			m.keys[place], m.places[key] = key, place
		}
	}
	var bound []view.Key
	for b := range m.All() {
		for _, key := range b.Keys {
			if !printable(key) {
				continue
			}
			if bound = append(bound, key); b.ByPlace {
				put(key, key)
			}
		}
	}
	for place := range layout {
		if key := view.Key(layout[place]); slices.Contains(bound, key) {
			put(key, view.Key(place))
		}
	}
	for _, key := range bound {
		put(key, key)
	}
	for _, key := range bound {
		// Whatever took its place has left one behind.
		place := key
		for m.places[key] == 0 && m.keys[place] != 0 {
			place = m.keys[place]
		}
		put(key, place)
	}
}

func printable(key view.Key) bool { return key > ' ' && int(key) < len(view.Layout{}) }

// Translate turns the places in a window's events into the bindings' keys.
func (m *Map) Translate(events []view.Event) {
	for i := range events {
		switch e := &events[i]; {
		case m.keys == nil || !printable(e.Key):
		case e.Ctrl && e.Kind != view.Release:
			e.Key = view.Key(m.legend(e.Key))
		default:
			e.Key = m.keys[e.Key]
		}
	}
}

// legend returns the character that stands for a place. Keyboards of other scripts carry the US
// characters too, and shortcuts go by those.
func (m *Map) legend(place view.Key) rune {
	if r := m.layout.Prints(place); r <= unicode.MaxLatin1 || unicode.Is(unicode.Latin, r) {
		return r
	}
	return rune(place)
}

// KeyName returns what the user must press for a binding's key.
func (m *Map) KeyName(key view.Key) string {
	if place, moved := m.places[key]; moved {
		return string(m.legend(place))
	}
	return key.String()
}
