package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/binding"
)

const (
	comparedScene = "heap"
	mostPanes     = 4
)

// filmedStall is what a picture of compare shows unless it is given other frames. A heap can
// slump for several seconds, and must be at rest by then.
var filmedStall = stalltest.Stall{Length: 3 * time.Second, Start: 10 * time.Second}

type compareFlags struct {
	sandboxFlags
	policies, bindings []string
	sleep              bool
}

func newCompareCommand() *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare [SCENE]",
		Short: "Show one scene under several policies or engines, side by side",
		Long: `Shows one scene in two to four panes: by default the ` + comparedScene + ` under fixed, beside clamp and raw, which
are wrong.

The panes share the camera, the frames and the commands, and one stall key hits them all. There is a
pane for each engine under each policy, and one for each binding. Sleep is off, because a sleeping
body ignores every policy.

--screenshot and --gif play a ` + filmedStall.String() + ` stall unless they are given --stall or --frames.`,
		Example: `  stallbox compare
  stallbox compare towers --engine feather,softstep
  stallbox compare --policy fixed,raw --binding "node bindings/rapier/binding.js --vary"
  stallbox compare --gif demo.gif --from 9s --for 16s`,
		Args: wantArgs(0, 1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.Lookup("engine").Usage = "feather, softstep, or both with a comma (default: the scene's choice, or feather)"
	flags.Lookup("no-sleep").Hidden = true // it is the default here
	flags.BoolVar(&f.sleep, "sleep", false, "let bodies at rest fall asleep")
	flags.StringSliceVar(&f.policies, "policy", nil, "any of "+strings.Join(policyNames(), ", ")+" (default: fixed,clamp,raw, or fixed beside engines or bindings)")
	flags.StringArrayVar(&f.bindings, "binding", nil, "add a pane for the binding that `COMMAND` starts; double quotes keep a word whole (repeatable)")
	completeFlag(cmd, "policy", policyNames())
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	engines := strings.Split(f.world.engineName, ",")
	if len(engines) > 1 {
		f.world.engineName = ""
	}
	lineup, err := f.lineup(engines)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{comparedScene}
	}
	config, err := f.config(cmd, args)
	if err != nil {
		return err
	}
	config.Lineup, config.KeepAwake = lineup, !f.sleep
	if f.window.filming() && config.Script.For == 0 {
		config.Script.Stalls = []stalltest.Stall{filmedStall}
		config.Script.For = config.Script.Needs()
	}

	ctx, stop := untilInterrupted(cmd)
	defer stop()
	for _, line := range f.bindings {
		command, err := bindingCommand(line)
		if err != nil {
			return err
		}
		client, err := binding.Start(ctx, command, binding.DefaultTimeout)
		if err != nil {
			return err
		}
		defer client.Close()
		config.Lineup = append(config.Lineup, sandbox.PaneSpec{Binding: client, Name: client.About.Name})
	}
	return f.play(cmd, config, &listenFlags{})
}

// lineup returns the panes that run on our own engines.
func (f *compareFlags) lineup(engines []string) (lineup []sandbox.PaneSpec, err error) {
	policies := []sandbox.PaneSpec{{Policy: stalltest.Fixed}}
	if f.policies != nil {
		policies = nil
	} else if len(engines) == 1 && f.bindings == nil {
		policies = sandbox.Compared()
	}
	for _, name := range f.policies {
		policy, err := policyNamed(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		policies = append(policies, sandbox.PaneSpec{Policy: policy})
	}
	for _, name := range engines {
		for _, spec := range policies {
			if len(engines) > 1 {
				spec.Engine = strings.TrimSpace(name)
				if _, err := f.world.engine(spec.Engine); err != nil {
					return nil, err
				}
			}
			lineup = append(lineup, spec)
		}
	}
	if panes := len(lineup) + len(f.bindings); len(lineup) == 0 || panes < 2 || panes > mostPanes {
		return nil, fmt.Errorf("compare shows 2 to %d panes, and these flags make %d: try --policy fixed,raw", mostPanes, panes)
	}
	return lineup, checkRecordable(f.record, lineup[0].Policy)
}
