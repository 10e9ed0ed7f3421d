package world_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	spec "github.com/qmuntal/gltf"

	"github.com/stallbox/stallbox/world"
	"github.com/stallbox/stallbox/world/replay"
	"github.com/stallbox/stallbox/world/scene"
	"github.com/stallbox/stallbox/world/scene/gltf/gltftest"
)

func waver() gltftest.Puppet {
	p := gltftest.Person(0)
	p.Edit = func(doc *spec.Document) { gltftest.Wave(doc, "wave", p.Index("left upper arm"), -1) }
	return p
}

// startBeside runs a scene file that has a model beside it as hero.glb, and returns their folder too.
func startBeside(t *testing.T, engine engineMaker, model gltftest.Puppet, source string) (game, string) {
	t.Helper()
	folder := filepath.Dir(model.Write(t))
	return startFile(t, engine, filepath.Join(folder, "scene.toml"), []byte(source)), folder
}

func startFile(t *testing.T, engine engineMaker, path string, data []byte) game {
	t.Helper()
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	s, err := scene.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return game{world.NewRunner(world.New(s, world.Options{NewEngine: engine}), nil)}
}

func (g game) skins() (count int) {
	for range g.now().Skinned() {
		count++
	}
	return count
}

func TestAnImportedCharacterFallsAsleepWithItsJointsClosed(t *testing.T) {
	onEachEngine(t, func(t *testing.T, engine engineMaker) {
		for _, model := range []gltftest.Puppet{gltftest.Person(0), gltftest.Dog()} {
			g, gap := startFile(t, engine, model.Write(t), model.GLB()), 0.0
			g.until(t, 600, "sleep", func() bool { gap = max(gap, g.now().JointGap()); return g.now().Awake() == 0 })
			if root := g.now().States[0].Position[1]; gap > 0.04 || root > 0.25 {
				t.Errorf("its joints opened by %v m, and it lies %v m up", gap, root)
			}
		}
	})
}

func TestAnImportedPlayerRunsFallsAndBlendsBackUp(t *testing.T) {
	for _, model := range []gltftest.Puppet{gltftest.Person(0), gltftest.Dog()} {
		g, _ := startBeside(t, newSoftstep, model, "[player]\nrig = 'hero.glb'\nheight = 1.2\nmass = 30\n"+ground)
		verify := g.record(t, newSoftstep)
		g.run(10)
		entity := g.newest()
		standing := g.now().States[entity.Bodies[0]].Position[1]
		g.do(forward)
		g.run(30)
		g.do(world.Command{Action: world.GoLimp})
		g.do(world.Command{Action: world.Walk})
		// Left alone, a dog may come to rest propped up on its legs.
		g.do(world.Command{Action: world.Kick, Entity: entity.ID, Vector: mgl64.Vec3{6, 0, 6}})
		g.until(t, 600, "rising", func() bool { return g.character().Phase == world.Rising })
		fallen := g.now().States[entity.Bodies[0]].Position[1]
		g.until(t, 120, "standing", func() bool {
			for _, id := range entity.Bodies[:len(entity.Bodies)-1] {
				if jump := g.now().States[id].Position.Sub(g.now().Previous[id].Position).Len(); jump > 0.15 {
					t.Fatalf("%s jumped by %v m", g.now().Bodies[id].Def.Name, jump)
				}
			}
			return g.character().Phase == world.Walking
		})
		if now := g.now().States[entity.Bodies[0]].Position[1]; math.Abs(now-standing) > 0.02 || fallen > 0.7*standing {
			t.Errorf("its root was %v m up, fell to %v and is at %v", standing, fallen, now)
		}
		if mass := g.now().Bodies[g.character().Capsule].Inertia.Mass; g.character().Entity != entity.ID || g.skins() != 1 || math.Abs(mass-30) > 1e-9 {
			t.Errorf("it is entity %d, of %v kg, with %d skins", g.character().Entity, mass, g.skins())
		}
		verify()
	}
}

func TestASavedStateKeepsItsSkinsAndOutlivesItsModel(t *testing.T) {
	g, folder := startBeside(t, newSoftstep, waver(), ground+crate+"[[ragdolls]]\nrig = 'hero.glb'\nclip = 'wave'\nposition = [3, 0, 0]\n")
	// The freed id puts the next ragdoll's bodies out of order.
	g.do(world.Command{Action: world.Delete, Entity: g.now().Entities[1].ID})
	g.do(world.Command{Action: world.SpawnRagdoll, Point: mgl64.Vec3{-3, 0, 0}})
	g.run(45)
	elsewhere := t.TempDir()
	saved, err := g.now().Capture().In(elsewhere).Encode(scene.TOML)
	if err != nil {
		t.Fatal(err)
	}
	with := startFile(t, newSoftstep, filepath.Join(elsewhere, "saved.toml"), saved)
	if err := os.Remove(filepath.Join(folder, "hero.glb")); err != nil {
		t.Fatal(err)
	}
	without := startFile(t, newSoftstep, filepath.Join(elsewhere, "saved.toml"), saved)
	if notes := without.now().Scene.Notes; with.skins() != 2 || without.skins() != 1 || len(notes) != 1 || !strings.Contains(notes[0], "hero.glb") {
		t.Errorf("%d skins, and without the model %d and the notes %q", with.skins(), without.skins(), notes)
	}
	for _, each := range []game{g, with, without} {
		each.run(30)
	}
	if with.World().Hash() != without.World().Hash() {
		t.Error("the model's loss changed the simulation")
	}
	if apart := with.named("left hand").Sub(g.named("left hand")).Len(); apart > 0.05 {
		t.Errorf("the saved figure waves %v m from the one that went on", apart)
	}
}

// named returns the position of the first body whose name ends in some text.
func (g game) named(ending string) mgl64.Vec3 {
	id := slices.IndexFunc(g.now().Bodies, func(b world.Body) bool { return b.Def != nil && strings.HasSuffix(b.Def.Name, ending) })
	return g.now().States[id].Position
}

func TestARecordingIsSkinnedOnlyWhileItsModelIsBesideIt(t *testing.T) {
	g, folder := startBeside(t, newSoftstep, waver(), ground+"[[ragdolls]]\nrig = 'hero.glb'\nclip = 'wave'\n")
	header, err := replay.Header(g.now().Scene, replay.Settings{Hz: 60})
	if err != nil {
		t.Fatal(err)
	}
	g.run(20)
	for folder, skins := range map[string]int{folder: 1, t.TempDir(): 0} {
		path := filepath.Join(folder, "hero.rec")
		if err := os.WriteFile(path, header, 0o644); err != nil {
			t.Fatal(err)
		}
		recording, err := replay.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		again := game{world.NewRunner(world.New(recording.Scene, world.Options{NewEngine: newSoftstep}), nil)}
		if again.run(20); again.skins() != skins || again.World().Hash() != g.World().Hash() {
			t.Errorf("it has %d skins, and should have %d and the same hash", again.skins(), skins)
		}
	}
}
