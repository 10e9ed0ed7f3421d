package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/stallbox/stallbox/"

// layers lists the packages from the bottom up, a line for each folder. Each imports only itself, its own
// subfolders and those before it. A folder that is not listed belongs to its parent.
var layers = []string{
	"internal/safefile",
	"internal/family",
	"loop",
	"physics/internal", "physics/vec", "physics/shape", "physics", "physics/collide", "physics/exact", "physics/base",
	"physics/feather", "physics/softstep", "physics/engines", "physics/enginetest",
	"ragdoll",
	"world/scene", "world", "world/replay",
	"stalltest/pacing", "stalltest", "stalltest/report", "stalltest/binding", "stalltest/watch",
	"internal/netplay",
	"shaders",
	"render/view", "render",
	"internal/sandbox",
	"internal/cli",
	".",
}

// splitFolders returns the folders that have another's package between two of their own. To Go, internal
// means private, so each folder in it counts by itself.
func splitFolders(layers []string) (split []string) {
	var folders []string
	for _, layer := range layers {
		folder, _, _ := strings.Cut(strings.TrimPrefix(layer, "internal/"), "/")
		if at := slices.Index(folders, folder); at < 0 {
			folders = append(folders, folder)
		} else if at < len(folders)-1 {
			split = append(split, folder)
		}
	}
	return split
}

func TestTheFoldersAreTheLayers(t *testing.T) {
	if split := splitFolders(layers); split != nil {
		t.Errorf("%v stand both below and above another folder: move the package, or hand it what it needs", split)
	}
	if split := splitFolders([]string{"physics", "ragdoll", "physics/enginetest"}); !slices.Equal(split, []string{"physics"}) {
		t.Errorf("a package that reaches up out of its folder was not caught: %v", split)
	}
}

func layerOf(folder string) int {
	for !slices.Contains(layers, folder) {
		folder = path.Dir(folder)
	}
	return slices.Index(layers, folder)
}

// violations returns the rules that a source file in a folder breaks.
func violations(folder string, file *ast.File) (broken []string) {
	layer := layers[layerOf(folder)]
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		own, isOwn := strings.CutPrefix(imported, module)
		host, _, _ := strings.Cut(imported, "/")
		switch {
		case isOwn && layerOf(own) > layerOf(folder):
			broken = append(broken, "imports "+own+", which is built on it")
		case layer == "loop" && strings.Contains(host, "."):
			broken = append(broken, "imports "+imported+", and loop uses the standard library alone")
		case layer != "render" && (imported == "C" || strings.Contains(imported, "raylib")):
			broken = append(broken, "imports "+imported+", which only render may")
		}
	}
	// A world is ticked only by its runner, with the steps that a loop.Stepper gives it.
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok && isStepperNext(f) && layer != "loop" && layer != "stalltest" {
			broken = append(broken, "defines a loop.Stepper, and only stalltest may step by another length")
		}
	}
	return broken
}

func isStepperNext(f *ast.FuncDecl) bool {
	return f.Recv != nil && f.Name.Name == "Next" && f.Type.Params.NumFields() == 1 && f.Type.Results.NumFields() == 2
}

func TestPackagesKeepTheirPlaces(t *testing.T) {
	checked := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "node_modules" {
			return cmp.Or(err, filepath.SkipDir)
		}
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, broken := range violations(filepath.ToSlash(filepath.Dir(name)), file) {
			t.Errorf("%s %s", name, broken)
		}
		checked++
		return nil
	})
	if err != nil || checked == 0 {
		t.Errorf("checked %d files: %v", checked, err)
	}
}

func TestEachLayeringRuleCanFail(t *testing.T) {
	for folder, source := range map[string]string{
		"physics/collide":    `import "` + module + `world"`,
		"physics/enginetest": `import "` + module + `ragdoll"`,
		"loop":               `import "github.com/go-gl/mathgl/mgl64"`,
		"internal/sandbox":   `import "github.com/gen2brain/raylib-go/raylib"`,
		"internal/netplay":   `func (c *clock) Next(spent time.Duration) (float64, bool)`,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+source, 0)
		if err != nil || len(violations(folder, file)) != 1 {
			t.Errorf("%s with %s was not caught: %v", folder, source, err)
		}
	}
}
