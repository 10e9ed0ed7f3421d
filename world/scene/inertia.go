package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

const (
	// minGyration is the least moment of inertia that a file may state, in kg·m² for each kilogram: that of
	// a mass which lies within a micrometre of the axis.
	minGyration = 1e-12
	// leastInertiaShare is the least moment that is simulated, as a share of that of the body's shapes. With much
	// less, a contact only spins the body, and it sinks through the floor.
	leastInertiaShare = 1e-3
)

var inertiaRaised = fmt.Sprintf("some bodies had under %g%% of the inertia of their shapes, and were given that much more", 100*leastInertiaShare)

func readInertia(v *value, b *physics.Body) {
	b.InertiaTensor = new(v.tensor())
	if least, limit := leastMoment(b), minGyration*b.Mass; !v.failed() && least < limit {
		v.fail("one of its moments of inertia is %.3g kg·m², and each must be at least %.3g for a mass of %.4g kg", least, limit, b.Mass)
	}
	if !v.failed() && raiseInertia(b) {
		v.source.files.note(v.source.name, inertiaRaised)
	}
}

func leastMoment(b *physics.Body) float64 {
	moments := b.Inertia().Moments
	return slices.Min(moments[:])
}

// raiseInertia reports whether a body's own tensor was positive but too small, and so has been added to.
func raiseInertia(b *physics.Body) bool {
	if b.InertiaTensor == nil || !b.Dynamic() || !convex(b) {
		return false
	}
	uniform := *b
	uniform.InertiaTensor = nil
	floor := max(vec.Mul(leastInertiaShare, leastMoment(&uniform)), vec.Mul(minGyration, b.Mass))
	if least := leastMoment(b); !(least > 0 && least < floor) {
		return false
	}
	const headroom = 1.001 // so that rounding does not get it raised again when it is saved and read
	b.InertiaTensor = new(b.InertiaTensor.Add(mgl64.Ident3().Mul(vec.Mul(headroom, floor))))
	return true
}

// tensor reads three moments, or the three rows of a symmetric matrix.
func (v *value) tensor() mgl64.Mat3 {
	const asymmetry = 1e-6 // of the trace, which is put down to rounding
	rows := v.tuple("x", "y", "z")
	if rows == nil || rows[0].kind != listKind {
		return mgl64.Diag3(v.vector(fullSize, inertias))
	}
	var m mgl64.Mat3
	for i, row := range rows {
		m.SetRow(i, row.vector(mgl64.Vec3{}, inertias))
	}
	for _, difference := range m.Sub(m.Transpose()) {
		if math.Abs(difference) > asymmetry*math.Abs(m.Trace()) {
			v.fail("must be symmetric: each row the same as its column")
		}
	}
	return m
}
