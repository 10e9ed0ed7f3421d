package stalltest

import (
	"math"
	"sync"
	"time"

	"github.com/stallbox/stallbox/world"
)

const (
	// rungRatio is the most by which a step or a tick rate that is tried differs from the last.
	rungRatio = 1.1
	// LongestStepTried is where the search for a harmful step gives up.
	LongestStepTried = 6 * time.Second
)

// stepsAbove returns round lengths from just above a tick up to LongestStepTried.
func stepsAbove(tick time.Duration) (steps []time.Duration) {
	for step := tick; step < LongestStepTried; {
		unit := time.Duration(math.Pow10(int(math.Log10(float64(step))) - 1)) // leaves two digits
		step = min(time.Duration(float64(step)*rungRatio+1).Truncate(unit), LongestStepTried)
		steps = append(steps, step)
	}
	return steps
}

// ratesFrom returns tick rates from one down to the lowest that a world takes.
func ratesFrom(hz int) []int {
	rates := []int{hz}
	for hz > world.MinHz {
		hz = max(min(int(math.Ceil(float64(hz)/rungRatio)), hz-1), world.MinHz)
		rates = append(rates, hz)
	}
	return rates
}

// firstBreach is the lowest rung of a ladder on which any of several searches has failed. They share
// it so that none climbs higher than it need, and what it ends as does not depend on who is first.
type firstBreach struct {
	mutex  sync.Mutex
	breach *Breach
	rung   int
}

// reaches reports whether a rung is still worth trying.
func (f *firstBreach) reaches(rung int) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.breach == nil || rung <= f.rung
}

func (f *firstBreach) offer(rung int, b Breach) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.breach == nil || rung < f.rung || rung == f.rung && b.Seed < f.breach.Seed {
		f.breach, f.rung = &b, rung
	}
}
