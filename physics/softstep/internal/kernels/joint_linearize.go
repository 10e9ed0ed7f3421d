package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

const (
	// roundoff is the share of the bodies' own compliance that is added to a joint's, to cover the rounding
	// in a difference of large numbers.
	roundoff = 1e-5
	// suddenSpin, in rad/s, is more than a hard landing gives a foot. A joint that could not reach a limit within a
	// substep at this spin is slack.
	suddenSpin = 180
)

// limit is an angle, as the sine and cosine of its half.
type limit struct {
	Sin, Cos num
	Slack    num // added to the clearance: huge if there is no limit
}

// clearance returns about how far an angle is short of the limit, given the sine and cosine of its half. It is
// exact to first order, which is all that matters, and needs no arctangent.
func (l limit) clearance(sin, cos num) num {
	within := l.Cos.Mul(cos).Add(l.Sin.Mul(sin)).Positive()
	return within.Pick(l.Sin.Mul(cos).Sub(l.Cos.Mul(sin)), one).Times(2).Add(l.Slack)
}

// moments returns the angular impulses that the joint's impulses give its bodies.
func (j *jointKernel) moments() [2]vec {
	pin, torque := j.record.State.Impulses.Pin, j.torque()
	return [2]vec{j.ArmA.Cross(pin).Add(torque).Map(num.Neg), j.ArmB.Cross(pin).Add(torque)}
}

// keepWarm makes a change in the joint's arms, axes or inertias, and notes what that does to the next warm start.
func (j *jointKernel) keepWarm(change func()) {
	j.k.Stream()
	before, was := j.moments(), [2]inertia{j.joint.A, j.joint.B}
	change()
	after := j.moments()
	for i, now := range [2]inertia{j.joint.A, j.joint.B} {
		lag := now.Angular.Mul(after[i]).Sub(was[i].Angular.Mul(before[i]))
		if now == was[i] {
			lag = now.Angular.Mul(after[i].Sub(before[i]))
		}
		j.Lag[i] = j.Lag[i].Add(lag)
	}
}

// frames returns A's frame, and the rotation from that to B's.
func (j *jointKernel) frames(a, b *pose) (frame, turned quat) {
	frame = a.Rotation.Mul(j.record.FrameA)
	return frame, frame.Inverse().Mul(b.Rotation.Mul(j.record.FrameB))
}

// track finds the joint's arms, axes and errors in the present poses. Its masses stay as they were.
func (j *jointKernel) track() { j.trackPoses(rows[pose](j, poses)) }

func (j *jointKernel) trackPoses(a, b *pose) {
	j.ArmA, j.ArmB = a.Rotation.Rotate(j.record.AnchorA), b.Rotation.Rotate(j.record.AnchorB)
	j.Gap = j.Delta.Add(j.ArmB.Sub(j.ArmA)).Add(b.Shift.Sub(a.Shift))
	if j.hinge {
		j.measureHinge(j.frames(a, b))
	} else if !j.slack {
		j.measureBall(j.frames(a, b))
	}
}

// linearize makes the joint linear about the present poses.
func (j *jointKernel) linearize() {
	a, b := rows[pose](j, poses)
	if j.trackPoses(a, b); !j.hinge {
		_, turned := j.frames(a, b)
		j.record.State.Leeway = j.leeway(turned)
	}
	massA, massB := rows[inertia](j, inertias)
	j.joint.A, j.joint.B = *massA, *massB
	// How an angular impulse moves each anchor.
	leverA := lanes.Axes().Map(func(v vec) vec { return massA.Angular.Mul(v).Cross(j.ArmA) })
	leverB := lanes.Axes().Map(func(v vec) vec { return massB.Angular.Mul(v).Cross(j.ArmB) })
	j.Pin = lanes.SymmetricOf(func(v vec) vec {
		return v.Scale(massA.Linear.Add(massB.Linear)).Add(leverA.Mul(j.ArmA.Cross(v))).Add(leverB.Mul(j.ArmB.Cross(v)))
	}).Factor()
	if !j.slack {
		j.Lever = lanes.Axes().Map(func(v vec) vec { return leverA.Mul(v).Add(leverB.Mul(v)) })
		j.findAngularMasses()
	}
}

