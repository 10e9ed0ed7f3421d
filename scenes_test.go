package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stallbox/stallbox/world/scene"
	"github.com/stallbox/stallbox/world/scene/gltf/gltftest"
)

func TestAPrintedSceneFindsItsSkinWhereverItIsKept(t *testing.T) {
	for ending, flag := range map[string]string{".json": "--json", ".toml": "--json=false"} {
		model := gltftest.Person(0).Write(t)
		export := exec.Command("stallbox", "scenes", filepath.Base(model), flag)
		export.Dir = filepath.Dir(model)
		text, err := export.Output()
		path := filepath.Join(t.TempDir(), "x"+ending)
		if err != nil || os.WriteFile(path, text, 0o600) != nil {
			t.Fatal(err)
		}
		expectSkin := func(when string) {
			if s, err := scene.Load(path); err != nil || !slices.ContainsFunc(s.Bodies, func(b scene.Body) bool { return b.Skin != nil }) {
				t.Errorf("%s has no skin %s: %v", ending, when, err)
			} else if strings.Contains(strings.Join(s.Notes, ""), "without its skin") {
				t.Error(s.Notes)
			}
		}
		expectSkin("in another folder")
		if err := os.Rename(model, filepath.Join(filepath.Dir(path), filepath.Base(model))); err != nil {
			t.Fatal(err)
		}
		expectSkin("when the two have moved together")
	}
}
