package scene

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A cube of 6 kg and 1 m has moments of 1 kg·m².
func TestAnInertiaTooSmallToSimulateIsRefusedOrRaised(t *testing.T) {
	for inertia, want := range map[string]float64{
		"[1e-30, 1e-30, 1e-30]": 0, "[1, 1, 1e-30]": 0, "[[1, 1, 0], [1, 1, 0], [0, 0, 1]]": 0, "[1, -1, 1]": 0,
		"[1e-9, 1e-9, 1e-9]": 1e-3, "[1, 1e-6, 1]": 1e-3, "[0.002, 1, 1]": 0.002,
	} {
		s, err := loadIn(t, t.TempDir(), "[[bodies]]\nshape = 'box'\nhalf_extents = [0.5, 0.5, 0.5]\nposition = [0, 1, 0]\nmass = 6\ninertia = "+inertia)
		if want == 0 || err != nil {
			if want != 0 || !strings.Contains(fmt.Sprint(err), ":6: bodies[0].inertia: one of its moments") {
				t.Errorf("%s: %v", inertia, err)
			}
			continue
		}
		if got := leastMoment(&s.Bodies[0].Body); got < want || got > 1.01*want || (len(s.Notes) == 1) != (want == 1e-3) {
			t.Errorf("%s: the least moment is %g, with the notes %q", inertia, got, s.Notes)
		}
		data, _ := s.Encode(JSON)
		if again, err := Parse("again.json", data, JSON); err != nil || *again.Bodies[0].InertiaTensor != *s.Bodies[0].InertiaTensor {
			t.Errorf("%s changed when it was saved: %v", inertia, err)
		}
	}
}

func TestAModelsTinyInertiaIsRaised(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cube.urdf")
	const robot = `<robot name="r"><link name="cube"><collision><geometry><box size="1 1 1"/></geometry></collision>
<inertial><mass value="6"/><inertia ixx="1e-30" iyy="1e-30" izz="1e-30"/></inertial></link></robot>`
	if err := os.WriteFile(path, []byte(robot), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Load(path)
	if err != nil || leastMoment(&s.Bodies[0].Body) < 1e-3 || !strings.Contains(strings.Join(s.Notes, ""), "inertia") {
		t.Errorf("%v, %v", err, s)
	}
}

func TestAResizedRigsInertiaGrowsWithItsMassAndTheSquareOfItsSize(t *testing.T) {
	s, err := loadIn(t, t.TempDir(), `ragdolls = [{rig = "cube", height = 3, mass = 12}]
rigs = [{name = "cube", bodies = [{shape = "box", half_extents = [0.5, 0.5, 0.5], mass = 6, inertia = [2, 2, 2]}]}]`)
	if err != nil {
		t.Fatal(err)
	}
	if got := leastMoment(&s.Bodies[0].Body); got < 35.99 || got > 36.01 {
		t.Errorf("the moment is %g, want 2 × 2 × 3²", got)
	}
}
