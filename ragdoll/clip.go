package ragdoll

import (
	"errors"
	"fmt"
	"math"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	keysPerSecond = 30
	// MaxKeys is the most keys in a clip. One that lasts over a minute has fewer than 30 a second.
	MaxKeys = 60*keysPerSecond + 1
)

// Clip is a motion of one figure that plays on the spot, over and over. It is plain numbers, so a recording can
// hold it and needs no model file. Nothing changes it once it is made.
type Clip struct {
	Name    string
	Seconds float64
	// Keys are evenly spaced, the first at the start and the last at the end. Each is the root's position
	// (x, y, z) and rotation (x, y, z, w), and then the turn (x, y, z, w) of each other part, as in [LocalPose].
	Keys [][]float64
}

// Check returns what makes the clip unfit for a figure of so many parts, if anything does.
func (c *Clip) Check(parts int) error {
	if len(c.Keys) == 0 || len(c.Keys) > MaxKeys {
		return fmt.Errorf("it has %d keys, and needs from 1 to %d", len(c.Keys), MaxKeys)
	}
	if !(c.Seconds > 0) {
		return errors.New("it must last some time")
	}
	for i, key := range c.Keys {
		if len(key) != 3+4*parts {
			return fmt.Errorf("key %d has %d numbers, and a rig of %d bodies needs %d", i, len(key), parts, 3+4*parts)
		}
		for part := range parts {
			if q := rotationIn(key, part); !(math.Abs(q.Dot(q)-1) < 0.1) {
				return fmt.Errorf("in key %d, the rotation of body %d does not have unit length", i, part)
			}
		}
	}
	return nil
}

func rotationIn(key []float64, part int) vec.Q {
	n := key[3+4*part:]
	return vec.Q{V: vec.V{X: n[0], Y: n[1], Z: n[2]}, W: n[3]}
}

// At returns the local pose at a time, which may be negative or past the end.
func (c *Clip) At(seconds float64) (s LocalPose) {
	last := len(c.Keys) - 1
	loops := seconds / c.Seconds
	whole, t := math.Modf(vec.Mul(loops-math.Floor(loops), float64(last)))
	from, to := c.Keys[int(whole)], c.Keys[min(int(whole)+1, last)]
	for part := range len(from) / 4 {
		s.Turns[part] = rotationIn(from, part).Unit().Slerp(rotationIn(to, part).Unit(), t)
	}
	position := vec.Of([3]float64(from)).Lerp(vec.Of([3]float64(to)), t)
	s.Root, s.Turns[0] = physics.Pose{Position: position.Mgl(), Rotation: s.Turns[0].Mgl()}, vec.Identity()
	return s
}

// clipOf rounds its numbers to a hundredth of a millimetre, which keeps a file that holds them short.
func (f *Figure) clipOf(name string, seconds float64, locals []LocalPose) *Clip {
	const perUnit = 1e5
	c := &Clip{Name: name, Seconds: seconds}
	for _, s := range locals {
		key := append(make([]float64, 0, 3+4*len(f.Parts)), s.Root.Position[:]...)
		s.Turns[0] = vec.OfQuat(s.Root.Rotation)
		for _, q := range s.Turns[:len(f.Parts)] {
			key = append(key, q.V.X, q.V.Y, q.V.Z, q.W)
		}
		for i, x := range key {
			key[i] = math.Round(x*perUnit)/perUnit + 0
		}
		c.Keys = append(c.Keys, key)
	}
	return c
}

// Scaled returns the clip for a figure that is larger by a factor.
func (c *Clip) Scaled(factor float64) *Clip {
	scaled := &Clip{Name: c.Name, Seconds: c.Seconds}
	for _, key := range c.Keys {
		scaled.Keys = append(scaled.Keys, append([]float64{key[0] * factor, key[1] * factor, key[2] * factor}, key[3:]...))
	}
	return scaled
}
