package stalltest

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/stallbox/stallbox/loop"
)

// stepSearch is the search for one subject's longest safe step.
type stepSearch struct {
	subject      Subject
	policy       Policy
	steps        []time.Duration
	harmful      firstBreach
	unsound      firstBreach
	mutex        sync.Mutex
	worst, plain map[int]HarmPoint // by rung: over all seeds, and of the scene as written
	judged       map[Phase]bool
}

func (m MarginSearch) findStep(subject Subject, margin *Margin) error {
	tick := time.Second / time.Duration(cmp.Or(margin.Hz, loop.DefaultHz))
	c := &stepSearch{subject: subject, policy: margin.Policy, steps: stepsAbove(tick), worst: map[int]HarmPoint{}, plain: map[int]HarmPoint{}, judged: map[Phase]bool{}}
	// Somebody else's engine must replay the scene for each trial, so it skips rungs until one fails.
	stride := 1
	if subject.Binding != nil {
		stride = 6
	}
	err := c.pass(m.Seeds, func(rung int) bool { return (rung+1)%stride == 0 || rung == len(c.steps)-1 })
	if top := c.harmful.rung; err == nil && c.harmful.breach != nil && stride > 1 {
		err = c.pass(m.Seeds, func(rung int) bool { return rung < top && rung >= top-top%stride })
	}

	switch margin.Status = Pass; {
	case c.unsound.breach != nil:
		margin.Status, margin.Reason, margin.Unsound = Fail, c.unsound.breach.Reason, c.unsound.breach
		return err
	case len(c.worst) == 0:
		margin.Status, margin.Reason = Skip, "the scene never rests, falls or moves"
		return err
	case c.harmful.breach == nil:
		margin.LongestSafe = Figure(LongestStepTried.Seconds())
	default:
		margin.LongestSafe, margin.TooLong = Figure(append([]time.Duration{tick}, c.steps...)[c.harmful.rung].Seconds()), c.harmful.breach
	}
	for _, rule := range rulesFor(subject.Scene, false) {
		if !c.judged[rule.Phase] {
			margin.Untried = append(margin.Untried, string(rule.Phase)+": "+rule.missed)
		}
	}
	for rung := range c.steps {
		point, tried := c.worst[rung]
		if !c.harmful.reaches(rung) {
			point, tried = c.plain[rung]
		}
		if tried {
			margin.Curve = append(margin.Curve, point)
		}
	}
	return err
}

// pass tries some of the rungs on every seed.
func (c *stepSearch) pass(seeds int, wanted func(rung int) bool) error {
	return inParallel(seeds, func(seed int) error {
		return c.subject.withFixture(uint64(seed), false, func(fx fixture) error {
			s, err := runSurvey(fx, rulesFor(c.subject.Scene, false))
			if s.unsound != nil {
				c.unsound.offer(0, Breach{Verdict: *s.unsound, Hz: fx.rate(), Seed: uint64(seed)})
			}
			if err != nil {
				return err
			}
			// The earliest comes first: a landing tends to break soonest, which spares the others.
			slices.SortStableFunc(s.moments, func(a, b moment) int { return cmp.Compare(a.frames, b.frames) })
			return c.tryUpwards(s.moments, uint64(seed), wanted)
		})
	})
}

// sampled says which rungs are tried on the scene as written even above the first that fails, to
// show how the harm grows.
func (c *stepSearch) sampled(rung int, seed uint64) bool {
	return seed == 0 && (rung+1)%6 == 0 && c.steps[rung] <= time.Second
}

// tryUpwards climbs in every phase together, so that none goes far past the rung at which another fails.
func (c *stepSearch) tryUpwards(moments []moment, seed uint64, wanted func(rung int) bool) error {
	const batch = 5 // trials that share a twin
	needless := func(rung int) bool { return !wanted(rung) || !c.harmful.reaches(rung) && !c.sampled(rung, seed) }
	for next := 0; next < len(c.steps) && c.unsound.reaches(1); {
		var rungs []int
		for ; next < len(c.steps) && len(rungs) < batch; next++ {
			if !needless(next) {
				rungs = append(rungs, next)
			}
		}
		for _, m := range moments {
			if rungs = slices.DeleteFunc(rungs, needless); len(rungs) == 0 || m.frames == 0 {
				continue
			}
			if err := c.tryRungs(m, seed, rungs); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *stepSearch) tryRungs(m moment, seed uint64, rungs []int) error {
	var attempts []attempt
	for _, rung := range rungs {
		attempts = append(attempts, attempt{c.policy, c.steps[rung]})
	}
	outcomes, err := try([]moment{m}, attempts)
	for i, o := range outcomes[m.Phase] {
		if c.note(m.Phase, rungs[i], seed, o.Verdict); o.Status == Fail {
			c.harmful.offer(rungs[i], Breach{Verdict: o.Verdict, Stall: Stall{c.steps[rungs[i]], o.start}, Phase: m.Phase, Hz: m.fixture.rate(), Seed: seed})
		}
	}
	return err
}

func (c *stepSearch) note(phase Phase, rung int, seed uint64, v Verdict) {
	if v.Status == Skip {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.judged[phase] = true
	raise := func(points map[int]HarmPoint) {
		points[rung] = HarmPoint{c.steps[rung].Seconds(), max(points[rung].Harm, v.Harm), points[rung].Failed || v.Status == Fail}
	}
	if raise(c.worst); c.sampled(rung, seed) {
		raise(c.plain)
	}
}
