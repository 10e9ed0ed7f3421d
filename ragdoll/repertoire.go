package ragdoll

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// source is a clip that a figure could play.
type source struct {
	name string
	make func() (*Clip, error)
}

// ownSources lists the figure's own clips, and then its model's.
func (f *Figure) ownSources() (all []source) {
	for _, clip := range f.Clips {
		all = append(all, source{clip.Name, func() (*Clip, error) { return clip, nil }})
	}
	if f.model != nil {
		for _, animation := range f.model.Animations {
			all = append(all, source{animation.Name, func() (*Clip, error) { return f.bake(animation) }})
		}
	}
	return all
}

func (f *Figure) generatedSources() (all []source) {
	for _, g := range []gait{walking, running, standing} {
		if f.isHumanoid() {
			all = append(all, source{g.name, func() (*Clip, error) { return f.generate(g), nil }})
		}
	}
	return append(all, source{"rest", func() (*Clip, error) { return f.restClip(), nil }})
}

func (f *Figure) restClip() *Clip { return f.clipOf("rest", 1, []LocalPose{f.Rest()}) }

// ClipNames returns the names that [Figure.Clip] knows.
func (f *Figure) ClipNames() (names []string) {
	for _, s := range append(f.ownSources(), f.generatedSources()...) {
		if !slices.Contains(names, s.name) {
			names = append(names, s.name)
		}
	}
	return names
}

// ErrNoClip is the error for a name that matches none of a figure's clips.
var ErrNoClip = errors.New("no such clip")

// Clip returns the clip with a name, whatever its case. Exporters pad names, so "run" also finds
// "Armature|Run" or "run_root.001": the shortest name that has it as a word. A humanoid whose model has none
// gets a generated "walk", "run" and "stand", and every figure has "rest".
func (f *Figure) Clip(name string) (*Clip, error) {
	for _, group := range [][]source{f.ownSources(), f.generatedSources()} {
		if s := closest(group, name); s != nil {
			return s.make()
		}
	}
	return nil, ErrNoClip
}

func closest(sources []source, name string) (best *source) {
	for i := range sources {
		switch s := &sources[i]; {
		case strings.EqualFold(s.name, name):
			return s
		case slices.Contains(Words(s.name), strings.ToLower(name)) && (best == nil || len(s.name) < len(best.name)):
			best = s
		}
	}
	return best
}

// Words splits a name from a model file into words in lower case, at punctuation, digits and capitals:
// "mixamorig:LeftUpLeg" has four, and "LThigh_01" two.
func Words(name string) []string {
	var spaced []rune
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, unicode.ToLower(r))
	}
	return strings.FieldsFunc(string(spaced), func(r rune) bool { return !unicode.IsLetter(r) })
}
