//go:build !cgo

package cli

import "errors"

func openWindow(*windowFlags) (window, error) {
	return nil, errors.New("this build has no window, because it was made without cgo; `make run` builds one that has.\n" + withoutAWindow)
}
