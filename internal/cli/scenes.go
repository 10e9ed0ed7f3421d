package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/stallbox/stallbox/internal/safefile"
	"github.com/stallbox/stallbox/world/scene"
)

// loadScene loads the scene that an argument names, and prints its notes on standard error.
func loadScene(name string) (*scene.Scene, error) {
	s, err := scene.Load(name)
	if err != nil {
		return nil, err
	}
	for _, note := range s.Notes {
		fmt.Fprintln(os.Stderr, "stallbox:", note)
	}
	return s, nil
}

type scenesFlags struct {
	json, plain, force bool
	output             string
}

func newScenesCommand() *cobra.Command {
	var f scenesFlags
	cmd := &cobra.Command{
		Use:   "scenes [SCENE]",
		Short: "List the built-in scenes, or export one",
		Long: `Without SCENE, list the built-in scenes.

With a built-in name, print that scene's own TOML file, comments and all, as a starting point.
With a file, check it and print it with its ragdolls, stacks, rows and grids expanded.`,
		Example: `  stallbox scenes
  stallbox scenes bridge -o mine.toml
  stallbox scenes mine.toml --plain`,
		Args:              wantArgs(0, 1),
		ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return f.export(cmd.OutOrStdout(), args[0])
			}
			if f.plain || f.output != "" {
				return errors.New("name the scene to export; stallbox scenes lists them")
			}
			return listScenes(cmd.OutOrStdout(), f.json)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.json, "json", false, "print JSON: the list, or the whole scene, expanded")
	flags.BoolVar(&f.plain, "plain", false, "print the plain JSON that other engines read: only gravity, bodies and joints")
	flags.StringVarP(&f.output, "output", "o", "", "write to a .toml or .json `file` instead")
	flags.BoolVar(&f.force, "force", false, "let --output replace a file")
	return cmd
}

func listScenes(out io.Writer, asJSON bool) error {
	type entry struct {
		Name  string `json:"name"`
		About string `json:"about"`
	}
	var entries []entry
	for _, name := range scene.Builtin() {
		entries = append(entries, entry{name, scene.About(name)})
	}
	if asJSON {
		return printJSON(out, map[string][]entry{"scenes": entries})
	}
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, e := range entries {
		fmt.Fprintf(columns, "%s\t%s\n", e.Name, e.About)
	}
	fmt.Fprint(columns, "\nOpen one with: stallbox NAME\nCopy one with: stallbox scenes NAME -o mine.toml\n")
	return columns.Flush()
}

func (f *scenesFlags) export(out io.Writer, name string) error {
	format, err := f.format()
	if err != nil {
		return err
	}
	s, err := loadScene(name)
	if err != nil {
		return err
	}
	if f.output == "" {
		s = s.Anywhere() // standard output may be sent to any folder
	} else {
		s = s.In(filepath.Dir(f.output))
	}
	var data []byte
	switch {
	case f.plain:
		data, err = s.Plain()
	case format == scene.JSON:
		data, err = s.Encode(format)
	case scene.IsFile(name):
		data, err = s.Editable()
	default:
		data, _, err = scene.Source(name)
	}
	if err != nil {
		return err
	}
	if format == scene.JSON {
		data = append(data, '\n')
	}
	if f.output == "" {
		_, err = out.Write(data)
		return err
	}
	// Unlike a report, a scene file may hold edits that cannot be made again.
	if _, err := os.Stat(f.output); err == nil && !f.force {
		return fmt.Errorf("%s already exists; add --force to replace it", f.output)
	}
	return safefile.Write(f.output, data)
}

// format returns what the flags and the output's ending ask for.
func (f *scenesFlags) format() (scene.Format, error) {
	format, named := scene.FormatOf(f.output)
	switch wantJSON := f.json || f.plain; {
	case f.output != "" && !named:
		return 0, fmt.Errorf("--output %s must end in .toml or .json", f.output)
	case wantJSON && named && format != scene.JSON:
		return 0, fmt.Errorf("--output %s must end in .json to hold JSON", f.output)
	case wantJSON:
		return scene.JSON, nil
	}
	return format, nil
}
