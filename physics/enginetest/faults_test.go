package enginetest

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/feather"
	"github.com/stallbox/stallbox/ragdoll"
)

// fault is one thing wrong with an otherwise sound engine.
type fault struct {
	body  func(*physics.Body)
	joint func(*physics.Joint)
	state func(*physics.State) // after each step, on each awake dynamic body, which keeps it awake
	wrap  func(physics.FullEngine) physics.FullEngine
}

type faulty struct {
	physics.FullEngine
	fault
	dynamic map[physics.BodyID]bool
}

func (f *faulty) AddBody(id physics.BodyID, body physics.Body) error {
	if f.body != nil {
		f.body(&body)
	}
	f.dynamic[id] = body.Dynamic()
	return f.FullEngine.AddBody(id, body)
}

func (f *faulty) AddJoint(joint physics.Joint) (physics.JointID, error) {
	if f.joint != nil {
		f.joint(&joint)
	}
	return f.FullEngine.AddJoint(joint)
}

func (f *faulty) Step(seconds float64) error {
	err := f.FullEngine.Step(seconds)
	for _, id := range slices.Clone(f.Moved()) {
		if state := f.States()[id]; f.state != nil && f.dynamic[id] && !state.Asleep {
			f.state(&state)
			err = errors.Join(err, f.SetState(id, state))
		}
	}
	return err
}

// Faults that replace one method.
type (
	idle       struct{ physics.FullEngine }
	sleepy     struct{ physics.FullEngine }
	unmoved    struct{ physics.FullEngine }
	untouched  struct{ physics.FullEngine }
	hoarding   struct{ physics.FullEngine }
	clamping   struct{ physics.FullEngine }
	forgetful  struct{ physics.FullEngine }
	regrounded struct{ physics.Checkpoint }
)

func (idle) Work() float64                                             { return 0 }
func (sleepy) AllowSleep(bool)                                         {}
func (unmoved) Moved() []physics.BodyID                                { return nil }
func (untouched) AppendContacts(c []physics.Contact) []physics.Contact { return c }
func (hoarding) RemoveBody(physics.BodyID) error                       { return nil }
func (e clamping) Step(seconds float64) error                          { return e.FullEngine.Step(min(seconds, 1.0/30)) }
func (e forgetful) Save() physics.Checkpoint                           { return regrounded{e.FullEngine.Save()} }

// drowsy stops whatever is slow, unless sleep is off.
type drowsy struct {
	physics.FullEngine
	awake bool
}

func (e *drowsy) AllowSleep(allow bool) { e.awake = !allow }

func (e *drowsy) Step(seconds float64) error {
	for _, id := range slices.Clone(e.Moved()) {
		if state := e.States()[id]; !e.awake && state.Velocity.Len() < 0.05 {
			return e.SetState(id, physics.State{Pose: state.Pose})
		}
	}
	return e.FullEngine.Step(seconds)
}

// Restore replaces the ground, and so loses what the solver remembered of its contacts.
func (c regrounded) Restore() physics.FullEngine {
	e := c.Checkpoint.Restore()
	ground := solid(physics.Box(100, 5, 100), v3{0, -5, 0}, 0)
	if err := errors.Join(e.RemoveBody(0), e.AddBody(0, ground)); err != nil {
		panic(err)
	}
	return e
}

type wrapper interface {
	~struct{ physics.FullEngine }
	physics.FullEngine
}

func wrapped[W wrapper]() fault {
	return fault{wrap: func(e physics.FullEngine) physics.FullEngine { return W{e} }}
}

var (
	drag     = fault{state: func(s *physics.State) { s.Velocity, s.Spin = s.Velocity.Mul(0.998), s.Spin.Mul(0.998) }}
	creeping = fault{state: func(s *physics.State) { s.Position[0] += 0.02 * mm }}
	pumping  = fault{state: func(s *physics.State) { s.Velocity = s.Velocity.Mul(1.05) }}
	lurching = fault{state: func(s *physics.State) { s.Velocity[1] += 4 }}
	slippery = fault{body: func(b *physics.Body) { b.Friction *= 0.9 }}
	icy      = fault{body: func(b *physics.Body) { b.Friction = 0 }}
	dead     = fault{body: func(b *physics.Body) { b.Restitution *= 0.8 }}
	round    = fault{body: func(b *physics.Body) { b.Shape = physics.Sphere(b.BoundingRadius()) }}
	shrunken = fault{body: func(b *physics.Body) {
		if b.Dynamic() {
			b.Shape.Core, b.Shape.Radius = b.Shape.Core.Mul(0.7), b.Shape.Radius*0.7
		}
	}}
	heavy     = fault{body: func(b *physics.Body) { b.Mass *= 1.1 }}
	hollow    = fault{body: func(b *physics.Body) { b.Ghost = !b.Dynamic() }}
	limitless = fault{joint: func(j *physics.Joint) { j.Angular[2].Min -= 3 * degree }}
	weak      = fault{joint: func(j *physics.Joint) { j.Strength = 300 }}
)

