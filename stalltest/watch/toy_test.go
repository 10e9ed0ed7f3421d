package watch

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// toy is a game on a virtual clock: a ball that bounces to rest on a springy floor, as most engines'
// contacts are springs that a long step makes unstable.
type toy struct {
	steps  func(owed *float64, frame float64) []float64
	extras func(g *toyRun) []Body
	seed   uint64

	fps, jitter float64 // frames vary by this share
	dropFrom    float64
	thinFloor   bool // a ball that gets deep into it is through
	sleeps      bool
	random      bool // each load drops it from another height
	tells       bool // velocities and simulated time
	unstoppable bool // a stall leaves no trace in its frames
	loads       uint64
}

const toyTick = 1.0 / 120

// The ways to turn a frame into steps.
func fixedSteps(mostOwed float64, mostSteps int) func(*float64, float64) []float64 {
	return func(owed *float64, frame float64) (steps []float64) {
		for *owed += min(frame, mostOwed); *owed >= toyTick && len(steps) < mostSteps; *owed -= toyTick {
			steps = append(steps, toyTick)
		}
		return steps
	}
}

func clampedStep(longest float64) func(*float64, float64) []float64 {
	return func(_ *float64, frame float64) []float64 { return []float64{min(frame, longest)} }
}

var capped = fixedSteps(0.25, math.MaxInt)

type toyRun struct {
	*toy
	random                         *rand.Rand
	queue                          chan message
	wall, simulated, owed, stalled float64
	y, v, stillFor                 float64
}

func (t *toy) Stalling() string { return "the clock jumps" }

func (t *toy) start(context.Context) (session, error) {
	t.loads++
	g := &toyRun{toy: t, random: rand.New(rand.NewPCG(t.seed, t.loads)), queue: make(chan message, 1), y: t.dropFrom}
	if t.random {
		g.y *= 0.5 + g.random.Float64()
	}
	return g, nil
}

func (g *toyRun) step(dt float64) {
	const stiffness, damping, thickness = 900, 24, 0.5
	if g.simulated += dt; g.sleeps && g.stillFor > 0.3 {
		return
	}
	force := -9.81
	if g.y < 0 && (!g.thinFloor || g.y > -thickness) {
		force += -stiffness*g.y - damping*g.v
	}
	// A contact is never quite at rest.
	force += 0.01 * math.Sin(40*g.simulated)
	g.v += force * dt
	g.y += g.v * dt
	if g.stillFor += dt; math.Abs(g.v) > 0.01 {
		g.stillFor = 0
	}
}

func (g *toyRun) messages() <-chan message {
	if len(g.queue) > 0 {
		return g.queue
	}
	length := (1+g.jitter*(2*g.random.Float64()-1))/g.fps + g.stalled
	g.wall, g.stalled = g.wall+length, 0
	for _, dt := range g.steps(&g.owed, length) {
		g.step(dt)
	}
	frame := Frame{T: &g.wall, Bodies: []Body{{ID: "ball", Position: &Vector{Y: g.y}}, {ID: "wall", Position: &Vector{X: 3, Y: 9}}}}
	if g.tells {
		frame.Simulated, frame.Bodies[0].Velocity = &g.simulated, &Vector{Y: g.v}
	}
	if g.extras != nil {
		frame.Bodies = append(frame.Bodies, g.extras(g)...)
	}
	line, err := frame.Line()
	g.queue <- message{line[len(linePrefix):], time.Unix(0, 0).Add(seconds(g.wall)), err}
	return g.queue
}

func (g *toyRun) stall(_ context.Context, length time.Duration) <-chan error {
	if !g.unstoppable {
		g.stalled = length.Seconds()
	}
	done := make(chan error, 1)
	done <- nil
	return done
}

func (g *toyRun) reach(time.Duration) {}
func (g *toyRun) silence() string     { return "" }
func (g *toyRun) stop() artifacts     { return artifacts{} }

// rain is a crate each second, at a random place. Some miss the floor, and all start in the air.
func rain(g *toyRun) (crates []Body) {
	for n := range int(g.wall) + 1 {
		where := rand.New(rand.NewPCG(g.seed+g.loads, uint64(n)))
		x, y := 12*where.Float64()-6, 6+3*where.Float64()-4.9*math.Pow(g.wall-float64(n), 2)
		if math.Abs(x) < 5 {
			y = max(y, float64(where.IntN(3)))
		}
		if y > -10 {
			crates = append(crates, Body{ID: ID(fmt.Sprint("crate ", where.IntN(3), n)), Position: &Vector{X: x, Y: y}})
		}
	}
	return crates
}

// decorations are things that follow the wall clock, and so jump in any stall.
func decorations(g *toyRun) []Body {
	return []Body{
		{ID: "coin", Position: &Vector{X: 1, Y: 6 + 0.3*math.Sin(2*g.wall)}},
		{ID: "moon", Position: &Vector{X: 40 * math.Cos(g.wall/5), Y: 40 * math.Sin(g.wall/5)}},
		{ID: "cloud", Position: &Vector{X: 2 * g.wall, Y: 20}},
		{ID: "lift", Position: &Vector{X: 5, Y: min(max(g.wall-5, 0), 2)}},
		{ID: "spark", Position: &Vector{X: g.random.Float64(), Y: 0.2 * g.random.Float64()}},
	}
}
