//go:build cgo

package render

import (
	"errors"
	"slices"

	rl "github.com/gen2brain/raylib-go/raylib"

	"github.com/stallbox/stallbox/render/view"
)

// renderer holds what lives on the graphics card, and draws frames with it.
type renderer struct {
	quality
	depth, sky, quad *program
	lit              [view.MeshCount]*program
	solids           [view.MeshCount]*batch[view.Solid]
	models           *models
	quads            *batch[view.Quad]
	noVertices       uint32

	lastStages              []*view.Stage // the last ones
	lastQuads               []view.Quad   // likewise
	cache                   target
	cacheIsCurrent          bool
	shadowBuffer, shadowMap uint32
	glyphs                  rl.Texture2D
	glyphRevision           int
}

func newRenderer(q quality) (*renderer, error) {
	r := &renderer{quality: q, quads: newBatch[view.Quad](squareMesh(), quadLayout), noVertices: rl.LoadVertexArray()}
	l := &linker{quality: q}
	r.depth, r.sky, r.quad = l.link("solid.vert", "depth.frag", "DEPTH_ONLY"), l.link("sky.vert", "sky.frag"), l.link("quad.vert", "quad.frag")
	r.models = newModels(l)
	round := l.link("solid.vert", "solid.frag", "ROUND", "GLOSSY 0.16")
	for mesh := range view.MeshCount {
		r.lit[mesh], r.solids[mesh] = round, newBatch[view.Solid](meshFor(mesh), solidLayout)
	}
	r.lit[view.Box], r.lit[view.Floor] = l.link("solid.vert", "solid.frag", "BOX"), l.link("solid.vert", "solid.frag", "FLOOR")

	var err error
	r.shadowBuffer, r.shadowMap, err = newShadowMap(int32(q.shadowSide))
	return r, errors.Join(append(l.failures, err)...)
}

func (r *renderer) sameStages(frame *view.Frame) bool {
	return frame.Size == r.cache.size && slices.EqualFunc(frame.Stages, r.lastStages, (*view.Stage).Equal)
}

func (r *renderer) sameLayout(frame *view.Frame) bool {
	return frame.Size == r.cache.size && slices.EqualFunc(frame.Stages, r.lastStages, func(a, b *view.Stage) bool { return a.Camera.Area == b.Camera.Area })
}

// drewLast reports whether a frame would make the same picture as the last.
func (r *renderer) drewLast(frame *view.Frame) bool {
	return frame.Glyphs.Revision == r.glyphRevision && slices.Equal(frame.Quads, r.lastQuads) && r.sameStages(frame)
}

// render draws a frame into a framebuffer of its size; zero is the window's. The picture of a world at
// rest is cached, and copied under the figures that still change.
func (r *renderer) render(frame *view.Frame, framebuffer uint32) {
	still := r.sameStages(frame)
	r.cacheIsCurrent = r.cacheIsCurrent && r.sameLayout(frame)
	r.cache.fit(frame.Size, r.samples)
	switch {
	case still && r.cacheIsCurrent:
		blit(r.cache.framebuffer, framebuffer, frame.Size)
	case r.samples > 0: // multisampling needs the cache anyway, so each pane that is still can stay in it
		r.drawStages(frame, r.cache.framebuffer, r.cacheIsCurrent)
		blit(r.cache.framebuffer, framebuffer, frame.Size)
	default:
		r.drawStages(frame, framebuffer, false)
		if still {
			blit(framebuffer, r.cache.framebuffer, frame.Size)
		}
	}
	r.cacheIsCurrent = still || r.samples > 0
	rl.EnableFramebuffer(framebuffer)
	r.drawQuads(frame)
}

