package cli

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestEveryFlagExplainsABadValue(t *testing.T) {
	root, refused := newRootCommand(), 0
	for _, cmd := range append(root.Commands(), root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			for _, value := range []string{"30,60", "x", "", "-1", "1.5", `a"b`, "1e999", "99999999999999999999"} {
				err := cmd.Flags().Set(flag.Name, value)
				if err == nil {
					continue
				}
				refused++
				if said := cmd.FlagErrorFunc()(cmd, err).Error(); !strings.HasPrefix(said, "--"+flag.Name+" is ") || strings.Contains(said, "strconv") {
					t.Errorf("%s: %s", cmd.Name(), said)
				}
			}
		})
	}
	if refused == 0 {
		t.Error("no value was refused")
	}
}
