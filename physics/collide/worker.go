package collide

import (
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/internal/bvh"
	"github.com/stallbox/stallbox/physics/internal/simd"
	"github.com/stallbox/stallbox/physics/internal/team"
)

// worker is one thread's scratch space.
type worker struct {
	args simd.Args
	midphase
	fits     [fitLanes / simd.Width]fitBlock
	gathered gatheredBlock

	due    []int32 // pairs to measure, or to list
	routed [routes][]int32
	old    []int32 // a pair's contacts before it was measured

	seekers  []physics.BodyID
	boxes    []bvh.Box // theirs
	seen     []uint64  // by body id: the last search to find it paired already, less one if that only found it near
	searches uint64    // counts in twos
	_        [64]byte
}

// Chunks are long enough to be worth a thread's while.
const (
	bodiesPerChunk   = 512
	searchesPerChunk = 192
	blocksPerChunk   = 96
)

// chunk is a range of a list, and what a task found in it. Chunks are read in order, whoever ran them.
type chunk struct {
	start, end int
	bodies     []physics.BodyID // that got new fat bounds, or are pressed
	found      []Link           // new pairs, or contacts
	dropped    []int32          // pairs
	parted     []int32          // contacts
	met        []newContact
	_          [56]byte // keeps threads off each other's cache lines
}

func (c *chunk) clear() {
	c.bodies, c.found, c.dropped, c.parted, c.met = c.bodies[:0], c.found[:0], c.dropped[:0], c.parted[:0], c.met[:0]
}

// share runs a task on each chunk of a list of the given length.
func (w *World) share(length, perChunk int, task team.Task) []chunk {
	count := (length + perChunk - 1) / perChunk
	if len(w.moved) <= bodiesPerChunk { // waking a thread would cost a small scene more than it saves
		count = min(count, 1)
	}
	for len(w.chunks) < count {
		w.chunks = append(w.chunks, chunk{})
	}
	for i := range count {
		c := &w.chunks[i]
		c.start, c.end = i*length/count, (i+1)*length/count
		c.clear()
	}
	w.options.Team.Run(count, task)
	return w.chunks[:count]
}
