//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func lines(_, _, _ unsafe.Pointer) {}
