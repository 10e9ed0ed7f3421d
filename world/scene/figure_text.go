package scene

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stallbox/stallbox/ragdoll"
)

type rigText struct {
	Name   string      `json:"name" toml:"name"`
	Skin   string      `json:"skin,omitempty" toml:"skin,omitempty"`
	Height float64     `json:"height" toml:"height"`
	Bodies []bodyText  `json:"bodies" toml:"bodies"`
	Joints []jointText `json:"joints,omitempty" toml:"joints,omitempty"`
	Clips  []clipText  `json:"clips,omitempty" toml:"clips,omitempty"`
}

type clipText struct {
	Name    string      `json:"name" toml:"name"`
	Seconds float64     `json:"seconds" toml:"seconds"`
	Keys    [][]float64 `json:"keys" toml:"keys"`
}

type figureText struct {
	Rig      string    `json:"rig" toml:"rig"`
	First    int       `json:"first" toml:"first"`
	Clip     string    `json:"clip,omitempty" toml:"clip,omitempty"`
	Muscle   float64   `json:"muscle,omitempty" toml:"muscle,omitempty"`
	Position []float64 `json:"position,omitempty" toml:"position,omitempty"`
	Heading  float64   `json:"heading,omitempty" toml:"heading,omitempty"` // in radians, to come back exactly
	Speed    float64   `json:"speed,omitempty" toml:"speed,omitempty"`
	Circle   float64   `json:"circle,omitempty" toml:"circle,omitempty"`
	Time     float64   `json:"time,omitempty" toml:"time,omitempty"`
}

// In returns the scene for writing to a file in a folder: it names its skins by their paths from there.
// Otherwise only their files' names are written, so that a recording says nothing of where it was made.
func (s *Scene) In(folder string) *Scene {
	placed := *s
	placed.folder = folder
	return &placed
}

// Anywhere returns the scene for writing to an unknown place: it names its skins by their absolute paths.
func (s *Scene) Anywhere() *Scene { return s.In(unknownFolder) }

// unknownFolder is no folder's name.
const unknownFolder = "\x00"

func (s *Scene) skinPath(f *ragdoll.Figure) string {
	if f.SkinFile == "" || isBuiltIn(f.SkinFile) {
		return f.SkinFile
	}
	path, err := filepath.Abs(f.SkinFile)
	if s.folder == "" || err != nil {
		return filepath.Base(f.SkinFile)
	}
	if from, err := filepath.Abs(s.folder); err == nil && s.folder != unknownFolder {
		if relative, err := filepath.Rel(from, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}

// writeFigures adds the scene's figures to its document, with each rig and clip that they use, so that it needs
// no model file but for the look.
func (s *Scene) writeFigures(doc *document, shared Shared) {
	places, names := map[*ragdoll.Figure]int{}, map[string]bool{ragdoll.BuiltIn: true}
	use := func(f *ragdoll.Figure, clips ...*ragdoll.Clip) string {
		if f == ragdoll.HumanoidFigure() {
			return ragdoll.BuiltIn
		}
		place := remembered(&places, f, func() int {
			doc.Rigs = append(doc.Rigs, s.rigText(f, rigName(f, names), shared))
			return len(doc.Rigs) - 1
		})
		text := &doc.Rigs[place]
		for _, clip := range clips {
			if !slices.ContainsFunc(text.Clips, func(c clipText) bool { return c.Name == clip.Name }) {
				text.Clips = append(text.Clips, clipText(*clip))
			}
		}
		return text.Name
	}
	if p := s.Player; p != nil && p.Figure != nil {
		doc.Player.Rig = use(p.Figure, p.Moves.All()...)
	}
	for i := range s.Bodies {
		switch f, a := s.Bodies[i].Figure, s.Bodies[i].Act; {
		case a != nil:
			doc.Figures = append(doc.Figures, figureText{
				use(f, a.Clip), i, a.Clip.Name, a.Muscle, []float64{a.Start.X, a.Start.Y, a.Start.Z}, a.Heading, a.Speed, a.Circle, a.Time,
			})
		case f != nil:
			doc.Figures = append(doc.Figures, figureText{Rig: use(f), First: i})
		}
	}
}

// rigName returns a name that is not taken, whatever its case, and takes it.
func rigName(f *ragdoll.Figure, taken map[string]bool) string {
	base := cmp.Or(printable(excerpt(f.Name)), "rig")
	name := base
	for copies := 2; taken[strings.ToLower(name)]; copies++ {
		name = numbered(base, copies)
	}
	taken[strings.ToLower(name)] = true
	return name
}

func (s *Scene) rigText(f *ragdoll.Figure, name string, shared Shared) rigText {
	text := rigText{Name: name, Skin: s.skinPath(f), Height: f.Height}
	for _, part := range f.Parts {
		text.Bodies = append(text.Bodies, fullBody(&Body{Body: part.Body, Name: part.Name}, shared))
	}
	for i := range f.Joints {
		text.Joints = append(text.Joints, fullJoint(&f.Joints[i]))
	}
	return text
}
