package main

import (
	"math"

	"github.com/stallbox/stallbox/physics/collide/internal/tuning"
	"github.com/stallbox/stallbox/physics/internal/lanes"
)

const (
	// A step looks ahead along a body's whole path if it lasts up to foresight seconds, at speeds of up to topSpeed
	// m/s. A longer one looks as far as that, or tuning.MaxReach if that is further. Without a limit a step of
	// seconds would pair every body with every other.
	foresight = 0.1
	topSpeed  = 2000
	// fatMargin is how far a body can stray in any direction before it needs new fat bounds, as a multiple of
	// the distance at which it gets contact points.
	fatMargin = 2.5
	// headway is how many further steps of travel new fat bounds allow for.
	headway = 2
	// maxHeadway caps that distance, in the same unit as fatMargin.
	maxHeadway = 32
	// beyond is past all sense, in metres. Its square still fits in single precision.
	beyond = 1e18
)

// bodyRecord is a body in single precision. Contact geometry reads only the first half, which is one cache line.
type bodyRecord struct {
	Coarse, Fine      vec // add up to its centre
	Radius, Thickness num
	Rotation          lanes.Q // of its solid
	Core              vec
	Size              num

	Principal      lanes.Q
	Middle         vec // of its core, in its own axes
	Near           num
	Velocity, Spin vec
	Lever          num // how far a radian of turn moves its surface
	Cornered       num // zero if a turn about its own Y axis moves none, and otherwise one
}

// sweep returns the furthest that a turn, given as axis times angle, moves the body's surface off itself.
func (b *bodyRecord) sweep(axes lanes.Matrix, turn vec) num {
	own := axes.Project(turn)
	return vec{X: own.X, Y: own.Y.Mul(b.Cornered), Z: own.Z}.Len().Mul(b.Lever)
}

type displacement struct {
	Shift vec
	Swing num
}

type motion struct{ Moved, Ahead displacement }

type box struct{ Low, High vec }

type fitting struct {
	Record, Row lanes.Index // the row is in every table but the records
	Was         lanes.Q     // the solid's rotation before the step
	IslandSize  num
}

type fitStep struct {
	Seconds num
	Fall    vec // how far gravity takes a body from rest
}

// fit works out how far a body is set to go in a step and, if it has just moved, how far it swung. It gets new fat
// bounds if its present ones are too small for that step or far too large, and then the sign bit is set.
func fit(k *lanes.Kernel, moved bool) {
	f, s := lanes.Block[fitting](k), lanes.Uniforms[fitStep]()
	b, m, fat := lanes.Row[bodyRecord](k, records, f.Record, 0), lanes.Row[motion](k, motions, f.Row, 0), lanes.Row[box](k, fatBounds, f.Row, 0)
	axes := b.Rotation.Matrix()
	if moved {
		m.Moved.Swing = b.sweep(axes, b.Rotation.Mul(f.Was.Inverse()).V).Times(2)
	}
	speed := b.Velocity.Len()
	reach := speed.Min(lanes.Const(topSpeed)).Times(foresight).Max(lanes.Const(tuning.MaxReach))
	m.Ahead = displacement{b.Velocity.Scale(reach.Div(speed).Min(s.Seconds)), b.sweep(axes, b.Spin).Mul(s.Seconds).Min(b.Size)}

	// The turned box around a body has corners that the ball around it does not.
	middle, half := axes.Mul(b.Middle), axes.Map(vec.Abs).Mul(b.Core).Add(b.Radius.Splat())
	pad := m.Ahead.Swing.Add(b.Near.Times(0.5)).Splat()
	tight := box{middle.Sub(half).Max(b.Size.Neg().Splat()).Add(b.Fine).Sub(pad), middle.Add(half).Min(b.Size.Splat()).Add(b.Fine).Add(pad)}
	path, lead, margin := m.Ahead.Shift.Add(s.Fall), m.Ahead.Shift.Scale(lanes.Const(headway)).Limit(b.Near.Times(maxHeadway)), b.Near.Times(fatMargin)

	needed := tight.swept(path)
	below, above := b.Coarse.Sub(fat.Low).Add(needed.Low), fat.High.Sub(b.Coarse).Sub(needed.High)
	// The sum comes last, because Min keeps a NaN only in that place.
	fits := below.Min(above).Least().Min(margin.Times(12).Sub(below.Add(above).Sub(lead.Abs()).Sum())).Positive()
	fresh := tight.swept(path.Add(lead))
	fresh = box{b.Coarse.Add(fresh.Low.Sub(margin.Splat())), b.Coarse.Add(fresh.High.Add(margin.Splat()))}
	sane := fresh.Low.Abs().Add(fresh.High.Abs()).Sum().Less(lanes.Const(beyond))
	fat.Low = fits.PickV(fat.Low, sane.PickV(fresh.Low, lanes.Const(math.MaxFloat32).Splat()))
	fat.High = fits.PickV(fat.High, sane.PickV(fresh.High, lanes.Const(-math.MaxFloat32).Splat()))
	k.Signs(fits.Pick(zero, lanes.Const(-1)))
}

// swept returns the bounds of a box that travels.
func (b box) swept(travel vec) box {
	return box{b.Low.Add(vec{}.Min(travel)), b.High.Add(vec{}.Max(travel))}
}
