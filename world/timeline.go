package world

import (
	"math"
	"slices"
	"sort"
	"time"
	"unsafe"

	"github.com/stallbox/stallbox/physics"
)

const (
	// Horizon is the least simulated time that a timeline reaches back.
	Horizon = 30 * time.Second
	// TimelineBytes is the most memory that a timeline's keyframes may take. A world that is too large
	// for enoughKeyframes gets fewer of them, down to two, and takes longer to seek in.
	TimelineBytes = 384 << 20
	// Beyond ampleBytes, a timeline keeps only enoughKeyframes. With those, a step back runs about two ticks.
	ampleBytes, enoughKeyframes = 64 << 20, 20

	// keyframeEvery is the number of ticks between the newest keyframes while every body moves. A copy costs
	// about as much as half of such a tick. The fewer bodies move, the longer the timeline waits.
	keyframeEvery = 15
	// futureGap is how much wider than those behind it the gaps ahead of a seek may grow.
	futureGap = 8
)

// timeline is a few whole copies of a world, and every tick's commands since the first of them.
type timeline struct {
	budget    int
	keyframes []keyframe
	ticks     []loggedTick // ticks[i] follows tick first()+i
	moved     int          // bodies stepped since the newest keyframe: what it would cost to run on from there
}

type keyframe struct {
	world  *World // without an engine
	engine physics.Checkpoint
	bytes  int
}

type loggedTick struct {
	seconds  float64
	commands []Command
}

func newTimeline(w *World, budget int) *timeline {
	t := &timeline{budget: budget}
	t.keep(w, math.Abs)
	return t
}

func (t *timeline) first() int64 { return t.keyframes[0].world.tick }
func (t *timeline) last() int64  { return t.first() + int64(len(t.ticks)) }

// log is told of a tick before it runs, and returns the commands to run it with.
func (t *timeline) log(w *World, seconds float64, commands []Command) (run []Command, repeated bool) {
	done := w.tick - t.first()
	if w.tick < t.last() {
		if next := t.ticks[done]; next.seconds == seconds && (len(commands) == 0 || slices.Equal(commands, next.commands)) {
			return append(commands[:0], next.commands...), true
		}
		t.ticks = t.ticks[:done]
		t.keyframes = slices.DeleteFunc(t.keyframes, func(k keyframe) bool { return k.world.tick > w.tick })
	}
	t.ticks = append(t.ticks, loggedTick{seconds, slices.Clone(commands)})
	t.moved += len(w.stepped)
	if newest := t.keyframes[len(t.keyframes)-1]; t.moved > keyframeEvery*(len(w.bodies)-1) || w.tick >= newest.world.tick+t.spacing(w, newest.bytes) {
		t.keep(w, func(ticksAgo float64) float64 { return math.Sqrt(ticksAgo + 1) })
		t.moved = 0
	}
	return commands, false
}

func horizonTicks(w *World) int64 { return int64(Horizon/time.Second) * int64(w.options.Hz) }

// before returns the index of the last keyframe at or before a tick, or −1.
func (t *timeline) before(tick int64) int {
	return sort.Search(len(t.keyframes), func(i int) bool { return t.keyframes[i].world.tick > tick }) - 1
}

// allowance returns the memory that keyframes of a size may take together.
func (t *timeline) allowance(bytes int) int {
	return min(t.budget, max(ampleBytes, enoughKeyframes*bytes))
}

// spacing returns how many ticks apart keyframes of a size must be to span the horizon in the budget.
func (t *timeline) spacing(w *World, bytes int) int64 {
	gaps := int64(max(t.allowance(bytes)/bytes-2, 1))
	return max(horizonTicks(w)/gaps+1, keyframeEvery)
}

// keep adds a keyframe. To make room it widens the gaps, towards sizes in proportion to a function of
// how long before this one they are.
func (t *timeline) keep(w *World, gapAt func(ticksAgo float64) float64) {
	k := keyframe{world: w.copyWith(nil), engine: w.engine.Save()}
	k.bytes = k.engine.Bytes() + bytesOf(w.bodies) + bytesOf(w.previous) + bytesOf(w.entities) + 1
	if i := t.before(w.tick); i < 0 || unsafe.SliceData(t.keyframes[i].world.joints) != unsafe.SliceData(w.joints) {
		k.bytes += bytesOf(w.joints) // until joints come or go, keyframes share them
	}
	t.keyframes = slices.Insert(t.keyframes, t.before(w.tick)+1, k)

	for len(t.keyframes) > 1 && t.keyframes[1].world.tick <= w.tick-horizonTicks(w) {
		t.ticks = t.ticks[t.keyframes[1].world.tick-t.first():]
		t.keyframes = slices.Delete(t.keyframes, 0, 1)
	}
	for len(t.keyframes) > 2 && t.bytes() > t.allowance(k.bytes) {
		t.thin(w.tick, gapAt)
	}
}

func bytesOf[T any](items []T) int {
	var item T
	return len(items) * int(unsafe.Sizeof(item))
}

func (t *timeline) bytes() (sum int) {
	for _, k := range t.keyframes {
		sum += k.bytes
	}
	return sum
}

// thin drops the inner keyframe that leaves the smallest gap for its place.
func (t *timeline) thin(now int64, gapAt func(ticksAgo float64) float64) {
	gap := func(i int) float64 {
		return float64(t.keyframes[i+1].world.tick-t.keyframes[i-1].world.tick) / gapAt(float64(now-t.keyframes[i].world.tick))
	}
	best := 1
	for i := 2; i < len(t.keyframes)-1; i++ {
		if gap(i) < gap(best) {
			best = i
		}
	}
	t.keyframes = slices.Delete(t.keyframes, best, best+1)
}

// seek restores the last keyframe at or before a tick, unless the world is nearer, and runs on to it.
func (t *timeline) seek(w *World, tick int64) {
	from := t.keyframes[t.before(tick)]
	if w.tick > tick || w.tick < from.world.tick {
		*w = *from.world.copyWith(from.engine.Restore())
	}
	for halfway := (w.tick + tick) / 2; w.tick < tick; {
		// One step back is mostly followed by another, so a long run leaves keyframes ever closer to its end.
		if w.tick == halfway && w.tick > from.world.tick {
			t.keep(w, func(ticksAgo float64) float64 { return max(ticksAgo, -futureGap*ticksAgo) + float64(tick-w.tick) })
			halfway = (w.tick + tick) / 2
		}
		next := t.ticks[w.tick-t.first()]
		w.step(next.seconds, next.commands)
	}
}
