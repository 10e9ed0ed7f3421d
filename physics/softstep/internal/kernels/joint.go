package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

// returnSpin is the fastest that a joint is turned back inside its limits, in rad/s.
const returnSpin = 30

// jointRecord is what a joint keeps from step to step.
type jointRecord struct {
	AnchorA, AnchorB   vec
	Strength, Friction num
	FrameA, FrameB     quat   // turned so that the twist's range is centred on zero
	Swing, Twist       limit  // the twist is limited alike on both sides
	Narrowest          [2]num // the sine and cosine of half the lesser of those, or zeros if it is never slack
	State              jointState
}

// jointState is the part of that record which a step changes.
type jointState struct {
	Impulses jointImpulses
	Leeway   num // positive while the joint is slack. It comes last, where the engine looks for it in a block.
}

// jointImpulses are those on B in one substep.
type jointImpulses struct {
	Pin      vec // at the anchor
	Friction vec // a ball joint's about the world's axes, and a hinge's about its own
	Limits   vec // about the joint's axes
}

func (i jointImpulses) scaled(by num) jointImpulses {
	return jointImpulses{i.Pin.Scale(by), i.Friction.Scale(by), i.Limits.Scale(by)}
}

// joint is a joint made linear about the present poses.
//
// Its angular rows are solved with the pin already eliminated (a Schur complement): each angular impulse
// brings with it the pin impulse that keeps the anchors together. A limit then feels the limb's inertia
// about the joint, and holds in one iteration.
type joint struct {
	Delta      vec // between the centres, when the step began
	A, B       inertia
	ArmA, ArmB vec
	Gap        vec
	Pin        lanes.Factors // how an impulse at the anchor moves it
	// Lag is what each body's spin lacks after its warm start, which repeats the impulses along the joint's last arms and axes.
	Lag [2]vec

	Lever      lanes.Matrix    // how an angular impulse parts the anchors
	Axes       lanes.Matrix    // two of swing, of which a ball joint uses the first, and one of twist
	Coupling   [2]num          // how an impulse about the twist's axis turns the joint about the other two
	Masses     [4]num          // XX, XY and YY for the swing, and the twist's
	Swing      [2]num          // a hinge's errors, or a ball joint's clearance
	Twist      [2]num          // the clearance below and above
	Compliance lanes.Symmetric // how an angular impulse turns a pinned ball joint
	Brake      lanes.Factors   // the same, for finding the impulse that stops it
}

// jointType picks the arithmetic that a batch of joints needs.
type jointType struct {
	hinge    bool
	slack    bool // a ball joint with no friction that is far from its limits, so only its pin acts
	yielding bool // its pin's strength is limited
}

type jointKernel struct {
	*header
	*joint
	jointType
	record *jointRecord
	k      *lanes.Kernel
	step   step
}

func newJointKernel(k *lanes.Kernel, t jointType) *jointKernel {
	j := &jointKernel{header: lanes.Block[header](k), k: k, step: lanes.Uniforms[step](), jointType: t}
	j.record, j.joint = lanes.Block[jointRecord](k), lanes.Block[joint](k)
	return j
}

func rows[T any](j *jointKernel, table int) (a, b *T) {
	return lanes.Row[T](j.k, table, j.header.A, 0), lanes.Row[T](j.k, table, j.header.B, 0)
}

func (j *jointKernel) prepare() {
	j.k.Stream()
	*j.record, j.Work = *lanes.Row[jointRecord](j.k, joints, j.Record, 0), zero
	i := &j.record.State.Impulses
	if *i = i.scaled(j.step.Carry); j.slack {
		i.Friction, i.Limits = vec{}, vec{}
	}
	a, b := rows[origin](j, origins)
	j.Delta = b.Coarse.Sub(a.Coarse).Add(b.Fine.Sub(a.Fine))
}

func (j *jointKernel) save() {
	const cellBytes = 4
	saved := lanes.Row[jointState](j.k, joints, j.Record, cellBytes*(lanes.Count[jointRecord]()-lanes.Count[jointState]()))
	*saved = jointState{j.record.State.Impulses.scaled(j.step.Substeps), j.record.State.Leeway}
}

// axes returns those of the joint's axes that it uses.
func (j *jointKernel) axes() lanes.Matrix {
	if j.hinge {
		return j.Axes
	}
	return lanes.Matrix{0: j.Axes[0], 2: j.Axes[2]}
}

func (j *jointKernel) kick(a, b *velocity, pin, angular vec) {
	a.recoil(j.joint.A, j.ArmA, pin, angular)
	b.kick(j.joint.B, j.ArmB, pin, angular)
}

func (j *jointKernel) torque() vec {
	switch i := &j.record.State.Impulses; {
	case j.slack:
		return vec{}
	case j.hinge:
		return j.Axes.Mul(i.Limits.Add(vec{Z: i.Friction.Z}))
	default:
		return i.Friction.Add(j.axes().Mul(i.Limits))
	}
}