// drawStages draws the panes or, over the last picture, only those that have changed.
func (r *renderer) drawStages(frame *view.Frame, framebuffer uint32, overLast bool) {
	if rl.EnableFramebuffer(framebuffer); overLast {
		clearDepth() // the sky covers the old colours
	} else {
		rl.ClearColor(10, 13, 20, 255)
		rl.ClearScreenBuffers()
	}
	rl.EnableDepthTest()
	rl.EnableBackfaceCulling()
	for i, stage := range frame.Stages {
		if i == len(r.lastStages) {
			r.lastStages = append(r.lastStages, &view.Stage{})
		}
		if !overLast || !stage.Equal(r.lastStages[i]) {
			r.drawStage(stage, framebuffer, frame.Size.Y)
			r.lastStages[i].Set(stage)
		}
	}
	r.lastStages = r.lastStages[:len(frame.Stages)]
}

func (r *renderer) drawStage(stage *view.Stage, framebuffer uint32, height int) {
	camera := &stage.Camera
	shadows, lit := passesFor(camera, r.shadowSide)
	r.uploadSolids(&stage.Solids)
	r.models.upload(stage.Batches)
	rl.DisableColorBlend()
	r.castShadows(&shadows)

	rl.EnableFramebuffer(framebuffer)
	rl.Viewport(int32(camera.Area.X), int32(float64(height)-camera.Area.Bottom()), int32(camera.Area.W), int32(camera.Area.H))
	rl.EnableTexture(r.shadowMap)
	r.draw(&lit)

	r.sky.use()
	r.sky.setMatrix("fromClip", lit.toClip.Inv())
	r.sky.setVector("eye", camera.Eye[:]...)
	rl.EnableVertexArray(r.noVertices)
	rl.DrawVertexArray(0, 3)

	r.uploadSolids(&stage.Ghosts)
	rl.EnableColorBlend()
	rl.DisableDepthMask()
	lit.ghosts = true
	r.draw(&lit)
	rl.EnableDepthMask()
	rl.DisableTexture()
}

func (r *renderer) uploadSolids(solids *[view.MeshCount][]view.Solid) {
	for mesh, b := range r.solids {
		b.upload(solids[mesh])
	}
}

// draw draws what has been uploaded. The floor comes last, so that what it lies behind is not shaded.
func (r *renderer) draw(pass *pass) {
	r.models.draw(pass)
	for mesh, b := range r.solids {
		if b.count > 0 {
			pass.use(r.lit[mesh])
			b.draw()
		}
	}
}

func (r *renderer) castShadows(pass *pass) {
	rl.EnableFramebuffer(r.shadowBuffer)
	rl.Viewport(0, 0, int32(r.shadowSide), int32(r.shadowSide))
	rl.ClearScreenBuffers()
	r.models.draw(pass)
	pass.use(r.depth)
	for _, b := range r.solids[:r.casters+1] {
		b.draw()
	}
	r.solids[view.Box].draw() // but no floor, which would fill the map and shade nothing in sight
}

func (r *renderer) drawQuads(frame *view.Frame) {
	if atlas := frame.Glyphs; atlas.Revision != r.glyphRevision {
		if side := int32(atlas.Image.Rect.Dx()); side != r.glyphs.Width {
			rl.UnloadTexture(r.glyphs)
			r.glyphs = rl.LoadTextureFromImage(rl.NewImage(atlas.Image.Pix, side, side, 1, rl.UncompressedGrayscale))
		} else {
			rl.UpdateTexture(r.glyphs, atlas.Image.Pix)
		}
		r.glyphRevision = atlas.Revision
	}
	rl.Viewport(0, 0, int32(frame.Size.X), int32(frame.Size.Y))
	rl.DisableDepthTest()
	rl.DisableBackfaceCulling()
	rl.EnableColorBlend()
	r.quad.use()
	r.quad.setVector("window", float64(frame.Size.X), float64(frame.Size.Y), 0)
	rl.EnableTexture(r.glyphs.ID)
	r.lastQuads = append(r.lastQuads[:0], frame.Quads...)
	r.quads.upload(frame.Quads)
	r.quads.draw()
	rl.DisableTexture()
}
