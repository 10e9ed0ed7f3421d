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
	states
	joints
	contacts
	rolls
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
	for table, name := range []string{"velocity", "travel", "pose", "inertia", "origin", "mass", "state", "joint", "contact", "roll"} {
		p.Constant(name+"Table", table)
	}
	for i, stage := range stages {
		p.Constant(stage+"Stage", i)
	}
	for activity, name := range []string{turned: "turned", moved: "moved", still: "still"} {
		p.Constant(name, activity)
	}
	p.Constant("stages", len(stages))
	lanes.RowType[step](p, "stepUniforms")
	lanes.RowType[velocity](p, "velocityRow")
	lanes.RowType[mass](p, "massRecord")
	lanes.BlockType[body](p, "bodyBlock")
	lanes.RowType[jointRecord](p, "jointRecord")
	lanes.RowType[rollRecord](p, "rollRecord")
	lanes.BlockType[header](p, "header")
	p.Constant("jointVectors", lanes.Count[header]()+lanes.Count[jointRecord]()+lanes.Count[joint]())
	p.Constant("leewayVector", lanes.Count[header]()+lanes.Count[jointRecord]()-1)

	p.Kernel("beginBodies", begin)
	p.Kernel("accelerateBodies", func(k *lanes.Kernel) { accelerate(k, false) })
	p.Kernel("tumbleBodies", func(k *lanes.Kernel) { accelerate(k, true) })
	p.Kernel("advanceBodies", advance)

	p.Kernel("showOrigins", showOrigin)
	p.Kernel("showPoses", func(k *lanes.Kernel) { lanes.Block[body](k).showPose(k) })
	p.Kernel("showInertias", func(k *lanes.Kernel) { lanes.Block[body](k).showInertia(k) })

	addJoints(p)
	addContacts(p)
	return p
}

// stages are the passes over joints and contacts, in the order of the tables of their kernels.
var stages = []string{"prepare", "linearize", "prepareBounce", "warm", "lead", "solve", "relinearize", "track", "relax", "meter", "save", "bounce", "warmRoll", "roll"}

// addTable adds the kernels for one variant of joint or contact.
func addTable[K any](p *lanes.Package, variant string, start func(*lanes.Kernel) K, passes map[string]func(K)) {
	entries := make([]lanes.Entry, len(stages))
	for i, stage := range stages {
		if pass := passes[stage]; pass != nil {
			entries[i] = lanes.Entry{Name: stage + variant, Record: func(k *lanes.Kernel) { pass(start(k)) }}
		}
	}
	p.Table("kernelsOf"+variant, entries)
}

func addJoints(p *lanes.Package) {
	for _, v := range []struct {
		name string
		jointType
	}{
		{"Balls", jointType{}}, {"SlackBalls", jointType{slack: true}}, {"Hinges", jointType{hinge: true}},
		{"YieldingBalls", jointType{yielding: true}}, {"YieldingHinges", jointType{hinge: true, yielding: true}},
	} {
		addTable(p, v.name, func(k *lanes.Kernel) *jointKernel { return newJointKernel(k, v.jointType) }, map[string]func(*jointKernel){
			"prepare": (*jointKernel).prepare, "linearize": (*jointKernel).linearize, "warm": (*jointKernel).warm,
			"lead": (*jointKernel).solve, "solve": (*jointKernel).solve,
			"relinearize": func(j *jointKernel) { j.keepWarm(j.linearize) },
			"track":       func(j *jointKernel) { j.keepWarm(j.track) },
			"relax":       (*jointKernel).relax,
			"meter":       (*jointKernel).meter, "save": (*jointKernel).save,
		})
	}
}

func addContacts(p *lanes.Package) {
	for _, ground := range []bool{false, true} {
		for _, points := range []int{1, 2, 4} {
			variant := fmt.Sprint(map[bool]string{false: "Contacts", true: "Grounds"}[ground], points)
			start := func(k *lanes.Kernel) *contactKernel { return newContactKernel(k, ground, points) }
			p.Constant("vectorsOf"+variant, start(new(lanes.Kernel)).k.Fields())
			addTable(p, variant, start, map[string]func(*contactKernel){
				"prepare": (*contactKernel).prepare, "warm": (*contactKernel).warm, "solve": (*contactKernel).solve,
				"relax": (*contactKernel).relax, "meter": (*contactKernel).meter, "save": (*contactKernel).save,
				"prepareBounce": (*contactKernel).prepareBounce, "bounce": (*contactKernel).bounce,
				"warmRoll": (*contactKernel).warmRoll, "roll": (*contactKernel).roll,
			})
		}
	}
}

func main() {
	if err := kernels().Write("."); err != nil {
		log.Fatal(err)
	}
}
