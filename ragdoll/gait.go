package ragdoll

import (
	"math"

	"github.com/stallbox/stallbox/physics/vec"
)

// gait is a motion of any humanoid, as curves of degrees. Those of the limbs are the left side's, and the right
// side follows half a cycle later. Each is measured from standing straight, with the arms hanging.
type gait struct {
	name    string
	seconds float64 // at 1.75 m; zero for a still pose

	lean, bow, turn  curve // the pelvis forwards, the spine forwards, and the chest to the left
	hip, knee, ankle curve // flexion
	arm, elbow       curve
	flight           curve // how far it is off the ground, in hundredths of its height
}

// curve is values at even steps through a cycle, which starts as the left heel lands.
type curve []float64

// at joins the values with a Catmull-Rom spline.
func (c curve) at(phase float64) float64 {
	if len(c) == 0 {
		return 0
	}
	whole, t := math.Modf(vec.Mul(phase, float64(len(c))))
	p := func(i int) float64 { return c[(int(whole)+i+len(c))%len(c)] }
	from, to := (p(1)-p(-1))/2, (p(2)-p(0))/2
	rise := p(1) - p(0)
	cubic, square := from+to-vec.Mul(2, rise), vec.Mul(3, rise)-vec.Mul(2, from)-to
	return p(0) + vec.Mul(t, from+vec.Mul(t, square+vec.Mul(t, cubic)))
}

var (
	// The knees are never locked: on straight legs a figure that goes limp could stay standing.
	standing = gait{name: "stand", hip: curve{6}, knee: curve{12}, ankle: curve{6}, arm: curve{-2}, elbow: curve{12}}
	walking  = gait{
		name: "walk", seconds: 1.1, bow: curve{3}, turn: curve{5, 0, -5, 0},
		hip: curve{24, 19, 6, -7, -15, -2, 19, 27}, knee: curve{5, 17, 10, 6, 14, 50, 64, 30}, ankle: curve{0, -3, 4, 10, 7, -12, 0, 6},
		arm: curve{-18, -2, 15, -2}, elbow: curve{12, 18, 32, 20},
	}
	running = gait{
		name: "run", seconds: 0.64, lean: curve{5}, bow: curve{6}, turn: curve{9, 0, -9, 0},
		hip: curve{36, 26, 2, -12, -6, 18, 44, 48}, knee: curve{20, 42, 30, 20, 62, 100, 90, 42}, ankle: curve{0, 16, 14, -18, -18, -6, 4, 4},
		arm: curve{-34, -8, 24, -8}, elbow: curve{62, 74, 90, 74}, flight: curve{0.5, 0, 0, 2.5, 0.5, 0, 0, 2.5},
	}
	jumping   = gait{name: "jump", hip: curve{32}, knee: curve{55}, ankle: curve{-10}, arm: curve{25}, elbow: curve{48}, flight: curve{6}}
	shoving   = gait{name: "shove", bow: curve{10}, hip: curve{10}, knee: curve{18}, ankle: curve{8}, arm: curve{75}, elbow: curve{10}}
	squatting = gait{name: "squat", lean: curve{22}, bow: curve{32}, hip: curve{94}, knee: curve{122}, ankle: curve{16}, arm: curve{75}, elbow: curve{12}}
)

func (f *Figure) isHumanoid() bool {
	for _, side := range Sides {
		if f.PartAs(side.Of(Thigh)) < 1 || f.PartAs(side.Of(UpperArm)) < 1 {
			return false
		}
	}
	return true
}

// generate makes a clip of a gait. A larger figure moves more slowly, as a longer pendulum does.
func (f *Figure) generate(g gait) *Clip {
	const keys, usualHeight = 33, 1.75
	spread := f.armSpread()
	if g.seconds == 0 {
		return f.clipOf(g.name, 1, []LocalPose{f.strike(&g, 0, spread)})
	}
	locals := make([]LocalPose, keys)
	for i := range locals {
		locals[i] = f.strike(&g, float64(i)/(keys-1), spread)
	}
	return f.clipOf(g.name, g.seconds*math.Sqrt(f.Height/usualHeight), locals)
}

