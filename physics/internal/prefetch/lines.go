//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func lines(a, b, c unsafe.Pointer)
