package softstep

import (
	"slices"
	"unsafe"
)

// bounces is how often the rebounds are solved, so that a box that lands flat leaves flat.
const bounces = 4

// turn is work that parts can do at the same time. A pack takes the slices' turns, one after another.
type turn struct {
	slices  bool // or else the seams
	substep int  // a part that has no such substep sits it out
	tasks   []func(*worker)
}

// script is a whole step.
var script = func() []turn {
	type tasks = []func(*worker)
	var script []turn
	for substep := range mostSubsteps {
		before, across := tasks{(*worker).accelerate}, tasks{(*worker).solve}
		if substep == 0 { // later substeps are warmed as they accelerate
			before = tasks{(*worker).load, (*worker).prepare, (*worker).accelerate, (*worker).warm}
			across = tasks{(*worker).prepare, (*worker).warm, (*worker).solve}
		}
		script = append(script,
			turn{slices: true, substep: substep, tasks: before},
			turn{substep: substep, tasks: across},
			turn{slices: true, substep: substep, tasks: tasks{(*worker).solve, (*worker).advance, (*worker).relax}},
			turn{substep: substep, tasks: tasks{(*worker).relax}},
		)
	}
	bounce := tasks{(*worker).bounce}
	return slices.Concat(script,
		slices.Repeat([]turn{{tasks: bounce}, {slices: true, tasks: bounce}}, bounces),
		[]turn{{slices: true, tasks: tasks{(*worker).tally, (*worker).store}}},
	)
}()

// Step advances by the given time.
func (e *Engine) Step(seconds float64) error {
	if err := e.world.Begin(seconds); err != nil {
		return err
	}
	e.divide()
	e.share(seconds)
	e.world.End(seconds, e.solveParts())
	return nil
}

// share gives every worker the records and numbers of this step.
func (e *Engine) share(step float64) {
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
		w.args.Tables[jointTable] = unsafe.Pointer(unsafe.SliceData(e.joints))
		w.args.Tables[contactTable] = unsafe.Pointer(unsafe.SliceData(e.world.Contacts()))
	}
}

// solveParts returns the work that kinematic bodies did.
func (e *Engine) solveParts() (work float64) {
	e.world.Team().Run(len(e.packs), e.packTask)
	for _, e.turn = range script {
		e.world.Team().Run(len(e.takers()), e.turnTask)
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
	w.turnTo(e.packs[pack], &w.ownBlocks, &w.ownTables)
	for i := range script {
		if script[i].slices {
			w.take(&script[i])
		}
	}
}

// takers returns the parts whose turn it is.
func (e *Engine) takers() []*part {
	if e.turn.slices {
		return e.slices
	}
	return e.seams
}

func (e *Engine) takeTurn(task, worker int) {
	p := e.takers()[task]
	w := &e.workers[worker]
	w.turnTo(p, &p.batches, &e.shared)
	w.args.Cold = e.sharedRows > coldRows
	w.take(&e.turn)
}

func (w *worker) take(t *turn) {
	if w.substep = t.substep; t.substep >= w.part.substeps() {
		return
	}
	for _, task := range t.tasks {
		task(w)
	}
}
