package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/collide"
	"github.com/stallbox/stallbox/stalltest/report"
	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/benchmark"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	defaultBenchLength = 5 * time.Second
	// benchPatience is the wall time that a row may take unless --for is given: feather would spend
	// a minute on a thousand ragdolls.
	benchPatience = 3 * time.Second
)

type benchFlags struct {
	machine     machineFlags
	pacing      pacingFlags
	suite       suiteFlags
	engines     []string
	hz          int
	length      time.Duration
	sleep, json bool
}

// benchRow is one scene on one engine. Times are milliseconds a tick.
type benchRow struct {
	Scene   string  `json:"scene"`
	Engine  string  `json:"engine"`
	Bodies  int     `json:"bodies"`
	Ticks   int64   `json:"ticks"`
	CutOff  bool    `json:"cut_off"`
	Mean    float64 `json:"mean_ms"`
	Slowest float64 `json:"max_ms"`
	Stages  struct {
		Pairs    float64 `json:"pairs"`
		Geometry float64 `json:"geometry"`
		Solve    float64 `json:"solve"`
		Settle   float64 `json:"settle"`
	} `json:"stage_ms"`
	Quality *benchmark.Quality `json:"quality,omitempty"` // in the suite
}

func newBenchCommand() *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench [SCENE...]",
		Short: "Time the engines stage by stage, or a window's frame pacing",
		Long: `Times each engine on each scene, by default the built-in ones, with sleep off so that every body
costs something. The stages are finding pairs, finding contact geometry and islands, solving, and
settling (new states and sleep).

With --suite it runs the benchmark scenes instead, each to its end, and also measures joint errors and
sinking. They are ` + strings.Join(benchmark.Names(), ", ") + `.

With --pacing it opens a window on one scene instead, and measures from present to present.`,
		Example: `  stallbox bench
  stallbox bench crowd --engine softstep --threads 1 --simd avx2
  stallbox bench --suite tray net --seed 7 --scale 0.5
  stallbox bench --pacing --fps 60`,
		ValidArgsFunction: completeScenes,
		RunE:              f.run,
	}
	f.machine.register(cmd)
	f.pacing.register(cmd)
	f.suite.register(cmd)
	registerHz(cmd, &f.hz)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.engines, "engine", nil, "the engines to time (default: both, or softstep with --suite)")
	flags.DurationVar(&f.length, "for", 0, "simulated time for each row (default: 5s, or as much as 3s of wall time allows)")
	flags.BoolVar(&f.sleep, "sleep", false, "let bodies at rest fall asleep")
	flags.BoolVar(&f.json, "json", false, "print one JSON object")
	completeFlag(cmd, "engine", engineNames)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(checkFor(f.length), f.suite.check(cmd)); err != nil {
		return err
	}
	if f.pacing.wanted {
		return f.runPacing(cmd, args)
	}
	if f.suite.plain {
		return f.suite.printPlain(cmd.OutOrStdout(), args)
	}
	setups, err := f.setups(args)
	if err != nil {
		return err
	}

	var result struct {
		Rows []benchRow `json:"rows"`
	}
	progress := showProgress(cmd.ErrOrStderr(), "timing", len(setups))
	for _, s := range setups {
		row, err := f.time(s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.scene.Name, err)
		}
		result.Rows = append(result.Rows, row)
		progress()
	}
	if f.json {
		return printJSON(cmd.OutOrStdout(), result)
	}
	if err := printBench(cmd.OutOrStdout(), result.Rows); err != nil || !f.suite.wanted {
		return err
	}
	return printQuality(cmd.OutOrStdout(), result.Rows)
}

// setups returns each scene on each engine.
func (f *benchFlags) setups(args []string) (setups []setup, err error) {
	names, load, engines := scene.Builtin(), loadScene, engineNames
	if f.suite.wanted {
		names, load, engines = benchmark.Names(), f.suite.scene, []string{""} // the scene's own choice
	}
	if len(args) > 0 {
		names = args
	}
	if len(f.engines) > 0 {
		engines = f.engines
	}
	for _, name := range names {
		loaded, err := load(name)
		if err != nil {
			return nil, err
		}
		for _, engineName := range engines {
			s, err := f.on(engineName).setupOf(loaded)
			if err != nil {
				return nil, err
			}
			setups = append(setups, s)
		}
	}
	return setups, nil
}

