//go:build cgo

package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/render"
)

// On Windows, cobra turns away whoever starts a program by a double click. This one has a window.
func init() { cobra.MousetrapHelpText = "" }

func openWindow(f *windowFlags) (window, error) {
	open, advice := func() (*render.Window, error) { return render.Open(f.size) }, withoutAWindow
	if f.filming() {
		open = func() (*render.Window, error) { return render.OpenHidden(f.gif != "") }
		advice = "A picture needs a display too, and a virtual one will do: put xvfb-run in front of the command"
	}
	w, err := open()
	if errors.Is(err, render.ErrNoDisplay) {
		err = fmt.Errorf("%w.\n%s", err, advice)
	}
	return w, err
}
