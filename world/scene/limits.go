package scene

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/world/scene/model"
)

// Version is the newest version of the schema. Every older one stays readable.
const Version = 1

// The limits of a scene. Those on vectors hold for each component.
const (
	MaxFileBytes    = 128 << 20
	MaxBodies       = model.MaxBodies
	MaxJoints       = model.MaxJoints
	maxColliders    = 250_000    // on all bodies together
	maxDetail       = 4_000_000  // triangles in all hulls and meshes, counting equal ones once
	maxPlacedDetail = 50_000_000 // the same, counting every body's
	MaxText         = 500        // characters in a name or description

	MaxDistance = 10_000 // m from the origin; single precision still resolves a millimetre there
	MinSize     = 0.001  // m, of a radius or half extent
	MaxSize     = 10_000 // m
	MinMass     = 1e-6   // kg, unless it is zero
	MaxMass     = 1e9    // kg
	MaxSpeed    = 1000   // m/s
	MaxSpin     = 10_000 // rad/s
	MaxGravity  = 1000   // m/s²
)

// A TOML file is held in memory as a whole tree, so its limits are lower than a JSON file's.
const (
	maxTOMLBytes  = 32 << 20
	maxTOMLCommas = 1_000_000
)

// span is the range of values that a field may take.
type span struct{ low, high float64 }

func (s span) holds(x float64) bool { return x >= s.low && x <= s.high }

func (s span) holdsAll(v mgl64.Vec3) bool { return s.holds(v[0]) && s.holds(v[1]) && s.holds(v[2]) }

var (
	distances  = span{-MaxDistance, MaxDistance}
	sizes      = span{MinSize, MaxSize}
	lengths    = span{0, MaxSize}
	reaches    = span{-4 * MaxDistance, 4 * MaxDistance} // along a joint's axis
	speeds     = span{-MaxSpeed, MaxSpeed}
	spins      = span{-MaxSpin, MaxSpin}
	gravities  = span{-MaxGravity, MaxGravity}
	frictions  = span{0, 100}
	shares     = span{0, 1}
	angles     = span{-360, 360}
	efforts    = span{0, 1e15} // forces and torques
	loads      = span{-efforts.high, efforts.high}
	dampings   = span{0, 1e6}
	inertias   = span{-1e18, 1e18}
	scales     = span{1e-6, 1e6}
	periods    = span{0.1, 86_400}
	counts     = span{1, math.MaxInt32}
	components = span{-1e9, 1e9} // of an axis or quaternion that is yet to be normalized
)

// beyondLimits names the limit that a body breaks, or returns "". It covers what can grow after the
// fields have been read: by being placed in a layout, or by being simulated.
func beyondLimits(b *Body) string {
	switch {
	case !b.Finite():
		return "its state is not finite"
	case !distances.holdsAll(b.Position), b.Mover != nil && (!distances.holdsAll(b.Mover.From) || !distances.holdsAll(b.Mover.To)):
		return fmt.Sprintf("its position is more than %d m from the origin", MaxDistance)
	case !speeds.holdsAll(b.Velocity):
		return fmt.Sprintf("its velocity is over %d m/s", MaxSpeed)
	case !spins.holdsAll(b.Spin):
		return fmt.Sprintf("its spin is over %d rad/s", MaxSpin)
	case utf8.RuneCountInString(b.Name) > MaxText, utf8.RuneCountInString(b.Group) > MaxText:
		return fmt.Sprintf("its name is longer than %d characters", MaxText)
	}
	return ""
}

// sizeBeyondLimits is beyondLimits for a shape that was not given by its sizes.
func sizeBeyondLimits(s physics.Shape) string {
	largest := max(s.Core[0], s.Core[1], s.Core[2]) + s.Radius
	switch {
	case !sizes.holds(largest):
		return fmt.Sprintf("the %s reaches %.3g m from its origin, and must reach from %g to %d m", s.Kind, largest, MinSize, MaxSize)
	case detail(s) == 0 && s.Thickness() < MinSize:
		return fmt.Sprintf("the %s has a radius or half extent of %.3g m, and the least is %g m", s.Kind, s.Thickness(), MinSize)
	}
	return ""
}

// totals counts what grows with each copy of a body, though its data is shared.
type totals struct{ colliders, detail int }

// add counts a body, and names the limit that the sum then breaks, or returns "".
func (k *totals) add(b *Body) string {
	for c := range b.AllColliders() {
		k.colliders, k.detail = k.colliders+1, k.detail+detail(c.Shape)
	}
	switch {
	case k.colliders > maxColliders:
		return fmt.Sprintf("the bodies have more than %d colliders in all", maxColliders)
	case k.detail > maxPlacedDetail:
		return fmt.Sprintf("the bodies' hulls and meshes have more than %d triangles in all", maxPlacedDetail)
	}
	return ""
}
