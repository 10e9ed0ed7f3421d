// Package ui is a small immediate-mode toolkit: colours and type, panels, key caps and buttons. It
// knows nothing of what the sandbox shows.
package ui