// tilt returns the turn that carries a hanging limb forwards.
func tilt(degrees float64) vec.Q { return vec.Turn(left, vec.Radians(-degrees)) }

// strike returns the local pose at one phase of a gait, with the arms hanging at an angle from the body.
func (f *Figure) strike(g *gait, phase, spread float64) LocalPose {
	s := f.Rest()
	turn := func(role Role, by vec.Q) {
		if part := f.PartAs(role); part > 0 {
			s.Turns[part] = by
		}
	}
	s.Root.Rotation = tilt(-g.lean.at(phase)).Mul(vec.OfQuat(s.Root.Rotation)).Mgl()
	spine := tilt(-g.bow.at(phase) / 2).Mul(vec.Turn(up, vec.Radians(g.turn.at(phase)/2)))
	turn(Abdomen, spine)
	turn(Chest, spine)
	turn(Head, spine.Inverse())
	for _, side := range Sides {
		hang := vec.Turn(forward, vec.Radians(spread*float64(side))).Rotate(down)
		turn(side.Of(UpperArm), tilt(g.arm.at(phase)).Mul(f.aim(side.Of(UpperArm), side.Of(Forearm), hang)))
		f.flex(&s, side.Of(Forearm), g.elbow.at(phase))
		turn(side.Of(Thigh), tilt(g.hip.at(phase)).Mul(f.aim(side.Of(Thigh), side.Of(Shin), down)))
		f.flex(&s, side.Of(Shin), g.knee.at(phase))
		f.levelFoot(&s, side, g.hip.at(phase)-g.knee.at(phase)+g.ankle.at(phase))
		phase += 0.5
	}
	f.Constrain(&s)
	s.Shift(vec.V{Y: vec.Mul(max(g.flight.at(phase), 0)/100, f.Height) - f.Lowest(&s)})
	return s
}

// aim returns the turn that points a limb along a direction. The limb runs to the next one's joint, or else
// through its own middle.
func (f *Figure) aim(limb, next Role, direction vec.V) vec.Q {
	part := f.PartAs(limb)
	end := vec.Of(f.Parts[part].Position)
	if child := f.PartAs(next); child > 0 {
		end = f.pivot(child)
	}
	return vec.Arc(end.Sub(f.pivot(part)).Unit(), direction)
}

// flex bends a knee or elbow from straight, which is a little short of the start of its range.
func (f *Figure) flex(s *LocalPose, role Role, degrees float64) {
	const slack = 3
	if part := f.PartAs(role); part > 0 {
		straight, _ := f.Holder(part).Twist()
		f.setAngles(s, part, vec.V{Z: straight + vec.Radians(degrees+slack)})
	}
}

// levelFoot lifts a foot's toes by an angle from how they lie at rest, however the leg above it is turned.
func (f *Figure) levelFoot(s *LocalPose, side Side, degrees float64) {
	if thigh, shin, foot := f.PartAs(side.Of(Thigh)), f.PartAs(side.Of(Shin)), f.PartAs(side.Of(Foot)); shin > 0 && foot > 0 {
		s.Turns[foot] = s.Turns[thigh].Mul(s.Turns[shin]).Inverse().Mul(tilt(degrees))
	}
}

// armSpread returns the least angle in degrees at which the arms hang clear of the body.
func (f *Figure) armSpread() float64 {
	const least, most, step = 8.0, 70.0, 4.0
	for spread := least; spread < most; spread += step {
		s := f.strike(&standing, 0, spread)
		if poses := f.Pose(&s); f.armsHangClear(&poses) {
			return spread
		}
	}
	return most
}

func (f *Figure) armsHangClear(poses *Poses) bool {
	for _, limb := range []Role{UpperArm, Forearm, Hand} {
		arm := f.PartAs(Left.Of(limb))
		for _, role := range []Role{Pelvis, Abdomen, Chest, Left.Of(Thigh)} {
			if trunk := f.PartAs(role); arm > 0 && trunk >= 0 && int(f.Holder(arm).A) != trunk {
				a, b := f.Parts[arm].Body, f.Parts[trunk].Body
				a.Pose, b.Pose = poses[arm], poses[trunk]
				if gap, _ := Separation(&a, &b); gap < 0 {
					return false
				}
			}
		}
	}
	return true
}
