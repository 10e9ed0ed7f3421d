package feather

import (
	"math"

	"github.com/akmonengine/feather/constraint"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// returnRate, in rad/s, is how fast a joint that was made past a limit is eased back.
const returnRate = 3.0

// jointCache is what lasts of a joint from step to step.
type jointCache struct {
	anchorA, anchorB   vec.V
	frameA, frameB     vec.Q // frameA is turned to the middle of the range of twist
	hinged             bool
	swings, twists     limit
	friction, strength float64
	slip               vec.V   // its friction's; a hinge has only Z
	slop               float64 // an angle past the limits that is allowed for now
	force              vec.V   // what its pin last carried
	torque             vec.V   // the running mean of what its limits and axis carry
	load               physics.Load
}

func newJointCache(def *physics.Joint, a, b *physics.Pose) jointCache {
	low, high := def.Twist()
	middle := vec.Turn(vec.V{Z: 1}, (low+high)/2)
	return jointCache{
		anchorA: vec.Of(def.FrameA.Position), frameA: vec.OfQuat(def.FrameA.Rotation).Mul(middle),
		anchorB: vec.Of(def.FrameB.Position), frameB: vec.OfQuat(def.FrameB.Rotation),
		hinged: def.Kind() != physics.Ball, swings: newLimit(def.Swing()), twists: newLimit((high - low) / 2),
		friction: def.Friction, strength: def.Strength, slop: def.PastLimit(a, b),
	}
}

// forget clears what goes stale while the exact solver has the joint.
func (c *jointCache) forget() {
	c.slip, c.force, c.torque, c.load = vec.V{}, vec.V{}, vec.V{}, physics.Load{}
}

// limit is a largest angle, held as a quaternion holds it: by the sine and cosine of its half.
type limit struct {
	sin, cos float64
	applies  bool
}

func newLimit(angle float64) limit {
	sin, cos := vec.SinCos(angle / 2)
	return limit{sin, cos, angle < math.Pi}
}

// clearance returns 2·sin((limit − φ)/2) for an angle φ given in the same way. Near the limit, that is
// the angle left.
func (l limit) clearance(sin, cos float64) float64 {
	if !l.applies {
		return math.Inf(1)
	}
	return 2 * (l.sin*cos - l.cos*sin)
}

// joint is a joint at work: a pin, and a hinge or a socket.
type joint struct {
	pair
	*jointCache
	pin    pin
	hinge  hinge
	socket socket
}

// begin takes up a joint for this step.
func (j *joint) begin(bodies pair, cache *jointCache, h float64) {
	j.pair, j.jointCache, j.pin.impulse = bodies, cache, cache.force.Scale(h*h)
	j.a.scaleInertia(j.torque, h)
	j.b.scaleInertia(j.torque, h)
}

// appendParts lists the joint's constraints for this substep.
//
// It splits the rotation from frame A to frame B into a twist about z and then a swing about an axis in the
// xy plane. For q = (x, y, z, w) with w ≥ 0, and c = √(z² + w²):
//
//	twist = (0, 0, z, w)/c    swing = q·twist⁻¹ = (sx, sy, 0, c)
//
// Turning about (sx, sy, 0) widens the swing. The twist's gradient is (sy/c, −sx/c, 1).
func (j *joint) appendParts(parts []constraint.Constraint, h float64) []constraint.Constraint {
	j.pin.set(j.pair, j.a.axes.toWorld(j.anchorA), j.b.axes.toWorld(j.anchorB), j.strength, h)
	j.slop = vec.Clamp(j.slop-returnRate*h, 0, j.slop)

	frame := j.a.rotation.Mul(j.frameA)
	q := frame.Inverse().Mul(j.b.rotation.Mul(j.frameB))
	if q.W < 0 {
		q = vec.Q{V: q.V.Scale(-1), W: -q.W}
	}
	c := math.Sqrt(q.V.Z*q.V.Z + q.W*q.W)
	overC := reciprocal(c)
	sin, cos := q.V.Z*overC, q.W*overC
	swing := vec.V{X: q.V.X*cos - q.V.Y*sin, Y: q.V.Y*cos + q.V.X*sin}
	inwards, clearance := -math.Copysign(1, sin), j.twists.clearance(math.Abs(sin), cos)+j.slop

	var axes basis
	axes.set(frame)
	if j.hinged {
		j.hinge.set(j.pair, j.jointCache, axes.z, axes.toWorld(swing.Scale(2)), h)
		j.hinge.inwards, j.hinge.clearance = inwards, clearance
		return append(parts, &j.pin, &j.hinge)
	}
	length := swing.Len()
	j.socket.set(j.pair, j.jointCache, h)
	j.socket.stops[0].set(axes.toWorld(swing).Scale(-reciprocal(length)), j.swings.clearance(length, c)+j.slop)
	j.socket.stops[1].set(axes.toWorld(vec.V{X: swing.Y * overC, Y: -swing.X * overC, Z: 1}).Scale(inwards), clearance)
	return append(parts, &j.pin, &j.socket)
}

// end notes what the joint carried in the last substep.
func (j *joint) end(h float64) {
	rigid, total := j.hinge.impulse, j.hinge.impulse
	if !j.hinged {
		rigid = j.socket.stopped()
		total = rigid.Add(j.socket.resisted)
	} else if j.hinge.stopped == 0 {
		rigid = across(total, j.hinge.axis)
	}
	j.torque = j.torque.Lerp(rigid.Scale(1/(h*h)), torqueBlend)
	j.force = j.pin.impulse.Scale(1 / (h * h))
	j.load = physics.Load{Force: j.force.Len(), Torque: total.Len() / (h * h)}
}
