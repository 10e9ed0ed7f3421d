package enginetest

import (
	"math/rand/v2"

	"github.com/stallbox/stallbox/physics"
)

func ragdollDrops(l *lab) {
	for seed := range uint64(40) {
		s := l.earth("seed %d", seed)
		s.drop(seed, v3{})
		gap, gain := peak{measure: s.widestGap}, s.gain()
		s.settle(6, gap.watch, gain.watch)
		s.under("the gap at impact", gap.value, 40*mm)
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the gap at rest", s.widestGap(), 2*mm)
		s.under("the angle past a limit", s.pastLimits(), 2*degree)
		s.under("the depth in the floor", s.sunk(), 3*mm)
	}
}

// A solver yields like a spring under a blow, and gives some of it back. It may not give back much.
func hardLandings(l *lab) {
	for seed := range uint64(20) {
		s := l.earth("seed %d", seed)
		s.throwRagdoll(seed)
		energy, mass := s.energy()
		gap, rise := peak{measure: s.widestGap}, s.rise()
		s.settle(8, gap.watch, rise.watch)
		s.under("the share of the energy that came back", rise.value*mass/energy, 0.05)
		s.under("the gap at impact", gap.value, 150*mm)
		s.under("the depth in the floor", s.sunk(), 3*mm)
	}
}

// A ragdoll made inside another, or inside a crate, may never come free. It must not explode.
func tangle(l *lab) {
	for seed := range uint64(8) {
		s := l.earth("seed %d", seed)
		s.drop(seed, v3{})
		if seed%2 == 0 {
			s.drop(seed, v3{0.03, 0.02, 0.05})
		} else {
			s.add(solid(cube(0.6), s.bodies[2].Position.Add(v3{0.1, 0, 0}), 30))
		}
		gain := s.gain()
		s.run(1, gain.watch)
		s.under("the energy gained", gain.value, gentleSpeed*gentleSpeed/2)
	}
}

func ragdollAtRest(l *lab) {
	for _, hz := range []float64{30, 60, 120} {
		for seed := range uint64(3) {
			s := l.earth("seed %d at %g Hz", seed, hz)
			s.hz = hz
			s.AllowSleep(false)
			s.drop(seed, v3{})
			s.run(10)
			speed, creep, gain := peak{measure: s.fastest}, s.drift(), s.gain()
			s.run(2.25, speed.watch, creep.watch, gain.watch)
			s.under("the fastest limb", speed.value, 0.05)
			s.under("the creep", creep.value, 1*mm)
			s.under("the energy gained", gain.value, energyTolerance)
		}
	}
}

// At either end of the range of tick rates, a ragdoll holds together and a stack stands.
func tickRates(l *lab) {
	for _, hz := range []float64{10, 20, 1000} {
		s := l.earth("%g Hz", hz)
		s.hz = hz
		top := s.tower(3, 1, 0.02)
		s.drop(uint64(hz), v3{5, 0, 0})
		gain := s.gain()
		s.settle(10, gain.watch)
		s.under("the energy gained", gain.value, energyTolerance)
		s.under("the gap at rest", s.widestGap(), 40*mm)
		s.under("the depth in the floor", s.sunk(), 40*mm)
		s.near("the height of the top box", s.state(top).Position.Y(), 2.5, 0.05)
	}
}

// throwRagdoll adds a block, and throws a ragdoll down at it at 15 m/s with its limbs flailing, as a blast would.
func (s *sim) throwRagdoll(seed uint64) {
	s.add(solid(physics.Box(1, 0.3, 1), v3{2, 0.3, 0}, 0))
	s.drop(seed, v3{0, 1, 0})
	random := rand.New(rand.NewPCG(seed, 1))
	for id, state := range s.dynamic {
		s.SetState(id, physics.State{Pose: state.Pose, Velocity: v3{9, -12, 0}.Add(scatter(random, 3)), Spin: scatter(random, 10)})
	}
}
