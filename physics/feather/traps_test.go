package feather

import (
	"math"
	"slices"
	"testing"

	stock "github.com/akmonengine/feather"
	"github.com/akmonengine/feather/actor"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// Each test here first shows a trap in feather itself, so that it fails once a newer feather makes
// the workaround needless, and then shows that the engine avoids it.

func require(t *testing.T, holds bool, format string, args ...any) {
	t.Helper()
	if !holds {
		t.Fatalf(format, args...)
	}
}

const mended = "feather no longer has this trap"

func rigid(shape actor.ShapeInterface, kind actor.BodyType, position mgl64.Vec3) *actor.RigidBody {
	at := actor.Transform{Position: position, Rotation: mgl64.QuatIdent(), InverseRotation: mgl64.QuatIdent()}
	return actor.NewRigidBody(at, shape, kind, 1000)
}

// coast takes a lone RigidBody through a second of substeps.
func coast(b *actor.RigidBody) {
	for range 60 * substeps {
		b.Integrate(tick/substeps, mgl64.Vec3{})
		b.Update(tick / substeps)
	}
}

// simulate returns the bodies' states after one second.
func simulate(gravity mgl64.Vec3, bodies ...physics.Body) []physics.State {
	e := New(gravity)
	for id, body := range bodies {
		must(e.AddBody(physics.BodyID(id), body))
	}
	advance(e, 60)
	return e.States()
}

var ground = solid(physics.Box(500, 500, 500), mgl64.Vec3{0, -500, 0}, 0)

func TestTrapUpdateBrakesSpin(t *testing.T) {
	b := rigid(&actor.Sphere{Radius: 1}, actor.BodyTypeDynamic, mgl64.Vec3{})
	b.AngularVelocity = mgl64.Vec3{0, 50, 0}
	coast(b)
	require(t, b.AngularVelocity.Y() < 40, mended)

	ball := solid(physics.Sphere(1), mgl64.Vec3{}, 1)
	ball.Spin = mgl64.Vec3{0, 50, 0}
	spin := simulate(mgl64.Vec3{}, ball)[0].Spin.Y()
	require(t, math.Abs(spin-50) < 1e-6, "the spin fell to %v", spin)
}

// A marble turns by several radians in a substep, where turns are far from adding as vectors do.
func TestAFastMarbleRollsOnAtFiveSeventhsOfItsSpeed(t *testing.T) {
	for _, speed := range []float64{3, 5} {
		e := New(earth)
		must(e.AddBody(0, ground))
		marble := solid(physics.Sphere(0.002), mgl64.Vec3{0, 0.002, 0}, 1e-4)
		marble.Velocity = mgl64.Vec3{speed, 0, 0}
		must(e.AddBody(1, marble))
		advance(e, 60)
		rolling := e.States()[1].Velocity.X()
		require(t, math.Abs(rolling/speed-5.0/7) < 0.01, "from %v m/s it rolls on at %v", speed, rolling)
	}
}

func TestTrapIntegrateHasNoGyroscopicTerm(t *testing.T) {
	size, spin := mgl64.Vec3{0.1, 0.3, 0.5}, mgl64.Vec3{1, 4, 1}
	b := rigid(&actor.Box{HalfExtents: size}, actor.BodyTypeDynamic, mgl64.Vec3{})
	b.AngularVelocity = spin
	coast(b)
	require(t, b.AngularVelocity.Normalize().Sub(spin.Normalize()).Len() < 1e-6, mended)

	box := solid(physics.Box(size.Elem()), mgl64.Vec3{}, 1)
	box.Spin = spin
	require(t, simulate(mgl64.Vec3{}, box)[0].Spin.Sub(spin).Len() > 0.1, "the axis of spin never moved")
}

func TestTrapSmallBodiesCannotTurn(t *testing.T) {
	b := rigid(&actor.Sphere{Radius: 0.005}, actor.BodyTypeDynamic, mgl64.Vec3{})
	require(t, b.InverseInertiaLocal == mgl64.Mat3{}, mended)

	marble := solid(physics.Sphere(0.005), mgl64.Vec3{0, 0.005, 0}, b.Material.GetMass())
	marble.Velocity = mgl64.Vec3{0.7, 0, 0}
	spin := simulate(earth, ground, marble)[1].Spin.Len()
	require(t, math.Abs(spin-100) < 2, "the marble rolls at %v rad/s, want 100", spin)
}

func TestTrapNewTransformHasNoInverseRotation(t *testing.T) {
	require(t, actor.NewTransform().InverseRotation == mgl64.Quat{}, mended)

	slab := solid(physics.Box(2, 0.1, 2), mgl64.Vec3{}, 0)
	slab.Rotation = mgl64.QuatRotate(math.Pi/2, mgl64.Vec3{0, 0, 1})
	height := simulate(earth, slab, solid(physics.Sphere(0.5), mgl64.Vec3{0, 3, 0}, 1))[1].Position.Y()
	require(t, math.Abs(height-2.5) < 1e-3, "the ball rests at %v on the upended slab, want 2.5", height)
}

func TestTrapAShapeHoldsItsBodysBounds(t *testing.T) {
	shared := &actor.Sphere{Radius: 1}
	first := rigid(shared, actor.BodyTypeDynamic, mgl64.Vec3{})
	rigid(shared, actor.BodyTypeDynamic, mgl64.Vec3{9, 0, 0})
	require(t, !first.Shape.GetAABB().ContainsPoint(first.Transform.Position), mended)

	def := solid(physics.Sphere(1), mgl64.Vec3{}, 1)
	require(t, newBody(0, &def, vec.V{}).rigid.Shape != newBody(1, &def, vec.V{}).rigid.Shape, "two bodies share a shape")
}

func TestTrapStaticBodiesStartFrictionless(t *testing.T) {
	require(t, rigid(&actor.Sphere{Radius: 1}, actor.BodyTypeStatic, mgl64.Vec3{}).Material.StaticFriction == 0, mended)
	require(t, newBody(0, &ground, vec.V{}).rigid.Material.StaticFriction == ground.Friction, "the ground lost its friction")
}

func TestTrapZeroDensityTurnsToNaN(t *testing.T) {
	b := actor.NewRigidBody(actor.NewTransform(), &actor.Sphere{Radius: 1}, actor.BodyTypeDynamic, 0)
	b.Integrate(tick, earth)
	require(t, !vec.Of(b.Velocity).Finite(), mended)

	deck := solid(physics.Box(2, 0.5, 2), mgl64.Vec3{}, 0)
	deck.Kinematic, deck.Velocity = true, mgl64.Vec3{0, 1, 0}
	height := simulate(earth, deck, solid(physics.Sphere(0.5), mgl64.Vec3{0, 1, 0}, 1))[1].Position.Y()
	require(t, math.Abs(height-2) < 1e-3, "a massless deck lifted the ball to %v, want 2", height)
}

// slideOnStockWorld returns a box that has slid for a second on a plane in feather's own World.
func slideOnStockWorld(speed float64) *actor.RigidBody {
	floor := rigid(&actor.Plane{Normal: mgl64.Vec3{0, 1, 0}}, actor.BodyTypeStatic, mgl64.Vec3{})
	box := rigid(&actor.Box{HalfExtents: mgl64.Vec3{0.5, 0.5, 0.5}}, actor.BodyTypeDynamic, mgl64.Vec3{0, 0.5, 0})
	box.Velocity = mgl64.Vec3{speed, 0, 0}
	world := stock.World{Gravity: earth, Substeps: substeps, SpatialGrid: stock.NewSpatialGrid(4, 64), Events: stock.NewEvents()}
	for _, b := range []*actor.RigidBody{floor, box} {
		b.Material.StaticFriction, b.Material.DynamicFriction = 0.6, 0.6
		world.AddBody(b)
	}
	for range 60 {
		world.Step(tick)
	}
	return box
}

func TestTrapContactConstraintBarelyGrips(t *testing.T) {
	const speed, stopsAfter = 4, 4 * 4 / (2 * 0.6 * 9.81)
	require(t, slideOnStockWorld(speed).Transform.Position.X() > 2*stopsAfter, mended)

	box := solid(physics.Box(0.5, 0.5, 0.5), mgl64.Vec3{0, 0.5, 0}, 1000)
	box.Velocity = mgl64.Vec3{speed, 0, 0}
	slid := simulate(earth, ground, box)[1].Position.X()
	require(t, math.Abs(slid-stopsAfter) < 0.02, "the box slid %v m, want %v", slid, stopsAfter)
}

func TestTrapSleepIsBodyByBody(t *testing.T) {
	b := rigid(&actor.Sphere{Radius: 0.5}, actor.BodyTypeDynamic, mgl64.Vec3{0, 1.5, 0})
	b.Sleep()
	world := stock.World{Gravity: earth, Substeps: substeps, SpatialGrid: stock.NewSpatialGrid(4, 64), Events: stock.NewEvents()}
	support := rigid(&actor.Box{HalfExtents: mgl64.Vec3{0.5, 0.5, 0.5}}, actor.BodyTypeStatic, mgl64.Vec3{0, 0.5, 0})
	world.AddBody(b)
	world.AddBody(support)
	world.RemoveBody(support)
	world.Step(tick)
	require(t, b.IsSleeping, mended)

	e := New(earth)
	must(e.AddBody(0, ground))
	must(e.AddBody(1, solid(physics.Sphere(0.5), mgl64.Vec3{0, 0.5, 0}, 1)))
	advance(e, 60)
	require(t, e.States()[1].Asleep, "the ball never slept")
	must(e.RemoveBody(0))
	must(e.Step(tick))
	require(t, e.States()[1].Velocity.Y() < 0, "the ball floats")
}

// feather's World lists contacts in the order that its goroutines finish. That cannot be shown to
// order, so this trap has only its second half.
func TestTrapContactOrderVaries(t *testing.T) {
	a, b := yard(), yard()
	advance(a, 90)
	advance(b, 90)
	require(t, slices.Equal(a.States(), b.States()), "two equal runs differ")
}

func TestTrapContactGeometryAllocates(t *testing.T) {
	box := rigid(&actor.Box{HalfExtents: mgl64.Vec3{1, 1, 1}}, actor.BodyTypeDynamic, mgl64.Vec3{0, 0.9, 0})
	require(t, testing.AllocsPerRun(10, func() { box.Shape.CollideWithPlane(mgl64.Vec3{0, 1, 0}, 0, box.Transform) }) > 0, mended)

	e := yard()
	e.AllowSleep(false)
	advance(e, 240)
	count := testing.AllocsPerRun(1, func() { advance(e, 20) })
	require(t, count == 0, "20 steady ticks made %v allocations", count)
}
