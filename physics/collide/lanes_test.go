package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/shape"
	"github.com/stallbox/stallbox/physics/vec"
)

// apartBy returns a way from a to b that leaves a gap between them, or an overlap if that is negative.
func apartBy(r *rand.Rand, a, b *solid, gap float64) vec.V {
	delta := randomVector(r).Unit().Scale(12)
	far := separate(a, b, delta, delta.Unit())
	return delta.Sub(far.normal.Scale(far.gap - a.radius - b.radius - gap))
}

// overFace returns a way from a to b that leaves a gap along one of a's axes or its normal, where faces mostly meet.
func overFace(r *rand.Rand, a, b *solid, gap float64) vec.V {
	normal := a.axes[r.IntN(3)]
	if a.kind == shape.MeshKind {
		normal = a.front()
	}
	return normal.Scale(a.reach(normal) + b.reach(normal.Scale(-1)) + gap).Add(randomVector(r).Cross(normal).Scale(0.1))
}

// The kernels that try a few axes are checked against the search for any convex solids, in double precision.
func TestBoxKernelsAgreeWithTheGeneralSearch(t *testing.T) {
	const margin = 0.02
	r, g := rand.New(rand.NewPCG(11, 12)), narrowphase{level: simd.Best()}
	for _, kind := range []shape.Kind{shape.BoxKind, shape.MeshKind} {
		sure, missed := 0, 0
		for trial := range 6000 {
			a, b := randomSolid(r, kind), randomSolid(r, shape.BoxKind)
			delta := []func(*rand.Rand, *solid, *solid, float64) vec.V{apartBy, overFace}[trial%2](r, &a, &b, []float64{0.005, 0, -1e-3}[trial%3])
			g.count, g.hint = 0, vec.V{}
			g.convex(&a, &b, delta, margin)
			want, slack := g.manifold, 2*slackOf(&a, &b)+1e-5
			if kind == shape.BoxKind {
				g.primitives(&a, &b, delta, margin)
			} else if g.triangle(&a, &b, delta, margin); g.lone.block.Doubt[0] > 0 {
				continue
			}
			if math.Abs(gapAlong(&a, &b, delta, g.normal)-g.gap) > 1e-5 || g.gap < min(want.gap, 0)-slack {
				t.Fatalf("%v, trial %d: the gap is %g, is really %g along that normal, and at best %g", kind, trial, g.gap, gapAlong(&a, &b, delta, g.normal), want.gap)
			}
			if g.gap < -slack && lowest(g.points[:g.count]) > g.gap+slack {
				missed++
			}
			for _, p := range g.points[:g.count] {
				if onB := fromSurface(&b, p.offset); math.Abs(onB) > slack {
					t.Fatalf("%v, trial %d: a point is %g off the box", kind, trial, onB)
				}
				if onA := fromSurface(&a, p.offset.Add(delta).Sub(g.normal.Scale(p.separation))); kind == shape.MeshKind && math.Abs(onA) > slack+math.Abs(g.gap) {
					t.Fatalf("trial %d: a point is %g off the triangle", trial, onA)
				}
			}
			sure += min(g.count, 1)
		}
		// Two boxes have no point where a corner is within the slack of a face's rim.
		if sure < 2500 || missed > map[shape.Kind]int{shape.BoxKind: sure / 100}[kind] {
			t.Errorf("%v: the kernel found points in %d trials, and missed the deepest in %d", kind, sure, missed)
		}
	}
}

func TestAFaceOnAFaceKeepsItsWholeFootprint(t *testing.T) {
	r, g := rand.New(rand.NewPCG(13, 14)), narrowphase{level: simd.Best()}
	for trial := range 500 {
		size := func() float64 { return 0.1 + r.Float64() }
		small, large := physics.Box(size(), 0.1, size()), physics.Box(2+size(), 0.1, 2+size())
		shapes := [][2]physics.Shape{{large, small}, {small, large}}[trial%2]
		a := placed(shapes[0], new(physics.At(mgl64.Vec3{})))
		b := placed(shapes[1], &physics.Pose{Rotation: vec.Turn(vec.V{Y: 1}, 7*r.Float64()).Mgl()})
		g.meet(&a, &b, vec.V{X: 0.4 * r.Float64(), Y: 0.199}, nearby)
		p := g.points
		// The first two are a diagonal, and so are the others. The outline may be drawn in by the slack.
		area := p[1].offset.Sub(p[0].offset).Cross(p[3].offset.Sub(p[2].offset)).Len() / 2
		if want := 4 * small.Core[0] * small.Core[2]; g.count != 4 || math.Abs(area-want) > 4*(small.Core[0]+small.Core[2])*slackOf(&a, &b)+1e-5 {
			t.Fatalf("trial %d: %d points span %g m², want four around %g", trial, g.count, area, want)
		}
	}
}

