package enginetest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	g      = 9.81
	mm     = 1e-3
	degree = math.Pi / 180

	// A scene that only gravity drives may never gain this much, in J/kg.
	energyTolerance = 0.01
	// What was made in a wrong place leaves it slower than this, in m/s.
	gentleSpeed = 3.5
)

type v3 = mgl64.Vec3

var xAxis, yAxis, zAxis = v3{1, 0, 0}, v3{0, 1, 0}, v3{0, 0, 1}

// sim is an engine together with the definitions that went into it, so that it can be measured.
type sim struct {
	physics.FullEngine
	lab     *lab
	name    string
	gravity v3
	hz      float64
	bodies  []physics.Body
	joints  []physics.Joint
}

// space returns an empty simulation at 60 Hz. Its name heads every failure.
func (l *lab) space(gravity v3, name string, args ...any) *sim {
	return &sim{FullEngine: l.newEngine(gravity), lab: l, name: fmt.Sprintf(name, args...), gravity: gravity, hz: 60}
}

// earth returns a simulation with gravity and, as body 0, a ground whose top is at y = 0.
func (l *lab) earth(name string, args ...any) *sim {
	s := l.space(v3{0, -g, 0}, name, args...)
	s.add(solid(physics.Box(100, 5, 100), v3{0, -5, 0}, 0))
	return s
}

func solid(shape physics.Shape, position v3, mass float64) physics.Body {
	return physics.Body{Shape: shape, State: physics.State{Pose: physics.At(position)}, Mass: mass, Friction: 0.6}
}

func cube(side float64) physics.Shape { return physics.Box(side/2, side/2, side/2) }

func turn(axis v3, angle float64) mgl64.Quat { return vec.Turn(vec.Of(axis), angle).Mgl() }

func (s *sim) add(body physics.Body) physics.BodyID {
	id := physics.BodyID(len(s.bodies))
	s.bodies = append(s.bodies, body)
	s.AddBody(id, body)
	return id
}

// free returns a joint without limits between two bodies in their starting poses.
func (s *sim) free(kind physics.JointKind, a, b physics.BodyID, anchor, axis v3) physics.Joint {
	j := physics.Joint{}
	if kind == physics.Hinge {
		j = physics.HingeJoint(-math.Pi, math.Pi)
	}
	return s.between(j, a, b, anchor, axis)
}

// between gives a joint its bodies, and its frames from their starting poses.
func (s *sim) between(j physics.Joint, a, b physics.BodyID, anchor, axis v3) physics.Joint {
	j.A, j.B = a, b
	j.FrameA, j.FrameB = physics.JointFrames(s.bodies[a].Pose, s.bodies[b].Pose, anchor, axis, axis)
	return j
}

func (s *sim) join(joint physics.Joint) physics.JointID {
	s.joints = append(s.joints, joint)
	id, err := s.AddJoint(joint)
	s.accept(err)
	return id
}

// A law's calls are all valid, so a refusal is a breach.
func (s *sim) accept(err error) { s.expect(err == nil, "the engine refused a call: %v", err) }

func (s *sim) AddBody(id physics.BodyID, body physics.Body) { s.accept(s.FullEngine.AddBody(id, body)) }
func (s *sim) RemoveBody(id physics.BodyID)                 { s.accept(s.FullEngine.RemoveBody(id)) }
func (s *sim) SetState(id physics.BodyID, to physics.State) { s.accept(s.FullEngine.SetState(id, to)) }
func (s *sim) Step(seconds float64)                         { s.accept(s.FullEngine.Step(seconds)) }

// drop adds the ragdoll, leaning 15° to 90° any way, whose lowest point is 0.5 to 2 m above a place.
func (s *sim) drop(seed uint64, place v3) {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	lean := turn(xAxis, between(15, 90)*degree).Mul(turn(yAxis, between(0, 2*math.Pi)))
	pose := physics.Pose{Rotation: turn(yAxis, between(0, 2*math.Pi)).Mul(lean)}

	bodies, joints := s.lab.ragdoll.Place(pose)
	lowest := math.Inf(1)
	for _, body := range bodies {
		lowest = min(lowest, body.Position.Y()-body.Reach(body.Rotation, yAxis))
	}
	place[1] += between(0.5, 2) - lowest

	first := physics.BodyID(len(s.bodies))
	for _, body := range bodies {
		body.Position = body.Position.Add(place)
		s.add(body)
	}
	for _, joint := range joints {
		joint.A += first
		joint.B += first
		s.join(joint)
	}
}

