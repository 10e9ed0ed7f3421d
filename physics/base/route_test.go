package base

import (
	"errors"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/ragdoll"
)

type layout struct {
	bodies []physics.Body
	joints []physics.Joint
}

func (l *layout) add(shape physics.Shape, position mgl64.Vec3, mass float64) physics.BodyID {
	l.bodies = append(l.bodies, physics.Body{Shape: shape, State: physics.State{Pose: physics.At(position)}, Mass: mass})
	return physics.BodyID(len(l.bodies) - 1)
}

// chain hangs links of 1 kg from a post, with a load on the end, and may fix that to a second post.
func chain(links int, load float64, fixed bool, joint physics.Joint) (l layout) {
	up, down := physics.At(mgl64.Vec3{0, 0.2, 0}), physics.At(mgl64.Vec3{0, -0.2, 0})
	last := l.add(physics.Sphere(0.15), mgl64.Vec3{}, 0)
	hang := func(mass float64) {
		next := l.add(physics.Sphere(0.15), mgl64.Vec3{0, -0.4 * float64(last+1), 0}, mass)
		l.joints, last = append(l.joints, joint.Between(last, down, next, up)), next
	}
	for range links {
		hang(1)
	}
	if hang(load); fixed {
		hang(0)
	}
	return l
}

// copies returns so many of a layout, side by side.
func (l layout) copies(count int) (all layout) {
	for i := range count {
		first := physics.BodyID(len(all.bodies))
		for _, body := range l.bodies {
			body.Position[0] += 5 * float64(i)
			all.bodies = append(all.bodies, body)
		}
		for _, joint := range l.joints {
			joint.A, joint.B = joint.A+first, joint.B+first
			all.joints = append(all.joints, joint)
		}
	}
	return all
}

func column(levels int, height float64) (l layout) {
	for i := range levels {
		l.add(physics.Box(0.5, height/2, 0.5), mgl64.Vec3{0, height * float64(i), 0}, float64(min(i, 1)))
	}
	return l
}

// poles stand side by side.
func poles(count int) (l layout) {
	for i := range count {
		l.add(physics.Capsule(0.01, 1), mgl64.Vec3{0.02 * float64(i), 0, 0}, 1)
	}
	return l
}