func (f *benchFlags) on(engineName string) *worldFlags {
	return &worldFlags{machineFlags: f.machine, engineName: engineName, hz: f.hz, keepAwake: !f.sleep}
}

func (f *benchFlags) runPacing(cmd *cobra.Command, args []string) error {
	if len(args) > 1 || len(f.engines) > 1 {
		return errors.New("--pacing takes one scene and one engine")
	}
	s, err := f.on(cmp.Or(f.engines...)).setup(args)
	if err != nil {
		return err
	}
	return f.pacing.run(cmd, s, cmp.Or(f.length, defaultBenchLength), f.json)
}

func (f *benchFlags) time(s setup) (benchRow, error) {
	var staged interface{ Stages() collide.Stages }
	s.options.NewEngine = func(gravity mgl64.Vec3) physics.FullEngine {
		e := s.engine.create(gravity)
		staged, _ = e.(interface{ Stages() collide.Stages })
		return e
	}
	runner := world.NewRunner(s.newWorld(), nil)
	row := benchRow{Scene: s.scene.Name, Engine: s.engine.name, Bodies: len(s.scene.Bodies)}
	if f.suite.wanted {
		row.Quality = new(benchmark.Quality)
	}

	var total, slowest time.Duration
	for ticks := cmp.Or(f.length, defaultBenchLength).Seconds() * float64(f.hz); float64(row.Ticks) < ticks; row.Ticks++ {
		if row.CutOff = f.length == 0 && !f.suite.wanted && total > benchPatience; row.CutOff {
			break
		}
		if runner.Step(); runner.World().Err() != nil {
			return row, runner.World().Err()
		}
		total, slowest = total+runner.LastTick().Cost, max(slowest, runner.LastTick().Cost)
		if row.Quality != nil {
			row.Quality.Watch(new(runner.World().Snapshot()))
		}
	}
	if row.Quality != nil {
		row.Quality.Finish(new(runner.World().Snapshot()))
	}

	each := func(spent time.Duration) float64 { return 1000 * spent.Seconds() / float64(row.Ticks) }
	stages := staged.Stages()
	row.Mean, row.Slowest = each(total), 1000*slowest.Seconds()
	row.Stages.Pairs, row.Stages.Geometry = each(stages.Pairs), each(stages.Geometry)
	row.Stages.Solve, row.Stages.Settle = each(stages.Solve), each(stages.Settle)
	return row, nil
}

// newBenchTable returns a table with columns for the scene, the engine and some figures.
func newBenchTable(figures ...string) table.Writer {
	t, header := report.NewTable(), table.Row{"scene", "engine"}
	for _, figure := range figures {
		header = append(header, figure)
	}
	t.AppendHeader(header)
	var columns []table.ColumnConfig
	for number := 3; number <= len(header); number++ {
		columns = append(columns, table.ColumnConfig{Number: number, Align: text.AlignRight})
	}
	t.SetColumnConfigs(columns)
	return t
}

func printBench(out io.Writer, rows []benchRow) error {
	t := newBenchTable("bodies", "ticks", "ms a tick", "slowest", "pairs", "geometry", "solve", "settle")
	for _, row := range rows {
		cells := table.Row{row.Scene, row.Engine, row.Bodies, row.Ticks}
		if row.CutOff {
			cells[3] = fmt.Sprint("*", row.Ticks)
			t.SetCaption("* Cut off after %v of wall time, so not to be compared with a whole run. --for runs to the end.", benchPatience)
		}
		for _, ms := range []float64{row.Mean, row.Slowest, row.Stages.Pairs, row.Stages.Geometry, row.Stages.Solve, row.Stages.Settle} {
			cells = append(cells, fmt.Sprintf("%.3f", ms))
		}
		t.AppendRow(cells)
	}
	_, err := fmt.Fprintln(out, t.Render())
	return err
}
