package scene

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene/model"
)

// withModels returns a folder in which files that end in .model hold the given scenes' bodies and joints.
func withModels(t *testing.T, scenes map[string]string) (folder string, reads *int) {
	t.Helper()
	reads = new(int)
	readers[".model"] = func(path string, _ model.Options) (*model.Model, error) {
		*reads++
		text, found := scenes[filepath.Base(path)]
		if !found {
			return nil, errors.New("no such model")
		}
		s := parse(t, text)
		return &model.Model{Bodies: s.Bodies, Joints: s.Joints, Notes: []string{"a tendon\x1b was left out"}}, nil
	}
	t.Cleanup(func() { delete(readers, ".model") })
	return t.TempDir(), reads
}

func loadText(t *testing.T, folder, text string) (*Scene, error) {
	t.Helper()
	path := filepath.Join(folder, "scene.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

const slab = "bodies = [{name = 'slab', half_extents = [9, 1, 4], position = [0, 2, 0], angles = [0, 90, 0], mass = 0}]\n"

func TestAModelGetsWhatItLacksForSomethingToHappen(t *testing.T) {
	withModels(t, map[string]string{"rig.model": "[[ragdolls]]\nposition = [0, -7, 0]", "level.model": slab, "whole.model": slab + "[[ragdolls]]"})

	rig := load(t, "rig.model")
	figure, floor := boundsOf(rig.Bodies[:14]), boundsOf(rig.Bodies[14:])
	if len(rig.Bodies) != 15 || floor.high.Y != 0 || figure.low.Y < 0.1 || figure.low.Y > 1 {
		t.Errorf("a rig at %v has a floor at %v", figure, floor)
	}
	if want := `rig.model: a tendon\x1b was left out`; !slices.Equal(rig.Notes, []string{want}) || rig.Name != "rig" {
		t.Errorf("%s has the notes %q", rig.Name, rig.Notes)
	}
	assertJointsHold(t, rig)

	level := load(t, "level.model")
	if droppedRagdolls := boundsOf(level.Bodies[1:]); len(level.Bodies) != 1+5*14 || droppedRagdolls.low.Y < 3 || droppedRagdolls.low.Y > 5 || droppedRagdolls.high.X > 5 {
		t.Errorf("a level has %d bodies, with ragdolls at %v", len(level.Bodies), droppedRagdolls)
	}
	if whole := load(t, "whole.model"); len(whole.Bodies) != 15 {
		t.Errorf("a whole scene has %d bodies", len(whole.Bodies))
	}
}

func TestASceneNamesFilesForRigsLevelsAndShapes(t *testing.T) {
	folder, reads := withModels(t, map[string]string{"rig.model": slab + "[[ragdolls]]", "level.model": slab})
	s, err := loadText(t, folder, `
bodies = [{shape = 'hull', file = 'level.model', scale = 0.1}, {shape = 'mesh', file = 'level.model'}]
ragdolls = [{rig = 'rig.model'}, {rig = 'rig.model', position = [2, 0, 0]}]
levels = [{file = 'level.model', scale = 2, position = [1, 0, 0]}, {file = 'level.model', scale = [1, 2, 3], friction = 0.1}]`)
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Bodies) != 2+28+2 || *reads != 2 || len(s.Notes) != 2 || s.Bodies[31].Friction != 0.1 {
		t.Fatalf("%d bodies from %d reads, with the notes %q", len(s.Bodies), *reads, s.Notes)
	}
	for i, want := range map[int]mgl64.Vec3{0: {0.4, 0.3, 0.9}, 1: {4, 3, 9}, 30: {9, 6, 18}, 31: {4, 6, 27}} {
		if got := boundsOf(s.Bodies[i : i+1]).high.Mgl(); got.Sub(want).Len() > 1e-9 {
			t.Errorf("body %d reaches to %v, want %v", i, got, want)
		}
	}
	assertRoundTrip(t, s) // through Parse, which opens no file

	for text, want := range map[string]string{
		"\n[[levels]]\nfile = 'gone.model'": "scene.toml:3: levels[0].file: " + filepath.Join(folder, "gone.model") + ": no such model",
		"[[levels]]\nfile = 'notes.txt'":    "is not a model file",
		"[[ragdolls]]\nrig = 'level.model'": "holds nothing that moves",
	} {
		if _, err := loadText(t, folder, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAModelIsHeldToTheRulesOfASceneFile(t *testing.T) {
	speck := Body{Name: "speck", Body: physics.Body{Shape: physics.Box(1, 1e-9, 1), Mass: 1e-12, State: physics.State{Pose: origin}}}
	m := &model.Model{Bodies: []Body{speck}}
	if err := checkModel(m); err != nil || m.Bodies[0].Mass != MinMass || m.Bodies[0].Shape.Core[1] != MinSize || len(m.Notes) != 2 {
		t.Errorf("%+v: %v", m, err)
	}
	for want, spoil := range map[string]func(*model.Model){
		`body 0, "speck": friction: must be from`:                   func(m *model.Model) { m.Bodies[0].Friction = -1 },
		`body 0, "speck": cannot be saved: its state is not finite`: func(m *model.Model) { m.Bodies[0].Position[0] = math.NaN() },
		`the joint of "speck" and "speck": b: is the same body`:     func(m *model.Model) { m.Joints = []physics.Joint{{}} },
	} {
		m := &model.Model{Bodies: []Body{speck}}
		if spoil(m); checkModel(m) == nil || !strings.HasPrefix(checkModel(m).Error(), want) {
			t.Errorf("got %v, want %s", checkModel(m), want)
		}
	}
}