// begin starts a step of the layout.
func (l layout) begin(t *testing.T) *Stepper {
	e, s := New(mgl64.Vec3{0, -9.81, 0}, Options{})
	for id, body := range l.bodies {
		if err := e.AddBody(physics.BodyID(id), body); err != nil {
			t.Fatal(err)
		}
	}
	for _, joint := range l.joints {
		if _, err := e.AddJoint(joint); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Begin(1.0 / 60); err != nil {
		t.Fatal(err)
	}
	return s
}

// The exact solver is many times slower, so it matters as much what stays away from it as what goes there.
func TestOnlyHardIslandsGoToTheExactSolver(t *testing.T) {
	var figure, flailing layout
	figure.bodies, figure.joints = ragdoll.Humanoid().Place(physics.At(mgl64.Vec3{}))
	flailing.bodies, flailing.joints = ragdoll.Humanoid().Place(physics.At(mgl64.Vec3{}))
	flailing.bodies[5].Spin = mgl64.Vec3{200, 0, 0}
	ball, free := physics.Joint{}, physics.Joint{Linear: [3]physics.Axis{{Motion: physics.Free}, {Motion: physics.Free}, {Motion: physics.Free}}}
	burdened := func(mass float64) layout {
		l := figure.copies(1)
		head := l.bodies[ragdoll.Humanoid().Index("head")]
		l.add(physics.Sphere(0.2), head.Position.Add(mgl64.Vec3{0, 0.2 + head.BoundingRadius(), 0}), mass)
		return l
	}
	bouncing := burdened(5)
	ballAbove := &bouncing.bodies[len(bouncing.bodies)-1]
	ballAbove.Restitution, ballAbove.Velocity = 1, mgl64.Vec3{0, -1, 0}
	rolling := func(l layout) layout {
		l.bodies[1].RollingFriction = 0.05
		return l
	}
	touching := column(2, 1)
	touching.bodies[1].Shape = physics.Sphere(0.5)
	falling := column(11, 0.05)
	for i := range falling.bodies {
		falling.bodies[i].Position[1] *= 2
		falling.bodies[i].Velocity[1] = -4 * float64(i)
		falling.bodies[i].Upright = true // or a blow at such speeds could spin them
	}
	beads := chain(30, 1, false, ball)
	for i := range beads.bodies {
		inertia := mgl64.Diag3(beads.bodies[i].Inertia().Moments)
		beads.bodies[i].Shape, beads.bodies[i].InertiaTensor = physics.Sphere(0.02), &inertia
	}
	for name, c := range map[string]struct {
		layout
		exact bool
	}{
		"a ragdoll":                     {figure, false},
		"a flailing ragdoll":            {flailing, false},
		"a short chain":                 {chain(5, 1, false, ball), false},
		"a bridge":                      {chain(30, 1, true, physics.HingeJoint(-math.Pi, math.Pi)), false},
		"joints that only part":         {chain(5, 100, false, free), false},
		"boards still falling":          {falling, false},
		"a tower of crates":             {column(11, 1), false},
		"many long ropes":               {chain(30, 1, false, ball).copies(5), false},
		"a few long ropes":              {chain(30, 1, false, ball).copies(4), true},
		"many long beams":               {chain(30, 1, false, physics.HingeJoint(-1, 1)).copies(5), true},
		"many heavy loads":              {chain(5, 100, false, ball).copies(30), true},
		"many ropes of beads":           {beads.copies(5), true},
		"a heavy load":                  {chain(5, 100, false, ball), true},
		"a long rope":                   {chain(30, 1, false, ball), true},
		"a loaded bridge":               {chain(8, 100, true, ball), true},
		"crates with rolling friction":  {rolling(column(3, 1)), false},
		"balls with rolling friction":   {rolling(touching), true},
		"a few bouncing ragdolls":       {bouncing.copies(18), true},
		"a crowd of bouncing ragdolls":  {bouncing.copies(19), false},
		"a few crushed ragdolls":        {burdened(1000).copies(18), true},
		"a crowd of crushed ragdolls":   {burdened(1000).copies(19), false},
		"a crowd of flattened ragdolls": {burdened(5000).copies(19), true},
		"a weld":                        {chain(1, 1, false, physics.WeldJoint()), true},
		"a pole":                        {poles(1), true},
		"a bundle of poles":             {poles(largestStack), true},
		"a heap of poles":               {poles(largestStack + 1), false},
		"a stack of boards":             {column(11, 0.05), true},
	} {
		s := c.begin(t)
		if exact := len(s.Awake()) == 0; exact != c.exact {
			t.Errorf("%s: exact is %v, want %v", name, exact, c.exact)
		}
	}
}

func TestAPoleBringsNoEnergyToAHeapByItsAddedInertia(t *testing.T) {
	l := poles(largestStack)
	l.bodies[0].Spin = mgl64.Vec3{0, 50, 0}
	s := l.begin(t)
	s.End(1.0/60, 0)
	spin := s.Principal()[0].Spin
	if err := errors.Join(s.engine.AddBody(largestStack, poles(largestStack + 1).bodies[largestStack]), s.Begin(1.0/60)); err != nil {
		t.Fatal(err)
	}
	before, after := spin.Y()*s.engine.traits[0].moments.Y, s.Principal()[0].Spin.Y()*s.Moments(0).Y
	if s.Taken(0) || before == 0 || math.Abs(after/before-1) > 1e-3 {
		t.Errorf("its angular momentum went from %g to %g, and exact is %v", before, after, s.Taken(0))
	}
}

func TestRopesGoBackToTheExactSolverOnceTheyAreFew(t *testing.T) {
	l := chain(30, 1, false, physics.Joint{}).copies(5)
	s := l.begin(t)
	s.End(1.0/60, 0)
	for id := range physics.BodyID(len(l.bodies) / 5) {
		if err := s.engine.RemoveBody(id); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Begin(1.0 / 60); err != nil || len(s.Awake()) > 0 {
		t.Errorf("the engine's own solver has %d bodies, and the error is %v", len(s.Awake()), err)
	}
}

func TestABouncyBodyGoesToTheExactSolverOnlyToBounce(t *testing.T) {
	for name, c := range map[string]struct {
		restitution, height, toWall float64
		velocity, spin              mgl64.Vec3
		exact                       bool
	}{
		"at rest":                     {restitution: 0.8, toWall: 5},
		"sliding":                     {restitution: 0.8, toWall: 5, velocity: mgl64.Vec3{3, 0, 0}},
		"high in the air":             {restitution: 0.8, toWall: 5, height: 2, velocity: mgl64.Vec3{0, -3, 0}},
		"leaving the floor":           {restitution: 0.8, toWall: 5, height: 0.005, velocity: mgl64.Vec3{0, 3, 0}},
		"settling":                    {restitution: 0.8, toWall: 5, velocity: mgl64.Vec3{0, -0.05, 0}},
		"landing with little rebound": {restitution: 0.1, toWall: 5, height: 0.02, velocity: mgl64.Vec3{0, -3, 0}},
		"landing":                     {restitution: 0.8, toWall: 5, height: 0.02, velocity: mgl64.Vec3{0, -3, 0}, exact: true},
		"turning into the floor":      {restitution: 0.8, toWall: 5, height: 0.005, spin: mgl64.Vec3{0, 0, 3}, exact: true},
		"creeping into a wall":        {restitution: 0.1, toWall: 0.0005, velocity: mgl64.Vec3{0.05, 0, 0}, exact: true},
	} {
		var l layout
		l.add(physics.Box(20, 1, 20), mgl64.Vec3{0, -1, 0}, 0)
		l.add(physics.Box(1, 5, 5), mgl64.Vec3{1.5 + c.toWall, 0, 0}, 0)
		crate := l.add(physics.Box(0.5, 0.5, 0.5), mgl64.Vec3{0, 0.5 + c.height, 0}, 10)
		l.bodies[crate].Velocity, l.bodies[crate].Spin = c.velocity, c.spin
		for i := range l.bodies {
			l.bodies[i].Restitution = c.restitution
		}
		if exact := l.begin(t).Taken(crate); exact != c.exact {
			t.Errorf("%s: exact is %v, want %v", name, exact, c.exact)
		}
	}
}

func TestOnlyALargeLooseHeapHasItsContactsSwept(t *testing.T) {
	bouncing := func(count int, firstMass float64) (l layout) {
		for i := range count {
			l.add(physics.Sphere(0.1), mgl64.Vec3{0, -0.2 * float64(i), 0}, 1)
			l.bodies[i].Restitution = 0.8
		}
		l.bodies[0].Mass, l.bodies[0].Velocity = firstMass, mgl64.Vec3{0, -1, 0}
		return l
	}
	jointed := poles(100)
	jointed.joints = []physics.Joint{{A: 0, B: 99}}
	for name, c := range map[string]struct {
		layout
		heap bool
	}{
		"many poles":            {poles(100), true},
		"a few poles":           {poles(smallIsland), false},
		"some bouncing balls":   {bouncing(fewBodies+1, 1), true},
		"a few bouncing balls":  {bouncing(fewBodies, 1), false},
		"some that are crushed": {bouncing(fewBodies+1, 100), false},
		"poles and a joint":     {jointed, false},
		"a stack of boards":     {column(100, 0.05), false},
	} {
		s := c.begin(t)
		if len(s.islands) != 1 {
			t.Fatalf("%s: the exact solver has %d islands", name, len(s.islands))
		}
		if s.islands[0].Heap != c.heap {
			t.Errorf("%s: heap is %v, want %v", name, !c.heap, c.heap)
		}
	}
}