// leeway is positive if the whole angle between the frames, which is at least the swing and the twist, is short of
// both limits by more than it might grow before the joint is linearized again: a small turn of each body, and a substep.
func (j *jointKernel) leeway(turned quat) num {
	sin, cos := j.record.Narrowest[0], j.record.Narrowest[1]
	return sin.Mul(turned.W.Abs()).Sub(cos.Mul(one.Sub(turned.W.Mul(turned.W)).Abs().Sqrt())).Sub(j.step.Substep.Times(suddenSpin / 2).Add(lanes.Const(smallTurn)))
}

// findAngularMasses works out the masses of the angular rows.
func (j *jointKernel) findAngularMasses() {
	compliance := lanes.SymmetricOf(func(v vec) vec {
		free := j.joint.A.Angular.Mul(v).Add(j.joint.B.Angular.Mul(v))
		if j.yielding {
			return free
		}
		return free.Add(free.Times(v).Scale(lanes.Const(roundoff))).Sub(j.Lever.Project(j.Pin.Solve(j.Lever.Mul(v))))
	})
	axes := j.axes()
	own := lanes.SymmetricOf(func(v vec) vec { return axes.Project(compliance.Mul(axes.Mul(v))) })
	j.Coupling[0], j.Masses[3] = own.XZ, own.ZZ.Inverse()
	if !j.hinge {
		j.Masses[0], j.Compliance, j.Brake = own.XX.Inverse(), compliance, compliance.Factor()
		return
	}
	mass := lanes.SymmetricOf(lanes.Symmetric{XX: own.XX, XY: own.XY, YY: own.YY, ZZ: one}.Factor().Solve)
	j.Coupling[1], j.Masses[0], j.Masses[1], j.Masses[2] = own.YZ, mass.XX, mass.XY, mass.YY
}

// measureTwist takes the sine and cosine of half the twist, and returns the swing's axis times the sine of its half.
func (j *jointKernel) measureTwist(turned quat, sin, cos num) (swing vec) {
	swing = vec{X: cos.Mul(turned.V.X).Sub(sin.Mul(turned.V.Y)), Y: cos.Mul(turned.V.Y).Add(sin.Mul(turned.V.X))}
	sin, cos = cos.Less(zero).Pick(sin.Neg(), sin), cos.Abs()
	j.Twist = [2]num{j.record.Twist.clearance(sin.Neg(), cos), j.record.Twist.clearance(sin, cos)}
	return swing
}

// measureHinge finds a hinge's angle and errors, given A's frame and the rotation from that to B's.
func (j *jointKernel) measureHinge(frame, turned quat) {
	swing := j.measureTwist(turned, turned.V.Z, turned.W)
	j.Swing, j.Axes = [2]num{swing.X.Times(2), swing.Y.Times(2)}, frame.Matrix()
}

// measureBall splits that rotation into swing and twist.
func (j *jointKernel) measureBall(frame, turned quat) {
	const (
		straight = 1e-6 // the sine of half a swing too small to have an axis
		reversed = 0.05 // the cosine of half a swing so large that the twist is barely defined
	)
	sin, cos := vec{X: turned.V.X, Y: turned.V.Y}.Len(), vec{X: turned.V.Z, Y: turned.W}.Len()
	perCos := one.Div(cos.Max(lanes.Const(straight)))
	swing := j.measureTwist(turned, turned.V.Z.Mul(perCos), turned.W.Mul(perCos))
	j.Swing[0] = j.record.Swing.clearance(sin, cos)

	// The twist's gradient bisects the two frames' z axes.
	lean := vec{X: swing.Y, Y: swing.X.Neg()}.Scale(perCos.Min(lanes.Const(1 / reversed)))
	j.Axes[0] = frame.Rotate(swing.Scale(lanes.Const(-1).Div(sin.Max(lanes.Const(straight)))))
	j.Axes[2] = frame.Rotate(lean.Add(vec{Z: one}))
}
