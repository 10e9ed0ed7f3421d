package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/stalltest/report"
)

func newVerifyCommand() *cobra.Command {
	var (
		flags      subjectFlags
		output     reportFlags
		policyName string
	)
	cmd := &cobra.Command{
		Use:   "verify [SCENE]",
		Short: "Check the loop itself: parity, replay, pause, input and stalls",
		Long: `Checks stallbox's own loop on a virtual clock, and exits 1 if a check fails. The default scene is
` + subjectScene + `.

  parity  one 60 s command stream gives the same hash at every tick, at any frame rate
  replay  a recording plays back with the same hashes
  pause   no tick runs, the picture stands still, and no press gets through
  input   quick clicks, held buttons and several inputs in one frame each count once
  stall   long frames move nothing at rest and add no energy

Give a wrong --policy to see them fail.`,
		Example: `  stallbox verify
  stallbox verify --engine softstep --junit verify.xml`,
		Args: wantArgs(0, 1),
	}
	flags.register(cmd)
	registerPolicy(cmd, &policyName)
	output.register(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		policy, err := policyNamed(policyName)
		if err != nil {
			return err
		}
		subjects, err := flags.subjects(args, nil)
		if err != nil {
			return err
		}
		checks, err := stalltest.Verify(bare(subjects), policy)
		if err != nil {
			return err
		}
		var engines []string
		for _, s := range subjects {
			engines = append(engines, s.Engine)
		}
		return output.write(cmd, report.Results{
			Title: "Loop checks",
			Facts: []report.Fact{
				{Label: "scene", Value: subjects[0].Scene.Name},
				{Label: "engines", Value: strings.Join(distinct(engines), ", ")},
				{Label: "policy", Value: policy.Label()},
				{Label: "tick rate", Value: flags.ratesFact()},
			},
			Checks: checks,
		})
	}
	return cmd
}
