package cli

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/netplay"
	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// registerJoinWindow adds the window's flags to the join command.
func registerJoinWindow(cmd *cobra.Command) func(*netplay.Client, machineFlags) error {
	var window windowFlags
	window.registerSize(cmd)
	return func(client *netplay.Client, machine machineFlags) error {
		config, err := setup{}.sandboxConfig(&machine)
		if err != nil {
			return err
		}
		config.Lineup, config.Remote = []sandbox.PaneSpec{{Policy: stalltest.Fixed}}, remote{client}
		return window.show(cmd, config)
	}
}

// remote is a client as the sandbox sees it.
type remote struct{ *netplay.Client }

func (r remote) Frame(delta time.Duration) (*world.Snapshot, error) {
	return r.Client.Frame(delta), nil
}
func (r remote) Controls() *world.Controls { return &r.Client.Controls }

func (r remote) Status() (text string, live bool, refusal string) {
	status := r.Client.Status()
	return status.Text, status.Live, status.Refusal
}

func (r remote) Leave() (*scene.Scene, error) {
	s, err := r.Alone()
	if err == nil {
		r.Close()
	}
	return s, err
}
