package main

import (
	"fmt"
	"log"

	"github.com/stallbox/stallbox/physics/internal/lanes"
)

type (
	num  = lanes.F
	vec  = lanes.V
	quat = lanes.Q
)

var zero, one = num{}, lanes.Const(1)

// The tables that kernels gather from. The first five have a row for each body in the step; the rest
// hold records that last.
const (
	velocities = iota
	travels
	poses
	inertias
	origins
	masses
	joints
	contacts
)

// step is what all lanes share in a step.
type step struct {
	Substep, PerSubstep num // seconds, and their inverse
	Untumbled           num // the seconds for which the gyroscopic torque is owed
	Gravity             vec
	Substeps            num // a saved impulse is the last substep's times this, so that it suits any number of them
	Carry               num // the share of a saved impulse to start from
	Joint               softness
	Contact, Ground     softness
}

// softness turns a rigid constraint into a damped spring.
type softness struct {
	Rate num // the share of an error that is corrected per second
	Keep num // the share of a rigid constraint's impulse that the spring has
}

// rigid holds the velocity and ignores the error.
var rigid = softness{Keep: one}

// push returns the total impulse of a constraint that keeps a gap from closing, given the speed at which
// it opens and the impulse so far. An open gap may just close within the substep. An overlap is a
// spring, which parts it at no more than the given speed.
func (s softness) push(gap, speed, mass, impulse, perSubstep num, most float32) num {
	bias := gap.Mul(s.Rate)
	if s != rigid {
		bias = bias.Max(lanes.Const(-most))
	}
	// The speed comes last, because it is the last to be known.
	keep := gap.Positive().Pick(one, s.Keep)
	return impulse.Sub(mass.Mul(gap.Mul(perSubstep).Max(bias))).Sub(mass.Mul(speed)).Mul(keep).Max(zero)
}

func kernels() *lanes.Package {
	p := &lanes.Package{Name: "softstep"}
	for table, name := range []string{"velocity", "travel", "pose", "inertia", "origin", "mass", "joint", "contact"} {
		p.Constant(name+"Table", table)
	}
	lanes.RowType[step](p, "stepUniforms")
	lanes.RowType[velocity](p, "velocityRow")
	lanes.RowType[pose](p, "poseRow")
	lanes.RowType[origin](p, "originRow")
	lanes.RowType[mass](p, "massRecord")
	lanes.BlockType[body](p, "bodyBlock")
	lanes.RowType[jointRecord](p, "jointRecord")
	lanes.BlockType[header](p, "header")
	p.Constant("jointVectors", lanes.Count[header]()+lanes.Count[jointRecord]()+lanes.Count[joint]())
	p.Constant("leewayVector", lanes.Count[header]()+lanes.Count[jointRecord]()-1)

	p.Kernel("beginBodies", begin)
	p.Kernel("accelerateBodies", func(k *lanes.Kernel) { accelerate(k, false) })
	p.Kernel("tumbleBodies", func(k *lanes.Kernel) { accelerate(k, true) })
	p.Kernel("advanceBodies", advance)

	p.Kernel("showPoses", func(k *lanes.Kernel) { lanes.Block[body](k).showPose(k) })
	p.Kernel("showInertias", func(k *lanes.Kernel) { lanes.Block[body](k).showInertia(k) })

	for _, t := range []struct {
		name string
		jointType
	}{
		{"Balls", jointType{}}, {"SlackBalls", jointType{slack: true}}, {"Hinges", jointType{hinge: true}},
		{"YieldingBalls", jointType{yielding: true}}, {"YieldingHinges", jointType{hinge: true, yielding: true}},
	} {
		joint := func(name string, stage func(*jointKernel)) {
			p.Kernel(name+t.name, func(k *lanes.Kernel) { stage(newJointKernel(k, t.jointType)) })
		}
		joint("aim", (*jointKernel).aim)
		joint("reaim", func(j *jointKernel) { j.keepWarm(j.aim) })
		joint("follow", func(j *jointKernel) { j.keepWarm(j.follow) })
		joint("solve", func(j *jointKernel) { j.solve(j.step.Joint, false) })
		joint("relax", func(j *jointKernel) { j.solve(rigid, false) })
		joint("prepare", (*jointKernel).prepare)
		joint("warm", (*jointKernel).warm)
		joint("lead", func(j *jointKernel) { j.solve(j.step.Joint, true) })
		joint("meter", (*jointKernel).meter)
		joint("save", (*jointKernel).save)
	}

	for _, ground := range []bool{false, true} {
		for _, points := range []int{1, 2, 4} {
			kind := fmt.Sprint(map[bool]string{false: "Contacts", true: "Grounds"}[ground], points)
			p.Constant("vectorsOf"+kind, newContactKernel(new(lanes.Kernel), ground, points).k.Fields())
			contact := func(name string, stage func(*contactKernel)) {
				p.Kernel(name+kind, func(k *lanes.Kernel) { stage(newContactKernel(k, ground, points)) })
			}
			contact("prepare", (*contactKernel).prepare)
			contact("warm", (*contactKernel).warm)
			contact("solve", (*contactKernel).solve)
			contact("relax", (*contactKernel).relax)
			contact("save", (*contactKernel).save)
			contact("meter", (*contactKernel).meter)
			contact("foresee", (*contactKernel).foresee)
			contact("bounce", (*contactKernel).bounce)
		}
	}
	return p
}

func main() {
	if err := kernels().Write("."); err != nil {
		log.Fatal(err)
	}
}
