//go:build cgo

package render

var RendererName, FinishDrawing = rendererName, finishDrawing

// ForgetPicture makes the next frame be drawn whole, as if everything in it had moved.
func (w *Window) ForgetPicture() { w.renderer.cacheIsCurrent, queue.damaged = false, true }
