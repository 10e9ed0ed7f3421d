// Package view is the plain data that passes between the sandbox and whatever draws it.
//
// An [Event] comes in from the window. A [Frame] goes out: one [Stage] of solids for each pane, and
// flat [Quad]s on top, which a [Canvas] lays out. Nothing here needs a window.
package view
