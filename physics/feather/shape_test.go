package feather

import (
	"math"
	"slices"
	"testing"

	"github.com/akmonengine/feather/actor"
	"github.com/akmonengine/feather/epa"
	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

var up = mgl64.Vec3{0, 1, 0}

// drawSunken draws a shape, turned any way, whose lowest point is the given depth below y = 0.
func drawSunken(t *rapid.T, depth float64) (physics.Body, *actor.RigidBody) {
	size := func(label string) float64 { return rapid.Float64Range(0.1, 2).Draw(t, label) }
	angle := func(label string) float64 { return rapid.Float64Range(-math.Pi, math.Pi).Draw(t, label) }
	x, y, z := size("x"), size("y"), size("z")
	shape := rapid.SampledFrom([]physics.Shape{physics.Sphere(x), physics.Capsule(x, y), physics.Box(x, y, z)}).Draw(t, "shape")
	def := solid(shape, mgl64.Vec3{}, 3)
	def.Rotation = mgl64.AnglesToQuat(angle("a"), angle("b"), angle("c"), mgl64.XYZ)
	def.Position[1] = shape.Reach(def.Rotation, up) - depth
	at := actor.Transform{Position: def.Position, Rotation: def.Rotation, InverseRotation: def.Rotation.Inverse()}
	return def, actor.NewRigidBody(at, newShape(&def, vec.V{}), actor.BodyTypeDynamic, def.Mass/shape.Volume())
}

func TestShapesAgreeWithTheVocabulary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		def, b := drawSunken(t, 0)
		if mass := b.Material.GetMass(); math.Abs(mass-def.Mass) > 1e-9 {
			t.Fatalf("mass %v, want %v", mass, def.Mass)
		}
		if got, want := b.InertiaLocal.Diag(), def.Inertia().Moments; got.Sub(want).Len() > 1e-9 {
			t.Fatalf("moments %v, want %v", got, want)
		}
		if bottom, support := b.Shape.GetAABB().Min.Y(), b.SupportWorld(up.Mul(-1)).Y(); math.Abs(bottom)+math.Abs(support) > 1e-9 {
			t.Fatalf("the bounds end at %v and the support at %v, want both at 0", bottom, support)
		}
	})
}

// feather's own contact geometry was written apart from package collide's, so each checks the other.
func TestContactsAgreeWithFeathersGeometry(t *testing.T) {
	const depth, tolerance = 0.002, 1e-4
	floor := rigid(&actor.Box{HalfExtents: ground.Shape.Core}, actor.BodyTypeStatic, ground.Position)
	rapid.Check(t, func(t *rapid.T) {
		def, b := drawSunken(t, depth)
		e := New(earth)
		must(e.AddBody(0, ground))
		must(e.AddBody(1, def))
		e.world.World.Begin(tick)
		ours := e.AppendContacts(nil)
		found := func(p mgl64.Vec3) bool {
			return slices.ContainsFunc(ours, func(c physics.Contact) bool {
				return math.Hypot(c.Point.X()-p.X(), c.Point.Z()-p.Z()) < tolerance
			})
		}

		touching, onPlane := b.Shape.CollideWithPlane(up, 0, b.Transform)
		if !touching || slices.ContainsFunc(onPlane, func(p actor.ContactPoint) bool { return !found(p.Position) }) {
			t.Fatalf("CollideWithPlane finds %v, and collide %v", onPlane, ours)
		}
		for _, p := range epa.GenerateManifold(floor, b, up, depth) {
			if p.Position.Y() < 0 && !found(p.Position) {
				t.Fatalf("GenerateManifold finds %v, and collide %v", p.Position, ours)
			}
		}
	})
}
