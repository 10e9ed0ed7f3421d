package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/sandbox"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
)

// registerReplayWindow adds the window's flags to the replay command.
func registerReplayWindow(cmd *cobra.Command) func(replaySetup) error {
	var (
		window windowFlags
		fps    float64
	)
	window.register(cmd)
	cmd.Flags().Lookup("for").Usage = "wall time that --screenshot or --gif plays (default: the whole recording)"
	cmd.Flags().Float64Var(&fps, "fps", 0, "cap the frame rate, which otherwise follows the display")
	return func(r replaySetup) error {
		if err := checkFrameCap(fps); err != nil {
			return err
		}
		shown := &shownReplay{replaySetup: r}
		config, err := r.sandboxConfig(&machineFlags{})
		if err != nil {
			return err
		}
		config.Engines[slices.Index(engineNames, r.engine.name)].New = r.engine.create
		config.Engine, config.NoPlayer, config.FPS = r.engine.name, r.options.NoPlayer, fps
		config.Lineup, config.Replay, config.Started = []sandbox.PaneSpec{{Policy: stalltest.Fixed}}, shown, shown.start
		if window.filming() {
			config.Script = stalltest.Schedule{FPS: fps, For: time.Duration(r.recording.Ticks()+1) * time.Second / time.Duration(r.options.Hz)}
		}
		return window.show(cmd, config)
	}
}

func checkFrameCap(fps float64) error {
	if fps != 0 && !(fps >= 1 && fps <= maxFPS) {
		return fmt.Errorf("--fps is %v, and must be from 1 to %d", fps, maxFPS)
	}
	return nil
}

// shownReplay is a recording as the window plays it.
type shownReplay struct {
	replaySetup
	runner   *world.Runner
	playback *replay.Playback
}

func (r *shownReplay) start(runner *world.Runner, _ string) (string, error) {
	r.runner, r.playback = runner, r.recording.Play(runner)
	return "", nil
}

func (r *shownReplay) Status() (text string, good bool) {
	text = fmt.Sprintf("Replay, tick %d of %d: ", r.runner.World().Tick(), r.recording.Ticks())
	switch {
	case r.caveat() != "":
		return text + r.caveat(), true
	case r.playback.FirstDifference != 0:
		return text + fmt.Sprintf("it has differed from the recording since tick %d", r.playback.FirstDifference), false
	case r.runner.Halt():
		return text + "every hash matched. Reset to see it again.", true
	}
	return text + "every hash matches so far", true
}
