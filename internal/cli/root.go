package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
)

// version is set by the linker in release archives.
var version string

// These end a command that has already printed its verdict.
var (
	errCheckFailed   = errors.New("a check failed")          // exit status 1
	errNothingJudged = errors.New("nothing could be judged") // exit status 3
)

// Main runs the program with the given arguments, and returns its exit status.
func Main(args []string) int {
	root := newRootCommand()
	root.SetArgs(args)
	switch err := execute(root); {
	case err == nil:
		return 0
	case errors.Is(err, errCheckFailed):
		return 1
	case errors.Is(err, errNothingJudged):
		return 3
	default:
		fmt.Fprintln(os.Stderr, "stallbox:", strings.Map(harmless, err.Error()))
		return 2
	}
}

// harmless keeps a file's name in a message from driving the terminal.
func harmless(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}

func newRootCommand() *cobra.Command {
	root := newSandboxCommand()
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(
		newDemoCommand(),
		newCompareCommand(),
		newRunCommand(),
		newStallCommand(),
		newMarginCommand(),
		newVerifyCommand(),
		newReplayCommand(),
		newCheckCommand(),
		newBindingCommand(),
		newWatchCommand(),
		newGameCommand(),
		newServeCommand(),
		newJoinCommand(),
		newScenesCommand(),
		newBenchCommand(),
	)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// wantArgs accepts from least to most arguments, and otherwise says what the command takes.
func wantArgs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("an argument is missing; usage: %s", cmd.UseLine())
		case len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: %s", args[most], cmd.UseLine())
		}
		return nil
	}
}

func printJSON[T any](out io.Writer, value T) error { return json.NewEncoder(out).Encode(value) }

func formatHash(hash uint64) string { return fmt.Sprintf("%016x", hash) }
