package collide

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
	"github.com/stallbox/stallbox/physics/vec"
)

const tick = 1.0 / 60

// coast steps a world with a solver that ignores every link, and returns the links.
func coast(w *World) []Link {
	w.Begin(tick)
	links := slices.Clone(w.Links())
	for _, id := range w.Awake() {
		w.drive(&w.Principal()[id])
	}
	w.End()
	w.Team().Rest()
	return links
}

func ball(x, mass float64) physics.Body {
	return physics.Body{Shape: physics.Sphere(0.5), Mass: mass, State: physics.State{Pose: physics.At(mgl64.Vec3{x})}}
}

func TestEveryOverlapIsLinkedOnce(t *testing.T) {
	const count = 600
	r := rand.New(rand.NewPCG(5, 6))
	w := New(mgl64.Vec3{}, Options{Team: team.New(3), SIMD: simd.Best()})
	randomState := func() physics.State {
		return physics.State{Pose: randomPose(r, 3), Velocity: randomVector(r).Scale(2).Mgl(), Spin: randomVector(r).Scale(3).Mgl()}
	}
	add := func(id physics.BodyID) {
		w.AddBody(id, physics.Body{Shape: randomShape(r), State: randomState(), Mass: float64(r.IntN(4)), Kinematic: r.IntN(2) == 0})
	}
	for id := range physics.BodyID(count) {
		add(id)
	}
	var m narrowphase
	for step := range 40 {
		for range 5 {
			id := physics.BodyID(r.IntN(count))
			w.RemoveBody(id)
			add(id)
			w.SetState(physics.BodyID(r.IntN(count)), randomState())
		}
		before, linked := make([]body, count), map[[2]physics.BodyID]int{}
		for id := range physics.BodyID(count) {
			before[id] = *w.posed(id, &before[id])
		}
		grounded := map[physics.BodyID]bool{}
		for _, link := range coast(w) {
			grounded[link.B] = grounded[link.B] || !w.Dynamic(link.A)
			linked[[2]physics.BodyID{min(link.A, link.B), max(link.A, link.B)}]++
			if !w.Dynamic(link.B) {
				t.Fatalf("step %d: B is not dynamic in %v", step, link)
			}
		}
		for b := range physics.BodyID(count) {
			for a := range b {
				m.meet(&before[a].solid, &before[b].solid, before[b].centre.Sub(before[a].centre), 0)
				links := linked[[2]physics.BodyID{a, b}]
				// What is static may lie under another's surface, and what turns may push in several ways.
				covered := !w.Dynamic(a) && grounded[b] || !w.Dynamic(b) && grounded[a]
				if links > 1 && w.Dynamic(a) && w.Dynamic(b) || links == 0 && !covered && m.count > 0 && m.gap < -0.005 && (w.Dynamic(a) || w.Dynamic(b)) {
					t.Fatalf("step %d: bodies %d and %d, %g apart, have %d links", step, a, b, m.gap, links)
				}
			}
		}
	}
}

func TestIslandsSleepAndWakeWhole(t *testing.T) {
	// A static ball, two that rest against it in a row, one jointed to those, and one apart.
	build := func(asleep bool) *World {
		w := New(mgl64.Vec3{}, Options{})
		for id, b := range []physics.Body{ball(0, 0), ball(1, 1), ball(2, 1), ball(5, 1), ball(9, 1)} {
			b.Asleep, b.Velocity[1] = asleep, 1e-6
			w.AddBody(physics.BodyID(id), b)
		}
		w.Join(2, 3, false)
		for i := 0; i < 40 && !asleep; i++ {
			coast(w)
		}
		return w
	}
	for name, disturb := range map[string]func(*World){
		"support removed": func(w *World) { w.RemoveBody(0) },
		"support moved":   func(w *World) { w.SetState(0, ball(-5, 0).State) },
		"pushed": func(w *World) {
			pusher := ball(6.01, 0)
			pusher.Kinematic, pusher.Velocity = true, mgl64.Vec3{-1}
			w.AddBody(5, pusher)
			coast(w)
		},
	} {
		for _, startAsleep := range []bool{false, true} {
			w := build(startAsleep)
			if len(w.Awake()) != 0 {
				t.Fatalf("%s: %v are awake beforehand", name, w.Awake())
			}
			if velocity := w.Records()[4].Velocity; velocity != [3]float32{} {
				t.Errorf("%s: a sleeper would wake at %v", name, velocity)
			}
			disturb(w)
			if awake := slices.Sorted(slices.Values(w.Awake())); !slices.Equal(awake, []physics.BodyID{1, 2, 3}) {
				t.Errorf("%s, started asleep %v: %v are awake, want 1, 2 and 3", name, startAsleep, awake)
			}
		}
	}
}

