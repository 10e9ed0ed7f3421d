package scene

import (
	"fmt"
	"strings"
	"testing"
)

func TestSuggestionsMakeSense(t *testing.T) {
	const two = "bodies = [{radius = 1}, {radius = 1, position = [0, 3, 0]}]\n"
	// Each scene has a place for one wrong word. Where nothing is meant, the choices are listed instead.
	for scene, meanings := range map[string]map[string]string{
		"%s = 1": {"body": "bodies", "gravty": "gravity", "description": "about", "floor": ""},
		"bodies = [{%s = 1}]": {
			"mask": "collides_with", "maas": "mass", "shapes": "colliders", "type": "shape", "colour": "color",
			"halfExtents": "half_extents", "angularVelocity": "spin", "bouncyness": "restitution", "spring": "", "cow": "",
		},
		"bodies = [{shape = '%s'}]": {"ball": "sphere", "ConvexHull": "hull", "wall": ""},
		"ragdolls = [{%s = 1}]":     {"weight": "mass", "heigth": "height", "animation": "clip", "model": "rig"},
		two + "joints = [{a = 0, b = 1, %s = 1}]": {
			"spring": "drive", "springs": "drive", "swng": "swing", "damping": "drive", "anchorA": "anchor_a", "bodyB": "b", "c": "",
		},
		two + "joints = [{a = 0, b = 1, type = '%s'}]":                      {"spring": "distance", "revolut": "hinge"},
		two + "joints = [{a = 0, b = 1, type = 'hinge', drive = {%s = 1}}]": {"spring": "stiffness", "maxForce": "max"},
	} {
		for wrong, meant := range meanings {
			want := fmt.Sprintf("did you mean %q?", meant)
			if meant == "" {
				want = "choose from"
			}
			text := fmt.Sprintf(scene, wrong)
			if _, err := Parse("f", []byte(text), TOML); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s\n got %v\nwant %s", text, err, want)
			}
		}
	}
}
