package sandbox

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/internal/sandbox/keymap"
	"github.com/stallbox/stallbox/render/view"
)

const usRows = "1234567890QWERTYUIOP[]ASDFGHJKL;'ZXCVBNM,./"

func usKeys() *keymap.Map { return &keymap.Map{Groups: bindKeys(&App{})} }

func keyboardOf(rows []rune) *keymap.Map {
	var layout view.Layout
	for i, place := range usRows {
		layout[place] = rows[i]
	}
	k := usKeys()
	k.Follow(layout)
	return k
}

func typed(k *keymap.Map, place view.Key, ctrl bool) view.Key {
	events := []view.Event{{Kind: view.Press, Key: place, Ctrl: ctrl}}
	k.Translate(events)
	return events[0].Key
}

func TestKeysGoByWhatTheLayoutPrints(t *testing.T) {
	for name, c := range map[string]struct {
		rows              string
		walk, reset, slow string
		quitPlace         view.Key
	}{
		"French":  {`&É"'(-È_ÇÀAZERTYUIOP^$QSDFGHJKLMÙWXCVBN,;:!`, "Z  Q  S  D", "R", "M", 'A'},
		"German":  {"1234567890QWERTZUIOPÜ+ASDFGHJKLÖÄYXCVBNM,.-", "W  A  S  D", "R", "M", 'Q'},
		"Dvorak":  {"1234567890',.PYFGCRL/=AOEUIDHTNS-;QJKXBMWVZ", ",  A  O  E", "R", "M", 'X'},
		"Russian": {"1234567890ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ.", "W  A  S  D", "R", "M", 'Q'},
	} {
		k := keyboardOf([]rune(c.rows))
		if walk := k.Name(k.Find('W', false, false)); walk != c.walk || k.KeyName('R') != c.reset || k.KeyName('M') != c.slow {
			t.Errorf("%s: walk with %s, reset with %s, tick slowly with %s", name, walk, k.KeyName('R'), k.KeyName('M'))
		}
		for _, place := range keymap.Keys(usRows) {
			if quits := typed(k, place, true) == 'Q'; quits != (place == c.quitPlace) {
				t.Errorf("%s: Ctrl and the key at %v quits: %v", name, place, quits)
			}
		}
	}
}

func TestOnAnyLayoutEachKeyHasOnePlaceAndIsShownByIt(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rows := rapid.Permutation([]rune(usRows+"ÉÜ&")).Draw(r, "rows")
		k := keyboardOf(rows)
		for b := range k.All() {
			for _, key := range b.Keys {
				places := slices.DeleteFunc(keymap.Keys(usRows), func(place view.Key) bool { return typed(k, place, false) != key })
				if strings.ContainsRune(usRows, rune(key)) && (len(places) != 1 || k.KeyName(key) != string(rows[strings.IndexRune(usRows, rune(places[0]))])) {
					r.Fatalf("%v is shown as %s, and is at %v", key, k.KeyName(key), places)
				}
			}
		}
	})
}