func TestJointedBodiesAndGhostsDoNotCollide(t *testing.T) {
	w, ghost := New(mgl64.Vec3{}, Options{}), ball(0.2, 1)
	ghost.Ghost = true
	w.AddBody(0, ball(0, 1))
	w.AddBody(1, ball(0.5, 1))
	w.AddBody(2, ghost)
	if links := coast(w); len(links) != 1 || links[0].Points != 1 {
		t.Fatalf("links %v, want one contact", links)
	}
	w.Join(0, 1, false)
	if links := coast(w); len(links) != 1 || links[0].Points != 0 {
		t.Fatalf("links %v, want one joint", links)
	}
}

func TestBodyStruckInMidStepStopsAtAWall(t *testing.T) {
	w := New(mgl64.Vec3{}, Options{})
	w.AddBody(0, physics.Body{Shape: physics.Box(0.05, 5, 5), State: ball(2, 0).State})
	w.AddBody(1, ball(0, 1))
	w.Begin(tick)
	w.Principal()[1].Position[0] = 40
	w.End()
	if x := w.Principal()[1].Position[0]; x < 1.4 || x > 1.95 {
		t.Errorf("the ball is at %g, want just short of the wall at 1.95", x)
	}
}

func TestThinRodsKeepAllTheirNeighbours(t *testing.T) {
	// The rods lie side by side on a diagonal, so that every box overlaps every other.
	const count, radius = 300, 0.002
	w := New(mgl64.Vec3{}, Options{})
	for id := range physics.BodyID(count) {
		pose := physics.Pose{Position: vec.V{X: 1, Y: 1}.Unit().Scale(2 * radius * float64(id*7%count)).Mgl(), Rotation: vec.Turn(vec.V{Z: 1}, math.Pi/4).Mgl()}
		w.AddBody(id, physics.Body{Shape: physics.Capsule(radius, 1), Mass: 1, State: physics.State{Pose: pose}})
	}
	touching := 0
	for _, link := range coast(w) {
		if w.Contacts()[link.Slot].Points[0].Separation < radius {
			touching++
		}
	}
	if touching != count-1 {
		t.Errorf("%d pairs touch, want %d", touching, count-1)
	}
}

func TestPairsStayLinearWhateverTheState(t *testing.T) {
	const count = 2500
	w := New(mgl64.Vec3{0, -10, 0}, Options{})
	for id := range physics.BodyID(count) {
		b := ball(0, 1)
		b.Velocity = splat([]float64{0, 0, 0, 1e30, math.Inf(1), math.NaN()}[id%6]).Mgl()
		b.Spin = vec.Of(b.Velocity).Mgl()
		w.AddBody(id, b)
	}
	for range 3 {
		coast(w)
	}
	if len(w.pairs) > sparePairs+2*crowded*count {
		t.Errorf("%d pairs among %d bodies", len(w.pairs), count)
	}
}

func TestSceneryInOnePlaceStaysLinear(t *testing.T) {
	const count = 3 * maxWalls
	w := New(mgl64.Vec3{}, Options{})
	for id := range physics.BodyID(count) {
		w.AddBody(id, ball(0, 0))
	}
	w.AddBody(count, ball(1, 1))
	coast(w)
	if searches := w.workers[0].searches / 2; searches != 1 || len(w.pairs) != maxWalls {
		t.Errorf("%d searches made %d pairs, want 1 and %d", searches, len(w.pairs), maxWalls)
	}
}

func TestATickOnAMeshMeetsOnlyTheTrianglesNearby(t *testing.T) {
	const side = 150
	var vertices []mgl64.Vec3
	var triangles [][3]int32
	for i := range int32(side * side) {
		if vertices = append(vertices, mgl64.Vec3{float64(i%side - side/2), -0.5, float64(i/side - side/2)}); i%side > 0 && i >= side {
			triangles = append(triangles, [3]int32{i - side - 1, i - 1, i - side}, [3]int32{i - side, i - 1, i})
		}
	}
	ground := ball(0, 0)
	ground.Shape, _ = physics.Mesh(vertices, triangles)
	w := New(mgl64.Vec3{}, Options{})
	w.AddBody(0, ground)
	w.AddBody(1, ball(0, 1))
	if links, met := coast(w), len(w.workers[0].triangles); len(links) != 1 || links[0].Points != 1 || met != 8 {
		t.Errorf("links %v from %d triangles, want one point from the 8 around the ball", links, met)
	}
}