// tower adds a column of cubes on the ground, each set off to alternate sides, and returns the top one.
func (s *sim) tower(count int, side, offset float64) (top physics.BodyID) {
	for i := range count {
		top = s.add(solid(cube(side), v3{offset * float64(i%2), side * (float64(i) + 0.5), 0}, 50*side))
	}
	return top
}

// pyramid adds rows of exactly touching cubes.
func (s *sim) pyramid(base int, side float64) {
	for row := range base {
		for i := range base - row {
			s.add(solid(cube(side), v3{float64(i) + float64(row)/2, float64(row) + 0.5, 0}.Mul(side), 50*side))
		}
	}
}

// run steps for a time, and calls each watcher after every step.
func (s *sim) run(seconds float64, watchers ...func()) {
	for range int(math.Round(seconds * s.hz)) {
		s.Step(1 / s.hz)
		for _, watch := range watchers {
			watch()
		}
	}
}

// settle steps until every body sleeps, which must happen within the given time.
func (s *sim) settle(seconds float64, watchers ...func()) {
	for tick := 0.0; tick < seconds*s.hz && s.awake() > 0; tick++ {
		s.run(1/s.hz, watchers...)
	}
	s.expect(s.awake() == 0, "%d bodies are awake after %g s", s.awake(), seconds)
}

func (s *sim) state(id physics.BodyID) physics.State { return s.States()[id] }

func (s *sim) snapshot() []physics.State { return slices.Clone(s.States()[:len(s.bodies)]) }

func (s *sim) setVelocity(id physics.BodyID, velocity v3) {
	state := s.state(id)
	state.Velocity = velocity
	s.SetState(id, state)
}

// dynamic yields each dynamic body with its current state.
func (s *sim) dynamic(yield func(physics.BodyID, *physics.State) bool) {
	for id := range s.bodies {
		if s.bodies[id].Dynamic() && !yield(physics.BodyID(id), &s.States()[id]) {
			return
		}
	}
}

func (s *sim) awake() (count int) {
	for _, state := range s.dynamic {
		if !state.Asleep {
			count++
		}
	}
	return count
}

// energy returns the total in joules, and the mass that holds it.
func (s *sim) energy() (joules, mass float64) {
	for id, state := range s.dynamic {
		inertia := s.bodies[id].Inertia()
		joules += physics.Energy(&inertia, state, s.gravity)
		mass += inertia.Mass
	}
	return joules, mass
}

func (s *sim) fastest() (speed float64) {
	for _, state := range s.dynamic {
		speed = max(speed, state.Velocity.Len())
	}
	return speed
}

// sunk returns how far the lowest body reaches below y = 0.
func (s *sim) sunk() (depth float64) {
	for id, state := range s.dynamic {
		depth = max(depth, s.bodies[id].Shape.Reach(state.Rotation, yAxis)-state.Position.Y())
	}
	return depth
}

func (s *sim) widestGap() float64 { return s.worstJoint((*physics.Joint).Gap) }

func (s *sim) pastLimits() float64 { return s.worstJoint((*physics.Joint).PastLimit) }

func (s *sim) worstJoint(measure func(j *physics.Joint, a, b *physics.Pose) float64) (worst float64) {
	states := s.States()
	for i := range s.joints {
		j := &s.joints[i]
		worst = max(worst, measure(j, &states[j.A].Pose, &states[j.B].Pose))
	}
	return worst
}

// peak follows the greatest value that a measure takes; its watch method is a watcher for run.
type peak struct {
	measure func() float64
	value   float64
}

func (p *peak) watch() { p.value = max(p.value, p.measure()) }

// drift follows the furthest that any body gets from where it is now.
func (s *sim) drift() *peak {
	start := s.snapshot()
	return &peak{measure: func() (distance float64) {
		for id, state := range s.dynamic {
			distance = max(distance, state.Position.Sub(start[id].Position).Len())
		}
		return distance
	}}
}

// gain follows the most energy gained from now on, in J/kg.
func (s *sim) gain() *peak {
	start, mass := s.energy()
	return &peak{measure: func() float64 {
		now, _ := s.energy()
		return (now - start) / mass
	}}
}

// rise follows the most that energy has risen above its lowest value so far, in J/kg.
func (s *sim) rise() *peak {
	gain, lowest := s.gain(), 0.0
	return &peak{measure: func() float64 {
		now := gain.measure()
		lowest = min(lowest, now)
		return now - lowest
	}}
}