// caught names, for each law, a fault that it must notice.
var caught = map[string]fault{
	"free fall":            drag,
	"steady spin":          drag,
	"tumbling":             round,
	"slope":                creeping,
	"sliding":              slippery,
	"skidding":             icy,
	"bounce":               dead,
	"elastic hit":          dead,
	"stacks stand":         creeping,
	"stacks sleep":         {state: func(*physics.State) {}},
	"heavy on light":       shrunken,
	"capsule on a beam":    creeping,
	"thin wall":            hollow,
	"extreme sizes":        shrunken,
	"overlap":              lurching,
	"pendulum":             drag,
	"joint limits":         limitless,
	"joint past its limit": {joint: func(j *physics.Joint) { j.Angular[2].Min = 0 }},
	"joint friction":       {joint: func(j *physics.Joint) { j.Friction *= 0.9 }},
	"joint strength":       {joint: func(j *physics.Joint) { j.Strength = 0 }},
	"chain":                pumping,
	"bridge":               weak,
	"ragdoll drops":        {joint: func(j *physics.Joint) { j.Angular[0], j.Angular[1] = physics.Axis{}, physics.Axis{} }},
	"hard landings":        weak,
	"tangle":               lurching,
	"ragdoll at rest":      creeping,
	"tick rates":           shrunken,
	"platform":             icy,
	"rollers":              {body: func(b *physics.Body) { b.Spin = v3{} }},
	"work":                 wrapped[idle](),
	"grab":                 wrapped[idle](),
	"upright":              {body: func(b *physics.Body) { b.Upright = false }},
	"ghost":                {body: func(b *physics.Body) { b.Ghost = false }},
	"waking":               wrapped[hoarding](),
	"starting asleep":      {body: func(b *physics.Body) { b.Asleep = false }},
	"allow sleep":          wrapped[sleepy](),
	"id reuse":             shrunken,
	"moved":                wrapped[unmoved](),
	"contacts":             wrapped[untouched](),
	"save and restore":     wrapped[forgetful](),
	"extreme steps":        wrapped[clamping](),
	"zero joint":           {joint: func(j *physics.Joint) { j.Angular = physics.WeldJoint().Angular }},
	"distance joint":       {joint: func(j *physics.Joint) { j.Linear[0].Max *= 1.01 }},
	"slider":               {joint: func(j *physics.Joint) { j.Angular[0].Motion = physics.Free }},
	"generic joint":        limitless,
	"joint removal":        {joint: func(j *physics.Joint) { j.Collide = false }},
	"loads":                heavy,
	"breaking":             {joint: func(j *physics.Joint) { j.BreakForce *= 1.2 }},
	"spring":               heavy,
	"servo":                wrapped[idle](),
	"motor":                wrapped[idle](),
	"axles":                wrapped[idle](),
	"damping":              {body: func(b *physics.Body) { b.LinearDamping *= 1.01 }},
	"constant force":       heavy,
	"impulse":              heavy,
	"rolling friction":     {body: func(b *physics.Body) { b.RollingFriction *= 0.9 }},
	"long lever":           drag,
	"heavy chain":          weak,
	"stiff hose":           weak,
	"many chains":          weak,
	"welded beam":          weak,
	"gyroscope":            drag,
	"crushing load":        shrunken,
	"tall stacks":          creeping,
	"cradle":               dead,
	"slow bounce":          dead,
	"elastic ball":         drag,
	"elastic gas":          drag,
	"flat bounce":          dead,
	"slow motion":          {wrap: func(e physics.FullEngine) physics.FullEngine { return &drowsy{FullEngine: e} }},
	"nothing explodes":     pumping,
	"heap of poles":        pumping,
	"refusals":             wrapped[hoarding](),
}

// firstBreach runs a law until it first fails, and returns what it said.
func firstBreach(check func(*lab), f fault) (breach string) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		check(&lab{
			newEngine: func(gravity v3) physics.FullEngine {
				if f.wrap != nil {
					return f.wrap(feather.New(gravity))
				}
				return &faulty{feather.New(gravity), f, map[physics.BodyID]bool{}}
			},
			ragdoll: ragdoll.Humanoid(),
			fail: func(message string) {
				breach = message
				runtime.Goexit()
			},
		})
	}()
	<-done
	return breach
}

func TestEveryLawCanFail(t *testing.T) {
	for _, law := range laws {
		t.Run(law.name, func(t *testing.T) {
			t.Parallel()
			breach := firstBreach(law.check, caught[law.name])
			if breach == "" {
				t.Fatal("the law missed its fault, or has none")
			}
			t.Log(breach)
		})
	}
}
