package ragdoll

import "slices"

// Moves are the clips that a player's character is posed by.
type Moves struct{ Stand, Run, Jump, Shove, Squat *Clip }

// All returns the clips, under the names by which [Figure.Moves] finds them again in a figure's Clips.
func (m *Moves) All() []*Clip { return []*Clip{m.Stand, m.Run, m.Jump, m.Shove, m.Squat} }

// Moves picks a character's clips from its model's animations. What the model lacks is generated for a
// humanoid, and any other creature keeps its standing pose.
func (f *Figure) Moves() *Moves {
	m := &Moves{}
	m.Stand = f.move(standing, nil, "idle", "stand")
	m.Run = f.move(running, m.Stand, "run", "running", "gallop", "jog", "sprint", "walk", "walking")
	m.Jump, m.Shove, m.Squat = f.move(jumping, m.Stand), f.move(shoving, m.Stand), f.move(squatting, m.Stand)
	return m
}

func (f *Figure) move(g gait, fallback *Clip, animations ...string) *Clip {
	name := "player " + g.name
	if i := slices.IndexFunc(f.Clips, func(c *Clip) bool { return c.Name == name }); i >= 0 {
		return f.Clips[i]
	}
	clip := f.firstOf(animations)
	switch {
	case clip != nil:
	case f.isHumanoid():
		clip = f.generate(g)
	case fallback != nil:
		clip = f.clipOf(name, 1, []LocalPose{fallback.At(0)})
	default:
		clip = f.restClip()
	}
	return &Clip{Name: name, Seconds: clip.Seconds, Keys: clip.Keys}
}

// firstOf returns the first of the named clips that the figure or its model has and that can be read, or nil.
func (f *Figure) firstOf(names []string) *Clip {
	for _, name := range names {
		if s := closest(f.ownSources(), name); s != nil {
			if clip, err := s.make(); err == nil {
				return clip
			}
		}
	}
	return nil
}
