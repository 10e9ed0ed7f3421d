package render

/*
// The few OpenGL calls that rlgl does not wrap, each made through the address that it looks up.
#include <stddef.h>
typedef unsigned int u;
static const char *callString(void *f, u a) { return ((const char *(*)(u))f)(a); }
static void call0(void *f) { ((void (*)(void))f)(); }
static void call1(void *f, u a) { ((void (*)(u))f)(a); }
static void call2(void *f, u a, u b) { ((void (*)(u, u))f)(a, b); }
static void call3(void *f, u a, u b, u c) { ((void (*)(u, u, u))f)(a, b, c); }
static void call5(void *f, u a, u b, u c, u d, u e) { ((void (*)(u, u, u, u, u))f)(a, b, c, d, e); }
static void callDraw(void *f, u mode, u count, u type, size_t offset, u instances) {
	((void (*)(u, u, u, void *, u))f)(mode, count, type, (void *)offset, instances);
}
static void callImage(void *f, u target, u stored, u w, u h, u format, u type, void *from) {
	((void (*)(u, u, u, u, u, u, u, u, void *))f)(target, 0, stored, w, h, 0, format, type, from);
}
static void callRead(void *f, u w, u h, u format, u type, void *to) {
	((void (*)(u, u, u, u, u, u, void *))f)(0, 0, w, h, format, type, to);
}
*/
import "C"

import (
	"fmt"
	"image"
	"unsafe"

	rl "github.com/gen2brain/raylib-go/raylib"
)

const (
	glNone               = 0
	glUnsignedByte       = 0x1401
	glTriangles          = 4
	glUnsignedInt        = 0x1405
	glRGBA32F            = 0x8814
	glFloat              = 0x1406
	glLessOrEqual        = 0x0203
	glTexture2D          = 0x0DE1
	glRGBA               = 0x1908
	glRenderer           = 0x1F01
	glDepthBufferBit     = 0x0100
	glColorBufferBit     = 0x4000
	glRGBA8              = 0x8058
	glDepth24            = 0x81A6
	glTextureCompareMode = 0x884C
	glTextureCompareFunc = 0x884D
	glCompareToTexture   = 0x884E
	glReadFramebuffer    = 0x8CA8
	glDrawFramebuffer    = 0x8CA9
	glRenderbuffer       = 0x8D41
)

func rendererName() string {
	return C.GoString(C.callString(rl.GetProcAddress("glGetString"), glRenderer))
}

func clearDepth() { C.call1(rl.GetProcAddress("glClear"), glDepthBufferBit) }

func finishDrawing() { C.call0(rl.GetProcAddress("glFinish")) }

// drawElementsInstanced is called too often to look up each time. Its address lasts only as long as the window.
var drawElementsInstanced unsafe.Pointer

func lookUpCalls() { drawElementsInstanced = rl.GetProcAddress("glDrawElementsInstanced") }

// drawTriangles draws a run of the bound array's indices, which have 32 bits where rlgl's have 16.
func drawTriangles(first, count, instances int) {
	C.callDraw(drawElementsInstanced, glTriangles, C.u(count), glUnsignedInt, C.size_t(4*first), C.u(instances))
}

// bindTexture gives a unit a texture. The first unit stays the active one, as rlgl expects.
func bindTexture(unit int32, texture uint32) {
	rl.ActiveTextureSlot(unit)
	rl.EnableTexture(texture)
	rl.ActiveTextureSlot(0)
}

// replaceFloatTexture gives a unit's texture new texels, and whatever height they fill.
func replaceFloatTexture(unit int32, width int, texels [][4]float32) {
	rl.ActiveTextureSlot(unit)
	C.callImage(rl.GetProcAddress("glTexImage2D"), glTexture2D, glRGBA32F, C.u(width), C.u(len(texels)/width), glRGBA, glFloat, unsafe.Pointer(&texels[0]))
	rl.ActiveTextureSlot(0)
}

