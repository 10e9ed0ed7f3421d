package stalltest

import (
	"cmp"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	// straightFor is the seconds for which a body that was out of sight is taken to have gone straight.
	// Gravity bends its path by 3 mm in that time.
	straightFor = 0.05
	// penetrationTime is the seconds that an engine has to push a centre back out the way it came. One that finds
	// contacts only once shapes overlap lets a small, fast body dip that far at any landing.
	penetrationTime = 0.25
)

// crossings follows the centre of each dynamic body, and counts those that cross static geometry.
type crossings struct {
	trails []trail // by body id
	count  int
	first  *entry
}

// trail is where a body's centre was last seen.
type trail struct {
	def         *scene.Body
	teleports   int
	local, at   vec.V
	penetration *entry // while it is past a surface, and may yet come back
	crossed     bool
}

// entry is where and when a centre passed a static surface.
type entry struct {
	body, obstacle name
	point, outward vec.V
	time           float64
}

func (c crossings) String() string {
	who := c.first.body.String()
	if c.count > 1 {
		who += " and " + Count(c.count-1, "other")
	}
	return who + " went through " + c.first.obstacle.String()
}

// follow is shown a snapshot that is so many simulated seconds later than the last.
func (c *crossings) follow(s *world.Snapshot, statics *statics, seconds float64) {
	if len(statics.solids) == 0 {
		return
	}
	if s.Frame.Ticks == 0 {
		seconds = s.Frame.Delta.Seconds() // its ticks cannot be counted, or this is one of ours
	}
	// A frame of many ticks in somebody else's loop may have taken a body round a corner.
	straight := s.Frame.Ticks == 1 || seconds <= straightFor
	c.trails = append(c.trails, make([]trail, max(len(s.Bodies)-len(c.trails), 0))...)
	for i := range s.Bodies {
		body, t := &s.Bodies[i], &c.trails[i]
		if body.Inertia.Mass == 0 || body.Def.Ghost {
			t.def = nil
			continue
		}
		from, continuous := t.moveTo(body, &s.States[i])
		if continuous && !t.crossed && t.penetration == nil && from != t.at {
			t.penetration = statics.entered(s, physics.BodyID(i), from, t.at, straight)
		}
		if t.penetration == nil {
			continue
		}
		switch depth := t.penetration.point.Sub(t.at).Dot(t.penetration.outward); {
		case depth < 0:
			t.penetration = nil
		case depth > body.Radius || s.Time-t.penetration.time >= penetrationTime:
			c.first, c.count = cmp.Or(c.first, t.penetration), c.count+1
			t.penetration, t.crossed = nil, true
		}
	}
}

// moveTo returns where the centre was, and whether it came from there by simulation.
func (t *trail) moveTo(body *world.Body, state *physics.State) (from vec.V, continuous bool) {
	if continuous = t.def == body.Def && t.teleports == body.Teleports; !continuous {
		*t = trail{def: body.Def, teleports: body.Teleports, local: centreOf(&body.Def.Body)}
	}
	from = t.at
	if t.at = vec.Of(state.Position); t.local != (vec.V{}) {
		t.at = t.at.Add(vec.OfQuat(state.Rotation).Rotate(t.local))
	}
	return from, continuous
}
