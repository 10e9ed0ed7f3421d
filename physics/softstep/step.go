package softstep

import (
	"slices"
	"unsafe"
)

// bounces is how often the rebounds are solved, so that a box that lands flat leaves flat.
const bounces = 4

// phase is work that parts can do at the same time. A pack goes through the slices' phases, one after another.
type phase struct {
	tier    tier
	substep int // a part that has no such substep sits it out
	tasks   []func(*worker)
}

// schedule is a whole step.
var schedule = func() []phase {
	type tasks = []func(*worker)
	begin, solve, relax, bounce := tasks{(*worker).prepare, (*worker).warm}, tasks{(*worker).solve}, tasks{(*worker).relax}, tasks{(*worker).bounce}
	// Every part is warmed before any is solved. Later substeps are warmed as they accelerate.
	schedule := []phase{
		{sliceTier, 0, tasks{(*worker).load, (*worker).prepare, (*worker).accelerate, (*worker).warm}},
		{seamTier, 0, begin}, {lastSeamTier, 0, begin},
	}
	for substep := range mostSubsteps {
		if substep > 0 {
			schedule = append(schedule, phase{sliceTier, substep, tasks{(*worker).accelerate}})
		}
		schedule = append(schedule,
			phase{lastSeamTier, substep, solve}, phase{seamTier, substep, solve},
			phase{sliceTier, substep, tasks{(*worker).solve, (*worker).advance, (*worker).relax}},
			phase{seamTier, substep, relax}, phase{lastSeamTier, substep, relax},
		)
	}
	return slices.Concat(schedule,
		slices.Repeat([]phase{{lastSeamTier, 0, bounce}, {seamTier, 0, bounce}, {sliceTier, 0, bounce}}, bounces),
		[]phase{{sliceTier, 0, tasks{(*worker).tally, (*worker).store}}},
	)
}()

// Step advances by the given time.
func (e *Engine) Step(seconds float64) error {
	if err := e.world.Begin(seconds); err != nil {
		return err
	}
	e.divide()
	if e.world.AnyRolling() {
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
	for _, seam := range e.tiers[lastSeamTier] {
		substeps = max(substeps, seam.substeps())
	}
	for _, e.phase = range schedule {
		if e.phase.substep < substeps {
			e.world.Team().Run(len(e.tiers[e.phase.tier]), e.phaseTask)
		}
	}
	for _, parts := range [...][]*part{e.packs, e.tiers[sliceTier]} {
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
		if schedule[i].tier == sliceTier {
			w.take(&schedule[i])
		}
	}
}

func (e *Engine) runPhase(task, worker int) {
	p := e.tiers[e.phase.tier][task]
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