// newShadowMap returns a framebuffer that has only depth, and that depth as a texture.
func newShadowMap(side int32) (framebuffer, texture uint32, err error) {
	framebuffer, texture = rl.LoadFramebuffer(), rl.LoadTextureDepth(side, side, false)
	rl.FramebufferAttach(framebuffer, texture, rl.AttachmentDepth, rl.AttachmentTexture2d, 0)
	compareOnLookup(texture)
	// Before OpenGL 4.1, a framebuffer is incomplete until it is told that it has no colour.
	rl.EnableFramebuffer(framebuffer)
	C.call1(rl.GetProcAddress("glDrawBuffer"), glNone)
	C.call1(rl.GetProcAddress("glReadBuffer"), glNone)
	if !rl.FramebufferComplete(framebuffer) {
		err = fmt.Errorf("the graphics driver (%s) cannot draw a shadow map", rendererName())
	}
	return framebuffer, texture, err
}

// compareOnLookup makes a depth texture answer "is this nearer?" with filtering, for soft shadows.
func compareOnLookup(texture uint32) {
	set := rl.GetProcAddress("glTexParameteri")
	rl.EnableTexture(texture)
	C.call3(set, glTexture2D, glTextureCompareMode, glCompareToTexture)
	C.call3(set, glTexture2D, glTextureCompareFunc, glLessOrEqual)
	C.call3(set, glTexture2D, rl.TextureMinFilter, rl.TextureFilterLinear)
	C.call3(set, glTexture2D, rl.TextureMagFilter, rl.TextureFilterLinear)
	rl.DisableTexture()
}

// target is a framebuffer with colour and depth. raylib's own render textures cannot be multisampled.
type target struct {
	framebuffer  uint32
	color, depth uint32
	size         image.Point
}

// fit gives the target storage of the given size, unless it has that already.
func (t *target) fit(size image.Point, samples int) {
	if t.size == size {
		return
	}
	if t.framebuffer == 0 {
		// rlgl makes renderbuffers only for depth, but any can be given other storage.
		t.framebuffer, t.color, t.depth = rl.LoadFramebuffer(), rl.LoadTextureDepth(1, 1, true), rl.LoadTextureDepth(1, 1, true)
	}
	t.size = size
	for buffer, format := range map[uint32]C.u{t.color: glRGBA8, t.depth: glDepth24} {
		C.call2(rl.GetProcAddress("glBindRenderbuffer"), glRenderbuffer, C.u(buffer))
		C.call5(rl.GetProcAddress("glRenderbufferStorageMultisample"), glRenderbuffer, C.u(samples), format, C.u(size.X), C.u(size.Y))
	}
	rl.FramebufferAttach(t.framebuffer, t.color, rl.AttachmentColorChannel0, rl.AttachmentRenderbuffer, 0)
	rl.FramebufferAttach(t.framebuffer, t.depth, rl.AttachmentDepth, rl.AttachmentRenderbuffer, 0)
}

// blit copies one framebuffer's colours to another, and averages their samples on the way.
func blit(from, to uint32, size image.Point) {
	w, h := int32(size.X), int32(size.Y)
	rl.BindFramebuffer(glReadFramebuffer, from)
	rl.BindFramebuffer(glDrawFramebuffer, to)
	rl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, glColorBufferBit)
}

// read returns the target's picture, top row first and opaque.
func (t *target) read() *image.RGBA {
	picture := image.NewRGBA(image.Rectangle{Max: t.size})
	rl.EnableFramebuffer(t.framebuffer)
	C.callRead(rl.GetProcAddress("glReadPixels"), C.u(t.size.X), C.u(t.size.Y), glRGBA, glUnsignedByte, unsafe.Pointer(&picture.Pix[0]))
	spare := make([]byte, picture.Stride)
	for top, bottom := 0, len(picture.Pix)-len(spare); top < bottom; top, bottom = top+len(spare), bottom-len(spare) {
		copy(spare, picture.Pix[top:])
		copy(picture.Pix[top:], picture.Pix[bottom:bottom+len(spare)])
		copy(picture.Pix[bottom:], spare)
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