// A step meets bodies from their records, in single precision. That must not show, however large they are or far out.
func TestBodiesMeetAsTheirSolidsDoAnywhere(t *testing.T) {
	r, g := rand.New(rand.NewPCG(15, 16)), narrowphase{level: simd.Best()}
	for trial := range 1500 {
		w := New(mgl64.Vec3{}, Options{SIMD: simd.Best()})
		ground := physics.Body{Shape: randomShape(r), State: physics.State{Pose: randomPose(r, []float64{0, 1e3, 1e6}[trial%3])}}
		half := []float64{0, 50, 5000}[trial/3%3]
		if half > 0 {
			ground.Shape = physics.Box(half, half, half)
		}
		thing := physics.Body{Shape: randomShape(r), Mass: 1, State: physics.State{Pose: randomPose(r, 0)}}
		a, b := placed(ground.Shape, &ground.Pose), placed(thing.Shape, &thing.Pose)
		delta := apartBy(r, &a, &b, -2e-3)
		if half > 0 {
			delta = overFace(r, &a, &b, -2e-3)
		}
		thing.Position = a.centre.Add(delta).Mgl()
		w.AddBody(0, ground)
		w.AddBody(1, thing)
		g.meet(&a, &b, delta, nearby)
		links := coast(w)
		if len(links) != min(g.count, 1) {
			t.Fatalf("trial %d: %d links, want one for %d points", trial, len(links), g.count)
		} else if g.count == 0 { // two boxes overlap by a sliver
			continue
		}
		c, deepest := &w.contacts[links[0].Slot], math.Inf(1)
		for _, p := range c.Points[:links[0].Points] {
			deepest = min(deepest, float64(p.Separation))
		}
		if want := lowest(g.points[:g.count]); math.Abs(deepest-want) > 5e-6 || Wide(c.Normal).Dot(g.normal) < 1-1e-5 {
			t.Fatalf("trial %d: %g along %v, want %g along %v", trial, deepest, c.Normal, want, g.normal)
		}
	}
}

func TestFatBoundsHoldEveryBodyThroughItsNextStep(t *testing.T) {
	r := rand.New(rand.NewPCG(17, 18))
	w := New(mgl64.Vec3{}, Options{SIMD: simd.Best()})
	for id := range physics.BodyID(150) {
		b := physics.Body{Mass: 1, Ignores: math.MaxUint32}
		b.Pose, b.Velocity, b.Spin = randomPose(r, 1000), randomVector(r).Scale(float64(id%5)).Mgl(), randomVector(r).Scale(float64(id%7)).Mgl()
		if b.Shape = *randomSolid(r, shape.Kind(id)%shape.MeshKind).shape; id%4 == 0 {
			b.Colliders, b.Shape = []physics.Collider{{Shape: b.Shape, Pose: randomPose(r, 1)}, {Shape: randomShape(r), Pose: randomPose(r, 1)}}, physics.Shape{}
		}
		w.AddBody(id, b)
	}
	renewed := 0
	for step := range 60 {
		w.Begin(tick)
		before := append([]fatBox(nil), w.fatBounds...)
		for _, id := range w.Awake() {
			w.drive(&w.Principal()[id])
		}
		w.End()
		for id := range physics.BodyID(len(before)) {
			var part solid
			b, fat := w.posed(id, new(body)), before[id]
			for i := range b.count() {
				b.placePart(i, &part)
				if low, high := part.bounds(); abs(low.Sub(Wide(fat.Low))) != low.Sub(Wide(fat.Low)) || abs(Wide(fat.High).Sub(high)) != Wide(fat.High).Sub(high) {
					t.Fatalf("step %d: body %d reaches from %v to %v, outside %v", step, id, low, high, fat.Box)
				}
			}
			if w.fatBounds[id] != fat {
				renewed++
			}
		}
	}
	if renewed > 60*len(w.bodies)/2 {
		t.Errorf("fat bounds were renewed %d times, which is in most steps", renewed)
	}
}
