package softstep

import (
	"math"
	"slices"
	"unsafe"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// substeps is the same for a step of any length.
	substeps = 6
	// bounces is how often the rebounds are solved, so that a box that lands flat leaves flat.
	bounces = 4
	// tunedSubstep is the length in seconds of a substep at 60 Hz.
	tunedSubstep = 1.0 / 60 / substeps
)

// The springs that stand in for rigid constraints. A long chain of them, solved n times in a substep of
// length h, feeds its own slowest sway once (2π·hertz·h)² passes n: three for joints, and two for contacts.
// The ground's is a little over, because it is only ever the end of a chain. Contacts between bodies are
// well under, which damps towers, and lets a wedged limb give before its joint does.
var (
	jointSpring   = spring{hertz: 95, damping: 18}
	contactSpring = spring{hertz: 35, damping: 10}
	groundSpring  = spring{hertz: 90, damping: 5}
)

// spring is a frequency and a damping ratio.
type spring struct{ hertz, damping float64 }

// softness returns the rate and the share of impulse kept for a spring that is integrated implicitly over a substep. A
// substep cannot follow a spring that is much faster than itself, so a longer one gets a softer spring.
func (s spring) softness(substep float64) [2]float32 {
	phase := vec.Mul(2*math.Pi*s.hertz, min(substep, tunedSubstep))
	drag := s.damping + s.damping + phase
	return [2]float32{float32(phase / drag / substep), float32(1 - 1/(1+vec.Mul(phase, drag)))}
}

// turn is work that parts can do at the same time. A pack takes the slices' turns, one after another.
type turn struct {
	slices, seams bool
	tasks         []func(*worker)
}

func ofSlices(tasks ...func(*worker)) turn { return turn{true, false, tasks} }
func ofSeams(tasks ...func(*worker)) turn  { return turn{false, true, tasks} }
func ofBoth(tasks ...func(*worker)) turn   { return turn{true, true, tasks} }

// substep is each substep but the first, which also applies the last step's impulses.
var substep = []turn{
	ofSlices((*worker).accelerate),
	ofSeams((*worker).solve),
	ofSlices((*worker).solve, (*worker).advance, (*worker).relax),
	ofSeams((*worker).relax),
}

// script is a whole step.
var script = slices.Concat(
	[]turn{ofSlices((*worker).load), ofBoth((*worker).prepare)},
	[]turn{ofSlices((*worker).accelerate, (*worker).warm), ofSeams((*worker).warm, (*worker).solve)}, substep[2:],
	slices.Repeat(substep, substeps-1),
	[]turn{ofBoth((*worker).save)},
	slices.Repeat([]turn{ofSeams((*worker).bounce), ofSlices((*worker).bounce)}, bounces),
	[]turn{ofSlices((*worker).tally, (*worker).store)},
)

// Step advances by the given time.
func (e *Engine) Step(seconds float64) error {
	if err := e.world.Begin(seconds); err != nil {
		return err
	}
	e.divide()
	e.share(seconds / substeps)
	e.world.End(seconds, e.solveParts())
	return nil
}

// share gives every worker the records and numbers of this step.
func (e *Engine) share(substep float64) {
	uniforms := stepUniforms{
		Substep: float32(substep), PerSubstep: float32(1 / substep), Gravity: single(e.gravity.Mgl()),
		// An impulse that stopped something in a short substep says nothing of the force in a long one.
		Carry: float32(substep / max(substep, e.substep)),
		Joint: jointSpring.softness(substep), Contact: contactSpring.softness(substep), Ground: groundSpring.softness(substep),
	}
	e.substep = substep
	for i := range e.workers {
		w := &e.workers[i]
		w.Engine = e
		*(*stepUniforms)(unsafe.Pointer(&w.args.Uniforms)) = uniforms
		w.args.Tables[massTable] = unsafe.Pointer(unsafe.SliceData(e.masses))
		w.args.Tables[jointTable] = unsafe.Pointer(unsafe.SliceData(e.joints))
		w.args.Tables[contactTable] = unsafe.Pointer(unsafe.SliceData(e.world.Contacts()))
	}
}

// solveParts returns the work that kinematic bodies did.
func (e *Engine) solveParts() (work float64) {
	e.world.Team().Run(len(e.packs), e.packTask)
	for _, e.turn = range script {
		tasks := 0
		if e.turn.slices {
			tasks += len(e.slices)
		}
		if e.turn.seams {
			tasks += len(e.seams)
		}
		e.world.Team().Run(tasks, e.turnTask)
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
	w.ownTables.resize(*e.packs[pack].rows)
	w.turnTo(e.packs[pack], &w.ownBlocks, &w.ownTables)
	for i := range script {
		if script[i].slices {
			w.take(&script[i])
		}
	}
}

func (e *Engine) takeTurn(task, worker int) {
	var p *part
	switch {
	case !e.turn.slices:
		p = e.seams[task]
	case task < len(e.slices):
		p = e.slices[task]
	default:
		p = e.seams[task-len(e.slices)]
	}
	w := &e.workers[worker]
	w.turnTo(p, &p.batches, &e.shared)
	w.take(&e.turn)
}

func (w *worker) take(t *turn) {
	for _, task := range t.tasks {
		task(w)
	}
}
