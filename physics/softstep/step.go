package softstep

import (
	"slices"
	"unsafe"
)

// bounces is how often the rebounds are solved, so that a box that lands flat leaves flat.
const bounces = 4

// phase is work that parts can do at the same time. A pack goes through the slices' phases, one after another.
type phase struct {
	slices  bool // or else the seams
	substep int  // a part that has no such substep sits it out
	tasks   []func(*worker)
}

// schedule is a whole step.
var schedule = func() []phase {
	type tasks = []func(*worker)
	var schedule []phase
	for substep := range mostSubsteps {
		before, across := tasks{(*worker).accelerate}, tasks{(*worker).solve}
		if substep == 0 { // later substeps are warmed as they accelerate
			before = tasks{(*worker).load, (*worker).prepare, (*worker).accelerate, (*worker).warm}
			across = tasks{(*worker).prepare, (*worker).warm, (*worker).solve}
		}
		schedule = append(schedule,
			phase{slices: true, substep: substep, tasks: before},
			phase{substep: substep, tasks: across},
			phase{slices: true, substep: substep, tasks: tasks{(*worker).solve, (*worker).advance, (*worker).relax}},
			phase{substep: substep, tasks: tasks{(*worker).relax}},
		)
	}
	bounce := tasks{(*worker).bounce}
	return slices.Concat(schedule,
		slices.Repeat([]phase{{tasks: bounce}, {slices: true, tasks: bounce}}, bounces),
		[]phase{{slices: true, tasks: tasks{(*worker).tally, (*worker).store}}},
	)
}()

// Step advances by the given time.
func (e *Engine) Step(seconds float64) error {
	if err := e.world.Begin(seconds); err != nil {
		return err
	}
	if e.divide(); e.world.AnyRolling() {
		e.loadRolls(seconds)
	}
	e.setUniforms(seconds)
	work := e.solveParts()
	if e.world.AnyRolling() {
		e.storeRolls(seconds)
	}
	e.world.End(seconds, work)
	return nil
}

// setUniforms gives every worker the records and numbers of this step.
func (e *Engine) setUniforms(step float64) {
	for profile, s := range settings {
		count := s.substeps
		substep := step / float64(count)
		e.uniforms[profile] = stepUniforms{
			Substep: float32(substep), PerSubstep: float32(1 / substep), Gravity: single(e.gravity.Mgl()),
			// An impulse that stopped something in a short step says nothing of the force in a long one.
			Carry: float32(substep / max(step, e.step)), Substeps: float32(count),
			Joint: s.joint.softness(step, count), Contact: contactSpring.softness(step, count), Ground: groundSpring.softness(step, count),
		}
	}
	e.step = step
	for i := range e.workers {
		w := &e.workers[i]
		w.Engine = e
		w.args.Tables[massTable] = unsafe.Pointer(unsafe.SliceData(e.masses))
		w.args.Tables[stateTable] = unsafe.Pointer(unsafe.SliceData(e.world.Records()))
		w.args.Tables[jointTable] = unsafe.Pointer(unsafe.SliceData(e.joints))
		w.args.Tables[contactTable] = unsafe.Pointer(unsafe.SliceData(e.world.Contacts()))
		w.args.Tables[rollTable] = unsafe.Pointer(unsafe.SliceData(e.rolls))
	}
}

// solveParts returns the work that kinematic bodies did.
func (e *Engine) solveParts() (work float64) {
	e.world.Team().Run(len(e.packs), e.packTask)
	substeps := 0
	for _, seam := range e.seams {
		substeps = max(substeps, seam.substeps())
	}
	for _, e.phase = range schedule {
		if e.phase.substep < substeps {
			e.world.Team().Run(len(e.takers()), e.phaseTask)
		}
	}
	for _, parts := range [...][]*part{e.packs, e.slices} {
		for _, p := range parts {
			work += p.work
		}
	}
	return work
}

func (e *Engine) stepPack(pack, worker int) {
	w := &e.workers[worker]
	w.args.Cold = false
	w.ownTables.resize(*e.packs[pack].rows)
	w.switchTo(e.packs[pack], &w.ownBlocks, &w.ownTables)
	for i := range schedule {
		if schedule[i].slices {
			w.take(&schedule[i])
		}
	}
}

// takers returns the parts whose turn it is.
func (e *Engine) takers() []*part {
	if e.phase.slices {
		return e.slices
	}
	return e.seams
}

func (e *Engine) runPhase(task, worker int) {
	p := e.takers()[task]
	w := &e.workers[worker]
	w.switchTo(p, &p.batches, &e.shared)
	w.args.Cold = e.sharedRows > coldRows
	w.take(&e.phase)
}

func (w *worker) take(t *phase) {
	if w.substep = t.substep; t.substep >= w.part.substeps() {
		return
	}
	for _, task := range t.tasks {
		task(w)
	}
}
