package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/vec"
)

func randomVector(r *rand.Rand) vec.V {
	return vec.V{X: r.NormFloat64(), Y: r.NormFloat64(), Z: r.NormFloat64()}
}

func randomShape(r *rand.Rand) physics.Shape {
	size := func() float64 { return 0.1 + 0.4*r.Float64() }
	return []physics.Shape{physics.Sphere(size()), physics.Capsule(size()/2, size()), physics.Box(size(), size(), size())}[r.IntN(3)]
}

func randomPose(r *rand.Rand, spread float64) physics.Pose {
	return physics.Pose{Position: randomVector(r).Scale(spread).Mgl(), Rotation: vec.Q{V: randomVector(r), W: r.NormFloat64()}.Unit().Mgl()}
}

// nearestCore returns the nearest point of a solid's point, segment or box.
func (s *solid) nearestCore(to vec.V) vec.V {
	p := s.local(to.Sub(s.centre)).Mgl()
	for i := range p {
		p[i] = vec.Clamp(p[i], -s.core[i], s.core[i])
	}
	return s.centre.Add(s.world(vec.Of(p)))
}

func (s *solid) distanceTo(p vec.V) float64 { return p.Sub(s.nearestCore(p)).Len() - s.radius }

// distance projects on each convex core in turn, which converges on their nearest points.
func distance(a, b *solid) float64 {
	p := a.centre
	for range 3000 {
		p = a.nearestCore(b.nearestCore(p))
	}
	return b.distanceTo(p) - a.radius
}

func TestManifoldsAgreeWithProjection(t *testing.T) {
	r, checked := rand.New(rand.NewPCG(1, 2)), 0
	for trial := range 3000 {
		poseA, poseB := randomPose(r, 0.4), randomPose(r, 0.4)
		a, b := placed(randomShape(r), &poseA), placed(randomShape(r), &poseB)
		var m narrowphase
		m.meet(&a, &b, b.centre.Sub(a.centre), 0.1)
		want := distance(&a, &b)
		if m.gap > want+1e-6 {
			t.Fatalf("trial %d: gap %g is more than the distance %g", trial, m.gap, want)
		}
		if want < 1e-4 {
			if want < -1e-4 && m.count == 0 {
				t.Fatalf("trial %d: overlap of %g has no point", trial, -want)
			}
			continue
		}
		if bothBoxes := a.angular() && b.angular(); !bothBoxes && m.gap < want-1e-3 || m.gap < -tuning.MaxFavour {
			t.Fatalf("trial %d: gap %g, distance %g", trial, m.gap, want)
		}
		for i, p := range m.points[:m.count] {
			checked++
			tolerance := 1e-6
			if i > 0 { // a capsule's ends borrow the nearest point's normal
				tolerance += math.Sqrt(2-2*tuning.Alongside) * (p.separation + a.radius + b.radius)
			}
			onB := b.centre.Add(p.offset)
			if d := b.distanceTo(onB); math.Abs(d) > tolerance {
				t.Fatalf("trial %d: point is %g off the second solid", trial, d)
			}
			if d := a.distanceTo(onB.Sub(m.normal.Scale(p.separation))); math.Abs(d) > tolerance && (!a.angular() || !b.angular()) {
				t.Fatalf("trial %d: point is %g off the first solid", trial, d)
			}
		}
	}
	if checked < 200 {
		t.Fatalf("only %d points were checked", checked)
	}
}

func TestRestingShapesGetEnoughPoints(t *testing.T) {
	const depth = 1.0 / (1 << 17) // 8 µm, which single precision can add to a metre
	lying := vec.Turn(vec.V{Z: 1}, math.Pi/2).Mgl()
	for _, c := range []struct {
		name        string
		under, over physics.Shape
		turn        [2]mgl64.Quat
		height      float64
		points      int
	}{
		{"ball on a kilometre", physics.Box(500, 1, 500), physics.Sphere(0.005), [2]mgl64.Quat{{W: 1}, {W: 1}}, 1.005, 1},
		{"capsule across a beam", physics.Box(0.05, 1, 2), physics.Capsule(0.1, 1), [2]mgl64.Quat{{W: 1}, lying}, 1.1, 2},
		{"capsule along a capsule", physics.Capsule(0.1, 1), physics.Capsule(0.1, 0.5), [2]mgl64.Quat{lying, lying}, 0.2, 2},
		{"box on its twin", physics.Box(1, 1, 1), physics.Box(1, 1, 1), [2]mgl64.Quat{{W: 1}, {W: 1}}, 2, 4},
		{"box turned on its twin", physics.Box(1, 1, 1), physics.Box(1, 1, 1), [2]mgl64.Quat{{W: 1}, vec.Turn(vec.V{Y: 1}, 0.7).Mgl()}, 2, 4},
	} {
		a := placed(c.under, &physics.Pose{Rotation: c.turn[0]})
		b := placed(c.over, &physics.Pose{Rotation: c.turn[1]})
		var m narrowphase
		m.meet(&a, &b, vec.V{Y: c.height - depth}, nearby)
		if m.count < c.points || m.normal.Y < 1-1e-9 {
			t.Errorf("%s: %d points along %v, want %d along Y", c.name, m.count, m.normal, c.points)
		}
		for _, p := range m.points[:m.count] {
			if p.separation < -depth-1e-9 || p.separation >= 0 {
				t.Errorf("%s: separation %g, want an overlap of %g at most", c.name, p.separation, depth)
			}
		}
	}
}

func TestNearMissIsNotStopped(t *testing.T) {
	at := physics.At(mgl64.Vec3{})
	ledge, ball := placed(physics.Box(1, 1, 1), &at), placed(physics.Sphere(0.1), &at)
	for _, c := range []struct {
		x       float64
		stopped bool
	}{{1.13, false}, {1.05, true}} {
		ball.centre = vec.V{X: c.x, Y: 1.6}
		travel := vec.V{Y: -1}
		var m narrowphase
		m.meet(&ledge, &ball, ball.centre, 1)
		m.advance(&ledge, &ball, ball.centre, travel, 1)
		if stopped := m.count > 0 && m.points[0].separation+m.normal.Dot(travel) < 0; stopped != c.stopped {
			t.Errorf("falling at x = %g: stopped is %v", c.x, stopped)
		}
	}
}

func TestRaysEnterAtTheSurface(t *testing.T) {
	r, hits := rand.New(rand.NewPCG(3, 4)), 0
	for trial := range 2000 {
		shape, pose := randomShape(r), randomPose(r, 0.2)
		s := placed(shape, &pose)
		origin := randomVector(r)
		direction := randomVector(r).Scale(0.3).Sub(origin).Unit()
		got, normal, hit := Ray(shape, &pose, origin.Mgl(), direction.Mgl())
		want := 0.0
		for range 2000 {
			want += min(1, s.distanceTo(origin.Add(direction.Scale(want))))
		}
		if wantHit := s.distanceTo(origin) > 1e-9 && want < 20; hit != wantHit || hit && math.Abs(got-want) > 1e-4 {
			t.Fatalf("trial %d: hit %v at %g, want %v at %g", trial, hit, got, wantHit, want)
		}
		if hit {
			hits++
			if out := s.distanceTo(origin.Add(direction.Scale(got)).Add(vec.Of(normal))); math.Abs(out-1) > 1e-6 {
				t.Fatalf("trial %d: a metre along the normal is %g from the surface", trial, out)
			}
		}
	}
	if hits < 300 {
		t.Fatalf("only %d rays hit", hits)
	}
}

func placed(of physics.Shape, pose *physics.Pose) solid { return newSolid(&of, pose) }
