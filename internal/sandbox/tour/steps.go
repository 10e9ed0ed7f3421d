package tour

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world/scene"
)

// Engine gives the same bits on every machine, so the tour always shows the same thing.
const Engine = "softstep"

// Pane is one of a step's panes.
type Pane struct {
	Policy         stalltest.Policy
	Title, About   string // if not the policy's
	Uninterpolated bool   // drawn without interpolation
}

// Step is one stop of the tour. Only its frames and presses are scripted, never its physics.
type Step struct {
	Name           string // on the command line
	Title, Caption string
	Diagram        Diagram
	Tracked        string // the body whose drawn path is kept for it

	Scene     string
	Camera    *scene.Camera // if not the scene's own
	Settle    time.Duration // for which the scene runs unseen beforehand
	Hz        int
	Panes     []Pane
	SlowTicks bool

	Frames  stalltest.Schedule
	Presses []time.Duration // at each, a crate is asked for
	Loops   bool            // it starts again at its end, instead of standing still
}

const second, ms = time.Second, time.Millisecond

var (
	fixed = Pane{Policy: stalltest.Fixed, About: "takes steps of one length"}

	theBridge = &scene.Camera{Position: mgl64.Vec3{1.2, 4.6, 6.4}, Target: mgl64.Vec3{0, 2.9, 0}}
	pendulums = &scene.Camera{Position: mgl64.Vec3{0, 3, 7.4}, Target: mgl64.Vec3{0, 2.6, 0}}

	oneStall = stalltest.Schedule{Stalls: []stalltest.Stall{{Length: 3 * second, Start: 3 * second}}, For: 11 * second}
	// unevenFrames are some shorter than a tick at 20 Hz, and some longer than two.
	unevenFrames = stalltest.Schedule{
		Trace:  []time.Duration{33 * ms, 21 * ms, 40 * ms, 17 * ms, 33 * ms, 118 * ms, 25 * ms, 36 * ms, 19 * ms, 62 * ms, 28 * ms},
		Stalls: []stalltest.Stall{{Length: second, Start: 3 * second}}, For: 6100 * ms,
	}
)

// Steps returns the tour.
func Steps() []Step {
	return []Step{{
		Name: "bug", Title: "One long frame", Diagram: verdict,
		Caption: "All is at rest, and the game freezes for 3 s. The loop on the right hands its solver that whole frame as one step, and the bridge throws its load.",
		Scene:   "bridge", Camera: theBridge, Settle: 10 * second, Frames: oneStall,
		Panes: []Pane{fixed, {Policy: stalltest.Raw, About: "takes one step as long as the frame"}},
	}, {
		Name: "clamp", Title: "A clamp is no fix", Diagram: verdict,
		Caption: "The usual patch limits the step to 0.5 s. That is still 30 times as long as a normal step, and the bridge still throws its load.",
		Scene:   "bridge", Camera: theBridge, Settle: 10 * second, Frames: oneStall,
		Panes: []Pane{fixed, {Policy: stalltest.Clamp, About: "takes one step, of 0.5 s at most"}},
	}, {
		Name: "accumulator", Title: "The fix: an accumulator", Diagram: accumulator,
		Caption: "Frames of any length pay time in, and only equal steps, called ticks, come out. A frame may pay in 250 ms at most. The rest is dropped.",
		Scene:   "pendulum", Camera: pendulums, Hz: 20, Panes: []Pane{fixed}, Frames: unevenFrames, Loops: true,
	}, {
		Name: "spiral", Title: "The spiral of death", Diagram: frameCost,
		Caption: "Here a tick costs more time than it simulates. With no cap, each slow frame owes more ticks, and they make the next frame slower still.",
		Scene:   "pendulum", Camera: pendulums, SlowTicks: true, Frames: stalltest.Schedule{For: 10 * second}, Loops: true,
		Panes: []Pane{{Policy: stalltest.Fixed, About: "drops the ticks that it has no time for"}, {Policy: stalltest.Uncapped, About: "runs every tick that it owes"}},
	}, {
		Name: "interpolation", Title: "Draw between the ticks", Diagram: drawnPath, Tracked: "bob",
		Caption: "Both sides tick only 10 times a second. The left one blends its last two ticks by the time that is left in the accumulator, and so it glides.",
		Scene:   "pendulum", Camera: pendulums, Hz: 10, Frames: stalltest.Schedule{For: 8 * second}, Loops: true,
		Panes: []Pane{
			{Policy: stalltest.Fixed, Title: "interpolated", About: "drawn between its last two ticks"},
			{Policy: stalltest.Fixed, Title: "not interpolated", About: "drawn where its last tick left it", Uninterpolated: true},
		},
	}, {
		Name: "input", Title: "Each press reaches one tick", Diagram: accumulator,
		Caption: "A frame may run no tick, or five. Presses (the green dots) wait in a queue for the next tick, so six presses drop six crates, even in a stall.",
		Scene:   "ragdoll", Camera: &scene.Camera{Position: mgl64.Vec3{3, 2, 0}, Target: mgl64.Vec3{-0.8, 0.5, 0}},
		Hz: 20, Panes: []Pane{fixed}, Frames: unevenFrames,
		Presses: []time.Duration{910 * ms, 1850 * ms, 3250 * ms, 3500 * ms, 3750 * ms, 4600 * ms},
	}, {
		Name: "yours", Title: "Now test your own", Diagram: nextCommands,
		Caption: "Each of the commands below stalls something that you made. It gives a verdict, and an exit status for your CI.",
		Scene:   "stairs", Camera: &scene.Camera{Position: mgl64.Vec3{3, 3.2, 7.2}, Target: mgl64.Vec3{-0.2, 1.7, 0.5}},
		Panes: []Pane{fixed}, Frames: stalltest.Schedule{For: 5 * second}, Loops: true,
	}}
}

// Names returns the steps' names, in order.
func Names() (names []string) {
	for _, step := range Steps() {
		names = append(names, step.Name)
	}
	return names
}

// Index returns the place of a step in the tour, or −1.
func Index(name string) int { return slices.Index(Names(), name) }
