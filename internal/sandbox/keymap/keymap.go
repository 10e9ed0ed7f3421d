// Package keymap binds keys to actions, on any keyboard layout. One table both answers presses and
// fills the help screen, so the two cannot disagree.
package keymap

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/stallbox/stallbox/render/view"
)

// Binding is one row of a [Map].
type Binding struct {
	Keys        []view.Key
	Shift, Ctrl bool
	Label       string // if it is not the keys' names
	About       string

	Do      func(view.Event)
	Allowed func() bool // nil if it always is
	Repeats bool        // Do gets a held key's auto-repeat
	Held    bool        // Do gets repeats and releases
	ByPlace bool        // its keys stay where a US keyboard has them
}

// On binds a key.
func On(key view.Key, about string, do func()) Binding {
	return Binding{Keys: []view.Key{key}, About: about, Do: func(view.Event) { do() }}
}

// Toggle binds a key to a switch.
func Toggle(key view.Key, about string, on *bool) Binding {
	return On(key, about, func() { *on = !*on })
}

// Either binds two keys to the directions −1 and 1 of one thing.
func Either(less, more view.Key, about string, do func(direction int)) Binding {
	keys := []view.Key{less, more}
	return Binding{Keys: keys, About: about, Repeats: true, Do: func(e view.Event) { do(2*slices.Index(keys, e.Key) - 1) }}
}

// Keys returns the key of each character.
func Keys(characters string) (keys []view.Key) {
	for _, r := range characters {
		keys = append(keys, view.Key(r))
	}
	return keys
}

// If returns the binding, allowed only while a condition holds.
func (b Binding) If(allowed func() bool) Binding { b.Allowed = allowed; return b }

// WithShift returns the binding for Shift and its key.
func (b Binding) WithShift() Binding { b.Shift = true; return b }

// WithCtrl returns the binding for Ctrl and its key.
func (b Binding) WithCtrl() Binding { b.Ctrl = true; return b }

// Or returns the binding with another key that does the same.
func (b Binding) Or(key view.Key) Binding { b.Keys = append(b.Keys, key); return b }

// Group is the bindings under one heading of the help.
type Group struct {
	Name     string
	Bindings []Binding
}

// Map is every binding. It is for a US keyboard until it is told to [Map.Follow] another.
type Map struct {
	Groups []Group

	layout view.Layout
	keys   map[view.Key]view.Key // of the bindings, by place
	places map[view.Key]view.Key // the reverse
}

// All yields every binding.
func (m *Map) All() iter.Seq[*Binding] {
	return func(yield func(*Binding) bool) {
		for _, group := range m.Groups {
			for i := range group.Bindings {
				if !yield(&group.Bindings[i]) {
					return
				}
			}
		}
	}
}

// Find returns the binding of a key, or nil. Shift counts only where it is bound, so that holding it
// to pan blocks no other key.
func (m *Map) Find(key view.Key, shift, ctrl bool) (found *Binding) {
	for b := range m.All() {
		if slices.Contains(b.Keys, key) && b.Ctrl == ctrl && (b.Shift == shift || !b.Shift && found == nil) {
			found = b
		}
	}
	return found
}

// Handle acts on a key's event, unless its binding is not allowed just now.
func (m *Map) Handle(e view.Event) (refused bool) {
	if e.Kind == view.Release {
		e.Shift, e.Ctrl = false, false // whatever has been pressed since
	}
	b := m.Find(e.Key, e.Shift, e.Ctrl)
	if b == nil || !b.Held && (e.Kind == view.Release || e.Kind == view.Repeat && !b.Repeats) {
		return false
	}
	if b.Allowed != nil && !b.Allowed() {
		return true
	}
	b.Do(e)
	return false
}

// Name returns how a binding is written.
func (m *Map) Name(b *Binding) string {
	var names []string
	for _, key := range b.Keys {
		if b.Ctrl { // a shortcut goes by its letter on any layout
			names = append(names, key.String())
		} else {
			names = append(names, m.KeyName(key))
		}
	}
	name := cmp.Or(b.Label, strings.Join(names, "  "))
	if b.Shift {
		name = "Shift+" + name
	}
	if b.Ctrl {
		name = "Ctrl+" + name
	}
	return name
}

// Parse returns the press that a name stands for, such as "Shift+Tab".
func (m *Map) Parse(name string) (view.Event, error) {
	for b := range m.All() {
		for _, key := range b.Keys {
			if strings.EqualFold(m.Name(&Binding{Keys: []view.Key{key}, Shift: b.Shift, Ctrl: b.Ctrl}), name) {
				return view.Event{Kind: view.Press, Key: key, Shift: b.Shift, Ctrl: b.Ctrl}, nil
			}
		}
	}
	return view.Event{}, fmt.Errorf("no key is called %q; the help screen lists them", name)
}
