package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// synonyms lists, for a word of ours, what other engines and formats call the same thing.
var synonyms = map[string][]string{
	"name":   {"id", "title", "label"},
	"about":  {"description"},
	"bodies": {"body", "objects", "rigid_bodies"},
	"joints": {"constraints"},

	"position":       {"pos", "translation", "location"},
	"rotation":       {"rot", "quat", "quaternion", "orientation"},
	"angles":         {"euler", "rpy"},
	"velocity":       {"vel", "linear_velocity"},
	"spin":           {"angular_velocity"},
	"asleep":         {"sleeping"},
	"mass":           {"weight", "density", "static", "is_static"},
	"center_of_mass": {"com"},
	"restitution":    {"bounce", "bounciness", "elasticity"},
	"linear_damping": {"damping", "drag"},
	"collides_with":  {"mask", "collision_mask"},
	"ghost":          {"sensor", "trigger"},

	"shape":        {"type", "kind"},
	"colliders":    {"shapes"},
	"radius":       {"diameter"},
	"half_extents": {"size", "half_size", "extents"},
	"half_height":  {"height", "length"},
	"triangles":    {"indices", "faces"},
	"box":          {"cube", "cuboid", "plane"},
	"sphere":       {"ball"},
	"hull":         {"convex", "convex_hull"},
	"mesh":         {"trimesh"},

	"type":     {"kind"},
	"a":        {"body_a", "body1", "parent"},
	"b":        {"body_b", "body2", "child"},
	"anchor":   {"pivot"},
	"swing":    {"cone"},
	"min":      {"lower"},
	"max":      {"upper", "max_force", "max_torque"},
	"collide":  {"collide_connected"},
	"ball":     {"spherical", "ball_socket"},
	"hinge":    {"revolute"},
	"weld":     {"fixed"},
	"slider":   {"prismatic"},
	"distance": {"rope", "rod", "spring"},
	"generic":  {"6dof", "d6"},

	"drive":     {"spring", "motor", "servo", "stiffness", "damping", "target", "speed"},
	"target":    {"position"},
	"speed":     {"velocity"},
	"stiffness": {"spring", "kp"},
	"damping":   {"damper", "kd"},

	"rig":     {"model", "file"},
	"clip":    {"animation"},
	"muscle":  {"strength"},
	"height":  {"scale", "size"},
	"step":    {"spacing", "offset"},
	"spacing": {"step"},
}

// shortestGuessable is the length under which a synonym must be spelt exactly: "wall" is no slip for "ball".
const shortestGuessable = 5

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// letters makes halfExtents, half-extents and half_extents one word.
func letters(word string) string { return separators.Replace(strings.ToLower(word)) }

// didYouMean returns a question that offers what a wrong word was likely meant to be, or "" if it is
// more than a slip of the fingers away from each choice and from each of their synonyms.
func didYouMean(wrong string, choices []string) string {
	wrong = letters(excerpt(wrong))
	best, least := "", 2+len(wrong)/8
	for _, choice := range choices {
		if slips := slipsBetween(wrong, letters(choice)); slips < min(least, len(choice)) {
			best, least = choice, slips
		}
	}
	for _, choice := range choices {
		for _, synonym := range synonyms[choice] {
			if slips := slipsBetween(wrong, letters(synonym)); slips < least && (slips == 0 || len(synonym) >= shortestGuessable) {
				best, least = choice, slips
			}
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// slipsBetween counts wrong, missing and extra letters. Two that have traded places are one slip.
func slipsBetween(a, b string) int {
	slips := levenshtein.ComputeDistance(a, b)
	if slips == 2 && slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b)))) {
		return 1
	}
	return slips
}

// advice offers the nearest choice, or else lists them all.
func advice(wrong string, choices []string) string {
	if question := didYouMean(wrong, choices); question != "" {
		return question
	}
	return "; choose from " + strings.Join(choices, ", ")
}
