package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/loop"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// worldFlags are shared by the commands that run one scene.
type worldFlags struct {
	machineFlags
	engineName string
	hz         int
	keepAwake  bool
	seed       uint64
}

func (f *worldFlags) register(cmd *cobra.Command) {
	f.machineFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.engineName, "engine", "", "feather or softstep (default: the scene's choice, or feather)")
	flags.BoolVar(&f.keepAwake, "no-sleep", false, "keep bodies at rest awake")
	flags.Uint64Var(&f.seed, "seed", 0, "vary the scene a little; 0 is the scene as written")
	registerHz(cmd, &f.hz)
	completeFlag(cmd, "engine", engineNames)
	cmd.ValidArgsFunction = completeScenes
}

func registerHz(cmd *cobra.Command, hz *int) {
	cmd.Flags().IntVar(hz, "hz", loop.DefaultHz, fmt.Sprintf("ticks a second, from %d to %d", world.MinHz, world.MaxHz))
}

func checkHz(hz int) error {
	if hz < world.MinHz || hz > world.MaxHz {
		return fmt.Errorf("--hz is %d, and must be from %d to %d", hz, world.MinHz, world.MaxHz)
	}
	return nil
}

func checkFor(length time.Duration) error {
	if length < 0 {
		return fmt.Errorf("--for is %v, and cannot be negative", length)
	}
	return nil
}

// setup is all that it takes to build a world.
type setup struct {
	scene   *scene.Scene
	engine  engine
	options world.Options
}

func (s setup) newWorld() *world.World { return world.New(s.scene, s.options) }

// setup loads the scene that the arguments name, or the default one, and applies the flags.
func (f *worldFlags) setup(args []string) (setup, error) {
	name := scene.Default
	if len(args) > 0 {
		name = args[0]
	}
	s, err := loadScene(name)
	if err != nil {
		return setup{}, err
	}
	return f.setupOf(s)
}

// setupOf applies the flags to a scene.
func (f *worldFlags) setupOf(s *scene.Scene) (setup, error) {
	if err := checkHz(f.hz); err != nil {
		return setup{}, err
	}
	e, err := f.engine(cmp.Or(f.engineName, s.Engine, defaultEngine))
	return setup{s.Seeded(f.seed), e, world.Options{NewEngine: e.create, Hz: f.hz, KeepAwake: f.keepAwake}}, err
}

func unknownChoice(what, got string, choices []string) error {
	return fmt.Errorf("unknown %s %q: choose from %s", what, got, strings.Join(choices, ", "))
}

func completeFlag(cmd *cobra.Command, name string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}

// completeScenes offers the built-in scenes. Shells offer files when none of those fits.
func completeScenes(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, name := range scene.Builtin() {
		if strings.HasPrefix(name, typed) {
			names = append(names, cobra.CompletionWithDesc(name, scene.About(name)))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
