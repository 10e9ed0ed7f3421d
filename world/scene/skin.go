package scene

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene/model"
)

var rigFields = []string{"name", "bodies", "joints", "skin", "height", "clips"}

// dress makes a figure of a rig that a scene spells out, if its table has a skin, a height or clips.
func (a *assembly) dress(t table, name string) {
	if t.failed() || t.get("skin") == nil && t.get("height") == nil && t.get("clips") == nil {
		return
	}
	f, err := a.figure(name)
	if err != nil {
		t.fail("cannot have a skin or clips: %v", err)
		return
	}
	skin := t.get("skin")
	skinnedFigure := skin.skinnedFigure(t.get("height") != nil)
	if skinnedFigure != nil {
		f.Height = skinnedFigure.Height
	}
	f.Height, f.SkinFile = t.get("height").number(f.Height, sizes), skin.skinFile()
	if skinnedFigure != nil {
		f.DressLike(skinnedFigure)
	}
	for _, stray := range f.Strays() {
		skin.note("the body %q moves none of it, since no bone has that name", stray)
	}
	for _, item := range t.get("clips").list() {
		f.Clips = append(f.Clips, readClip(item, len(f.Parts)))
	}
	model.Enrol(f, a.bodies)
}

// skinnedFigure returns the figure that is made from the file that a skin names. If that cannot be read, it leaves a note and
// returns nil: a state that was saved must open though its model has moved.
func (v *value) skinnedFigure(sized bool) *ragdoll.Figure {
	switch {
	case !v.is(textKind):
	case isBuiltIn(v.text):
		return ragdoll.HumanoidFigure()
	case !isModel(v.text):
		v.fail("must be %q or a .glb, .gltf or .vrm file, not %s", ragdoll.BuiltIn, v.describe())
	case v.source.files != nil:
		m, err := v.source.files.open(v.skinFile(), model.Options{Use: model.AsRig, Sized: sized})
		if err != nil {
			v.note("%s; the rig is drawn without its skin", err.Cause)
		} else if f := m.Bodies[0].Figure; f != nil {
			return f
		} else {
			v.note("it has no skinned mesh; the rig is drawn without one")
		}
	}
	return nil
}

// skinFile returns the path that a skin names, from the working folder. A model that is not there may have moved
// along with the scene.
func (v *value) skinFile() string {
	if name := v.label(); name == "" || isBuiltIn(name) || v.source.files == nil {
		return name
	}
	f := v.source.files
	named := f.locate(v.text)
	if beside := f.locate(filepath.Base(named)); !exists(named) && exists(beside) {
		return beside
	}
	return named
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// note says something of the file that the value names.
func (v *value) note(format string, args ...any) {
	v.source.files.note(v.skinFile(), fmt.Sprintf(format, args...))
}

// FindSkins dresses the figures of a scene that was just parsed, and so has opened no file, in the models of their
// skins' names that are in a folder. Only the look changes, and a figure whose model is not there stays as it is.
func (s *Scene) FindSkins(folder string) {
	beside := &files{folder: folder, read: readModel}
	var tried map[*ragdoll.Figure]bool
	dress := func(f *ragdoll.Figure) bool {
		return f != nil && remembered(&tried, f, func() bool {
			if f.Skin != nil || !isModel(f.SkinFile) {
				return false
			}
			if m, err := beside.open(beside.locate(filepath.Base(f.SkinFile)), model.Options{Use: model.AsRig}); err == nil && m.Bodies[0].Figure != nil {
				f.DressLike(m.Bodies[0].Figure)
			}
			return true
		})
	}
	for i := range s.Bodies {
		if f := s.Bodies[i].Figure; dress(f) {
			model.Enrol(f, s.Bodies[i:])
		}
	}
	if s.Player != nil {
		dress(s.Player.Figure)
	}
}

func readClip(v *value, parts int) *ragdoll.Clip {
	t := v.table([]string{"name", "seconds", "keys"})
	clip := &ragdoll.Clip{Name: t.need("name").label(), Seconds: t.need("seconds").number(1, span{0.001, periods.high})}
	for _, row := range t.need("keys").list() {
		var key []float64
		for _, number := range row.list() {
			key = append(key, number.number(0, distances))
		}
		clip.Keys = append(clip.Keys, key)
	}
	if err := clip.Check(parts); err != nil {
		t.fail("%v", err)
	}
	return clip
}
