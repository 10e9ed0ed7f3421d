package scene

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene/model"
)

const (
	dropShare       = 0.25 // of its size, from which a rig falls on the floor
	dropLean        = 0.2  // rad; on straight legs a figure could stay standing
	droppedRagdolls = 5    // ragdolls that are dropped on a level
	dropSpacing     = 1.5  // m between them, and under them
)

// loadModel makes a scene around a model file, by adding what the file lacks for something to happen.
func loadModel(path string) (*Scene, error) {
	m, err := readModel(path, model.Options{})
	if err != nil {
		return nil, err
	}
	s := &Scene{Name: titleOf(path), Gravity: earthGravity, Notes: m.Notes, staged: true}
	if m.Gravity != nil {
		s.Gravity = *m.Gravity
	}
	b := builder{assembly: assembly{bodies: m.Bodies, joints: m.Joints}}
	switch {
	case !slices.ContainsFunc(b.bodies, moves):
		b.addGroundIfSmall()
		b.addVisitors(m.Bodies)
	case !slices.Contains(b.ground(), true):
		b.addFloor()
	}
	if b.toppleIfBalanced(s.Gravity) {
		s.Notes = append(s.Notes, printable(path+": it stands balanced, and would never fall by itself, so it starts with a slight push"))
	}
	s.Bodies, s.Joints, s.Camera = b.bodies, b.joints, b.camera()
	for i := range s.Bodies {
		if why := beyondLimits(&s.Bodies[i]); why != "" {
			return nil, &Error{File: path, Cause: fmt.Sprintf("%q does not fit in a scene: %s", s.Bodies[i].Name, why)}
		}
	}
	return s, nil
}

func moves(b Body) bool {
	return b.Dynamic() || b.Mover != nil || b.Kinematic && (b.Velocity != mgl64.Vec3{} || b.Spin != mgl64.Vec3{})
}

// addFloor puts a floor under the bodies, with its top at y = 0. They fall on it unless some are fixed.
func (b *builder) addFloor() {
	loose := !slices.ContainsFunc(b.bodies, func(body Body) bool { return !body.Dynamic() })
	if loose && len(b.joints) > 0 {
		b.shift(physics.Pose{Rotation: b.lean().Mgl()})
	}
	box := boundsOf(b.bodies)
	lift := max(0, -box.low.Y)
	if loose {
		lift = vec.Mul(dropShare, box.size()) - box.low.Y
	}
	b.shift(physics.At(vec.V{Y: lift}.Mgl()))
	b.addSlab(box, 0)
}

// addGroundIfSmall puts a floor under a level that is too small to lie on, or has nothing solid.
func (b *builder) addGroundIfSmall() {
	const roomy = 4 // m
	box := boundsOf(b.bodies)
	if min(box.high.X-box.low.X, box.high.Z-box.low.Z) < roomy || !slices.Contains(b.ground(), true) {
		b.addSlab(box, box.low.Y)
	}
}

// addSlab adds a floor that reaches well past a box, with its top at a height.
func (b *builder) addSlab(box bounds, top float64) {
	half, centre := min(max(50, vec.Mul(2, box.size())), MaxSize), box.centre()
	floor := physics.Body{Shape: physics.Box(half, 5, half), Friction: defaultFriction}
	floor.Pose = physics.At(vec.V{X: math.Round(centre.X), Y: top - 5, Z: math.Round(centre.Z)}.Mgl())
	b.bodies = append(b.bodies, Body{Body: floor, Name: "floor"})
}

// lean returns how to tip a rig as it is dropped. A character goes far enough to land on its back, and an animal on its
// side, since from upright they would end sitting or with their legs splayed.
func (b *builder) lean() vec.Q {
	const sprawl = 0.8 // rad
	backwards, f := vec.V{X: -1, Z: 0.3}.Unit(), b.bodies[0].Figure
	if f == nil {
		return vec.Turn(backwards, dropLean)
	}
	if box := boundsOf(b.bodies); f.PartAs(ragdoll.Pelvis) < 0 && box.high.Z-box.low.Z > box.high.X-box.low.X {
		return vec.Turn(vec.V{X: -0.2, Z: 1}.Unit(), sprawl)
	}
	return vec.Turn(vec.V{X: -1, Z: -0.3}.Unit(), sprawl) // across the camera's view
}

// shift moves every body as one.
func (a *assembly) shift(by physics.Pose) {
	for i := range a.bodies {
		a.bodies[i].Pose = by.Mul(a.bodies[i].Pose)
	}
}

// addVisitors drops ragdolls where a level has something to land on, near its middle if it can.
func (b *builder) addVisitors(level []Body) {
	const tries = 400
	box, random := boundsOf(level), newRandomSource(1)
	p := &pattern{assembly: humanoid(), at: &value{source: &source{}}, rig: "humanoid"}
	var spots []vec.V
	for try := 0; try < tries && len(spots) < droppedRagdolls; try++ {
		share := float64(try) / tries
		spot, found := landing(level, box.centre().Add(random.inCube().Times(box.high.Sub(box.low)).Scale(share/2)), box.high.Y+1)
		if found && !slices.ContainsFunc(spots, func(other vec.V) bool { return other.Sub(spot).Len() < dropSpacing }) {
			spots = append(spots, spot)
		}
	}
	if len(spots) == 0 {
		spots = append(spots, vec.V{X: box.centre().X, Y: box.high.Y, Z: box.centre().Z})
	}
	for i, spot := range spots {
		lean := random.heading().Mul(vec.Turn(vec.V{X: 1}, dropLean))
		b.place(p, physics.Pose{Position: spot.Add(up.Scale(dropSpacing)).Mgl(), Rotation: lean.Mgl()}, "visitor "+strconv.Itoa(i+1))
	}
}

// landing returns the highest point of a level that is straight above or below another.
func landing(level []Body, point vec.V, top float64) (spot vec.V, found bool) {
	point.Y = top
	nearest := math.Inf(1)
	for i := range level {
		if distance, _, hit := level[i].Ray(&level[i].Pose, point.Mgl(), up.Scale(-1).Mgl()); hit && !level[i].Ghost {
			nearest, found = min(nearest, distance), true
		}
	}
	point.Y -= nearest
	return point, found
}

// camera takes in what moves, what that is jointed to, and the ground under it where it will land.
func (a *assembly) camera() *Camera {
	const largestFixture = 2 // m of radius; a fixed body that is larger is scenery, whatever hangs from it
	var level []Body
	box := boundsOf(nil)
	for i, isGround := range a.ground() {
		if body := &a.bodies[i]; isGround && !moves(*body) {
			level = append(level, *body)
		} else if moves(*body) || !body.Ghost && body.BoundingRadius() < largestFixture {
			box.add(body)
		}
	}
	if spot, found := landing(level, box.centre(), box.centre().Y); found {
		box.low.Y = min(box.low.Y, spot.Y)
	}
	size := max(box.size(), 0.05)
	if a.bodies[0].Figure != nil {
		size = vec.Mul(size, 1.3) // leaning makes its bounds smaller than it is
	}
	target := box.centre()
	target.Y = box.low.Y + vec.Mul(0.38, box.high.Y-box.low.Y)
	camera := &Camera{Position: target.Add(vec.V{X: 1, Y: 0.65, Z: 1.6}.Scale(size)).Mgl(), Target: target.Mgl()}
	if !distances.holdsAll(camera.Position) || !distances.holdsAll(camera.Target) {
		return nil
	}
	return camera
}
