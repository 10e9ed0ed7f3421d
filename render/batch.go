//go:build cgo

package render

import (
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"

	"github.com/stallbox/stallbox/render/view"
)

// attribute is a field of a vertex or an instance: that many floats, or four bytes.
type attribute int32

const fourBytes attribute = 0

var (
	vertexLayout = []attribute{3, 3}
	solidLayout  = []attribute{3, 4, 4, fourBytes, fourBytes}
	quadLayout   = []attribute{4, 4, 2, fourBytes}
)

// batch draws many instances of one mesh in one call, from a buffer that it keeps between frames.
type batch[T view.Solid | view.Quad] struct {
	array, buffer   uint32
	layout          []attribute
	indices         int32
	count, capacity int
}

func newBatch[T view.Solid | view.Quad](m mesh, layout []attribute) *batch[T] {
	b := &batch[T]{array: rl.LoadVertexArray(), layout: layout, indices: int32(len(m.indices))}
	rl.EnableVertexArray(b.array)
	rl.LoadVertexBuffer(m.vertices, false)
	describe(vertexLayout, 0, unsafe.Sizeof(vertex{}), 0)
	rl.LoadVertexBufferElement(m.indices, false)
	return b
}

// describe tells the bound vertex array how the bound buffer is laid out.
func describe(layout []attribute, first int, stride uintptr, divisor int32) {
	offset := int32(0)
	for i, floats := range layout {
		location := uint32(first + i)
		if floats == fourBytes {
			rl.SetVertexAttribute(location, 4, glUnsignedByte, true, int32(stride), offset)
		} else {
			rl.SetVertexAttribute(location, int32(floats), glFloat, false, int32(stride), offset)
		}
		rl.SetVertexAttributeDivisor(location, divisor)
		rl.EnableVertexAttribute(location)
		offset += 4 * int32(max(floats, 1))
	}
}

func (b *batch[T]) upload(instances []T) {
	b.count = len(instances)
	if b.count > b.capacity {
		b.capacity = 2 * b.count
		rl.EnableVertexArray(b.array)
		rl.UnloadVertexBuffer(b.buffer)
		b.buffer = rl.LoadVertexBuffer(make([]T, b.capacity), true)
		describe(b.layout, len(vertexLayout), unsafe.Sizeof(instances[0]), 1)
	}
	rl.UpdateVertexBuffer(b.buffer, instances, 0)
}

func (b *batch[T]) draw() {
	if b.count > 0 {
		rl.EnableVertexArray(b.array)
		rl.DrawVertexArrayElementsInstanced(0, b.indices, nil, int32(b.count))
	}
}
