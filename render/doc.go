// Package render is the window: it reports what the user does as [view.Event]s and draws the
// [view.Frame]s that it is handed. It is the only package that imports raylib, and needs cgo.
//
//	window.go, events.go, desktop.go  the window, its input and its monitor
//	renderer.go, pass.go               a frame: shadows, solids, ghosts, then the interface
//	batch.go, mesh.go                 spheres, capsules and boxes
//	models.go, resident.go            every other shape, and skins
//
// Everything here must be called from the program's main goroutine.
package render
