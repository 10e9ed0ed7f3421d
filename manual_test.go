package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stallbox/stallbox/world/scene/gltf/gltftest"
)

var (
	shellBlock   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	commandLine  = regexp.MustCompile(`(?m)^ *(?:\./)?(stallbox\b.*?)(?: +#.*)?$`)
	helpExamples = regexp.MustCompile(`(?s)\nExamples:\n(.*?)\n\n[A-Z]`)
	subcommand   = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
	link         = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\w -]`)

	// selfContained matches the commands that need no window, server or other program, and that end.
	selfContained = regexp.MustCompile(`^stallbox (run|stall|verify|scenes|bench|completion|replay .*--verify|serve .*--for|check .*-- stallbox)\b`)
	// meantToFail matches those that show a check catching a wrong policy.
	meantToFail = regexp.MustCompile(`^stallbox (check|verify) .*--policy`)
)

const arm = `<robot name="arm"><link name="base">
  <inertial><mass value="2"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
  <collision><geometry><box size="0.3 0.3 0.2"/></geometry></collision>
</link></robot>`

func manualPages(t *testing.T) map[string]string {
	t.Helper()
	names, _ := filepath.Glob("docs/*.md")
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

// runExamples runs the stallbox commands in a text, in order, in a folder that has only hero.glb, arm.urdf and capture.csv.
// Of those that are not self-contained it checks only the flags.
func runExamples(t *testing.T, text string) {
	t.Parallel()
	folder := filepath.Dir(gltftest.Person(0).Write(t))
	for name, content := range map[string]string{"arm.urdf": arm, "capture.csv": "frametime (ms)\n16.7\n480\n16.6\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, match := range commandLine.FindAllStringSubmatch(text, -1) {
		line, status := match[1], 0
		switch {
		case !selfContained.MatchString(line) || strings.Contains(line, "--pacing"):
			flags, _, _ := strings.Cut(line, " -- ")
			line = flags + " --help"
		case strings.HasPrefix(line, "stallbox bench"):
			line += " --for 50ms"
		case meantToFail.MatchString(line):
			status = 1
		}
		shell := exec.Command("sh", "-c", line)
		shell.Dir = folder
		if output, _ := shell.CombinedOutput(); shell.ProcessState.ExitCode() != status {
			t.Errorf("%s: %v, want status %d\n%s", line, shell.ProcessState, status, output[max(len(output)-600, 0):])
		}
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	for name, page := range manualPages(t) {
		t.Run(name, func(t *testing.T) { runExamples(t, strings.Join(shellBlock.FindAllString(page, -1), "\n")) })
	}
}

func TestEveryCommandHasExamplesThatRun(t *testing.T) {
	help := func(args ...string) string {
		text, err := exec.Command("stallbox", append(args, "--help")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	helps := map[string]string{"root": help()}
	for _, match := range subcommand.FindAllStringSubmatch(helps["root"], -1) {
		if name := match[1]; !slices.Contains([]string{"help", "completion", "stallbox"}, name) {
			helps[name] = help(name)
		}
	}
	for name, text := range helps {
		examples := helpExamples.FindStringSubmatch(text)
		if examples == nil || len(helps) == 1 {
			t.Fatalf("no examples or no commands in the help of %s", name)
		}
		t.Run(name, func(t *testing.T) { runExamples(t, examples[1]) })
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manualPages(t)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(name), match[1])
			}
			_, err := os.Stat(target)
			if err != nil || anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: broken link %s", name, match[0])
			}
		}
	}
}

func anchors(page string) (names []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return names
}
