package watch

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// MaxBodies is how many bodies can be followed at once.
	MaxBodies = 20_000

	// A body is at rest once it has stayed within restWithin metres for restFor seconds. Many solvers
	// tremble by millimetres, so how much it may then move is set by how still it really was.
	restWithin = 0.01
	restFor    = 1.0
	// stillFor is enough to judge a body as resting when a stall comes before all has settled.
	stillFor = restFor / 2

	// shortestFrame thins out a game with no frame cap, in seconds.
	shortestFrame = 0.004
)

// run is all that a game showed from its start. Times are seconds since its first frame.
type run struct {
	times     []float64
	simulated []float64 // for each frame, or NaN if the game does not say
	arrivals  []time.Time
	intervals []time.Duration // real ones, of every frame
	tracks    []*track
	byID      map[string][]*track // a body that comes back gets a new track

	forShow     map[string]bool // the bodies that may be, once that is known
	firstMotion float64         // of any other body; +Inf until then
	blownUp     *track

	stallAsked int // how many frames had come when the stall was asked for
	artifacts

	only                         []string
	unwanted                     string // an id that only left out
	elapsed, lastClock, lastWall float64
}

func newRun(only []string) *run {
	r := &run{byID: map[string][]*track{}, firstMotion: math.Inf(1)}
	for _, name := range only {
		r.only = append(r.only, strings.ToLower(name))
	}
	return r
}

func (r *run) started() bool { return len(r.times) > 0 }
func (r *run) last() int     { return len(r.times) - 1 }
func (r *run) now() float64  { return r.times[r.last()] }

// frameAt returns the frame that was showing at a time.
func (r *run) frameAt(t float64) int {
	return max(sort.Search(len(r.times), func(i int) bool { return r.times[i] > t })-1, 0)
}

func (r *run) wants(b Body) bool {
	if r.only == nil {
		return true
	}
	id := strings.ToLower(string(b.ID))
	if slices.ContainsFunc(r.only, func(name string) bool { return strings.Contains(id, name) }) {
		return true
	}
	r.unwanted = string(b.ID)
	return false
}

// add takes the next frame, which came at a time on the game's own clock.
func (r *run) add(f Frame, clock float64, arrived time.Time) error {
	wall := *cmp.Or(f.Real, &clock)
	if r.started() {
		interval := wall - r.lastWall
		if interval < -shortestFrame {
			return errors.New(`its "t" went backwards: it must be a wall clock, in seconds`)
		}
		r.intervals = append(r.intervals, seconds(max(interval, 0)))
		// A page that goes on to another starts a new clock.
		r.elapsed += max(min(clock-r.lastClock, interval), 0)
	}
	r.lastClock, r.lastWall = clock, wall
	if r.started() && r.elapsed-r.now() < shortestFrame && f.Real == nil {
		return nil
	}
	r.arrivals = append(r.arrivals, arrived)
	return r.keep(f)
}

func (r *run) speed() float64 {
	var wall time.Duration
	for _, interval := range r.intervals {
		wall += interval
	}
	return r.elapsed / wall.Seconds()
}

// timeOf returns the run's time at a moment on stallbox's own clock.
func (r *run) timeOf(moment time.Time) float64 {
	frame, _ := slices.BinarySearchFunc(r.arrivals, moment, time.Time.Compare)
	return r.times[max(frame-1, 0)]
}

func (r *run) keep(f Frame) error {
	r.times, r.simulated = append(r.times, r.elapsed), append(r.simulated, math.NaN())
	if f.Simulated != nil {
		r.simulated[r.last()] = *f.Simulated
	}
	listed := make(map[string]int, len(f.Bodies))
	for _, body := range f.Bodies {
		if !r.wants(body) {
			continue
		}
		// Engines let many things share a name. They are told apart by their order.
		id := string(body.ID)
		if listed[id]++; listed[id] > 1 {
			id = fmt.Sprintf("%s #%d", id, listed[id])
			listed[id]++
		}
		r.place(id, body)
	}
	if len(listed) > MaxBodies {
		return fmt.Errorf("it shows %d bodies, and the limit is %d: choose some with --only", len(listed), MaxBodies)
	}
	gone := f.Gone
	if !f.Changes {
		for id := range r.byID {
			if listed[id] == 0 {
				gone = append(gone, id)
			}
		}
	}
	for _, id := range gone {
		if t := r.live(id); t != nil {
			t.gone = r.last()
		}
	}
	return nil
}

func (r *run) live(id string) *track {
	if tracks := r.byID[id]; len(tracks) > 0 && tracks[len(tracks)-1].gone == math.MaxInt {
		return tracks[len(tracks)-1]
	}
	return nil
}

func (r *run) place(id string, body Body) {
	t := r.live(id)
	if t == nil {
		t = &track{id: id, mass: body.Mass, gone: math.MaxInt, hasVelocity: body.Velocity != nil}
		r.tracks, r.byID[id] = append(r.tracks, t), append(r.byID[id], t)
	}
	p := point{frame: r.last(), position: vec.V(*body.Position)}
	if body.Velocity != nil {
		p.velocity = vec.V(*body.Velocity)
	}
	t.add(p, r.now())
	r.noteMotion(t)
	if r.blownUp == nil && t.blowsUp() {
		r.blownUp = t
	}
}

func (r *run) noteMotion(t *track) {
	if t.moved && !r.forShow[t.id] {
		r.firstMotion = min(r.firstMotion, t.firstMoved)
	}
}

// setForShow names bodies that move from the start whether or not the game has begun.
func (r *run) setForShow(ids map[string]bool) {
	r.forShow, r.firstMotion = ids, math.Inf(1)
	for _, t := range r.tracks {
		r.noteMotion(t)
	}
}

// extentOf returns the box that the body with an id stays in from one time to another.
func (r *run) extentOf(id string, from, to float64) (e extent) {
	for _, t := range r.byID[id] {
		e = e.with(t.extent(r.frameAt(from), r.frameAt(to)))
	}
	return e
}

// alignmentTime is the time by which runs are lined up, since a game may take long to get going.
func (r *run) alignmentTime() float64 {
	if math.IsInf(r.firstMotion, 1) {
		return 0
	}
	return r.firstMotion
}

// gapAfterStall returns the frame before the longest since the stall was asked for, and that length.
// The first frame that is long enough wins over a longer one, which would be the game catching up.
func (r *run) gapAfterStall(length float64) (frame int, gap float64) {
	for i := max(r.stallAsked-1, 0); i < r.last() && gap < 0.9*length; i++ {
		if this := r.times[i+1] - r.times[i]; this > gap {
			frame, gap = i, this
		}
	}
	return frame, gap
}

func seconds(s float64) time.Duration { return time.Duration(math.Round(s * float64(time.Second))) }
