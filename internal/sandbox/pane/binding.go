package pane

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stallbox/stallbox/stalltest/binding"
	"github.com/stallbox/stallbox/world"
)

// bindingSource shows somebody else's loop. It borrows the shapes and names from a world that never ticks.
type bindingSource struct {
	loop     binding.Loop
	controls world.Controls
	snapshot world.Snapshot
}

// Binding loads the scene of a new world into somebody else's loop, and returns a pane that shows it.
func Binding(name string, loop binding.Loop, w *world.World) *Pane {
	f := &bindingSource{loop: loop, snapshot: w.Snapshot()}
	s := &f.snapshot
	s.States, s.Previous, s.Frame.Alpha = slices.Clone(s.States), slices.Clone(s.Previous), 0
	p := New(name, "runs its own loop; of the tools, only teleport reaches it", f, s)
	if err := loop.Load(s.Scene, s.Sleep); err != nil {
		p.Failure = err.Error()
	}
	return p
}

func (f *bindingSource) Controls() *world.Controls { return &f.controls }

func (f *bindingSource) Frame(delta time.Duration) (*world.Snapshot, error) {
	s := &f.snapshot
	for _, command := range f.controls.Take(nil) {
		if err := f.teleport(command); err != nil {
			return nil, err
		}
	}
	frame, err := f.loop.Frame(delta)
	if err != nil {
		return nil, errors.New(strings.Join(strings.Fields(err.Error()), " "))
	}
	if len(frame.Bodies) != len(s.States) {
		return nil, fmt.Errorf("the binding gave %d bodies for a scene of %d", len(frame.Bodies), len(s.States))
	}
	// At an alpha of zero, what is drawn is the previous pose: that is where the binding's own goes.
	for i, state := range frame.Bodies {
		s.States[i], s.Previous[i] = state, state.Pose
	}
	copy(s.Previous, frame.Drawn)
	s.Frame.Delta = delta
	return s, nil
}

// teleport moves an entity as a command asks, and books the energy. Other commands are not in the protocol.
func (f *bindingSource) teleport(c world.Command) error {
	s := &f.snapshot
	bodies, shift := s.Teleported(c)
	for _, id := range bodies {
		err := f.loop.Teleport(int(id), s.States[id].Position.Add(shift))
		if _, declined := errors.AsType[binding.Unsupported](err); err != nil {
			if declined {
				return nil
			}
			return err
		}
		s.Work -= s.Bodies[id].Inertia.Mass * s.Scene.Gravity.Dot(shift)
	}
	return nil
}
