// Package hud draws the panels that lie over the panes: figures, reports, bars and banners. It keeps
// no state; each mode of the sandbox puts together the parts that it wants.
package hud
