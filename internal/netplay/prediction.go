package netplay

import (
	"slices"
	"time"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
)

const (
	correctionRate = 10.0 // 1/s at which a misprediction fades
	longestGlide   = 3.0  // m; a larger one is not worth hiding
)

// prediction runs the client's own character ahead of the server.
type prediction struct {
	runner    *world.Runner
	confirmed *report           // that it was last corrected by
	unacked   [][]world.Command // for each tick after confirmed.acked
	offset    vec.V             // from where the character is believed to be to where it is drawn
}

// correct starts again from a report. What is drawn stays where it was, and glides to the truth.
func (p *prediction) correct(confirmed *report, remote *playout) {
	before, had := p.pelvis(remote)
	received := min(uint64(confirmed.acked-p.confirmed.acked), uint64(len(p.unacked)))
	p.unacked = slices.Delete(p.unacked, 0, int(received))
	p.runner.World().Correct(&confirmed.Snapshot, p.unacked)
	after, has := p.pelvis(remote)

	p.offset = p.offset.Add(before.Sub(after))
	if !had || !has || !(p.offset.Len() < longestGlide) || relocated(p.confirmed, confirmed) {
		p.offset = vec.V{}
	}
	p.confirmed = confirmed
}

// relocated reports whether the walking character was teleported, or brought back to its start.
func relocated(from, to *report) bool {
	was, is := from.Player(world.LocalPlayer).Character, to.Player(world.LocalPlayer).Character
	return was.Entity != is.Entity ||
		is.Entity != 0 && was.Phase == is.Phase && from.Bodies[was.Capsule].Def != to.Bodies[is.Capsule].Def
}

// predicted returns the client's own world at this frame's time, and its character there, or nil.
func (p *prediction) predicted() (*world.Snapshot, *world.Entity) {
	s := p.runner.World().Snapshot()
	s.Frame = p.runner.Store.Get().Frame
	return &s, ownEntity(&s)
}

// ownEntity returns the entity that this process's controls drive, or nil.
func ownEntity(s *world.Snapshot) *world.Entity {
	if e := s.Entity(s.Player(world.LocalPlayer).Character.Entity); e != nil && e.Mode.Has(world.Input) {
		return e
	}
	return nil
}

// pelvis returns where the character is believed to be: as predicted, or else as the server says.
func (p *prediction) pelvis(remote *playout) (vec.V, bool) {
	if s, e := p.predicted(); e != nil {
		return vec.Of(s.Drawn(e.Bodies[0]).Position), true
	}
	from, to, alpha := remote.pair()
	e := ownEntity(&to.Snapshot)
	if e == nil {
		return vec.V{}, false
	}
	id := int(e.Bodies[0])
	return vec.Of(previousPose(from, to, id).Position).Lerp(vec.Of(to.States[id].Position), alpha), true
}

// draw puts the character into a view of the remote world, which shows the server's time shown.
func (p *prediction) draw(view *world.Snapshot, shown float64, delta time.Duration) {
	own := ownEntity(view)
	if own == nil {
		return
	}
	ahead, predicted := p.predicted()
	character := ahead.Player(world.LocalPlayer).Character
	// What it stands on is drawn in the past, so a rider is drawn as far back along its path.
	lead := p.confirmed.Time + (float64(len(p.unacked)-1)+ahead.Frame.Alpha)/float64(p.confirmed.Hz) - shown
	p.offset = p.offset.Lerp(character.Carried().Scale(-lead), loop.Smoothing(correctionRate, delta.Seconds()))

	for i, id := range own.Bodies {
		var pose physics.Pose
		if predicted == nil {
			pose = view.Drawn(id)
		} else {
			pose, view.States[id].Velocity = ahead.Drawn(predicted.Bodies[i]), ahead.States[predicted.Bodies[i]].Velocity
		}
		pose.Position = vec.Of(pose.Position).Add(p.offset).Mgl()
		view.Previous[id], view.States[id].Pose = pose, pose
	}
}
