package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/vec"
)

// Thin things that spin towards each other get a contact, and it is where they will meet.
func TestTurningPairsAreMetWhereTheyWillTouch(t *testing.T) {
	r, hits := rand.New(rand.NewPCG(3, 4)), 0
	shapes := []physics.Shape{physics.Box(0.7, 0.02, 0.1), physics.Box(0.3, 0.01, 0.3), physics.Capsule(0.02, 0.6)}
	var m narrowphase
	for trial := range 12000 {
		w := New(mgl64.Vec3{}, Options{SIMD: simd.Best()})
		var now, later [2]solid
		for id := range physics.BodyID(2) {
			state := physics.State{Pose: randomPose(r, 0.3), Velocity: randomVector(r).Scale(3).Mgl(), Spin: randomVector(r).Unit().Scale(28).Mgl()}
			w.AddBody(id, physics.Body{Shape: shapes[r.IntN(len(shapes))], State: state, Mass: 1})
			now[id] = w.posed(id, new(body)).solid
		}
		gapAt := func(share float64) float64 {
			for id, s := range w.Principal() {
				later[id].turned(&now[id], now[id].centre, rotation(vec.Of(s.Spin), share*tick))
				later[id].centre = later[id].centre.Add(vec.Of(s.Velocity).Scale(share * tick))
			}
			m.meet(&later[0], &later[1], later[1].centre.Sub(later[0].centre), 0)
			return m.gap
		}
		share := 0.0
		for share < 1 && gapAt(share) > -0.001 {
			share += 1.0 / 64
		}
		w.Begin(tick)
		if share >= 1 || gapAt(0) < 2*nearby || !w.pairs[0].turning {
			continue
		}
		if hits++; len(w.Links()) == 0 {
			t.Fatalf("trial %d: they overlap after %.2f of the step, and have no contact", trial, share)
		}
		if c := &w.contacts[w.Links()[0].Slot]; gapAt(0) > 0.1 && Wide(c.Delta) == Wide(Narrow(w.apart(w.pairs[0].a, w.pairs[0].b))) {
			t.Fatalf("trial %d: their contact is where they are, and not where they will be", trial)
		}
	}
	if hits < 500 {
		t.Errorf("only %d pairs hit", hits)
	}
}

func TestNoTurnCrossesAPlaneFasterThanSwingAcross(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for trial := range 2000 {
		poseA, poseB, normal := randomPose(r, 1), randomPose(r, 1), randomVector(r).Unit()
		a, b := &body{solid: placed(randomShape(r), &poseA)}, &body{solid: placed(randomShape(r), &poseB)}
		ap := approach{a: a, b: b, turnA: randomVector(r).Scale(r.Float64()), turnB: randomVector(r).Scale(r.Float64())}
		at := func(share float64) (pair *[2]solid, front float64) {
			pair = new([2]solid)
			pair[0].turned(&a.solid, a.centre, rotation(ap.turnA, share))
			pair[1].turned(&b.solid, b.centre, rotation(ap.turnB, share))
			return pair, pair[0].reach(normal) + pair[1].reach(normal.Scale(-1))
		}
		elapsed := r.Float64()
		now, start := at(elapsed)
		end, _ := at(1)
		rate := ap.swingAcross(normal, now, end, 1-elapsed)
		for share := elapsed; share < 1; share += 0.02 {
			if _, front := at(share); front-start > rate*(share-elapsed)+1e-12 {
				t.Fatalf("trial %d: they closed %g m in %.2f of a step, at a rate of at most %g", trial, front-start, share-elapsed, rate)
			}
		}
	}
}
