package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// flagValues says what a flag of each type takes.
var flagValues = map[string]string{
	"bool":        "true or false",
	"int":         "a whole number",
	"uint64":      "a whole number from 0 up",
	"float64":     "a number",
	"duration":    "a time with its unit, such as 500ms or 3s",
	"intSlice":    "whole numbers with commas between them",
	"stringSlice": "values with commas between them, and quotes only around a whole value",
}

// explainFlagError puts what a flag takes in place of the parser's own words.
func explainFlagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		name, kind, value := bad.GetFlag().Name, bad.GetFlag().Value.Type(), bad.GetValue()
		switch takes, known := flagValues[kind]; {
		case errors.Is(err, strconv.ErrRange):
			err = fmt.Errorf("--%s is %s, which is out of range", name, value)
		case known && strings.Contains(value, ",") && !strings.HasSuffix(kind, "Slice"):
			err = fmt.Errorf("--%s is %q, but takes only one value here: %s", name, value, takes)
		case known:
			err = fmt.Errorf("--%s is %q, and must be %s", name, value, takes)
		default:
			err = fmt.Errorf("--%s is %q: %w", name, value, bad.Unwrap())
		}
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}
