// Package sandbox is the interactive program without its window.
//
// An [App] is a shell: it routes window events to its parts, and gathers what they draw into a
// [view.Frame]. [App.Run] plays it in real time in a [Window], and [App.Film] on a virtual clock.
//
//	app.go, run.go       the shell, and the main loop
//	mode*.go             playing, comparing, replaying, hosting, joined and touring
//	screens.go, menu.go  the screens on the stack
//	keys.go              which key does what
//	settings.go, timeline.go, player.go, scenes.go, save.go, limiter.go, console.go
//	                     the parts that the keys work, one job each
//
// The packages below it know nothing of the App:
//
//	pane      one running scene, and a group of them
//	driver    what frames the panes get, and when to stall
//	viewport  the camera, and the panes' pictures, which picture makes from snapshots
//	tools     the mouse
//	keymap    bindings and keyboard lineups
//	ui, hud   a small toolkit, and the panels made with it
//	tour      the guided tour's steps and slides
//	film      GIF encoding
package sandbox