// warm applies the last step's impulses again.
func (j *jointKernel) warm() {
	a, b := rows[velocity](j, velocities)
	j.kick(a, b, j.record.State.Impulses.Pin, j.torque())
	j.Lag = [2]vec{}
}

// pin returns the impulse that holds the anchors together.
func (j *jointKernel) pin(a, b *velocity, soft softness) vec {
	j.k.Twin()
	j.k.Stream()
	apart := b.Linear.Sub(a.Linear).Add(j.Gap.Scale(soft.Rate)).Add(b.Angular.Cross(j.ArmB)).Sub(a.Angular.Cross(j.ArmA))
	pin := j.record.State.Impulses.Pin.Sub(j.Pin.Solve(apart)).Scale(soft.Keep)
	if j.yielding {
		return pin.Limit(j.record.Strength.Mul(j.step.Substep))
	}
	return pin
}

// solve also completes the warm start, which leaves nothing to add in a substep's second pass. One kernel for both is
// quicker than two, because the processor keeps its code at hand.
func (j *jointKernel) solve() {
	a, b := rows[velocity](j, velocities)
	a.Angular, b.Angular, j.Lag = a.Angular.Add(j.Lag[0]), b.Angular.Add(j.Lag[1]), [2]vec{}
	j.iterate(a, b, j.step.Joint)
}

func (j *jointKernel) relax() {
	a, b := rows[velocity](j, velocities)
	j.iterate(a, b, rigid)
}

func (j *jointKernel) iterate(a, b *velocity, soft softness) {
	i, spin, torque := &j.record.State.Impulses, b.Angular.Sub(a.Angular), vec{}
	pin := j.pin(a, b, soft)
	if !j.slack {
		torque = j.solveAngles(spin.Add(j.Lever.Project(pin.Sub(i.Pin))), soft)
	}
	if !j.yielding { // a pin that yields cannot promise its reaction
		pin = pin.Sub(j.Pin.Solve(j.Lever.Mul(torque)))
	}
	j.kick(a, b, pin.Sub(i.Pin), torque)
	i.Pin = pin
}

// solveAngles solves the friction and then the limits, and returns the change in the angular impulse.
func (j *jointKernel) solveAngles(spin vec, soft softness) vec {
	i, grip := &j.record.State.Impulses, j.record.Friction.Mul(j.step.Substep)
	hold := func(clearance, speed, mass, impulse num) num {
		return soft.push(clearance, speed, mass, impulse, j.step.PerSubstep, returnSpin)
	}
	var torque, change vec // about the world's axes, and about the joint's
	if !j.hinge {
		friction := i.Friction.Sub(j.Brake.Solve(spin)).Limit(grip)
		torque, i.Friction = friction.Sub(i.Friction), friction
		spin = spin.Add(j.Compliance.Mul(torque))
	}
	spin = j.axes().Project(spin)

	// To a limit, the speed that a hinge's friction has just taken away is the same as that much less impulse so far.
	held := i.Limits.Z
	if j.hinge {
		friction := i.Friction.Z.Sub(spin.Z.Mul(j.Masses[3])).Min(grip).Max(grip.Neg())
		change.Z, i.Friction.Z = friction.Sub(i.Friction.Z), friction
		held = held.Sub(change.Z)
	}
	twist := hold(j.Twist[0], spin.Z, j.Masses[3], held).Sub(hold(j.Twist[1], spin.Z.Neg(), j.Masses[3], held.Neg()))
	change.Z, i.Limits.Z = twist.Sub(held), twist

	swinging := vec{X: spin.X, Y: spin.Y}.Add(vec{X: j.Coupling[0], Y: j.Coupling[1]}.Scale(change.Z))
	if j.hinge {
		mass, before := lanes.Symmetric{XX: j.Masses[0], XY: j.Masses[1], YY: j.Masses[2]}, vec{X: i.Limits.X, Y: i.Limits.Y}
		swing := before.Sub(mass.Mul(swinging.Add(vec{X: j.Swing[0], Y: j.Swing[1]}.Scale(soft.Rate)))).Scale(soft.Keep)
		change, i.Limits.X, i.Limits.Y = change.Add(swing.Sub(before)), swing.X, swing.Y
	} else { // its first axis points inwards
		swing := hold(j.Swing[0], swinging.X, j.Masses[0], i.Limits.X)
		change.X, i.Limits.X = swing.Sub(i.Limits.X), swing
	}
	return torque.Add(j.axes().Mul(change))
}

// meter adds the substep's work by whichever body is kinematic.
func (j *jointKernel) meter() {
	a, b := rows[velocity](j, velocities)
	work := func(v *velocity, m inertia, arm vec) num {
		return m.Linear.Positive().Pick(zero, j.record.State.Impulses.Pin.Dot(v.at(arm)).Add(j.torque().Dot(v.Angular)))
	}
	j.Work = j.Work.Add(work(a, j.joint.A, j.ArmA)).Sub(work(b, j.joint.B, j.ArmB))
}
