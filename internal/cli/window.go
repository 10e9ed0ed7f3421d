package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/safefile"
	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/scene"
)

// sandboxFlags are shared by the sandbox and compare.
type sandboxFlags struct {
	world  worldFlags
	frames frameFlags
	window windowFlags
	record string
}

func (f *sandboxFlags) register(cmd *cobra.Command) {
	f.world.register(cmd)
	f.frames.register(cmd)
	f.window.register(cmd)
	registerRecord(cmd, &f.record)
	cmd.Flags().Lookup("fps").Usage = "cap the frame rate, which otherwise follows the display; also the rate of scripted frames"
	cmd.Flags().Lookup("fps").DefValue = "0"
}

// config loads the scene and applies the flags. The caller adds the lineup.
func (f *sandboxFlags) config(cmd *cobra.Command, args []string) (sandbox.Config, error) {
	schedule, err := f.frames.schedule()
	if err != nil {
		return sandbox.Config{}, err
	}
	s, err := f.world.setup(args)
	if err != nil {
		return sandbox.Config{}, err
	}
	config, err := s.sandboxConfig(&f.world.machineFlags)
	config.Engine, config.Seed, config.Script = f.world.engineName, f.world.seed, schedule
	if len(args) > 0 {
		if scene.IsFile(args[0]) {
			config.File = args[0]
		}
	}
	if cmd.Flags().Changed("fps") {
		config.FPS = max(schedule.FPS, 1) // any slower, and the window would not answer
	}
	return config, err
}

func (s setup) sandboxConfig(machine *machineFlags) (sandbox.Config, error) {
	config := sandbox.Config{Scene: s.scene, Hz: s.options.Hz, KeepAwake: s.options.KeepAwake}
	for _, name := range engineNames {
		e, err := machine.engine(name)
		if err != nil {
			return config, err
		}
		config.Engines = append(config.Engines, sandbox.Engine{Name: name, New: e.create})
	}
	return config, nil
}

func newSandboxCommand() *cobra.Command {
	var (
		f      sandboxFlags
		listen listenFlags
		policy string
	)
	cmd := &cobra.Command{
		Use:   "stallbox [SCENE]",
		Short: "A ragdoll sandbox that steps physics only by fixed ticks",
		Long: `Opens a 3D ragdoll sandbox that steps physics only by fixed ticks.

Keys 1 to 9 block the main thread for that many seconds. A report of what moved, and of what became
of the energy, follows on screen and on standard output. H lists the other keys.

SCENE is a built-in name (see stallbox scenes), or a .toml or .json file, which reloads when it
changes.`,
		Example: `  stallbox
  stallbox ragdoll --no-sleep --policy raw --stall 3s@5s
  stallbox towers --screenshot towers.png --for 2s`,
		Args: func(cmd *cobra.Command, args []string) error {
			if err := wantArgs(0, 1)(cmd, args); err != nil {
				return suggestCommand(cmd, args[0], err)
			}
			return nil
		},

		SuggestionsMinimumDistance: 2,
	}
	f.register(cmd)
	listen.register(cmd)
	registerPolicy(cmd, &policy)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		chosen, err := policyNamed(policy)
		if err = cmp.Or(err, checkRecordable(f.record, chosen)); err != nil {
			return err
		}
		if listen.Address != "" && chosen.Wrong {
			return errors.New("--listen hosts only under the fixed policy")
		}
		config, err := f.config(cmd, args)
		if _, unknown := errors.AsType[*scene.Error](err); unknown && len(args) > 0 {
			return suggestCommand(cmd, args[0], err)
		} else if err != nil {
			return err
		}
		config.Lineup = []sandbox.PaneSpec{{Policy: chosen}}
		return f.play(cmd, config, &listen)
	}
	return cmd
}

// suggestCommand adds to an error, since a mistyped command arrives as a scene's name.
func suggestCommand(cmd *cobra.Command, word string, err error) error {
	if commands := cmd.SuggestionsFor(word); len(commands) > 0 {
		return fmt.Errorf("%q is neither a command nor a scene; did you mean stallbox %s?", word, commands[0])
	}
	return err
}

// play runs a sandbox whose worlds are recorded and hosted, as the flags ask.
func (f *sandboxFlags) play(cmd *cobra.Command, config sandbox.Config, listen *listenFlags) error {
	recorder := recorder{path: f.record, machine: &f.world.machineFlags, finish: func() error { return nil }}
	config.Started = recorder.start
	if err := f.window.check(); err != nil {
		return err
	}
	host, err := listen.start(cmd.OutOrStdout())
	if err != nil {
		return err
	}
	if host != nil {
		defer host.Close()
		config.Host = host
		config.Started = func(runner *world.Runner, engine string) (string, error) {
			host.Attach(runner, engine)
			return recorder.start(runner, engine)
		}
	}
	err = f.window.show(cmd, config)
	return cmp.Or(err, recorder.failure, recorder.finish())
}

// recorder records each world that the sandbox builds. A recording holds one, so later ones are numbered.
type recorder struct {
	path    string
	machine *machineFlags
	count   int
	finish  func() error
	failure error
}

func (r *recorder) start(runner *world.Runner, engineName string) (note string, err error) {
	if r.path == "" {
		return "", nil
	}
	r.failure, r.finish = cmp.Or(r.failure, r.finish()), func() error { return nil }
	path := r.path
	if r.count++; r.count > 1 {
		path = unusedPath(r.path)
	}
	e, err := r.machine.engine(engineName)
	if err != nil {
		return "", err
	}
	first := runner.Store.Get()
	finish, err := setup{first.Scene, e, world.Options{Hz: first.Hz, KeepAwake: !first.Sleep}}.record(path, runner)
	if err != nil {
		r.failure = cmp.Or(r.failure, err)
		return "", err
	}
	r.finish = finish
	return "Recording to " + path, nil
}

// unusedPath numbers a path. Only the path that the user gave is ever overwritten.
func unusedPath(path string) string {
	extension := filepath.Ext(path)
	return safefile.Unused(strings.TrimSuffix(path, extension)+"-", extension, 2)
}
