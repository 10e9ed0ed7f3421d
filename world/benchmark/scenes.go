package benchmark

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// pitch is the distance in metres between ragdolls that are dropped side by side.
const pitch = 2.5

// small is what a game has: a few ragdolls, a tower and a pyramid.
func small(b *builder) {
	n := b.count(8)
	places := grid(n, squareFor(2*n), pitch, pitch)
	for _, place := range places {
		b.dropRagdoll(place, b.between(1, 2), b.tilt(15, 75))
	}
	behind := places[0].Z - 5
	for level := range 10 {
		b.crate(vec.V{X: -4, Z: behind}, level)
	}
	b.pyramid(vec.V{X: 3, Z: behind}, 6)
}

// crowd has many small islands of joints.
func crowd(b *builder) {
	n := b.count(1000)
	for _, place := range grid(n, squareFor(n), pitch, pitch) {
		b.dropRagdoll(place, b.between(1, 3), b.tilt(5, 90))
	}
}

// pile is one island of joints and contacts: ragdolls in a pit, each layer lying across the last.
func pile(b *builder) {
	const spacing = 0.6
	n, rows := b.count(256), b.side(3, 1)
	layer := grid(2*rows*rows, 2*rows, 1, 2)
	b.walls(float64(2*rows)+0.4, vec.Mul(spacing, float64((n-1)/len(layer)+1))+1)
	for i := range n {
		level := i / len(layer)
		across := vec.Turn(yAxis, vec.Radians(float64(level%2*90)))
		lying := b.eitherWay(4).Mul(vec.Turn(xAxis, math.Pi/2)).Mul(b.eitherWay(15))
		b.ragdoll(across.Rotate(above(layer[i%len(layer)], vec.Mul(spacing, float64(level+1)))), across.Mul(lying))
	}
}

// pyramids has faces resting on faces.
func pyramids(b *builder) {
	n := b.count(100)
	for _, place := range grid(n, (squareFor(n)+1)/2, 12, 3) {
		b.pyramid(place, 10)
	}
}

// mixed pours spheres, capsules and boxes into a bin. None is so large that it starts in another.
func mixed(b *builder) {
	const density, jitter = 500, 0.03
	for i, place := range b.bin(b.count(4000), b.side(16, 2)) {
		var shape physics.Shape
		switch i % 3 {
		case 0:
			shape = physics.Sphere(b.between(0.22, 0.36))
		case 1:
			shape = physics.Capsule(b.between(0.16, 0.22), b.between(0.15, 0.25))
		default:
			shape = physics.Box(b.between(0.18, 0.27), b.between(0.18, 0.27), b.between(0.18, 0.27))
		}
		place = place.Add(vec.V{X: b.between(-jitter, jitter), Z: b.between(-jitter, jitter)})
		b.add(shape, density*shape.Volume(), place, b.tilt(0, 180))
	}
}

// tray has many contacts on one dynamic body.
func tray(b *builder) {
	n := b.count(1600)
	half := 0.35 * float64(squareFor(n))
	b.add(physics.Box(half, 0.25, half), float64(30*n), vec.V{Y: 0.25}, vec.Identity())
	for _, place := range grid(n, squareFor(n), 0.65, 0.65) {
		b.add(physics.Box(0.2, 0.2, 0.2), 10, above(place, b.between(0.75, 0.9)), b.turn(yAxis, 0, 90))
	}
}

// net is one island full of loops of joints: a square of balls that hangs from its rim.
func net(b *builder) {
	const mesh, height = 0.4, 6
	side, first, limit := b.side(50, 3), len(b.Bodies), vec.Radians(80)
	join := func(from, to int, axis vec.V) {
		if one, other := &b.Bodies[from], &b.Bodies[to]; one.Dynamic() || other.Dynamic() {
			anchor := vec.Of(one.Position).Lerp(vec.Of(other.Position), 0.5)
			frameA, frameB := physics.JointFrames(one.Pose, other.Pose, anchor.Mgl(), axis.Mgl(), axis.Mgl())
			b.Joints = append(b.Joints, physics.BallJoint(limit, -limit, limit).Between(physics.BodyID(from), frameA, physics.BodyID(to), frameB))
		}
	}
	for i, place := range grid(side*side, side, mesh, mesh) {
		row, column, ball := i/side, i%side, solid(physics.Sphere(0.15), 0, above(place, height), vec.Identity())
		if min(row, column) > 0 && max(row, column) < side-1 {
			ball.Mass, ball.Velocity[1] = 2, b.between(-1, 1)
		}
		b.Bodies = append(b.Bodies, ball)
		if column > 0 {
			join(first+i-1, first+i, xAxis)
		}
		if row > 0 {
			join(first+i-side, first+i, zAxis)
		}
	}
}

// rocks pours hulls of 16 points into a bin. Each is symmetric about its origin, which is thus its centre of mass.
func rocks(b *builder) {
	var shapes [16]physics.Shape
	for i := range shapes {
		tips := []vec.V{xAxis.Scale(0.33), yAxis.Scale(0.33), zAxis.Scale(0.33)}
		for range 5 {
			tips = append(tips, b.tilt(0, 180).Rotate(yAxis).Scale(b.between(0.35, 0.45)))
		}
		var points []mgl64.Vec3
		for _, tip := range tips {
			points = append(points, tip.Mgl(), tip.Scale(-1).Mgl())
		}
		shapes[i] = b.shape(physics.Hull(points))
	}
	for i, place := range b.bin(b.count(2000), b.side(12, 2)) {
		b.add(shapes[i%len(shapes)], 60, place, b.tilt(0, 180))
	}
}

// terrain drops ragdolls on hills of triangles.
func terrain(b *builder) {
	const cell, border = 0.5, 17
	n := b.count(400)
	side := squareFor(n)*int(pitch/cell) + border
	var vertices []mgl64.Vec3
	var triangles [][3]int32
	for i, place := range grid(side*side, side, cell, cell) {
		vertices = append(vertices, onHills(place).Mgl())
		if here, back := int32(i), int32(i-side); back >= 0 && i%side > 0 {
			triangles = append(triangles, [3]int32{back - 1, here - 1, back}, [3]int32{back, here - 1, here})
		}
	}
	b.add(b.shape(physics.Mesh(vertices, triangles)), 0, vec.V{}, vec.Identity())
	for _, place := range grid(n, squareFor(n), pitch, pitch) {
		b.dropRagdoll(onHills(place), b.between(1, 2), b.tilt(5, 90))
	}
}

func onHills(place vec.V) vec.V {
	alongX, _ := vec.SinCos(vec.Mul(0.45, place.X))
	_, alongZ := vec.SinCos(vec.Mul(0.35, place.Z))
	ripple, _ := vec.SinCos(place.Dot(vec.V{X: 1.7, Z: 1.1}))
	return above(place, 2+vec.Mul(0.9*alongX, alongZ)+vec.Mul(0.15, ripple))
}
