package base

// Some islands are only better on the exact solver: the engines' own still hold them as well as other engines do. They go
// there while the world has few enough for nobody to wait. Sleepers count, so that sleep changes no outcome.
const (
	// fewLaden is the most bodies in laden groups, in a world and in one island.
	fewLaden = 128
	// fewLimbs is the most limbs whose bounces and moderate crushing count.
	fewLimbs = 256
)

// census counts those bodies.
type census struct{ laden, limbs int }

// count adds a body to the census, or with −1 takes it away.
func (c *census) count(t *traits, change int) {
	if t.topology == Laden {
		c.laden += change
	}
	if t.limb {
		c.limbs += change
	}
}
